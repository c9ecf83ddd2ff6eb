"""Comparing two expressions of the same form by their parts.

    wanted:  √(∑ᵢ xᵢ²) ≤ √(∑ᵢ M²)        proved apart:  xᵢ² ≤ M² for each i

The comparison of the terms is a search of its own, which is smaller than the one that asks for it.
"""

from collections.abc import Iterator
from itertools import product

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, PROP, REAL, App, Lambda, Term, Var, conjunction, implies, prop
from leanside.prove.facts import Fact, fact
from leanside.prove.index import literals
from leanside.prove.linalg.shapes import NORMS, at, each
from leanside.prove.polynomials import key
from leanside.prove.shorthand import eq, has_op, le
from leanside.prove.theory import Search, survey

_RANGED = ("sum", "prod", "maximum")
_OF_A_MATRIX = (*NORMS, "inverse", "matpow")
_PROPERTIES = ("invertible", "psd", "positive_definite", "eigenvalue")


@survey(*_RANGED, effort=Effort.ROUTINE)
def _term_by_term(search: Search) -> Iterator[Fact]:
    claim = next(literals(search.claim), (None,))[0]
    if not isinstance(claim, App) or claim.op not in ("eq", "le") or not search.once("by terms"):
        return
    if has_op(search.claim, "eq", "le", "ge") and claim.args[0].type is REAL:
        for left, right in _counterparts(*claim.args):
            # Two bare sums in an inequality are `termwise`'s, and have been tried.
            is_tried = claim.op == "le" and left == claim.args[0]
            if not is_tried and (proof := compared(claim.op, left, right, search)):
                yield proof


def are_counterparts(left: Term, right: Term) -> bool:
    if not isinstance(left, App) or not isinstance(right, App):
        return False
    return left.op == right.op and left.op in _RANGED and left.args[:2] == right.args[:2]


def _counterparts(left: Term, right: Term) -> Iterator[tuple[App, App]]:
    """The sums, products and maxima that stand in the same place and over the same range."""
    if not isinstance(left, App) or not isinstance(right, App) or left.op != right.op:
        return
    if left.type is not REAL or key(left) == key(right):
        return
    if are_counterparts(left, right):
        yield left, right
    elif left.op in ("add", "mul", "sqrt", "div", "pow"):
        for pair in zip(left.args, right.args, strict=True):
            yield from _counterparts(*pair)


def compared(relation: str, left: Term, right: Term, search: Search) -> Fact | None:
    """That two counterparts are equal or in order, because their terms are."""
    assert isinstance(left, App) and isinstance(right, App)
    low, high, _ = left.args
    index = bound("i", INT, left, right)
    first, second = at(left.args[2], index), at(right.args[2], index)
    premise: Term = prop(relation, first, second)
    if (left.op, relation) == ("prod", "le"):
        premise = conjunction([le(0, first), premise])
    if not (proof := search.prove(each(low, high, index, premise), Effort.ROUTINE)):
        return None
    if relation == "eq":
        return fact(eq(left, right), f"{left.op}_congr {{}}", proof, work=1)
    name = f"{left.op}_le_{left.op}"
    return fact(le(left, right), name + " {}", proof, theorem=name)


@survey(*_OF_A_MATRIX, *_PROPERTIES, effort=Effort.ROUTINE)
def _equal_matrices(search: Search) -> Iterator[Fact]:
    """Matrices that are written differently may be equal, and then so is what is said of them."""
    pairs = [(a, b) for op in _PROPERTIES for a in search.asserted(op) for b in search.wanted(op)]
    if isinstance(claim := search.claim, App) and claim.op == "eq":
        for op in _OF_A_MATRIX:
            ones, others = ([t for t in _outside_binders(s) if t.op == op] for s in claim.args)
            pairs += product(ones, others)
    for first, second in pairs:
        left, right = first.args[0], second.args[0]
        is_alike = left.type == right.type and first.args[1:] == second.args[1:]
        # Two letters are equal only if a hypothesis says so, and that needs no help.
        is_plain = isinstance(left, Var) and isinstance(right, Var)
        if not is_alike or is_plain or left == right or search.generation(second) > 1:
            continue
        if search.once("same", first, second) and (
            proof := search.prove(eq(left, right), Effort.IMMEDIATE)
        ):
            matrix = bound("M", left.type, first, second)
            context = Lambda(matrix, App(first.op, (matrix, *first.args[1:]), first.type))
            if first.type is PROP:
                yield fact(implies([first], second), "(congrArg {} {}).mp", context, proof)
            else:
                yield fact(eq(first, second), "congrArg {} {}", context, proof)


def _outside_binders(term: Term) -> Iterator[App]:
    if isinstance(term, App):
        yield term
        yield from (part for arg in term.args for part in _outside_binders(arg))
