"""Ratios that say how checking scales, from one run with one worker and no answers on disk.

    python -m bench.speed [--steps 5000] [--verbose]

The sample is one correct proof of each problem, so no first check can profit from another's steps.
A first check includes reading its problem and rubric. Replaying is Lean alone, in a new worker, on
the requests that it proved during the first checks.

Each proof is checked again after the edit in `edits.toml`, which changes a formula in its middle.
That check is served by the same `Checker`, which remembers in memory the problem as read, the
searches for goals that have not changed, and Lean's replies to requests that have not changed.
"""

import argparse
import json
import statistics
import sys
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import psutil

from leanside import Checker, Settings
from leanside.lean import Pool, Request

BENCH = Path(__file__).parent
SUM = "Let x be a real number. Show that (x + 1)^2 = x^2 + 2x + 1."


class Timing(NamedTuple):
    first: float
    edited: float
    unchanged: float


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


def edited(case: dict[str, str]) -> str:
    before, after = tomllib.loads((BENCH / "edits.toml").read_text("utf-8"))[case["problem"]]
    if case["text"].count(before) != 1:
        sys.exit(f"The edit to {case['id']} must fit exactly one place.")
    return case["text"].replace(before, after)


@contextmanager
def recording(proved: dict[Request, None]) -> Iterator[None]:
    """Note each request that Lean proves."""
    check = Pool.check

    def record(pool, request, **options):
        reply = check(pool, request, **options)
        if reply.proved:
            proved[request] = None
        return reply

    with patch.object(Pool, "check", record):
        yield


def timing(checker: Checker, case: dict[str, str], proved: dict[Request, None]) -> Timing:
    text, change = case["text"], edited(case)
    with recording(proved):
        first = checker.check(text, problem=case["problem"])
    second = checker.check(change, problem=case["problem"])
    third = checker.check(change, problem=case["problem"])
    if second.verdict != first.verdict:
        print(f"The edit turned {case['id']} from {first.verdict} to {second.verdict}.")
    return Timing(first.seconds, second.seconds, third.seconds)


def search_and_edit(checker: Checker, settings: Settings, *, verbose: bool) -> None:
    proved: dict[Request, None] = {}
    timings = []
    for case in sample():
        timings.append(timing(checker, case, proved))
        if verbose:
            print("{:32} first {:6.2f} s, edited {:6.2f} s".format(case["id"], *timings[-1]))
    with Pool(settings) as pool:
        pool.check(Request("True", "trivial"))
        replay = seconds(lambda: [pool.check(request) for request in proved])
    total = Timing(*map(sum, zip(*timings, strict=True)))
    median = statistics.median(each.first for each in timings)
    typical = statistics.median(each.first / each.edited for each in timings)
    print(f"median warm proof          {median:6.2f} s, of {len(timings)}")
    print(f"finding / replaying        {total.first / replay:6.2f}, replaying {replay:.1f} s")
    print(f"first check / edited line  {total.first / total.edited:6.1f}, median {typical:.1f}")
    print(f"first check / no change    {total.first / total.unchanged:6.1f}")
    print("  (remembered: the problem, and searches and Lean's replies for unchanged steps)")


def length(checker: Checker) -> None:
    def timed(start: int, count: int) -> float:
        lines = (f"(x + {k})^2 = x^2 + {2 * k}x + {k * k}." for k in range(start, start + count))
        return seconds(lambda: checker.check("\n".join(lines), statement=SUM))

    timed(2, 2)
    print(f"200 steps / 20 steps       {timed(100, 200) / timed(10, 20):6.1f}")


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
    settings = Settings(cache=False, workers=1)
    with Checker(settings) as checker:
        length(checker)
        search_and_edit(checker, settings, verbose=options.verbose)
    memory(settings, options.steps)


if __name__ == "__main__":
    main()
