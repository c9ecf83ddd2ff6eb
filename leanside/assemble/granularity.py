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
from leanside.notation.shapes import arguments, halves, is_app, is_bound, same
from leanside.proof.goals import Effort, Lemma, Relevance
from leanside.proof.terms import FALSE, TRUE, App, Lambda, Num, Term, integer
from leanside.proof.tree import Assume, Define, Have, Obtain, Role, Theorem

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
    if marking.suffices and len(ends) == 1 and ends[0].line:
        return []
    if not any(real_steps(fact, theorem) or _needs_no_argument(fact) for fact in ends):
        return [Leap(fact, fact) for fact in ends or [final]]
    audit = _Audit(theorem, reasoner, marking.suffices)
    leaps = [leap for fact in ends if (leap := audit.leap_to(fact))]
    if marking.too_much and not leaps:
        return [Leap(marking.jumps[-1].step if marking.jumps else ends[-1], ends[-1])]
    return leaps


def arrivals(fact: Fact) -> Iterator[Fact]:
    """The steps at which the parts of the goal are first reached."""
    if fact.joins and not _has_role(fact, Role.CHAIN):
        sources = fact.joins
    elif fact.lemma:
        sources = _restated(fact)
    else:
        sources = fact.premises[isinstance(fact.derivation, Chosen) :]
    if fact.lemma and not sources:
        yield fact
    for source in sources:
        yield from arrivals(source)


def _restated(fact: Fact) -> tuple[Fact, ...]:
    """The statements of the goal that a step only puts in other words."""
    assert fact.lemma
    written = tuple(source for source in fact.sources if own_steps(source) or _is_written(source))
    aims = all(_has_role(source, Role.AIM) for source in written)
    return written if aims and _cost(fact.lemma) <= (Effort.IMMEDIATE, 1) else ()


def _needs_no_argument(fact: Fact) -> bool:
    """Some proofs are all in their set-up: "let x ∈ A ∩ B; then x ∈ A", or "take n = 4"."""
    assert fact.lemma
    lines = [source.line for source in fact.ancestry()]
    if fact.line and any(isinstance(line, Define) and line.witness for line in lines):
        return True
    supposes = any(isinstance(line, Assume) and line.unit is not None for line in lines)
    return supposes and fact.line is not None and _cost(fact.lemma) <= (Effort.IMMEDIATE, 1)


def real_steps(fact: Fact, theorem: Theorem) -> list[Fact]:
    """Of `own_steps`, those that do more than spell out a definition, a given or the goal."""
    known = (*theorem.hypotheses, fact.claim)
    steps = (step for step in own_steps(fact) if not _has_role(step, Role.CHAIN))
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
    derived = isinstance(line, Assume) and not isinstance(fact.derivation, Assumed)
    return (
        derived
        or isinstance(line, Obtain)
        or (isinstance(line, Have) and line.role is not Role.REPEAT)
    )


def _has_role(fact: Fact, role: Role) -> bool:
    return isinstance(fact.line, Have) and fact.line.role is role


def _is_sum_of_squares(claim: Term) -> bool:
    """Whether it says 0 ≤ (a − b)²: to find the square is the work, and the student did that."""
    match arguments(claim, "le") or arguments(claim, "ge")[::-1]:
        case (Num(0), larger):
            return _is_square(larger)
    return False


def _is_square(term: Term) -> bool:
    match term:
        case App("add" | "sum", parts):
            return all(map(_is_square, parts if term.op == "add" else parts[-1:]))
        case Lambda(_, inner) | App("cast", (inner,)) | App("div", (inner, Num())):
            return _is_square(inner)
    return arguments(term, "pow")[1:] == (integer(2),)


def _cost(lemma: Lemma) -> tuple[Effort, int]:
    return lemma.effort, lemma.work


@dataclass(frozen=True, slots=True)
class _Audit:
    theorem: Theorem
    reasoner: Reasoner
    meets_rubric: bool

    def leap_to(self, goal: Fact) -> Leap | None:
        assert goal.lemma
        if is_app(goal.claim, "and", "iff", "eq") and halves(goal.claim) and not goal.joins:
            # Had the student's lines given each half, they would have been joined.
            return Leap(goal, goal) if _cost(goal.lemma) > (Effort.IMMEDIATE, 0) else None
        if not real_steps(goal, self.theorem):
            evident = goal.lemma.effort < Effort.INVENTIVE and goal.lemma.work <= SMALL_WORK
            return None if evident or _needs_no_argument(goal) else Leap(goal, goal)
        return None if self.meets_rubric else self._hard_step(goal)

    def _hard_step(self, goal: Fact) -> Leap | None:
        """A step that took the prover as much as the goal takes it with no steps at all."""
        steps = [(step, step.lemma) for step in [goal, *own_steps(goal)] if step.lemma]
        hard = [(s, lemma) for s, lemma in steps if lemma.effort > Effort.IMMEDIATE and not s.cites]
        hard = [(step, lemma) for step, lemma in hard if not _is_sum_of_squares(step.claim)]
        if not hard or goal.claim == FALSE:
            return None
        givens = self._givens(goal)
        unaided = self.reasoner.prove(goal.claim, givens)
        if unaided is None or unaided.lemma is None:
            return None
        for step, lemma in hard:
            harder = _cost(lemma) > _cost(unaided.lemma) and not real_steps(step, self.theorem)
            finish = Effort.ROUTINE if harder else Effort.IMMEDIATE
            alone = {step}.issuperset(real_steps(goal, self.theorem))
            decisive = harder or lemma.effort is Effort.INVENTIVE or alone
            if (
                decisive
                and _cost(lemma) >= _cost(unaided.lemma)
                and self._amounts_to(step, goal, finish)
            ):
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

    def _amounts_to(self, step: Fact, goal: Fact, effort: Effort) -> bool:
        if step is goal:
            return goal.lemma is not None and goal.lemma.effort is Effort.INVENTIVE
        bounds = [offer for offer in self._givens(goal) if is_bound(offer[0].claim)]
        rest = self.reasoner.prove(goal.claim, [*bounds, *citing([step])], effort)
        return rest is not None and step in rest.premises
