"""A re-grade is proposed, looked at, and only then applied. Overrides survive it."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass

from django.db import transaction

from leanside.errors import InputError
from leanside.notation.limits import MAX_CHARACTERS
from leanside.web import grades
from leanside.web.limits import storable
from leanside.web.models import Assignment, Attempt, Grade, Job
from leanside.web.queue import turns


@dataclass(frozen=True, slots=True)
class Change:
    old: Grade
    new: Grade  # not saved

    @property
    def needs_approval(self) -> bool:
        """A released grade would fall, in points or as a share of them."""
        old, new = self.old, self.new
        smaller_share = new.points * old.max_points < old.points * new.max_points
        return old.released and (new.points < old.points or smaller_share)

    @property
    def differs(self) -> bool:
        fields = ("points", "max_points", "reasons")
        return any(getattr(self.old, field) != getattr(self.new, field) for field in fields)


def propose(assignment: Assignment, *, everything: bool) -> int:
    """Check again what was graded by an older revision or could not be checked, or everything."""
    stale = [
        grade
        for grade in grades.current(assignment)
        if (grade.attempt.result or grade.attempt.job_id)  # or there was no text to check
        and (
            everything
            or grade.attempt.error
            or grade.attempt.revision_id != grade.submission.sheet.revision.pk
        )
    ]
    for grade in stale:
        _check_again(grade, grade.attempt.cells, f"regrade:{assignment.pk}")
    return len(stale)


def correct_transcript(grade: Grade, text: str) -> None:
    if not grade.submission.batch_id:
        raise InputError("The student confirmed this text, so it stays as it is.")
    if not text.strip() or len(text) > MAX_CHARACTERS:
        raise InputError(f"A proof must have from 1 to {MAX_CHARACTERS:,} characters.")
    lane = f"transcripts:{grade.submission.batch_id}"
    _check_again(grade, [storable(text).replace("\r\n", "\n")], lane, confirmed=True)


@transaction.atomic
def _check_again(grade: Grade, cells: list[str], lane: str, *, confirmed: bool = False) -> None:
    sheet = grade.submission.sheet
    sheet.lock()
    _drop_proposal(grade)
    attempt = Attempt.objects.create(
        sheet=sheet,
        revision=sheet.revision,
        cells=cells,
        scan_id=grade.attempt.scan_id,
        by_staff=True,
        unconfirmed_transcript=grade.attempt.unconfirmed_transcript and not confirmed,
        job=turns.enqueue_check(sheet, lane, corrects=confirmed),
    )
    Grade.objects.filter(pk=grade.pk).update(proposal=attempt)


def changes(assignment: Assignment) -> tuple[list[Change], int]:
    """Those that are ready, and how many are still being checked."""
    proposed = list(grades.current(assignment).exclude(proposal=None))
    ready = [change for grade in proposed if (change := _change(grade))]
    return ready, len(proposed) - len(ready)


def _change(grade: Grade) -> Change | None:
    if grade.proposal is None or not grade.proposal.settled:
        return None
    # A check that failed says nothing, so the grade stays on the one that it has.
    basis = grade.attempt if grade.proposal.error else grade.proposal
    return Change(grade, grades.rest_on(copy(grade), basis))


def apply(
    assignment: Assignment, seen: Collection[int], approved: Collection[int]
) -> tuple[int, int]:
    """Both are ids of proposals. Returns how many were applied, and how many were turned down."""
    applied = kept = 0
    for grade in grades.current(assignment).filter(proposal__in=seen):
        with transaction.atomic():
            grade.submission.sheet.lock()
            change = _change(Grade.objects.get(pk=grade.pk))
            if change is None or change.old.proposal_id not in seen:
                continue
            allowed = not change.needs_approval or change.old.proposal_id in approved
            outcome = change.new if allowed else change.old
            outcome.proposal = None
            outcome.save()
            applied, kept = applied + allowed, kept + (not allowed)
    return applied, kept


def discard(assignment: Assignment) -> None:
    for grade in grades.current(assignment).exclude(proposal=None):
        _drop_proposal(grade)


def _drop_proposal(grade: Grade) -> None:
    if grade.proposal_id:
        turns.cancel(Job.objects.filter(attempt=grade.proposal_id))
        Grade.objects.filter(pk=grade.pk).update(proposal=None)
