"""Steps as data. A `.steps` file declares letters, then gives one step a line:

    let a b: real; n: int; x: vec(n); A: mat(n, n); S: set(X); f: fun(X, real)
    routine: 0 <= a; 0 <= b |- sqrt(a*b) == sqrt(a) * sqrt(b)
    false: |- forall(lambda n: even(n) or implies(odd(n), n > 0))

The label is the most effort that the step may take, or `false` if it must not be proved.
Formulas are Python, with any notion as a function: `A @ x`, `A.T`, `x[i]`, `A[i, j]`, `a in S`,
`sum(1, n, lambda i: x[i]**2)`, `identity(type=mat(n, n))`. Bound letters must be declared too.
Integers are cast where reals are needed. A hypothesis is cited unless it starts with `given`,
`earlier` or `failed`.
"""

import ast
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from leanside.notation.notions import TypeClashError, build
from leanside.proof.goals import Effort, Goal, Hypothesis, Relevance
from leanside.proof.terms import (
    FALSE,
    INT,
    PROP,
    REAL,
    App,
    Arrow,
    Carrier,
    Lambda,
    Matrix,
    Num,
    Pair,
    SetOf,
    Var,
    conjunction,
    disjunction,
    integer,
)

OPS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.Mod: "mod",
    ast.MatMult: "matmul",
    ast.BitOr: "union",
    ast.BitAnd: "intersection",
    ast.In: "member",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.USub: "neg",
    ast.Not: "not",
}


class Step(NamedTuple):
    line: str
    goal: Goal
    effort: Effort | None  # None for a step that must not be proved


def read_steps(path: Path) -> list[Step]:
    letters, steps = {}, []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("let "):
            declare(line.removeprefix("let "), letters)
        elif line.strip() and not line.startswith("#"):
            label, text = line.split(":", 1)
            effort = None if label == "false" else Effort[label.upper()]
            steps.append(Step(line, _goal(text, letters), effort))
    return steps


def goal(declarations: str, text: str) -> Goal:
    """For example, `goal("a b: real", "a < b |- a <= b")`."""
    return _goal(text, declare(declarations, {}))


def declare(text, letters):
    for declaration in text.split(";"):
        names, type_text = declaration.split(":")
        type_ = _type(_parse(type_text), letters)
        letters.update({name: Var(name, type_) for name in names.split()})
    return letters


def _parse(text):
    return ast.parse(text.strip(), mode="eval").body


def _goal(text, letters):
    premises, claim = text.split("|-")
    hypotheses = []
    for premise in filter(str.strip, premises.split(";")):
        word, _, rest = premise.strip().partition(" ")
        marked = word.upper() in Relevance.__members__
        term = _term(_parse(rest if marked else premise), letters)
        hypotheses.append(Hypothesis(term, Relevance[word.upper() if marked else "CITED"]))
    return Goal(tuple(hypotheses), _term(_parse(claim), letters))


def _type(node, letters):
    if isinstance(node, ast.Name):
        return {"real": REAL, "int": INT, "prop": PROP}.get(node.id) or Carrier(node.id)
    if node.func.id in ("vec", "mat"):
        return Matrix(*[*(_term(arg, letters) for arg in node.args), integer(1)][:2])
    former = {"set": SetOf, "fun": Arrow, "pair": Pair}[node.func.id]
    return former(*(_type(arg, letters) for arg in node.args))


def _real(term):
    match term:
        case Num(value):
            return Num(value, REAL)
        case App("add" | "sub" | "mul" | "neg" as op, args):
            return build(op, *map(_real, args))
        case App("pow" | "zpow" as op, (base, exponent)):
            return build(op, _real(base), exponent)
    return build("cast", term)


def _readings(term):
    if isinstance(term, Lambda) and term.body.type == INT:
        return [term, Lambda(term.var, _real(term.body))]
    return [term, _real(term)] if term.type == INT else [term]


def _build(op, *args, type_=None):
    for reading in product(*map(_readings, args)):
        for each in ("mul", "smul") if op == "mul" else (op,):
            with suppress(TypeClashError):
                return build(each, *reading, type=type_)
    return build(op, *args, type=type_)


def _term(node, letters):
    def term(part):
        return _term(part, letters)

    match node:
        case ast.Constant(False):
            return FALSE
        case ast.Constant(value):
            return Num(Fraction(str(value)), INT if isinstance(value, int) else REAL)
        case ast.Name(name):
            return letters[name]
        case ast.BinOp(base, ast.Pow(), exponent):
            op = "pow" if isinstance(exponent, ast.Constant) else "zpow"
            return _build(op, term(base), term(exponent))
        case ast.BinOp(left, op, right):
            return _build(OPS[type(op)], term(left), term(right))
        case ast.UnaryOp(op, operand):
            return _build(OPS[type(op)], term(operand))
        case ast.BoolOp(op, parts):
            return (conjunction if isinstance(op, ast.And) else disjunction)(map(term, parts))
        case ast.Compare(left, ops, rest):
            links = zip(ops, pairwise(map(term, [left, *rest])), strict=True)
            return conjunction(_build(OPS[type(op)], *sides) for op, sides in links)
        case ast.IfExp(test, then, otherwise):
            return _build("ite", term(test), term(then), term(otherwise))
        case ast.Lambda(arguments, body):
            return Lambda(letters[arguments.args[0].arg], term(body))
        case ast.Attribute(matrix, "T"):
            return _build("transpose", term(matrix))
        case ast.Subscript(matrix, ast.Tuple(indices)):
            return _build("entry", term(matrix), *map(term, indices))
        case ast.Subscript(vector, index):
            return _build("entry", term(vector), term(index), integer(1))
        case ast.Call(ast.Name(name), args) if name in letters:
            return reduce(lambda f, arg: _build("apply", f, term(arg)), args, letters[name])
        case ast.Call(ast.Name(name), args, keywords):
            type_ = _type(keywords[0].value, letters) if keywords else None
            return _build(name, *map(term, args), type_=type_)
        case ast.Call(function, [argument]):
            return _build("apply", term(function), term(argument))
    raise ValueError(f"Cannot read {ast.unparse(node)}")


def fault(step: Step, lemma) -> str | None:
    """What is wrong with the prover's answer to a step."""
    if step.effort is None:
        return lemma and f"proved a false step:\n{lemma.script}"
    if lemma is None:
        return "not proved"
    return f"took {lemma.effort.name} effort" if lemma.effort > step.effort else None
