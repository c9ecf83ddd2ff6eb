"""What a caller may ask of a check, beyond its verdict."""

import threading

import pytest

from leanside import Checker, InputError
from leanside.course import Problem
from leanside.lean import Cancelled

PROOF = "n = 2k + 1 for some integer k. Then n^2 = 2(2k^2 + 2k) + 1. So n^2 is odd."


def test_a_stored_problem_is_checked_like_a_bundled_one(checker):
    bundled = checker.problems["odd-square"]
    stored = Problem.model_validate_json(bundled.model_dump_json())
    by_id, by_value = (checker.check(PROOF, problem=each) for each in ("odd-square", stored))
    assert by_value.model_dump(exclude={"seconds"}) == by_id.model_dump(exclude={"seconds"})
    assert by_value.revision == bundled.revision


def test_steps_are_announced_once_each_as_they_are_judged(checker):
    announced = []
    report = checker.check(PROOF, problem="odd-square", on_step=announced.append)
    assert [(s.span, s.status) for s in announced] == [(s.span, s.status) for s in report.steps]


def test_a_cancelled_check_stops_and_leaves_the_checker_usable(checker):
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        checker.check(PROOF, problem="odd-square", on_step=lambda _: cancel.set(), cancel=cancel)
    assert checker.check(PROOF, problem="odd-square").verdict == "complete"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"problem": "odd-square", "hints": 3}, "0, 1 or 2"),
        ({"problem": "odd_square"}, "Did you mean odd-square"),
        ({"statement": " "}, "statement"),
        ({}, "either a problem or a statement"),
    ],
)
def test_a_bad_request_is_refused(checker, arguments, message):
    with pytest.raises(InputError, match=message):
        checker.check(PROOF, **arguments)


def test_a_missing_course_is_refused(tmp_path):
    with pytest.raises(InputError, match="is not a course"):
        Checker(course=tmp_path / "absent")
