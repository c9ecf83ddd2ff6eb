"""A reading is a formula in its own right: typed in again, it means what it was printed from."""

import random
from fractions import Fraction

import pytest

from leanside.notation.notions import build
from leanside.notation.reader import parse_formula
from leanside.notation.to_text import text
from leanside.proof.terms import INT, REAL, App, Lambda, Matrix, Num, SetOf, Var, canonical, integer
from leanside.scaffold.elaborate import Environment, elaborate

n, k, i = (Var(name, INT) for name in "nki")
VECTOR, SQUARE, SET = Matrix(n, integer(1)), Matrix(n, n), SetOf(REAL)
LETTERS = {
    type_: [Var(name, type_) for name in names]
    for type_, names in {INT: "nk", REAL: "bc", VECTOR: "xy", SQUARE: "PQ", SET: "SW"}.items()
}
FORMS = {
    INT: [
        *((op, INT, INT) for op in ("add", "sub", "mul", "gcd", "max")),
        *((op, INT) for op in ("neg", "abs", "factorial", "pow")),
    ],
    REAL: [
        *((op, REAL, REAL) for op in ("add", "sub", "mul", "div", "min")),
        *((op, REAL) for op in ("neg", "abs", "sqrt", "pow", "sum")),
        *((op, VECTOR) for op in ("norm1", "norm2", "norm_inf", "entry")),
        *((op, SQUARE) for op in ("trace", "frobenius")),
        ("inner", VECTOR, VECTOR),
    ],
    VECTOR: [("add", VECTOR, VECTOR), ("sub", VECTOR, VECTOR), ("matmul", SQUARE, VECTOR)],
    SQUARE: [
        *((op, SQUARE, SQUARE) for op in ("add", "sub", "matmul")),
        *((op, SQUARE) for op in ("transpose", "inverse", "neg")),
    ],
    SET: [*((op, SET, SET) for op in ("union", "intersection", "difference")), ("complement", SET)],
}
RELATIONS = {INT: "eq le", REAL: "eq ne lt ge", VECTOR: "eq", SQUARE: "eq ne", SET: "eq subset"}


def generate(chance, type_, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(LETTERS[type_])
    op, *parameters = chance.choice(FORMS[type_])
    args = [generate(chance, each, depth - 1) for each in parameters]
    if op in {"add", "mul"} and type_ in (INT, REAL) and chance.random() < 0.4:
        args[chance.randrange(2)] = Num(Fraction(chance.randint(2, 12)), type_)
    if op == "sum":
        summand = build("add", args[0], build("entry", LETTERS[VECTOR][0], i, integer(1)))
        args = [integer(1), n, Lambda(i, summand)]
    if op == "abs" and text(args[0]).endswith(("|", "!")):
        return args[0]  # typed in, ||x|| is a norm and !| is "does not divide"
    extra = {"pow": [integer(chance.randint(2, 3))], "entry": [k, integer(1)]}
    return build(op, *args, *extra.get(op, []))


def flattened(term):
    """A reading does not show how a product of numbers is bracketed."""
    if isinstance(term, Lambda):
        return term.var, flattened(term.body)
    if not isinstance(term, App):
        return term
    args = [flattened(arg) for arg in term.args]
    if term.op == "mul":
        args = [x for arg in args for x in (arg[1:] if is_product(arg) else [arg])]
    return term.op, *args


def is_product(flat):
    return isinstance(flat, tuple) and flat[0] == "mul"


@pytest.mark.parametrize("type_", FORMS, ids=["integers", "reals", "vectors", "matrices", "sets"])
def test_a_printed_formula_reads_back_as_itself(type_):
    env, chance = Environment(), random.Random(7)
    for var in (var for each in LETTERS.values() for var in each):
        env = env.declare(var)
    for _ in range(150):
        sides = (generate(chance, type_, 3) for _ in range(2))
        term = build(chance.choice(RELATIONS[type_].split()), *sides)
        again = elaborate(parse_formula(f"${text(term)}$"), env)
        assert flattened(canonical(again.term)) == flattened(canonical(term)), (
            f"{text(term)} became {text(again.term)}"
        )
