"""Reads a problem's statement, with the same reader and elaborator as a proof."""

from collections.abc import Sequence
from dataclasses import dataclass

from leanside.errors import InputError
from leanside.notation.shapes import arguments, binder
from leanside.proof.terms import Lambda, Term, Var, conjunction, conjuncts, prop
from leanside.proof.tree import Theorem
from leanside.proof.units import Cue, Move, Topic, Unit
from leanside.scaffold.elaborate import Environment, IllFormed, Unclear, elaborate
from leanside.scaffold.meanings import introduction


class UnreadStatementError(InputError):
    """The problem's statement has no single meaning that LeanSide can read."""


@dataclass(frozen=True, slots=True)
class Statement:
    theorem: Theorem
    env: Environment  # where a proof of it starts
    letters: frozenset[str]  # those that it declares, as against those that it quantifies
    uncitable: frozenset[str] = frozenset()  # theorems that it says not to use
    method: Topic | None = None  # how it has to be proved, if it says


def read_statement(units: Sequence[Unit], text: str) -> Statement:
    reader = _StatementReader()
    first_goal = _first_goal(units)
    for position, unit in enumerate(units):
        if unit.move is Move.UNREAD:
            phrase = (unit.obstacle or unit.span).of(text)
            raise UnreadStatementError(f"The words “{phrase}” in the statement could not be read.")
        try:
            reader.take(unit, wanted=position >= first_goal)
        except (IllFormed, Unclear) as error:
            raise UnreadStatementError(f"In the statement: {error}") from error
    return reader.statement()


def _first_goal(units: Sequence[Unit]) -> int:
    """Where the givens end: at "show that", or else at the assertions that close the text."""
    position = next((i for i, unit in enumerate(units) if unit.move is Move.GOAL), len(units))
    if position == len(units):
        while position and units[position - 1].move not in (Move.LET, Move.SUPPOSE):
            position -= 1
    return position


class _StatementReader:
    def __init__(self) -> None:
        self.env = Environment()
        self.variables: list[Var] = []
        self.hypotheses: list[Term] = []
        self.goals: list[Term] = []
        self.method: Topic | None = None
        self.uncitable: set[str] = set()

    def take(self, unit: Unit, *, wanted: bool) -> None:
        if unit.move is Move.METHOD:
            self.method = unit.topic
        elif Cue.FORBIDS in unit.cues:
            self.uncitable.update(evidence.name for evidence in unit.evidence)
        elif Cue.UNDECIDED in unit.cues:
            raise UnreadStatementError("Say whether the statement is to be proved or disproved.")
        elif unit.move in (Move.GOAL, Move.ASSERT) and wanted and unit.consequent:
            typed = elaborate(unit.consequent, self.env)
            self._declare(typed.env, typed.unknowns, typed.ranges)
            self.goals.extend(conjuncts(typed.term))
            self.env = self.env.focused(previous=typed.term)
        elif unit.move in (Move.LET, Move.SUPPOSE, Move.ASSERT):
            if self.goals:
                raise UnreadStatementError("State every hypothesis before what is to be shown.")
            self._give(unit)

    def _give(self, unit: Unit) -> None:
        names = tuple(n for n in unit.names if getattr(n, "text", None) not in self.env.letters)
        given = introduction(unit.consequent, names, self.env)
        self._declare(given.env, given.variables, ())
        for var, value in given.definitions:
            if isinstance(value, Lambda):
                self.env = self.env.abbreviate(var, value)
            else:
                self._declare(self.env, (var,), (prop("eq", var, value),))
        self._declare(self.env, (), conjuncts(given.requirement))
        self.env = self.env.focused(previous=given.term)

    def _declare(self, env: Environment, variables: Sequence[Var], facts: Sequence[Term]) -> None:
        self.env = env
        self.variables.extend(variables)
        for fact in facts:
            if fact not in self.hypotheses:
                self.hypotheses.append(fact)
                self.env = self.env.knowing(fact)

    def statement(self) -> Statement:
        if not self.goals:
            raise UnreadStatementError("The statement does not say what is to be shown.")
        letters = self.env.letters
        conclusion, antecedents = conjunction(dict.fromkeys(self.goals)), list[Term]()
        while True:
            if (function := binder(conclusion, "forall")) and self._is_new(function.var):
                self._declare(self.env.declare(function.var), (function.var,), ())
                conclusion = function.body
            elif implication := arguments(conclusion, "implies"):
                antecedents.extend(conjuncts(implication[0]))
                self._declare(self.env, (), conjuncts(implication[0]))
                conclusion = implication[1]
            else:
                break
        theorem = Theorem(
            tuple(self.variables), tuple(self.hypotheses), conclusion, tuple(antecedents)
        )
        env = self.env.focused(previous=None, claim=conclusion)
        return Statement(theorem, env, letters, frozenset(self.uncitable), self.method)

    def _is_new(self, var: Var) -> bool:
        return var not in self.variables
