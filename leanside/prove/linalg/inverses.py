"""Inverses and powers of square matrices. Each fact is an equation, which `laws` then applies."""

from collections.abc import Iterator

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, App, Matrix, Term, for_all, implies, integer, prop
from leanside.prove.facts import Fact
from leanside.prove.linalg.rewriting import call, omega, stated, theorem
from leanside.prove.linalg.shapes import (
    FIRST,
    Word,
    identity,
    inverse,
    joined,
    letters,
    matmul,
    rotations,
    rows,
    shape,
    smul,
    transpose,
    zero_matrix,
)
from leanside.prove.polynomials import poly
from leanside.prove.shorthand import div, eq, has_op, le, ne, neg
from leanside.prove.theory import Search, keep_folded, rule

_SMALL_EXPONENTS = (0, 1, 2)

# The inverse has a name already, so the definition's witness would only be a second one.
keep_folded("invertible", asserted=True)
keep_folded("invertible", asserted=False)


def _is_inverse(matrix: Term, other: Term) -> App:
    return eq(matmul(matrix, other), identity(rows(matrix)))


@rule("invertible", asserted=True, generations=8, ages=False)
def _both_products(atom: App, search: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    undo = inverse(matrix)
    if not search.generation(atom):
        search.offer(undo)
    yield stated(_is_inverse(matrix, undo), call("Mat.Invertible.mul_inv given0"), atom, work=1)
    yield stated(_is_inverse(undo, matrix), call("Mat.Invertible.inv_mul given0"), atom, work=1)


@rule("inverse", generations=2, ages=False)
def _inverse(atom: App, search: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    if not search.holds(invertible := prop("invertible", matrix)):
        yield from _both_products(invertible, search)


@rule("eq", asserted=False, effort=Effort.ROUTINE, generations=1)
def _unique_inverse(atom: App, _: Search) -> Iterator[Fact]:
    for undo, other in (atom.args, atom.args[::-1]):
        if isinstance(undo, App) and undo.op == "inverse":
            proof = call("And.right", theorem("Mat.inv_eq_of_right_inverse", "given0"))
            yield stated(eq(undo, other), proof, _is_inverse(undo.args[0], other))


@rule("invertible", asserted=False, effort=Effort.ROUTINE, generations=2)
def _invertibility(atom: App, search: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    proof = call("And.left", theorem("Mat.inv_eq_of_right_inverse", "given0"))
    for guess in dict.fromkeys(_likely_inverses(matrix, search)):
        yield stated(atom, proof, _is_inverse(matrix, guess))
    if search.asserted("positive_definite"):
        definite = prop("positive_definite", matrix)
        yield stated(atom, theorem("Mat.PosDef.invertible", "given0"), definite)
    if not search.generation(atom):
        x = bound("x", Matrix(rows(matrix), FIRST), atom)
        zero = zero_matrix(shape(x))
        injective = for_all([x], implies([eq(matmul(matrix, x), zero)], eq(x, zero)))
        yield stated(atom, theorem("Mat.invertible_of_injective", "given0"), injective)


def _likely_inverses(matrix: Term, search: Search) -> Iterator[Term]:
    """Its partners in the products that are said to be `I`, and what its form suggests."""
    for equation in search.asserted("eq"):
        for side, other in (equation.args, equation.args[::-1]):
            if has_op(other, "identity") and side.type == matrix.type:
                yield from _partners(letters(side), letters(matrix))
    if guess := _formal_inverse(matrix):
        yield guess


def _partners(word: Word, own: Word) -> Iterator[Term]:
    for turned in rotations(word):
        if turned[: len(own)] == own and len(turned) > len(own):
            yield joined(turned[len(own) :])


def _formal_inverse(matrix: Term) -> Term | None:
    def undone(part: Term) -> Term:
        return _formal_inverse(part) or inverse(part)

    match matrix:
        case App("identity"):
            return matrix
        case App("inverse", (inner,)):
            return inner
        case App("transpose", (inner,)):
            return transpose(undone(inner))
        case App("neg", (inner,)):
            return neg(undone(inner))
        case App("smul", (scalar, inner)):
            return smul(div(1, scalar), undone(inner))
        case App("matmul", (left, right)) if left.type == right.type:
            return matmul(undone(right), undone(left))
        case App("matpow", (base, exponent)):
            return App("matpow", (undone(base), exponent), matrix.type)
    return None


@rule("eq", asserted=True, effort=Effort.ROUTINE, generations=1)
def _two_sided(atom: App, _: Search) -> Iterator[Fact]:
    """A one-sided inverse of a square matrix is an inverse on the other side too."""
    for (side, other), given in ((atom.args, "given0"), (atom.args[::-1], "given0.symm")):
        match side:
            case App("matmul", (left, right)) if left.type == right.type:
                if has_op(other, "identity"):
                    proof = theorem("Mat.mul_eq_one_comm", given)
                    yield stated(_is_inverse(right, left), proof, atom)


@rule("matpow", generations=3, ages=False)
def _powers(atom: App, search: Search) -> Iterator[Fact]:
    base, exponent = atom.args
    value = poly(exponent)
    if not value.degree:
        return

    def raised(amount: Term) -> App:
        return App("matpow", (base, amount), atom.type)

    main = raised((value - max(value.constant, 0)).term(INT))
    yield stated(eq(matmul(base, main), matmul(main, base)), call("Mat.mul_pow_comm"), work=1)
    for small in _SMALL_EXPONENTS if search.holds(le(exponent, _SMALL_EXPONENTS[-1])) else ():
        if not search.holds(ne(exponent, small)):
            proof = call("congrArg", call("Mat.pow", base), "given0")
            yield stated(eq(atom, raised(integer(small))), proof, eq(exponent, small))
    for other in search.atoms("matpow"):
        rest = value - poly(other.args[1])
        is_part = all(c > 0 for c in rest.terms.values()) and rest and poly(other.args[1]).degree
        if other.args[0] == base and is_part and (rest.degree or value.constant <= 0):
            amounts = other.args[1], rest.term(INT)
            proof = call("Mat.pow_add", *amounts, omega([le(0, each) for each in amounts]))
            yield stated(eq(atom, matmul(other, raised(amounts[1]))), proof, work=1)
