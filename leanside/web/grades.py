"""Grades: what the checker makes of a submission, what a person decides, and when it is shown."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from leanside.errors import InputError
from leanside.proof.report import Verdict
from leanside.web import readings
from leanside.web.marks import Doubt, marks_for
from leanside.web.models import Assignment, Attempt, Grade, Role, Sheet, Submission


class Item(NamedTuple):
    sentence: str
    points: float
    earned: bool
    overridden: bool


def current(assignment: Assignment) -> QuerySet[Grade]:
    """The grades that count."""
    students = assignment.course.memberships.filter(role=Role.STUDENT).values("user")
    grades = Grade.objects.filter(
        submission__current=True,
        submission__sheet__task__assignment=assignment,
        submission__sheet__student__in=students,
    )
    related = ("submission__sheet__student", "submission__sheet__task__problem", "attempt")
    light = grades.select_related(*related).defer("attempt__result", "attempt__lean")
    return light.prefetch_related("disputes").order_by("submission__sheet")


def note_result(attempt: Attempt) -> None:
    """Call this, with its sheet locked, when an attempt is settled and when it is submitted."""
    if not attempt.settled:
        return
    if submission := Submission.objects.filter(attempt=attempt).first():
        rest_on(Grade(submission=submission), attempt).save()
    # A marker's correction of a transcript is meant to count at once, unless the grade is out.
    for grade in Grade.objects.filter(proposal=attempt, released=False):
        if attempt.result and attempt.job and attempt.job.order.get("corrects"):
            grade.proposal = None
            rest_on(grade, attempt).save()


def refresh(sheet: Sheet) -> None:
    """Call this, with the sheet locked, when its confirmations or its due time change."""
    for grade in Grade.objects.filter(submission__sheet=sheet, released=False):
        rest_on(grade, grade.attempt).save()


def note_due_times(assignment: Assignment) -> None:
    for grade in current(assignment).filter(released=False):
        if grade.submission.late != (Doubt.LATE in grade.reasons):
            with transaction.atomic():
                grade.submission.sheet.lock()
                refresh(grade.submission.sheet)


def rest_on(grade: Grade, attempt: Attempt) -> Grade:
    """Work the grade out from this attempt and from what a person decided. It is not saved."""
    marks = marks_for(attempt)
    reasons = [*marks.review, *_doubts(grade.submission, attempt)]
    grade.reviewed = grade.reviewed and (grade.released or set(reasons) <= set(grade.reasons))
    grade.attempt, grade.reasons, grade.items = attempt, reasons, [*marks.items]
    grade.max_points, grade.checker_points = marks.max_points, marks.points or 0
    grade.points = _total(grade)
    return grade


def _doubts(submission: Submission, attempt: Attempt) -> Iterator[str]:
    yield from submission.doubts
    if attempt.logic_grade and attempt.verdict == Verdict.UNSURE:
        yield Doubt.UNDECIDED
    if submission.late:
        yield Doubt.LATE
    if attempt.report and not submission.batch_id:
        answers = submission.sheet.confirmations
        meant = [readings.meant(step, answers) for step in attempt.report.steps if step.reading]
        if not all(meant):
            yield Doubt.REJECTED if False in meant else Doubt.UNCONFIRMED


def ticked(grade: Grade) -> list[Item]:
    return [
        Item(sentence, points, tick := grade.ticks.get(sentence, earned), tick != earned)
        for sentence, points, earned in grade.items
    ]


def _total(grade: Grade) -> float:
    if grade.set_points is not None:
        return grade.set_points
    changes = (
        item.points * (1 if item.earned else -1) for item in ticked(grade) if item.overridden
    )
    return round(min(max(grade.checker_points + sum(changes), 0), grade.max_points), 2)


@transaction.atomic
def review(
    grade: Grade, earned: Collection[int], set_points: float | None, comment: str, reply: str
) -> None:
    """`earned` has the positions of the items that the marker left ticked."""
    grade.submission.sheet.lock()
    grade.refresh_from_db()
    if set_points is not None and set_points > grade.max_points:
        raise InputError(f"This problem has {grade.max_points:g} points.")
    for position, (sentence, _, by_checker) in enumerate(grade.items):
        if (position in earned) != by_checker or sentence in grade.ticks:
            grade.ticks[sentence] = position in earned
    grade.set_points, grade.comment, grade.reviewed = set_points, comment, True
    grade.points = _total(grade)
    grade.save()
    if reply:
        grade.disputes.filter(reply="").update(reply=reply)


@transaction.atomic
def release(assignment: Assignment) -> tuple[int, int]:
    """How many were released, and how many are held back because nobody has reviewed them."""
    if not assignment.published:
        raise InputError("Students cannot see this assignment. Publish it first.")
    hidden = list(current(assignment).filter(released=False))
    ready = [grade.pk for grade in hidden if not grade.needs_review]
    Grade.objects.filter(pk__in=ready).update(released=True)
    return len(ready), len(hidden) - len(ready)


@transaction.atomic
def dispute(submission: Submission, reason: str) -> None:
    submission.sheet.lock()
    grade = Grade.objects.filter(submission=submission, released=True).first()
    if grade is None:
        raise InputError("There is no grade to dispute yet.")
    if grade.disputes.filter(reply="").exists():
        raise InputError("Your dispute is still open.")
    grade.disputes.create(reason=reason)
