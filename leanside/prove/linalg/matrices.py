"""Statements about whole matrices: equality, inverses, definiteness and eigenvectors."""

from collections.abc import Iterator
from itertools import product

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    FALSE,
    INT,
    REAL,
    App,
    Lambda,
    Num,
    Term,
    Var,
    conjunction,
    free_variables,
    implies,
    instantiate,
    integer,
    prop,
    substitute,
    subterms,
)
from leanside.prove.facts import Fact
from leanside.prove.linalg.rewriting import call, given, stated, theorem
from leanside.prove.linalg.shapes import (
    FIRST,
    NORMS,
    TRACES,
    basis,
    columns,
    each,
    flipped,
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
from leanside.prove.linalg.surroundings import (
    indices,
    is_normal,
    is_present,
    normal_form,
    unknowns,
)
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import eq, has_op, iff, le, lt, ne, not_, sub
from leanside.prove.theory import Search, keep_folded, rule, survey

_MAX_ENTRIES = 16

keep_folded("diagonal", asserted=False)


@rule("eq", asserted=False, ages=False)
def _wanted_equation(atom: App, search: Search) -> Iterator[Fact]:
    if is_matrix(atom.args[0]) and not _is_side_issue(atom, search):
        if not _is_premise(atom, search):
            yield _equal_entries(atom)
    elif all(has_op(side, "entry") for side in atom.args) and not all(map(is_normal, atom.args)):
        # Arithmetic looks at a comparison only if the products in it show.
        yield _in_normal_form(atom)


def _in_normal_form(atom: App) -> Fact:
    steps = [normal_form(side) for side in atom.args]
    undone = (
        call("Eq.symm", call("show", eq(side, step.result), "from", step.proof))
        for side, step in zip(atom.args, steps, strict=True)
    )
    return stated(atom, call("Rewrite.eq given0", *undone), eq(*(s.result for s in steps)))


def _is_premise(atom: App, search: Search) -> bool:
    """Whether an equation is wanted only because a fact that gave it was then applied."""
    if key(atom) not in map(key, search.asserted("eq")):
        return False
    texts = (search.claim, *search.hypotheses)
    return not any(has_op(part, "iff") for text in texts for part in subterms(text)) and key(
        atom
    ) != key(search.claim)


@rule("eq", asserted=False, ages=False, effort=Effort.ROUTINE, generations=2)
def _denied_equation(atom: App, search: Search) -> Iterator[Fact]:
    """Matrices that differ do so in some entry."""
    if is_matrix(atom.args[0]) and _is_side_issue(atom, search):
        yield _equal_entries(atom)


def _is_side_issue(atom: App, search: Search) -> bool:
    """As the `v ≠ 0` of an eigenvector is, for most claims."""
    is_about_zero = any(has_op(side, "zero_matrix") for side in atom.args)
    if not is_about_zero or has_op(search.claim, "exists") or key(atom) == key(search.claim):
        return False
    return bool(search.generation(atom)) or search.holds(not_(atom))


def _few_places(matrix: Term) -> list[tuple[Term, ...]]:
    """The row and column of each entry of a small matrix whose size is known."""
    match rows(matrix), columns(matrix):
        case Num(m), Num(n) if 1 < m * n <= _MAX_ENTRIES and m > 0:
            ranges = (map(integer, range(1, int(size) + 1)) for size in (m, n))
            return list(product(*ranges))
    return []


def _each_entry(atom: App, places: list[tuple[Term, ...]]) -> Fact:
    equations = (eq(*(real("entry", side, *place) for side in atom.args)) for place in places)
    cases = (
        " ∨ ".join(f"{letter} = {n}" for n in range(1, int(poly(size).constant) + 1))
        for letter, size in zip("ij", places[-1], strict=True)
    )
    shown = ", ".join(f"(by omega : {case})" for case in cases)
    proof = call(f"Mat.ext fun i _ j _ => by settle [given0, {shown}]")
    return stated(atom, proof, conjunction(equations))


def _equal_entries(atom: App) -> Fact:
    left, right = atom.args
    if places := _few_places(left):
        return _each_entry(atom, places)
    i, j = bound("i", INT, atom), bound("j", INT, atom)
    row, column = (FIRST if rows(left) == FIRST else i), (FIRST if columns(left) == FIRST else j)
    premise: Term = eq(real("entry", left, row, column), real("entry", right, row, column))
    if column == j:
        premise = each(FIRST, columns(left), j, premise)
    if row == i:
        premise = each(FIRST, rows(left), i, premise)
    lemmas = {(i, j): "ext", (i, FIRST): "vector_ext", (FIRST, j): "row_ext"}
    return stated(atom, call(f"Mat.{lemmas.get((row, column), 'scalar_ext')} given0"), premise)


@rule("eq", asserted=True, generations=2, ages=False)
def _listed_entries(atom: App, _: Search) -> Iterator[Fact]:
    for place in _few_places(atom.args[0]) if is_matrix(atom.args[0]) else ():
        claim = eq(*(real("entry", side, *place) for side in atom.args))
        yield stated(claim, call("Rewrite.entry given0"), atom)


@rule("eq", asserted=True, effort=Effort.ROUTINE, generations=4)
def _probed(atom: App, search: Search) -> Iterator[Fact]:
    """An equation that is to be refuted may give nothing to rewrite: measure its two sides."""
    left, right = atom.args
    if not is_matrix(left) or _few_places(left) or (search.claim != FALSE and search.holds(atom)):
        return
    if rows(left) == columns(left):
        claim = eq(real("trace", left), real("trace", right))
        yield stated(claim, call("Rewrite.trace given0"), atom, work=1)
    if not unknowns(left) or not unknowns(right):
        for side in (m for m in atom.args if not has_op(m, "zero_matrix")):
            claim = eq(real("inner", side, left), real("inner", side, right))
            yield stated(claim, call("congrArg", call("Mat.inner", side), "given0"), atom, work=1)


@rule("eq", asserted=True, effort=Effort.ROUTINE, generations=1)
def _combination(atom: App, search: Search) -> Iterator[Fact]:
    """An equation for `∑ cᵢvᵢ` is paired with the `vₖ` for each `cₖ` or `vₖ` that has been met."""
    for side in atom.args:
        match side:
            case App("sum", (_, _, Lambda(i, App("smul", (_, vector))))):
                for index in indices(search, side, generations=1):
                    other = substitute(vector, {i: index})
                    claim = eq(*(real("inner", other, part) for part in atom.args))
                    yield stated(claim, call("congrArg", call("Mat.inner", other), given(atom)))


@survey("forall", effort=Effort.ROUTINE)
def _test_vectors(search: Search) -> Iterator[Fact]:
    """What holds of all vectors is tried on the basis vectors behind the entries that are met."""
    kinds = {a.args[0].var.type for a in search.asserted("forall") if isinstance(a.args[0], Lambda)}
    for atom in search.atoms("entry"):
        matrix, _, column = atom.args
        unit = basis(columns(matrix), column)
        if isinstance(matrix, Var) and unit.type in kinds and search.once("test", key(unit)):
            for law in search.asserted("forall"):
                predicate = law.args[0]
                if isinstance(predicate, Lambda) and predicate.var.type == unit.type:
                    yield stated(instantiate(predicate, unit), call("given0", unit), law, work=1)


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
            gap = sub(left, right)
            if not search.generation(atom) and is_present(real("inner", gap, gap), search):
                yield _zero_norm(norm(gap))
                yield stated(
                    atom, call("Mat.sub_eq_zero.1 given0"), eq(gap, zero_matrix(shape(gap)))
                )
            differences = (key(sub(left, right)), key(sub(right, left)))
            yield from (_zero_norm(n) for n in norms if key(n.args[0]) in differences)


def _zero_norm(length: App) -> Fact:
    matrix = length.args[0]
    claim = iff(eq(length, 0), eq(matrix, zero_matrix(shape(matrix))))
    return stated(claim, theorem(f"{NORMS[length.op]}_eq_zero", "_"))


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


def _orthonormal_columns(search: Search) -> Iterator[Term]:
    """In `A = UΛUᵀ`, the column of `U` that goes with each `λₖ` that has been met."""
    places = [
        a.args[1] for a in search.atoms("apply") if a.type is REAL and not search.generation(a)
    ]
    for atom, place in product(search.asserted("orthogonal"), places):
        if place.type is INT:
            yield matmul(atom.args[0], basis(rows(atom.args[0]), place))


@rule("eigenvalue", asserted=False, effort=Effort.ROUTINE, generations=1)
def _likely_eigenvectors(atom: App, search: Search) -> Iterator[Fact]:
    for column in _orthonormal_columns(search):
        if rows(column) == rows(atom.args[0]):
            yield stated(atom, call("Exists.intro _ given0"), prop("eigenpair", *atom.args, column))


@rule("exists", asserted=False, effort=Effort.ROUTINE, generations=1)
def _some_vector(atom: App, search: Search) -> Iterator[Fact]:
    """With no vector in sight, the first basis vector is a witness worth trying."""
    predicate = atom.args[0]
    if isinstance(predicate, Lambda) and is_matrix(x := predicate.var) and columns(x) == FIRST:
        unit = basis(rows(x), FIRST)
        if not any(isinstance(term, Var) for term in search.terms(x.type)):
            yield stated(atom, call("Exists.intro", unit, "given0"), instantiate(predicate, unit))


def _vectors(search: Search) -> Iterator[tuple[Term, Effort]]:
    for atom in search.atoms("trace"):
        word = letters(atom.args[0])
        if search.generation(atom) < 4 and rows(word[0]) == FIRST and is_normal(atom):
            # Without a limit, each instance would suggest a longer vector.
            longest = min(len(word) // 2, 2) if search.generation(atom) else len(word) // 2
            for size in range(1, longest + 1):
                if flipped(word[-size:]) == word[:size]:
                    yield joined(word[-size:]), Effort.IMMEDIATE
    if search.effort >= Effort.ROUTINE:
        yield from ((column, Effort.ROUTINE) for column in _orthonormal_columns(search))
    for atom in search.atoms("entry") if search.effort is Effort.INVENTIVE else ():
        matrix, row, column = atom.args
        if row == column and rows(matrix) == columns(matrix) and not search.generation(atom):
            yield basis(rows(matrix), row), Effort.INVENTIVE


@survey("psd", "positive_definite", effort=Effort.ROUTINE)
def _known_signs(search: Search) -> Iterator[Fact]:
    for atom in search.asserted("psd", "positive_definite"):
        matrix = atom.args[0]
        for pair in search.asserted("eigenpair", "eigenvalue"):
            effort = _cost_of_sign(pair.args[1], search)
            is_due = key(pair.args[0]) == key(matrix) and effort <= search.effort
            if is_due and search.once("eigenvalue", atom, pair):
                value = "⟨_, given1⟩" if pair.op == "eigenpair" else "given1"
                sign, lemma = (
                    (le, "PosSemidef.eigenvalue_nonneg")
                    if atom.op == "psd"
                    else (lt, "PosDef.eigenvalue_pos")
                )
                proof = theorem(f"Mat.{lemma}", "given0", value)
                yield stated(sign(0, pair.args[1]), proof, atom, pair, effort=effort)
        if atom.op == "positive_definite" and search.once("semidefinite", atom):
            yield stated(prop("psd", matrix), theorem("Mat.PosDef.posSemidef", "given0"), atom)


def _cost_of_sign(value: Term, search: Search) -> Effort:
    """Where the sign is the whole claim, a student's argument for it must cost less than this."""
    is_whole = not search.depth and free_variables(search.claim) == (value,)
    return Effort.INVENTIVE if is_whole else Effort.ROUTINE


@rule("diagonal", asserted=True)
def _diagonal(atom: App, _: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    yield stated(eq(transpose(matrix), matrix), theorem("Mat.Diagonal.symmetric", "given0"), atom)


@rule("diagonal", asserted=False, ages=False)
def _off_the_diagonal(atom: App, _: Search) -> Iterator[Fact]:
    (matrix,) = atom.args
    i, j = bound("i", INT, atom), bound("j", INT, atom)
    vanishes = implies([ne(i, j)], eq(real("entry", matrix, i, j), 0))
    premise = each(FIRST, rows(matrix), i, each(FIRST, columns(matrix), j, vanishes))
    yield stated(atom, call("Rewrite.diagonal_of_ranges given0"), premise, work=1)
