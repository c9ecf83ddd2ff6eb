"""Each stated limit is refused by name, under a cap on memory and time."""

import io
import os
import resource
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parent.parent
MEGABYTES, CPU_SECONDS = 1600, 30  # `lean --version` alone reserves a gigabyte


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def pages(count):
    page = Image.new("L", (50, 50))
    return saved(page, "PDF", save_all=True, append_images=[page.copy() for _ in range(count - 1)])


def swelling_document():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("word/document.xml", bytes(30_000_000))
    return file.getvalue()


PAST_A_LIMIT = {
    "50,000 characters": lambda: b"x" * 999_000,
    "500 steps": lambda: b"So n = n. " * 501,
    "letters may be nested at most 100 deep": lambda: b"".join(
        b"Suppose n > %d. " % i for i in range(400)
    ),
    "brackets may be nested at most 100 deep": lambda: b"(" * 20_000 + b"n" + b")" * 20_000,
    "limit of 1 MB": lambda: b"So n = n. " * 2_000_000,
    "over the limit of 25 MB": lambda: b"\x89PNG" + bytes(25_000_000),
    "unpacks to over": swelling_document,
    "50 megapixels": lambda: saved(Image.new("1", (12_000, 12_000)), "PNG"),
    "30 pages": lambda: pages(300),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_limit_is_refused(limit, pool):
    pool.prepare()  # so that no build runs under the cap
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # each reserves memory
    run = subprocess.run(
        [sys.executable, "-m", "leanside", "check", "odd-square", "-"],
        input=PAST_A_LIMIT[limit](),
        cwd=ROOT,
        env=os.environ | threads,
        preexec_fn=capped,
        capture_output=True,
    )
    assert (run.returncode, limit in run.stderr.decode()) == (2, True), run.stderr


def test_the_scaffold_of_a_proof_within_the_limits_is_written(checker):
    text = " ".join(f"So n < {i} + n." for i in range(1, 351))
    assert checker.scaffold(text, problem="odd-square").count("sorry") == 351
