"""Steps that are as hard as the goal they lead to."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from leanside.assemble.audit.plain import (
    is_substitution,
    is_sum_of_squares,
    needs_no_argument,
    shows_its_algebra,
)
from leanside.assemble.audit.relevance import carrying_lines, is_sound_step
from leanside.assemble.audit.steps import (
    SMALL_WORK,
    arrivals,
    cost,
    is_given,
    is_small,
    is_written,
    own_steps,
    real_steps,
    says_something,
)
from leanside.assemble.facts import Assumed, Fact, assumed
from leanside.assemble.findings import Finding
from leanside.assemble.places import Offer, citing
from leanside.assemble.reasoner import Reasoner
from leanside.assemble.rubric import Marking
from leanside.notation.shapes import (
    has_two_proofs,
    is_app,
    is_bound,
    mentions,
)
from leanside.proof.goals import Effort, Relevance
from leanside.proof.terms import (
    FALSE,
)
from leanside.proof.tree import Assume, Obtain, Theorem
from leanside.prove.theorems import lean_names


@dataclass(frozen=True, slots=True)
class Leap:
    """A step that is as hard as the goal it leads to."""

    step: Fact
    goal: Fact


def find_leaps(final: Fact, audit: Audit, marking: Marking) -> list[Leap]:
    ends = list(arrivals(final))
    if not any(audit.is_argued(fact) or needs_no_argument(fact) for fact in ends):
        return [Leap(fact, fact) for fact in ends or [final]]
    leaps = [leap for fact in ends if (leap := audit.leap_to(fact))]
    if marking.too_much and not leaps:
        return [Leap(marking.jumps[-1].step if marking.jumps else ends[-1], ends[-1])]
    return leaps


def _is_remote_contradiction(fact: Fact) -> bool:
    """Whether it is only announced: the lines do not clash until the prover has worked on them."""
    assert fact.lemma
    searched = fact.lemma.effort > Effort.IMMEDIATE and fact.lemma.work > 2 * SMALL_WORK
    return fact.claim == FALSE and searched and not (fact.joins or fact.cites)


@dataclass(frozen=True, slots=True)
class Audit:
    """Compares what a step cost the prover with what its goal costs with no steps at all."""

    theorem: Theorem
    reasoner: Reasoner
    findings: Sequence[Finding]

    def is_argued(self, goal: Fact) -> bool:
        proved = (step for step in own_steps(goal) if step.lemma and not step.joins)
        worked = bool(real_steps(goal, self.theorem)) or shows_its_algebra(goal)
        return worked or any(map(self._is_prepared, proved))

    def leap_to(self, goal: Fact) -> Leap | None:
        assert goal.lemma
        if goal.is_shortcut or _is_remote_contradiction(goal):
            return Leap(goal, goal)
        if is_substitution(goal) and not has_two_proofs(goal.claim):
            return None
        if has_two_proofs(goal.claim) and not goal.joins:
            # Had the student's lines given each half, they would have been joined.
            return Leap(goal, goal) if cost(goal.lemma) > (Effort.IMMEDIATE, 0) else None
        steps = real_steps(goal, self.theorem)
        if not self.is_argued(goal):
            evident = goal.lemma.effort < Effort.INVENTIVE and goal.lemma.work <= SMALL_WORK
            evident &= goal.line is not None or not is_app(goal.claim, "exists")  # nor a witness
            return None if evident or needs_no_argument(goal) else Leap(goal, goal)
        carried = bool(goal.joins) or any(map(is_written, goal.leans_on))
        hard = not (carried or is_small(goal) or goal.cites or self._excess(goal, goal) is None)
        spelled_out = goal.line and goal.lemma.effort is Effort.IMMEDIATE
        if hard and not (spelled_out and self._is_prepared(goal)):
            return Leap(goal, goal)
        first = (step for step in own_steps(goal) if not real_steps(step, self.theorem))
        leap = next((step for step in first if self.is_the_goal(step, goal, steps)), None)
        leap = leap or next((step for step in steps if self._reproves(step, goal)), None)
        leap = leap or next((step for step in steps if self._borrows_goal(step, goal)), None)
        return Leap(leap, goal) if leap else None

    def _borrows_goal(self, step: Fact, goal: Fact) -> bool:
        """Whether the prover applied to a given the one theorem that is the whole problem."""
        given = any(is_given(premise) and premise.line is None for premise in step.premises)
        if not (given and step.lemma and step.lemma.theorems and step.lemma.effort) or step.cites:
            return False
        unaided = self.reasoner.prove(goal.claim, self._givens(goal), Effort.ROUTINE)
        if not (unaided and unaided.lemma and unaided.lemma.work == 1 and goal.claim != FALSE):
            return False
        return bool(unaided.lemma.theorems & step.lemma.theorems) and not self._is_prepared(step)

    def _reproves(self, step: Fact, goal: Fact) -> bool:
        """Whether a step is a consequence of the goal that took the goal's own proof to verify."""
        used = {premise.claim for premise in step.premises if is_given(premise)}
        if step.lemma is None or step.lemma.effort is Effort.IMMEDIATE or len(used) < 2:
            return False
        if step.cites or not self.reasoner.prove(step.claim, citing([goal]), Effort.IMMEDIATE):
            return False
        unaided = self.reasoner.prove(goal.claim, self._givens(goal), step.lemma.effort)
        return unaided is not None and used >= {p.claim for p in unaided.premises if is_given(p)}

    def is_the_goal(self, step: Fact, goal: Fact, steps: Collection[Fact] = ()) -> bool:
        """Whether a step straight from the givens is as hard as the goal, and amounts to it."""
        if step.lemma is None or step.lemma.effort is Effort.IMMEDIATE or step.cites:
            return False
        if self._is_factorisation_in_use(step):
            return False
        # The prover reverses a sum only where the student has written it reversed.
        is_idea = is_sum_of_squares(step.claim) or "sum_reflect" in step.lemma.theorems
        excess = None if is_idea else self._excess(step, goal)
        split = any(isinstance(premise.line, Assume) for premise in step.premises)
        alone = {step}.issuperset(steps) and not split  # to choose the cases is work too
        if excess is None or not (excess or alone) or self._is_prepared(step):
            return False
        users = [f for f in own_steps(goal) if any(map(is_given, f.premises))]
        if excess and users == [step]:
            return True
        bounds = [offer for offer in self._givens(goal) if is_bound(offer[0].claim)]
        effort = Effort.ROUTINE if excess else Effort.IMMEDIATE
        rest = self.reasoner.prove(goal.claim, [*bounds, *citing([step])], effort)
        return rest is not None and step in rest.premises

    def _is_factorisation_in_use(self, step: Fact) -> bool:
        """To take a matrix from the spectral theorem and work with it is as good as citing that."""
        spectral = step.lemma and step.lemma.theorems & lean_names(["spectral_theorem"])
        if not (spectral and isinstance(step.line, Obtain)):
            return False
        claims = (f.fact.claim for f in self.findings if f.fact and is_sound_step(f.fact))
        about = (claim for claim in claims if mentions(claim, step.line.variables))
        return any(says_something(claim, [step.line.term]) for claim in about)

    def _is_prepared(self, step: Fact) -> bool:
        """Whether earlier lines give the step, though the prover took a short cut to it."""
        context = next((each.context for each in self.findings if each.line is step.line), ())
        known = (*self.theorem.hypotheses, step.claim)
        own = [offer for offer in context if not is_given(offer[0])]

        def is_work(fact: Fact) -> bool:
            return is_sound_step(fact) and says_something(fact.claim, known)

        if not any(is_work(fact) for fact, _ in own):
            return False
        if any(map(is_given, step.premises)):
            lines = [offer for offer in own if offer[0].line or is_bound(offer[0].claim)]
            redone = self.reasoner.prove(step.claim, lines)
            if redone and any(map(is_work, redone.premises)):
                return True
        return any(map(is_work, carrying_lines(step.claim, own, self.reasoner)))

    def _excess(self, step: Fact, goal: Fact) -> bool | None:
        """Whether the step is harder than the goal or only as hard; None if it is easier."""
        assert step.lemma
        givens = self._givens(goal) if goal.claim != FALSE else None
        unaided = (
            None if givens is None else self.reasoner.prove(goal.claim, givens, step.lemma.effort)
        )
        if unaided is None or unaided.lemma is None or cost(step.lemma) < cost(unaided.lemma):
            return None
        return cost(step.lemma) > cost(unaided.lemma)

    def _givens(self, goal: Fact) -> list[Offer]:
        supposed = [
            source.claim
            for source in goal.ancestry()
            if isinstance(source.derivation, Assumed)
            and source.claim in goal.assumptions
            and not isinstance(source.line, Obtain)
        ]
        terms = dict.fromkeys([*self.theorem.hypotheses, *supposed])
        return [(assumed(term), Relevance.GIVEN) for term in terms]
