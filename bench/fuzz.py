"""Fuzzes the readers with atheris. A reader may refuse its input, but not crash or hang on it.

    python -m bench.fuzz --seconds 120           # every target of fuzz_targets.py
    python -m bench.fuzz proof --replay FILE     # one saved input, with its traceback

A run goes on after a fault, and saves the shortest input of each kind in build/fuzz/TARGET/faults.
"""

import argparse
import itertools
import logging
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

import atheris

from leanside import LeanSideError

# Each target, with the modules whose coverage guides it. Instrumenting all of them takes a minute.
TARGETS = {
    "proof": ("notation", "preprocess", "scaffold"),
    "formula": ("notation", "scaffold.elaborate"),
    "document": ("intake",),
    "word": ("intake.typed",),
    "logic": ("logic",),
    "course": ("records", "course", "logic.banks", "logic.key", "scaffold.statement"),
    "table": ("tables", "intake.text", "grading", "logic.answers"),
}
FOLDER = Path("build/fuzz")
LONGEST_INPUT = 3000  # bytes
PATIENCE = 10  # seconds of CPU for one input; instrumented code is several times slower

_WORD = re.compile(rb"</?[a-z][^<>]{0,60}>|\\?[A-Za-z]+|\d+|[\xc0-\xff][\x80-\xbf]*|.", re.DOTALL)


class Hang(BaseException):
    """Not an `Exception`, so that no reader can catch it."""


def _hang(*_: object) -> NoReturn:
    raise Hang


def surviving(
    read: Callable[[bytes], object], faults: Path, seconds: int
) -> Callable[[bytes], None]:
    """`read`, saving its faults. It ends the process after `seconds` of CPU."""
    signal.signal(signal.SIGVTALRM, _hang)
    deadline, counter = time.process_time() + seconds, itertools.count()

    def attempt(data: bytes) -> None:
        tried = next(counter)
        if time.process_time() > deadline:
            print(f"{tried} inputs", flush=True)
            os._exit(0)
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        try:
            read(data)
        except LeanSideError:
            pass
        except (Exception, Hang) as error:
            saved = faults / _kind(error)
            if not saved.exists() or len(data) < saved.stat().st_size:
                saved.write_bytes(data)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    return attempt


def _kind(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    last = [frame for frame in frames if "leanside" in Path(frame.filename).parts] or frames
    return f"{type(error).__name__}-{Path(last[-1].filename).stem}-{last[-1].lineno}"


def by_words(seeds: Sequence[bytes]) -> Callable[[bytes, int, int], bytes]:
    """A mutator that mostly moves whole words and signs, since changed bytes rarely parse."""
    sources = [_WORD.findall(seed) for seed in seeds]

    def mutate(data: bytes, longest: int, seed: int) -> bytes:
        chance, words = random.Random(seed), _WORD.findall(data)
        if chance.random() < 0.2:
            return bytes(atheris.Mutate(data, longest))
        source = chance.choice([words, chance.choice(sources), chance.choice(sources)])
        start, at = chance.randint(0, len(source)), chance.randint(0, len(words))
        piece = source[start : start + chance.choice([0, 1, 1, 2, 4, 12])]
        piece *= chance.choice([*[1] * 30, 2, 40, 400])
        words[at : at + chance.choice([0, 0, 1, 1, 2, 6])] = piece
        return b"".join(words)[:longest]

    return mutate


def _modules_outside(parts: tuple[str, ...]) -> list[str]:
    paths = (path.with_suffix("").parts for path in Path("leanside").rglob("*.py"))
    modules = (".".join(path).removesuffix(".__init__") for path in paths)
    return [name for name in modules if not name.removeprefix("leanside.").startswith(parts)]


def fuzz(name: str, seconds: int) -> None:
    """Ends the process."""
    with atheris.instrument_imports(include=["leanside"], exclude=_modules_outside(TARGETS[name])):
        from bench import fuzz_targets
    read, seeds = getattr(fuzz_targets, name), getattr(fuzz_targets, f"{name}_seeds")()
    corpus, faults = FOLDER / name / "corpus", FOLDER / name / "faults"
    shutil.rmtree(faults, ignore_errors=True)
    for folder in (corpus, faults):
        folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(random.sample(seeds, min(len(seeds), 150))):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [f"-max_len={LONGEST_INPUT}", "-len_control=0", f"-artifact_prefix={faults}/"]
    options.append("-report_slow_units=1200")  # by the clock, so on a busy machine all are slow
    logging.disable()
    atheris.Setup(
        [sys.argv[0], str(corpus), *options],
        surviving(read, faults, seconds),
        custom_mutator=by_words(seeds),
    )
    atheris.Fuzz()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=TARGETS, help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=120, help="of CPU, for each target")
    parser.add_argument("--replay", type=Path, metavar="FILE")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()}")
    if options.replay:
        from bench import fuzz_targets

        getattr(fuzz_targets, options.targets[0])(options.replay.read_bytes())
    elif options.here:
        fuzz(options.targets[0], options.seconds)
    else:
        faults: list[object] = []
        for name in options.targets:
            command = [sys.executable, "-m", "bench.fuzz", name, f"--seconds={options.seconds}"]
            run = subprocess.run([*command, "--here"], capture_output=True, errors="replace")
            print(f"{name}: {run.stderr[-2000:] if run.returncode else run.stdout}", end="")
            faults += sorted((FOLDER / name / "faults").glob("*"))
            faults += [f"{name} stopped early"] if run.returncode else []
        sys.exit("\n".join(["Faults:", *map(str, faults)]) if faults else 0)


if __name__ == "__main__":
    main()
