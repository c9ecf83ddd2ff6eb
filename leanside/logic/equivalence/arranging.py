"""Formulas that differ only in the order and grouping of their conjunctions and disjunctions."""

from collections.abc import Callable, Hashable, Iterator
from itertools import combinations

from leanside.logic.equivalence.laws import Law, Move, members
from leanside.logic.formula import CHAINS, Formula


def ungrouped(formula: Formula) -> Formula:
    parts = members(formula, formula.op) if formula.op in CHAINS else formula.parts
    return formula.with_parts(map(ungrouped, parts))


class Shapes:
    """Numbers formulas, so that two get the same number when one is a rearrangement of the other.

    It remembers every formula that it has seen, so make one for each search.
    """

    def __init__(self) -> None:
        self._seen: dict[Formula, int] = {}
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, formula: Formula) -> int:
        number = self._seen.get(formula)
        if number is None:
            op, parts, name = formula
            inside = sorted(map(self, members(formula, op))) if op in CHAINS else map(self, parts)
            number = self._numbers.setdefault((op, name, *inside), len(self._numbers))
            self._seen[formula] = number
        return number


def rearrange(start: Formula, goal: Formula, shape: Callable[[Formula], int]) -> Iterator[Move]:
    """The commutativity and associativity steps between two formulas of the same shape."""
    if start == goal:
        return
    if start.op in CHAINS:
        if sorted(map(shape, start.parts)) != sorted(map(shape, goal.parts)):
            for move in _regroup(start, goal, shape):
                yield move
                start = move.result
        elif list(map(shape, start.parts)) != list(map(shape, goal.parts)):
            start = start.with_parts(_in_order(list(start.parts), list(goal.parts), shape))
            yield Move(Law.COMMUTATIVITY, start)
    for index, wanted in enumerate(goal.parts):
        for law, result in rearrange(start.parts[index], wanted, shape):
            start = start.with_part(index, result)
            yield Move(law, start)


def _regroup(start: Formula, goal: Formula, shape: Callable[[Formula], int]) -> Iterator[Move]:
    have, wanted = members(start, start.op), members(goal, goal.op)
    ordered = _in_order(have, wanted, shape)
    if ordered != have:
        if len(have) > len(start.parts):
            yield Move(Law.ASSOCIATIVITY, start.with_parts(have))
        start = start.with_parts(ordered)
        yield Move(Law.COMMUTATIVITY, start)
    supply = iter(ordered)

    def grouped_like(model: Formula) -> Formula:
        if model.op != goal.op:
            return next(supply)
        return model.with_parts(map(grouped_like, model.parts))

    if (grouped := grouped_like(goal)) != start:
        yield Move(Law.ASSOCIATIVITY, grouped)


def _in_order(
    parts: list[Formula], models: list[Formula], shape: Callable[[Formula], int]
) -> list[Formula]:
    left = parts.copy()
    return [left.pop(list(map(shape, left)).index(shape(model))) for model in models]


def alignments(formula: Formula, shape: Callable[[Formula], int]) -> Iterator[Move]:
    """Steps towards making two operands equal or opposite to the letter, as the laws need."""
    if formula.op not in CHAINS:
        return
    cores = [(i, part.parts[0] if part.op == "¬" else part) for i, part in enumerate(formula.parts)]
    for (_, model), (index, core) in combinations([each for each in cores if each[1].parts], 2):
        if model.op == core.op and model != core and shape(model) == shape(core):
            law, result = next(rearrange(core, model, shape))
            part = formula.parts[index]
            aligned = part.with_part(0, result) if part.op == "¬" else result
            yield Move(law, formula.with_part(index, aligned))
