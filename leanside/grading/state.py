"""What a results folder remembers between runs, in one SQLite file.

Every entry is committed as it is made, under a hash of what it depends on. So a run that was
killed, and a run after the course has changed, both do just the work that is lacking.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from leanside.errors import InputError

FORMAT = 1
STATE_FILE = "state.sqlite"

Shelf = Literal["transcript", "report", "decision", "run"]


class State:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, shelf: Shelf, key: str) -> str | None:
        query = "SELECT value FROM entries WHERE shelf = ? AND key = ?"
        row = self._database.execute(query, (shelf, key)).fetchone()
        return row[0] if row else None

    def put(self, shelf: Shelf, key: str, value: str) -> None:
        self._database.execute("REPLACE INTO entries VALUES (?, ?, ?)", (shelf, key, value))

    def remove(self, shelf: Shelf, key: str) -> None:
        self._database.execute("DELETE FROM entries WHERE shelf = ? AND key = ?", (shelf, key))


@contextmanager
def open_state(folder: Path) -> Iterator[State]:
    """The folder's state, for one run at a time. The lock dies with its holder."""
    path = folder / STATE_FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock", timeout=0).acquire()
    except Timeout as error:
        raise InputError(f"Another run is grading into {folder}. Wait for it to end.") from error
    except OSError as error:
        raise InputError(f"Could not write to {folder}: {error.strerror}.") from error
    try:
        with lock, closing(sqlite3.connect(path, isolation_level=None)) as database:
            _prepare(database, path)
            yield State(database)
    except sqlite3.Error as error:
        raise InputError(
            f"Could not use {path}: {error}. If it is damaged, empty it to check everything anew."
        ) from error


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise InputError(
            f"{path} is in format {version}, and this LeanSide reads up to format {FORMAT}. "
            "Upgrade LeanSide, or grade into another folder."
        )
    database.executescript(f"""
        BEGIN;
        CREATE TABLE IF NOT EXISTS entries (
            shelf TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (shelf, key));
        PRAGMA user_version = {FORMAT};
        COMMIT;""")
