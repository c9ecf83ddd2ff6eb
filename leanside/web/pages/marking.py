"""Reviewing one problem at a time, releasing grades, and re-grading."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from leanside.web import access, grades, regrading, results
from leanside.web.access import INSTRUCTORS, STAFF, Request
from leanside.web.disclosure import EVERYTHING
from leanside.web.models import Assignment, Grade, Submission, Task
from leanside.web.pages import forms
from leanside.web.pages.common import errors_on, ids, posted


def task_grades(request: Request, task: int) -> HttpResponse:
    row = access.in_course(request.user, STAFF, Task, task)
    context = {
        "course": row.assignment.course,
        "assignment": row.assignment,
        "task": row,
        "grades": grades.current(row.assignment).filter(submission__sheet__task=row),
        "unchecked": Submission.objects.filter(sheet__task=row, current=True, grade=None).count(),
    }
    return render(request, "staff/grades.html", context)


def review(request: Request, grade: int) -> HttpResponse:
    row = access.in_course(request.user, STAFF, Grade, grade)
    sheet, assignment = row.submission.sheet, row.submission.assignment
    pile = grades.current(assignment).filter(submission__sheet__task=sheet.task_id)
    following = pile.filter(submission__sheet__gt=sheet.pk).first()
    initial = {"comment": row.comment, "set_points": row.set_points}
    form = forms.Review(posted(request), initial=initial)
    if form.is_valid():
        with errors_on(form):
            grades.review(row, ids(request, "item"), **form.cleaned_data)
            messages.success(request, f"Saved {sheet.student}'s grade.")
            if "to-review" in request.POST:
                following = next((each for each in pile if each.needs_review), None)
            if following:
                return redirect("review", following.pk)
            return redirect("task-grades", sheet.task_id)
    context = {
        "course": assignment.course,
        "assignment": assignment,
        "grade": row,
        "sheet": sheet,
        "attempt": row.attempt,
        "result": results.shown(row.attempt, EVERYTHING),
        "items": grades.ticked(row),
        "form": form,
        "previous": pile.filter(submission__sheet__lt=sheet.pk).last(),
        "following": following,
        "others": Grade.objects.filter(submission__sheet=sheet).exclude(pk=row.pk),
    }
    return render(request, "staff/review.html", context)


@require_POST
def correct_transcript(request: Request, grade: int) -> HttpResponse:
    row = access.in_course(request.user, STAFF, Grade, grade)
    regrading.correct_transcript(row, request.POST.get("text", ""))
    return redirect("review", grade)


@require_POST
def release(request: Request, assignment: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, Assignment, assignment)
    released, held = grades.release(row)
    messages.success(request, f"Grades released: {released}. Held back for review: {held}.")
    return redirect("assignment", assignment)


def regrade(request: Request, assignment: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, Assignment, assignment)
    match request.POST.get("do"):
        case "changed" | "everything" as scope:
            count = regrading.propose(row, everything=scope == "everything")
            messages.success(request, f"Submissions to check again: {count}.")
        case "apply":
            applied, kept = regrading.apply(row, ids(request, "seen"), ids(request, "approved"))
            messages.success(request, f"Grades updated: {applied}. Kept as they were: {kept}.")
        case "discard":
            regrading.discard(row)
        case _:
            changes, waiting = regrading.changes(row)
            context = {"course": row.course, "assignment": row, "changes": changes}
            return render(request, "staff/regrade.html", context | {"waiting": waiting})
    return redirect("regrade", assignment)
