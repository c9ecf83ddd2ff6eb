"""`leanside problems`: list the problems that a proof can be checked against."""

import json
from pathlib import Path
from typing import Annotated

import typer

from leanside.cli.output import console, printable, write_data
from leanside.errors import InputError


def problems(
    course: Annotated[str | None, typer.Argument(help="List only this course.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write the list as JSON.")] = False,
    folders: Annotated[
        list[Path] | None,
        typer.Option("--course", metavar="DIR", help="List the course in this folder instead."),
    ] = None,
) -> None:
    """List the problems, by course."""
    from rich.padding import Padding

    from leanside.course import load_course, load_courses

    loaded = [*map(load_course, folders)] if folders else load_courses()
    known = [problem for each in loaded for problem in each.problems.values()]
    courses = sorted({each.id for each in loaded})
    if course is not None and course not in courses:
        raise InputError(f"There is no course {course!r}. The courses are: {', '.join(courses)}.")
    chosen = [problem for problem in known if course in {None, problem.course}]
    if as_json:
        rows = [p.model_dump(include={"id", "course", "title", "statement"}) for p in chosen]
        write_data(json.dumps(rows, ensure_ascii=False, indent=2))
        return
    out = console()
    for name in [course] if course else courses:
        out.print(printable(name), style="bold underline")
        for problem in (problem for problem in chosen if problem.course == name):
            out.print(printable(f"  {problem.id}  {problem.title}".rstrip()), style="bold")
            out.print(
                Padding(printable(" ".join(problem.statement.split())), (0, 0, 0, 6), expand=False)
            )
        out.print()
