"""A problem as the pipeline needs it: its statement, lemmas and rubric, all in formal terms."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from leanside.assemble.rubric import Item, Route, Rubric
from leanside.course.language import Language
from leanside.course.model import CourseLemma, Problem, Strategy
from leanside.errors import InputError
from leanside.notation.limits import MAX_NESTING
from leanside.proof.terms import Term, for_all, free_variables, implies
from leanside.proof.tree import Proof, Scope
from leanside.scaffold import Statement, UnreadStatementError, build
from leanside.scaffold.elaborate import Environment

MOST_STEPS = 500

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, eq=False)
class StatedLemma:
    source: CourseLemma
    statement: Statement  # its variables and hypotheses are those that it adds to the problem's
    earlier: tuple["StatedLemma", ...] = ()  # the lemmas that its proof may use

    @property
    def claim(self) -> Term:
        return _claim(self.statement)


@dataclass(frozen=True, slots=True, eq=False)
class Setting:
    problem: Problem
    language: Language
    statement: Statement
    rubric: Rubric
    side_lemmas: tuple[StatedLemma, ...]
    rubric_lemmas: tuple[StatedLemma, ...]
    unread: tuple[str, ...]  # what is left out because it could not be read, and why

    @property
    def uncitable(self) -> frozenset[str]:
        return self.statement.uncitable | self.problem.forbidden

    def read(self, text: str, statement: Statement | None = None) -> Proof:
        """A proof of the problem, or of a `statement` within it, as a tree of scopes."""
        statement = statement or self.statement
        units = self.language.units(text, statement.letters)
        if len(units) > MOST_STEPS:
            raise InputError(f"The proof has {len(units)} steps; the limit is {MOST_STEPS} steps.")
        proof = build(statement, units)
        if _depth(proof.root) > MAX_NESTING:
            raise InputError(
                f"Suppositions and new letters may be nested at most {MAX_NESTING} deep."
            )
        return proof

    def state(self, lemma: CourseLemma) -> StatedLemma:
        """A further lemma, which may use the side lemmas. Raises `UnreadStatementError`."""
        statement = self.language.statement(lemma.lemma, self.statement.env)
        return StatedLemma(lemma, statement, self.side_lemmas)


def _depth(scope: Scope) -> int:
    level, depth = [scope], 0
    while level := [item for each in level for item in each.items if isinstance(item, Scope)]:
        depth += 1
    return depth


def setting_of(problem: Problem) -> Setting:
    """Raises `UnreadStatementError` if the problem's statement cannot be read."""
    return _setting(problem.model_dump_json(exclude={"samples"}))


@lru_cache(maxsize=256)
def _setting(problem_json: str) -> Setting:
    problem = Problem.model_validate_json(problem_json)
    language = Language(problem)
    reader = _Reader(language)
    statement = language.statement(problem.statement)
    side: tuple[StatedLemma, ...] = ()
    for lemma in (lemma for lemma in problem.side_lemmas if not lemma.in_lean):
        if stated := reader.optional(lemma.lemma, statement.env):
            side += (StatedLemma(lemma, stated, side),)
    routes = dict(filter(None, (reader.route(s, statement.env, side) for s in problem.strategies)))
    granted = {t.name: _claim(s) for t in problem.given if (s := reader.optional(t.statement))}
    rubric = Rubric(tuple(routes), problem.may_skip.items, problem.may_skip.share, granted)
    for fault in reader.unread:
        _log.warning("Part of the problem %s is left out. %s", problem.id, fault)
    lemmas = tuple(lemma for route in routes.values() for lemma in route)
    return Setting(problem, language, statement, rubric, side, lemmas, tuple(reader.unread))


class _Reader:
    """Reads the parts of a problem that it can do without."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.unread: list[str] = []

    def optional(self, text: str, within: Environment | None = None) -> Statement | None:
        """One faulty lemma must not keep students from the problem."""
        try:
            return self.language.statement(text, within)
        except UnreadStatementError as error:
            self.unread.append(f"“{text}”: {error}")
            return None

    def route(
        self, strategy: Strategy, env: Environment, side: tuple[StatedLemma, ...]
    ) -> tuple[Route, list[StatedLemma]] | None:
        items: list[Item] = []
        lemmas: list[StatedLemma] = []
        for source in strategy.items:
            statement = self.optional(source.lemma, env)
            if statement is None:
                return None
            also = tuple(_claim(s) for text in source.also if (s := self.optional(text, env)))
            idea, spelled_out = (*source.hints, "", "")[:2]
            hints = (idea, spelled_out or source.lemma)
            direct = items[-1:] if source.needs is None else [items[n - 1] for n in source.needs]
            item = Item(source.sentence, source.points, hints, _claim(statement), also)
            items.append(replace(item, needs=tuple(dict.fromkeys(_with_needs(direct)))))
            lemmas.append(StatedLemma(source, statement, (*side, *lemmas)))
        return Route(strategy.name, tuple(items)), lemmas


def _with_needs(items: list[Item]) -> Iterator[Item]:
    for item in items:
        yield from (*item.needs, item)


def _claim(statement: Statement) -> Term:
    theorem = statement.theorem
    body = implies(theorem.hypotheses, theorem.conclusion)
    return for_all((var for var in theorem.variables if var in free_variables(body)), body)
