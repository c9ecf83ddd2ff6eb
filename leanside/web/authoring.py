"""An instructor's problems: drafted and extended by workers, and exported as a course folder.

Lean that an instructor types is only ever a request to a guarded worker.
"""

import io
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit
from django.db import transaction
from django.utils.text import slugify

from leanside import logic
from leanside.course import Problem, RubricItem, SideLemma, lemmas, load_course, writing
from leanside.course.drafting import draft
from leanside.errors import InputError
from leanside.logic.banks import COURSE_SUBFOLDER, VERSION
from leanside.proof.report import Report, Verdict
from leanside.records import validated
from leanside.web.models import Course, CourseProblem, Revision
from leanside.web.models.courses import Exercise
from leanside.web.queue.shift import Shift, Store

_LONGEST_SLUG = 60


def put(course: Course, exercise: Exercise) -> CourseProblem:
    """Add an exercise, or give the one of its id a new revision. Submissions keep the old one."""
    fields = {"revision": Revision.of(exercise)}
    return course.problems.update_or_create(defaults=fields, slug=exercise.id)[0]


@transaction.atomic
def import_folder(course: Course, folder: Path) -> int:
    exercises: list[Exercise] = [*load_course(folder).problems.values()]
    if (folder / COURSE_SUBFOLDER).is_dir():
        exercises += logic.load_bank(folder).tasks.values()
    return len([put(course, exercise) for exercise in exercises])


def proof_problem(row: CourseProblem) -> Problem:
    problem = row.revision.exercise
    if not isinstance(problem, Problem):
        raise InputError("A logic exercise has no rubric.")
    return problem


def draft_problem(shift: Shift) -> Store:
    order = shift.job.order
    fields = {"title": order["title"], "statement": order["statement"]}
    problem = validated(Problem, fields, "The problem")
    with shift.reasoning() as reasoner:
        drafted = draft(problem, dict(order["solutions"]), reasoner)
    if faults := [*filter(None, (_fault(*each) for each in drafted.reports.items()))]:
        raise InputError("\n".join(faults))

    def store() -> object:
        course = Course.objects.select_for_update(no_key=True).get(pk=order["course"])
        row = put(course, drafted.problem.model_copy(update={"id": _new_slug(course, problem)}))
        return {"problem": row.pk, "reading": drafted.reading}

    return store


def _fault(name: str, report: Report) -> str:
    if report.verdict is Verdict.COMPLETE:
        return ""
    places = (
        f"At “{report.steps[item.step].text}”: " if item.step is not None else ""
        for item in report.feedback
    )
    said = (place + item.message for place, item in zip(places, report.feedback, strict=True))
    return "\n".join([f"The solution “{name}” is not complete.", *said])


def _new_slug(course: Course, problem: Problem) -> str:
    stem = slugify(problem.title)[:_LONGEST_SLUG].strip("-_") or "problem"
    taken = {"course", *map(str.lower, course.problems.values_list("slug", flat=True))}
    slugs = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
    return next(slug for slug in slugs if slug not in taken)


def add_lemma(shift: Shift) -> Store:
    order = shift.job.order
    row = CourseProblem.objects.get(pk=order["problem"])
    problem, fields = proof_problem(row), {k: order[k] for k in ("lemma", "proof", "lean_proof")}
    with shift.reasoning() as reasoner:
        if order["sentence"]:
            marks = {"sentence": order["sentence"], "points": order["points"] or 1}
            item = validated(RubricItem, fields | marks, "The item")
            problem = lemmas.with_item(problem, order["strategy"], item, reasoner, ask_model=True)
        else:
            side = validated(SideLemma, fields | {"in_lean": order["in_lean"]}, "The lemma")
            problem = lemmas.with_side_lemma(problem, side, reasoner, ask_model=True)
    reading = "" if order["in_lean"] else lemmas.reading(problem, order["lemma"])

    def store() -> object:
        revise(row, problem)
        return {"problem": row.pk, "reading": reading}

    return store


def revise(row: CourseProblem, problem: Problem) -> None:
    unchanged = CourseProblem.objects.filter(pk=row.pk, revision=row.revision)
    if not unchanged.update(revision=Revision.of(problem)):
        raise InputError("The problem was changed meanwhile. Look at it, and try again.")


def with_edits(
    problem: Problem,
    title: str,
    names: Sequence[str],
    items: Mapping[tuple[int, int], Mapping[str, object]],
) -> Problem:
    """`items` has new words and points, by the positions of the strategy and of the item."""
    fields = problem.model_dump()
    fields["title"] = title
    for strategy, name in zip(fields["strategies"], names, strict=True):
        strategy["name"] = name
    for (strategy, item), changes in items.items():
        fields["strategies"][strategy]["items"][item].update(changes)
    return validated(Problem, fields, "The rubric")


def folder_zip(course: Course) -> bytes:
    """The course's problems, as `--course` reads them."""
    packed = io.BytesIO()
    with TemporaryDirectory() as scratch, zipfile.ZipFile(packed, "w") as archive:
        root = Path(scratch, slugify(course.title) or "course")
        folder, banks = writing.start_course(root, course.title), dict[str, list[Exercise]]()
        for row in course.problems.select_related("revision"):
            exercise = row.revision.exercise
            if isinstance(exercise, Problem):
                writing.save_problem(folder, exercise)
            else:
                banks.setdefault(row.slug.partition("/")[0], []).append(exercise)
        for file in sorted(root.rglob("*.toml")):
            archive.write(file, file.relative_to(scratch))
        for name, tasks in banks.items():
            archive.writestr(f"{root.name}/{COURSE_SUBFOLDER}/{name}.toml", _bank_text(tasks))
    return packed.getvalue()


def _bank_text(tasks: list[Exercise]) -> str:
    bank = tomlkit.document().add("version", tomlkit.integer(VERSION))
    for task in tasks:
        entry = task.model_dump(mode="json") | {"id": task.id.partition("/")[2]}
        bank.update({shared: entry.pop(shared) for shared in ("key", "axioms") if shared in entry})
        kind = "sentence" if isinstance(task, logic.Sentence) else "question"
        bank.setdefault(kind, tomlkit.aot()).append(entry)
    return tomlkit.dumps(bank)
