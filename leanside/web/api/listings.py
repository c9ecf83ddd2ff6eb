"""What there is to work on, and opening a sheet for it."""

from datetime import datetime

from django.http import Http404
from ninja import Router
from pydantic import BaseModel, Field

from leanside.errors import InputError
from leanside.web import access, library, work
from leanside.web.access import Request
from leanside.web.api.desk import SheetOut, sheet_out
from leanside.web.models import Mode

router = Router()


class TaskOut(BaseModel):
    id: int
    title: str


class AssignmentOut(BaseModel):
    id: int
    course: str
    title: str
    mode: Mode
    due: datetime | None = Field(description="With the user's extension, if there is one.")
    tasks: list[TaskOut]


class Opening(BaseModel):
    """Exactly one of these."""

    task: int | None = None
    exercise: str | None = Field(default=None, description="An id from /library.")
    statement: str | None = None


@router.get("/assignments", response=list[AssignmentOut])
def list_assignments(request: Request) -> list[AssignmentOut]:
    assignments = access.assignments_of(request.user).select_related("course")
    return [
        AssignmentOut(
            id=each.pk,
            course=each.course.title,
            title=each.title,
            mode=Mode(each.mode),
            due=each.due_for(request.user.pk),
            tasks=[TaskOut(id=task.pk, title=str(task.problem)) for task in each.tasks.all()],
        )
        for each in assignments.prefetch_related("extensions", "tasks__problem__revision")
    ]


@router.get("/library", response=list[str])
def list_library(request: Request) -> list[str]:
    """The ids of the exercises that anyone may practise on."""
    return list(library.exercises())


@router.post("/sheets", response=SheetOut)
def open_sheet(request: Request, opening: Opening) -> SheetOut:
    """The user's sheet for an exercise. It is made if there is none."""
    match opening.task, opening.exercise, opening.statement:
        case int(task), None, None:
            return sheet_out(work.open_task(request.user, access.task(request.user, task)))
        case None, str(name), None:
            if name not in library.exercises():
                raise Http404
            return sheet_out(work.open_exercise(request.user, name, library.exercises()[name]))
        case None, None, str(statement):
            return sheet_out(work.open_own_problem(request.user, statement))
    raise InputError("Give one of task, exercise and statement.")
