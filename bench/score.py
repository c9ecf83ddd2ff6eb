"""Scores LeanSide on labelled proofs. docs/measurements.md defines the figures.

python bench/score.py bench/corpus/*.jsonl --register formulaic --misses
python bench/score.py bench/corpus/*.jsonl --plant bench/corpus/false-sentences.txt
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from leanside.proof.report import FeedbackType, Report, Status, Step, Verdict

FAULTS = ("false_accepts", "false_alarms", "wrong_step_green", "no_report")
RATES = ("accepted", "steps_read", "steps_verified", "located", "shown_wrong", "guided")
REACH = 160  # characters by which a step may be longer than the error that it points at
SENTENCE_START = re.compile(r"(?<=[^.\d]\.)\s+(?=[A-Z])")


class Case(BaseModel):
    id: str
    text: str
    label: str
    problem: str | None = None
    statement: str | None = None
    register_: str | None = None
    certainty: str = "clear"
    first_error: str | None = None
    error_kind: str | None = None


def load(paths: list[Path]) -> list[Case]:
    lines = (line for path in paths for line in path.read_text("utf-8").split("\n"))
    rows = (json.loads(line) for line in lines if line.strip())
    cases = (Case(**row, register_=row.get("register")) for row in rows)
    return [case for case in cases if case.certainty == "clear"]


def planted(case: Case, falsehoods: list[str]) -> Case:
    """The proof with one false sentence put before, among or after its own."""
    chance, text = random.Random(case.id), case.text
    starts = [found.end() for found in SENTENCE_START.finditer(text)]
    at = chance.choice([0, len(text), *(i for i in starts if text.count("$", 0, i) % 2 == 0)])
    lie = chance.choice(falsehoods)
    text = f"{text}\n\n{lie}" if at == len(text) else f"{text[:at]}{lie} {text[at:]}"
    error = {"label": "incorrect", "first_error": lie, "error_kind": "false-claim"}
    return case.model_copy(update={"text": text, **error})


def check(cases: list[Case]) -> list[Report | None]:
    """Through the command line, which is shown neither labels nor ids."""
    with tempfile.TemporaryDirectory() as folder:
        batch = Path(folder, "batch.jsonl")
        shown = (case.model_dump(include={"problem", "statement", "text"}) for case in cases)
        lines = (json.dumps({"id": number, **fields}) for number, fields in enumerate(shown))
        batch.write_text("\n".join(lines), "utf-8")
        command = [sys.executable, "-m", "leanside", "check", "--jsonl", str(batch)]
        output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    answers = [json.loads(line) for line in output.splitlines()]
    return [None if "error" in answer else Report(**answer) for answer in answers]


def measures(case: Case, report: Report | None) -> Iterator[tuple[str, bool]]:
    yield "no_report", report is None
    report = report or Report(verdict=Verdict.UNSURE, seconds=0)
    complete = report.verdict is Verdict.COMPLETE
    if case.label == "correct":
        yield "accepted", complete
        yield "false_alarms", report.verdict is Verdict.FLAWED
        for step in report.steps:
            yield "steps_read", step.status is not Status.UNREADABLE
            if step.status is not Status.DECLARED:
                yield "steps_verified", step.status is Status.VERIFIED
        return
    yield "false_accepts", complete
    if case.label == "incomplete":
        onward = {FeedbackType.CONTINUATION_ERROR, FeedbackType.CONTINUATION_HINT}
        told = any(item.type in onward for item in report.feedback)
        yield "guided", report.verdict is Verdict.INCOMPLETE and told
    elif case.first_error:
        yield from _error_measures(case, case.first_error, report.steps)


def _error_measures(case: Case, error: str, steps: tuple[Step, ...]) -> Iterator[tuple[str, bool]]:
    start = case.text.index(error)
    touching = [s for s in steps if s.span[0] < start + len(error) and start < s.span[1]]
    pointing = [s for s in touching if len(s.text) <= len(error) + REACH]
    first = next((step for step in steps if not step.status.green), None)
    yield "located", first in pointing and first.status is not Status.UNREADABLE
    yield "shown_wrong", any(step.status.shown_wrong for step in pointing)
    if case.error_kind in ("false-claim", "ill-formed") and steps:
        yield "wrong_step_green", all(step.status.green for step in touching)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--register", help="keep the proofs of this register, and those with none")
    parser.add_argument("--plant", type=Path, help="false sentences to put into correct proofs")
    parser.add_argument("--misses", action="store_true", help="name the proofs that fall short")
    options = parser.parse_args()

    cases = load(options.files)
    if options.register:
        cases = [case for case in cases if case.register_ in (None, options.register)]
    if options.plant:
        falsehoods = options.plant.read_text("utf-8").strip().splitlines()
        cases = [planted(case, falsehoods) for case in cases if case.label == "correct"]
    reports = check(cases)

    results = defaultdict(list)
    for case, report in zip(cases, reports, strict=True):
        for name, holds in measures(case, report):
            results[name].append((case.id, holds))
    for name in (name for name in FAULTS + RATES if name in results):
        count, total = sum(holds for _, holds in results[name]), len(results[name])
        print(f"{name:17}{count:5} of {total:<5}{count / total:7.1%}")
        missed = dict.fromkeys(id_ for id_, holds in results[name] if holds == (name in FAULTS))
        if options.misses and missed:
            print("   ", *missed)
    print(f"median seconds   {statistics.median(r.seconds for r in reports if r):5.2f}")
    sys.exit(any(holds for _, holds in results["false_accepts"] + results["no_report"]))


if __name__ == "__main__":
    main()
