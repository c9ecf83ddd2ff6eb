"""Workers that hang, die or are no longer wanted, and the store of their answers."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest

from leanside.lean import Cancelled, Pool, Priority, Reply, Request
from leanside.lean.results import ResultCache
from leanside.lean.storage import Storage
from leanside.settings import Settings

TRUE = Request("∀ n : Int, n < n + 1", "intro n\nomega")
FALSE = Request("∀ n : Int, n < n", "intro n\nomega")
ENDLESS = Request("∀ n < 10 ^ 4, ∀ k < 10 ^ 4, n + k = k + n", "decide +kernel", 10**9)


@pytest.fixture(scope="module")
def single():
    with Pool(Settings(cache=False, workers=1)) as pool:
        yield pool


@pytest.fixture
def private_results(monkeypatch, tmp_path):
    monkeypatch.setattr(Storage, "results", tmp_path)


def process_of(pool):
    assert pool.check(TRUE).proved
    (pid,) = pool.worker_pids
    return psutil.Process(pid)


@contextmanager
def frozen(pool):
    process = process_of(pool)
    process.suspend()
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            process.resume()


def wait_until(condition):
    while not condition():
        time.sleep(0.01)


def test_workers_get_no_secrets(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "a secret")
    with Pool(Settings(cache=False)) as pool:
        process = process_of(pool)
        assert "a secret" not in process.environ().values()
    assert not process.is_running()


def test_a_worker_that_died_while_idle_is_replaced(single):
    process_of(single).kill()
    assert single.check(TRUE).proved


def test_a_request_is_retried_when_its_worker_is_killed(single):
    with ThreadPoolExecutor() as threads, frozen(single) as process:
        reply = threads.submit(single.check, TRUE)
        wait_until(lambda: single._busy)
        process.kill()
        assert reply.result().proved


@pytest.mark.usefixtures("private_results")
def test_a_hung_worker_costs_one_request_and_is_not_remembered():
    with Pool(Settings(cache=True, workers=1, timeout=1)) as pool:
        assert pool.check(ENDLESS) == Reply("crashed", error="Lean did not answer within 1 seconds")
        assert pool._stored(ENDLESS.encode()) is None
        assert pool.check(Request("True", "trivial")).proved


def test_memory_is_limited():
    with Pool(Settings(cache=False, memory_mb=1)) as pool:
        assert pool.check(ENDLESS) == Reply("crashed", error="Lean needed more than 1 MB of memory")
        assert pool.worker_pids == []


def test_cancelling_frees_running_and_waiting_requests(single):
    cancel = threading.Event()
    with ThreadPoolExecutor() as threads:
        replies = [threads.submit(single.check, ENDLESS, cancel=cancel) for _ in range(2)]
        wait_until(lambda: single._busy and single._queue)
        cancel.set()
    assert all(isinstance(reply.exception(), Cancelled) for reply in replies)
    assert single.check(TRUE).proved


def test_a_closed_pool_starts_nothing():
    with Pool(Settings(cache=False)) as pool:
        pass
    with pytest.raises(Cancelled):
        pool.check(TRUE)


def test_interactive_requests_overtake_batch_ones(single):
    served = []

    def take_turn(name, priority):
        with single._turn(priority, lambda: False):
            served.append(name)

    arrivals = {"first": Priority.BATCH, "second": Priority.BATCH, "urgent": Priority.INTERACTIVE}
    with ThreadPoolExecutor(3) as threads, single._turn(Priority.BATCH, lambda: False):
        for count, arrival in enumerate(arrivals.items(), 1):
            threads.submit(take_turn, *arrival)
            wait_until(lambda count=count: len(single._queue) == count)
    assert served == ["urgent", "first", "second"]


def test_each_thread_gets_its_own_answer(pool):
    requests = [Request(f"{n} % 2 = 0", "decide") for n in range(40)]
    with ThreadPoolExecutor(8) as threads:
        proved = [reply.proved for reply in threads.map(pool.check, requests)]
    assert proved == [True, False] * 20
    assert len(pool.worker_pids) <= pool.settings.workers


@pytest.mark.usefixtures("private_results")
def test_stored_answers_need_no_worker():
    with Pool(Settings(cache=True)) as pool:
        answers = [pool.check(TRUE), pool.check(FALSE)]
    with Pool(Settings(cache=True)) as pool:
        assert [pool.check(TRUE), pool.check(FALSE)] == answers
        assert pool.worker_pids == []


def test_an_answer_belongs_to_one_request_and_one_build(tmp_path):
    stores = [ResultCache(tmp_path, build) for build in ("old", "old", "new")]
    stores[0].put(TRUE.encode(), Reply("proved", frozenset({"a"})))
    assert stores[1].get(TRUE.encode()) == Reply("proved", frozenset({"a"}))
    assert stores[1].get(Request(TRUE.statement, TRUE.proof, forbidden={"a"}).encode()) is None
    assert stores[2].get(TRUE.encode()) is None
    for store in stores:
        store.close()


def test_a_damaged_store_is_only_a_miss(tmp_path):
    (tmp_path / "replies.sqlite").write_bytes(b"not a database" * 100)
    store = ResultCache(tmp_path, "build")
    store.put(TRUE.encode(), Reply("failed"))
    assert store.get(TRUE.encode()) in {None, Reply("failed")}
    store.close()
