"""One Lean process, watched for time and memory while it works."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from leanside.errors import SetupError
from leanside.lean.build import Build
from leanside.lean.protocol import Cancelled, Reply
from leanside.settings import Settings

_POLL_SECONDS = 0.1
_START_SECONDS = 600
# Most requests end sooner than a new worker starts, so a cancelled one gets this long to finish.
_GRACE_SECONDS = 2
# Some builds of Lean spend a quarter of their time in glibc's malloc. Other allocators ignore this.
_TUNABLES = ("hugetlb=1", "tcache_count=256", "mxfast=0", "arena_max=1")
_ALLOCATOR = {"GLIBC_TUNABLES": ":".join(f"glibc.malloc.{each}" for each in _TUNABLES)}


class WorkerLost(Exception):
    """The process died or had to be killed."""


class Worker:
    """Used by one thread at a time, except for `kill`. After any exception it must be closed."""

    def __init__(self, build: Build, settings: Settings) -> None:
        self._settings = settings
        self._ready = False
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        try:
            self._process = subprocess.Popen(
                [build.executable],
                cwd=build.library.folder,
                env=build.environment() | _ALLOCATOR,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
            )
        except OSError as error:
            self._stderr.close()
            raise _cannot_start(str(error)) from error
        # Pipes block, so they get a thread, and the caller's thread keeps watch.
        self._pipes = ThreadPoolExecutor(1, thread_name_prefix="lean-worker")

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: bytes, cancelled: Callable[[], bool]) -> Reply:
        if not self._ready:
            self._await_start(cancelled)
        line = self._exchange(request + b"\n", self._settings.timeout, cancelled)
        try:
            return Reply.decode(line)
        except (ValueError, KeyError, TypeError) as error:
            raise WorkerLost("Lean's answer could not be read") from error

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self._pipes.shutdown()
        for stream in (self._process.stdin, self._process.stdout, self._stderr):
            if stream is not None:
                with suppress(OSError):
                    stream.close()

    def _await_start(self, cancelled: Callable[[], bool]) -> None:
        try:
            self._exchange(b"", _START_SECONDS, cancelled)
        except WorkerLost as error:
            # An exit of its own accord, unlike a signal, would only happen again.
            if (self._process.poll() or 0) > 0:
                raise _cannot_start(str(error)) from error
            raise
        self._ready = True

    def _exchange(self, line: bytes, seconds: float, cancelled: Callable[[], bool]) -> bytes:
        answer = self._pipes.submit(self._write_and_read, line)
        start = time.monotonic()
        while True:
            with suppress(TimeoutError):
                return answer.result(_POLL_SECONDS)
            elapsed = time.monotonic() - start
            if elapsed > _GRACE_SECONDS and cancelled():
                raise Cancelled("The check was cancelled.")
            if elapsed > seconds:
                raise WorkerLost(f"Lean did not answer within {seconds:g} seconds")
            if self._private_bytes() > self._settings.memory_mb * 10**6:
                raise WorkerLost(f"Lean needed more than {self._settings.memory_mb} MB of memory")

    def _write_and_read(self, line: bytes) -> bytes:
        assert self._process.stdin is not None and self._process.stdout is not None
        with suppress(OSError):
            self._process.stdin.write(line)
            self._process.stdin.flush()
            if answer := self._process.stdout.readline():
                return answer
        status = self._process.wait()
        self._stderr.seek(0)
        last_words = self._stderr.read()[-2000:].decode(errors="replace").strip()
        raise WorkerLost(f"Lean stopped with status {status}. {last_words}".strip())

    def _private_bytes(self) -> int:
        """Resident memory, less the compiled modules, which all workers map and share."""
        try:
            memory = psutil.Process(self.pid).memory_info()
        except psutil.Error:
            return 0
        return int(memory.rss - getattr(memory, "shared", 0))


def _cannot_start(reason: str) -> SetupError:
    return SetupError(
        f"The Lean worker could not start: {reason}\n"
        "Run `leanside cache clear` to have it built again."
    )
