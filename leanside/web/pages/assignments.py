"""Setting an assignment, watching the class work on it, and uploading batches."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from leanside.web import access, batches, grades, insight
from leanside.web.access import INSTRUCTORS, STAFF, Request
from leanside.web.models import Assignment, Batch, Course
from leanside.web.pages import forms
from leanside.web.pages.common import errors_on, form_page, ids, posted, uploaded


def new(request: Request, course: int) -> HttpResponse:
    return _set(request, access.in_course(request.user, INSTRUCTORS, Course, course), None)


def edit(request: Request, assignment: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, Assignment, assignment)
    return _set(request, row.course, row)


def _set(request: Request, course: Course, assignment: Assignment | None) -> HttpResponse:
    form = forms.AssignmentForm(posted(request), course, assignment)
    if form.is_valid():
        with transaction.atomic():
            assignment = form.save()
        grades.note_due_times(assignment)
        return redirect("assignment", assignment.pk)
    title = f"Edit “{assignment}”" if assignment else "New assignment"
    return form_page(request, form, title, "Save", course=course)


def dashboard(request: Request, assignment: int) -> HttpResponse:
    row = access.in_course(request.user, STAFF, Assignment, assignment)
    context = {
        "course": row.course,
        "assignment": row,
        "standings": [insight.standing(task) for task in row.tasks.all()],
        "hardest": insight.hardest_sentences(row),
        "batches": row.batches.defer("data"),
        "instructs": access.has_role(request.user, row.course_id, INSTRUCTORS),
    }
    return render(request, "staff/assignment.html", context)


def extensions(request: Request, assignment: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, Assignment, assignment)
    if withdrawn := ids(request, "withdraw"):
        row.extensions.filter(pk__in=withdrawn).delete()
        grades.note_due_times(row)
        return redirect("extensions", assignment)
    form = forms.ExtensionForm(posted(request), row)
    if form.is_valid():
        given = form.cleaned_data
        row.extensions.update_or_create(defaults={"due": given["due"]}, student=given["student"])
        grades.note_due_times(row)
        return redirect("extensions", assignment)
    context = {"course": row.course, "assignment": row, "form": form}
    return render(request, "staff/extensions.html", context)


def upload_batch(request: Request, assignment: int) -> HttpResponse:
    row = access.in_course(request.user, STAFF, Assignment, assignment)
    form = forms.BatchUpload(posted(request), request.FILES or None)
    if form.is_valid():
        given = form.cleaned_data
        file, roster = uploaded(given["file"]), given["roster"] and uploaded(given["roster"])
        with errors_on(form):
            made = batches.upload(row, request.user, file, given["template"], roster)
            return redirect("batch", made.pk)
    context = {"course": row.course, "assignment": row, "form": form}
    return render(request, "staff/upload.html", context)


def batch(request: Request, batch: int) -> HttpResponse:
    row = access.in_course(request.user, STAFF, Batch, batch)
    context = {"course": row.assignment.course, "assignment": row.assignment, "batch": row}
    return render(request, "staff/batch.html", context | {"tally": batches.tally(row)})
