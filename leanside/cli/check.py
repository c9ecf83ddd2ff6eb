"""`leanside check`: check one proof, or a file of them."""

import json
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leanside.cli.confirming import can_ask, confirm
from leanside.cli.options import CourseOption, OcrOption, statement_of
from leanside.cli.output import Exit, console, write_data
from leanside.errors import InputError
from leanside.intake import Transcript, proof_only
from leanside.intake.uploads import MAX_PILE_MEGABYTES, load
from leanside.settings import Engine, Settings

if TYPE_CHECKING:
    from leanside.proof.report import Report

_FORMS = """
  leanside check PROBLEM FILE...
  leanside check --statement TEXT FILE...
  leanside check --jsonl FILE"""


class Stage(StrEnum):
    UNITS = auto()
    SCAFFOLD = auto()


def check(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PROBLEM] FILE...",
            help="A problem's id, and the proof: a document, or its pages as photos or a PDF "
            "(- for standard input).",
        ),
    ] = None,
    statement: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What is to be proved, in place of PROBLEM.")
    ] = None,
    jsonl: Annotated[
        bool,
        typer.Option(
            "--jsonl",
            help='FILE has {"id", "problem" or "statement", "text"} on each line. '
            "Write one JSON report a line.",
        ),
    ] = False,
    course: CourseOption = None,
    hints: Annotated[
        int,
        typer.Option(
            min=0, max=2, help="Of the next step, give 0 nothing, 1 the idea, 2 the claim."
        ),
    ] = 1,
    engine: Annotated[
        Engine | None,
        typer.Option(
            help="What a language model does, if one is named: nothing, what the built-in "
            "engines could not do (the default), or all that it can."
        ),
    ] = None,
    ocr: OcrOption = None,
    yes: Annotated[
        bool,
        typer.Option("--yes", "-y", help="Check a photo's transcript without showing it first."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write the report as JSON.")] = False,
    lean: Annotated[bool, typer.Option("--lean", help="Write the proof as a Lean file.")] = False,
    show: Annotated[
        Stage | None, typer.Option(help="Write one stage's output instead of checking.")
    ] = None,
) -> None:
    """Check a proof, step by step.

    Exit status: 0 complete, 1 any other verdict, 2 bad input, 3 broken environment.
    """
    if jsonl and (lean or show or statement is not None):
        raise InputError("--jsonl cannot be combined with --statement, --lean or --show.")
    if as_json + lean + (show is not None) > 1:
        raise InputError("Give only one of --json, --lean and --show.")
    courses, settings = course or [], Settings(engine=engine) if engine else Settings()
    if jsonl:
        _check_batch(arguments or [], courses, hints, settings)
        return
    from leanside.intake.choosing import transcribed

    problem, files = _problem_and_files(arguments or [], statement, courses)
    task = statement or statement_of(problem or "", courses)
    transcript = transcribed(files, task, settings, ocr)
    if transcript.needs_confirming and not yes and can_ask():
        transcript = confirm(transcript)

    from leanside.checker import Checker
    from leanside.cli.units import print_units

    text = transcript.text
    with Checker(settings, course=courses) as checker:
        if show is Stage.UNITS:
            print_units(checker.units(proof_only(text, task).text), text, console())
        elif show is Stage.SCAFFOLD:
            write_data(checker.scaffold(text, problem=problem, statement=statement))
        else:
            report = checker.check(text, problem=problem, statement=statement, hints=hints)
            _finish(_about(transcript, task, report), transcript, as_json=as_json, lean=lean)


def _problem_and_files(
    arguments: list[str], statement: str | None, courses: list[Path]
) -> tuple[str | None, list[str]]:
    from leanside.course import load_problems

    if statement is None:
        if len(arguments) < 2:
            raise _usage()
        return arguments[0], arguments[1:]
    if not statement.strip():
        raise InputError("The statement is empty.")
    if not arguments:
        raise _usage()
    if arguments[0] in load_problems(tuple(courses)) and not Path(arguments[0]).exists():
        raise _usage()
    return None, arguments


def _usage() -> InputError:
    return InputError(f"`check` takes one of these forms:{_FORMS}")


def _about(transcript: Transcript, statement: str, report: "Report") -> "Report":
    """The report, with what the student should know about how their file was read."""
    from leanside.informalize import as_unconfirmed, with_notices
    from leanside.proof.report import Remark

    notices = [Remark(code="page_not_read", message=notice) for notice in transcript.notices]
    if spans := proof_only(transcript.text, statement).set_aside:
        lines = " / ".join(" ".join(span.of(transcript.text).split()) for span in spans)
        message = f"This was taken for a heading or the problem, and not checked: {lines}"
        notices.append(Remark(code="heading_set_aside", message=message))
    report = with_notices(report, notices)
    return as_unconfirmed(report) if transcript.needs_confirming else report


def _finish(report: "Report", transcript: Transcript, *, as_json: bool, lean: bool) -> None:
    from leanside.cli.terminal import print_report
    from leanside.proof.report import Verdict

    if as_json and transcript.converted:  # the spans count a text that the caller does not have
        fields = report.model_dump(mode="json") | {"transcript": transcript.text}
        write_data(json.dumps(fields, ensure_ascii=False, separators=(",", ":")))
    elif as_json:
        write_data(report.model_dump_json())
    elif lean:
        write_data(report.lean)
    else:
        print_report(report, console())
    raise typer.Exit(Exit.COMPLETE if report.verdict is Verdict.COMPLETE else Exit.NOT_COMPLETE)


def _check_batch(files: list[str], courses: list[Path], hints: int, settings: Settings) -> None:
    if len(files) != 1:
        raise _usage()
    from leanside.cli.batch import check_lines
    from leanside.intake.text import split_lines

    name, data = load(files[0], MAX_PILE_MEGABYTES)
    for answer in check_lines(split_lines(data, name), courses, hints, settings):
        write_data(answer)
