"""Checking one step against the law that the student names."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import Literal

from leanside.lean import Pool
from leanside.logic import confirm
from leanside.logic.equivalence.arranging import ungrouped
from leanside.logic.equivalence.laws import REWRITES, STATEMENTS, Law, anywhere, law_named
from leanside.logic.equivalence.truth import (
    describe_assignment,
    difference,
    require_small,
    truth_value,
)
from leanside.logic.formula import CHAINS, Formula, Op, chain, size
from leanside.logic.reader import FormulaError, read_proposition
from leanside.logic.value import Value

Outcome = Literal["right", "other-law", "several-laws", "unchanged", "not-equivalent", "ill-formed"]

_OR_BINDS_TIGHTER: tuple[Op, ...] = ("↔", "→", "⊕", "∧", "∨")
# A longer chain is taken as it is written: its bracketings would take too long to try.
_LONGEST_REGROUPED = 8
_SYMBOLS_COMPARED = 200_000


class StepCheck(Value):
    outcome: Outcome
    message: str
    line: str | None = None
    """The new line, as it was read."""
    laws: tuple[Law, ...] = ()
    """The laws that do give this line."""
    assignment: dict[str, bool] | None = None
    """Truth values under which the two lines differ."""
    error_offset: int | None = None
    confirmed: bool = False
    """Whether Lean proved that the lines are equivalent, or that they differ."""


def check_step(previous: str, law: str, line: str, pool: Pool | None = None) -> StepCheck:
    """Judge `line` as what `law` makes of `previous`. Lean confirms it if there is a `pool`."""
    named, before = law_named(law), read_proposition(previous)
    try:
        after = read_proposition(line)
    except FormulaError as error:
        return StepCheck(outcome="ill-formed", message=str(error), error_offset=error.offset)
    require_small(before, after)
    if (assignment := difference(before, after)) is not None:
        return StepCheck(
            outcome="not-equivalent",
            message=_differing(before, assignment),
            line=str(after),
            assignment=assignment,
            confirmed=confirm.differing(pool, before, after, assignment),
        )
    outcome, message, laws = _by_which_law(before, named, after, line)
    confirmed = confirm.same_truth_table(pool, before, after)
    return StepCheck(
        outcome=outcome, message=message, line=str(after), laws=laws, confirmed=confirmed
    )


def _by_which_law(
    before: Formula, named: Law, after: Formula, typed: str
) -> tuple[Outcome, str, tuple[Law, ...]]:
    if before == after:
        return "unchanged", "This is the same formula as the line before.", ()
    if follows(before, named, after):
        return "right", f"Right, by {named}.", (named,)
    meant = read_proposition(typed, _OR_BINDS_TIGHTER)
    if meant != after and follows(before, named, meant):
        advice = f"but mind the brackets: the law gives {meant}, and your line reads as {after}."
        return "right", f"Right, by {named}, {advice}", (named,)
    reminder = f"{named} says: {'; '.join(STATEMENTS[named])}."
    if laws := tuple(law for law in Law if follows(before, law, after)):
        return "other-law", f"The line is equivalent, but by {' or '.join(laws)}. {reminder}", laws
    return "several-laws", f"The line is equivalent, but takes more than one step. {reminder}", ()


def _differing(before: Formula, assignment: dict[str, bool]) -> str:
    values = describe_assignment(assignment)
    was, yours = ("true", "false") if truth_value(before, assignment) else ("false", "true")
    when = f"when {values}, " if values else ""
    return f"Not equivalent: {when}the line before is {was} and yours is {yours}."


def follows(before: Formula, law: Law, after: Formula) -> bool:
    """Whether `law`, used at one place or at several separate ones, turns `before` into `after`."""
    if before == after:
        return False
    if law == Law.ASSOCIATIVITY:
        return ungrouped(before) == ungrouped(after)
    alike = before.op == after.op and len(before.parts) == len(after.parts) > 0
    if alike and all(
        old == new or follows(old, law, new)
        for old, new in zip(before.parts, after.parts, strict=True)
    ):
        return True
    if law == Law.COMMUTATIVITY:
        symmetric = before.op in (*CHAINS, "↔", "⊕")
        return alike and symmetric and sorted(before.parts) == sorted(after.parts)
    return _rewrites_to(before, law, after) or _rewrites_to(after, law, before)


def _rewrites_to(start: Formula, law: Law, goal: Formula) -> bool:
    wanted = ungrouped(goal)
    results = (
        result
        for reading in [start, *anywhere(_bracketings, start)]
        for name, rewrite in REWRITES
        if name == law
        for result in anywhere(rewrite, reading)
    )
    return wanted in map(ungrouped, islice(results, _SYMBOLS_COMPARED // size(start)))


def _bracketings(formula: Formula) -> Iterator[Formula]:
    """A chain without brackets may be read with any run of its operands as one."""
    op, parts, _ = formula
    if op in CHAINS and len(parts) <= _LONGEST_REGROUPED:
        for start, stop in combinations(range(len(parts) + 1), 2):
            if 1 < stop - start < len(parts):
                yield chain(op, (*parts[:start], chain(op, parts[start:stop]), *parts[stop:]))
