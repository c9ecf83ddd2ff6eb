"""Lean's answers, stored on disk and shared between processes.

The store only saves time. When it is locked, damaged or read-only, Lean is simply asked again.
"""

import hashlib
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path

from leanside.lean.protocol import Reply

_MAX_REPLIES = 500_000


class ResultCache:
    def __init__(self, folder: Path, build_identity: str) -> None:
        self._identity = build_identity.encode()
        self._lock = threading.Lock()
        self._database = _open(folder)

    def get(self, request: bytes) -> Reply | None:
        row = self._execute("SELECT reply FROM replies WHERE key = ?", self._key(request))
        with suppress(ValueError, KeyError, TypeError):
            return Reply.decode(row[0]) if row else None
        return None

    def put(self, request: bytes, reply: Reply) -> None:
        self._execute("REPLACE INTO replies VALUES (?, ?)", self._key(request), reply.encode())

    def close(self) -> None:
        with self._lock:
            if self._database is not None:
                self._database.close()
            self._database = None

    def _key(self, request: bytes) -> bytes:
        return hashlib.sha256(self._identity + b"\n" + request).digest()

    def _execute(self, query: str, *values: bytes) -> tuple[bytes, ...] | None:
        with self._lock, suppress(sqlite3.Error):
            if self._database is not None:
                row: tuple[bytes, ...] | None = self._database.execute(query, values).fetchone()
                return row
        return None


def _open(folder: Path) -> sqlite3.Connection | None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(
            folder / "replies.sqlite", timeout=5, isolation_level=None, check_same_thread=False
        )
    except (OSError, sqlite3.Error):
        return None
    with suppress(sqlite3.Error):
        database.executescript(f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS replies (key BLOB PRIMARY KEY, reply BLOB NOT NULL);
            DELETE FROM replies WHERE rowid <= (SELECT max(rowid) FROM replies) - {_MAX_REPLIES};
        """)
    return database
