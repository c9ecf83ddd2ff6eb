"""Check proofs written in ordinary mathematical English, step by step, in Lean 4.

    report = leanside.check(text, problem="odd-square")
    report.verdict   # "complete", "incomplete", "unsure" or "flawed"

The names in `__all__` are the public API. Every submodule is private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from leanside.errors import InputError, LeanSideError, SetupError

if TYPE_CHECKING:
    from pathlib import Path

    from leanside.checker import Checker
    from leanside.lean import Cancelled, Priority
    from leanside.proof.report import Report
    from leanside.settings import Settings

__all__ = [
    "Cancelled",
    "Checker",
    "InputError",
    "LeanSideError",
    "Priority",
    "Report",
    "Settings",
    "SetupError",
    "check",
]

# Loaded on first use, so that `leanside --help` starts at once.
_HOMES = {
    "Cancelled": "lean",
    "Checker": "checker",
    "Priority": "lean",
    "Report": "proof.report",
    "Settings": "settings",
}


def check(
    text: str,
    *,
    problem: str | None = None,
    statement: str | None = None,
    course: str | Path | None = None,
) -> Report:
    """Check one proof. For several, keep a `Checker`, whose workers stay warm."""
    from leanside.checker import Checker

    with Checker(course=course or ()) as checker:
        return checker.check(text, problem=problem, statement=statement)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'leanside' has no attribute {name!r}")
    return getattr(import_module(f"leanside.{_HOMES[name]}"), name)
