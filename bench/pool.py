"""Time the same lemmas through the warm pool and through one `lake env lean` run each.

    python bench/pool.py [--lemmas 20] [PROBLEM FILE]...

The lemmas are the requests that Lean proved while the proofs were checked. Both sides run them one
at a time, and no stored answer is used. The worker's start-up is timed apart.
"""

import argparse
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from leanside.checker import Checker
from leanside.lean import Declaration, Pool, Request
from leanside.lean.build import Build, ensure_build
from leanside.settings import Settings

DEMO = Path(__file__).parent / "demo"
SAMPLES = [
    ("frobenius-homogeneous", DEMO / "right.tex"),
    ("frobenius-homogeneous", DEMO / "wrong.tex"),
]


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


def proved_requests(proofs: list[tuple[str, Path]], settings: Settings) -> list[Request]:
    proved: dict[Request, None] = {}
    with recording(proved), Checker(settings) as checker:
        for problem, file in proofs:
            checker.check(file.read_text("utf-8"), problem=problem)
    return list(proved)


def source_of(declaration: Declaration) -> str:
    keyword, by = ("noncomputable def", "") if declaration.kind == "def" else ("theorem", " by")
    body = textwrap.indent(declaration.body, "  ")
    return f"{keyword} {declaration.name} : {declaration.statement} :={by}\n{body}\n"


def time_pool(requests: list[Request], settings: Settings) -> tuple[float, float]:
    """The seconds to start a worker, and then to prove the lemmas."""
    start = time.perf_counter()
    with Pool(settings) as pool:
        pool.check(Request("True", "trivial"))
        warm = time.perf_counter()
        for request in requests:
            if not pool.check(request).proved:
                sys.exit(f"The pool did not prove {request.statement}")
        return warm - start, time.perf_counter() - warm


def time_lake(requests: list[Request], build: Build) -> float:
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "Step.lean"
        for request in requests:
            step = Declaration("lemma", "benchmarked", request.statement, request.proof)
            declarations = "\n".join(map(source_of, (*request.context, step)))
            file.write_text(f"import LeanSide\n\n{declarations}", "utf-8")
            run = subprocess.run(
                [build.toolchain.program("lake"), "env", "lean", file],
                cwd=build.library.folder,
                env=build.toolchain.environment(),
                capture_output=True,
                encoding="utf-8",
            )
            if run.returncode != 0:
                sys.exit(f"Lake did not prove {request.statement}\n{run.stdout}{run.stderr}")
    return time.perf_counter() - start


def compare(requests: list[Request], settings: Settings) -> None:
    start_up, pool = time_pool(requests, settings)
    lake = time_lake(requests, ensure_build(settings))
    print(f"{len(requests)} lemmas")
    print(f"warm pool      {pool:7.2f} s, after {start_up:.2f} s to start")
    print(f"lake env lean  {lake:7.2f} s")
    print(f"ratio          {lake / pool:7.1f}, or {lake / (start_up + pool):.1f} with the start")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("proofs", nargs="*", metavar="PROBLEM FILE")
    parser.add_argument("--lemmas", type=int, default=20, help="the most lemmas to time")
    arguments = parser.parse_args()
    if len(arguments.proofs) % 2:
        parser.error("each PROBLEM needs a FILE")
    proofs = list(zip(arguments.proofs[::2], map(Path, arguments.proofs[1::2]), strict=True))

    settings = Settings(cache=False, workers=1)
    requests = proved_requests(proofs or SAMPLES, settings)[: arguments.lemmas]
    if not requests:
        sys.exit("Lean proved no lemma of these proofs.")
    compare(requests, settings)


if __name__ == "__main__":
    main()
