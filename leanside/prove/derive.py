"""From a claim to its proof: take it apart, then search with ever more effort and hypotheses."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from leanside.memory import Memory
from leanside.proof.goals import Effort, Goal, Hypothesis, Relevance
from leanside.proof.terms import (
    FALSE,
    App,
    Lambda,
    Matrix,
    Num,
    Term,
    Var,
    conjuncts,
    free_variables,
    implies,
    instantiate,
    subterms,
)
from leanside.prove.facts import Fact, discharge, fact, generalize
from leanside.prove.polynomials import key
from leanside.prove.refute.hunt import satisfiable
from leanside.prove.search import Budget, Saturation
from leanside.prove.shorthand import has_op, not_

_MAX_DEPTH = 2
_LEMMA_SHARE = 400  # of the budget, at least
_SMALL = 9  # subterms, in a hypothesis such as `0 ≤ 1 + x` or `1 ≤ i ∧ i ≤ n`


_Tiers = list[list[Hypothesis]]


class _Stage(NamedTuple):
    effort: Effort
    rounds: int
    allowance: int  # of the budget, for each tier, so that some is left for the later stages


_STAGES = (
    _Stage(Effort.IMMEDIATE, 18, 450),
    _Stage(Effort.ROUTINE, 4, 600),
    _Stage(Effort.ROUTINE, 13, 1200),
    _Stage(Effort.INVENTIVE, 9, 700),
)

# Each proof with the serial and the budget that it left. After a failure the search has to go on.
_OPENINGS = Memory[Hashable, tuple[Fact, int, int]](1 << 9)


@dataclass(frozen=True, slots=True)
class Derivation:
    """The setting in which a claim is proved. `premises` are those that it has shed."""

    hypotheses: tuple[Hypothesis, ...]
    budget: Budget
    effort: Effort
    premises: tuple[Term, ...] = ()
    depth: int = 0

    def prove(self, claim: Term) -> Fact | None:
        if not has_op(claim, "forall", "implies", "and", "iff"):
            return self._atomic(claim)
        # A claim may repeat a line, or follow by logic, without being opened.
        whole = self._search(claim, self._tiers(claim, Relevance.EARLIER)[-1])
        return whole.glance() or self._opened(claim)

    def _opened(self, claim: Term) -> Fact | None:
        match claim:
            case App("forall", (Lambda(var) as predicate,)):
                self.budget.serial += 1
                named = Var(var.name, var.type, self.budget.serial)
                proof = self._opened(instantiate(predicate, named))
                return proof and generalize(named, proof)
            case App("implies", (premise, conclusion)):
                proof = replace(self, premises=(premise, *self.premises))._opened(conclusion)
                return proof and discharge(premise, proof)
            case App("and", (left, right)):
                return self._both(claim, left, right)
            case App("iff", (left, right)):
                return self._both(claim, implies([left], right), implies([right], left))
        return self._atomic(claim)

    def _both(self, claim: Term, left: Term, right: Term) -> Fact | None:
        first = self._opened(left)
        second = first and self._opened(right)
        return first and second and fact(claim, "⟨{}, {}⟩", first, second)

    def _atomic(self, claim: Term) -> Fact | None:
        sound = self._tiers(claim, Relevance.EARLIER)
        doubtful = [tier for tier in self._tiers(claim, Relevance.FAILED) if tier not in sound]
        if self.depth:
            return self._escalated(claim, sound) or self._escalated(claim, doubtful)
        # Each attempt has its own share of the budget, so that the last resort is always reached.
        share = self.budget.left
        if doubtful and (fallback := self._attempt(claim, doubtful[:1], share // 2, _STAGES[:1])):
            # The step is a plain consequence of a slip, and is not worth a long search without it.
            return self._attempt(claim, sound, share // 3, _STAGES[:2]) or fallback
        return (
            self._attempt(claim, sound, share)
            or self._attempt(claim, doubtful, share // 2)
            or self._absurdity(claim, sound[0], share // 2)
        )

    def _attempt(
        self, claim: Term, tiers: _Tiers, share: int, stages: Sequence[_Stage] = _STAGES
    ) -> Fact | None:
        left, self.budget.left = self.budget.left, share
        proof = self._escalated(claim, tiers, stages)
        self.budget.left = left
        return proof

    def _escalated(
        self, claim: Term, tiers: _Tiers, stages: Sequence[_Stage] = _STAGES
    ) -> Fact | None:
        """Give each tier its turn at each stage. The last has the most hypotheses."""
        searches = [self._search(claim, tier) for tier in tiers]
        screened = _screened_stage(searches[-1]) if searches and not self.depth else None
        for stage in (each for each in stages if each.effort <= self.effort):
            if self.budget.left <= 0 or (stage == screened and _looks_false(searches[-1])):
                return None
            for search in searches:
                opening = stage == stages[0] and search is searches[0] and not self.depth
                if (
                    proof := self._opening(search, tiers[0], stage)
                    if opening
                    else search.run(*stage)
                ):
                    return proof
        return None

    def _opening(self, search: Saturation, tier: list[Hypothesis], stage: _Stage) -> Fact | None:
        """The first turn, which settles most steps. Edits to lines outside its tier leave it be."""
        budget = self.budget
        inputs = (
            search.claim,
            self.premises,
            (*tier,),
            stage,
            budget.rules,
            budget.serial,
            budget.left,
        )
        if known := _OPENINGS.recall(inputs):
            proof, budget.serial, budget.left = known
            return proof
        if found := search.run(*stage):
            _OPENINGS.keep(inputs, (found, budget.serial, budget.left))
        return found

    def _absurdity(self, claim: Term, near: list[Hypothesis], share: int) -> Fact | None:
        """`0 = 1`, `2 ∣ 1` and `x < x` are ways to write the contradiction."""
        proof = self._attempt(FALSE, [near], share, _STAGES[:2]) if _is_bare(claim) else None
        return proof and fact(claim, "False.elim {}", proof)

    def _search(self, claim: Term, hypotheses: Sequence[Hypothesis]) -> Saturation:
        def subproof(lemma: Term, effort: Effort) -> Fact | None:
            if self.depth >= _MAX_DEPTH or self.budget.left <= 0:
                return None
            self.budget.left -= 10 + len(hypotheses)
            inner = Derivation(
                tuple(hypotheses), self.budget, effort, self.premises, self.depth + 1
            )
            # A lemma that fails must leave the other tiers their turn.
            reserve = max(self.budget.left - max(self.budget.left // 3, _LEMMA_SHARE), 0)
            self.budget.left -= reserve
            proof = inner._opened(lemma)
            self.budget.left += reserve
            return proof

        return Saturation(claim, self.premises, hypotheses, self.budget, self.depth, subproof)

    def _tiers(self, claim: Term, worst: Relevance) -> _Tiers:
        """The lines nearest to the claim, and then all that bear on it; the likeliest first."""
        allowed = [each for each in reversed(self.hypotheses) if each.relevance <= worst]
        wide = sorted(_connected([claim, *self.premises], allowed), key=lambda h: h.relevance)
        if self.depth:
            return [wide]
        repeated = key(claim)
        near = [h for h in wide if h.relevance in (Relevance.CITED, Relevance.FAILED)]
        letters = {
            v for t in (claim, *self.premises, *(h.term for h in near)) for v in free_variables(t)
        }
        narrow = [
            each
            for each in wide
            if each in near
            or (_is_small(each.term) and letters.issuperset(free_variables(each.term)))
            or repeated in map(key, conjuncts(each.term))
        ]
        return [narrow, wide] if len(narrow) < len(wide) else [wide]


def _is_bare(claim: Term) -> bool:
    """Whether it is about plain numerals, or compares a term with itself: no slip looks so."""
    match claim:
        case App("lt" | "gt" | "ne", (left, right)) if left == right:
            return True
        case App("eq" | "lt" | "le" | "gt" | "ge", sides):
            return all(isinstance(side, Num) and side.value in (0, 1) for side in sides)
        case App("not", (inner,)):
            return _is_bare(inner)
        case App(_, args):
            return bool(args) and all(isinstance(arg, Num) for arg in args)
    return False


def _screened_stage(search: Saturation) -> _Stage | None:
    """Before which stage to look for a counterexample. The more that costs, the later."""
    if any(has_op(t, "forall", "exists", "limit", "converges") for t in subterms(search.claim)):
        return None
    variables = (v for term in (search.claim, *search.hypotheses) for v in free_variables(term))
    return _STAGES[3 if any(isinstance(var.type, Matrix) for var in variables) else 2]


def _looks_false(search: Saturation) -> bool:
    denial = Hypothesis(not_(search.claim), Relevance.CITED)
    return satisfiable(Goal((*map(Hypothesis, search.hypotheses), denial), FALSE))


def _is_small(term: Term) -> bool:
    return sum(1 for _ in subterms(term)) <= _SMALL


def _connected(seeds: Sequence[Term], hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """Those linked to the seeds or the cited lines by shared variables, and those with none."""
    cited = [each.term for each in hypotheses if each.relevance is Relevance.CITED]
    if not any(map(free_variables, seeds)):
        return hypotheses
    letters = {var for term in (*seeds, *cited) for var in free_variables(term)}
    while True:
        linked = [
            each
            for each in hypotheses
            if not (own := free_variables(each.term)) or not letters.isdisjoint(own)
        ]
        reached = letters.union(*(free_variables(each.term) for each in linked))
        if reached == letters:
            return linked
        letters = reached
