"""A course and its people."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from leanside.errors import InputError
from leanside.web import access, accounts, progress
from leanside.web.access import ANYONE, INSTRUCTORS, STAFF, Request
from leanside.web.models import Course, Membership, Role
from leanside.web.models.courses import new_join_code
from leanside.web.pages import forms
from leanside.web.pages.common import errors_on, form_page, posted


def new(request: Request) -> HttpResponse:
    if not request.user.teaches:
        raise PermissionDenied
    form = forms.Titled(posted(request))
    if form.is_valid():
        return redirect("course", accounts.start_course(request.user, **form.cleaned_data).pk)
    return form_page(request, form, "Start a course", "Start it")


def course(request: Request, course: int) -> HttpResponse:
    user, row = request.user, access.in_course(request.user, ANYONE, Course, course)
    if not access.has_role(user, row.pk, STAFF):
        assignments = progress.in_assignments(user, access.assignments_of(user).filter(course=row))
        return render(request, "course.html", {"course": row, "assignments": assignments})
    context = {
        "course": row,
        "problems": row.problems.select_related("revision"),
        "students": row.memberships.filter(role=Role.STUDENT).count(),
        "instructs": access.has_role(user, row.pk, INSTRUCTORS),
    }
    return render(request, "staff/course.html", context)


def people(request: Request, course: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, Course, course)
    if request.method == "POST":
        row.join_code = new_join_code()
        row.save()
        messages.success(request, "There is a new join code. The old one no longer works.")
        return redirect("people", course)
    members = row.memberships.select_related("user").order_by("role", "user__name", "pk")
    return render(request, "staff/people.html", {"course": row, "members": members})


def member(request: Request, member: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, Membership, member)
    form = forms.Member(posted(request), initial={"role": row.role, "roster_id": row.roster_id})
    if form.is_valid():
        with errors_on(form):
            if form.cleaned_data["role"] != row.role:
                _refuse_self(request, row)
            accounts.change_member(row, **form.cleaned_data)
            return redirect("people", row.course_id)
    return render(request, "staff/member.html", {"course": row.course, "member": row, "form": form})


def erase(request: Request, member: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, Membership, member)
    _refuse_self(request, row)
    if request.method != "POST":
        return render(request, "staff/erase.html", {"course": row.course, "member": row})
    accounts.erase_from_course(row)
    messages.success(request, "Their place and their work in this course are deleted.")
    return redirect("people", row.course_id)


def _refuse_self(request: Request, row: Membership) -> None:
    if row.user == request.user:
        raise InputError("Another instructor must do this, so that the course always has one.")
