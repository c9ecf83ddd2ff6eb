"""Orthonormal bases, eigenvectors of symmetric matrices, and the spectral theorem.

    v₀, …, vₙ₋₁ orthonormal in ℝⁿ      gives   ∑ vᵢvᵢᵀ = I

As a law, that one equation expands any vector or matrix in the basis: Parseval's identity and
`A = ∑ λᵢvᵢvᵢᵀ` come out of the normal form.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import combinations, permutations, product
from typing import NamedTuple

from leanside.notation.notions import between, bound
from leanside.notation.shapes import arguments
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
from leanside.prove.facts import Fact
from leanside.prove.linalg.patterns import laws_in
from leanside.prove.linalg.rewriting import Proof, call, for_each, given, omega, stated, theorem
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import (
    FIRST,
    ONE,
    TRACES,
    at,
    each,
    flipped,
    identity,
    is_matrix,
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
from leanside.prove.polynomials import Poly, key, poly
from leanside.prove.shorthand import add, eq, has_op, le, lt, mul, ne, sub
from leanside.prove.theory import Search, keep_folded, rule, survey

_OF_ALL_VECTORS = ("sum", "of_columns", "orthonormal", "eigenvalue")

# Its laws give each inner product that is met. Instances at all pairs of indices add nothing.
keep_folded("orthonormal", asserted=True)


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
    def are_orthonormal(self) -> Term:
        return prop("orthonormal", self.low, self.high, _unapplied(self.vectors))

    @property
    def are_enough(self) -> Term:
        return eq(sub(add(self.high, 1), self.low), rows(self.matrix))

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
    values = (value for line in search.hypotheses for value in arguments(line, "eigenvalue")[1:])
    if any(isinstance(value, Var) and mentions(search.claim, value) for value in values):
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
        k, scope = Scope.around(*family).enter(low, high)
        scaled = smul(at(family.values, k), at(vectors, k))
        if eigen := _read_off(matmul(family.matrix, at(vectors, k)), scaled, scope, search):
            claim = eq(family.matrix, total(low, high, i, smul(at(family.values, i), outer)))
            proof = theorem("Mat.Orthonormal.eq_sum_outer", "given0 given1", eigen)
            yield stated(claim, proof, atom, count, effort=Effort.ROUTINE)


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
    for family in _families(search):
        if not (_speaks_of_a_basis(search) or _expands(search) or _pairs_members(family, search)):
            continue
        matrix, low, high, values, vectors = family
        claim = family.are_orthonormal
        if not search.once("orthonormal", key(claim)) or _is_given(claim, search):
            continue
        i, scope = Scope.around(*family).enter(low, high)
        j, pairs = scope.enter(add(i, 1), high)
        vector, distinct = at(vectors, i), (at(values, i), at(values, j))
        parts = (
            _read_off(matmul(matrix, vector), smul(at(values, i), vector), scope, search),
            _read_off(real("inner", vector, vector), ONE, scope, search),
            _read_off(*distinct, pairs, search, differ=True),
        )
        apart = each(low, high, i, each(add(i, 1), high, j, ne(*distinct)))
        if parts[0] and parts[1]:
            shown = (*parts[:2], parts[2] or given(apart))
            proof = call(
                theorem("Mat.Symmetric.orthonormal", "(l :=", values, ")"),
                given(prop("symmetric", matrix)),
                *(part for part in shown if part),
            )
            yield stated(claim, proof, effort=Effort.ROUTINE)


def _expands(search: Search) -> bool:
    """Whether a letter of the claim occurs in a combination of vectors, as the c of `∑ cᵢvᵢ`."""
    sides = (side for line in search.hypotheses for side in arguments(line, "eq"))
    sums = (side for side in sides if is_matrix(side) and has_op(side, "sum"))
    return any(unknowns(side) & unknowns(search.claim) for side in sums)


def _pairs_members(family: _Eigenvectors, search: Search) -> bool:
    """Whether the claim has the inner product of two of them, under whatever names."""
    names = {sides[0]: sides[1] for line in search.hypotheses if (sides := arguments(line, "eq"))}
    owner = _unapplied(family.vectors)
    for part in subterms(search.claim):
        match part:
            case App("inner", (u, v)) | App(
                "scalar", (App("matmul", (App("transpose", (u,)), v)),)
            ):
                pair = {names.get(w, w) if isinstance(w, Var) else w for w in (u, v)}
                if [arguments(w, "apply")[:1] for w in pair] == [(owner,)] * 2:
                    return True
    return False


def _read_off(
    left: Term, right: Term, scope: Scope, search: Search, *, differ: bool = False
) -> Proof | None:
    """That two terms are equal, or differ, throughout a scope, if one hypothesis says just that."""
    laws = (law for line in search.hypotheses for law in laws_in(line))
    for law, order in product(laws, permutations(scope.indices)):
        op, exact = law.strongest
        if len(law.variables) != len(order) or op != ("lt" if differ else "eq"):
            continue
        values = dict(zip(law.variables, order, strict=True))
        sides = [key(substitute(side, values)) for side in (law.left, law.right)]
        if [key(left), key(right)] not in ((sides, sides[::-1]) if differ else (sides,)):
            continue
        if all(map(scope.shows, law.guards(values))):
            proof = exact.instance(values, omega())
            if not is_matrix(left):
                proof = call("by settle [", proof, "]")
            return reduce(lambda inner, i: for_each(i, inner), reversed(scope.indices), proof)
    return None


def _is_given(claim: Term, search: Search) -> bool:
    return any(key(part) == key(claim) for line in search.hypotheses for part in conjuncts(line))


def _unapplied(function: Lambda) -> Term:
    match function.body:
        case App("apply", (family, index)) if index == function.var:
            return family
    return function


@survey("eigenvalue", "eigenpair", effort=Effort.ROUTINE)
def _all_eigenvalues(search: Search) -> Iterator[Fact]:
    """A basis of eigenvectors leaves room for no other eigenvalue."""
    for family, atom in product(_families(search), search.asserted("eigenvalue")):
        matrix, low, high, values, _ = family
        is_basis, count = family.are_orthonormal, family.are_enough
        if atom.args[0] == matrix and search.once("listed", atom, key(is_basis)):
            i = bound("i", INT, atom, *family)
            listed = conjunction([between(low, i, high), eq(atom.args[1], at(values, i))])
            proof = theorem(
                "Mat.Orthonormal.exists_eq_of_eigenvalue", "given0 given1 given2 given3"
            )
            yield stated(exists([i], listed), proof, is_basis, count, family.equations, atom)


@rule("psd", "positive_definite", asserted=False, effort=Effort.ROUTINE, generations=1)
def _signs_of_eigenvalues(atom: App, search: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    if _speaks_of_eigenvalues(search):
        value, is_strict = bound("λ", REAL, atom), atom.op != "psd"
        signs = _all(matrix, value, (lt if is_strict else le)(0, value))
        name = f"Mat.Symmetric.{'posDef' if is_strict else 'posSemidef'}_of_eigenvalues"
        yield stated(atom, theorem(name, "given0 given1"), prop("symmetric", matrix), signs)


@rule("is_greatest", "is_least", asserted=False, generations=1, ages=False)
def _extreme_eigenvalue(atom: App, search: Search) -> Iterator[Fact]:
    """One of a full list of eigenvalues is the largest of all, if it is the largest listed."""
    match atom.args:
        case App("set_of", (Lambda(var, App("eigenvalue", (matrix, same))),)), best if var == same:
            for family in (f for f in _families(search) if f.matrix == matrix):
                yield from _extreme_in(family, atom, best, search)


def _extreme_in(family: _Eigenvectors, atom: App, best: Term, search: Search) -> Iterator[Fact]:
    order = 1 if atom.op == "is_greatest" else -1
    i, scope = Scope.around(*family).enter(family.low, family.high)
    scaled = smul(at(family.values, i), vector := at(family.vectors, i))
    equations = _read_off(matmul(family.matrix, vector), scaled, scope, search)
    equations = equations or given(family.equations)
    listed = theorem("Mat.Orthonormal.exists_eq_of_eigenvalue", "given0 given1", equations, "h")
    compared = "⟨i, inside, same⟩ => by settle [same, given3 i inside]"
    bounded = call("fun _ h => match", listed, "with |", compared)
    is_value = prop("eigenvalue", family.matrix, best)
    bounds = family.each(lambda value, _: le(*(value, best)[::order]))
    premises = family.are_orthonormal, family.are_enough, is_value, bounds
    yield stated(atom, call("And.intro given2", bounded), *premises, effort=Effort.ROUTINE)
    yield from filter(None, (search.prove(part, Effort.ROUTINE) for part in (is_value, bounds)))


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
