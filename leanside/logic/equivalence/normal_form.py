"""The proof that always exists: take both formulas to their Blake canonical form.

Multiplying out a conjunctive normal form, and dropping contradictory and absorbed terms, leaves
exactly the prime implicants (Nelson's theorem). Equivalent formulas have the same ones.
"""

from collections.abc import Callable, Iterator

from leanside.errors import InputError
from leanside.logic.equivalence.arranging import Shapes, alignments, rearrange
from leanside.logic.equivalence.laws import SIMPLIFICATIONS, UNFOLDINGS, Law, Move, distribute
from leanside.logic.equivalence.search import backwards
from leanside.logic.formula import Formula, Op, size

# The most symbols that the lines of half a proof may hold between them.
MAX_SYMBOLS = 1_500_000

_Finder = Callable[[Formula], Iterator[Move]]


def by_normal_forms(start: Formula, goal: Formula) -> list[Move]:
    shape = Shapes()
    there, back = list(_normalise(start, shape)), list(_normalise(goal, shape))
    near = [start, *(move.result for move in there)]
    far = [goal, *(move.result for move in back)]
    first_reached = {shape(line): j for j, line in reversed(list(enumerate(far)))}
    meetings = [
        (i, first_reached[shape(line)])
        for i, line in enumerate(near)
        if shape(line) in first_reached
    ]
    i, j = min(meetings, key=sum)
    return [*there[:i], *rearrange(near[i], far[j], shape), *backwards(goal, back[:j])]


def _normalise(formula: Formula, shape: Shapes) -> Iterator[Move]:
    def simplify(node: Formula) -> Iterator[Move]:
        yield from (Move(law, new) for law, rewrite in SIMPLIFICATIONS for new in rewrite(node))
        yield from alignments(node, shape)

    def unfold(node: Formula) -> Iterator[Move]:
        return (Move(law, new) for law, rewrite in UNFOLDINGS for new in rewrite(node))

    def spreading(op: Op) -> _Finder:
        return lambda node: (
            Move(Law.DISTRIBUTIVITY, new) for new in (distribute(node) if node.op == op else ())
        )

    written = 0
    simplest = _Innermost(simplify)
    for stage in map(_Innermost, (unfold, spreading("∨"), spreading("∧"))):
        while move := simplest.move(formula) or stage.move(formula):
            yield move
            formula = move.result
            written += size(formula)
            if written > MAX_SYMBOLS:
                raise InputError("The formulas are equivalent, but the proof is too long to write.")


class _Innermost:
    """Finds the innermost move of one kind, and remembers the parts that have none."""

    def __init__(self, find: _Finder) -> None:
        self.find = find
        self.finished: set[Formula] = set()

    def move(self, formula: Formula) -> Move | None:
        if formula in self.finished:
            return None
        for index, part in enumerate(formula.parts):
            if inner := self.move(part):
                return Move(inner.law, formula.with_part(index, inner.result))
        found = next(self.find(formula), None)
        if found is None:
            self.finished.add(formula)
        return found
