"""Whether the student proved the goal, or the prover did.

Automation settles many course problems outright, so a proof that Lean accepts may still be no
proof. The audit follows the assembled proof down to the steps that reach a goal or a part of one,
and asks of each whether the student's own lines carried it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from leanside.assemble.facts import Assumed, Chosen, Fact, assumed
from leanside.assemble.places import Offer, citing
from leanside.assemble.reasoner import Reasoner
from leanside.assemble.rubric import Marking
from leanside.assemble.rubric_forms import DEFINITIONS
from leanside.assemble.rubric_patterns import Board, sayings
from leanside.notation.shapes import same
from leanside.proof.goals import Effort, Lemma, Relevance
from leanside.proof.terms import TRUE, Term
from leanside.proof.tree import Have, Obtain, Role, Theorem

SMALL_WORK = 2  # what a step may leave to the prover and still be evident from the givens

_UNMARKED = Marking()


@dataclass(frozen=True, slots=True)
class Leap:
    """A step that is as hard as the goal it leads to."""

    step: Fact
    goal: Fact


def find_leaps(
    final: Fact, theorem: Theorem, reasoner: Reasoner, marking: Marking = _UNMARKED
) -> list[Leap]:
    ends = list(arrivals(final))
    if not any(own_steps(fact) for fact in ends):
        return [Leap(fact, fact) for fact in ends or [final]]
    audit = _Audit(theorem, reasoner)
    doubted = [fact for fact in ends if not (marking.suffices and own_steps(fact))]
    leaps = [leap for fact in doubted if (leap := audit.leap_to(fact))]
    if marking.too_much and not leaps:
        return [Leap(marking.jumps[-1].step if marking.jumps else ends[-1], ends[-1])]
    return leaps


def real_steps(fact: Fact, theorem: Theorem) -> list[Fact]:
    """Of `own_steps`, those that do more than spell out a definition, a given or the goal."""
    known = (*theorem.hypotheses, fact.claim)
    steps = (step for step in own_steps(fact) if not _is_chain(step))
    return [step for step in steps if says_something(step.claim, known)]


def says_something(claim: Term, known: Iterable[Term]) -> bool:
    """Whether a claim is more than a definition, or one of `known` in other words."""
    board = Board([saying for term in known for saying in sayings(term)], DEFINITIONS)
    return not all(
        saying.term == TRUE or saying.is_trivial(DEFINITIONS) or any(board.find(saying))
        for saying in sayings(claim)
    )


def own_steps(fact: Fact) -> list[Fact]:
    """The student's lines behind a fact that say something other than it and the givens."""
    return [
        source
        for source in fact.ancestry()
        if _is_written(source) and not same(source.claim, fact.claim)
    ]


def _is_written(fact: Fact) -> bool:
    line = fact.line
    return isinstance(line, Obtain) or (isinstance(line, Have) and line.role is not Role.REPEAT)


def _is_chain(fact: Fact) -> bool:
    return isinstance(fact.line, Have) and fact.line.role is Role.CHAIN


def arrivals(fact: Fact) -> Iterator[Fact]:
    """The steps at which the parts of the goal are first reached."""
    if _is_chain(fact) or (fact.lemma and not fact.joins):
        yield fact
    elif fact.joins:
        for part in fact.joins:
            yield from arrivals(part)
    elif fact.premises:
        yield from arrivals(fact.premises[isinstance(fact.derivation, Chosen)])


def _cost(lemma: Lemma) -> tuple[Effort, int]:
    return lemma.effort, lemma.work


@dataclass(frozen=True, slots=True)
class _Audit:
    theorem: Theorem
    reasoner: Reasoner

    def leap_to(self, goal: Fact) -> Leap | None:
        assert goal.lemma
        steps = own_steps(goal)
        if not steps:
            evident = goal.lemma.effort < Effort.INVENTIVE and goal.lemma.work <= SMALL_WORK
            return None if evident else Leap(goal, goal)
        hard = [s for s in [goal, *steps] if s.lemma and s.lemma.effort > Effort.IMMEDIATE]
        givens = self._givens(goal)
        unaided = self.reasoner.prove(goal.claim, givens) if hard else None
        if unaided is None or unaided.lemma is None:
            return None
        if goal.lemma.effort is Effort.INVENTIVE:
            return Leap(goal, goal)
        for step in hard:
            assert step.lemma
            if _cost(step.lemma) >= _cost(unaided.lemma) and self._amounts_to(step, goal, givens):
                return Leap(step, goal)
        return None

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

    def _amounts_to(self, step: Fact, goal: Fact, givens: list[Offer]) -> bool:
        offers = [*givens, *citing([step])]
        return step is goal or bool(self.reasoner.prove(goal.claim, offers, Effort.IMMEDIATE))
