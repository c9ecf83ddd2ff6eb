"""Who may see what. Views fetch by id only through here, and what is not theirs is not found."""

from typing import TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from leanside.web.models import (
    Assignment,
    Attempt,
    Batch,
    Course,
    CourseProblem,
    Grade,
    Job,
    Membership,
    Role,
    Scan,
    ScanPage,
    Sheet,
    Submission,
    Task,
    User,
)

_Row = TypeVar("_Row", bound=Model)

ANYONE = tuple(Role)
STAFF = (Role.ASSISTANT, Role.INSTRUCTOR)
INSTRUCTORS = (Role.INSTRUCTOR,)

_COURSE_OF: dict[type[Model], str] = {
    Course: "pk",
    Membership: "course",
    CourseProblem: "course",
    Assignment: "course",
    Batch: "assignment__course",
    Task: "assignment__course",
    Grade: "submission__sheet__task__assignment__course",
    ScanPage: "scan__sheet__task__assignment__course",
}
_SHEET_OF: dict[type[Model], str] = {
    Sheet: "pk",
    Attempt: "sheet",
    Scan: "sheet",
    Submission: "sheet",
    ScanPage: "scan__sheet",
}


class Request(HttpRequest):
    """A request that has passed the gate."""

    user: User


def courses_of(user: User, roles: tuple[Role, ...] = ANYONE) -> QuerySet[Course]:
    return Course.objects.filter(memberships__user=user, memberships__role__in=roles)


def has_role(user: User, course_id: int, roles: tuple[Role, ...]) -> bool:
    return courses_of(user, roles).filter(pk=course_id).exists()


def in_course(user: User, roles: tuple[Role, ...], model: type[_Row], pk: int) -> _Row:
    """A row that belongs to a course in which the user has one of these roles."""
    theirs = {f"{_COURSE_OF[model]}__in": courses_of(user, roles)}
    return get_object_or_404(model._default_manager.filter(**theirs), pk=pk)


def assignments_of(user: User) -> QuerySet[Assignment]:
    published = Q(published=True, course__in=courses_of(user))
    return Assignment.objects.filter(published | Q(course__in=courses_of(user, STAFF)))


def task(user: User, pk: int) -> Task:
    return get_object_or_404(Task, pk=pk, assignment__in=assignments_of(user))


def sheets_of(user: User) -> QuerySet[Sheet]:
    visible = Q(task=None) | Q(task__assignment__in=assignments_of(user))
    return Sheet.objects.filter(visible, student=user)


def own(user: User, model: type[_Row], **key: object) -> _Row:
    """A row that is part of the user's own work."""
    rows = model._default_manager.filter(**{f"{_SHEET_OF[model]}__in": sheets_of(user)})
    return get_object_or_404(rows.filter(by_staff=False) if model is Attempt else rows, **key)


def own_job(user: User, pk: int) -> Job:
    return get_object_or_404(Job, pk=pk, owner=user)


def scan_page(user: User, pk: int) -> ScanPage:
    """Staff see a page only once it is part of a submission."""
    if ScanPage.objects.filter(pk=pk, scan__sheet__student=user).exists():
        return own(user, ScanPage, pk=pk)
    page = in_course(user, STAFF, ScanPage, pk)
    get_object_or_404(Submission.objects.filter(attempt__scan=page.scan_id)[:1])
    return page
