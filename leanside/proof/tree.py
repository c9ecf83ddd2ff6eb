"""A proof as a tree of scopes that hold typed lines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from leanside.proof.goals import Goal, Hypothesis
from leanside.proof.span import Span
from leanside.proof.terms import Term, Var, conjunction, exists, free_variables
from leanside.proof.units import Topic, Unit


@dataclass(frozen=True, slots=True)
class Theorem:
    """A problem's statement. Its leading "for all" and "if" are among variables and hypotheses."""

    variables: tuple[Var, ...]
    hypotheses: tuple[Term, ...]
    conclusion: Term
    antecedents: tuple[Term, ...] = ()  # the hypotheses that were the "if" of what is to be shown

    @property
    def sizes(self) -> list[Term]:
        """The hypotheses that only bound the dimensions of its vectors and matrices."""
        letters = {size for var in self.variables for size in free_variables(var)[:-1]}
        return [term for term in self.hypotheses if letters.issuperset(free_variables(term))]

    @property
    def goal(self) -> Goal:
        return Goal(tuple(map(Hypothesis, self.hypotheses)), self.conclusion)


@dataclass(frozen=True, slots=True)
class SideCondition:
    """What must hold for a formula to mean anything, such as a divisor's being non-zero."""

    kind: str
    term: Term


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class _Line:
    unit: int | None  # its position among the units; None for a line that is only implied
    conditions: tuple[SideCondition, ...] = ()
    references: tuple[tuple[Span, Term], ...] = ()  # what each "it" or "(2)" was taken to mean
    guessed: bool = False  # its meaning rests on a guess, so it is never called wrong


@dataclass(frozen=True, slots=True, eq=False)
class Fix(_Line):
    variables: tuple[Var, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Assume(_Line):
    term: Term


@dataclass(frozen=True, slots=True, eq=False)
class Obtain(_Line):
    """Names values that satisfy `term`, which must be shown to exist."""

    variables: tuple[Var, ...]
    term: Term
    reuses: tuple[Var, ...] = ()  # earlier witnesses whose letters it takes over
    serves: Term | None = None  # as for `Define`


@dataclass(frozen=True, slots=True, eq=False)
class Define(_Line):
    variable: Var
    value: Term
    abbreviation: bool = False  # later lines hold the value itself, not the variable
    serves: Term | None = None  # what an open goal asks of it, if it says that such a value exists


class Role(StrEnum):
    """Why a claim is made."""

    STEP = auto()
    REPEAT = auto()  # it restates a hypothesis
    AIM = auto()  # it states a goal that is open here, or a part of one
    REDUCTION = auto()  # it says that a goal follows from something else
    CHAIN = auto()  # it joins the ends of the chain just before it


@dataclass(frozen=True, slots=True, eq=False)
class Have(_Line):
    term: Term
    role: Role = Role.STEP
    links: tuple[Have, ...] = ()  # for Role.CHAIN


@dataclass(frozen=True, slots=True, eq=False)
class Note(_Line):
    """A unit that asserts nothing; `term` is the goal that it states, if any."""

    term: Term | None = None


class Obstacle(StrEnum):
    WORDING = auto()  # the words could not be read
    MEANING = auto()  # they were read, and have no single meaning
    SHAPES = auto()  # the formula's types clash
    DEPENDENT_CHOICE = auto()  # a choice uses a letter that is only fixed after it


@dataclass(frozen=True, slots=True, eq=False)
class Unread(_Line):
    """A unit that yields no statement to check."""

    obstacle: Obstacle
    detail: str = ""
    span: Span | None = None


Line = Fix | Assume | Obtain | Define | Have | Note | Unread


class Rule(StrEnum):
    """How a scope's result is meant to serve the scope around it."""

    PROOF = auto()
    ARBITRARY = auto()  # holds for every value of its variables
    DIRECTION = auto()  # assumes the "if" of a goal, or denies its "then"
    CASE = auto()
    SUPPOSITION = auto()  # an assumption with no evident purpose
    CONTRADICTION = auto()
    BASE = auto()
    INDUCTION_STEP = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Scope:
    rule: Rule
    goal: Term
    items: tuple[Line | Scope, ...]

    @property
    def supposition(self) -> Term:
        """That its own variables can be as it assumes."""
        fixed = [var for item in self.items if isinstance(item, Fix) for var in item.variables]
        return exists(fixed, conjunction(i.term for i in self.items if isinstance(i, Assume)))

    def scopes(self) -> Iterator[Scope]:
        """This scope and all inside it."""
        yield self
        for item in self.items:
            if isinstance(item, Scope):
                yield from item.scopes()

    def lines(self) -> Iterator[Line]:
        for item in self.items:
            if isinstance(item, Scope):
                yield from item.lines()
            else:
                yield item


@dataclass(frozen=True, slots=True)
class Proof:
    theorem: Theorem
    units: tuple[Unit, ...]
    root: Scope
    inducts_on: Var | None = None
    method: Topic | None = None  # the one that the problem requires
