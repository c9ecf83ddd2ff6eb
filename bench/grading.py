"""Time `leanside grade` on classes of different sizes, and on different numbers of cores.

    python -m bench.grading [--sizes 50 500] [--cores 1 2] [--repeats 1]

Every submission is distinct, and every run starts with no stored answer of Lean's and an empty
results folder. Each run is pinned to its cores. Memory is the peak of the private memory of the
command and its descendants. Pinning and private memory need Linux.
"""

import argparse
import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

import psutil

from leanside.lean.build import ensure_build
from leanside.settings import Settings

SAMPLE_SECONDS = 0.5
LETTERS = "abcdjkmpqrstuvw"


class Measure(NamedTuple):
    seconds: float
    megabytes: float  # of all the processes
    own_megabytes: float  # of the command alone, which is what could grow with a class


def submission(number: int) -> tuple[str, str]:
    """A proof and its verdict. Each has constants of its own, so no two share a Lean goal."""
    k, odd = random.Random(number).choice(LETTERS), 2 * number + 1
    start = f"Since n is odd, n = 2{k} + {odd} for some integer {k}."
    square = f"Then n^2 = 4{k}^2 + {4 * odd}{k} + {odd**2}"
    match number % 5:
        case 0:
            return f"{start} Then n^2 = 4{k}^2 + {odd**2}. So n^2 is odd.", "flawed"
        case 1:
            return start, "incomplete"
    twice = f"2(2{k}^2 + {2 * odd}{k} + {odd**2 // 2}) + 1"
    return f"{start} {square} = {twice}. So n^2 is odd.", "complete"


def measure(size: int, cores: int) -> Measure:
    with tempfile.TemporaryDirectory() as name:
        folder, work = Path(name), dict(enumerate(map(submission, range(1, size + 1))))
        (folder / "class").mkdir()
        for student, (text, _) in work.items():
            (folder / "class" / f"{student}.txt").write_text(text, "utf-8")
        result = watch([folder / "class", "--out", folder / "out"], cores)
        with (folder / "out/grades.csv").open(encoding="utf-8-sig") as stream:
            verdicts = {int(row["student"]): row["verdict"] for row in csv.DictReader(stream)}
    if verdicts != {student: verdict for student, (_, verdict) in work.items()}:
        sys.exit("Some verdicts are wrong, so the times would mean nothing.")
    return result


def watch(arguments: list[str | Path], cores: int) -> Measure:
    command = [sys.executable, "-m", "leanside", "grade", "--problem", "odd-square", *arguments]
    environment = os.environ | {"LEANSIDE_CACHE": "off", "LEANSIDE_WORKERS": str(cores)}
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    total = own = 0.0
    start = time.perf_counter()
    with psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        process.cpu_affinity(allowed)
        while True:
            with suppress(psutil.TimeoutExpired):
                status = process.wait(SAMPLE_SECONDS)
                break
            with suppress(psutil.Error):
                sizes = [megabytes(each) for each in (process, *process.children(recursive=True))]
                total, own = max(total, sum(sizes)), max(own, sizes[0])
    if status:
        sys.exit(f"leanside grade exited with status {status}.")
    return Measure(time.perf_counter() - start, total, own)


def megabytes(process: psutil.Process) -> float:
    memory = process.memory_info()
    return (memory.rss - memory.shared) / 10**6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 500])
    parser.add_argument("--cores", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--repeats", type=int, default=1, help="runs to take the median of")
    options = parser.parse_args()
    (small, *larger), cores = sorted(options.sizes), sorted(options.cores)
    if cores[-1] > len(os.sched_getaffinity(0)):
        parser.error(f"this machine does not have {cores[-1]} cores")
    ensure_build(Settings())
    found = {}
    print("submissions  cores  seconds  MB, all  MB, command")
    for run in product((small, *larger), cores):
        repeats = [measure(*run) for _ in range(options.repeats)]
        found[run] = Measure(*map(statistics.median, zip(*repeats, strict=True)))
        print("{:>11}  {:>5}  {:>7.1f}  {:>7.0f}  {:>11.0f}".format(*run, *found[run]), flush=True)
    for size, count in product((small, *larger), cores[1:]):
        speed = found[size, cores[0]].seconds / found[size, count].seconds
        print(f"On {size} submissions, {count} cores are {speed:.2f} times as fast as {cores[0]}.")
    for size in larger:
        base, big = found[small, cores[-1]], found[size, cores[-1]]
        print(
            f"{size / small:.1f} times the submissions take {big.seconds / base.seconds:.1f} "
            f"times as long, and {big.megabytes / base.megabytes:.2f} times the memory."
        )


if __name__ == "__main__":
    main()
