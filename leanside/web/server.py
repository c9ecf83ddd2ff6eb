"""Serves the app with waitress, and looks after the workers meanwhile."""

import logging
import socket
import threading
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.wsgi import WSGIHandler
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.utils import timezone
from waitress.server import create_server

from leanside.errors import SetupError
from leanside.lean.build import ensure_build
from leanside.settings import Settings
from leanside.web.limits import MAX_BATCH_MEGABYTES
from leanside.web.models import Job
from leanside.web.queue.local import LocalWorkers
from leanside.web.site import Site

_THREADS = 8
_CONNECTIONS = 1000
_ROUND_SECONDS = 2
_TIDY_SECONDS = 3600
_JOBS_KEPT = timedelta(days=30)

log = logging.getLogger(__name__)


class Server:
    """Listens as soon as it is made. With `port` 0, any free port is taken."""

    def __init__(self, site: Site, host: str, port: int, proxy: str = "127.0.0.1") -> None:
        self._site, self._stopping = site, threading.Event()
        if not site.broker_url:
            ensure_build(Settings())  # here, where its progress is shown once
        listener = _listen(host, port)
        self.port: int = listener.getsockname()[1]
        behind_proxy: dict[str, Any] = {
            "trusted_proxy": proxy,
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
        self._waitress = create_server(
            WSGIHandler(),
            sockets=[listener],
            threads=_THREADS,
            connection_limit=_CONNECTIONS,
            asyncore_use_poll=True,
            max_request_body_size=MAX_BATCH_MEGABYTES * 10**6,
            ident="LeanSide",
            **(behind_proxy if site.https else {}),
        )

    def run(self) -> None:
        """Until Ctrl-C."""
        steward = threading.Thread(target=self._look_after_workers)
        steward.start()
        try:
            self._waitress.run()
        finally:
            self._stopping.set()
            steward.join()

    def _look_after_workers(self) -> None:
        from leanside.web.queue.broker import RemoteWorkers

        site, next_tidying = self._site, 0.0
        workers = RemoteWorkers() if site.broker_url else LocalWorkers(site, Settings().workers)
        while not self._stopping.is_set():
            with suppress(DatabaseError):  # the health check reports it
                close_old_connections()
                workers.tend()
                if time.monotonic() > next_tidying:
                    _tidy()
                    next_tidying = time.monotonic() + _TIDY_SECONDS
            self._stopping.wait(_ROUND_SECONDS)
        workers.stop()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise SetupError(
            f"Could not listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error


def _tidy() -> None:
    SessionStore.clear_expired()
    Job.objects.filter(finished_at__lt=timezone.now() - _JOBS_KEPT).delete()
