"""How far a proof has come by the measure of its problem's rubric."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ItemProgress:
    sentence: str  # what earns the points, in the instructor's words
    points: float
    shown: bool
    hints: tuple[str, ...] = ()  # the idea, then the statement


@dataclass(frozen=True, slots=True)
class Skip:
    """A verified step that leaps over rubric items."""

    unit: int
    items: tuple[ItemProgress, ...]


@dataclass(frozen=True, slots=True)
class Progress:
    """The default value stands for a problem with no rubric."""

    strategy: str = ""  # the one that the steps follow best; the first if they follow none
    items: tuple[ItemProgress, ...] = ()  # of that strategy, in order
    strategies: tuple[str, ...] = ()  # the names of all of them
    skips: tuple[Skip, ...] = ()
