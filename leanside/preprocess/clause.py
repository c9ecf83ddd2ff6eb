"""What the grammar builds: clauses, which are units that have not been split yet."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import reduce

from leanside.proof.expr import Expr
from leanside.proof.span import Span
from leanside.proof.units import Cue, Evidence, Move, Topic, Unit


@dataclass(frozen=True, slots=True)
class Clause(Unit):
    """A move whose consequent may still be a conjunction or a chain."""

    reasons: tuple[Clause, ...] = ()  # the claims that are given as its reasons

    @property
    def is_head(self) -> bool:
        """Whether it governs the rest of its sentence: "if x > 0,", "for any x,"."""
        return Cue.CONDITIONAL in self.cues and self.move in (Move.SUPPOSE, Move.LET)

    @property
    def extent(self) -> Span:
        """Its words together with those of its reasons."""
        return reduce(Span.joined, (reason.extent for reason in self.reasons), self.span)

    def cued(self, cue: Cue) -> Clause:
        return replace(self, cues=self.cues | {cue})

    def as_unit(self) -> Unit:
        return Unit(**{field.name: getattr(self, field.name) for field in fields(Unit)})


Item = Expr | Clause | Evidence | Cue | Topic | str
"""One part of the meaning of a phrase."""

PHRASES: dict[str, Callable[..., Expr]] = {}


def phrase(build: Callable[..., Expr]) -> Callable[..., Expr]:
    """Let the grammar's meanings call a function by its name."""
    PHRASES[build.__name__] = build
    return build


class NoReadingError(Exception):
    """The words fit a pattern, but their meanings do not go together."""


def require(condition: object) -> None:
    if not condition:
        raise NoReadingError
