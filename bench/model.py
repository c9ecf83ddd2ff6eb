"""Scores the model engines on 40 labelled proofs, against the built-in engines in the same run.

    LEANSIDE_MODEL=… python bench/model.py bench/corpus/{intro-proofs,linear-algebra}.jsonl

All proofs are checked at once, so a slow model has all their requests before it together.
docs/models.md gives the rule by which they are chosen.
"""

import argparse
import hashlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from score import Case, load, measures

from leanside import Checker, Report, Settings

FIGURES = ("accepted", "false_accepts", "false_alarms", "wrong_step_green", "shown_wrong")


def chosen(cases: list[Case]) -> dict[str, list[Case]]:
    """The first of each group, in the order of a hash of the id."""
    quick = [case for case in cases if not case.id.startswith("second-eigenvalue")]
    quick.sort(key=lambda case: hashlib.sha256(case.id.encode()).digest())
    prose = [case for case in quick if case.register_ == "prose"]
    others = [case for case in quick if case.register_ != "prose"]
    return {
        "correct prose": [case for case in prose if case.label == "correct"][:20],
        "not correct": [case for case in prose + others if case.label != "correct"][:15],
        "correct formulaic": [case for case in others if case.label == "correct"][:5],
    }


def left_out(cases: list[Case]) -> dict[str, list[Case]]:
    """The prose proofs that are not chosen."""
    taken = {case.id for group in chosen(cases).values() for case in group}
    rest = [case for case in cases if case.register_ == "prose" and case.id not in taken]
    return {
        "correct prose": [case for case in rest if case.label == "correct"],
        "not correct": [case for case in rest if case.label != "correct"],
    }


def check_all(cases: list[Case], engine: str, folder: Path | None) -> dict[str, Report]:
    def check(case: Case) -> Report:
        report = checker.check(case.text, problem=case.problem, statement=case.statement)
        if folder:
            (folder / f"{case.id}.{engine}.json").write_text(report.model_dump_json(), "utf-8")
        return report

    with Checker(Settings(engine=engine)) as checker, ThreadPoolExecutor(len(cases)) as threads:
        checker.units("So x = 1.")  # or every thread would load the grammar at once
        return dict(zip((case.id for case in cases), threads.map(check, cases), strict=True))


def print_figures(groups: dict[str, list[Case]], reports: dict[str, Report]) -> None:
    for group, cases in groups.items():
        found = [pair for case in cases for pair in measures(case, reports[case.id])]
        held, total = Counter(name for name, holds in found if holds), Counter(n for n, _ in found)
        figures = (f"{name} {held[name]}/{total[name]}" for name in FIGURES if total[name])
        print(f"  {group:18}", *figures, sep="  ")
    usage = [report.model_usage for report in reports.values() if report.model_usage]
    replies = sum(each.requests + each.stored_replies for each in usage)
    print(f"  {replies} requests for {len(usage)} proofs", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--engines", nargs="+", default=["auto", "builtin"])
    parser.add_argument("--reports", type=Path, help="a folder to keep each report in")
    parser.add_argument("--rest", action="store_true", help="score the other prose proofs instead")
    options = parser.parse_args()
    groups = (left_out if options.rest else chosen)(load(options.files))
    cases = [case for group in groups.values() for case in group]
    for engine in options.engines:
        print(engine)
        print_figures(groups, check_all(cases, engine, options.reports))


if __name__ == "__main__":
    main()
