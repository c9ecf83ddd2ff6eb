"""Making and erasing people's places in the database."""

import re
import uuid

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction

from leanside.errors import InputError
from leanside.grading import Student
from leanside.web.limits import storable
from leanside.web.models import (
    Course,
    Extension,
    Job,
    Membership,
    Revision,
    Role,
    Sheet,
    User,
)

# Accounts that nobody logs in to have a colon in their names, which nobody can sign up with.
_LOCAL, _STAND_IN = "local:", "batch:"
_NO_PASSWORD = "!"


def local_user() -> User:
    fields = {"name": "You", "teaches": True, "password": _NO_PASSWORD}
    return User.objects.get_or_create(username=_LOCAL, defaults=fields)[0]


def set_password(user: User, password: str) -> None:
    """The user is not saved."""
    try:
        user.clean_fields(exclude=["password"])
        validate_password(password, user)
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from error
    user.set_password(password)


@transaction.atomic
def start_course(instructor: User, title: str) -> Course:
    course = Course.objects.create(title=title)
    course.memberships.create(user=instructor, role=Role.INSTRUCTOR)
    return course


def course_with_code(code: str) -> Course:
    if course := Course.objects.filter(join_code=re.sub(r"[^A-Z0-9]", "", code.upper())).first():
        return course
    raise InputError("No course has this join code. Check it with your instructor.")


def join(user: User, course: Course) -> None:
    course.memberships.get_or_create(user=user)


@transaction.atomic
def change_member(member: Membership, role: str, roster_id: str) -> None:
    """Giving a member a stand-in's roster id gives them the stand-in's work."""
    others = member.course.memberships.exclude(pk=member.pk)
    if roster_id and (holder := others.filter(roster_id__iexact=roster_id).first()):
        if not holder.user.username.startswith(_STAND_IN):
            raise InputError(f"{holder.user} has this roster id already.")
        _take_over(member.user, holder.user)
    member.role, member.roster_id = role, roster_id
    member.save()


def _take_over(user: User, stand_in: User) -> None:
    both = user.sheets.filter(task__in=stand_in.sheets.values("task"))
    if both.filter(attempts__isnull=False).exists():
        raise InputError(f"{user} and {stand_in} both have work on one problem.")
    both.delete()
    stand_in.sheets.update(student=user)
    stand_in.jobs.update(owner=user)
    stand_in.delete()


def roster(course: Course) -> dict[Student, Membership]:
    members = course.memberships.filter(role=Role.STUDENT).select_related("user").order_by("pk")
    return {
        Student(each.student_id, each.user.name, (each.user.username,)): each for each in members
    }


def stand_in(course: Course, student: Student) -> User:
    """For a student who is in a batch but has no account."""
    student_id, name = (storable(each)[:150] for each in (student.id, student.name or student.id))
    user = User.objects.create(
        username=_STAND_IN + uuid.uuid4().hex, name=name, password=_NO_PASSWORD
    )
    course.memberships.create(user=user, roster_id=student_id)
    return user


@transaction.atomic
def erase_from_course(member: Membership) -> None:
    """Everything that the member did in the course, and the account too if it is a stand-in."""
    user, course = member.user, member.course
    sheets = Sheet.objects.filter(student=user, task__assignment__course=course)
    _erase_sheets(list(sheets.values_list("pk", flat=True)))
    Extension.objects.filter(student=user, assignment__course=course).delete()
    member.delete()
    if user.username.startswith(_STAND_IN):
        user.delete()


@transaction.atomic
def erase_account(user: User) -> None:
    _erase_sheets(list(user.sheets.values_list("pk", flat=True)))
    user.delete()
    Revision.objects.filter(sheets=None, attempts=None, problems=None).delete()


def _erase_sheets(sheets: list[int]) -> None:
    Job.objects.filter(order__sheet__in=sheets).delete()
    Sheet.objects.filter(pk__in=sheets).delete()
