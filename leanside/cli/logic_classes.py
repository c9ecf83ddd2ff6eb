"""The commands for a whole class: the bank, grading a table of answers, and what it shows."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leanside.cli.logic_shared import Course, NoLean, lean, say
from leanside.cli.output import write_data

if TYPE_CHECKING:
    from leanside.logic import Act

Table = Annotated[
    str, typer.Argument(help="A table with the columns student, task and answer. May be -.")
]


def list_tasks(
    exercise: Annotated[str | None, typer.Argument(help="Show only this exercise.")] = None,
    course: Course = None,
) -> None:
    """List the bank's exercises, with their keys and tasks."""
    from leanside import logic
    from leanside.errors import InputError

    exercises = logic.load_bank(course).exercises
    chosen = [each for each in exercises if exercise in (None, each.id)]
    if not chosen:
        raise InputError(f"The exercises are {', '.join(each.id for each in exercises)}.")
    for each in chosen:
        say(f"{each.title} ({each.id})")
        key = next((task.key for task in each.tasks if isinstance(task, logic.Sentence)), {})
        for symbol, meaning in key.items():
            say(f"    {symbol}: {meaning}")
        for task in each.tasks:
            say(f"  {task.id:<16} {task.level:<7} {task.prompt}")
        say("")


def grade(table: Table, course: Course = None, no_lean: NoLean = False) -> None:
    """Grade a table of answers, and write it as CSV with a status and feedback for each."""
    from leanside import logic

    given, found = list(logic.Answer.model_fields), list(logic.Grade.model_fields)
    rows = (
        [*act.model_dump(include=set(given)).values(), *act.grade.model_dump().values()]
        for act in _acts(table, course, no_lean)
    )
    _write([*given, *found], rows)


def export(table: Table, course: Course = None, no_lean: NoLean = False) -> None:
    """Write anonymised CSV for research, with one row for each translation act."""
    from leanside import logic

    rows = (row.model_dump().values() for row in logic.anonymise(_acts(table, course, no_lean)))
    _write(list(logic.ExportRow.model_fields), rows)


def hardest(
    table: Table,
    course: Course = None,
    top: Annotated[int, typer.Option(min=1, help="How many sentences and answers to show.")] = 5,
) -> None:
    """Show the sentences most often mistranslated, and their commonest wrong answers."""
    from leanside import logic

    ranked = logic.hardest(_acts(table, course, no_lean=True), top, top)
    tasks = logic.load_bank(course).tasks
    for each in ranked:
        say(f"{each.task}: {tasks[each.task].prompt}")
        say(f"  {each.incorrect} of {each.attempts} first tries were incorrect.")
        for wrong in each.wrong_answers:
            say(f"  {wrong.count:>4}  {wrong.answer}  ({wrong.mistake})")
    if not ranked:
        say("No first try at a translation was incorrect.")


def _acts(table: str, course: Path | None, no_lean: bool) -> list["Act"]:
    from leanside import logic
    from leanside.tables import load_table

    answers, bank = logic.read_answers(load_table(Path(table))), logic.load_bank(course)
    with lean(no_lean) as pool:
        return logic.grade_answers(answers, bank, pool)


def _write(header: list[str], rows: Iterable[Iterable[object]]) -> None:
    from leanside.tables import write_table

    write_data(write_table(header, rows).replace("\r\n", "\n"))
