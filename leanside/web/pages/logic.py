"""The logic course: its index, its two kinds of sheet, and logic-of-thought."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from leanside import logic
from leanside.errors import InputError
from leanside.web import access, library, practice, progress, results, work
from leanside.web.access import Request
from leanside.web.models import JobKind, Kind, Sheet
from leanside.web.pages import forms
from leanside.web.pages.common import errors_on, posted

_TRIES_SHOWN = 5


def index(request: Request) -> HttpResponse:
    states = progress.in_practice(request.user)
    shelves = [
        (exercise.title, [(task, states.get(task.id, "")) for task in exercise.tasks])
        for exercise in library.logic_exercises()
    ]
    return render(request, "logic/index.html", {"shelves": shelves, "levels": practice.DEPTHS})


@require_POST
def fresh_question(request: Request) -> HttpResponse:
    level = request.POST.get("level", "")
    if level not in practice.DEPTHS:
        raise InputError(f"The level is one of: {', '.join(practice.DEPTHS)}.")
    return redirect("sheet", practice.generated_question(request.user, level).pk)


def sheet(request: Request, row: Sheet, context: Mapping[str, object]) -> HttpResponse:
    if request.method == "POST":
        try:
            return _act(request, row)
        except InputError as error:
            messages.error(request, str(error))
    tries = [
        results.for_student(each) for each in row.attempts.filter(by_staff=False)[:_TRIES_SHOWN]
    ]
    shared = {
        "tries": tries,
        "answer": request.POST.get("answer", "\n".join(row.cells)),
        "following": _following(row),
        **context,
    }
    exercise = row.revision.exercise
    if isinstance(exercise, logic.Sentence):
        pending = row.attempts.filter(by_staff=False, result="", error="").first()
        job = pending.job if pending else None
        return render(
            request, "logic/translation.html", shared | {"key": exercise.key.items(), "job": job}
        )
    question = practice.question_of(row)
    own = {
        "question": question,
        "lines": practice.lines(row),
        "laws": [(law.value, logic.STATEMENTS[law]) for law in logic.Law],
        "helps": [level.name.lower() for level in practice.helps(row)],
        "solved": any(_solves(each, row) for each in tries),
        "job": row.job,
    }
    return render(request, "logic/equivalence.html", shared | own)


def _solves(result: results.Result, row: Sheet) -> bool:
    grade = result.logic_grade
    return bool(
        grade and result.cells == row.cells and grade.status == "correct" and grade.confirmed
    )


def _following(row: Sheet) -> str:
    names = [name for name in library.exercises() if "/" in name]
    later = names[names.index(row.source) + 1 :] if row.source in names else []
    return later[0] if later else ""


def _act(request: Request, row: Sheet) -> HttpResponse:
    given = request.POST
    cells = given["answer"].splitlines() if "answer" in given else row.cells
    if row.revision.kind == Kind.TRANSLATION:
        cells = [" ".join(cells)]
    match given.get("do", ""):
        case "submit":
            return redirect("receipt", work.submit(row, cells).receipt)
        case "check":
            work.verify(row, cells)
        case "save":
            work.save_draft(row, cells)
            messages.success(request, "Saved.")
        case "step":
            practice.try_step(row, given.get("law", ""), given.get("line", ""))
        case "undo":
            practice.undo(row)
        case level if level.upper() in practice.Help.__members__:
            practice.ask_help(row, practice.Help[level.upper()])
    return redirect("sheet", row.pk)


def thought(request: Request, job: int | None = None) -> HttpResponse:
    asked = None if job is None else access.own_job(request.user, job)
    if asked and asked.kind != JobKind.LOGIC_THOUGHT:
        raise Http404
    form = forms.Passage(posted(request), initial=asked.order if asked else None)
    if form.is_valid():
        with errors_on(form):
            return redirect(
                "thought", practice.ask_what_follows(request.user, **form.cleaned_data).pk
            )
    return render(request, "logic/thought.html", {"form": form, "job": asked})
