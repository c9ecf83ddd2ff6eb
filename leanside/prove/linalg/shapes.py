"""Building sums and matrix expressions, and taking them apart."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce

from leanside.notation.notions import between, build
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Lambda,
    Matrix,
    Term,
    Var,
    for_all,
    free_variables,
    implies,
    integer,
    subterms,
)
from leanside.prove.polynomials import Monomial, Poly, poly
from leanside.prove.shorthand import add, has_op, number

FIRST = integer(1)
ZERO, ONE = number(0, REAL), number(1, REAL)

ROOT_NORMS = {"norm2": "Mat.norm2", "frobenius": "Mat.frobenius"}
NORMS = {**ROOT_NORMS, "norm1": "Mat.norm1", "norm_inf": "Mat.normInf"}
TRACES = ("trace", "scalar", "inner")

# A product of matrices, as its factors. None of them is itself a sum, multiple or product.
Word = tuple[Term, ...]


def is_matrix(term: Term) -> bool:
    return isinstance(term.type, Matrix)


def shape(matrix: Term) -> Matrix:
    assert isinstance(matrix.type, Matrix)
    return matrix.type


def rows(matrix: Term) -> Term:
    return shape(matrix).rows


def columns(matrix: Term) -> Term:
    return shape(matrix).columns


def real(op: str, *args: Term) -> App:
    return App(op, args, REAL)


def matmul(left: Term, right: Term) -> App:
    return App("matmul", (left, right), Matrix(rows(left), columns(right)))


def transpose(matrix: Term) -> App:
    return App("transpose", (matrix,), Matrix(columns(matrix), rows(matrix)))


def inverse(matrix: Term) -> App:
    return App("inverse", (matrix,), matrix.type)


def smul(scalar: Term, matrix: Term) -> App:
    return App("smul", (scalar, matrix), matrix.type)


def basis(size: Term, index: Term) -> App:
    return App("basis", (index,), Matrix(size, FIRST))


def identity(size: Term) -> App:
    return App("identity", (), Matrix(size, size))


def zero_matrix(type_: Matrix) -> App:
    return App("zero_matrix", (), type_)


def norm(matrix: Term) -> App:
    """The 2-norm of a vector, or the Frobenius norm of any other matrix."""
    return real("norm2" if columns(matrix) == FIRST else "frobenius", matrix)


def choice(condition: Term, then: Term, otherwise: Term = ZERO) -> App:
    return App("ite", (condition, then, otherwise), then.type)


@lru_cache(maxsize=1 << 14)
def at(function: Term, argument: Term) -> Term:
    if isinstance(function, Lambda) and function.var == argument:
        return function.body
    return build("apply", function, argument)


def total(low: Term, high: Term, index: Var, body: Term) -> App:
    return App("sum", (low, high, Lambda(index, body)), body.type)


def is_sum(term: Term) -> bool:
    return has_op(term, "sum") and term.type is REAL


def offset(index: Term, amount: int) -> Term:
    """`index + amount`, tidied if `omega` can still tell that it is the same."""
    if not is_linear(index):
        return add(index, amount)
    return (poly(index) + amount).term(INT)


@lru_cache(maxsize=1 << 10)
def is_linear(index: Term) -> bool:
    return all(poly(part).degree <= 1 for part in subterms(index) if part.type is INT)


def mentions(term: Term, *variables: Var) -> bool:
    free = free_variables(term)
    return any(var in free for var in variables)


def written(monomial: Monomial) -> Term:
    return Poly({monomial: 1}).term(REAL)


def letters(product: Term) -> Word:
    if isinstance(product, App) and product.op == "matmul":
        return letters(product.args[0]) + letters(product.args[1])
    return (product,)


def joined(word: Sequence[Term]) -> Term:
    """The product of a word, bracketed to the right."""
    return reduce(lambda rest, letter: matmul(letter, rest), reversed(word))


def flipped(word: Word) -> Word:
    """The transpose of a word."""
    return tuple(map(_flipped, reversed(word)))


def _flipped(letter: Term) -> Term:
    if isinstance(letter, App) and letter.op == "transpose":
        return letter.args[0]
    return letter if has_op(letter, "identity") else transpose(letter)


def rotations(word: Word) -> Iterator[Word]:
    return (word[k:] + word[:k] for k in range(len(word)))


def range_of(index: Var, guards: Sequence[Term]) -> tuple[Term, Term] | None:
    """The ends of the range, if the guards say just that the index is in one."""
    match guards:
        case [App("le", (low, first)), App("le", (second, high))] if first == second == index:
            return low, high
    return None


def each(low: Term, high: Term, index: Var, statement: Term) -> Term:
    return for_all([index], implies([between(low, index, high)], statement))
