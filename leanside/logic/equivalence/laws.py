"""The laws, each as the rewrites that it allows at the top of a formula.

A law holds in both directions. A direction that has endless results (p to p ∨ (p ∧ anything)) is
left out: the checker and the solver find such a step by looking at it from its other end.
"""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import combinations, product
from typing import NamedTuple

from leanside.errors import InputError
from leanside.logic.formula import (
    CHAINS,
    DUAL,
    UNIT,
    Formula,
    Op,
    chain,
    implies,
    negation,
    opposite,
)


class Law(StrEnum):
    DOUBLE_NEGATION = "Double Negation"
    IDENTITY = "Identity"
    DOMINATION = "Domination"
    NEGATION = "Negation"
    IDEMPOTENCE = "Idempotence"
    ABSORPTION = "Absorption"
    COMMUTATIVITY = "Commutativity"
    ASSOCIATIVITY = "Associativity"
    IMPLICATION = "Implication as Disjunction"
    IFF = "Iff as Implication"
    EXCLUSIVE_OR = "Exclusive Or"
    DE_MORGAN = "De Morgan's Law"
    DISTRIBUTIVITY = "Distributivity"


class Move(NamedTuple):
    law: Law
    result: Formula


Rewrite = Callable[[Formula], Iterator[Formula]]

STATEMENTS = {
    Law.DOUBLE_NEGATION: ("¬¬p ≡ p",),
    Law.IDENTITY: ("p ∨ F ≡ p", "p ∧ T ≡ p"),
    Law.DOMINATION: ("p ∨ T ≡ T", "p ∧ F ≡ F"),
    Law.NEGATION: ("p ∨ ¬p ≡ T", "p ∧ ¬p ≡ F", "¬T ≡ F", "¬F ≡ T"),
    Law.IDEMPOTENCE: ("p ∨ p ≡ p", "p ∧ p ≡ p"),
    Law.ABSORPTION: ("p ∨ (p ∧ q) ≡ p", "p ∧ (p ∨ q) ≡ p"),
    Law.COMMUTATIVITY: ("p ∨ q ≡ q ∨ p", "p ∧ q ≡ q ∧ p"),
    Law.ASSOCIATIVITY: ("p ∨ (q ∨ r) ≡ (p ∨ q) ∨ r", "p ∧ (q ∧ r) ≡ (p ∧ q) ∧ r"),
    Law.IMPLICATION: ("p → q ≡ ¬p ∨ q",),
    Law.IFF: ("p ↔ q ≡ (p → q) ∧ (q → p)",),
    Law.EXCLUSIVE_OR: ("p ⊕ q ≡ (p ∧ ¬q) ∨ (¬p ∧ q)", "p ⊕ q ≡ ¬(p ↔ q)"),
    Law.DE_MORGAN: ("¬(p ∨ q) ≡ ¬p ∧ ¬q", "¬(p ∧ q) ≡ ¬p ∨ ¬q"),
    Law.DISTRIBUTIVITY: (
        "p ∨ (q ∧ r) ≡ (p ∨ q) ∧ (p ∨ r)",
        "p ∧ (q ∨ r) ≡ (p ∧ q) ∨ (p ∧ r)",
        "p ∨ (q ∨ r) ≡ (p ∨ q) ∨ (p ∨ r)",
        "p ∧ (q ∧ r) ≡ (p ∧ q) ∧ (p ∧ r)",
    ),
}

_OTHER_NAMES = {
    Law.DOUBLE_NEGATION: "dn involution",
    Law.DOMINATION: "annihilation",
    Law.NEGATION: "complement inverse excludedmiddle contradiction",
    Law.IDEMPOTENCE: "idempotent idempotency",
    Law.COMMUTATIVITY: "commutative commutation",
    Law.ASSOCIATIVITY: "associative association",
    Law.IMPLICATION: "conditional materialimplication",
    Law.IFF: "biconditional",
    Law.EXCLUSIVE_OR: "xor",
    Law.DE_MORGAN: "dm",
    Law.DISTRIBUTIVITY: "distributive distribution",
}


def law_named(name: str) -> Law:
    """The law with this name, another usual name, or a beginning that only one law has."""

    def squeezed(text: str) -> str:
        return re.sub(r"\b(?:the|laws?|rule|of)\b|[^a-z]", "", text.lower())

    wanted = squeezed(name)
    fitting = [
        law
        for law in Law
        if any(
            spelling.startswith(wanted)
            for spelling in (squeezed(law), *_OTHER_NAMES.get(law, "").split())
        )
    ]
    if len(fitting) != 1:
        raise InputError(f'"{name.strip()}" does not name one law. The laws: {", ".join(Law)}.')
    return fitting[0]


def operands(formula: Formula, op: Op) -> tuple[Formula, ...]:
    return formula.parts if formula.op == op else (formula,)


def _pairs(formula: Formula) -> Iterator[tuple[int, int, Formula, Formula]]:
    if formula.op in CHAINS:
        for (i, first), (j, second) in combinations(enumerate(formula.parts), 2):
            yield i, j, first, second


def _without(formula: Formula, index: int) -> Formula:
    return chain(formula.op, formula.parts[:index] + formula.parts[index + 1 :])


def _merged(formula: Formula, kept: int, dropped: int, result: Formula) -> Formula:
    return _without(formula.with_part(kept, result), dropped)


def _negations(formula: Formula) -> tuple[Formula, ...]:
    """A law that adds a negation may cancel one that is there."""
    return (formula.parts[0], negation(formula)) if formula.op == "¬" else (negation(formula),)


def double_negation(formula: Formula) -> Iterator[Formula]:
    if formula.op == "¬" and formula.parts[0].op == "¬":
        yield formula.parts[0].parts[0]


def identity(formula: Formula) -> Iterator[Formula]:
    if formula.op in CHAINS:
        for index, part in enumerate(formula.parts):
            if part == UNIT[formula.op]:
                yield _without(formula, index)


def domination(formula: Formula) -> Iterator[Formula]:
    if formula.op in CHAINS and (dominant := UNIT[DUAL[formula.op]]) in formula.parts:
        yield dominant


def complement(formula: Formula) -> Iterator[Formula]:
    if formula.op == "¬" and formula.parts[0].op in ("⊤", "⊥"):
        yield Formula(DUAL[formula.parts[0].op])
    for i, j, first, second in _pairs(formula):
        if (first.op == "¬" and first.parts[0] == second) or (
            second.op == "¬" and second.parts[0] == first
        ):
            yield _merged(formula, i, j, UNIT[DUAL[formula.op]])
            yield _merged(formula, j, i, UNIT[DUAL[formula.op]])


def idempotence(formula: Formula) -> Iterator[Formula]:
    for i, j, first, second in _pairs(formula):
        if first == second:
            yield _without(formula, j)
            yield _without(formula, i)


def absorption(formula: Formula) -> Iterator[Formula]:
    if formula.op not in CHAINS:
        return
    inner = DUAL[formula.op]
    for index, long in enumerate(formula.parts):
        if long.op == inner:
            members = set(long.parts)
            if any(
                short in members or (short.op == inner and set(short.parts) < members)
                for short in formula.parts
            ):
                yield _without(formula, index)


def ungroup(formula: Formula) -> Iterator[Formula]:
    if formula.op in CHAINS and any(part.op == formula.op for part in formula.parts):
        yield formula.with_parts(members(formula, formula.op))


def members(formula: Formula, op: Op) -> list[Formula]:
    """The operands of a chain, however they are bracketed."""
    if formula.op != op:
        return [formula]
    return [member for part in formula.parts for member in members(part, op)]


def remove_implication(formula: Formula) -> Iterator[Formula]:
    if formula.op == "→":
        for denied in _negations(formula.parts[0]):
            yield Formula("∨", (denied, formula.parts[1]))


def make_implication(formula: Formula) -> Iterator[Formula]:
    if formula.op == "∨" and len(formula.parts) == 2:
        first, second = formula.parts
        yield implies(opposite(first), second)
        if second.op == "¬":
            yield implies(second.parts[0], first)


def remove_iff(formula: Formula) -> Iterator[Formula]:
    if formula.op == "↔":
        first, second = formula.parts
        yield Formula("∧", (implies(first, second), implies(second, first)))


def make_iff(formula: Formula) -> Iterator[Formula]:
    for i, j, first, second in _pairs(formula):
        if formula.op == "∧" and first.op == second.op == "→" and first.parts == second.parts[::-1]:
            yield _merged(formula, i, j, Formula("↔", first.parts))
            yield _merged(formula, i, j, Formula("↔", second.parts))


def remove_xor(formula: Formula) -> Iterator[Formula]:
    if formula.op == "⊕":
        p, q = formula.parts
        just_p = Formula("∧", (p, opposite(q)))
        yield Formula("∨", (just_p, Formula("∧", (opposite(p), q))))
        yield Formula("∨", (just_p, Formula("∧", (q, opposite(p)))))
        yield Formula("∧", (Formula("∨", (p, q)), negation(Formula("∧", (p, q)))))
        yield negation(Formula("↔", (p, q)))


def push_negation(formula: Formula) -> Iterator[Formula]:
    if formula.op == "¬" and (inner := formula.parts[0]).op in CHAINS:
        if len(inner.parts) <= 3:
            for denied in product(*map(_negations, inner.parts)):
                yield Formula(DUAL[inner.op], denied)
        else:
            yield chain(DUAL[inner.op], map(opposite, inner.parts))
            yield chain(DUAL[inner.op], map(negation, inner.parts))


def pull_negation(formula: Formula) -> Iterator[Formula]:
    if formula.op in CHAINS:
        yield negation(chain(DUAL[formula.op], map(opposite, formula.parts)))


def distribute(formula: Formula) -> Iterator[Formula]:
    for i, j, first, second in _pairs(formula):
        op, inner = formula.op, DUAL[formula.op]
        if second.op == inner:
            spread = chain(inner, (Formula(op, (first, part)) for part in second.parts))
            yield _merged(formula, i, j, spread)
        if first.op == inner:
            spread = chain(inner, (Formula(op, (part, second)) for part in first.parts))
            yield _merged(formula, i, j, spread)


def factor(formula: Formula) -> Iterator[Formula]:
    """Take a shared operand out of two parts, or out of all of them, to the left or the right."""
    for i, j, first, second in _pairs(formula):
        for factored in _factored(formula.op, (first, second)):
            yield _merged(formula, i, j, factored)
    if formula.op in CHAINS and len(formula.parts) > 2:
        yield from _factored(formula.op, formula.parts)


def _factored(op: Op, parts: tuple[Formula, ...]) -> Iterator[Formula]:
    inner = parts[0].op
    if inner in CHAINS and all(part.op == inner for part in parts):
        for shared in parts[0].parts:
            if all(shared in part.parts for part in parts):
                rest = chain(op, (_without(part, part.parts.index(shared)) for part in parts))
                yield Formula(inner, (shared, rest))
                yield Formula(inner, (rest, shared))


SIMPLIFICATIONS: tuple[tuple[Law, Rewrite], ...] = (
    (Law.DOMINATION, domination),
    (Law.DOUBLE_NEGATION, double_negation),
    (Law.NEGATION, complement),
    (Law.IDENTITY, identity),
    (Law.IDEMPOTENCE, idempotence),
    (Law.ABSORPTION, absorption),
    (Law.ASSOCIATIVITY, ungroup),
)
UNFOLDINGS: tuple[tuple[Law, Rewrite], ...] = (
    (Law.IMPLICATION, remove_implication),
    (Law.IFF, remove_iff),
    (Law.EXCLUSIVE_OR, remove_xor),
    (Law.DE_MORGAN, push_negation),
)
REWRITES = (
    *SIMPLIFICATIONS,
    *UNFOLDINGS,
    (Law.IMPLICATION, make_implication),
    (Law.IFF, make_iff),
    (Law.DE_MORGAN, pull_negation),
    (Law.DISTRIBUTIVITY, factor),
    (Law.DISTRIBUTIVITY, distribute),
)


def anywhere(rewrite: Rewrite, formula: Formula) -> Iterator[Formula]:
    """Each result of using `rewrite` at one place, the outermost first."""
    yield from rewrite(formula)
    for index, part in enumerate(formula.parts):
        for result in anywhere(rewrite, part):
            yield formula.with_part(index, result)
