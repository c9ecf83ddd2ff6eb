"""Spots green steps that hold for an empty reason, such as 0 = 0."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from fractions import Fraction

from leanside.assemble.facts import Fact
from leanside.assemble.findings import Finding
from leanside.assemble.places import citing
from leanside.assemble.reasoner import Reasoner
from leanside.notation.shapes import arguments, is_app
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, Num, Term, prop
from leanside.proof.tree import Define, Have, Line, Proof, Role, Rule


class Triviality(StrEnum):
    SAME_SIDES = auto()
    ZERO_SIDES = auto()


def trivial_steps(
    proof: Proof, findings: Sequence[Finding], reasoner: Reasoner
) -> dict[Line, Triviality]:
    steps = set(_substantial_steps(proof))
    green = {f.line: f.fact for f in findings if f.fact and f.line in steps}
    return {line: kind for line, fact in green.items() if (kind := _triviality(fact, reasoner))}


def _triviality(fact: Fact, reasoner: Reasoner) -> Triviality | None:
    if has_same_sides(fact.claim):
        return Triviality.SAME_SIDES
    sides = arguments(fact.claim, "eq", "le", "ge")
    # Sides vanish because something is zero; asking about every other step would be slow.
    if not sides or any(map(_is_zero, sides)) or sides[0].type not in (INT, REAL):
        return None
    if not any(any(map(_is_zero, arguments(p.claim, "eq"))) for p in fact.premises):
        return None
    zero, offers = Num(Fraction(0), sides[0].type), citing(fact.premises)
    vanish = all(reasoner.prove(prop("eq", s, zero), offers, Effort.IMMEDIATE) for s in sides)
    return Triviality.ZERO_SIDES if vanish else None


def _substantial_steps(proof: Proof) -> Iterator[Line]:
    """Base cases are meant to be trivial, and abbreviations make different sides look alike."""
    bases = {line for s in proof.root.scopes() if s.rule is Rule.BASE for line in s.lines()}
    for line in (line for line in proof.root.lines() if line not in bases):
        if isinstance(line, Define) and line.abbreviation:
            return
        if isinstance(line, Have) and line.role is Role.STEP and not line.references:
            yield line


def _is_zero(term: Term) -> bool:
    return (isinstance(term, Num) and term.value == 0) or is_app(term, "zero_matrix")


def has_same_sides(claim: Term) -> bool:
    sides = arguments(claim, "eq", "le", "ge")
    return bool(sides) and sides[0] == sides[1]
