"""Ready-made values for hypotheses that guesses seldom meet.

Most hypotheses are solved as equations. These are the exceptions: orthonormal vectors, positive
semidefinite matrices, and functions that must be known everywhere.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from random import Random

from leanside.notation.notions import build
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Arrow,
    Lambda,
    Matrix,
    Num,
    Term,
    Var,
    free_variables,
    integer,
    subterms,
)
from leanside.prove.refute.evaluator import value_of
from leanside.prove.refute.palettes import PALETTES, Palette
from leanside.prove.refute.values import Formula, Grid


class Kind(Enum):
    ORTHONORMAL = auto()
    GRAM = auto()
    FORMULA = auto()


# A function on the integers is a table of the values used, unless it is spoken of as a whole.
_NUMBER_FUNCTIONS = (Arrow(REAL, REAL), Arrow(INT, INT), Arrow(INT, REAL))
_TAKE_FAMILIES = {"apply", "diag", "of_columns", "of_entries", "orthonormal", "sum", "prod"}
_TAKE_FAMILIES |= {"maximum", "minimum"}


def kinds(statements: Sequence[Term]) -> dict[Var, Kind]:
    """The variables that the statements call for a ready-made value of."""
    parts = (part for statement in statements for part in subterms(statement))
    return {var: kind for part in parts for var, kind in _calls_for(part)}


def _calls_for(term: Term) -> Iterator[tuple[Var, Kind]]:
    match term:
        case App("psd" | "positive_definite", (Var() as var,)):
            yield var, Kind.GRAM
        case App("orthogonal" | "orthonormal" | "eigenpair", (*_, vectors)):
            yield from ((var, Kind.ORTHONORMAL) for var in _matrices(vectors))
        case App("eq", (App("matmul", factors), App("identity"))):
            if len(set(found := [*_matrices(factors[0]), *_matrices(factors[1])])) == 1:
                yield found[0], Kind.ORTHONORMAL
        case App(op, arguments):
            whole = _NUMBER_FUNCTIONS[:1] if op in _TAKE_FAMILIES else _NUMBER_FUNCTIONS
            yield from (
                (f, Kind.FORMULA) for f in arguments if isinstance(f, Var) and f.type in whole
            )


def _matrices(term: Term) -> list[Var]:
    def holds_matrices(var: Var) -> bool:
        return isinstance(var.type.codomain if isinstance(var.type, Arrow) else var.type, Matrix)

    return list(filter(holds_matrices, free_variables(term)))


def orthogonal_matrix(size: int, random: Random, palette: Palette) -> Grid:
    """A signed permutation, perhaps turned by the angle of a 3-4-5 triangle."""
    if palette == PALETTES[0]:
        return Grid.identity(size)
    order = random.sample(range(1, size + 1), size)
    signs = [random.choice((1, 1, -1)) for _ in order]
    matrix = Grid.of(size, size, lambda i, j: signs[i - 1] * (order[i - 1] == j))
    if size == 1 or random.random() < 0.5:
        return matrix
    cosine, sine = Fraction(3, 5), Fraction(4, 5)
    turn = {(1, 1): cosine, (1, 2): -sine, (2, 1): sine, (2, 2): cosine}
    return Grid.of(size, size, lambda i, j: turn.get((i, j), int(i == j))) @ matrix


def gram_matrix(size: int, random: Random) -> Grid:
    factor = Grid.of(size, random.randint(1, size + 1), lambda *_: random.choice((1, 0, -1, 1, 2)))
    return factor @ factor.transpose()


def formula(type_: Arrow, random: Random) -> Formula:
    """One of the functions that a lecturer would try first. Those on ℝ must be continuous."""
    var = Var("x" if type_.domain == REAL else "n", type_.domain)
    x = var if type_.domain == type_.codomain else build("cast", var)
    zero, one, two = (Num(Fraction(k), type_.codomain) for k in range(3))
    bodies = [x, x, zero, one, build("neg", x), build("add", x, one), build("mul", two, x)]
    bodies += [build("pow", x, integer(2)), build("abs", x)]
    if type_ == Arrow(INT, REAL):
        bodies += [build("div", top, x) for top in (one, two, build("neg", one))]
    term = Lambda(var, random.choice(bodies))
    return Formula(term, value_of(term, {}))
