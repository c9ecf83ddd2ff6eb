"""The last step to a goal, taken the way that the student took it.

The prover can often reach a goal straight from the givens, or from one case and a case of its own.
Such a proof says nothing about the student's, so the student's lines are tried first, and a proof
that goes round them is still charged with what they assume.
"""

from collections.abc import Sequence

from leanside.assemble.audit.relevance import by_equivalences, carrying_lines, is_sound_step
from leanside.assemble.audit.steps import is_given, is_small, own_steps
from leanside.assemble.facts import Fact, assumed, leaning
from leanside.assemble.places import Closed, Offer, Place
from leanside.assemble.reasoner import Reasoner
from leanside.notation.shapes import about, is_app, same
from leanside.proof.goals import Effort
from leanside.proof.terms import FALSE, Term, free_variables
from leanside.proof.tree import Have, Role, Rule

_PARTIAL = (Rule.CASE, Rule.SUPPOSITION, Rule.INDUCTION_STEP)


def arrive(
    claim: Term,
    place: Place,
    offers: Sequence[Offer],
    reasoner: Reasoner,
    effort: Effort,
    cited: frozenset[str] = frozenset(),
) -> Fact | None:
    """Results of single cases are not offered: only a rule that checks coverage may join them."""
    cases = [c for c in place.closed if c.scope.rule in _PARTIAL and c.supposed]
    exported = {fact for case in cases for fact in case.exports}
    partial = {fact for fact in exported if not isinstance(fact.line, Have)}
    partial |= {fact for fact in place.conclusions() if cases and _is_restricted(fact, claim)}
    offers = [offer for offer in offers if offer[0] not in partial]
    own = [offer for offer in offers if not is_given(offer[0])]
    fact = None
    if len(own) < len(offers) and any(is_sound_step(step) for step, _ in own):
        fact = reasoner.prove(claim, own, Effort.IMMEDIATE, cited=cited)
    fact = fact or reasoner.prove(claim, offers, effort, cited=cited)
    if fact is None:
        return None
    supports = [assumed(o.term, o.line) for o in place.openings if o.binding and o.term]
    if not (own_steps(fact) and is_small(fact)):
        supports += carrying_lines(claim, own, reasoner) or by_equivalences(claim, offers, reasoner)
    fact = leaning(fact, supports)
    return leaning(fact, supports, shortcut=True) if _ends_in(cases, fact, place) else fact


def _is_restricted(fact: Fact, claim: Term) -> bool:
    """Whether it states the claim for some values only, as in "so it holds for a ≥ 0"."""
    return fact.claim != claim and same(about(fact.claim, free_variables(claim)), claim)


def _ends_in(cases: Sequence[Closed], arrival: Fact, place: Place) -> bool:
    """Whether the last work here was done in some special case: the rule of cases failed."""
    if not cases:
        return False
    last = place.closed[-1]
    before = {*last.inside.facts, *last.exports}
    if any(_is_step(fact) for fact in place.facts if fact not in before):
        return False
    if any(case.inside.stating(arrival.claim) for case in cases):
        return True
    inside = [fact for fact in last.inside.own_facts if _is_step(fact)]
    special = any(set(last.supposed) & set(fact.assumptions) for fact in inside)
    example = last.scope.rule is Rule.SUPPOSITION and all(is_app(t, "eq") for t in last.supposed)
    special |= example and bool(inside)  # its steps may happen to hold in general
    # An aside such as "if x = 0, equality holds" may follow work that was done in general.
    used = set(own_steps(arrival))
    aside = last.scope.rule is Rule.CASE and bool(used) and used.isdisjoint(inside)
    return last in cases and special and not aside and not last.inside.stating(FALSE)


def _is_step(fact: Fact) -> bool:
    return isinstance(fact.line, Have) and fact.line.role is Role.STEP
