"""What each kind of job does. A handler does the slow part, and returns how to store it."""

from collections.abc import Callable
from contextlib import suppress

from django.db import Error as DatabaseError

from leanside import logic
from leanside.course import Problem
from leanside.informalize import as_unconfirmed
from leanside.proof.report import Report, Step
from leanside.web import authoring, batches, grades, practice, scans
from leanside.web.disclosure import EVERYTHING
from leanside.web.models import Attempt, Batch, Job, JobKind, Scan, ScanFile
from leanside.web.queue import turns
from leanside.web.queue.shift import Shift, Store


def _check(shift: Shift) -> Store:
    attempt = Attempt.objects.get(job=shift.job)
    exercise = attempt.revision.exercise
    if isinstance(exercise, Problem):
        report = _report(shift, attempt, exercise)
        attempt.result, attempt.verdict = report.model_dump_json(), report.verdict
        attempt.lean = report.lean
    else:
        with shift.lean() as lean:
            grade = logic.grade(exercise, attempt.text, lean)
        attempt.result, attempt.verdict = grade.model_dump_json(), practice.verdict(grade)

    def store() -> None:
        attempt.save(update_fields=["result", "verdict", "lean"])
        grades.note_result(attempt)

    return store


def _report(shift: Shift, attempt: Attempt, problem: Problem) -> Report:
    steps: dict[tuple[int, int], object] = {}

    def announce(step: Step) -> None:
        steps[step.span] = step.model_dump(mode="json")
        with suppress(DatabaseError):  # the report is what counts
            turns.held(shift.job).update(progress=[steps[span] for span in sorted(steps)])

    report = shift.checker.check(
        attempt.text,
        problem=problem,
        hints=EVERYTHING.hints,
        on_step=None if attempt.by_staff else announce,
        cancel=shift.cancel,
    )
    return as_unconfirmed(report) if attempt.unconfirmed_transcript else report


def _transcribe(shift: Shift) -> Store:
    scan = Scan.objects.get(job=shift.job)
    transcript = scans.read(scan)
    return lambda: scans.store_transcript(scan, transcript)


def give_up(job: Job, error: str) -> None:
    """Work that could not be checked still gets its one result, and goes to review."""
    if attempt := Attempt.objects.filter(job=job).first():
        attempt.error = error
        attempt.save(update_fields=["error"])
        grades.note_result(attempt)
    if job.kind == JobKind.READ_EXAM:
        batches.hand_in_scan(Scan.objects.get(job=job), job, error)
    ScanFile.objects.filter(scan__job=job).delete()
    Batch.objects.filter(job=job).update(data=b"")


HANDLERS: dict[str, Callable[[Shift], Store]] = {
    JobKind.CHECK: _check,
    JobKind.TRANSCRIBE: _transcribe,
    JobKind.UNPACK: batches.unpack,
    JobKind.READ_EXAM: batches.read_exam,
    JobKind.DRAFT_PROBLEM: authoring.draft_problem,
    JobKind.ADD_LEMMA: authoring.add_lemma,
    JobKind.LOGIC_STEP: practice.check_step,
    JobKind.LOGIC_HINT: practice.find_hint,
    JobKind.LOGIC_THOUGHT: practice.extend_passage,
}
