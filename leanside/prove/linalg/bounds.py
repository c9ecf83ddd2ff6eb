"""Signs, and the bounds that single terms put on sums and maxima."""

from collections.abc import Iterator

from leanside.notation.notions import between, bound
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Term,
    conjunction,
    exists,
)
from leanside.prove.facts import Fact
from leanside.prove.linalg.laws import written_laws
from leanside.prove.linalg.rewriting import call, for_each, stated, theorem
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import (
    FIRST,
    NORMS,
    TRACES,
    at,
    each,
    flipped,
    is_sum,
    joined,
    letters,
    mentions,
    real,
    rotations,
    rows,
    total,
)
from leanside.prove.linalg.signs import nonnegative
from leanside.prove.linalg.surroundings import (
    in_focus,
    indices,
    is_normal,
    mentions_entries,
    normal_form,
    unknowns,
)
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import absolute, eq, has_op, le
from leanside.prove.theory import Search, rule, survey

_GENERATIONS = 3


@rule("sum", "prod", "maximum", "inner", *NORMS, generations=12)
def _sign(atom: App, _: Search) -> Iterator[Fact]:
    if atom.type is REAL and (proof := nonnegative(atom, Scope.around(atom))):
        yield stated(le(0, atom), proof)


@rule("trace", generations=12, ages=False)
def _sign_of_square(atom: App, _: Search) -> Iterator[Fact]:
    for word in rotations(letters(atom.args[0])):
        half = word[len(word) // 2 :]
        if flipped(half) + half == word and is_normal(atom):
            square = real("inner", joined(half), joined(half))
            yield stated(le(0, square), theorem("Mat.inner_self_nonneg", "_"))
            return


@survey("sum", effort=Effort.ROUTINE)
def _single_terms(search: Search) -> Iterator[Fact]:
    """A sum of non-negative terms is at least each term that the search has met."""
    for atom in search.atoms("sum"):
        if not is_sum(atom) or search.generation(atom) > _GENERATIONS or not unknowns(atom):
            continue
        for index in indices(search, atom, _GENERATIONS) if in_focus(atom, search) else ():
            if search.once("term", key(atom), key(index), search.effort):
                search.spend(1)
                yield from _single_term(atom, index, search)


def _single_term(atom: App, place: Term, search: Search) -> Iterator[Fact]:
    low, high, function = atom.args
    index, scope = Scope.around(atom, place).enter(low, high)
    claim, inside = le(at(function, place), atom), between(low, place, high)
    head = call("single_le_sum (f :=", function, ")")
    if sign := nonnegative(at(function, index), scope):
        yield stated(claim, call(head, for_each(index, sign), place, "given0"), inside, work=1)
    elif not search.generation(place) and _is_compared(atom, search):
        index = bound("i", INT, atom)
        signs = each(low, high, index, le(0, at(function, index)))
        yield stated(claim, call(head, "given1", place, "given0"), inside, signs, work=1)


def _is_compared(atom: App, search: Search) -> bool:
    """Whether a sum is the text's own, or was made to compare two of them."""
    return not search.generation(atom) or not is_normal(atom)


@rule("maximum", effort=Effort.ROUTINE, generations=2)
def _attained(atom: App, _: Search) -> Iterator[Fact]:
    low, high, function = atom.args
    index = bound("k", INT, atom)
    claim = exists([index], conjunction([between(low, index, high), eq(atom, at(function, index))]))
    yield stated(claim, theorem("exists_eq_maximum", function, "given0"), le(low, high))


@rule("maximum", generations=_GENERATIONS)
def _above_maximum(atom: App, search: Search) -> Iterator[Fact]:
    """A bound that is given for every term is a bound for the largest."""
    low, high, function = atom.args
    index, scope = Scope.around(atom, *search.hypotheses).enter(low, high)
    for law in written_laws(search):
        if law.op != "le" or not law.variables or mentions(law.right, *law.variables):
            continue
        values = law.matching(at(function, index), law.right)
        if values and (inside := scope.expects(conjunction(law.guards(values)))):
            proof = call("maximum_le given0", for_each(index, law.instance(values, inside)))
            yield stated(le(atom, law.right), proof, le(low, high), work=1)


@survey("maximum")
def _below_maximum(search: Search) -> Iterator[Fact]:
    for atom in search.atoms("maximum"):
        low, high, function = atom.args
        for index in indices(search, atom):
            if search.generation(atom) < _GENERATIONS and search.once(
                "below", key(atom), key(index)
            ):
                proof = theorem("le_maximum", function, index, "given0")
                yield stated(le(at(function, index), atom), proof, between(low, index, high))


@survey("norm2", effort=Effort.ROUTINE)
def _below_norm(search: Search) -> Iterator[Fact]:
    for atom in search.atoms("norm2"):
        vector = atom.args[0]
        for index in indices(search, atom, _GENERATIONS):
            if not search.generation(atom) and search.once("below", key(atom), key(index)):
                claim = le(absolute(real("entry", vector, index, FIRST)), atom)
                proof = theorem("Mat.abs_get_le_norm2", "_ given0")
                yield stated(claim, proof, between(FIRST, index, rows(vector)))


@rule("abs", effort=Effort.ROUTINE, generations=3)
def _absolute_sum(atom: App, search: Search) -> Iterator[Fact]:
    inner = atom.args[0]
    if has_op(inner, "entry", *TRACES) and mentions_entries(search):
        inner = normal_form(inner, by_entries=True).result
        inner = poly(inner).term(REAL)
    if isinstance(inner, App) and is_sum(inner):
        low, high, function = inner.args
        index = bound("i", INT, atom)
        sizes = total(low, high, index, absolute(at(function, index)))
        yield stated(le(absolute(inner), sizes), theorem("abs_sum_le_sum_abs"))
