"""Meanings as data. A `.readings` file gives problems, and sentences that are read in them:

    problem: Let $x > 0$. Show that $x + 1/x \\ge 2$.
        real number x; x > 0 ⊢ x + 1/x ≥ 2
    $y = 1/x$
        y = 1/x | new: real number y | needs: x ≠ 0

The indented line is what must come out. A sentence is read on its own, in the setting of the
problem above it; after one that starts with `+`, its letters and facts stay in scope.
`python -m tests.elaborate.readings` rewrites every indented line: read the difference.
"""

from pathlib import Path
from typing import NamedTuple

from leanside.errors import LeanSideError
from leanside.notation.to_text import declaration_text, text
from leanside.preprocess import read_units
from leanside.proof.expr import Head, Node
from leanside.proof.terms import TRUE, conjunction, implies
from leanside.scaffold.elaborate import Environment, elaborate
from leanside.scaffold.statement import read_statement

FILES = sorted(Path(__file__).parent.glob("*.readings"))
INDENT = "    "


class Reading(NamedTuple):
    source: str
    expected: str | None
    found: str | None  # None for a comment or a blank line
    terms: tuple


def read_file(path):
    lines = path.read_text("utf-8").splitlines()
    env = Environment()
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not line or line.startswith("#"):
            yield Reading(line, None, None, ())
        elif not line.startswith(INDENT):
            try:
                read = _problem if line.startswith("problem: ") else _sentence
                found, terms, env = read(line, env)
            except LeanSideError as error:
                found, terms = f"{type(error).__name__}: {error}", ()
            yield Reading(line, following.strip(), found, terms)


def _problem(line, _):
    source = line.removeprefix("problem: ")
    statement = read_statement(read_units(source), source)
    theorem = statement.theorem
    givens = [*map(declaration_text, theorem.variables), *map(text, theorem.hypotheses)]
    found = f"{'; '.join(givens)} ⊢ {text(theorem.conclusion)}".strip()
    return found, (implies(theorem.hypotheses, theorem.conclusion),), statement.env


def _sentence(line, env):
    units = read_units(line.removeprefix("+ "), env.letters)
    assert all(unit.consequent or unit.names for unit in units), f"{line!r} cannot be read"
    said = tuple(unit.consequent for unit in units if unit.consequent)
    names = [name for unit in units for name in unit.names]
    typed = elaborate(said[0] if len(said) == 1 else Node(Head.AND, said), env, names)
    details = {
        "new": map(declaration_text, typed.unknowns),
        "range": map(text, typed.ranges),
        "needs": (text(condition.term) for condition in typed.conditions),
    }
    parts = [f"{label}: {joined}" for label, each in details.items() if (joined := "; ".join(each))]
    found = " | ".join([text(typed.term), *parts, *["guessed"] * typed.guessed])
    if line.startswith("+ "):
        env = typed.env.knowing(typed.term).focused(previous=typed.term)
    whole = conjunction([*typed.ranges, typed.term, *(each.term for each in typed.conditions)])
    return found, (whole,) if whole != TRUE else (), env


if __name__ == "__main__":
    for file in FILES:
        rows = [
            each.source if each.found is None else f"{each.source}\n{INDENT}{each.found}"
            for each in read_file(file)
        ]
        file.write_text("\n".join(rows) + "\n", "utf-8")
