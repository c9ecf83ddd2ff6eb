"""What a student does with a sheet: open it, write on it, have it checked, and hand it in.

Whatever changes a sheet's attempts first locks the sheet, so that a submission and the end of its
check, which can meet, each see the other.
"""

import hashlib
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from leanside.course import Problem
from leanside.course.setting import MOST_STEPS
from leanside.errors import InputError
from leanside.intake import Upload
from leanside.intake.uploads import MAX_PAGES
from leanside.notation.limits import MAX_CHARACTERS
from leanside.records import validated
from leanside.web import access, disclosure, grades, readings, scans
from leanside.web.limits import MAX_STATEMENT_CHARACTERS, Rate, storable
from leanside.web.models import (
    Attempt,
    Batch,
    Grade,
    Job,
    JobKind,
    Kind,
    Revision,
    Scan,
    Sheet,
    Submission,
    Task,
    User,
)
from leanside.web.models.courses import Exercise
from leanside.web.queue import turns

OWN = "own:"


def open_task(student: User, task: Task) -> Sheet:
    return Sheet.objects.get_or_create(student=student, task=task)[0]


def open_exercise(student: User, source: str, exercise: Exercise) -> Sheet:
    fields = {"own_revision": Revision.of(exercise)}
    return Sheet.objects.update_or_create(
        defaults=fields, student=student, task=None, source=source
    )[0]


def open_own_problem(student: User, statement: str) -> Sheet:
    if len(statement) > MAX_STATEMENT_CHARACTERS:
        raise InputError(f"A statement may have at most {MAX_STATEMENT_CHARACTERS:,} characters.")
    fields = {"title": "Your own problem", "statement": storable(statement)}
    problem = validated(Problem, fields, "The problem")
    source = OWN + hashlib.sha256(problem.statement.encode()).hexdigest()
    return open_exercise(student, source, problem)


def save_draft(sheet: Sheet, cells: Sequence[str]) -> None:
    if len(cells) > MOST_STEPS or len("\n".join(cells)) > MAX_CHARACTERS:
        raise InputError(
            f"A proof may have at most {MOST_STEPS} steps and {MAX_CHARACTERS:,} characters."
        )
    sheet.cells, sheet.changed_at = [storable(cell) for cell in cells], timezone.now()
    sheet.save(update_fields=["cells", "changed_at"])


def attach_scan(sheet: Sheet, scan: Scan | None) -> None:
    """Say which upload the draft came from, so that a marker sees it beside the text."""
    sheet.scan = scan
    sheet.save(update_fields=["scan"])


@transaction.atomic
def verify(sheet: Sheet, cells: Sequence[str]) -> Attempt:
    Rate.CHECKS.spend(sheet.student_id)
    if sheet.revision.kind != Kind.PROOF and not disclosure.allowance(sheet).judges:
        raise InputError("In an exam, answers are checked only after they are handed in.")
    return _attempt_at(sheet, cells)


@transaction.atomic
def submit(sheet: Sheet, cells: Sequence[str]) -> Submission:
    """Stores the work as written, checked or not. Handing the same in again changes nothing."""
    Rate.SUBMISSIONS.spend(sheet.student_id)
    if refusal := why_no_submission(sheet):
        raise InputError(refusal)
    attempt = _attempt_at(sheet, cells)
    if known := Submission.objects.filter(attempt=attempt).first():
        return known
    return hand_in(attempt)


def why_no_submission(sheet: Sheet) -> str:
    if sheet.task is None:
        return "Only work on an assignment can be submitted."
    if access.has_role(sheet.student, sheet.task.assignment.course_id, access.STAFF):
        return "Staff can try a problem, but only students submit."
    if Grade.objects.filter(submission__sheet=sheet, released=True).exists():
        return "This work has its grade. If you disagree with it, dispute it on your receipt."
    if sheet.submissions.filter(current=True).exclude(batch=None).exists():
        return "Your instructor has uploaded your work on this problem, and that is what counts."
    return ""


def hand_in(attempt: Attempt, batch: Batch | None = None, doubts: Sequence[str] = ()) -> Submission:
    attempt.sheet.submissions.filter(current=True).update(current=False)
    submission = attempt.sheet.submissions.create(attempt=attempt, batch=batch, doubts=[*doubts])
    grades.note_result(attempt)
    return submission


def _attempt_at(sheet: Sheet, cells: Sequence[str]) -> Attempt:
    sheet.lock()
    save_draft(sheet, cells)
    if not "".join(cells).strip():
        raise InputError("There is nothing written yet.")
    own = sheet.attempts.filter(by_staff=False)
    latest = own.first()
    if latest and _serves(latest, sheet):
        return latest
    turns.cancel(Job.objects.filter(attempt__in=own.filter(submission=None)))
    return Attempt.objects.create(
        sheet=sheet,
        revision=sheet.revision,
        cells=sheet.cells,
        scan=sheet.scan,
        job=turns.enqueue_check(sheet),
    )


def _serves(attempt: Attempt, sheet: Sheet) -> bool:
    same = (attempt.cells, attempt.scan_id) == (sheet.cells, sheet.scan_id)
    superseded = Submission.objects.filter(attempt=attempt, current=False).exists()
    return same and attempt.revision == sheet.revision and not (attempt.error or superseded)


@transaction.atomic
def answer_readings(attempt: Attempt, positions: Sequence[int], meant: bool | None) -> None:
    """`meant` None takes an answer back."""
    steps = attempt.report.steps if attempt.report else ()
    if not all(0 <= position < len(steps) and steps[position].reading for position in positions):
        raise InputError("There is no such reading.")
    sheet = attempt.sheet
    sheet.lock()
    answers = sheet.confirmations | {readings.key(steps[each]): meant for each in positions}
    sheet.confirmations = {key: answer for key, answer in answers.items() if answer is not None}
    sheet.save(update_fields=["confirmations"])
    grades.refresh(sheet)


def take_hint(attempt: Attempt) -> None:
    if attempt.hints_taken >= disclosure.allowance(attempt.sheet).hints:
        raise InputError("There are no more hints for this problem.")
    attempt.hints_taken += 1
    attempt.save(update_fields=["hints_taken"])


@transaction.atomic
def upload(sheet: Sheet, files: Sequence[Upload]) -> Scan:
    Rate.UPLOADS.spend(sheet.student_id)
    if not 0 < len(files) <= MAX_PAGES:
        raise InputError(f"Choose from 1 to {MAX_PAGES} files.")
    sheet.lock()
    _drop_unused_scans(sheet)
    scan = scans.store_files(sheet, files)
    scan.job = turns.enqueue(JobKind.TRANSCRIBE, sheet.student, sheet=sheet.pk)
    scan.save()
    return scan


def _drop_unused_scans(sheet: Sheet) -> None:
    used = filter(None, [sheet.scan_id, *sheet.attempts.values_list("scan", flat=True)])
    unused = sheet.scans.filter(job__kind=JobKind.TRANSCRIBE).exclude(pk__in=[*used])
    turns.cancel(Job.objects.filter(pk__in=unused.values("job")))
    unused.delete()
