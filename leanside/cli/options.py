"""The options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from leanside.intake.engines import EngineName

OcrOption = Annotated[
    EngineName | None,
    typer.Option(help="What reads photos and scans: vision if a model is named, else rapidocr."),
]
CourseOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="DIR", help="A course folder to look for problems in. May be repeated."),
]
CourseFolder = Annotated[
    Path, typer.Option("--course", metavar="DIR", help="The course's folder.", show_default=True)
]


def statement_of(problem: str, courses: list[Path]) -> str:
    from leanside.course import find_problem, load_problems

    return find_problem(problem, load_problems(tuple(courses))).statement
