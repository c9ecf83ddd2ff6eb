"""One step towards the normal form of a trace, an inner product or an entry.

Every number that is linear in a matrix is a trace: `⟨x, y⟩ = tr(xᵀy)` and `Aᵢⱼ = tr(eᵢᵀ A eⱼ)`.
Sums and multiples come out, and of the words with one trace (rotations, and their transposes) the
least is kept. By entries, products are written out as sums instead. `None` means that it is done.
"""

from leanside.notation.notions import between
from leanside.proof.terms import App, Term, conjunction, subterms
from leanside.prove.linalg.indicators import expected
from leanside.prove.linalg.rewriting import RFL, Rewrite, backwards, because, inside, theorem
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import (
    FIRST,
    ONE,
    ZERO,
    Word,
    at,
    basis,
    choice,
    columns,
    flipped,
    joined,
    letters,
    matmul,
    real,
    rotations,
    rows,
    total,
    transpose,
)
from leanside.prove.linalg.words import expanded
from leanside.prove.polynomials import key
from leanside.prove.shorthand import add, eq, has_op, mul, neg, sub


def trace_step(term: App, scope: Scope) -> Rewrite | None:
    matrix = term.args[0]
    match matrix:
        case App("matmul", (App("transpose", (App("vec", (left,)),)), App("vec", (right,)))):
            return because("Mat.inner_vec", real("inner", left, right))
    by_entries = scope.by_entries and not any(has_op(part, "vec") for part in subterms(matrix))
    if by_entries or has_op(matrix, "identity", "diag", "of_entries"):
        return _diagonal_sum(matrix, scope)
    if (step := expanded(matrix, scope)).proof is not RFL:
        return inside(term, step)
    match matrix:
        case App("zero_matrix"):
            return because("Mat.trace_zero", ZERO)
        case App("add", (left, right)):
            return because("Mat.trace_add", add(real("trace", left), real("trace", right)))
        case App("smul", (scalar, inner)):
            return because("Mat.trace_smul", mul(scalar, real("trace", inner)))
        case App("sum", (low, high, function)):
            body = real("trace", at(function, scope.unused))
            return because("Mat.trace_sum", total(low, high, scope.unused, body))
    return _word_step(letters(matrix))


def _diagonal_sum(matrix: Term, scope: Scope) -> Rewrite:
    match matrix:
        case App("matmul", (App("transpose", (App("basis", (row,)),)), vector)):
            return backwards("Mat.vector_get_eq_trace", real("entry", vector, row, FIRST))
    if rows(matrix) == FIRST:
        return because("Mat.trace_eq_get", real("entry", matrix, FIRST, FIRST))
    index = scope.unused
    diagonal = total(FIRST, rows(matrix), index, real("entry", matrix, index, index))
    return because("Mat.trace_def", diagonal, "_")


def _word_step(word: Word) -> Rewrite | None:
    if rows(word[0]) == FIRST:
        for cut in range(1, len(word)):
            if rows(word[cut]) == FIRST:
                return _factored(word, cut)
    if entry := _as_entry(word):
        return entry
    least = min([*rotations(word), *rotations(flipped(word))], key=_rank)
    if _rank(least) == _rank(word):
        return None
    if _rank(least) not in map(_rank, rotations(word)):
        return backwards("Mat.trace_transpose", real("trace", transpose(joined(word))))
    turned = real("trace", matmul(joined(word[1:]), word[0]))
    return Rewrite(turned, theorem("Mat.trace_mul_comm"))


def _rank(word: Word) -> tuple[bool, bool, bool, list[str]]:
    """Products that are numbers come first, and of those the ones that are entries."""
    is_number, is_entry = rows(word[0]) == FIRST, _row_index(word[0]) is not None
    return not is_number, not is_entry, len(word) == 1 == _transposes(word), [*map(key, word)]


def _transposes(word: Word) -> int:
    return sum(has_op(letter, "transpose") for letter in word)


def _row_index(letter: Term) -> Term | None:
    match letter:
        case App("transpose", (App("basis", (index,)),)):
            return index
    return None


def _as_entry(word: Word) -> Rewrite | None:
    match _row_index(word[0]), word[1:]:
        case None, _:
            return None
        case row, (vector,) if row:
            return backwards("Mat.vector_get_eq_trace", real("entry", vector, row, FIRST))
        case row, (matrix, App("basis", (column,))) if row:
            return backwards("Mat.get_eq_trace", real("entry", matrix, row, column))
    return None


def _factored(word: Word, cut: int) -> Rewrite:
    """`tr(xᵀy zᵀw) = tr(xᵀy) tr(zᵀw)`."""
    front, regrouped = word[0], Rewrite(joined(word))
    for position in range(1, cut):
        front = matmul(front, word[position])
        step = backwards("Mat.mul_assoc", matmul(front, joined(word[position + 1 :])))
        regrouped = regrouped.then(step)
    product = mul(real("trace", front), real("trace", joined(word[cut:])))
    whole = inside(real("trace", joined(word)), regrouped)
    return whole.then(because("Mat.trace_mul_scalar", product))


def entry_step(term: App, scope: Scope) -> Rewrite | None:
    matrix, row, column = term.args

    def same(other: Term) -> Term:
        return real("entry", other, row, column)

    match matrix:
        case App("zero_matrix"):
            return because("Mat.get_zero", ZERO)
        case App("add" | "sub" as op, (left, right)):
            return because(f"Mat.get_{op}", (add if op == "add" else sub)(same(left), same(right)))
        case App("neg", (inner,)):
            return because("Mat.get_neg", neg(same(inner)))
        case App("smul", (scalar, inner)):
            return because("Mat.get_smul", mul(scalar, same(inner)))
        case App("transpose", (inner,)):
            return because("Mat.get_transpose", real("entry", inner, column, row))
        case App("sum", (low, high, function)):
            body = same(at(function, scope.unused))
            return because("Mat.get_sum", total(low, high, scope.unused, body))
        case App("matmul"):
            return _product_entry(matrix, row, column, scope)
        case App("matpow" | "inverse" | "vec"):
            step = expanded(matrix, scope)
            return None if step.proof is RFL else inside(term, step, None, None)
        case App():
            return _given_entry(matrix, row, column, scope)
    return None


def _product_entry(product: App, row: Term, column: Term, scope: Scope) -> Rewrite:
    left, right = product.args
    if isinstance(right, App) and right.op == "basis" and column == FIRST:
        return because("Mat.get_mul_basis", real("entry", left, row, *right.args))
    if scope.by_entries:
        index = scope.unused
        body = mul(real("entry", left, row, index), real("entry", right, index, column))
        return because("Mat.get_mul", total(FIRST, columns(left), index, body))
    if rows(product) == row == FIRST == column == columns(product):
        return backwards("Mat.trace_eq_get", real("trace", product))
    if rows(product) == row == FIRST:
        word = joined(entry_word(transpose(product), column, row))
        step = backwards("Mat.get_transpose", real("entry", transpose(product), column, row))
        return step.then(because("Mat.vector_get_eq_trace", real("trace", word)))
    lemma = "Mat.vector_get_eq_trace" if columns(product) == column == FIRST else "Mat.get_eq_trace"
    return because(lemma, real("trace", joined(entry_word(product, row, column))))


def entry_word(matrix: Term, row: Term, column: Term) -> Word:
    """The word whose trace is an entry."""
    word = (transpose(basis(rows(matrix), row)), matrix)
    return word if columns(matrix) == column == FIRST else (*word, basis(columns(matrix), column))


def _given_entry(matrix: App, row: Term, column: Term, scope: Scope) -> Rewrite | None:
    """An entry of a matrix that is given by its entries. Indices are expected to be in range."""
    in_row, in_column = between(FIRST, row, rows(matrix)), between(FIRST, column, columns(matrix))
    match matrix.op, matrix.args:
        case "identity", _:
            lemma, tests, value = "one", [eq(row, column), in_row], ONE
        case "diag", (diagonal,):
            lemma, tests, value = "diag", [eq(row, column), in_row], at(diagonal, row)
        case "basis", (index,):
            lemma, tests, value = "basis", [eq(row, index), eq(column, FIRST), in_row], ONE
        case "ones", _:
            lemma, tests, value = "ones", [eq(column, FIRST), in_row], ONE
        case "of_entries", (entries,):
            lemma, tests, value = "of", [in_row, in_column], at(at(entries, row), column)
        case "of_columns", (vectors,):
            lemma, tests, value = (
                "ofColumns",
                [in_column],
                real("entry", at(vectors, column), row, FIRST),
            )
        case "column", (whole, index):
            lemma, tests, value = "column", [eq(column, FIRST)], real("entry", whole, row, index)
        case "row", (whole, index):
            lemma, tests, value = "row", [eq(row, FIRST)], real("entry", whole, index, column)
        case _:
            return None
    step = because(f"Mat.get_{lemma}", choice(conjunction(tests), value))
    return step.then(lambda result: expected(result, scope))
