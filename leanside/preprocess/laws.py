"""General laws of operations, for the grammar's meanings to call.

    "the trace of a product is the product of the traces"
    ->  for all square matrices M and N, tr(MN) = tr(M)·tr(N)

An operation on one thing is a term with a hole. An operation on two is a node without arguments,
whose word is "matrix" if it was said to be of matrices. The operation tells what it applies to.
"""

from collections.abc import Sequence
from fractions import Fraction

from leanside.preprocess.binders import for_all, implies, named
from leanside.preprocess.clause import phrase, require
from leanside.preprocess.phrases import HOLE, combined, fill, grouped, inverse
from leanside.preprocess.trees import args_of, conjunction, listing, node, related, said, word_of
from leanside.proof.expr import Expr, Head, Name, Node, Number, has_head, substituted

_ZERO, _ONE = Number(Fraction(0)), Number(Fraction(1))
_SIZE = Name("n")
_INVERSE = inverse(HOLE)
_LETTERS = {"real": "stu", "matrix": "MNP", "vector": "uvw", "set": "STU"}


@phrase
def squares(*matrices: Expr) -> Expr:
    """That they are all n × n."""
    return conjunction([_sized(), *(said("matrix", each, _SIZE, _SIZE) for each in matrices)])


def _sized() -> Expr:
    return conjunction([said("integer", _SIZE), related(_SIZE, "≥", _ONE)])


def _operands(sort: str, count: int) -> tuple[list[Name], Expr]:
    """So many letters for things of a sort, and their binder."""
    letters = [Name(letter) for letter in _LETTERS[sort][:count]]
    if sort == "matrix":
        return letters, conjunction([named(_SIZE, *letters), squares(*letters)])
    if sort == "vector":
        vectors = (said("vector", each, _SIZE) for each in letters)
        return letters, conjunction([named(_SIZE, *letters), _sized(), *vectors])
    return letters, conjunction([named(*letters), *(said(sort, each) for each in letters)])


def _sort(operation: Expr) -> str:
    word = word_of(operation)
    if word in ("matrix", "trace", "F") or has_head(operation, Head.TRANSPOSE):
        return "matrix"
    if has_head(operation, Head.NORM, Head.INNER):
        return "vector"
    if has_head(operation, Head.UNION, Head.INTERSECTION, Head.COMPLEMENT):
        return "set"
    return "matrix" if operation == _INVERSE else "real"


def _domain(operation: Expr, things: Sequence[Expr]) -> Expr:
    """That an operation on one thing is defined for each of these."""
    if operation == _INVERSE:
        return fill(listing(things), said("invertible", HOLE))
    partial = word_of(operation) == "sqrt" or has_head(operation, Head.DIVIDE)
    return conjunction(related(thing, ">", _ZERO) for thing in things if partial)


def _of(operation: Expr, thing: Expr) -> Expr:
    whole = thing if isinstance(thing, Name) else node(Head.GROUP, thing, word="()")
    return substituted(operation, HOLE, whole)


def _joined(operation: Expr, *things: Expr) -> Expr:
    assert isinstance(operation, Node)
    wholes = (t if isinstance(t, Name) else node(Head.GROUP, t, word="()") for t in things)
    return combined(operation, listing(wholes))


def _carried(measure: Expr, inside: Expr, outside: Expr, order: int) -> Expr:
    letters, binder = _operands(_sort(measure), 2)
    whole = _of(measure, _joined(inside, *letters))
    parts = _joined(outside, *(_of(measure, each) for each in letters[::order]))
    return for_all(conjunction([binder, _domain(measure, letters)]), related(whole, "=", parts))


@phrase
def agreeing(first: Expr, *others: Expr) -> Expr:
    require(all(other == first for other in others))
    return first


@phrase
def respects(measure: Expr, inside: Expr, outside: Expr, again: Expr) -> Expr:
    """ "the square of a sum is the sum of the squares"."""
    return _carried(agreeing(measure, again), inside, outside, order=1)


@phrase
def reverses(measure: Expr, inside: Expr, outside: Expr, again: Expr) -> Expr:
    return _carried(agreeing(measure, again), inside, outside, order=-1)


@phrase
def spreads_over(measure: Expr, result: Expr) -> Expr:
    """ "square roots distribute over sums"; `result` is a term in two letters."""
    require(len(args_of(result)) == 2 and not has_head(result, Head.POWER))
    return _carried(measure, result, result, order=1)


@phrase
def linear(measure: Expr) -> Expr:
    (first, second), binder = _operands(_sort(measure), 2)
    weight = Name("c")

    def mixed(a: Expr, b: Expr) -> Expr:
        return node(Head.ADD, node(Head.MULTIPLY, weight, grouped(a)), b)

    parts = mixed(_of(measure, first), _of(measure, second))
    binder = conjunction([binder, named(weight), said("real", weight)])
    return for_all(binder, related(_of(measure, mixed(first, second)), "=", parts))


@phrase
def commutative(operation: Expr) -> Expr:
    (a, b), binder = _operands(_sort(operation), 2)
    return for_all(binder, related(_joined(operation, a, b), "=", _joined(operation, b, a)))


@phrase
def associative(operation: Expr) -> Expr:
    (a, b, c), binder = _operands(_sort(operation), 3)
    left = _joined(operation, _joined(operation, a, b), c)
    return for_all(binder, related(left, "=", _joined(operation, a, _joined(operation, b, c))))


@phrase
def distributive(outer: Expr, inner: Expr) -> Expr:
    (a, b, c), binder = _operands(_sort(outer), 3)
    spread = _joined(inner, _joined(outer, a, b), _joined(outer, a, c))
    return for_all(binder, related(_joined(outer, a, _joined(inner, b, c)), "=", spread))


@phrase
def keeps_congruence(operation: Expr) -> Expr:
    """ "congruences can be multiplied"; `operation` is a term in two letters."""
    require(has_head(operation, Head.ADD, Head.SUBTRACT, Head.MULTIPLY))
    letters = a, b, c, d, modulus = [Name(letter) for letter in "abcdm"]
    binder = conjunction([named(*letters), *(said("integer", each) for each in letters)])
    given = conjunction([related(a, "≡", b, modulus), related(c, "≡", d, modulus)])
    kept = related(_joined(operation, a, c), "≡", _joined(operation, b, d), modulus)
    return for_all(binder, implies(given, kept))


def _sum_of_entries(general: Expr, conditions: Sequence[Expr]) -> tuple[Expr, Expr, Expr]:
    """A vector's binder, the sum of the general term over its entries, and one such term."""
    (vector,), binder = _operands("vector", 1)
    index, other = Name("i"), Name("k")
    entry = node(Head.SUBSCRIPT, vector, index)
    required = [for_all(named(index), fill(entry, each)) for each in conditions]
    total = node(Head.BIG, related(index, "=", _ONE), _SIZE, fill(entry, general), word="sum")
    one = fill(node(Head.SUBSCRIPT, vector, other), general)
    return conjunction([binder, *required]), total, one


@phrase
def bounds_its_terms(general: Expr, *conditions: Expr) -> Expr:
    binder, total, one = _sum_of_entries(general, conditions)
    return for_all(binder, for_all(named(Name("k")), related(one, "≤", total)))


@phrase
def vanishes_termwise(general: Expr, *conditions: Expr) -> Expr:
    binder, total, one = _sum_of_entries(general, conditions)
    each = for_all(named(Name("k")), related(one, "=", _ZERO))
    return for_all(binder, implies(related(total, "=", _ZERO), each))
