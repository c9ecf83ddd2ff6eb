"""What "similarly" and "WLOG" stand for: the student's own steps, with letters exchanged."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from leanside.assemble.cases import Case
from leanside.assemble.facts import Fact, discharged, instantiated
from leanside.assemble.places import Place, citing
from leanside.assemble.reasoner import Reasoner
from leanside.notation.shapes import same
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Num,
    Term,
    Var,
    conjunction,
    disjunction,
    free_variables,
    substitute,
)
from leanside.proof.tree import Have

MOST_MIRRORS = 8
_UNORDERED = ("add", "mul", "and", "or", "eq", "union", "intersection", "max", "min", "gcd")


def by_symmetry(
    piece: Term, shown: Sequence[Fact], place: Place, reasoner: Reasoner
) -> Fact | None:
    """A part of a goal, from the proof of another part that has more work behind it."""
    for fact in (fact for fact in shown if fact.claim != piece and _smaller(piece, fact, shown)):
        for swap in _swaps(fact.claim, place):
            if same(substitute(fact.claim, swap), piece):
                offers = citing([mirrored := _mirror(fact, swap), *place.givens()])
                if found := reasoner.prove(piece, offers, Effort.ROUTINE, joins=[mirrored]):
                    return found
    return None


def by_mirrored_cases(
    claim: Term, cases: Sequence[Case], place: Place, reasoner: Reasoner
) -> Fact | None:
    """The claim from cases that cover everything once their mirror images are added."""
    results, conditions = [case.result for case in cases], [case.condition for case in cases]
    swaps = [*_swaps(conjunction(conditions), place), *_reflections(claim, conditions)]
    for swap in sorted(swaps, key=lambda swap: not _leaves_alone(swap, claim)):
        options = disjunction([*conditions, *(substitute(each, swap) for each in conditions)])
        if covered := reasoner.prove(options, place.offers(), Effort.ROUTINE):
            mirrored = [_mirror(result, swap) for result in results]
            if fact := reasoner.join(claim, results + mirrored, [covered, *place.givens()]):
                return fact if {*results, *mirrored} & {*fact.premises} else None
    return None


def _reflections(claim: Term, conditions: Sequence[Term]) -> list[dict[Var, Term]]:
    """Changes of sign, for a number that the claim only squares or takes the size of."""
    numbers = (var for var in free_variables(conjunction(conditions)) if var.type in (INT, REAL))
    changes: list[dict[Var, Term]] = [{var: App("neg", (var,), var.type)} for var in numbers]
    return [change for change in changes if _leaves_alone(change, claim)]


def _leaves_alone(swap: dict[Var, Term], claim: Term) -> bool:
    """Whether the exchange only reorders the operands in the claim, or changes idle signs."""
    return _unordered(substitute(claim, swap)) == _unordered(claim)


def _unordered(term: Term) -> object:
    match term:
        case App("abs", (App("neg", inner),)):
            return _unordered(replace(term, args=inner))
        case App("pow", (App("neg", inner), Num(power) as exponent)) if power % 2 == 0:
            return _unordered(replace(term, args=(*inner, exponent)))
        case App(op, args):
            parts = tuple(map(_unordered, args))
            return op, frozenset(parts) if op in _UNORDERED else parts
    return term


def _smaller(piece: Term, fact: Fact, shown: Sequence[Fact]) -> bool:
    """Whether `fact` has more of the student's work behind it than `piece` has."""

    def written(result: Fact) -> int:
        return sum(isinstance(source.line, Have) for source in result.ancestry())

    return all(written(other) < written(fact) for other in shown if other.claim == piece)


def _swaps(term: Term, place: Place) -> list[dict[Var, Term]]:
    """Exchanges of two letters of one type, alone or together with a second exchange."""
    letters = [var for opening in place.openings for var in opening.variables]
    sizes = {size for var in letters for size in free_variables(var)[:-1]}
    pairs = [
        (a, b)
        for a, b in combinations((var for var in letters if var not in sizes), 2)
        if a.type == b.type
    ]
    used = set(free_variables(term))
    single = sorted((p for p in pairs if used & set(p)), key=lambda pair: -len(used & set(pair)))
    double = [(p, q) for p in single for q in pairs if not set(p) & set(q)]
    exchanges = [*((pair,) for pair in single), *double][:MOST_MIRRORS]
    return [{x: y for a, b in each for x, y in ((a, b), (b, a))} for each in exchanges]


def _mirror(fact: Fact, swap: dict[Var, Term]) -> Fact:
    """The fact with letters exchanged; what it assumed of them becomes a premise to be met."""
    affected = [term for term in fact.assumptions if substitute(term, swap) != term]
    return instantiated(discharged(fact, (), affected), swap)
