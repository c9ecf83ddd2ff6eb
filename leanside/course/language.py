"""Reads mathematics with the words and definitions of a course."""

from dataclasses import replace

from leanside.course.model import Definition, Problem
from leanside.notation.shapes import mentions
from leanside.preprocess import Vocabulary, read_units
from leanside.proof.terms import Lambda, Var, conjunction, for_all, free_variables, implies
from leanside.proof.units import Unit
from leanside.scaffold import Statement, UnreadStatementError, read_statement
from leanside.scaffold.elaborate import Environment


class Language:
    """Raises `UnreadStatementError` if a definition cannot be read."""

    def __init__(self, problem: Problem) -> None:
        self._vocabulary = Vocabulary(words=problem.words)
        self._env = Environment()
        for definition in problem.definitions:
            self._learn(definition)

    def units(self, text: str, letters: frozenset[str]) -> tuple[Unit, ...]:
        return read_units(text, letters - self._vocabulary.adjectives, self._vocabulary)

    def statement(self, text: str, within: Environment | None = None) -> Statement:
        """A statement by itself, or `within` a problem, whose letters then stay free in it."""
        env = within.focused(claim=None) if within else self._env
        statement = read_statement(
            self.units(text, env.letters), text, env if env.letters else None
        )
        own = tuple(var for var in statement.theorem.variables if var not in env.variables)
        return replace(statement, theorem=replace(statement.theorem, variables=own))

    def _learn(self, definition: Definition) -> None:
        text = f"Let {definition.of.rstrip('.')}. Show that {definition.means.rstrip('.')}."
        try:
            meaning = _predicate(self.statement(text))
        except UnreadStatementError as error:
            place = f"The definition of “{definition.word}” cannot be used."
            raise UnreadStatementError(f"{place} {error}") from error
        word = Var(definition.word, meaning.type)
        self._env = self._env.declare(word).abbreviate(word, meaning)
        adjectives = self._vocabulary.adjectives | {definition.word}
        self._vocabulary = replace(self._vocabulary, adjectives=adjectives)


def _predicate(statement: Statement) -> Lambda:
    """What a statement says of the one thing that it declares."""
    theorem = statement.theorem
    declared = [var for var in theorem.variables if var.name in statement.letters]
    sizes = {size for var in declared for size in free_variables(var)[:-1]}
    subjects = [var for var in declared if var not in sizes]
    if len(subjects) != 1:
        names = ", ".join(var.name for var in subjects) or "nothing"
        raise UnreadStatementError(f"It must speak of one thing, and speaks of {names}.")
    bound = [var for var in theorem.variables if var not in declared]
    body = for_all(bound, implies(theorem.antecedents, theorem.conclusion))
    kinds = (term for term in theorem.hypotheses if term not in theorem.antecedents)
    return Lambda(subjects[0], conjunction([*(t for t in kinds if mentions(t, subjects)), body]))
