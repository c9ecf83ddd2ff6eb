"""`leanside doctor`: say what is found, what is missing and how to get it."""

from itertools import chain
from typing import Annotated

import typer

from leanside.cli.output import Exit


def doctor(
    setup: Annotated[
        bool, typer.Option("--setup", help="Install and build whatever is missing first.")
    ] = False,
) -> None:
    """Say what is found on this machine, what is missing and how to get it."""
    from leanside.lean.build import ensure_build
    from leanside.lean.health import examine
    from leanside.llm.health import examine_models
    from leanside.settings import Settings

    settings = Settings()
    if setup:
        ensure_build(settings)
    states = set()
    for finding in chain(examine(settings), examine_models(settings)):
        print(f"{finding.state:<9}{finding.subject:<14}{finding.detail}", flush=True)
        states.add(finding.state)
    if "problem" in states:
        raise typer.Exit(Exit.BROKEN)
    if "missing" in states:
        print("\nThe first check sets up what is missing. To do it now: leanside doctor --setup")
    else:
        print("\nLeanSide is ready.")
