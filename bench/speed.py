"""Ratios that say how checking scales, from one run with one worker and no answers on disk.

    python -m bench.speed [--steps 5000] [--verbose]

The sample is one correct proof of each problem, so no first check can profit from another's steps.
A first check includes reading its problem and rubric. Replaying is Lean alone, in a new worker, on
the requests that it proved during the first checks.

Each proof is then checked after an edit to the words of a line, and after one to a formula, which
`edits.toml` gives. These checks profit from what the process remembers: the problem as read, the
searches for goals that have not changed, and Lean's replies to requests that have not changed.
The whole text is read again, and a changed formula has the theorem assembled in Lean again.
"""

import argparse
import gc
import json
import re
import statistics
import sys
import time
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil

from bench.pool import compare, recording
from leanside import Checker, Settings
from leanside.cli import COLLECTION_THRESHOLDS
from leanside.lean import Pool, Request

BENCH = Path(__file__).parent
LAKE_SHARE = 10  # a run of Lake takes most of a second, so only one lemma in this many is timed
SUM = "Let x be a real number. Show that (x + 1)^2 = x^2 + 2x + 1."
SYNONYMS = {"Since": "Because", "since": "because", "So": "Thus", "so": "hence", "Then": "Hence"}


class Timing(NamedTuple):
    first: float
    formula: float
    words: float | None  # None if the proof has no word to change


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def sample() -> list[dict[str, str]]:
    """The first correct, formulaic proof of each problem."""
    lines = (
        line
        for name in ("linear-algebra", "intro-proofs")
        for line in (BENCH / f"corpus/{name}.jsonl").read_text("utf-8").splitlines()
    )
    cases = [json.loads(line) for line in lines]
    fit = (c for c in cases if (c["label"], c["register"]) == ("correct", "formulaic"))
    return list({case["problem"]: case for case in reversed([*fit])}.values())


def reworded(text: str) -> str | None:
    """With a synonym for the linking word that is nearest to the middle."""
    links = re.finditer(rf"\b({'|'.join(SYNONYMS)})\b(?= )", text)
    link = min(links, key=lambda found: abs(found.start() - len(text) // 2), default=None)
    return link and text[: link.start()] + SYNONYMS[link[0]] + text[link.end() :]


def rewritten(case: dict[str, str]) -> str:
    before, after = tomllib.loads((BENCH / "edits.toml").read_text("utf-8"))[case["problem"]]
    if case["text"].count(before) != 1:
        sys.exit(f"The edit to {case['id']} must fit exactly one place.")
    return case["text"].replace(before, after)


def timing(checker: Checker, case: dict[str, str], proved: dict[Request, None]) -> Timing:
    with recording(proved):
        first = checker.check(case["text"], problem=case["problem"])

    def again(text: str) -> float:
        report = checker.check(text, problem=case["problem"])
        if report.verdict != first.verdict:
            print(f"An edit turned {case['id']} from {first.verdict} to {report.verdict}.")
        return report.seconds

    words = again(text) if (text := reworded(case["text"])) else None
    with recording(new := {}):
        formula = again(rewritten(case))
    if not new:
        print(f"The edit to {case['id']} gave Lean nothing new, so its time flatters.")
    return Timing(first.seconds, formula, words)


def gain(times: list[tuple[float, float]]) -> str:
    """How many times faster the second of each pair is."""
    total = sum(first for first, _ in times) / sum(again for _, again in times)
    median = statistics.median(first / again for first, again in times)
    return f"{total:6.1f} in all, {median:.1f} at the median, of {len(times)}"


def search_and_edit(checker: Checker, settings: Settings, *, verbose: bool) -> None:
    proved: dict[Request, None] = {}
    timings = []
    for case in sample():
        timings.append(timing(checker, case, proved))
        if verbose:
            print(f"{case['id']:32} {timings[-1]}")
    with Pool(settings) as pool:
        pool.check(Request("True", "trivial"))
        replay = seconds(lambda: [pool.check(request) for request in proved])
    firsts = [each.first for each in timings]
    print(f"median warm proof          {statistics.median(firsts):6.2f} s, of {len(firsts)}")
    print(f"finding / replaying        {sum(firsts) / replay:6.2f}, replaying {replay:.1f} s")
    print(f"Every {LAKE_SHARE}th of the {len(proved)} lemmas proved:")
    compare(list(proved)[::LAKE_SHARE], settings)
    print("Remembered for an edit: the problem, and unchanged steps' searches and Lean replies.")
    print(f"first / a line reworded    {gain([(t.first, t.words) for t in timings if t.words])}")
    print(f"first / a formula changed  {gain([(t.first, t.formula) for t in timings])}")


def length(checker: Checker) -> None:
    def lines(start: int, count: int) -> list[str]:
        return [f"(x + {k})^2 = x^2 + {2 * k}x + {k * k}." for k in range(start, start + count)]

    def timed(proof: list[str]) -> float:
        return seconds(lambda: checker.check("\n".join(proof), statement=SUM))

    timed(lines(2, 2))
    first = timed(lines(10, 20))
    edited = timed([*lines(10, 10), *lines(50, 1), *lines(21, 9)])
    print(f"20 steps / one changed     {first / edited:6.1f}")
    print(f"200 steps / 20 steps       {timed(lines(100, 200)) / first:6.1f}")


def memory(settings: Settings, steps: int) -> None:
    sizes = []
    with Pool(settings) as pool:
        for k in range(steps):
            pool.check(Request(f"∀ n : Int, n < n + {k + 1}", "intro n\nomega"))
            if k + 1 in (steps // 10, steps):
                sizes.append(psutil.Process(pool.worker_pids[0]).memory_full_info().uss)
    print(f"memory at {steps} / {steps // 10} steps {sizes[1] / sizes[0]:6.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=5000, help="for a worker's memory")
    parser.add_argument("--verbose", action="store_true", help="print each proof's times")
    options = parser.parse_args()
    gc.set_threshold(*COLLECTION_THRESHOLDS)  # as the command line does
    settings = Settings(cache=False, workers=1)
    with Checker(settings) as checker:
        length(checker)
        search_and_edit(checker, settings, verbose=options.verbose)
    memory(settings, options.steps)


if __name__ == "__main__":
    main()
