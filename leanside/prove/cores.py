"""Choosing, of the sets of statements that are contradictory, the one that makes the best proof.

A core is a list of switches. Switch 0 is the denial of the claim.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from leanside.proof.goals import Effort
from leanside.prove.facts import Fact
from leanside.prove.shorthand import has_op
from leanside.prove.solver import Solver


def bounds(statements: Mapping[int, Fact]) -> list[int]:
    """The facts such as `x ≤ |x|`, which have no premises and so cost Lean next to nothing."""
    return [n for n, each in statements.items() if each.quiet and has_op(each.term, "le")]


@dataclass(frozen=True, slots=True)
class Cores:
    solver: Solver
    statements: Mapping[int, Fact]  # those that may be used, by switch

    def preferred(self, core: list[int], uncited: Collection[int]) -> list[int]:
        """As far as it can be had: of cited lines, with no invention, and with no products."""
        invented = [n for n, each in self.statements.items() if each.effort is Effort.INVENTIVE]
        products = [n for n, each in self.statements.items() if each.quiet and each.theorems]
        allowed = set(self.statements)
        for unwanted in (uncited, invented, products):
            rest = allowed.difference(unwanted)
            if rest.issuperset(core):
                allowed = rest
            elif smaller := self._within(rest):
                core, allowed = smaller, rest
        return core

    def unsplit(self, core: list[int], first_fact: int) -> list[int]:
        """With bounds in place of cases where they do, since cases multiply Lean's work."""
        effort = max((self.statements[n].effort for n in core), default=0)
        spare = {n for n in bounds(self.statements) if self.statements[n].effort <= effort}
        cases = [n for n in core if n >= first_fact and has_op(self.statements[n].term, "implies")]
        for case in cases if spare and len(cases) > 2 else ():
            if case in core:
                core = self._within(spare.union(core) - {case}) or core
        return core

    def minimal(self, core: list[int]) -> list[int]:
        """Drop what can be dropped: the costliest facts first, then the least relevant lines."""
        for candidate in sorted(core, key=lambda n: (self.statements[n].effort, n), reverse=True):
            if candidate and candidate in core:
                core = self._within(set(core) - {candidate}) or core
        return core

    def _within(self, switches: Collection[int]) -> list[int] | None:
        return self.solver.core() if self.solver.check(sorted(switches)) is False else None
