"""`leanside check`: check one proof, or a file of them."""

from enum import StrEnum, auto
from typing import Annotated

import typer

from leanside.cli.output import Exit, console, write_data
from leanside.cli.problems import require_problem
from leanside.errors import InputError
from leanside.intake.text import decode_text, display_name, read_bytes

_MAX_PROOF_MEGABYTES = 1
_MAX_BATCH_MEGABYTES = 1000

_FORMS = """
  leanside check PROBLEM FILE
  leanside check --statement TEXT FILE
  leanside check --jsonl FILE"""


class Stage(StrEnum):
    UNITS = auto()
    SCAFFOLD = auto()


def check(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PROBLEM] FILE",
            help="A problem's id, and the file with the proof (- for standard input).",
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
    as_json: Annotated[bool, typer.Option("--json", help="Write the report as JSON.")] = False,
    lean: Annotated[bool, typer.Option("--lean", help="Write the proof as a Lean file.")] = False,
    show: Annotated[
        Stage | None, typer.Option(help="Write one stage's output instead of checking.")
    ] = None,
) -> None:
    """Check a proof, step by step.

    Exit status: 0 complete, 1 any other verdict, 2 bad input, 3 broken environment.
    """
    problem, file = _problem_and_file(
        arguments or [], needs_problem=statement is None and not jsonl
    )
    if jsonl and (lean or show or statement is not None):
        raise InputError("--jsonl cannot be combined with --statement, --lean or --show.")
    if as_json + lean + (show is not None) > 1:
        raise InputError("Give only one of --json, --lean and --show.")
    if statement is not None and not statement.strip():
        raise InputError("The statement is empty.")
    if jsonl:
        _check_batch(file)
    elif show:
        _show_stage(show, _read_proof(problem, file), problem, statement)
    else:
        _check_one(_read_proof(problem, file), problem, statement, as_json=as_json, lean=lean)


def _problem_and_file(arguments: list[str], *, needs_problem: bool) -> tuple[str | None, str]:
    if len(arguments) != 1 + needs_problem:
        raise InputError(f"`check` takes one of these forms:{_FORMS}")
    return (arguments[0] if needs_problem else None), arguments[-1]


def _read_proof(problem: str | None, file: str) -> str:
    from leanside.course import load_problems

    if problem is not None:
        require_problem(problem, list(load_problems()))
    return decode_text(read_bytes(file, _MAX_PROOF_MEGABYTES), display_name(file))


def _check_one(
    text: str, problem: str | None, statement: str | None, *, as_json: bool, lean: bool
) -> None:
    from leanside.checker import Checker
    from leanside.cli.terminal import print_report
    from leanside.proof.report import Verdict
    from leanside.settings import Settings

    with Checker(Settings()) as checker:
        report = checker.check(text, problem=problem, statement=statement)
    if as_json:
        write_data(report.model_dump_json())
    elif lean:
        write_data(report.lean)
    else:
        print_report(report, console())
    raise typer.Exit(Exit.COMPLETE if report.verdict is Verdict.COMPLETE else Exit.NOT_COMPLETE)


def _show_stage(stage: Stage, text: str, problem: str | None, statement: str | None) -> None:
    from leanside.checker import Checker
    from leanside.cli.units import print_units
    from leanside.settings import Settings

    with Checker(Settings()) as checker:
        if stage is Stage.UNITS:
            print_units(checker.units(text), text, console())
        else:
            write_data(checker.scaffold(text, problem=problem, statement=statement))


def _check_batch(file: str) -> None:
    from leanside.checker import Checker
    from leanside.cli.batch import check_lines
    from leanside.intake.text import split_lines
    from leanside.settings import Settings

    lines = split_lines(read_bytes(file, _MAX_BATCH_MEGABYTES), display_name(file))
    settings = Settings()
    with Checker(settings) as checker:
        for answer in check_lines(checker, lines, settings.workers):
            write_data(answer)
