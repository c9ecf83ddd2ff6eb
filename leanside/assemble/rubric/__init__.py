"""A problem's rubric in formal terms, and what a proof earns from it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from leanside.assemble.facts import Fact
from leanside.proof.terms import Term
from leanside.proof.tree import Line


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    sentence: str
    points: float
    hints: tuple[str, str]  # the idea, then the statement
    claim: Term  # its rubric lemma; the problem's letters are free in it
    also: tuple[Term, ...] = ()  # other statements that earn it
    needs: tuple["Item", ...] = ()  # every item that it builds on, however indirectly


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    """One strategy of a rubric."""

    name: str
    items: tuple[Item, ...]

    @property
    def points(self) -> float:
        return sum(item.points for item in self.items)


@dataclass(frozen=True, slots=True)
class Rubric:
    routes: tuple[Route, ...] = ()
    most_items: int = 2  # that a complete proof may leave to the prover
    too_large_a_share: float = 0.5
    granted: Mapping[str, Term] = field(default_factory=dict)  # theorems declared given, by name

    def is_too_much(self, left: Collection[Item], route: Route) -> bool:
        share = sum(item.points for item in left) / route.points
        return len(left) > self.most_items or share >= self.too_large_a_share


@dataclass(frozen=True, slots=True)
class Mark:
    item: Item
    line: Line | None  # where the student shows it

    @property
    def shown(self) -> bool:
        return self.line is not None


@dataclass(frozen=True, slots=True)
class Jump:
    """A verified step that needs more than one rubric lemma."""

    step: Fact
    skipped: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Marking:
    """A proof beside the strategy that it follows most closely. Empty if there is no rubric."""

    strategy: str = ""
    marks: tuple[Mark, ...] = ()
    jumps: tuple[Jump, ...] = ()
    left: tuple[Item, ...] = ()  # what the assembled proof has from the prover, not the student
    too_much: bool = False
    strategies: tuple[str, ...] = ()  # the names of all of them

    @property
    def followed(self) -> bool:
        """False if the steps show no item: they have not begun, or go another way."""
        return any(mark.shown for mark in self.marks)

    @property
    def next_item(self) -> Item | None:
        """The first item that is neither shown nor passed already, or else the first not shown."""
        passed = {needed for mark in self.marks if mark.shown for needed in mark.item.needs}
        missing = [mark.item for mark in self.marks if not mark.shown]
        return next(iter([item for item in missing if item not in passed] or missing), None)
