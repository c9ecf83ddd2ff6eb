"""What an argument still lacks, in the terms of its own structure."""

from dataclasses import dataclass
from enum import StrEnum, auto

from leanside.assemble.places import Closed, Offer
from leanside.proof.terms import Term


class Lack(StrEnum):
    PART = auto()  # a direction, inclusion or conjunct is not shown
    CASE = auto()  # a case was opened and does not reach the goal
    COVERAGE = auto()  # the goal is reached only under assumptions that need not hold
    BASE = auto()
    INDUCTION_STEP = auto()


@dataclass(frozen=True, slots=True)
class Gap:
    lack: Lack
    term: Term  # the part, the case's assumption, the assumptions made, the base or step
    scopes: tuple[Closed, ...] = ()  # for COVERAGE: the scopes that reach the goal
    context: tuple[Offer, ...] = ()  # for COVERAGE: what `term` would have to follow from
