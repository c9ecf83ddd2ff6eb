"""New questions from a seed: start at a simple target, and walk away from it by random laws."""

from collections.abc import Iterator
from functools import partial
from random import Random

from leanside.errors import InputError
from leanside.logic.equivalence.laws import REWRITES, Law, Rewrite, anywhere
from leanside.logic.equivalence.solver import Step
from leanside.logic.formula import CHAINS, DUAL, UNIT, Formula, atom, negation, size
from leanside.logic.reader import read_proposition
from leanside.logic.value import Value

MAX_DEPTH = 20

_LETTERS = tuple(map(atom, "pqrs"))
_TARGETS = "T F p ~p p^q pvq p->q p<->q ~(p^q) p^~q (p^q)->r pv(q^r) p->(qvr) (pvq)^~r"
_LARGEST_GROWTH = 8


class Generated(Value):
    premise: str
    target: str
    steps: tuple[Step, ...]
    """One solution, which need not be the shortest."""


def generate(seed: int, depth: int = 4) -> Generated:
    """A question that can be solved in `depth` steps."""
    if not 1 <= depth <= MAX_DEPTH:
        raise InputError(f"The depth must be from 1 to {MAX_DEPTH}.")
    random = Random(f"{seed}/{depth}")
    lines = [read_proposition(random.choice(_TARGETS.split()))]
    steps: list[Step] = []
    while len(steps) < depth:
        line = lines[-1]
        law, rewrite = random.choice([*REWRITES, *_complications(random)])
        largest = size(line) + _LARGEST_GROWTH
        options = [
            result
            for result in anywhere(rewrite, line)
            if result not in lines and size(line) - 1 <= size(result) <= largest
        ]
        if options:
            steps.insert(0, Step(rule=law, statement=str(line)))
            lines.append(random.choice(options))
    return Generated(premise=str(lines[-1]), target=str(lines[0]), steps=tuple(steps))


def _complications(random: Random) -> Iterator[tuple[Law, Rewrite]]:
    """The directions of the laws that `REWRITES` leaves out."""
    letter = random.choice(_LETTERS)
    op = random.choice(list(UNIT))
    dominant = UNIT[DUAL[op]]

    def complicate(law: Law, part: Formula) -> Iterator[Formula]:
        match law:
            case Law.DOUBLE_NEGATION if part.op != "¬":
                yield negation(negation(part))
            case Law.IDENTITY:
                yield Formula(op, (part, UNIT[op]))
            case Law.IDEMPOTENCE:
                yield Formula(op, (part, part))
            case Law.ABSORPTION:
                yield Formula(op, (part, Formula(DUAL[op], (part, letter))))
            case Law.NEGATION if part == dominant:
                yield Formula(op, (letter, negation(letter)))
            case Law.DOMINATION if part == dominant:
                yield Formula(op, (letter, dominant))
            case Law.COMMUTATIVITY if part.op in CHAINS:
                yield part.with_parts(reversed(part.parts))

    return ((law, partial(complicate, law)) for law in Law)
