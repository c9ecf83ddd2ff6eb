"""What is remembered between checks saves work, and never changes a report."""

import pytest

from leanside.checker import Checker
from leanside.lean import Desk, Pool, Reply, Request
from leanside.memory import Memory
from leanside.settings import Settings

FIRST = (
    "Since n is odd, n = 2k + 1 for some integer k.\n"
    "Then n^2 = {}.\n"
    "So n^2 = 2(2k^2 + 2k) + 1.\n"
    "Hence n^2 is odd."
)
RIGHT, SLIP = FIRST.format("4k^2 + 4k + 1"), FIRST.format("4k^2 + 1")


@pytest.fixture
def asked(monkeypatch):
    requests, check = [], Pool.check

    def noting(pool, request, **options):
        requests.append(request)
        return check(pool, request, **options)

    monkeypatch.setattr(Pool, "check", noting)
    return requests


def test_the_answer_used_longest_ago_is_forgotten():
    memory = Memory(2)
    memory.keep("a", 1)
    memory.keep("b", 2)
    memory.recall("a")
    memory.keep("c", 3)
    assert [memory.recall(key) for key in "abc"] == [1, None, 3]


def test_a_crash_is_not_remembered(monkeypatch):
    replies = iter([Reply("crashed"), Reply("proved")])
    monkeypatch.setattr(Pool, "check", lambda *_, **__: next(replies))
    memory, statuses = Memory(8), []
    for _ in range(3):
        with Desk(Pool(), memory) as desk:
            statuses.append(desk.check(Request("True", "trivial")).status)
    assert statuses == ["crashed", "proved", "proved"]


def test_an_edit_is_judged_afresh_and_the_rest_is_not_sent_to_lean_again(asked):
    with Checker(Settings(workers=1)) as checker:
        texts = (RIGHT, SLIP, RIGHT, SLIP)
        reports = [checker.check(text, problem="odd-square") for text in texts]
    assert [report.verdict for report in reports] == ["complete", "flawed"] * 2
    timeless = [report.model_copy(update={"seconds": 0}) for report in reports]
    assert timeless[:2] == timeless[2:]
    assert len(asked) == len(set(asked)) > 0
