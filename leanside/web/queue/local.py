"""Workers that the server keeps itself: a process a core, since proofs are searched in Python."""

import logging
import multiprocessing
import signal
import time
from multiprocessing.process import BaseProcess

from leanside.crew import end_with_parent
from leanside.web.site import Site
from leanside.web.startup import start

_IDLE_SECONDS = 0.15


class LocalWorkers:
    def __init__(self, site: Site, count: int) -> None:
        self._site, self._count = site, count
        self._processes: list[BaseProcess] = []

    def tend(self) -> None:
        """Start the workers that are missing."""
        self._processes = [process for process in self._processes if process.is_alive()]
        while len(self._processes) < self._count:
            spawn = multiprocessing.get_context("spawn")
            process = spawn.Process(target=_work, args=(self._site,), daemon=True)
            process.start()
            self._processes.append(process)

    def stop(self) -> None:
        """Jobs in hand are taken up again when their leases run out."""
        for process in self._processes:
            process.kill()
            process.join()


def _work(site: Site) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer
    logging.basicConfig(format="%(message)s")
    end_with_parent()
    start(site, migrate=False)
    from leanside.web.queue.worker import Worker

    worker = Worker.hired()
    if not site.class_mode:  # so that the first Verify is as quick as the rest
        worker.checker.check("$1 + 1 = 2$.", statement="Show that $1 + 1 = 2$.")
    while True:
        if not worker.work_once():
            time.sleep(_IDLE_SECONDS)
