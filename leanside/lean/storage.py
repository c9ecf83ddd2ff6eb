"""The layout of the user's cache folder, and the locks that let processes share it."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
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

    @property
    def nearest_existing(self) -> Path:
        return next(path for path in (self.root, *self.root.parents) if path.exists())

    @property
    def free_gb(self) -> float:
        return shutil.disk_usage(self.nearest_existing).free / 1e9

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


def size_of(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with suppress(OSError):
            total += path.lstat().st_size
    return total


def remove_unused(folders: Sequence[Path]) -> list[Path]:
    """Remove the folders that no running program needs, and return the others."""
    in_use = _folders_in_use() if folders else set()
    kept = [folder for folder in folders if folder.resolve() in in_use]
    for folder in set(folders) - set(kept):
        # A half-removed folder must not pass for a whole one.
        (folder / COMPLETE).unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
    return kept


def _folders_in_use() -> set[Path]:
    """A worker runs from its own build, in the library's, with the toolchain as its sysroot."""
    folders: set[Path] = set()
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            paths = [process.exe(), process.cwd()]
            if process.name() == "worker":
                paths.append(process.environ().get("LEAN_SYSROOT", ""))
            for path in map(Path, paths):
                folders.update([path, *path.parents])
    return folders
