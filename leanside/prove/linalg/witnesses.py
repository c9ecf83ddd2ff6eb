"""Witnesses that linear algebra supplies: coordinates in a basis, and the spectral theorem.

    wanted:  ∃ U D, U is orthogonal, D is diagonal and A = UDUᵀ

Each letter of the claim is given the part of the theorem that its type and use call for. The rest
of the claim is then a search of its own, with what the theorem says as premises.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from leanside.notation.to_lean import identifier
from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Arrow,
    Lambda,
    Matrix,
    Term,
    Type,
    Var,
    conjunction,
    conjuncts,
    for_all,
    implies,
    prop,
    substitute,
    subterms,
)
from leanside.prove.facts import Fact, fact
from leanside.prove.linalg.shapes import (
    FIRST,
    at,
    each,
    letters,
    matmul,
    mentions,
    real,
    rows,
    transpose,
)
from leanside.prove.linalg.surroundings import unknowns
from leanside.prove.shorthand import eq, has_op, le
from leanside.prove.theory import Search, method


class _Known(NamedTuple):
    """A theorem that gives `letters` with `statement`, and the values for a claim's own letters."""

    name: str
    premises: tuple[Term, ...]
    letters: tuple[Var, ...]
    statement: Term
    values: list[Term]


def _opened(claim: Term) -> tuple[list[Var], Term]:
    variables = []
    while isinstance(claim, App) and claim.op == "exists" and isinstance(claim.args[0], Lambda):
        variables.append(claim.args[0].var)
        claim = claim.args[0].body
    return variables, claim


@method("exists")
def _coordinates(claim: App, search: Search) -> Fact | None:
    """For `x = ∑ cᵢvᵢ`, take `cᵢ = ⟨vᵢ, x⟩`."""
    variables, body = _opened(claim)
    if len(variables) != 1 or not (value := next(_coefficients(variables[0], body), None)):
        return None
    proof = search.prove(substitute(body, {variables[0]: value}), Effort.ROUTINE)
    return proof and fact(claim, "⟨{}, {}⟩", value, proof, work=1)


def _coefficients(sought: Var, body: Term) -> Iterator[Lambda]:
    equations = (part for part in conjuncts(body) if isinstance(part, App) and part.op == "eq")
    for x, combination in (pair for part in equations for pair in permutations(part.args)):
        match combination:
            case App("sum", (_, _, Lambda(i, App("smul", (scalar, vector))))):
                if scalar == App("apply", (sought, i), REAL) and not mentions(x, sought):
                    yield Lambda(i, real("inner", vector, x))


@method("exists")
def _spectral_theorem(claim: App, search: Search) -> Fact | None:
    variables, body = _opened(claim)
    if search.rules.effort < Effort.ROUTINE or search.depth:
        return None
    for (matrix,) in (symmetric.args for symmetric in search.asserted("symmetric")):
        if not mentions(claim, *unknowns(matrix)):
            continue
        for known in _theorems(matrix, variables, body, search):
            wanted = substitute(body, dict(zip(variables, known.values, strict=True)))
            step = for_all(known.letters, implies([known.statement], wanted))
            if proof := search.prove(step, Effort.ROUTINE):
                return _concluded(claim, known, proof)
    return None


def _concluded(claim: App, known: _Known, step: Fact) -> Fact:
    """The claim, from a proof that what the theorem says makes the values witnesses."""
    premises = " ".join(f"given{n}" for n in range(len(known.premises)))
    names = [*map(identifier, known.letters), "said"]
    witnesses = "{}, " * len(known.values)
    template = (
        f"fun {premises} => match {known.name} {premises} with "
        f"| ⟨{', '.join(names)}⟩ => ⟨{witnesses}{{}} {' '.join(names)}⟩"
    )
    statement = implies(known.premises, claim)
    result = fact(statement, template, *known.values, step, theorem=known.name)
    return replace(result, effort=max(result.effort, Effort.ROUTINE), binds=known.letters)


def _theorems(matrix: Term, variables: list[Var], body: Term, search: Search) -> Iterator[_Known]:
    symmetric, size = prop("symmetric", matrix), rows(matrix)
    factor, values = search.fresh("U", matrix.type), search.fresh("λ", Arrow(INT, REAL))
    i, j = search.fresh("i", INT), search.fresh("j", INT)
    middle = App("diag", (values,), matrix.type)
    column = App("column", (factor, i), Matrix(size, FIRST))
    if [var.type for var in variables] == [matrix.type] and not _is_diagonal(variables[0], body):
        root = [prop("symmetric", factor), prop("psd", factor), eq(matrix, matmul(factor, factor))]
        premises = symmetric, prop("psd", matrix)
        yield _Known("Mat.Symmetric.exists_sqrt", premises, (factor,), conjunction(root), [factor])
    order = conjunction([le(1, i), le(i, j), le(j, size)])
    parts = [
        prop("orthogonal", factor),
        eq(matrix, matmul(matmul(factor, middle), transpose(factor))),
        each(FIRST, size, i, prop("eigenpair", matrix, at(values, i), column)),
        for_all([i, j], implies([order], le(at(values, j), at(values, i)))),
    ]
    turned = any(
        has_op(word[0], "transpose") for word in map(letters, subterms(body)) if len(word) == 3
    )
    roles: dict[Type, Term] = {
        matrix.type: transpose(factor) if turned else factor,
        values.type: values,
        Arrow(INT, column.type): Lambda(i, column),
    }
    if all(var.type in roles for var in variables):
        chosen = [middle if _is_diagonal(var, body) else roles[var.type] for var in variables]
        name = "Mat.Symmetric.exists_diagonalization"
        yield _Known(name, (symmetric,), (values, factor), conjunction(parts), chosen)


def _is_diagonal(var: Var, body: Term) -> bool:
    """Whether the claim says so, or puts the letter in the middle of a product of three."""
    for part in subterms(body):
        match part:
            case App("diagonal", (subject,)) | App("eq", (subject, App("diag"))) if subject == var:
                return True
            case App("matmul") if letters(part)[1:-1] == (var,):
                return True
    return False
