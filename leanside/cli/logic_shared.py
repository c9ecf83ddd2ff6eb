"""The options and the output that the `leanside logic` commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from leanside.cli.output import Exit, printable, write_data

if TYPE_CHECKING:
    from pydantic import BaseModel

    from leanside.lean import Pool

MAX_MEGABYTES = 100

Course = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="A course folder or a bank file, for the bundled bank."),
]
Task = Annotated[str | None, typer.Option(metavar="ID", help="A task of the bank.")]
Lines = Annotated[
    str | None,
    typer.Option("--jsonl", metavar="FILE", help="Answer one JSON object a line. FILE may be -."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Write the result as JSON.")]
NoLean = Annotated[bool, typer.Option("--no-lean", help="Do not have Lean confirm the result.")]


@contextmanager
def lean(skipped: bool) -> Iterator["Pool | None"]:
    from leanside.lean import Pool

    if skipped:
        yield None
    else:
        with Pool() as pool:
            yield pool


def read_text(file: str) -> str:
    from leanside.intake.text import decode_text, display_name, read_bytes

    return decode_text(read_bytes(file, MAX_MEGABYTES), display_name(file))


def say(text: str) -> None:
    print(printable(text), flush=True)


def confirmation(confirmed: bool) -> str:
    return "confirmed by Lean" if confirmed else "not confirmed by Lean"


def finish(result: "BaseModel", text: str, as_json: bool, success: bool) -> NoReturn:
    if as_json:
        write_data(result.model_dump_json())
    else:
        say(text)
    raise typer.Exit(Exit.COMPLETE if success else Exit.NOT_COMPLETE)
