"""Ratios that say how checking scales, each from one run with no stored answers.

python bench/speed.py [--steps 5000]
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import psutil

from leanside import Checker, Settings
from leanside.lean import Pool, Request

CORPUS = Path(__file__).parent / "corpus"
SUM = "Let x be a real number. Show that (x + 1)^2 = x^2 + 2x + 1."


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def sample() -> list[dict[str, str]]:
    """The first correct, formulaic proof of each problem."""
    lines = (
        line
        for name in ("linear-algebra", "intro-proofs")
        for line in (CORPUS / f"{name}.jsonl").read_text("utf-8").splitlines()
    )
    cases = [json.loads(line) for line in lines]
    fit = (c for c in cases if (c["label"], c["register"]) == ("correct", "formulaic"))
    return list({case["problem"]: case for case in reversed([*fit])}.values())


def search_and_edit(checker: Checker, settings: Settings) -> None:
    proved: dict[Request, None] = {}
    check = Pool.check

    def record(pool, request, **options):
        reply = check(pool, request, **options)
        if reply.proved:
            proved[request] = None
        return reply

    def timed(case: dict[str, str], extra: str = "") -> float:
        return seconds(lambda: checker.check(case["text"] + extra, problem=case["problem"]))

    first, again = [], []
    for case in sample():
        with patch.object(Pool, "check", record):
            first.append(timed(case))
        again.append(timed(case, "\nAlso 2 + 2 = 4."))
    with Pool(settings) as pool:
        pool.check(Request("True", "trivial"))
        replay = seconds(lambda: [pool.check(request) for request in proved])
    print(f"median warm proof          {statistics.median(first):6.2f} s, of {len(first)}")
    print(f"finding / replaying        {sum(first) / replay:6.1f}")
    print(f"first check / after a line {sum(first) / sum(again):6.1f}")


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
    steps = parser.parse_args().steps
    settings = Settings(cache=False, workers=1)
    with Checker(settings) as checker:
        length(checker)
        search_and_edit(checker, settings)
    memory(settings, steps)


if __name__ == "__main__":
    main()
