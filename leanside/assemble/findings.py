"""What checking found out about each line, before it is put into words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from leanside.assemble.facts import Fact
from leanside.assemble.places import Offer
from leanside.proof.goals import Counterexample
from leanside.proof.report import Status
from leanside.proof.terms import Term
from leanside.proof.tree import Line


class Flaw(StrEnum):
    FALSE = auto()  # the claim fails in an example
    NO_WITNESS = auto()  # what is chosen need not exist
    UNDEFINED = auto()  # a side condition fails in an example
    NOT_PROVED = auto()
    CONDITION_NOT_PROVED = auto()
    UNREAD = auto()  # the line is an `Unread`, which says why
    CIRCULAR = auto()  # the goal is assumed, or offered as known
    FORBIDDEN = auto()  # it cites a theorem that the problem rules out
    EXTRA_ASSUMPTION = auto()  # the goal is concluded with this assumption undischarged
    WRONG_GOAL = auto()  # it sets out to show the "converse" or the "inverse", as `detail` says
    NO_SYMMETRY = auto()  # "WLOG", where no exchange of letters gives the other cases; not wrong
    CASES_MISSING = auto()  # the goal is concluded from cases that do not cover everything
    BAD_CHOICE = auto()  # the value chosen fails to do what the goal asks of it
    ORDER_OF_CHOICES = auto()  # what must be arbitrary is chosen to suit what must be chosen
    WRONG_NEGATION = auto()  # the goal can fail without what is supposed for a contradiction
    LETTER_REUSED = auto()  # one letter names two witnesses that may differ


@dataclass(frozen=True, slots=True)
class Fault:
    flaw: Flaw
    term: Term | None = None  # the statement at fault, where that is not simply the line's own
    counterexample: Counterexample | None = None
    detail: str = ""  # the kind of a side condition, or the name of a theorem or letter


@dataclass(frozen=True, slots=True)
class Finding:
    line: Line
    status: Status
    claim: Term | None = None  # what the line had to prove
    facts: tuple[Fact, ...] = ()  # its side conditions and then its claim, as far as they held
    fault: Fault | None = None
    context: tuple[Offer, ...] = ()  # what it could draw on

    @property
    def fact(self) -> Fact | None:
        return self.facts[-1] if self.facts and self.status is Status.VERIFIED else None
