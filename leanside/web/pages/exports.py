"""Downloads, for instructors."""

from collections.abc import Iterable

from django.http import HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from leanside.web import access, authoring, gradebooks, research
from leanside.web.access import INSTRUCTORS, Request
from leanside.web.models import Assignment, Course
from leanside.web.pages import forms
from leanside.web.pages.common import errors_on, posted, uploaded

_CSV = "text/csv; charset=utf-8"


def gradebook(request: Request, assignment: int) -> HttpResponseBase:
    row = access.in_course(request.user, INSTRUCTORS, Assignment, assignment)
    return _download("grades.csv", _CSV, [gradebooks.table(row)])


def platform_sheet(request: Request, assignment: int) -> HttpResponseBase:
    row = access.in_course(request.user, INSTRUCTORS, Assignment, assignment)
    form = forms.PlatformSheet(posted(request), request.FILES or None)
    context: dict[str, object] = {"course": row.course, "assignment": row, "form": form}
    if form.is_valid():
        given = form.cleaned_data
        with errors_on(form):
            filled = gradebooks.filled(row, uploaded(given["file"]), given["column"])
            if given["partly"] or not filled.unmatched:
                return _download(f"{filled.platform}.csv", _CSV, [filled.text.encode("utf-8-sig")])
            context["unmatched"] = [str(student) for student in filled.unmatched]
    return render(request, "staff/platform.html", context)


def folder(request: Request, course: int) -> HttpResponseBase:
    row = access.in_course(request.user, INSTRUCTORS, Course, course)
    return _download("course.zip", "application/zip", [authoring.folder_zip(row)])


def attempts(request: Request, course: int) -> HttpResponseBase:
    row = access.in_course(request.user, INSTRUCTORS, Course, course)
    return _download("attempts.jsonl", "application/jsonl", research.attempt_lines(row))


def translations(request: Request, course: int) -> HttpResponseBase:
    row = access.in_course(request.user, INSTRUCTORS, Course, course)
    return _download("translations.csv", _CSV, [research.translation_table(row)])


def _download(name: str, kind: str, parts: Iterable[str | bytes]) -> HttpResponseBase:
    response = StreamingHttpResponse(parts, kind)
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
