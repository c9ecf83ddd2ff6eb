"""A student's pages: the sheet, and the receipt with its grade."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from leanside.web import access, disclosure, grades, labels, library, results, work
from leanside.web.access import Request
from leanside.web.api.desk import sheet_out
from leanside.web.models import Grade, Kind, Sheet, Submission
from leanside.web.pages import forms, logic
from leanside.web.pages.common import errors_on, form_page, posted


def open_exercise(request: Request, name: str) -> HttpResponse:
    if name not in library.exercises():
        raise Http404
    return redirect("sheet", work.open_exercise(request.user, name, library.exercises()[name]).pk)


def open_own(request: Request) -> HttpResponse:
    form = forms.OwnProblem(posted(request))
    if form.is_valid():
        with errors_on(form):
            opened = work.open_own_problem(request.user, form.cleaned_data["statement"])
            return redirect("sheet", opened.pk)
    return form_page(request, form, "Your own problem", "Start the proof")


def open_task(request: Request, task: int) -> HttpResponse:
    return redirect("sheet", work.open_task(request.user, access.task(request.user, task)).pk)


def sheet(request: Request, sheet: int) -> HttpResponse:
    row = access.own(request.user, Sheet, pk=sheet)
    assignment = row.task.assignment if row.task else None
    context = {
        "sheet": row,
        "allowed": disclosure.allowance(row),
        "assignment": assignment,
        "due": assignment and assignment.due_for(request.user.pk),
        "no_submission": work.why_no_submission(row),
        "submission": row.submissions.filter(current=True).first(),
    }
    if row.revision.kind != Kind.PROOF:
        return logic.sheet(request, row, context)
    state = {
        "sheet": sheet_out(row).model_dump(mode="json"),
        "labels": {status: label._asdict() for status, label in labels.LABELS.items()},
        "actions": labels.ACTIONS,
    }
    return render(request, "desk.html", context | {"state": state})


def receipt(request: Request, receipt: UUID) -> HttpResponse:
    submission = access.own(request.user, Submission, receipt=receipt)
    grade = Grade.objects.filter(submission=submission, released=True).first()
    form = forms.Reason(posted(request))
    if form.is_valid():
        grades.dispute(submission, form.cleaned_data["reason"])
        messages.success(request, "Your instructor will look at it again.")
        return redirect("receipt", receipt)
    context: dict[str, object] = {
        "submission": submission,
        "assignment": submission.assignment,
        "grade": grade,
        "form": form,
        "attempt": grade.attempt if grade else submission.attempt,
    }
    if grade:
        allowed = disclosure.allowance(submission.sheet)
        context |= {"result": results.shown(grade.attempt, allowed), "items": grades.ticked(grade)}
    return render(request, "receipt.html", context)


def scan_page(request: Request, page: int) -> HttpResponse:
    return HttpResponse(bytes(access.scan_page(request.user, page).jpeg), "image/jpeg")
