"""Writing into the results folder, so that a file is always whole and nobody's is replaced."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from leanside.errors import InputError
from leanside.grading.state import STATE_FILE


def claim(folder: Path) -> None:
    """Refuses a folder that has other things in it: one of them could be called grades.csv."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. The results need a folder.")
    if (folder / STATE_FILE).exists():
        return
    if any(not path.name.startswith(".") for path in folder.glob("*")):
        raise InputError(
            f"{folder} holds files that are not LeanSide's results. Name a new or empty folder."
        )


@contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    unfinished = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("w", encoding="utf-8", errors="replace", newline="") as stream:
            yield stream
        unfinished.replace(path)
    except OSError as error:
        raise InputError(
            f"Could not write {path}: {error.strerror}. No checking is lost: run the command again."
        ) from error


def write_file(path: Path, text: str) -> None:
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    mark = "\ufeff" if path.suffix == ".csv" and not text.isascii() else ""
    with writing(path) as stream:
        stream.write(mark + text)


def write_json(path: Path, value: object) -> None:
    write_file(path, json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def remove_others(folder: Path, pattern: str, keep: Collection[Path]) -> None:
    """Removes what an earlier run wrote for students who are gone."""
    for path in set(folder.glob(pattern)) - set(keep):
        path.unlink()
