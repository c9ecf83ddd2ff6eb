"""Many students' work in one upload. Each piece becomes a submission, checked in its turn."""

import json
from typing import NamedTuple

from django.db import transaction

from leanside.errors import InputError
from leanside.intake import Upload
from leanside.web import accounts, grades, work
from leanside.web.limits import Rate
from leanside.web.models import Assignment, Attempt, Batch, Grade, JobKind, Task, User
from leanside.web.queue import turns
from leanside.web.queue.shift import Shift, Store


class Tally(NamedTuple):
    total: int
    checked: int
    to_review: int


@transaction.atomic
def upload(assignment: Assignment, uploader: User, name: str, data: bytes) -> Batch:
    Rate.UPLOADS.spend(uploader.pk)
    batch = assignment.batches.create(name=work.storable(name)[-255:], data=data)
    batch.job = turns.enqueue(JobKind.UNPACK, uploader, batch=batch.pk)
    batch.save(update_fields=["job"])
    return batch


def unpack(shift: Shift) -> Store:
    batch = Batch.objects.get(pk=shift.job.order["batch"])
    tasks = {task.problem.slug: task for task in batch.assignment.tasks.all()}
    try:
        rows = [json.loads(line) for line in bytes(batch.data).splitlines()]
        entries = [(row["student"], tasks[row["problem"]], row["text"]) for row in rows]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError("Each line needs a student, one of the problems, and a text.") from error

    def store() -> None:
        for student, task, text in entries:
            _add(batch, task, accounts.student_called(batch.assignment.course, student), text, [])
        batch.data = b""
        batch.save()

    return store


def _add(batch: Batch, task: Task, student: User, text: str, files: list[Upload]) -> None:
    sheet = work.open_task(student, task)
    sheet.lock()
    if Grade.objects.filter(submission__sheet=sheet, released=True).exists():
        batch.left_out.append(f"{student} has a released grade for {task.problem.slug} already.")
        return
    attempt = Attempt.objects.create(
        sheet=sheet,
        revision=sheet.revision,
        cells=[] if files else [work.storable(text)],
        scan=work.new_scan(sheet, files) if files else None,
        by_staff=True,
        job=turns.enqueue_check(sheet, f"batch:{batch.pk}"),
    )
    work.hand_in(attempt, batch)


def tally(batch: Batch) -> Tally:
    counting = grades.current(batch.assignment).filter(submission__batch=batch)
    return Tally(
        total=batch.submissions.count(),
        checked=batch.submissions.exclude(grade=None).count(),
        to_review=sum(grade.needs_review for grade in counting),
    )
