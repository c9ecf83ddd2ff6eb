"""Multiplying out a matrix expression.

    (A − 2B)ᵀ x   becomes   Aᵀ x + (−1)(2 (Bᵀ x))

The result is made of `+`, scalar multiples and `∑` over words: products, bracketed to the right,
of matrices and their transposes. Like terms are collected later, as numbers, under a trace.
"""

from functools import lru_cache

from leanside.proof.terms import App, Lambda, Matrix, Term
from leanside.prove.linalg.rewriting import RFL, Rewrite, because, inside
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import (
    FIRST,
    ONE,
    at,
    basis,
    columns,
    identity,
    inverse,
    matmul,
    offset,
    rows,
    shape,
    smul,
    total,
    transpose,
    zero_matrix,
)
from leanside.prove.polynomials import TooLargeError, key, poly
from leanside.prove.shorthand import add, has_op, le, neg

_MAX_EXPONENT = 8
_MAX_WORDS = 64


@lru_cache(maxsize=1 << 12)
def expanded(matrix: Term, scope: Scope) -> Rewrite:
    if (step := _spelled_out(matrix, scope)) is not None:
        return step.then(lambda result: expanded(result, scope))
    match matrix:
        case App("add", (left, right)):
            return inside(matrix, expanded(left, scope), expanded(right, scope))
        case App("smul", (_, inner)):
            return inside(matrix, None, expanded(inner, scope))
        case App("sum"):
            return scope.under(matrix, expanded)
        case App("transpose", (inner,)):
            return inside(matrix, expanded(inner, scope)).then(lambda t: _transposed(t, scope))
        case App("matmul", (left, right)):
            first, second = expanded(left, scope), expanded(right, scope)
            if _count(first.result) * _count(second.result) > _MAX_WORDS:
                raise TooLargeError
            return inside(matrix, first, second).then(lambda t: _multiplied(t, scope))
    return Rewrite(matrix)


def _count(matrix: Term) -> int:
    match matrix:
        case App("add", (left, right)):
            return _count(left) + _count(right)
        case App("smul", (_, inner)) | App("sum", (_, _, Lambda(_, inner))):
            return _count(inner)
    return 1


def _spelled_out(matrix: Term, scope: Scope) -> Rewrite | None:
    match matrix:
        case App("sub", (left, right)):
            return because("Mat.sub_eq_add_smul", add(left, smul(neg(ONE), right)))
        case App("neg", (inner,)):
            return because("Mat.neg_eq_smul", smul(neg(ONE), inner))
        case App("column", (inner, index)):
            return because("Mat.column_eq_mul", matmul(inner, basis(columns(inner), index)))
        case App("row", (inner, index)):
            return because("Mat.row_eq_mul", matmul(transpose(basis(rows(inner), index)), inner))
        case App("of_columns", (vectors,)):
            index, size = scope.unused, columns(matrix)
            body = matmul(at(vectors, index), transpose(basis(size, index)))
            return because("Rewrite.ofColumns_eq_sum", total(FIRST, size, index, body))
        case App("diag", (entries,)):
            index, unit = scope.unused, basis(rows(matrix), scope.unused)
            body = smul(at(entries, index), matmul(unit, transpose(unit)))
            return because("Rewrite.diag_eq_sum", total(FIRST, rows(matrix), index, body))
        case App("vec"):
            return _stacked(matrix, scope)
        case App("inverse", (inner,)):
            return _inverse(inner, scope)
        case App("matpow", (App("transpose", (base,)), exponent), type_):
            return because("Mat.pow_transpose", transpose(App("matpow", (base, exponent), type_)))
        case App("matpow", (base, exponent)):
            return _power(base, exponent, scope)
    return None


def _stacked(vector: App, scope: Scope) -> Rewrite | None:
    def vec(matrix: Term) -> App:
        return App("vec", (matrix,), vector.type)

    match vector.args[0]:
        case App("zero_matrix"):
            return because("Mat.vec_zero", zero_matrix(shape(vector)))
        case App("add", (left, right)):
            return because("Mat.vec_add", add(vec(left), vec(right)))
        case App("smul", (scalar, inner)):
            return because("Mat.vec_smul", smul(scalar, vec(inner)))
    step = expanded(vector.args[0], scope)
    return None if step.proof is RFL else because("congrArg Mat.vec", vec(step.result), step.proof)


def _inverse(matrix: Term, scope: Scope) -> Rewrite | None:
    """Of a matrix and its transpose, only the one that comes first is inverted."""
    if (step := expanded(matrix, scope)).proof is not RFL:
        return inside(inverse(matrix), step)
    turned = expanded(transpose(matrix), scope)
    if min(key(matrix), key(turned.result), key=lambda name: (len(name), name)) == key(matrix):
        return None
    flip = because("Rewrite.inv_flip", transpose(inverse(transpose(matrix))))
    return flip.then(inside(flip.result, inside(inverse(transpose(matrix)), turned)))


def _power(base: Term, exponent: Term, scope: Scope) -> Rewrite | None:
    value = poly(exponent)
    if exponent == offset(exponent, 0) and not value:
        return because("Mat.pow_zero", identity(rows(base)))
    lower = offset(exponent, -1)
    if 0 < value.constant <= _MAX_EXPONENT and (proof := scope.expects(le(0, lower))):
        rest = App("matpow", (base, lower), base.type)
        return because("Mat.pow_succ", matmul(rest, base), lower, proof)
    return None


def _transposed(term: Term, scope: Scope) -> Rewrite:
    """The transpose of an expanded expression."""
    assert isinstance(term, App)
    match term.args[0]:
        case App("transpose", (inner,)):
            return because("Mat.transpose_transpose", inner)
        case App("zero_matrix"):
            return because("Mat.transpose_zero", zero_matrix(shape(term)))
        case App("identity") as same:
            return because("Mat.transpose_one", same)
        case App("inverse", (inner,)) as same:
            turned = expanded(transpose(inner), scope)
            if turned.result != inner:
                return Rewrite(term)
            return because("Rewrite.inv_symmetric", same, turned.proof)
        case App("add", (left, right)):
            step = because("Mat.transpose_add", add(transpose(left), transpose(right)))
        case App("smul", (scalar, inner)):
            step = because("Mat.transpose_smul", smul(scalar, transpose(inner)))
        case App("matmul", (left, right)):
            step = because("Mat.transpose_mul", matmul(transpose(right), transpose(left)))
        case App("sum", (low, high, function)):
            body = transpose(at(function, scope.unused))
            step = because("Mat.transpose_sum", total(low, high, scope.unused, body))
        case _:
            return Rewrite(term)
    return step.then(lambda result: expanded(result, scope))


def _multiplied(term: Term, scope: Scope) -> Rewrite:
    """The product of two expanded expressions."""
    assert isinstance(term, App)
    left, right = term.args
    if has_op(left, "identity"):
        return because("Mat.one_mul", right)
    if has_op(right, "identity"):
        return because("Mat.mul_one", left)
    for factor, lemma in ((left, "Mat.zero_mul"), (right, "Mat.mul_zero")):
        if has_op(factor, "zero_matrix"):
            return because(lemma, zero_matrix(Matrix(rows(left), columns(right))))
    step = _distributed(left, right, scope)
    return step.then(lambda result: expanded(result, scope)) if step else Rewrite(term)


def _distributed(left: Term, right: Term, scope: Scope) -> Rewrite | None:
    index = scope.unused
    match left, right:
        case App("add", (first, second)), _:
            return because("Mat.add_mul", add(matmul(first, right), matmul(second, right)))
        case App("smul", (scalar, inner)), _:
            return because("Mat.smul_mul", smul(scalar, matmul(inner, right)))
        case App("sum", (low, high, function)), _:
            body = matmul(at(function, index), right)
            return because("Mat.sum_mul", total(low, high, index, body))
        case _, App("add", (first, second)):
            return because("Mat.mul_add", add(matmul(left, first), matmul(left, second)))
        case _, App("smul", (scalar, inner)):
            return because("Mat.mul_smul", smul(scalar, matmul(left, inner)))
        case _, App("sum", (low, high, function)):
            body = matmul(left, at(function, index))
            return because("Mat.mul_sum", total(low, high, index, body))
        case App("matmul", (first, rest)), _:
            return because("Mat.mul_assoc", matmul(first, matmul(rest, right)))
    return None
