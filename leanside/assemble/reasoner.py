"""The prover and the refuter, spoken to in facts."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from leanside.assemble.facts import Assumed, Fact, applied
from leanside.assemble.places import Offer, citing
from leanside.errors import LeanSideError
from leanside.lean import Desk, Referee, Request
from leanside.notation.to_lean import closed, intro_names
from leanside.proof.goals import Counterexample, Effort, Goal, Hypothesis, Lemma, Relevance, Rules
from leanside.proof.terms import Term, canonical
from leanside.prove import Prover
from leanside.prove.refute import Refuter
from leanside.prove.theorems import lean_names

_LOG = logging.getLogger(__name__)
_Answer = TypeVar("_Answer")


@dataclass(frozen=True, slots=True)
class Reasoner:
    pool: Referee
    prover: Prover
    refuter: Refuter
    forbidden: frozenset[str] = frozenset()
    # Proves from the problem's own lemmas what the prover and the refuter could not settle.
    last_resort: Callable[[Term, Sequence[Offer]], Fact | None] = lambda claim, offers: None
    hopeful: bool = False  # it sends its proofs ahead to Lean and takes them on trust
    # A language model's script for an instructor's lemma, if there is a model and it finds one.
    draft_script: Callable[[Goal], str | None] = lambda goal: None

    def ahead(self) -> Reasoner | None:
        """A hopeful twin, if Lean has workers to spare. What it finds must decide nothing."""
        if not (isinstance(self.pool, Desk) and self.pool.workers > 1):
            return None
        hope = self.pool.hopeful
        return Reasoner(hope, Prover(hope), self.refuter, self.forbidden, hopeful=True)

    def prove(
        self,
        claim: Term,
        offers: Sequence[Offer],
        effort: Effort = Effort.INVENTIVE,
        *,
        cited: frozenset[str] = frozenset(),
        ex_falso: bool = False,
        joins: Sequence[Fact] = (),
    ) -> Fact | None:
        sources = _sources(offers)
        rules = Rules(effort, cited, self.forbidden, ex_falso)
        lemma = contained(lambda: self.prover.prove(Goal(tuple(sources), claim), rules))
        if lemma is None:
            return None
        premises = [sources[hypothesis] for hypothesis in lemma.goal.hypotheses]
        return applied(lemma, premises, joins, cites=bool(lemma.theorems & lean_names(cited)))

    def join(self, claim: Term, parts: Sequence[Fact], glue: Sequence[Fact] = ()) -> Fact | None:
        """Put results together by logic alone; `glue` is bookkeeping that they need."""
        if len(parts) == 1 and canonical(parts[0].claim) == canonical(claim):
            return self.by_rule(claim, parts, "exact premise0", parts)
        offers = citing([*parts, *glue])
        return self.prove(claim, offers, Effort.IMMEDIATE, ex_falso=True, joins=parts)

    def by_rule(
        self, claim: Term, premises: Sequence[Fact], tactics: str, joins: Sequence[Fact]
    ) -> Fact | None:
        """Apply a fixed tactic block, in which the premises are `premise0`, `premise1`…"""
        goal = Goal(tuple(Hypothesis(premise.claim) for premise in premises), claim)
        names = [*intro_names(goal), *(f"premise{i}" for i in range(len(premises)))]
        script = f"intro {' '.join(names)}\n{tactics}"
        proved = self.pool.check(Request(closed(goal.statement), script)).proved
        return applied(Lemma(goal, script), premises, joins) if proved else None

    def refute(self, claim: Term, offers: Sequence[Offer]) -> Counterexample | None:
        """Examples are built from what is assumed; the claims drawn from that hold in them too."""
        ranked = [
            (fact, Relevance.GIVEN if isinstance(fact.derivation, Assumed) else Relevance.EARLIER)
            for fact, _ in offers
        ]
        goal = goal_from(claim, ranked)
        return None if self.hopeful else contained(lambda: self.refuter.refute(goal))


def contained(search: Callable[[], _Answer | None]) -> _Answer | None:
    """A fault in a search costs one answer, not the report. LEANSIDE_DEBUG lets it through."""
    try:
        return search()
    except LeanSideError:
        raise
    except Exception as error:
        if os.environ.get("LEANSIDE_DEBUG"):
            raise
        _LOG.warning("A search failed, and its step is left unchecked: %r", error)
        return None


def goal_from(claim: Term, offers: Sequence[Offer]) -> Goal:
    return Goal(tuple(_sources(offers)), claim)


def _sources(offers: Sequence[Offer]) -> dict[Hypothesis, Fact]:
    """One hypothesis for each distinct claim, from the offer that is likeliest to be meant."""
    best: dict[Term, Offer] = {}
    for offer in offers:
        known = best.get(offer[0].claim)
        if known is None or offer[1] < known[1]:
            best[offer[0].claim] = offer
    return {Hypothesis(claim, relevance): fact for claim, (fact, relevance) in best.items()}
