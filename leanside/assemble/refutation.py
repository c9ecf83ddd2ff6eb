"""Which lines a counterexample to a step has to agree with."""

from collections.abc import Sequence

from leanside.assemble.facts import Assumed, Fact
from leanside.assemble.places import Offer
from leanside.assemble.reasoner import Reasoner, goal_from
from leanside.proof.goals import Counterexample, Relevance
from leanside.proof.terms import FALSE, Term
from leanside.prove.refute import easily_broken, satisfiable


def refute_in_context(
    reasoner: Reasoner, claim: Term, offers: Sequence[Offer]
) -> Counterexample | None:
    """An example in which every sound line in scope holds."""
    return None if claim == FALSE else reasoner.refute(claim, _sound(offers))


def refute_against_reasons(
    reasoner: Reasoner, claim: Term, offers: Sequence[Offer], reasons: Sequence[Fact]
) -> Counterexample | None:
    """In an impossible scope no example meets every line, so it meets those the step draws on.

    These are its stated `reasons`, or else the lines cited and the one before. If adding any
    other line leaves examples and none of them breaks the claim, the step may rest on that line.
    """
    sound = _sound(offers)
    drawn = reasons or [fact for fact, relevance in sound if relevance is Relevance.CITED]
    if claim == FALSE or reasoner.hopeful or not drawn or any(fact.rests_on for fact in drawn):
        return None
    kept = _given(drawn)
    if not easily_broken(goal_from(claim, kept)):
        return None
    for fact, _ in reversed(sound):
        if easily_broken(goal_from(claim, wider := [*kept, *_given([fact])])):
            kept = wider
        elif satisfiable(goal_from(claim, wider)):
            return None
    return reasoner.refuter.refute(goal_from(claim, kept))


def may_be_vacuous(fact: Fact) -> bool:
    """Whether it was proved from lines that, as far as a quick search tells, never hold at once."""
    drawn = fact.lemma is not None and bool(fact.premises) and not fact.joins
    return (
        drawn and fact.claim != FALSE and not satisfiable(goal_from(FALSE, _given(fact.premises)))
    )


def _given(facts: Sequence[Fact]) -> list[Offer]:
    return [(fact, Relevance.GIVEN) for fact in facts]


def _sound(offers: Sequence[Offer]) -> list[Offer]:
    """A witness counts even if it was not shown to exist, for later lines are about it."""
    return [o for o in offers if not o[0].rests_on or isinstance(o[0].derivation, Assumed)]
