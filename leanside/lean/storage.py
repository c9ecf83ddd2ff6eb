"""The layout of the user's cache folder, and the locks that let processes share it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from leanside.errors import SetupError

# Written last, so a folder without it was interrupted. Its date is the folder's last use.
COMPLETE = ".complete"


def announce(message: str) -> None:
    """Explain a long wait. Standard output is kept for reports."""
    print(message, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Storage:
    root: Path

    @property
    def toolchain(self) -> Path:
        return self.root / "lean"

    @property
    def downloads(self) -> Path:
        return self.root / "downloads"

    @property
    def builds(self) -> Path:
        return self.root / "builds-v1"

    @property
    def results(self) -> Path:
        return self.root / "results-v1"

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Be the one process that installs, builds or clears. The lock dies with its holder."""
        lock = FileLock(self.root / "lock")
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=1)
            except Timeout:
                announce("Waiting for another LeanSide process to finish setting up...")
                lock.acquire()
            yield
        except OSError as error:
            raise SetupError(
                f"Could not set up Lean in {self.root}: {error}\n"
                "Set LEANSIDE_CACHE_DIR to use another folder."
            ) from error
        finally:
            lock.release()
