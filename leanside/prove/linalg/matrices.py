"""Statements about whole matrices: equality, inverses, definiteness and eigenvectors."""

from collections.abc import Iterator
from itertools import combinations, product

from leanside.notation.notions import bound, build
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, App, Term, free_variables, prop, subterms
from leanside.prove.facts import Fact
from leanside.prove.linalg.rewriting import call, stated, theorem
from leanside.prove.linalg.shapes import (
    FIRST,
    NORMS,
    TRACES,
    basis,
    columns,
    flipped,
    identity,
    is_matrix,
    joined,
    letters,
    matmul,
    norm,
    real,
    rows,
    shape,
    transpose,
    zero_matrix,
)
from leanside.prove.linalg.surroundings import indices, is_normal, mentions_entries, unknowns
from leanside.prove.linalg.termwise import each
from leanside.prove.polynomials import key
from leanside.prove.shorthand import eq, has_op, iff, le, lt, ne, sub
from leanside.prove.theory import Search, rule, survey

_MAX_INDICES = 3


@rule("eq", asserted=False, ages=False)
def _equal_entries(atom: App, _: Search) -> Iterator[Fact]:
    left, right = atom.args
    if not is_matrix(left):
        return
    i, j = bound("i", INT, atom), bound("j", INT, atom)
    row, column = (FIRST if rows(left) == FIRST else i), (FIRST if columns(left) == FIRST else j)
    premise: Term = eq(real("entry", left, row, column), real("entry", right, row, column))
    if column == j:
        premise = each(FIRST, columns(left), j, premise)
    if row == i:
        premise = each(FIRST, rows(left), i, premise)
    lemmas = {(i, j): "ext", (i, FIRST): "vector_ext", (FIRST, j): "row_ext"}
    yield stated(atom, call(f"Mat.{lemmas.get((row, column), 'scalar_ext')} given0"), premise)


@survey("entry", "sum", effort=Effort.ROUTINE)
def _entries_of_equations(search: Search) -> Iterator[Fact]:
    """Read an equation between products of matrices at the indices that have been met."""
    for atom in search.asserted("eq") if mentions_entries(search) else ():
        if not is_matrix(atom.args[0]) or not any(has_op(side, "matmul") for side in atom.args):
            continue
        met = _free_indices(search, atom)[:_MAX_INDICES]
        left, right = atom.args
        places = ([FIRST] if size == FIRST else met for size in (rows(left), columns(left)))
        for place in product(*places):
            if search.once("entry", key(atom), *map(key, place)):
                claim = eq(real("entry", left, *place), real("entry", right, *place))
                yield stated(claim, call("Rewrite.entry given0"), atom, work=1)


def _free_indices(search: Search, about: Term) -> list[Term]:
    """Those of `indices`, and the variables that are subscripts inside the claim's sums."""
    parts = (part for part in subterms(search.claim) if isinstance(part, App))
    subscripts = (arg for part in parts if part.op == "entry" for arg in part.args[1:])
    free = [arg for arg in subscripts if arg in free_variables(search.claim)]
    return list(dict.fromkeys([*free, *indices(search, about, generations=2)]))


@survey(*NORMS, "trace", effort=Effort.ROUTINE)
def _zero_norms(search: Search) -> Iterator[Fact]:
    """A matrix is 0 just if its norm is."""
    norms = [atom for atom in search.atoms(*NORMS) if search.generation(atom) < 3]
    for atom in search.wanted("eq"):
        left, right = atom.args[::-1] if has_op(atom.args[0], "zero_matrix") else atom.args
        if not is_matrix(left) or not search.once("zero", key(atom), len(norms)):
            continue
        if has_op(right, "zero_matrix"):
            lengths = [length for length in norms if length.args[0].type == left.type]
            lengths = [length for length in lengths if unknowns(length) & unknowns(left)]
            yield from map(_zero_norm, lengths)
            if search.atoms(*TRACES):
                yield _zero_norm(norm(left))
        elif search.atoms(*TRACES) or norms:
            differences = (key(sub(left, right)), key(sub(right, left)))
            yield from (_zero_norm(n) for n in norms if key(n.args[0]) in differences)


def _zero_norm(length: App) -> Fact:
    matrix = length.args[0]
    claim = iff(eq(length, 0), eq(matrix, zero_matrix(shape(matrix))))
    return stated(claim, theorem(f"{NORMS[length.op]}_eq_zero", "_"))


@rule("inverse")
def _inverse(atom: App, search: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    unit, invertible = identity(rows(matrix)), prop("invertible", matrix)
    for lemma, factors in (("mul_inv", (matrix, atom)), ("inv_mul", (atom, matrix))):
        yield stated(eq(matmul(*factors), unit), call(f"Mat.Invertible.{lemma} given0"), invertible)
    orthogonal = prop("orthogonal", matrix)
    if key(orthogonal) in map(key, search.asserted("orthogonal")):
        yield stated(
            eq(atom, transpose(matrix)), theorem("Mat.Orthogonal.inv_eq", "given0"), orthogonal
        )


@rule("eq", asserted=False, effort=Effort.ROUTINE, generations=1)
def _unique_inverse(atom: App, _: Search) -> Iterator[Fact]:
    for inverse, other in (atom.args, atom.args[::-1]):
        if isinstance(inverse, App) and inverse.op == "inverse":
            matrix, unit = inverse.args[0], identity(rows(other))
            products = eq(matmul(matrix, other), unit), eq(matmul(other, matrix), unit)
            proof = theorem("Mat.inv_eq_of_mul_eq_one", "given0 given1")
            yield stated(eq(inverse, other), proof, *products)


@survey("invertible", effort=Effort.ROUTINE)
def _cancelled(search: Search) -> Iterator[Fact]:
    """Multiply an equation by the inverse of a factor at either end of it."""
    for invertible, atom in product(search.asserted("invertible"), search.asserted("eq")):
        matrix = invertible.args[0]
        if not is_matrix(atom.args[0]) or search.generation(atom) > 1:
            continue
        inverse, words = build("inverse", matrix), [letters(side) for side in atom.args]
        if any(has_op(letter, "inverse", "identity") for word in words for letter in word):
            continue
        if any(word[0] == matrix and word[1:] for word in words) and search.once(
            invertible, atom, 0
        ):
            claim = eq(*(matmul(inverse, side) for side in atom.args))
            yield stated(claim, call("Rewrite.matmul rfl given0"), atom, work=1)
        if any(word[-1] == matrix and word[1:] for word in words) and search.once(
            invertible, atom, 1
        ):
            claim = eq(*(matmul(side, inverse) for side in atom.args))
            yield stated(claim, call("Rewrite.matmul given0 rfl"), atom, work=1)


@rule("invertible", asserted=False, effort=Effort.ROUTINE, generations=1)
def _likely_inverses(atom: App, _: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    word, unit = letters(matrix), identity(rows(matrix))
    guesses = [transpose(matrix)]
    if all(letter.type == matrix.type for letter in word) and not has_op(matrix, "add", "sub"):
        if len(word) > 1 or has_op(matrix, "transpose"):
            guesses.append(joined([build("inverse", letter) for letter in reversed(word)]))
    for guess in guesses:
        products = eq(matmul(matrix, guess), unit), eq(matmul(guess, matrix), unit)
        yield stated(atom, call("Exists.intro", guess, "⟨given0, given1⟩"), *products, work=1)


@survey("psd", "positive_definite")
def _quadratic_forms(search: Search) -> Iterator[Fact]:
    """A semidefinite matrix, at each vector that stands on both sides of something."""
    for atom in search.asserted("psd", "positive_definite"):
        matrix = atom.args[0]
        for vector, effort in _vectors(search):
            if rows(vector) != rows(matrix) or not search.once("form", key(atom), key(vector)):
                continue
            form = real("scalar", matmul(matmul(transpose(vector), matrix), vector))
            if atom.op == "psd":
                yield stated(le(0, form), call("given0", vector), atom, effort=effort, work=1)
            else:
                nonzero = ne(vector, zero_matrix(shape(vector)))
                proof = call("given0", vector, "given1")
                yield stated(lt(0, form), proof, atom, nonzero, effort=effort, work=1)


def _vectors(search: Search) -> Iterator[tuple[Term, Effort]]:
    for atom in search.atoms("trace"):
        word = letters(atom.args[0])
        if search.generation(atom) < 4 and rows(word[0]) == FIRST and is_normal(atom):
            for size in range(1, len(word) // 2 + 1):
                if flipped(word[-size:]) == word[:size]:
                    yield joined(word[-size:]), Effort.IMMEDIATE
    for atom in search.atoms("entry") if search.effort is Effort.INVENTIVE else ():
        matrix, row, column = atom.args
        if row == column and rows(matrix) == columns(matrix) and not search.generation(atom):
            yield basis(rows(matrix), row), Effort.INVENTIVE


@survey("psd", "positive_definite", effort=Effort.ROUTINE)
def _known_signs(search: Search) -> Iterator[Fact]:
    for atom in search.asserted("psd", "positive_definite"):
        matrix = atom.args[0]
        for pair in search.asserted("eigenpair", "eigenvalue"):
            if key(pair.args[0]) == key(matrix) and search.once("eigenvalue", atom, pair):
                value = "⟨_, given1⟩" if pair.op == "eigenpair" else "given1"
                sign, lemma = (
                    (le, "PosSemidef.eigenvalue_nonneg")
                    if atom.op == "psd"
                    else (lt, "PosDef.eigenvalue_pos")
                )
                yield stated(
                    sign(0, pair.args[1]), theorem(f"Mat.{lemma}", "given0", value), atom, pair
                )
        if atom.op == "positive_definite" and search.once("semidefinite", atom):
            yield stated(prop("psd", matrix), theorem("Mat.PosDef.posSemidef", "given0"), atom)


@survey("symmetric", effort=Effort.ROUTINE)
def _orthogonal_eigenvectors(search: Search) -> Iterator[Fact]:
    for symmetric in search.asserted("symmetric"):
        pairs = [
            p for p in search.asserted("eigenpair") if key(p.args[0]) == key(symmetric.args[0])
        ]
        for first, second in combinations(pairs, 2):
            if search.once("orthogonal", first, second):
                claim = eq(real("inner", first.args[2], second.args[2]), 0)
                proof = theorem("Mat.Symmetric.inner_eq_zero", "given0 given1 given2 given3")
                yield stated(
                    claim, proof, symmetric, first, second, ne(first.args[1], second.args[1])
                )


@rule("diagonal", asserted=True)
def _diagonal(atom: App, _: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    yield stated(eq(transpose(matrix), matrix), theorem("Mat.Diagonal.symmetric", "given0"), atom)
