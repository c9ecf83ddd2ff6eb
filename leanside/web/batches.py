"""Many students' work in one upload: it is unpacked, its files are read, and each piece is checked.

All three are jobs, and the last two are in the batch's own lane.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django.db import transaction
from django.utils.text import slugify

from leanside import grading
from leanside.errors import InputError
from leanside.grading import Reason, Student
from leanside.grading.students import match
from leanside.intake import Upload
from leanside.intake.engines import EngineName
from leanside.web import accounts, grades, scans, work
from leanside.web.limits import MAX_BATCH_MEGABYTES, Rate, storable
from leanside.web.models import Assignment, Attempt, Batch, Grade, Job, JobKind, Scan, Task, User
from leanside.web.queue import turns
from leanside.web.queue.shift import Shift, Store


class Tally(NamedTuple):
    total: int
    checked: int
    to_review: int


@dataclass(frozen=True, slots=True)
class _Answer:
    text: str = ""
    fault: str = ""  # why there is no text
    doubts: tuple[str, ...] = ()
    scan: Scan | None = None


@transaction.atomic
def upload(
    assignment: Assignment, uploader: User, file: Upload, template: str, roster: Upload | None
) -> Batch:
    """A `template` and a `roster` split one long scan."""
    Rate.UPLOADS.spend(uploader.pk)
    pages = grading.read_template(template) if template else ()
    if unknown := set(pages) - {None, *_tasks(assignment)}:
        raise InputError(f"The assignment has no problem {unknown.pop()!r}.")
    listed = grading.read_roster(roster) if roster else ()
    students = [(storable(each.id), storable(each.name)) for each in listed]
    batch = assignment.batches.create(name=storable(file.name)[-255:], data=file.data)
    batch.job = turns.enqueue(
        JobKind.UNPACK, uploader, batch=batch.pk, pages=pages, roster=students
    )
    batch.save(update_fields=["job"])
    return batch


def unpack(shift: Shift) -> Store:
    order = shift.job.order
    batch = Batch.objects.get(pk=order["batch"])
    exam = grading.Exam(tuple(_tasks(batch.assignment)))
    roster, template = [Student(*each) for each in order["roster"]], tuple(order["pages"])
    with TemporaryDirectory() as folder:
        name = Path(batch.name)
        path = Path(folder, f"{slugify(name.stem)[:80] or 'batch'}.{slugify(name.suffix)[:10]}")
        path.write_bytes(batch.data)
        with grading.open_source(path, exam, roster=roster, template=template) as pile:
            pieces = list(_loaded(pile.submissions))

    def store() -> None:
        batch.data = b""
        batch.notes = [storable(f"{each.name}: {each.reason}") for each in pile.left_over]
        users = _users(batch, [piece.student for piece, _ in pieces])
        batch.save(update_fields=["data", "notes"])
        for piece, files in pieces:
            _take_in(batch, users[piece.student], piece, files)
        Job.objects.filter(pk=shift.job.pk).update(order={})  # the roster has names in it

    return store


def _loaded(
    pieces: Iterable[grading.Submission],
) -> Iterator[tuple[grading.Submission, list[Upload]]]:
    size = 0
    for piece in pieces:
        try:
            files = piece.uploads()
        except InputError as error:
            piece, files = replace(piece, fault=str(error)), []
        size += sum(len(file.data) for file in files)
        if size > MAX_BATCH_MEGABYTES * 10**6:
            raise InputError(f"It unpacks to over {MAX_BATCH_MEGABYTES} MB. Upload it in parts.")
        yield piece, files


def _users(batch: Batch, students: Sequence[Student]) -> dict[Student, User]:
    course, users = batch.assignment.course, {}
    roster = accounts.roster(course)
    matched = match(students, roster)
    for student in dict.fromkeys(students):
        known = matched.get(student)
        users[student] = roster[known].user if known else accounts.stand_in(course, student)
        if known and not _ids(student) & _ids(known):
            note = f"{student} was matched to {known} by name alone. Check it before releasing."
            batch.notes.append(storable(note))
    return users


def _ids(student: Student) -> set[str]:
    return {each.casefold() for each in (student.id, *student.aliases)}


def _take_in(batch: Batch, user: User, piece: grading.Submission, files: list[Upload]) -> None:
    known = _tasks(batch.assignment)
    tasks = [known[piece.problem]] if piece.problem else list(known.values())
    if not files:
        text = grading.without_name(piece.text, piece.student)
        _hand_in(batch, user, tasks, _Answer(text, piece.fault, piece.doubts))
        return
    sheet = work.open_task(user, tasks[0])
    scan = scans.store_files(sheet, files)
    order = {"batch": batch.pk, "tasks": [task.pk for task in tasks], "doubts": piece.doubts}
    scan.job = turns.enqueue(
        JobKind.READ_EXAM, user, lane=_lane(batch), quick=False, sheet=sheet.pk, **order
    )
    scan.save()


def read_exam(shift: Shift) -> Store:
    scan = Scan.objects.get(job=shift.job)
    transcript = scans.read(scan, EngineName.RAPIDOCR)  # pages bear names, so no model sees them
    fault = "" if transcript.text else " ".join(transcript.notices)

    def store() -> None:
        scans.store_transcript(scan, transcript)
        hand_in_scan(scan, shift.job, fault)

    return store


def hand_in_scan(scan: Scan, job: Job, fault: str) -> None:
    batch, user = Batch.objects.defer("data").get(pk=job.order["batch"]), scan.sheet.student
    text = grading.without_name(scan.text, Student(user.username, user.name))
    tasks = list(Task.objects.filter(pk__in=job.order["tasks"]))
    _hand_in(batch, user, tasks, _Answer(text, fault, tuple(job.order["doubts"]), scan))


def _hand_in(batch: Batch, user: User, tasks: Sequence[Task], answer: _Answer) -> None:
    """With several tasks, the answer is a whole exam, which its headings divide."""
    if len(tasks) == 1 or answer.fault:
        parts = dict.fromkeys(tasks, answer)
    else:
        texts = grading.split_answers(answer.text, [task.problem.slug for task in tasks])
        lost = replace(answer, fault=Reason.NOT_FOUND.words)
        parts = {
            task: replace(answer, text=text) if (text := texts.get(task.problem.slug)) else lost
            for task in tasks
        }
    for task, part in parts.items():
        if part.text.strip() or part.fault:
            _submit(batch, user, task, part)


def _submit(batch: Batch, user: User, task: Task, answer: _Answer) -> None:
    sheet = work.open_task(user, task)
    sheet.lock()
    if Grade.objects.filter(submission__sheet=sheet, released=True).exists():
        batch.refresh_from_db(
            fields=["notes"], from_queryset=Batch.objects.select_for_update(no_key=True)
        )
        batch.notes.append(f"{user} keeps their released grade for {task.problem.slug}.")
        batch.save(update_fields=["notes"])
        return
    attempt = Attempt.objects.create(
        sheet=sheet,
        revision=sheet.revision,
        cells=[storable(answer.text)],
        scan=answer.scan,
        by_staff=True,
        unconfirmed_transcript=bool(answer.scan and answer.scan.needs_confirming),
        error=storable(answer.fault),
        job=None if answer.fault else turns.enqueue_check(sheet, _lane(batch)),
    )
    work.hand_in(attempt, batch, answer.doubts)


def tally(batch: Batch) -> Tally:
    unread = turns.unfinished().filter(lane=_lane(batch), kind=JobKind.READ_EXAM)
    expected = sum(len(order["tasks"]) for order in unread.values_list("order", flat=True))
    counting = grades.current(batch.assignment).filter(submission__batch=batch)
    return Tally(
        total=expected + batch.submissions.count(),
        checked=batch.submissions.exclude(grade=None).count(),
        to_review=sum(grade.needs_review for grade in counting),
    )


def _tasks(assignment: Assignment) -> dict[str, Task]:
    return {task.problem.slug: task for task in assignment.tasks.select_related("problem")}


def _lane(batch: Batch) -> str:
    return f"batch:{batch.pk}"
