"""Turning a first-order contradiction into one without quantifiers, which Lean can decide.

Each quantified formula is taken as a letter, and tied to its body by instances: `∀x P(x) → P(a)`
for any term, and `P(w) → ∀x P(x)` for a new witness `w`, which is a counterexample if there is one.
Instances are added in rounds, until Z3 finds the letters contradictory and says which it needed.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leanside.logic import smt
from leanside.logic.formula import (
    QUANTIFIERS,
    Formula,
    atom,
    implies,
    names,
    substitute,
    term,
    walk,
)

MAX_INSTANCES = 2_500
MAX_ROUNDS = 4

SOMETHING = term("#")
"""The thing that every domain has. No typed name starts with `#`."""


class Instance(NamedTuple):
    quantified: Formula
    value: Formula
    witness: bool

    @property
    def body(self) -> Formula:
        return substitute(self.quantified.parts[0], {self.quantified.name: self.value})

    @property
    def from_quantified(self) -> bool:
        """Whether the instance reads `quantified → body`, and not the other way round."""
        return (self.quantified.op == "∃") == self.witness

    @property
    def formula(self) -> Formula:
        sides = (self.quantified, self.body)
        return implies(*sides) if self.from_quantified else implies(*reversed(sides))


class Letters(dict[Formula, Formula]):
    """The letter that stands for each quantified formula."""

    def hide(self, formula: Formula) -> Formula:
        if formula.op in QUANTIFIERS:
            return self.setdefault(formula, atom(f"#{len(self)}"))
        return formula.with_parts(map(self.hide, formula.parts))


def refuting_instances(formulas: Sequence[Formula]) -> list[Instance] | None:
    """Instances that make `formulas` contradictory, with each witness before its first use."""
    found: dict[tuple[Formula, Formula | None], Instance] = {}
    letters, hidden = Letters(), list[Formula]()
    kept = [letters.hide(formula) for formula in formulas]
    values: list[Formula] = []
    for _ in range(MAX_ROUNDS + 1):
        for formula in formulas:
            _expand(formula, True, values, found)
        instances = list(found.values())
        new = [instance.formula for instance in instances[len(hidden) :]]
        hidden += map(letters.hide, new)
        if (places := smt.needed(kept, hidden)) is not None:
            return _in_order_of_use([instances[place] for place in places])
        if len(found) >= MAX_INSTANCES:
            break
        ground = (node for each in (*kept, *hidden) for node in walk(each) if node.op == "term")
        values = list(dict.fromkeys([*map(term, names(*formulas)), *ground])) or [SOMETHING]
    return None


def _expand(
    formula: Formula,
    true: bool,
    values: list[Formula],
    found: dict[tuple[Formula, Formula | None], Instance],
) -> None:
    for quantified, holds in _outermost(formula, true):
        witness = holds == (quantified.op == "∃")
        for value in [None] if witness else values:
            if len(found) >= MAX_INSTANCES:
                return
            new = Instance(quantified, value or term(f"#{len(found)}"), witness)
            _expand(found.setdefault((quantified, value), new).body, holds, values, found)


def _outermost(formula: Formula, true: bool) -> Iterator[tuple[Formula, bool]]:
    """The quantified parts, each with the truth values that `formula` may ask of it."""
    if formula.op in QUANTIFIERS:
        yield formula, true
    elif formula.op not in ("atom", "="):
        for index, part in enumerate(formula.parts):
            flipped = formula.op == "¬" or (formula.op == "→" and index == 0)
            yield from _outermost(part, true != flipped)
            if formula.op in ("↔", "⊕"):
                yield from _outermost(part, not true)


def _in_order_of_use(instances: list[Instance]) -> list[Instance]:
    """A witness is older than any formula that holds it, so the order of making will do."""
    return sorted(instances, key=lambda instance: not instance.witness)
