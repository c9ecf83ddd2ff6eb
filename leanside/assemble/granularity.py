"""Whether the student proved the goal, or the prover did.

Automation settles many course problems outright, so a proof that Lean accepts may still be no
proof. The audit follows the assembled proof down to the steps that reach a goal or a part of one,
and asks of each whether the student's own lines carried it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from leanside.assemble.facts import Assumed, Chosen, Fact, assumed
from leanside.assemble.findings import Finding
from leanside.assemble.places import Offer, citing
from leanside.assemble.reasoner import Reasoner
from leanside.assemble.relevance import carrying_lines, is_sound_step
from leanside.assemble.rubric import Marking
from leanside.assemble.rubric_forms import DEFINITIONS
from leanside.assemble.rubric_patterns import Board, sayings
from leanside.notation.shapes import (
    among,
    arguments,
    has_two_proofs,
    is_bound,
    mentions,
    opened,
    same,
)
from leanside.proof.goals import Effort, Lemma, Relevance
from leanside.proof.terms import (
    FALSE,
    TRUE,
    App,
    Lambda,
    Matrix,
    Num,
    Term,
    Var,
    conjuncts,
    integer,
    subterms,
)
from leanside.proof.tree import Assume, Define, Have, Obtain, Role, Theorem
from leanside.prove.theorems import lean_names

SMALL_WORK = 2  # what a step may leave to the prover and still be evident from the givens


@dataclass(frozen=True, slots=True)
class Leap:
    """A step that is as hard as the goal it leads to."""

    step: Fact
    goal: Fact


def find_leaps(final: Fact, audit: Audit, marking: Marking) -> list[Leap]:
    ends = list(arrivals(final))
    if not any(audit.is_argued(fact) or _needs_no_argument(fact) for fact in ends):
        return [Leap(fact, fact) for fact in ends or [final]]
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
        sources = fact.sources[isinstance(fact.derivation, Chosen) :]
    if fact.lemma and not sources:
        yield fact
    for source in sources:
        yield from arrivals(source)


def _restated(fact: Fact) -> tuple[Fact, ...]:
    """The statements of the goal that a step only puts in other words."""
    assert fact.lemma
    written = tuple(source for source in fact.sources if own_steps(source) or _is_written(source))
    aims = all(_has_role(source, Role.AIM) for source in written)
    return (
        written
        if aims and not fact.is_shortcut and _cost(fact.lemma) <= (Effort.IMMEDIATE, 1)
        else ()
    )


def _needs_no_argument(fact: Fact) -> bool:
    """Some proofs are all in their set-up: "let x ∈ A ∩ B; then x ∈ A", or "take n = 4"."""
    assert fact.lemma
    lines = [source.line for source in fact.ancestry()]
    if fact.line and any(isinstance(line, Define) and line.serves for line in lines):
        return True
    supposes = any(isinstance(line, Assume) and line.unit is not None for line in lines)
    return supposes and fact.line is not None and _cost(fact.lemma) <= (Effort.IMMEDIATE, 1)


def _is_multiplied_out(chain: Fact) -> bool:
    """Whether it is an identity whose middle writes out the terms that its ends collect."""
    if not (_has_role(chain, Role.CHAIN) and all(_is_identity(link) for link in chain.joins)):
        return False
    ends = arguments(chain.claim, "eq")
    sides = {side for link in chain.joins for side in arguments(link.claim, "eq")}
    sizes = {
        side: sum(isinstance(part, Var) for part in subterms(side)) for side in {*sides, *ends}
    }
    return bool(ends) and max(sizes.values()) > max(sizes[end] for end in ends)


def _is_identity(fact: Fact) -> bool:
    free = fact.lemma is not None and _cost(fact.lemma) == (Effort.IMMEDIATE, 0)
    return free and not fact.premises


def _is_remote_contradiction(fact: Fact) -> bool:
    """Whether it is only announced: the lines do not clash until the prover has worked on them."""
    assert fact.lemma
    searched = fact.lemma.effort > Effort.IMMEDIATE and fact.lemma.work > 2 * SMALL_WORK
    return fact.claim == FALSE and searched and not (fact.joins or fact.cites)


def _is_substitution(fact: Fact) -> bool:
    """Whether it only puts in the number or residue that its case supposes."""
    supposed = (premise.claim for premise in fact.premises if isinstance(premise.line, Assume))
    values = (value for claim in supposed for value in arguments(claim, "eq", "congruent")[1:2])
    others = (premise for premise in fact.premises if not isinstance(premise.line, Assume))
    return any(isinstance(value, Num) for value in values) and not any(map(is_given, others))


def _is_matrix_algebra(goal: Fact) -> bool:
    """Whether a chain takes a product of matrices through the laws, one small step at a time."""
    chain = next((f for f in (goal, *goal.premises) if _has_role(f, Role.CHAIN)), None)
    ends = arguments(chain.claim, "eq") if chain else ()
    if not (
        chain and ends and isinstance(ends[0].type, Matrix) and all(map(is_small, chain.joins))
    ):
        return False
    sides = {side for link in chain.joins for side in arguments(link.claim, "eq")}
    return any(not among(side, ends) for side in sides)


def real_steps(fact: Fact, theorem: Theorem) -> list[Fact]:
    """Of `own_steps`, those that do more than spell out a definition, a given or the goal."""
    known = (*theorem.hypotheses, fact.claim, opened(fact.claim))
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


def is_given(fact: Fact) -> bool:
    """Whether it is a hypothesis or supposition that says more than a bound on a letter."""
    repeated = isinstance(fact.line, Have) and fact.line.role is Role.REPEAT
    supposed = isinstance(fact.derivation, Assumed) and not isinstance(fact.line, Obtain | Define)
    return (repeated or supposed) and not all(map(is_bound, conjuncts(fact.claim)))


def is_small(fact: Fact) -> bool:
    return fact.lemma is not None and _cost(fact.lemma) <= (Effort.IMMEDIATE, SMALL_WORK)


def _cost(lemma: Lemma) -> tuple[Effort, int]:
    return lemma.effort, lemma.work


@dataclass(frozen=True, slots=True)
class Audit:
    """Compares what a step cost the prover with what its goal costs with no steps at all."""

    theorem: Theorem
    reasoner: Reasoner
    findings: Sequence[Finding]

    def is_argued(self, goal: Fact) -> bool:
        proved = (step for step in own_steps(goal) if step.lemma and not step.joins)
        worked = (
            bool(real_steps(goal, self.theorem))
            or _is_multiplied_out(goal)
            or _is_matrix_algebra(goal)
        )
        return worked or any(map(self._is_prepared, proved))

    def leap_to(self, goal: Fact) -> Leap | None:
        assert goal.lemma
        if goal.is_shortcut or _is_remote_contradiction(goal):
            return Leap(goal, goal)
        if has_two_proofs(goal.claim) and not goal.joins:
            # Had the student's lines given each half, they would have been joined.
            return Leap(goal, goal) if _cost(goal.lemma) > (Effort.IMMEDIATE, 0) else None
        steps = real_steps(goal, self.theorem)
        if not self.is_argued(goal):
            evident = goal.lemma.effort < Effort.INVENTIVE and goal.lemma.work <= SMALL_WORK
            plain = evident or _needs_no_argument(goal) or _is_substitution(goal)
            return None if plain else Leap(goal, goal)
        carried = bool(goal.joins) or any(map(_is_written, goal.leans_on))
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
        is_idea = _is_sum_of_squares(step.claim) or "sum_reflect" in step.lemma.theorems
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
        if unaided is None or unaided.lemma is None or _cost(step.lemma) < _cost(unaided.lemma):
            return None
        return _cost(step.lemma) > _cost(unaided.lemma)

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
