"""Workers on other machines: Celery, on Redis. Its one task is a bell: "take the next job"."""

import logging
import socket
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING

from celery import Celery
from django.db import connections
from kombu.exceptions import OperationalError

from leanside.web.queue import turns
from leanside.web.startup import current_site

if TYPE_CHECKING:
    from leanside.web.queue.worker import Worker

_BELL = "leanside.work"
_PATIENCE_SECONDS = 2

log = logging.getLogger(__name__)
_ringer = ThreadPoolExecutor(1)


class RemoteWorkers:
    def tend(self) -> None:
        """Ring for jobs whose bell was lost, or whose worker was."""
        if turns.claimable().exists():
            ring()

    def stop(self) -> None:
        _ringer.shutdown(cancel_futures=True)


def ring() -> None:
    try:
        _celery().send_task(_BELL, retry=False)
    except OperationalError as error:
        log.warning("Redis is not answering, so jobs are waiting: %s", error)


def ring_soon() -> None:
    """For a request, which must not wait for Redis."""
    _ringer.submit(ring)


def is_up() -> bool:
    try:
        with _celery().connection_for_write() as redis:
            redis.ensure_connection(max_retries=0)
    except OperationalError:
        return False
    return True


def run_workers(count: int) -> None:
    """Returns when the process is told to stop."""
    connections.close_all()  # the processes that Celery forks must not share one
    name = f"leanside-{uuid.uuid4().hex[:6]}@{socket.gethostname()}"
    quiet = ("--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING")
    _celery().worker_main(["--quiet", "worker", f"--concurrency={count}", "-n", name, *quiet])


@cache
def _celery() -> Celery:
    app = Celery("leanside", broker=current_site().broker_url, fixups=[])
    app.conf.update(
        task_default_queue="leanside",
        task_ignore_result=True,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_connect_timeout": _PATIENCE_SECONDS},
    )
    app.task(name=_BELL)(_answer)
    return app


def _answer() -> None:
    if _worker().work_once():
        ring()


@cache
def _worker() -> "Worker":
    from leanside.web.queue.worker import Worker

    return Worker.hired()
