"""How far one student has got, as far as they may be told."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from leanside.proof.report import Verdict
from leanside.web import disclosure
from leanside.web.models import Assignment, Attempt, Grade, Mode, Sheet, Submission, Task, User


@dataclass(frozen=True, slots=True)
class TaskProgress:
    task: Task
    state: str  # "", "begun", "solved" or "submitted"
    submission: Submission | None
    grade: Grade | None  # only if it is released


@dataclass(frozen=True, slots=True)
class AssignmentProgress:
    assignment: Assignment
    due: datetime | None
    tasks: list[TaskProgress]


def in_practice(student: User) -> dict[str, str]:
    """The state of each exercise that they have opened, by its id."""
    allowance = disclosure.outside_tasks(student.pk)
    return {
        sheet.source: _state(sheet, allowance(sheet.revision.statement).judges)
        for sheet in _sheets(student).filter(task=None).select_related("own_revision")
    }


def in_assignments(student: User, assignments: QuerySet[Assignment]) -> list[AssignmentProgress]:
    sheets = {sheet.task_id: sheet for sheet in _sheets(student).exclude(task=None)}
    handed_in = Submission.objects.filter(sheet__student=student, current=True)
    submissions = {each.sheet_id: each for each in handed_in}
    released = Grade.objects.filter(submission__in=handed_in, released=True)
    grades = {grade.submission_id: grade for grade in released}

    def of(tasks: Iterable[Task], judges: bool) -> Iterable[TaskProgress]:
        for task in tasks:
            sheet = sheets.get(task.pk)
            if sheet and (submission := submissions.get(sheet.pk)):
                yield TaskProgress(task, "submitted", submission, grades.get(submission.pk))
            else:
                yield TaskProgress(task, _state(sheet, judges) if sheet else "", None, None)

    loaded = assignments.select_related("course").prefetch_related(
        "extensions", "tasks__problem__revision"
    )
    return [
        AssignmentProgress(
            each, each.due_for(student.pk), [*of(each.tasks.all(), each.mode != Mode.EXAM)]
        )
        for each in loaded
    ]


def _sheets(student: User) -> QuerySet[Sheet]:
    complete = Attempt.objects.filter(
        sheet=OuterRef("pk"), verdict=Verdict.COMPLETE, by_staff=False
    )
    return student.sheets.annotate(solved=Exists(complete))


def _state(sheet: Sheet, judges: bool) -> str:
    if judges and getattr(sheet, "solved", False):
        return "solved"
    return "begun" if any(sheet.cells) else ""
