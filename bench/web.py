"""A class at a deadline: 100 students submit within a minute, on loopback.

    python bench/web.py [--students 100] [--seconds 60] [--workers N]

Starts `leanside serve --class` on SQLite, with stored answers off. Each student signs up
beforehand. At their moment they open the desk, save a draft, submit a proof of their own, and poll
for its result as the desk does, while someone else keeps loading a page. Exits with 1 if a
submission is lost or any request fails.
"""

import argparse
import os
import sqlite3
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.web.processes import environment, open_course, serving, sign_up

LETTERS = "abcdfghjkmpqrstuvwxyz"


def proof(number):
    """No two are alike, and every third one has a slip."""
    k, shift = LETTERS[number % len(LETTERS)], number // len(LETTERS)
    middle = 4 if number % 3 else 2
    return [
        f"As $n$ is odd, $n = 2{k} + 1$ for some integer ${k}$.",
        f"Then $n^2 = 4{k}^2 + {middle}{k} + 1$.",
        f"So $n^2 = 2(2{k}^2 + 2{k} + {shift + 1}) - {2 * shift + 1}$.",
        "So $n^2$ is odd.",
    ]


def timed(times, action, *arguments, **body):
    start = time.perf_counter()
    answer = action(*arguments, **body)
    times.append(time.perf_counter() - start)
    return answer


def hand_in(student, number, moment, times):
    time.sleep(max(moment - time.monotonic(), 0))
    sheet = timed(times["open the desk"], student.send_with_token, "GET", "/tasks/1/").url.path
    cells = proof(number)
    timed(times["save a draft"], student.api, "PUT", f"{sheet}draft", cells=cells)
    receipt = timed(times["submit"], student.api, "POST", f"{sheet}submissions", cells=cells)
    start = time.monotonic()
    while True:
        result = timed(times["poll"], student.api, "GET", f"/attempts/{receipt['attempt']}")
        if result["state"] not in ("waiting", "running"):
            return result["verdict"]
        patience = result["ahead"] and 0.3 * result["ahead"] + (time.monotonic() - start) / 10
        time.sleep(min(0.4 + patience, 10))


def browse(visitor, times, over):
    while not over.wait(0.5):
        timed(times, visitor.send_with_token, "GET", "/")


def stored(folder):
    """The number of grades, and the seconds that each job waited and ran."""
    with closing(sqlite3.connect(Path(folder, "leanside.sqlite3"))) as database:
        [(grades,)] = database.execute("SELECT count(*) FROM web_grade")
        rows = database.execute("SELECT made_at, started_at, finished_at FROM web_job").fetchall()
    jobs = [[datetime.fromisoformat(moment).timestamp() for moment in row] for row in rows]
    return grades, [b - a for a, b, _ in jobs], [c - b for _, b, c in jobs]


def show(name, seconds):
    high = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    print(
        f"{name:<22}{len(seconds):>6}{statistics.median(seconds):>9.3f}{high:>9.3f}{max(seconds):>9.3f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    names = (
        "first page, idle",
        "first page, loaded",
        "open the desk",
        "save a draft",
        "submit",
        "poll",
    )
    times, over = {name: [] for name in names}, threading.Event()
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadPoolExecutor(options.students + 1) as people,
    ):
        env = environment(folder, workers=options.workers)
        with serving(env, "--class") as server:
            instructor, code = open_course(server.url, env, "odd-square")
            students = [sign_up(server.url, code, f"student{n}") for n in range(options.students)]
            for _ in range(20):
                timed(times["first page, idle"], instructor.get, "/")
            browsing = people.submit(browse, instructor, times["first page, loaded"], over)
            start, gap = time.monotonic(), options.seconds / options.students
            work = [
                people.submit(hand_in, each, n, start + n * gap, times)
                for n, each in enumerate(students)
            ]
            failures = [error for each in work if (error := each.exception())]
            over.set()
            failures += filter(None, [browsing.exception()])
            elapsed = time.monotonic() - start
            grades, times["wait in the queue"], times["check"] = stored(folder)
    print(f"{'seconds':<22}{'count':>6}{'median':>9}{'95%':>9}{'most':>9}")
    for name, seconds in times.items():
        show(name, seconds)
    verdicts = Counter(each.result() for each in work if not each.exception())
    print(f"\n{grades} of {options.students} graded in {elapsed:.0f} s: {dict(verdicts)}")
    print(
        f"{len(failures)} failed requests. Load average: {os.getloadavg()[0]:.1f}",
        *failures[:5],
        sep="\n",
    )
    sys.exit(bool(failures) or grades != options.students)


if __name__ == "__main__":
    main()
