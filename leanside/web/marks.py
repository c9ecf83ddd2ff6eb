"""The points that an attempt earns by itself, in one form for proofs and for logic."""

from typing import NamedTuple

from leanside.course import Problem
from leanside.proof.report import Verdict
from leanside.web.models import Attempt

_UNCONFIRMED = "Lean did not settle whether this is right."


class Marks(NamedTuple):
    points: float
    max_points: float
    items: list[tuple[str, float, bool]]  # a rubric item's sentence and points; was it earned?
    reasons: list[str]  # why a person should look


def marks_for(attempt: Attempt) -> Marks:
    exercise, complete = attempt.revision.exercise, attempt.verdict == Verdict.COMPLETE
    if not isinstance(exercise, Problem):
        settled = attempt.result and attempt.verdict != Verdict.UNSURE
        return Marks(float(complete), 1, [], [] if settled else [attempt.error or _UNCONFIRMED])
    rubric = attempt.report.rubric if attempt.report else ()
    items = [(item.item, item.points, item.shown) for item in rubric]
    total = sum(item.points for item in rubric) or 1
    points = total if complete else sum(item.points for item in rubric if item.shown)
    return Marks(points, total, items, [] if complete else [attempt.error or "It is not complete."])
