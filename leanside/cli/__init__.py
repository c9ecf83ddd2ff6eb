"""The `leanside` command. Each subcommand has a module, which imports what it needs when it runs,
so that `--help` stays quick.
"""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from leanside.cli import (
    admin,
    cache,
    check,
    course,
    doctor,
    grade,
    lemma,
    logic,
    problem,
    problems,
    serve,
    transcribe,
    worker,
)
from leanside.cli.output import Exit, complain, describe_internal_error
from leanside.errors import LeanSideError, SetupError

COLLECTION_THRESHOLDS = (100_000, 50, 100)  # searches make many short-lived terms, and few cycles

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(check.check)
app.command()(grade.grade)
app.command()(transcribe.transcribe)
app.command()(problems.problems)
app.command()(serve.serve)
app.command()(worker.worker)
app.command()(doctor.doctor)
app.add_typer(cache.app, name="cache")
app.add_typer(course.app, name="course")
app.add_typer(problem.app, name="problem")
app.add_typer(lemma.app, name="lemma")
app.add_typer(admin.app, name="admin")
app.add_typer(logic.app, name="logic")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import PackageNotFoundError, version

        try:
            print(f"leanside {version('leanside')}")
        except PackageNotFoundError:
            print("leanside (run from a checkout)")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Check proofs written in ordinary mathematical English, step by step, in Lean 4."""


def main() -> None:
    """Run the command line. Errors become a message and an exit status, never a traceback."""
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    logging.basicConfig(format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="leanside")
    except LeanSideError as error:
        complain(str(error))
        sys.exit(Exit.BROKEN if isinstance(error, SetupError) else Exit.BAD_INPUT)
    except Exception as error:
        if os.environ.get("LEANSIDE_DEBUG"):
            raise
        complain(f"{describe_internal_error(error)} Set LEANSIDE_DEBUG=1 to see where it happened.")
        sys.exit(Exit.BROKEN)
