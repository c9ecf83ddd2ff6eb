"""The first page: what is set, and what there is to practise on."""

from django.http import HttpResponse
from django.shortcuts import render

from leanside.web import access, library, progress, work
from leanside.web.access import Request
from leanside.web.models import Role


def home(request: Request) -> HttpResponse:
    user, states = request.user, progress.in_practice(request.user)
    studied = access.courses_of(user, (Role.STUDENT,))
    own = user.sheets.filter(source__startswith=work.OWN).select_related("own_revision")
    shelves = [
        (
            course.syllabus.title or course.id,
            [(problem, states.get(name, "")) for name, problem in course.problems.items()],
        )
        for course in library.courses()
    ]
    context = {
        "taught": access.courses_of(user, access.STAFF),
        "assignments": progress.in_assignments(
            user, access.assignments_of(user).filter(course__in=studied)
        ),
        "shelves": shelves,
        "own": [(sheet, states[sheet.source]) for sheet in own.order_by("-changed_at")],
    }
    return render(request, "home.html", context)


def writing_help(request: Request) -> HttpResponse:
    return render(request, "help.html")
