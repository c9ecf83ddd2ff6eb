"""The scopes that are open while a proof is being read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from leanside.notation.shapes import among, mentions, parts
from leanside.proof.terms import Term, Var, conjunction, conjuncts, exists
from leanside.proof.tree import Assume, Define, Fix, Have, Line, Note, Obtain, Rule, Scope
from leanside.proof.units import Topic
from leanside.scaffold.elaborate import Environment
from leanside.scaffold.induction import Induction

_CASES = (Rule.CASE, Rule.SUPPOSITION)


@dataclass(eq=False)
class Frame:
    """An open scope; with no rule, just a stretch of text under a heading or a "Claim:"."""

    rule: Rule | None
    aims: list[Term]  # what it sets out to show; the first is its goal
    sentence: int = -1
    topic: Topic | None = None
    conditional: bool = False  # opened by "if", so the next "if" is its alternative
    part: bool = False  # it is a part of the problem, which only the next part ends
    owed: Have | None = None  # the claim that it proves
    pinned: Var | None = None  # the induction variable, while it stands for one value
    finished: bool = False  # it has reached its goal
    absurd: bool = False  # it has reached a contradiction
    reached: list[Term] = field(default_factory=list)  # the goals and parts of goals stated in it
    items: list[Line | Scope] = field(default_factory=list)

    @property
    def fixed(self) -> list[Var]:
        return [var for item in self.items if isinstance(item, Fix) for var in item.variables]

    @property
    def own_variables(self) -> list[Var]:
        chosen = [var for item in self.items if isinstance(item, Obtain) for var in item.variables]
        defined = [i.variable for i in self.items if isinstance(i, Define) and not i.abbreviation]
        return [*self.fixed, *chosen, *defined]

    @property
    def assumption(self) -> Term:
        return conjunction(item.term for item in self.items if isinstance(item, Assume))

    @property
    def argued(self) -> bool:
        """Whether anything has been derived in it."""
        derived = any(isinstance(item, Have | Obtain | Scope) for item in self.items)
        return derived or self.finished

    def aims_at(self, term: Term) -> bool:
        return among(term, self.aim_parts())

    def aim_parts(self) -> Iterator[Term]:
        for aim in self.aims:
            yield from parts(aim)


class Frames:
    """The stack of open frames, and the meaning of each letter inside the innermost."""

    def __init__(self, root: Frame, env: Environment, givens: Iterable[Term]) -> None:
        self.stack = [root]
        self.env = env
        self.induction: Induction | None = None
        self.previous_case: Term | None = None
        self.givens = list(givens)

    @property
    def top(self) -> Frame:
        return self.stack[-1]

    def innermost(self) -> Iterator[Frame]:
        """The frames that can be closed, innermost first."""
        return takewhile(lambda frame: not frame.part, reversed(self.stack[1:]))

    def items(self) -> list[Line | Scope]:
        return [item for frame in self.stack for item in frame.items]

    def induct(self, induction: Induction) -> None:
        self.induction = induction
        self.env = self.env.focused(predicate=induction.predicate)

    def add(self, line: Line) -> None:
        self.top.items.append(line)
        if isinstance(line, Assume | Obtain | Have):
            self.env = self.env.knowing(line.term).focused(previous=line.term)

    def open(self, frame: Frame) -> None:
        self.stack.append(frame)
        self.refocus()

    def refocus(self) -> None:
        """ "The claim" is the innermost goal that is still open."""
        open_ = (f for f in self.stack if f.rule is not Rule.CONTRADICTION and not f.finished)
        self.env = self.env.focused(claim=[self.stack[0], *open_][-1].aims[0])

    def close(self) -> None:
        frame = self.stack.pop()
        if frame.rule is None:
            self.top.items.extend(frame.items)
        else:
            self.top.items.append(Scope(frame.rule, frame.aims[0], tuple(frame.items)))
            self.env = self.env.forget(frame.own_variables)
            self.previous_case = exists(frame.fixed, frame.assumption)
        if frame.pinned:
            self.env = self.env.declare(frame.pinned)
        if frame.owed:
            self.add(frame.owed)
        self.refocus()

    def close_inside(self, frame: Frame) -> None:
        while self.top is not frame:
            self.close()

    def close_through(self, frame: Frame) -> None:
        self.close_inside(frame)
        self.close()

    def earlier_cases(self) -> list[Term]:
        """What was supposed in each of the cases that have just ended here."""
        items = (item for item in reversed(self.top.items) if not isinstance(item, Note))
        cases = takewhile(lambda item: isinstance(item, Scope) and item.rule in _CASES, items)
        return [case.supposition for case in cases if isinstance(case, Scope)][::-1]

    def can_leave_for(self, frame: Frame, term: Term) -> bool:
        """Whether `term` still has a meaning once the frames inside `frame` are closed."""
        inner = self.stack[self.stack.index(frame) + 1 :]
        return not mentions(term, (var for f in inner if f.rule for var in f.own_variables))

    def is_given(self, term: Term) -> bool:
        """Whether each part of `term` is a hypothesis or an open assumption."""
        assumed = [part for frame in self.stack for part in conjuncts(frame.assumption)]
        return all(among(part, [*self.givens, *assumed]) for part in conjuncts(term))

    def is_known(self, term: Term) -> bool:
        """Whether each part of `term` is given or has been stated in a scope still open."""
        lines = (item for frame in self.stack for item in frame.items)
        stated = [p for i in lines if isinstance(i, Have | Obtain) for p in conjuncts(i.term)]
        return all(among(part, stated) or self.is_given(part) for part in conjuncts(term))

    def repeats(self, term: Term) -> bool:
        """Whether to suppose `term` adds nothing. An induction step may suppose a line afresh."""
        in_step = any(frame.rule is Rule.INDUCTION_STEP for frame in self.stack)
        return self.is_given(term) or (not in_step and self.is_known(term))
