"""Marks a proof against its rubric: the strategy followed, the items shown, and those skipped.

An item that is not shown is not thereby skipped, for the student may have gone another way. It is
skipped when a step arrives beyond it with no work of the student's own in its place.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from leanside.assemble.facts import Fact
from leanside.assemble.findings import Finding
from leanside.assemble.granularity import arrivals, real_steps
from leanside.assemble.reasoner import Reasoner
from leanside.assemble.rubric import Item, Jump, Mark, Marking, Route, Rubric
from leanside.assemble.rubric_matching import Showings
from leanside.proof.goals import Effort
from leanside.proof.tree import Line, Proof, Theorem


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
        _Attempt(route, {i: showings.lines_showing(i, route) for i in route.items}, proof.theorem)
        for route in rubric.routes
    ]
    best = max(attempts, key=lambda attempt: attempt.fit(steps))
    skips = best.skips(steps, final)
    needed = set(final.ancestry()) if final else set()
    skipped = {item for step, items in skips.items() if step in needed for item in items}
    left = tuple(item for item in best.route.items if item in skipped)
    return Marking(
        strategy=best.route.name,
        marks=tuple(Mark(item, lines[-1] if lines else None) for item, lines in best.lines.items()),
        jumps=tuple(best.jumps(skips)),
        left=left,
        too_much=bool(left) and rubric.is_too_much(left, best.route),
        suffices=any(not rubric.is_too_much(each.missing, each.route) for each in attempts),
        strategies=tuple(route.name for route in rubric.routes),
    )


@dataclass(frozen=True, slots=True)
class _Attempt:
    """A proof, taken as following one strategy."""

    route: Route
    lines: Mapping[Item, tuple[Line, ...]]  # those that show each item
    theorem: Theorem

    @property
    def missing(self) -> list[Item]:
        return [item for item in self.route.items if not self.lines[item]]

    def fit(self, steps: Sequence[Fact]) -> tuple[float, int]:
        earned = self.route.points - sum(item.points for item in self.missing)
        return earned / self.route.points, sum(len(self._borrowed(step)) for step in steps)

    def skips(self, steps: Sequence[Fact], final: Fact | None) -> dict[Fact, list[Item]]:
        """Each item that was skipped, under the first step that leaps over it."""
        found: dict[Fact, list[Item]] = {}
        for step in steps:
            stated, borrowed = self._stated(step), self._borrowed(step)
            easy = step.lemma is None or step.lemma.effort is Effort.IMMEDIATE
            if borrowed or (stated and not easy and not step.joins):
                passed = {need for item in (*stated, *borrowed) for need in item.needs}
                found[step] = self._leapt(step, passed | set(borrowed), found)
        if final and (ends := list(arrivals(final))):
            built_on = {need for item, lines in self.lines.items() if lines for need in item.needs}
            end = min(reversed(ends), key=lambda step: len(real_steps(step, self.theorem)))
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
        return [fact for fact in real_steps(step, self.theorem) if fact.line not in showing]

    def _leapt(self, step: Fact, passed: set[Item], found: Mapping[Fact, list[Item]]) -> list[Item]:
        """Those of `passed` not shown. Each step of the student's own stands in for one."""
        charged = {item for items in found.values() for item in items}
        lacking = [item for item in self.missing if item in passed and item not in charged]
        dearest = sorted(lacking, key=lambda item: -item.points)[: len(self._own_work(step))]
        return [item for item in lacking if item not in dearest]
