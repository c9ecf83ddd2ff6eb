"""Orthonormal bases, eigenvectors of symmetric matrices, and the spectral theorem.

    v₀, …, vₙ₋₁ orthonormal in ℝⁿ      gives   ∑ vᵢvᵢᵀ = I

As a law, that one equation expands any vector or matrix in the basis: Parseval's identity and
`A = ∑ λᵢvᵢvᵢᵀ` come out of the normal form.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from leanside.notation.notions import between, bound
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Lambda,
    Term,
    Var,
    conjunction,
    conjuncts,
    exists,
    for_all,
    implies,
    prop,
    substitute,
    subterms,
)
from leanside.prove.facts import Fact, fact
from leanside.prove.linalg.patterns import laws_in
from leanside.prove.linalg.rewriting import stated, theorem
from leanside.prove.linalg.shapes import (
    FIRST,
    TRACES,
    at,
    flipped,
    identity,
    letters,
    matmul,
    mentions,
    range_of,
    real,
    rows,
    smul,
    total,
    transpose,
)
from leanside.prove.linalg.surroundings import is_present, normal_form, unknowns
from leanside.prove.linalg.termwise import each
from leanside.prove.polynomials import Poly, key, poly
from leanside.prove.shorthand import add, eq, has_op, le, lt, mul, ne, sub
from leanside.prove.theory import Search, rule, survey

_OF_ALL_VECTORS = ("sum", "of_columns", "orthonormal", "eigenvalue")


class _Eigenvectors(NamedTuple):
    """`matrix (vectors i) = (values i) (vectors i)` may hold for `i` from `low` to `high`."""

    matrix: Term
    low: Term
    high: Term
    values: Lambda
    vectors: Lambda

    def each(self, statement: Callable[[Term, Term], Term]) -> Term:
        i = bound("i", INT, *self)
        return each(self.low, self.high, i, statement(at(self.values, i), at(self.vectors, i)))

    @property
    def equations(self) -> Term:
        return self.each(lambda value, v: eq(matmul(self.matrix, v), smul(value, v)))


def _families(search: Search) -> Iterator[_Eigenvectors]:
    for source in search.hypotheses:
        for law in laws_in(source):
            match law.variables, law.left, law.right:
                case [i], App("matmul", (matrix, v)), App("smul", (value, w)) if v == w:
                    if (ends := range_of(i, law.guards({}))) and not mentions(matrix, i):
                        named = bound("i", INT, source)
                        parts = (Lambda(named, substitute(t, {i: named})) for t in (value, v))
                        yield _Eigenvectors(matrix, *ends, *parts)


def _speaks_of_a_basis(search: Search) -> bool:
    """If so, the theorems are stated at once: without them, the search soon loses its way."""
    if search.rules.effort < Effort.ROUTINE:
        return False
    if any(has_op(part, *_OF_ALL_VECTORS) for part in subterms(search.claim)):
        return True
    own = unknowns(search.claim)
    related = (line for line in search.hypotheses if own & unknowns(line))
    return any(has_op(part, "of_columns") for line in related for part in subterms(line))


@rule("orthonormal", asserted=True, ages=False)
def _complete(atom: App, search: Search) -> Iterator[Fact]:
    low, high, vectors = atom.args
    i = bound("i", INT, atom)
    vector = at(vectors, i)
    count, outer = eq(sub(add(high, 1), low), rows(vector)), matmul(vector, transpose(vector))
    if not _speaks_of_a_basis(search) or not search.holds(count):
        return
    claim = eq(total(low, high, i, outer), identity(rows(vector)))
    proof = theorem("Mat.Orthonormal.sum_outer", "given0 given1")
    yield stated(claim, proof, atom, count, effort=Effort.ROUTINE)
    for family in _families(search):
        is_same = (family.low, family.high, _unapplied(family.vectors)) == atom.args
        if not is_same or not mentions(search.claim, *unknowns(family.matrix)):
            continue
        if eigen := search.prove(family.equations, Effort.IMMEDIATE):
            name = "Mat.Orthonormal.eq_sum_outer"
            claim = eq(family.matrix, total(low, high, i, smul(at(family.values, i), outer)))
            statement, template = implies([atom, count], claim), f"fun h k => {name} h k {{}}"
            yield fact(statement, template, eigen, effort=Effort.ROUTINE, theorem=name)


@survey("symmetric", effort=Effort.ROUTINE)
def _orthogonal_eigenvectors(search: Search) -> Iterator[Fact]:
    for symmetric in search.asserted("symmetric"):
        pairs = [p for p in search.asserted("eigenpair") if p.args[0] == symmetric.args[0]]
        for first, second in combinations(pairs, 2):
            cross = real("inner", first.args[2], second.args[2])
            if is_present(cross, search) and search.once("orthogonal", first, second):
                proof = theorem("Mat.Symmetric.inner_eq_zero", "given0 given1 given2 given3")
                distinct = ne(first.args[1], second.args[1])
                yield stated(eq(cross, 0), proof, symmetric, first, second, distinct)


@rule("symmetric", asserted=True, generations=1, ages=False)
def _orthonormal_eigenvectors(_: App, search: Search) -> Iterator[Fact]:
    if search.depth > 1 or not _speaks_of_a_basis(search):
        return
    for family in _families(search):
        matrix, low, high, values, vectors = family
        claim = prop("orthonormal", low, high, _unapplied(vectors))
        if not search.once("orthonormal", key(claim)) or _is_given(claim, search):
            continue
        i, j = bound("i", INT, *family), bound("j", INT, *family)
        premises = (
            prop("symmetric", matrix),
            family.equations,
            family.each(lambda _, v: eq(real("inner", v, v), 1)),
            each(low, high, i, each(add(i, 1), high, j, ne(at(values, i), at(values, j)))),
        )
        if proofs := _proofs(premises, search):
            name = "Mat.Symmetric.orthonormal"
            yield fact(claim, name + " {} {} {} {}", *proofs, effort=Effort.ROUTINE, theorem=name)


def _is_given(claim: Term, search: Search) -> bool:
    return any(key(part) == key(claim) for line in search.hypotheses for part in conjuncts(line))


def _proofs(statements: Sequence[Term], search: Search) -> list[Fact] | None:
    proofs = []
    for statement in statements:
        if not (proof := search.prove(statement, Effort.ROUTINE)):
            return None
        proofs.append(proof)
    return proofs


def _unapplied(function: Lambda) -> Term:
    match function.body:
        case App("apply", (family, index)) if index == function.var:
            return family
    return function


@survey("eigenvalue", "eigenpair", effort=Effort.ROUTINE)
def _all_eigenvalues(search: Search) -> Iterator[Fact]:
    """A basis of eigenvectors leaves room for no other eigenvalue."""
    for family, atom in product(_families(search), search.asserted("eigenvalue")):
        matrix, low, high, values, vectors = family
        basis_ = prop("orthonormal", low, high, _unapplied(vectors))
        if atom.args[0] == matrix and search.once("listed", atom, key(basis_)):
            i = bound("i", INT, atom, *family)
            listed = conjunction([between(low, i, high), eq(atom.args[1], at(values, i))])
            count = eq(sub(add(high, 1), low), rows(matrix))
            proof = theorem(
                "Mat.Orthonormal.exists_eq_of_eigenvalue", "given0 given1 given2 given3"
            )
            yield stated(exists([i], listed), proof, basis_, count, family.equations, atom)


@rule("psd", "positive_definite", asserted=False, effort=Effort.ROUTINE, generations=1)
def _signs_of_eigenvalues(atom: App, search: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    if _speaks_of_eigenvalues(search):
        value, is_strict = bound("λ", REAL, atom), atom.op != "psd"
        signs = _all(matrix, value, (lt if is_strict else le)(0, value))
        name = f"Mat.Symmetric.{'posDef' if is_strict else 'posSemidef'}_of_eigenvalues"
        yield stated(atom, theorem(name, "given0 given1"), prop("symmetric", matrix), signs)


def _all(matrix: Term, value: Var, statement: Term) -> Term:
    return for_all([value], implies([prop("eigenvalue", matrix, value)], statement))


def _speaks_of_eigenvalues(search: Search) -> bool:
    for part in (part for statement in search.hypotheses for part in subterms(statement)):
        match part:
            case App("eigenvalue" | "eigenpair"):
                return True
            case App("eq", (App("matmul", (_, vector)), App("smul", (_, same)))) if vector == same:
                return True
    return False


@rule("le", "lt", effort=Effort.ROUTINE, generations=1)
def _rayleigh(atom: App, search: Search) -> Iterator[Fact]:
    """Compare `xᵀAx` with `μ‖x‖²`, for the `μ` that stands on the other side."""
    if key(atom) != key(search.claim) or not _speaks_of_eigenvalues(search):
        return
    for name, order in (("quadratic_le", 1), ("le_quadratic", -1)):
        side, other = atom.args[::order]
        limit = _factor_of_length(other) if other.type is REAL else None
        for matrix, x in _forms(side):
            if limit:
                value, form = bound("λ", REAL, atom), real("inner", x, matmul(matrix, x))
                claim = le(*(form, mul(limit, real("inner", x, x)))[::order])
                premise = _all(matrix, value, le(*(value, limit)[::order]))
                proof = theorem(f"Mat.Symmetric.{name}", "given0 given1", x)
                yield stated(claim, proof, prop("symmetric", matrix), premise, effort=_cost(search))


def _cost(search: Search) -> Effort:
    is_cited = any("rayleigh" in name or "spectral" in name for name in search.rules.cited)
    return Effort.ROUTINE if is_cited else Effort.INVENTIVE


def _forms(side: Term) -> Iterator[tuple[Term, Term]]:
    for atom in poly(normal_form(side).result).atoms if side.type is REAL else ():
        if isinstance(atom.term, App) and atom.term.op == "trace":
            word = letters(atom.term.args[0])
            if len(word) == 3 and word[:1] == flipped(word[2:]) and rows(word[0]) == FIRST:
                yield flipped(word[1:2])[0] if has_op(word[1], "transpose") else word[1], word[2]


def _factor_of_length(side: Term) -> Term | None:
    """The `μ` of `μ‖x‖²`, or of a bare `μ`."""
    value = poly(side)
    if len(value.terms) != 1:
        return None
    rest = tuple(a for a in value.leading if not has_op(a.term, "norm2", *TRACES))
    return Poly({rest: value.terms[value.leading]}).term(REAL)
