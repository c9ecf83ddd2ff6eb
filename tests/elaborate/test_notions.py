"""The registry against the Lean library: every signature of every notion."""

import pytest

from leanside.lean import Request
from leanside.notation.notions import NOTIONS, TypeClashError, build, side_conditions, unfold
from leanside.notation.notions.notion import ALPHA, BETA, GAMMA, K, M, N
from leanside.notation.to_lean import closed, identifier
from leanside.notation.to_text import text
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    Arrow,
    Carrier,
    Matrix,
    Pair,
    SetOf,
    Var,
    for_all,
    free_variables,
    integer,
    prop,
)

INSTANCES = {
    ALPHA: Carrier("X"),
    BETA: REAL,
    GAMMA: INT,
    M: Var("m", INT),
    N: Var("n", INT),
    K: Var("k", INT),
}


def concrete(pattern):
    if isinstance(pattern, Matrix | SetOf | Arrow | Pair):
        return type(pattern)(*(concrete(getattr(pattern, part)) for part in pattern.__match_args__))
    return INSTANCES.get(pattern, pattern)


def uses(name):
    for *parameters, result in NOTIONS[name].signatures:
        args = [Var("bcdw"[place], concrete(each)) for place, each in enumerate(parameters)]
        if name == "pow":
            args[1] = integer(3)
        yield build(name, *args, type=concrete(result))


@pytest.mark.parametrize("name", NOTIONS)
def test_lean_has_the_notion_with_the_same_definition(name, pool):
    for use in uses(name):
        for term in (use, *(condition.term for condition in side_conditions(use))):
            same = prop("iff" if term.type == PROP else "eq", term, unfold(term) or term)
            reply = pool.check(Request(closed(for_all(free_variables(same), same)), "intros\nrfl"))
            assert reply.proved, reply


@pytest.mark.parametrize("name", NOTIONS)
def test_a_reading_shows_every_argument(name):
    for use in uses(name):
        assert all(text(arg) in text(use) for arg in use.args if isinstance(arg, Var))


def test_arguments_must_fit_a_signature():
    a = Var("A", Matrix(Var("m", INT), Var("n", INT)))
    with pytest.raises(TypeClashError):
        build("matmul", a, a)


def test_different_letters_stay_different_in_lean():
    names = ["x", "x'", "x_1", "λ", "p*", "x̄", "fun", "a b", "x_", "1", "x) (sorry"]
    found = {identifier(Var(name, REAL, serial)) for name in names for serial in (0, 1)}
    assert len(found) == 2 * len(names)
    assert not any(char in each for each in found for char in " ()*λ")
