"""Marks a proof against its rubric: the strategy followed, the items shown, and those skipped.

An item that is not shown is not thereby skipped, for the student may have gone another way. It is
skipped when a step arrives beyond it with no work of the student's own in its place.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from leanside.assemble.audit.steps import arrivals, says_something
from leanside.assemble.facts import Fact
from leanside.assemble.findings import Finding
from leanside.assemble.reasoner import Reasoner
from leanside.assemble.rubric import Item, Jump, Mark, Marking, Route, Rubric
from leanside.assemble.rubric.matching import Showings
from leanside.notation.forms import DEFINITIONS, Form, form
from leanside.notation.sayings import Saying, sayings
from leanside.notation.shapes import opened
from leanside.proof.goals import Effort
from leanside.proof.terms import App, Term, subterms
from leanside.proof.tree import Have, Line, Proof, Role, Theorem


def mark(
    rubric: Rubric,
    proof: Proof,
    findings: Sequence[Finding],
    final: Fact | None,
    reasoner: Reasoner,
) -> Marking:
    """`final` is the theorem's conclusion, if the lines add up to it."""
    if not rubric.routes:
        return Marking()
    showings = Showings(proof, findings, reasoner)
    steps = [finding.fact for finding in findings if finding.fact]
    attempts = [
        _Attempt(route, showings.lines_showing(route), steps, proof.theorem)
        for route in rubric.routes
    ]
    best = max(attempts, key=_Attempt.fit)
    skips = best.skips(final)
    needed = set(final.ancestry()) if final else set()
    skipped = {item for step, items in skips.items() if step in needed for item in items}
    left = tuple(item for item in best.route.items if item in skipped)
    return Marking(
        strategy=best.route.name,
        marks=tuple(Mark(item, lines[-1] if lines else None) for item, lines in best.lines.items()),
        jumps=tuple(best.jumps(skips)),
        left=left,
        too_much=bool(left) and rubric.is_too_much(left, best.route),
        strategies=tuple(route.name for route in rubric.routes),
    )


@dataclass(frozen=True, slots=True)
class _Attempt:
    """A proof, taken as following one strategy."""

    route: Route
    lines: Mapping[Item, tuple[Line, ...]]  # those that show each item
    steps: Sequence[Fact]  # the verified ones, in order
    theorem: Theorem

    @property
    def missing(self) -> list[Item]:
        return [item for item in self.route.items if not self.lines[item]]

    def fit(self) -> tuple[float, int]:
        earned = self.route.points - sum(item.points for item in self.missing)
        return earned / self.route.points, sum(len(self._borrowed(step)) for step in self.steps)

    def skips(self, final: Fact | None) -> dict[Fact, list[Item]]:
        """Each item that was skipped, under the first step that leaps over it."""
        found: dict[Fact, list[Item]] = {}
        for step in self.steps:
            stated, borrowed = self._stated(step), self._borrowed(step)
            easy = step.cites or step.lemma is None or step.lemma.effort is Effort.IMMEDIATE
            if borrowed or (stated and not easy and not step.joins):
                passed = {need for item in (*stated, *borrowed) for need in item.needs}
                taken = any(not self.lines[item] for item in borrowed)
                found[step] = self._leapt(step, passed | set(borrowed), found, taken=taken)
        if final and (ends := list(arrivals(final))):
            built_on = {need for item, lines in self.lines.items() if lines for need in item.needs}
            end = min(reversed(ends), key=lambda step: len(self._work(step)))
            rest = set(self.missing) - built_on
            if len(self.missing) < len(self.route.items) or not self._own_work(final):
                found[end] = [*found.get(end, ()), *self._leapt(final, rest, found)]
        return found

    def jumps(self, skips: Mapping[Fact, list[Item]]) -> Iterator[Jump]:
        for step, items in skips.items():
            if step.line and items and len({*items, *self._stated(step)}) > 1:
                yield Jump(step, tuple(items))

    def _stated(self, step: Fact) -> list[Item]:
        return [item for item, lines in self.lines.items() if lines and lines[-1] is step.line]

    def _borrowed(self, step: Fact) -> list[Item]:
        """The items whose lemmas the prover took from the library for this step."""
        taken = [premise.claim for premise in step.premises if premise.line is None]
        return [item for item in self.route.items if item.claim in taken]

    def _own_work(self, step: Fact) -> list[Fact]:
        """The student's steps behind this one that have no part in showing an item."""
        showing = {line for lines in self.lines.values() for line in lines}
        return [fact for fact in self._work(step) if fact.line not in showing]

    def _work(self, step: Fact) -> list[Fact]:
        """The steps that lead to this one.

        The prover needs no identity that it can work out again, so a step also leads on if one of
        its sides turns up later.
        """
        used = set(step.ancestry())
        earlier = self.steps[: self.steps.index(step)] if step in self.steps else self.steps
        aimed, later, work = _formulas(step.claim), set[Form](), []
        for fact in reversed(earlier):
            if fact in used or any(_leads_on(said, aimed, later) for said in sayings(fact.claim)):
                later |= _formulas(fact.claim) - aimed
                work.append(fact)
        goal = self.theorem.conclusion
        known = (*self.theorem.hypotheses, goal, opened(goal), step.claim)
        return [fact for fact in work if _is_argument(fact) and says_something(fact.claim, known)]

    def _leapt(
        self,
        step: Fact,
        passed: set[Item],
        found: Mapping[Fact, list[Item]],
        *,
        taken: bool = False,
    ) -> list[Item]:
        """Those of `passed` not shown. Each step of the student's own stands in for one.

        None does where an item's lemma had to be `taken` from the library: they did not suffice.
        """
        charged = {item for items in found.values() for item in items}
        lacking = [item for item in self.missing if item in passed and item not in charged]
        own = 0 if taken else len(self._own_work(step))
        dearest = sorted(lacking, key=lambda item: -item.points)[:own]
        return [item for item in lacking if item not in dearest]


def _formulas(claim: Term) -> set[Form]:
    """Its parts that are more than a letter or a number."""
    parts = (part for said in sayings(claim) for part in subterms(said.term))
    forms = (form(part, DEFINITIONS) for part in parts if isinstance(part, App))
    return {each for each in forms if each.parts}


def _leads_on(said: Saying, aimed: set[Form], later: set[Form]) -> bool:
    """A bound on a part of the claim that the prover had no use for, such as n² ≥ 0, does not."""
    sides = {form(side, DEFINITIONS) for side in said.sides}
    return bool(sides & later or (said.is_equation and sides & aimed))


def _is_argument(step: Fact) -> bool:
    return not isinstance(step.line, Have) or step.line.role not in (Role.CHAIN, Role.REPEAT)
