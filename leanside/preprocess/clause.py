"""What the grammar builds: clauses, which are units that have not been split yet."""

from __future__ import annotations

from dataclasses import dataclass, fields

from leanside.proof.expr import Expr
from leanside.proof.units import Cue, Evidence, Move, Topic, Unit


@dataclass(frozen=True, slots=True)
class Clause(Unit):
    """A move whose consequent may still be a conjunction or a chain."""

    reasons: tuple[Clause, ...] = ()  # the claims that are given as its reasons
    displayed: bool = False

    @property
    def is_head(self) -> bool:
        """Whether it governs the rest of its sentence: "if x > 0,", "for any x,"."""
        return Cue.CONDITIONAL in self.cues and self.move in (Move.SUPPOSE, Move.LET)

    def as_unit(self) -> Unit:
        return Unit(**{field.name: getattr(self, field.name) for field in fields(Unit)})


Item = Expr | Clause | Evidence | Cue | Topic | str
"""One part of the meaning of a phrase."""
