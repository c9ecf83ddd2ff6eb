"""Names the slip behind a refuted step, and spots steps that hold for an empty reason.

    ‖aP‖ = a‖P‖ is refuted, and Lean proves ‖aP‖ = |a|‖P‖   ->   a dropped absolute value

A slip is named only when Lean proves the step with that slip undone. Most edits are just as false
as the step, and a few small examples weed those out before the prover sees them. Nothing here
changes a status.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from itertools import islice

from leanside.assemble.diagnosis_edits import Slip, corrections
from leanside.assemble.facts import Assumed, Fact, assumed
from leanside.assemble.findings import Finding
from leanside.assemble.places import Offer, citing
from leanside.assemble.reasoner import Reasoner, goal_from
from leanside.notation.shapes import arguments, is_app, mentions, same
from leanside.proof.goals import Effort, Relevance
from leanside.proof.report import Status
from leanside.proof.terms import (
    INT,
    REAL,
    Matrix,
    Num,
    Term,
    Var,
    conjunction,
    conjuncts,
    exists,
    free_variables,
    fresh,
    prop,
    substitute,
)
from leanside.proof.tree import Define, Have, Line, Proof, Role, Rule
from leanside.prove.refute import easily_broken, satisfiable, search

__all__ = ["Diagnosis", "Slip", "Triviality", "diagnose"]

MOST_STEPS = 3  # later errors mostly go away with the first ones
MOST_EDITS = 12  # of one kind
MOST_PROOFS = 3  # for one step

# These slips take two things to be the same, so undoing one may leave equal sides. For any other
# slip, an edit that only copies a side says nothing about what happened.
_CONFLATIONS = frozenset(
    {
        Slip.ROOT_OF_SUM,
        Slip.POWER_OF_SUM,
        Slip.ABSOLUTE_VALUE_OF_SUM,
        Slip.SUM_OF_FRACTIONS,
        Slip.COMMUTED_MATRICES,
        Slip.EXPANSION,
    }
)
# Other edits to what is asked of a chosen value would only describe some other value.
_FOR_CHOICES = frozenset({Slip.REUSED_LETTER, Slip.STRICT_INEQUALITY, Slip.DROPPED_ABSOLUTE_VALUE})
_HAVE_WITNESSES = ("divides", "even", "odd", "congruent", "rational")


class Triviality(StrEnum):
    SAME_SIDES = auto()
    ZERO_SIDES = auto()


@dataclass(frozen=True, slots=True)
class Diagnosis:
    kind: Slip | Triviality
    condition: Term | None = None  # for a missing condition


@dataclass(frozen=True, slots=True)
class _Repair:
    """What Lean has to prove for the diagnosis to stand."""

    diagnosis: Diagnosis
    claim: Term
    offers: Sequence[Offer]


def diagnose(
    proof: Proof, findings: Sequence[Finding], reasoner: Reasoner
) -> dict[Line, Diagnosis]:
    refuted = [f for f in findings if f.status is Status.REFUTED][:MOST_STEPS]
    found = {f.line: find_slip(f.claim, f.context, reasoner) for f in refuted if f.claim}
    steps = set(_substantial_steps(proof))
    green = {f.line: f.fact for f in findings if f.fact and f.line in steps}
    found |= {line: find_triviality(fact, reasoner) for line, fact in green.items()}
    return {line: diagnosis for line, diagnosis in found.items() if diagnosis}


def find_slip(claim: Term, context: Sequence[Offer], reasoner: Reasoner) -> Diagnosis | None:
    sound = [(f, r) for f, r in context if not f.rests_on or isinstance(f.derivation, Assumed)]
    for repair in islice(filter(_is_plausible, _repairs(claim, sound)), MOST_PROOFS):
        if reasoner.prove(repair.claim, repair.offers, Effort.ROUTINE):
            return repair.diagnosis
    return None


def _is_plausible(repair: _Repair) -> bool:
    """Even a thorough search for a counterexample costs less than a proof that fails."""
    goal = goal_from(repair.claim, repair.offers)
    return not easily_broken(goal) and search(goal, thorough=True) is None


def _repairs(claim: Term, offers: Sequence[Offer]) -> Iterator[_Repair]:
    # An absolute value on its larger side mends almost any inequality, so it is tried late.
    is_inequality = is_app(claim, "le", "lt", "ge", "gt")
    conditions_before = Slip.DROPPED_ABSOLUTE_VALUE if is_inequality else Slip.MISSING_CONDITION
    yield from _with_new_letters(claim, offers)
    for slip in Slip:
        if slip is conditions_before:
            yield from _with_conditions(claim, offers)
        if slip is Slip.ONLY_AN_INEQUALITY:
            yield from _backwards(claim, offers)
        if slip in _FOR_CHOICES or not is_app(claim, "exists"):
            for edited in islice(corrections(slip, claim), MOST_EDITS):
                if slip in _CONFLATIONS or not _has_same_sides(edited):
                    yield _Repair(Diagnosis(slip), edited, offers)


def _with_new_letters(claim: Term, offers: Sequence[Offer]) -> Iterator[_Repair]:
    """From "b divides c" to c = bk, for a k that already stands for something."""
    subject, formula = arguments(claim, "eq") or (claim, claim)
    for known in (part for fact, _ in offers for part in conjuncts(fact.claim)):
        about = [_uncast(term) for term in arguments(known, *_HAVE_WITNESSES)]
        if _uncast(subject) in about:
            others = [term for term in about if term != _uncast(subject)]
            taken = free_variables(conjunction([claim, known]))
            new = {
                var: fresh(var, taken)
                for var in free_variables(formula)
                if var.type is INT and not any(mentions(term, [var]) for term in others)
            }
            chosen = exists(new.values(), prop("eq", subject, substitute(formula, new)))
            if new and not isinstance(_uncast(formula), Var):
                yield _Repair(Diagnosis(Slip.REUSED_LETTER), chosen, citing([assumed(known)]))


def _with_conditions(claim: Term, offers: Sequence[Offer]) -> Iterator[_Repair]:
    for condition in islice(_conditions(claim, _cited(offers)), MOST_EDITS):
        granted = [*offers, (assumed(condition), Relevance.GIVEN)]
        if not same(condition, claim) and satisfiable(goal_from(claim, granted)):
            yield _Repair(Diagnosis(Slip.MISSING_CONDITION, condition), claim, granted)


def _backwards(claim: Term, offers: Sequence[Offer]) -> Iterator[_Repair]:
    """The line that the claim was drawn from, drawn from the claim."""
    for premise in _cited(offers)[-1:]:
        alike = set(free_variables(premise)) == set(free_variables(claim))
        if alike and easily_broken(goal_from(premise, ())):
            yield _Repair(Diagnosis(Slip.CONVERSE), premise, citing([assumed(claim)]))


def _cited(offers: Sequence[Offer]) -> list[Term]:
    return [fact.claim for fact, relevance in offers if relevance is Relevance.CITED]


def _uncast(term: Term) -> Term:
    return (arguments(term, "cast") or (term,))[0]


def _conditions(claim: Term, cited: Sequence[Term]) -> Iterator[Term]:
    """What students most often take for granted of a letter, the weakest first."""
    letters = dict.fromkeys(var for term in (claim, *cited) for var in free_variables(term))
    sizes = {size for var in letters for size in free_variables(var)[:-1]}
    numbers = [var for var in letters if var.type in (INT, REAL) and var not in sizes]
    for relation in ("ne", "ge", "gt"):
        yield from (prop(relation, var, Num(Fraction(0), var.type)) for var in numbers)
    for var in letters:
        if isinstance(var.type, Matrix) and var.type.rows == var.type.columns:
            yield from (prop(notion, var) for notion in ("symmetric", "invertible"))


def find_triviality(fact: Fact, reasoner: Reasoner) -> Diagnosis | None:
    if _has_same_sides(fact.claim):
        return Diagnosis(Triviality.SAME_SIDES)
    sides = arguments(fact.claim, "eq", "le", "ge")
    # Sides vanish because something is zero; asking about every other step would be slow.
    if not sides or any(map(_is_zero, sides)) or sides[0].type not in (INT, REAL):
        return None
    if not any(any(map(_is_zero, arguments(p.claim, "eq"))) for p in fact.premises):
        return None
    zero, offers = Num(Fraction(0), sides[0].type), citing(fact.premises)
    vanish = all(reasoner.prove(prop("eq", s, zero), offers, Effort.IMMEDIATE) for s in sides)
    return Diagnosis(Triviality.ZERO_SIDES) if vanish else None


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


def _has_same_sides(claim: Term) -> bool:
    sides = arguments(claim, "eq", "le", "ge")
    return bool(sides) and sides[0] == sides[1]
