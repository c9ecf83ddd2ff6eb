"""Which lines a counterexample to a step has to agree with."""

from collections.abc import Sequence
from dataclasses import replace

from leanside.assemble.facts import Assumed, Fact, assumed
from leanside.assemble.places import Offer, citing
from leanside.assemble.reasoner import Reasoner, goal_from
from leanside.notation.notions import build
from leanside.notation.shapes import arguments, is_app, is_bound
from leanside.proof.goals import Counterexample, Effort, Relevance
from leanside.proof.terms import (
    FALSE,
    INT,
    REAL,
    App,
    Num,
    Term,
    Var,
    conjunction,
    conjuncts,
    disjunction,
    free_variables,
    integer,
    prop,
)
from leanside.prove.polynomials import poly
from leanside.prove.refute import easily_broken, satisfiable, search

_ALGEBRA = ("add", "sub", "neg", "mul", "div", "sqrt", "eq", "ne", "lt", "le", "gt", "ge")


def refute_in_context(
    reasoner: Reasoner, claim: Term, offers: Sequence[Offer]
) -> Counterexample | None:
    """An example in which every sound line in scope holds."""
    return None if claim == FALSE else reasoner.refute(claim, sound(offers))


def refute_if_impossible(
    reasoner: Reasoner, claim: Term, offers: Sequence[Offer], reasons: Sequence[Fact]
) -> Counterexample | None:
    """In an impossible scope no example meets every line, so it meets those the step draws on."""
    if reasoner.hopeful:
        return None
    algebra = goal_from(*_as_algebra(claim, offers))
    if algebra.claim != FALSE and satisfiable(algebra) and not search(algebra, thorough=True):
        return None  # it holds of all real numbers that meet the lines, so it follows from them
    example = _as_plain_algebra(reasoner, claim, offers)
    return example or _against_reasons(reasoner, claim, offers, reasons)


def _against_reasons(
    reasoner: Reasoner, claim: Term, offers: Sequence[Offer], reasons: Sequence[Fact]
) -> Counterexample | None:
    """The step draws on its stated `reasons`, or else on the lines cited and the one before.

    If adding any other line leaves examples and none of them breaks the claim, the step may rest
    on that line. It may always rest on the sign of a letter.
    """
    lines = sound(offers)
    drawn = reasons or [fact for fact, relevance in lines if relevance is Relevance.CITED]
    if not drawn or any(fact.rests_on for fact in drawn):
        return None
    if not free_variables(claim):  # such as 0 = 1, which is a way to write the contradiction
        return None
    signs = [assumed(part) for part in _parts(offers) if _is_sign(part)]
    kept = _given([*drawn, *signs])
    if not easily_broken(goal_from(claim, kept)):
        return None
    for fact, _ in reversed(lines):
        if easily_broken(goal_from(claim, wider := [*kept, *_given([fact])])):
            kept = wider
        elif satisfiable(goal_from(claim, wider)):
            return None
    example = reasoner.refuter.refute(goal_from(claim, kept))
    return example and replace(example, of_reasons=True)


def _is_sign(statement: Term) -> bool:
    sides = arguments(statement, "lt", "le", "gt", "ge", "ne")
    return is_bound(statement) and any(isinstance(side, Num) for side in sides)


def _as_plain_algebra(
    reasoner: Reasoner, claim: Term, offers: Sequence[Offer]
) -> Counterexample | None:
    """Where only zeros meet the integers' equations, as with a² = 2b², real numbers test a step.

    A claim of lower degree, or about letters that can be other than 0, may rest on their being
    integers, and is left alone.
    """
    real_claim, real_lines = _as_algebra(claim, offers)
    sides = arguments(real_claim, "eq")
    if not sides or min(poly(side).degree for side in sides) < 2:
        return None
    letters = [var for var in free_variables(claim) if var.type is INT]
    equations = [part for part in _parts(offers) if is_app(part, "eq") and _over_reals(part)]
    if not letters or not set(letters) <= set(free_variables(conjunction(equations))):
        return None
    nonzero = disjunction(prop("ne", var, integer(0)) for var in letters)
    if satisfiable(goal_from(claim, _given([*map(assumed, [*equations, nonzero])]))):
        return None
    example = reasoner.refuter.refute(goal_from(real_claim, real_lines))
    return example and replace(example, over_reals=True)


def as_refuted(
    claim: Term, offers: Sequence[Offer], example: Counterexample
) -> tuple[Term, list[Offer]]:
    """The claim that the example breaks, and lines that hold in it."""
    if example.over_reals:
        return _as_algebra(claim, offers)
    if not example.of_reasons:
        return claim, sound(offers)
    kept: list[Offer] = []
    cited = [offer for offer in offers if offer[1] is Relevance.CITED]
    for part in dict.fromkeys(reversed(_parts([*offers, *cited]))):
        if easily_broken(goal_from(claim, wider := [*citing([assumed(part)]), *kept])):
            kept = wider
    return claim, kept


def _as_algebra(claim: Term, offers: Sequence[Offer]) -> tuple[Term, list[Offer]]:
    lines = filter(None, map(_over_reals, _parts(offers)))
    return _over_reals(claim) or FALSE, _given([*map(assumed, lines)])


def _over_reals(term: Term) -> Term | None:
    """The term with real letters for its integers, if it is plain algebra."""
    match term:
        case Var() | Num() if term.type in (INT, REAL):
            return replace(term, type=REAL)
        case App("cast", (inner,)):
            return _over_reals(inner)
        case App("pow", (base, exponent)):
            return (real := _over_reals(base)) and build("pow", real, exponent)
        case App(op, args) if op in _ALGEBRA:
            parts = [real for arg in args if (real := _over_reals(arg))]
            return build(op, *parts) if len(parts) == len(args) else None
    return None


def _parts(offers: Sequence[Offer]) -> list[Term]:
    return [part for fact, _ in sound(offers) for part in conjuncts(fact.claim)]


def may_be_vacuous(fact: Fact) -> bool:
    """Whether it was proved from lines that, as far as a quick search tells, never hold at once."""
    searched = fact.lemma is not None and fact.lemma.effort > Effort.IMMEDIATE and not fact.joins
    return searched and not satisfiable(goal_from(FALSE, _given(fact.premises)))


def _given(facts: Sequence[Fact]) -> list[Offer]:
    return [(fact, Relevance.GIVEN) for fact in facts]


def sound(offers: Sequence[Offer]) -> list[Offer]:
    """A witness counts even if it was not shown to exist, for later lines are about it."""
    return [o for o in offers if not o[0].rests_on or isinstance(o[0].derivation, Assumed)]
