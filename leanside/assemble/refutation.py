"""Which lines a counterexample to a step has to agree with."""

from collections.abc import Sequence
from dataclasses import replace

from leanside.assemble.facts import Assumed, Fact
from leanside.assemble.places import Offer
from leanside.assemble.reasoner import Reasoner, goal_from
from leanside.proof.goals import Counterexample, Effort, Relevance
from leanside.proof.terms import FALSE, Term, free_variables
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
    if reasoner.hopeful or not drawn or any(fact.rests_on for fact in drawn):
        return None
    if not free_variables(claim):  # such as 0 = 1, which is a way to write the contradiction
        return None
    kept = _given(drawn)
    if not easily_broken(goal_from(claim, kept)):
        return None
    for fact, _ in reversed(sound):
        if easily_broken(goal_from(claim, wider := [*kept, *_given([fact])])):
            kept = wider
        elif satisfiable(goal_from(claim, wider)):
            return None
    example = reasoner.refuter.refute(goal_from(claim, kept))
    return example and replace(example, of_reasons=True)


def may_be_vacuous(fact: Fact) -> bool:
    """Whether it was proved from lines that, as far as a quick search tells, never hold at once."""
    searched = fact.lemma is not None and fact.lemma.effort > Effort.IMMEDIATE and not fact.joins
    return searched and not satisfiable(goal_from(FALSE, _given(fact.premises)))


def _given(facts: Sequence[Fact]) -> list[Offer]:
    return [(fact, Relevance.GIVEN) for fact in facts]


def _sound(offers: Sequence[Offer]) -> list[Offer]:
    """A witness counts even if it was not shown to exist, for later lines are about it."""
    return [o for o in offers if not o[0].rests_on or isinstance(o[0].derivation, Assumed)]
