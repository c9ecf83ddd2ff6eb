"""A course's problems: `problem new` and `lemma add` in the browser, and the rubric's wording."""

from collections.abc import Callable, Mapping

from django.contrib import messages
from django.db.models import RestrictedError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from leanside.course import Problem, RubricItem
from leanside.errors import InputError
from leanside.web import access, authoring, library
from leanside.web.access import INSTRUCTORS, STAFF, Request
from leanside.web.limits import Rate
from leanside.web.models import Course, CourseProblem, JobKind
from leanside.web.pages import forms
from leanside.web.pages.common import posted
from leanside.web.queue import turns

_Fields = dict[str, object]


def new(request: Request, course: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, Course, course)

    def order(given: _Fields) -> _Fields:
        named = {"Main approach": given["solution"], "Other approach": given["other_solution"]}
        solutions = [
            (name, str(text).replace("\r\n", "\n")) for name, text in named.items() if text
        ]
        return given | {"course": row.pk, "solutions": solutions}

    words = {"title": "New problem", "button": "Check it and draft a rubric", "course": row}
    return _through_a_job(request, forms.NewProblem, JobKind.DRAFT_PROBLEM, order, words)


def add_lemma(request: Request, problem: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, CourseProblem, problem)
    first = next((each.name for each in authoring.proof_problem(row).strategies), "Main")

    def order(given: _Fields) -> _Fields:
        return given | {"problem": row.pk, "strategy": given["strategy"] or first}

    words = {
        "title": f"Add a lemma to “{row}”",
        "button": "Prove it and add it",
        "course": row.course,
    }
    return _through_a_job(request, forms.NewLemma, JobKind.ADD_LEMMA, order, words)


def _through_a_job(
    request: Request,
    form_class: type[forms.Form],
    kind: JobKind,
    order: Callable[[_Fields], _Fields],
    words: Mapping[str, object],
) -> HttpResponse:
    """The form waits for its job, and comes back as it was typed if the job is refused."""
    wanted = request.GET.get("job", "")
    job = access.own_job(request.user, int(wanted)) if wanted.isdecimal() else None
    job = job if job and job.kind == kind else None
    form = form_class(posted(request), initial=job.order if job else None)
    if form.is_valid():
        Rate.CHECKS.spend(request.user.pk)
        job = turns.enqueue(kind, request.user, lane="", quick=False, **order(form.cleaned_data))
        return redirect(f"{request.path}?job={job.pk}")
    if job and job.result:
        reading = job.result["reading"]
        messages.success(request, f"Added. It was read as: {reading}" if reading else "Added.")
        return redirect("problem", job.result["problem"])
    return render(request, "form.html", {"form": form, "job": job, **words})


def from_library(request: Request, course: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, Course, course)
    exercises, present = library.exercises(), set(row.problems.values_list("slug", flat=True))
    if request.method == "POST":
        for name in request.POST.getlist("exercise"):
            if name in exercises and name not in present:
                authoring.put(row, exercises[name])
        return redirect("course", course)
    shelves = [
        *((each.syllabus.title, each.problems.values()) for each in library.courses()),
        *((each.title, each.tasks) for each in library.logic_exercises()),
    ]
    context = {"course": row, "shelves": shelves, "present": present}
    return render(request, "staff/library.html", context)


def problem(request: Request, problem: int) -> HttpResponse:
    roles = INSTRUCTORS if request.method == "POST" else STAFF
    row = access.in_course(request.user, roles, CourseProblem, problem)
    exercise = row.revision.exercise
    context: _Fields = {
        "course": row.course,
        "row": row,
        "exercise": exercise,
        "instructs": access.has_role(request.user, row.course_id, INSTRUCTORS),
    }
    if not isinstance(exercise, Problem):
        return render(request, "staff/problem.html", context)
    return _rubric(request, row, exercise, context)


def _rubric(
    request: Request, row: CourseProblem, exercise: Problem, context: _Fields
) -> HttpResponse:
    title = forms.Titled(posted(request), initial={"title": row.revision.title})
    items = {
        (s, i): forms.RubricItemForm(posted(request), prefix=f"{s}-{i}", initial=_as_fields(item))
        for s, strategy in enumerate(exercise.strategies)
        for i, item in enumerate(strategy.items)
    }
    names = [
        forms.StrategyName(posted(request), prefix=str(s), initial={"name": strategy.name})
        for s, strategy in enumerate(exercise.strategies)
    ]
    if all(form.is_valid() for form in (title, *names, *items.values())):
        if request.POST.get("revision") != row.revision_id:
            raise InputError("The problem was changed meanwhile. Look at it, and try again.")
        edits = {place: _as_item(form.cleaned_data) for place, form in items.items()}
        named = [form.cleaned_data["name"] for form in names]
        authoring.revise(
            row, authoring.with_edits(exercise, title.cleaned_data["title"], named, edits)
        )
        messages.success(request, "Saved. Grades change only when you re-grade.")
        return redirect("problem", row.pk)
    strategies = [
        (names[s], [(item, items[s, i]) for i, item in enumerate(strategy.items)])
        for s, strategy in enumerate(exercise.strategies)
    ]
    return render(
        request, "staff/problem.html", context | {"form": title, "strategies": strategies}
    )


def _as_fields(item: RubricItem) -> _Fields:
    hints = dict(zip(("idea", "statement"), item.hints, strict=False))
    return {"sentence": item.sentence, "points": f"{item.points:g}", **hints}


def _as_item(given: _Fields) -> _Fields:
    hints = [hint for hint in (given["idea"], given["statement"]) if hint]
    return {"sentence": given["sentence"], "points": given["points"], "hints": hints}


@require_POST
def delete(request: Request, problem: int) -> HttpResponse:
    row = access.in_course(request.user, INSTRUCTORS, CourseProblem, problem)
    try:
        row.delete()
    except RestrictedError as error:
        raise InputError("This problem is part of an assignment, so it must stay.") from error
    return redirect("course", row.course_id)
