"""`leanside transcribe`: the text of a proof, without a check."""

import json
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from leanside.cli.options import CourseOption, OcrOption, statement_of
from leanside.cli.output import printable, tell, write_data
from leanside.intake import Transcript
from leanside.settings import Settings

FORMAT_VERSION = 1


def transcribe(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="The pages of one proof (- for standard input)."),
    ],
    problem: Annotated[
        str | None, typer.Option(metavar="ID", help="Its letters help to tell look-alikes apart.")
    ] = None,
    course: CourseOption = None,
    ocr: OcrOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Write each line's box and the doubtful parts too.")
    ] = False,
) -> None:
    """Write out the text of a photo, a PDF or a document, without checking it."""
    from leanside.intake.choosing import transcribed

    statement = "" if problem is None else statement_of(problem, course or [])
    transcript = transcribed(files, statement, Settings(), ocr)
    if as_json:
        write_data(json.dumps(_as_data(transcript), ensure_ascii=False))
        return
    write_data(printable(transcript.text) if sys.stdout.isatty() else transcript.text)
    tell(*transcript.notices)
    if transcript.needs_confirming:
        tell("This is a draft. Compare it with the page, above all its signs and exponents.")


def _as_data(transcript: Transcript) -> dict[str, object]:
    return {
        "format_version": FORMAT_VERSION,
        "text": transcript.text,
        "needs_confirming": transcript.needs_confirming,
        "pages": [{"width": page.width, "height": page.height} for page in transcript.pages],
        "lines": [asdict(line) for line in transcript.lines],
        "doubts": [asdict(doubt) for doubt in transcript.doubts],
        "notices": transcript.notices,
    }
