"""Runs jobs. A job may be tried several times, but only one try's result is ever stored."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.db import Error as DatabaseError
from django.db import close_old_connections, connection, transaction
from django.utils import timezone

from leanside.checker import Checker
from leanside.errors import InputError
from leanside.lean import Cancelled
from leanside.lean.build import ensure_build
from leanside.settings import Settings
from leanside.web.limits import storable
from leanside.web.models import Job, JobState, Sheet
from leanside.web.queue import turns
from leanside.web.queue.handlers import HANDLERS, give_up
from leanside.web.queue.shift import Shift, Store
from leanside.web.startup import current_site

MOST_TRIES = 3
LONGEST_JOB = timedelta(minutes=10)
_GRACE_SECONDS = 60  # for a cancelled job to notice
_HEARTBEAT_SECONDS = 1

_FAULT = "LeanSide hit a fault of its own. That says nothing about the work."
_TOO_LONG = "This took too long, and was stopped. That says nothing about the work."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Worker:
    checker: Checker

    @classmethod
    def hired(cls) -> Self:
        """For a process that does nothing else."""
        settings = Settings(workers=1)
        ensure_build(settings)
        return cls(Checker(settings))

    def work_once(self) -> bool:
        """Run the next job. False if there is none, or if the database is away."""
        try:
            close_old_connections()
            if job := turns.claim():
                self._run(job)
            return job is not None
        except DatabaseError as error:
            log.warning("The database is not answering: %s", error)
            return False

    def _run(self, job: Job) -> None:
        if job.tries > MOST_TRIES:
            return _fail(job, _FAULT)
        shift = Shift(job, self.checker, threading.Event())
        try:
            with _heartbeat(shift):
                _finish(job, HANDLERS[job.kind](shift), JobState.DONE)
        except Cancelled:
            pass  # whoever cancelled it has said why
        except InputError as error:
            _fail(job, str(error))
        except Exception:
            if turns.held(job).update(state=JobState.WAITING):
                log.exception("Job %s failed on try %s.", job.pk, job.tries)
        return None


def _finish(job: Job, store: Store, state: JobState, error: str = "") -> None:
    with transaction.atomic():
        # Requests lock a sheet before its jobs. The other order could deadlock with them.
        if sheet := Sheet.objects.filter(pk=job.order.get("sheet")).first():
            sheet.lock()
        if turns.held(job).update(state=state, error=error, finished_at=timezone.now()):
            Job.objects.filter(pk=job.pk).update(result=store(), progress=[])


def _fail(job: Job, error: str) -> None:
    error = storable(error)
    _finish(job, lambda: give_up(job, error), JobState.FAILED, error)


@contextmanager
def _heartbeat(shift: Shift) -> Iterator[None]:
    over = threading.Event()
    thread = threading.Thread(target=_keep_lease, args=(shift, over), daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _keep_lease(shift: Shift, over: threading.Event) -> None:
    deadline = time.monotonic() + LONGEST_JOB.total_seconds()
    pause = min(_HEARTBEAT_SECONDS, current_site().lease_seconds / 3)
    while not shift.cancel.is_set() and not over.wait(pause):
        with suppress(DatabaseError):  # the lease may yet be renewed in time
            close_old_connections()
            if time.monotonic() > deadline:
                _fail(shift.job, _TOO_LONG)
            if not turns.renew(shift.job):
                shift.cancel.set()
    connection.close()
    if not over.wait(_GRACE_SECONDS):
        log.error("Job %s does not stop. Its worker is being replaced.", shift.job.pk)
        os._exit(1)
