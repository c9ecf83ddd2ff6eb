"""The points that an attempt earns by itself, and the reasons to doubt them."""

from dataclasses import replace
from enum import StrEnum

from leanside import grading
from leanside.course import Problem
from leanside.grading import Reason
from leanside.proof.report import Verdict
from leanside.web.models import Attempt, Revision

LOGIC_POINTS = 1.0


class Doubt(StrEnum):
    """Reasons for review that only work on a server can have. See also `grading.Reason`."""

    LATE = "late"
    UNCONFIRMED = "unconfirmed-reading"
    REJECTED = "rejected-reading"
    UNDECIDED = "undetermined"
    DISPUTED = "disputed"


WORDS: dict[str, str] = {
    **{reason: reason.words for reason in Reason},
    Doubt.LATE: "It was handed in late.",
    Doubt.UNCONFIRMED: "The student has not confirmed every reading.",
    Doubt.REJECTED: "The student says that a reading is not what they meant.",
    Doubt.UNDECIDED: "Lean did not settle whether the answer is right.",
    Doubt.DISPUTED: "The student disputes the grade.",
}


def worth(revision: Revision) -> float:
    exercise = revision.exercise
    return grading.full_marks(exercise) if isinstance(exercise, Problem) else LOGIC_POINTS


def marks_for(attempt: Attempt) -> grading.Grade:
    most, complete = worth(attempt.revision), attempt.verdict == Verdict.COMPLETE
    if attempt.logic_grade:
        return grading.Grade(attempt.verdict, most * complete, most)
    if attempt.report is None:
        return grading.failed(most)
    marks = grading.grade(attempt.report, most)
    # A complete proof earns every item, even one by a strategy that the rubric lacks.
    items = tuple(item._replace(shown=item.shown or complete) for item in marks.items)
    return replace(marks, items=items)
