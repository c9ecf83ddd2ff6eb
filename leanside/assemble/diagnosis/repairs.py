"""Finds the slip whose undoing lets Lean prove a refuted step.

A slip is named when Lean proves the step with that slip undone, or proves it from an earlier line
read as a false law has it. Most edits are just as false as the step, and a few small examples weed
those out before the prover sees them. One that passes them all and is not proved is only likely.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from leanside.assemble.diagnosis.coincidences import is_telling
from leanside.assemble.diagnosis.edits import corrections
from leanside.assemble.diagnosis.expansion import disagreeing_terms, with_values
from leanside.assemble.diagnosis.reminders import subjects
from leanside.assemble.diagnosis.slips import FALSE_LAWS, Diagnosis, Slip
from leanside.assemble.facts import assumed
from leanside.assemble.places import Offer, citing
from leanside.assemble.reasoner import Reasoner, goal_from
from leanside.notation.notions import build
from leanside.notation.shapes import (
    arguments,
    is_app,
    is_bound,
    lower_bound,
    mentions,
    same,
)
from leanside.proof.goals import Effort, Relevance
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
    integer,
    prop,
    substitute,
    subterms,
)
from leanside.proof.tree import Define
from leanside.prove.refute import easily_broken, satisfiable, search

MOST_EDITS = 12  # of one kind
MOST_PROOFS = 2  # for one step

# Other edits to what is asked of a chosen value would only describe some other value.
_FOR_CHOICES = frozenset({Slip.REUSED_LETTER, Slip.TIE, Slip.DROPPED_ABSOLUTE_VALUE})
_VAGUE = frozenset({Slip.MISSING_CONDITION, Slip.BACKWARDS, Slip.ONLY_AN_INEQUALITY})
_HAVE_WITNESSES = ("divides", "even", "odd", "congruent", "rational")


@dataclass(frozen=True, slots=True)
class _Repair:
    """What Lean has to prove for the diagnosis to stand."""

    diagnosis: Diagnosis
    claim: Term
    offers: Sequence[Offer]
    effort: Effort = Effort.ROUTINE


def find_slip(
    claim: Term, offers: Sequence[Offer], reasoner: Reasoner, lines: Sequence[Offer] = ()
) -> Diagnosis | None:
    """`offers` hold in the example. In an impossible scope there are more `lines` to misread."""
    if not any(isinstance(part, Var) for part in subterms(claim)):
        return None  # the two numbers say it all
    likely = None
    for repair in islice(
        filter(_is_plausible, _repairs(claim, offers, lines or offers)), MOST_PROOFS
    ):
        if likely and repair.diagnosis.kind in _VAGUE:
            break
        if reasoner.prove(repair.claim, repair.offers, repair.effort):
            return repair.diagnosis
        if likely is None and repair.effort is Effort.ROUTINE:
            likely = replace(repair.diagnosis, likely=True)
    return likely


def _is_plausible(repair: _Repair) -> bool:
    """Even a thorough search for a counterexample costs less than a proof that fails."""
    goal = goal_from(repair.claim, repair.offers)
    return not easily_broken(goal) and search(goal, thorough=True) is None


def _repairs(claim: Term, offers: Sequence[Offer], lines: Sequence[Offer]) -> Iterator[_Repair]:
    derived = [offer for offer in offers if not isinstance(offer[0].line, Define)]
    spelled_out = with_values(claim, _statements(derived))
    for slip in _in_order(claim):
        if slip in _OTHER_REPAIRS:
            yield from _OTHER_REPAIRS[slip](claim, offers)
        if slip in _FOR_CHOICES or not is_app(claim, "exists"):
            forms = dict.fromkeys([claim, spelled_out] if slip in FALSE_LAWS else [claim])
            edits = islice((each for f in forms for each in corrections(slip, f)), MOST_EDITS)
            telling = (edited for edited in edits if is_telling(slip, edited, offers))
            yield from (_Repair(Diagnosis(slip), edited, offers) for edited in telling)
        if slip in FALSE_LAWS:
            for each in [offers] if lines == offers else [offers, lines]:
                yield from _from_misread_lines(slip, claim, each)


def _in_order(claim: Term) -> list[Slip]:
    """Bars or a square on its larger side mend many an inequality, so there they come last."""
    late = (Slip.DROPPED_ABSOLUTE_VALUE, Slip.DROPPED_SQUARE)
    return sorted(Slip, key=lambda slip: slip in late and is_app(claim, "le", "lt", "ge", "gt"))


def _from_misread_lines(slip: Slip, claim: Term, offers: Sequence[Offer]) -> Iterator[_Repair]:
    """The claim as it stands, from the lines in scope as the false law has them."""
    misread, kept, known = [], [], _statements(offers)

    def as_misread(statement: Term) -> Term | None:
        forms = (statement, with_values(statement, [t for t in known if t != statement]))
        return next((edited for form in forms for edited in corrections(slip, form)), None)

    for fact, relevance in offers:
        parts = [(part, as_misread(part)) for part in conjuncts(fact.claim)]
        misread += [assumed(edited) for _, edited in parts if edited]
        plain = [part for part, edited in parts if not edited]
        kept += [assumed(p) for p in plain if relevance is Relevance.CITED or is_bound(p)]
    lines = citing([*kept, *misread])
    if misread and satisfiable(goal_from(claim, lines)):
        yield _Repair(Diagnosis(slip), claim, lines, Effort.IMMEDIATE)


def _with_new_letters(claim: Term, offers: Sequence[Offer]) -> Iterator[_Repair]:
    """From "b divides c" to c = bk, for a k that already stands for something."""
    subject, formula = arguments(claim, "eq") or (claim, claim)
    for known in _statements(offers):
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
        yield from _granting(
            condition, Diagnosis(Slip.MISSING_CONDITION, (condition,)), claim, offers
        )


def _if_coprime(claim: Term, _: Sequence[Offer]) -> Iterator[_Repair]:
    """For a fraction that was never put in lowest terms; the other lines may well deny it."""
    letters = _numbers(claim)
    if [var.type for var in letters] == [INT, INT]:
        coprime = prop("eq", build("gcd", *letters), integer(1))
        yield from _granting(coprime, Diagnosis(Slip.LOWEST_TERMS, (*letters,)), claim, ())


def _past_first_value(claim: Term, offers: Sequence[Offer]) -> Iterator[_Repair]:
    for var in _numbers(claim):
        first = lower_bound(var, (fact.claim for fact, _ in offers)) if var.type is INT else None
        if first is not None:
            diagnosis = Diagnosis(Slip.FIRST_VALUE, (prop("eq", var, integer(first)),))
            yield from _granting(prop("gt", var, integer(first)), diagnosis, claim, offers)


def _granting(
    condition: Term, diagnosis: Diagnosis, claim: Term, offers: Sequence[Offer]
) -> Iterator[_Repair]:
    granted = [*offers, (assumed(condition), Relevance.GIVEN)]
    if not same(condition, claim) and satisfiable(goal_from(claim, granted)):
        yield _Repair(diagnosis, claim, granted)


def _backwards(claim: Term, offers: Sequence[Offer]) -> Iterator[_Repair]:
    """The line that the claim was drawn from, drawn from the claim."""
    source = citing([assumed(claim)])
    for premise in _cited(offers)[-1:] if not is_app(claim, "exists") else ():
        alike = set(free_variables(premise)) == set(free_variables(claim))
        telling = alike and easily_broken(goal_from(premise, ()))
        if telling and satisfiable(goal_from(claim, source)):
            yield _Repair(Diagnosis(Slip.BACKWARDS, (premise,)), premise, source)


def _multiplied_out(claim: Term, offers: Sequence[Offer]) -> Iterator[_Repair]:
    """The polynomials differ, and nothing is left to prove."""
    if terms := disagreeing_terms(claim, _statements(offers)):
        left = arguments(claim, "eq")[0]
        yield _Repair(Diagnosis(Slip.EXPANSION, terms), prop("eq", left, left), ())


def _statements(offers: Sequence[Offer]) -> list[Term]:
    return [part for fact, _ in offers for part in conjuncts(fact.claim)]


def _cited(offers: Sequence[Offer]) -> list[Term]:
    return [fact.claim for fact, relevance in offers if relevance is Relevance.CITED]


def _uncast(term: Term) -> Term:
    return (arguments(term, "cast") or (term,))[0]


def _numbers(*statements: Term) -> list[Var]:
    return [var for var in subjects(conjunction(statements)) if var.type in (INT, REAL)]


def _conditions(claim: Term, cited: Sequence[Term]) -> Iterator[Term]:
    """What students most often take for granted of a letter, the weakest first."""
    for relation in ("ne", "ge", "gt"):
        yield from (prop(relation, v, Num(Fraction(0), v.type)) for v in _numbers(claim, *cited))
    for var in subjects(conjunction([claim, *cited])):
        if isinstance(var.type, Matrix) and var.type.rows == var.type.columns:
            yield from (prop(notion, var) for notion in ("symmetric", "invertible", "diagonal"))


_OTHER_REPAIRS = {
    Slip.REUSED_LETTER: _with_new_letters,
    Slip.EXPANSION: _multiplied_out,
    Slip.LOWEST_TERMS: _if_coprime,
    Slip.FIRST_VALUE: _past_first_value,
    Slip.MISSING_CONDITION: _with_conditions,
    Slip.BACKWARDS: _backwards,
}
