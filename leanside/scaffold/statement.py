"""Reads a problem's statement, with the same reader and elaborator as a proof."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from leanside.errors import InputError
from leanside.notation.shapes import arguments, binder
from leanside.proof.expr import Expr, Head, Name, Node, walk
from leanside.proof.span import Span
from leanside.proof.terms import (
    Lambda,
    Term,
    Var,
    conjunction,
    conjuncts,
    for_all,
    free_variables,
    implies,
    prop,
    substitute,
)
from leanside.proof.tree import Theorem
from leanside.proof.units import Cue, Move, Topic, Unit
from leanside.scaffold.elaborate import (
    Environment,
    IllFormed,
    Unclear,
    elaborate,
    foreseeing,
    spelled,
)
from leanside.scaffold.meanings import introduction


class UnreadStatementError(InputError):
    """The problem's statement has no single meaning that LeanSide can read."""


class Task(StrEnum):
    """What the student is asked to do with the theorem. `tasks.py` settles all but PROVE."""

    PROVE = auto()
    DISPROVE = auto()
    DECIDE = auto()
    EVALUATE = auto()  # the conclusion is `e = e`, for the e that a formula is wanted for
    SOLVE = auto()  # the conclusion is the condition whose solutions are wanted


@dataclass(frozen=True, slots=True)
class Statement:
    theorem: Theorem
    env: Environment  # where a proof of it starts
    letters: frozenset[str]  # those that it declares, as against those that it quantifies
    uncitable: frozenset[str] = frozenset()  # theorems that it says not to use
    method: Topic | None = None  # how it has to be proved, if it says
    task: Task = Task.PROVE
    unknowns: tuple[Var, ...] = ()  # for SOLVE
    parts: tuple[tuple[str, Term], ...] = ()  # "(a)" and what it asks; together, the conclusion


def read_statement(
    units: Sequence[Unit], text: str, within: Environment | None = None
) -> Statement:
    """`within` is the setting of a problem, for a statement such as one of its rubric lemmas."""
    units = _without_hints(units)
    if unread := next(filter(None, map(_unread_words, units)), None):
        phrase = unread.of(text)
        raise UnreadStatementError(f"The words “{phrase}” in the statement could not be read.")
    starts = [i for i, unit in enumerate(units) if unit.move is Move.PART and unit.label]
    reader = _StatementReader(within or foreseeing([u.consequent for u in units if u.consequent]))
    try:
        if len(starts) < 2:
            reader.read(units)
        else:
            reader.read(units[: starts[0]], givens_only=True)
            for start, end in zip(starts, [*starts[1:], len(units)], strict=True):
                reader.read_part(units[start].label, units[start + 1 : end])
    except (IllFormed, Unclear) as error:
        raise UnreadStatementError(f"In the statement: {error}") from error
    return reader.statement(frozenset() if within else _nameless(units, text))


def _nameless(units: Sequence[Unit], text: str) -> frozenset[str]:
    """The letters made up for "any two odd integers". A student will call them something else."""
    parts = (part for unit in units if unit.consequent for part in walk(unit.consequent))
    names = (part for part in parts if isinstance(part, Name) and part.text.isascii())
    words = ((name.text, name.span.of(text).replace(" ", "")) for name in names)
    return frozenset(letter for letter, said in words if len(said) > 3 and said.isalpha())


def _unread_words(unit: Unit) -> Span | None:
    """A proof may pass over a phrase that could be a condition. A problem may not."""
    if unit.move is Move.UNREAD:
        return unit.obstacle or unit.span
    return next((each.span for each in unit.evidence if each.name == "unknown_words"), None)


def _without_hints(units: Sequence[Unit]) -> list[Unit]:
    """A hint is neither given nor asked for. It runs to the next part, or to the end."""
    kept, in_hint, asked = [], False, False
    for unit in units:
        if unit.move is Move.PART:
            in_hint = asked and unit.topic is Topic.HINT
        asked |= unit.move in (Move.GOAL, Move.ASSERT)
        kept += [] if in_hint else [unit]
    return kept


def _witnesses_first(given: Expr | None) -> Expr | None:
    """After "Av = λv for some v ≠ 0 and λ > 0", the rest of a problem may speak of that v."""
    parts = given.args if isinstance(given, Node) and given.head is Head.AND else ()
    for part in parts:
        if isinstance(part, Node) and part.head is Head.EXISTS and not part.word:
            others = (other for other in parts if other is not part)
            return replace(part, args=(*part.args, *others))
    return given


def _granted_first(units: Sequence[Unit]) -> list[Unit]:
    """ "You may use that …" is a hypothesis, though it follows what is to be shown."""
    start = _first_goal(units)
    late = [unit for unit in units[start:] if unit.move is Move.SUPPOSE and Cue.KNOWN in unit.cues]
    return [*units[:start], *late, *(unit for unit in units[start:] if unit not in late)]


def _first_goal(units: Sequence[Unit]) -> int:
    """Where the givens end: at "show that", or else at the assertions that close the text."""
    goals = (i for i, unit in enumerate(units) if unit.move is Move.GOAL and unit.consequent)
    position = next(goals, len(units))
    if position == len(units):
        while position and units[position - 1].move not in (Move.LET, Move.SUPPOSE):
            position -= 1
    return position


class _StatementReader:
    def __init__(self, env: Environment) -> None:
        self.env = env
        self.variables: list[Var] = []
        self.hypotheses: list[Term] = []
        self.antecedents: list[Term] = []
        self.goals: list[Term] = []
        self.parts: list[tuple[str, Term]] = []
        self.unknowns: tuple[Var, ...] = ()
        self.task = Task.PROVE
        self.method: Topic | None = None
        self.uncitable: set[str] = set()

    def read(self, units: Sequence[Unit], *, givens_only: bool = False) -> None:
        units = _granted_first(units)
        first_goal = len(units) if givens_only else _first_goal(units)
        for position, unit in enumerate(units):
            self._take(unit, wanted=position >= first_goal)

    def read_part(self, label: str, units: Sequence[Unit]) -> None:
        """A part's own letters and hypotheses hold for that part alone."""
        part = _StatementReader(self.env)
        part.read(units)
        if {self.task, part.task} != {Task.PROVE}:
            raise UnreadStatementError("Each part must state what is to be shown.")
        goal = for_all(part.variables, implies(part.hypotheses, part.conclusion()))
        self.parts.append((label, goal))
        self.goals.append(goal)
        self.uncitable |= part.uncitable
        for var in part.variables:
            self.env = self.env.reserve(var)

    def _take(self, unit: Unit, *, wanted: bool) -> None:
        if Cue.UNDECIDED in unit.cues:
            self.task = Task.DECIDE
        if unit.topic is Topic.COUNTEREXAMPLE:
            self.task = Task.DISPROVE if self.task is Task.PROVE else self.task
        elif unit.move is Move.METHOD:
            self.method = unit.topic
        elif Cue.FORBIDS in unit.cues:
            self.uncitable.update(evidence.name for evidence in unit.evidence)
        elif Cue.FIND in unit.cues and unit.consequent:
            self._seek(unit, unit.consequent)
        elif unit.move in (Move.GOAL, Move.ASSERT) and wanted and unit.consequent:
            self._want(unit.consequent)
        elif unit.move in (Move.LET, Move.SUPPOSE, Move.ASSERT):
            if self.goals:
                raise UnreadStatementError("State every hypothesis before what is to be shown.")
            self._give(unit)

    def _want(self, expr: Expr, names: tuple[Expr, ...] = ()) -> None:
        typed = elaborate(expr, self.env, names)
        # "Show that f(x) = x² is continuous" defines f on the way.
        functions: dict[Var, Term] = {}
        wanted = []
        for part in conjuncts(typed.term):
            match arguments(part, "eq"):
                case (Var() as var, Lambda() as value) if var in typed.unknowns:
                    functions[var] = value
                case _:
                    wanted.append(substitute(part, functions))
        self._declare(typed.env, [v for v in typed.unknowns if v not in functions], typed.ranges)
        for var, function in functions.items():
            self.env = self.env.abbreviate(var, function)
        self.goals.extend(wanted)
        self.env = self.env.focused(previous=conjunction(wanted))

    def _seek(self, unit: Unit, expr: Expr) -> None:
        if not unit.names:
            self.task = Task.EVALUATE
            self._want(Node(Head.CHAIN, (Node(Head.LINK, (expr, expr), "="),)))
            return
        self.task = Task.SOLVE
        self._want(expr, self._new(unit.names))
        found = (self.env.lookup(spelled(name)) for name in unit.names)
        self.unknowns = tuple(var for var in found if var)

    def _new(self, names: Sequence[Expr]) -> tuple[Expr, ...]:
        return tuple(name for name in names if spelled(name) not in self.env.letters)

    def _give(self, unit: Unit) -> None:
        given = introduction(_witnesses_first(unit.consequent), self._new(unit.names), self.env)
        self._declare(given.env, given.variables, ())
        for var, value in given.definitions:
            if isinstance(value, Lambda):
                self.env = self.env.abbreviate(var, value)
            else:
                self._declare(self.env, (var,), (prop("eq", var, value),))
        self._declare(self.env, (), conjuncts(given.requirement))
        if unit.move is Move.SUPPOSE:
            self.antecedents.extend(conjuncts(given.term))
        self.env = self.env.focused(previous=given.term)

    def _declare(self, env: Environment, variables: Sequence[Var], facts: Sequence[Term]) -> None:
        self.env = env
        self.variables.extend(variables)
        for fact in facts:
            if fact not in self.hypotheses:
                self.hypotheses.append(fact)
                self.env = self.env.knowing(fact)

    def conclusion(self) -> Term:
        if not self.goals:
            raise UnreadStatementError("The statement does not say what is to be shown.")
        return conjunction(dict.fromkeys(self.goals))

    def statement(self, nameless: frozenset[str]) -> Statement:
        """A leading "for all" or "if" joins the givens, unless its letter is `nameless`."""
        letters, conclusion = self.env.letters, self.conclusion()
        while True:
            function = binder(conclusion, "forall")
            if (
                function
                and function.var not in self.variables
                and function.var.name not in nameless
            ):
                self._declare(self.env.declare(function.var), (function.var,), ())
                conclusion = function.body
            elif implication := arguments(conclusion, "implies"):
                self.antecedents.extend(conjuncts(implication[0]))
                self._declare(self.env, (), conjuncts(implication[0]))
                conclusion = implication[1]
            else:
                break
        theorem = Theorem(
            tuple(dict.fromkeys(v for var in self.variables for v in free_variables(var))),
            tuple(self.hypotheses),
            conclusion,
            tuple(self.antecedents),
        )
        env = self.env.focused(previous=None, claim=conclusion)
        uncitable, parts = frozenset(self.uncitable), tuple(self.parts)
        return Statement(
            theorem, env, letters, uncitable, self.method, self.task, self.unknowns, parts
        )
