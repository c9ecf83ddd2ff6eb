"""`leanside transcribe`: the text of a proof, and the chance to correct it before a check."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from leanside.cli.output import printable, write_data
from leanside.errors import InputError
from leanside.intake import Transcript
from leanside.intake.engines import EngineName
from leanside.intake.text import decode_text
from leanside.settings import Settings

FORMAT_VERSION = 1

OcrOption = Annotated[
    EngineName | None,
    typer.Option(help="What reads photos and scans: vision if a model is named, else rapidocr."),
]
CourseOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="DIR", help="A course folder to look for problems in. May be repeated."),
]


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
    statement = "" if problem is None else statement_of(problem, course or [])
    transcript = read_files(files, statement, Settings(), ocr)
    if as_json:
        write_data(json.dumps(_as_data(transcript), ensure_ascii=False))
        return
    write_data(printable(transcript.text) if sys.stdout.isatty() else transcript.text)
    _tell(*transcript.notices)
    if transcript.needs_confirming:
        _tell("This is a draft. Compare it with the page, above all its signs and exponents.")


def statement_of(problem: str, courses: list[Path]) -> str:
    from leanside.course import find_problem, load_problems

    return find_problem(problem, load_problems(tuple(courses))).statement


def read_files(
    files: list[str], statement: str, settings: Settings, ocr: EngineName | None
) -> Transcript:
    from leanside.intake.choosing import transcribed

    return transcribed(files, statement, settings, ocr)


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


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(transcript: Transcript) -> Transcript:
    """Show the draft until the student says that it is what they wrote, or edits it to be."""
    while True:
        _show(transcript)
        _tell("Is this what you wrote? [y]es, [e]dit (the default) or [q]uit: ", end="")
        answer = (sys.stdin.readline() or "q").strip().lower()[:1]
        if answer == "y":
            return replace(transcript, needs_confirming=False)
        if answer == "q":
            raise InputError(f"Nothing was checked. The text is in {_save(transcript.text)}.")
        if answer in ("", "e", "n"):
            transcript = _edit(transcript)


def _show(transcript: Transcript) -> None:
    from rich.console import Console
    from rich.text import Text

    text = Text("".join(map(printable, transcript.text.rstrip())))
    for doubt in transcript.doubts:
        text.stylize("bold underline yellow", *doubt.span)
    Console(stderr=True).print("", text, "", sep="\n", soft_wrap=True)
    if transcript.doubts:
        _tell("The underlined parts are doubtful, and others may be misread too.")
    _tell(*transcript.notices)


def _edit(transcript: Transcript) -> Transcript:
    path = _save(transcript.text)
    fallback = next(filter(shutil.which, ("editor", "nano", "notepad")), "vi")
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or fallback
    try:
        # Standard output may be a file that is meant for the report.
        subprocess.run([*shlex.split(editor), path], stdout=sys.stderr, check=True)
        text = decode_text(path.read_bytes(), "The edited text")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise InputError(
            f"Editing with {editor!r} failed. Set EDITOR, or correct {path} and check that file."
        ) from error
    _tell(f"Your text is kept in {path}.")
    return transcript if text == transcript.text else Transcript(text, True, converted=True)


def _save(text: str) -> Path:
    """A file that outlasts the command, so that corrections need never be made twice."""
    handle, name = tempfile.mkstemp(prefix="proof-", suffix=".txt")
    with os.fdopen(handle, "wb") as file:
        file.write(text.encode())
    return Path(name)


def _tell(*messages: str, end: str = "\n") -> None:
    for message in messages:
        print(printable(message), end=end, file=sys.stderr, flush=True)
