"""What is left of a statement once everything known has been worked out.

A `Truth` is `True`, `False`, `None` for "cannot tell", or a constraint on unknowns. The functions
here build constraints in negation normal form, and collapse them as soon as they are decided.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from leanside.prove.refute import polynomials, surds
from leanside.prove.refute.polynomials import Polynomial, Scalar, Unknown
from leanside.prove.refute.surds import NoValueError

Relation: TypeAlias = Literal["=", "≠", "<", "≤"]

_SIGNS: dict[Relation, tuple[int, ...]] = {"=": (0,), "≠": (-1, 1), "<": (-1,), "≤": (-1, 0)}


@dataclass(frozen=True, slots=True)
class Comparison:
    """`polynomial relation 0`."""

    polynomial: Polynomial
    relation: Relation


@dataclass(frozen=True, slots=True)
class Junction:
    """Every one of the parts holds or, if not `every`, some part does."""

    every: bool
    parts: tuple[Truth, ...]


@dataclass(frozen=True, slots=True)
class Quantified:
    """The body holds for every value of the unknowns or, if not `every`, for some value."""

    every: bool
    bound: tuple[Unknown, ...]
    body: Truth


Constraint: TypeAlias = Comparison | Junction | Quantified
Truth: TypeAlias = bool | Constraint | None


def compare(difference: Scalar, relation: Relation) -> Truth:
    """Whether `difference relation 0`."""
    if isinstance(difference, Polynomial):
        return Comparison(difference, relation)
    return surds.sign(difference) in _SIGNS[relation]


def join(every: bool, parts: Iterable[Truth]) -> Truth:
    """The conjunction of `parts` if `every`, else the disjunction. Stops when that is settled."""
    open_parts: list[Truth] = []
    for part in parts:
        if isinstance(part, bool):
            if part != every:
                return part
        elif isinstance(part, Junction) and part.every == every:
            open_parts += part.parts
        else:
            open_parts.append(part)
    if not open_parts:
        return every
    if len(open_parts) == 1 or all(part is None for part in open_parts):
        return open_parts[0]
    return Junction(every, tuple(open_parts))


def conjunction(parts: Iterable[Truth]) -> Truth:
    return join(True, parts)


def disjunction(parts: Iterable[Truth]) -> Truth:
    return join(False, parts)


def quantify(every: bool, bound: Iterable[Unknown], body: Truth) -> Truth:
    free = free_unknowns(body)
    used = tuple(unknown for unknown in bound if unknown in free)
    if not used:
        return body
    if isinstance(body, Quantified) and body.every == every:
        return Quantified(every, used + body.bound, body.body)
    return Quantified(every, used, body)


def negation(truth: Truth) -> Truth:
    match truth:
        case Comparison(polynomial, "=" | "≠" as relation):
            return Comparison(polynomial, "≠" if relation == "=" else "=")
        case Comparison(polynomial, relation):
            return Comparison(-polynomial, "≤" if relation == "<" else "<")
        case Junction(every, parts):
            return Junction(not every, tuple(map(negation, parts)))
        case Quantified(every, bound, body):
            return Quantified(not every, bound, negation(body))
    return None if truth is None else not truth


def equivalence(left: Truth, right: Truth) -> Truth:
    both, neither = conjunction((left, right)), conjunction((negation(left), negation(right)))
    return disjunction((both, neither))


def free_unknowns(truth: Truth) -> Mapping[Unknown, None]:
    match truth:
        case Comparison(polynomial):
            return polynomial.unknowns
        case Junction(_, parts):
            return {unknown: None for part in parts for unknown in free_unknowns(part)}
        case Quantified(_, bound, body):
            return {unknown: None for unknown in free_unknowns(body) if unknown not in bound}
    return {}


def substitute(truth: Truth, values: Mapping[Unknown, Scalar]) -> Truth:
    match truth:
        case Comparison(polynomial, relation):
            try:
                return compare(polynomials.substitute(polynomial, values), relation)
            except NoValueError:
                return None
        case Junction(every, parts):
            return join(every, (substitute(part, values) for part in parts))
        case Quantified(every, bound, body):
            outer = {unknown: value for unknown, value in values.items() if unknown not in bound}
            return quantify(every, bound, substitute(body, outer))
    return truth
