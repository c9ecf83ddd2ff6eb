"""The pipeline: text -> units -> scopes -> findings -> report."""

import time
from functools import lru_cache
from types import TracebackType
from typing import Self

from leanside.assemble import Reasoner, check_proof
from leanside.assemble.scaffold import scaffold_text
from leanside.course import Problem, find_problem, load_problems
from leanside.errors import InputError
from leanside.informalize import unread_statement_report, write_report
from leanside.lean import Pool
from leanside.preprocess import read_units
from leanside.proof.report import Report
from leanside.proof.tree import Proof
from leanside.proof.units import Unit
from leanside.prove import Prover
from leanside.prove.refute import Refuter
from leanside.scaffold import Statement, UnreadStatementError, build, read_statement
from leanside.settings import Settings

MOST_STEPS = 500


class Checker:
    """Checks proofs with warm Lean workers. One checker may be used from many threads."""

    def __init__(self, settings: Settings | None = None) -> None:
        self._pool = Pool(settings or Settings())
        self._prover = Prover(self._pool)
        self._refuter = Refuter(self._pool)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.close()

    def close(self) -> None:
        """Stop the workers."""
        self._pool.close()

    def check(
        self, text: str, *, problem: str | None = None, statement: str | None = None
    ) -> Report:
        """Check a proof of a bundled `problem`, given by its id, or of any `statement`."""
        task = _problem(problem, statement)
        self._pool.prepare()
        started = time.perf_counter()
        try:
            proof = _read(task, text)
        except UnreadStatementError as error:
            return unread_statement_report(str(error), _since(started))
        reasoner = Reasoner(self._pool, self._prover, self._refuter, task.forbidden)
        outcome = check_proof(proof, reasoner, _statement(task.statement).uncitable)
        return write_report(outcome, text, _since(started))

    def units(self, text: str) -> tuple[Unit, ...]:
        return read_units(text)

    def scaffold(
        self, text: str, *, problem: str | None = None, statement: str | None = None
    ) -> str:
        return scaffold_text(self.read(text, problem=problem, statement=statement))

    def read(self, text: str, *, problem: str | None = None, statement: str | None = None) -> Proof:
        """The proof as a tree of scopes, before anything is proved."""
        return _read(_problem(problem, statement), text)


def _problem(problem: str | None, statement: str | None) -> Problem:
    if statement is not None and problem is None:
        return Problem(statement=statement)
    if problem is None or statement is not None:
        raise InputError("Give either a problem or a statement.")
    return find_problem(problem, load_problems())


@lru_cache(maxsize=256)
def _statement(text: str) -> Statement:
    return read_statement(read_units(text), text)


def _read(problem: Problem, text: str) -> Proof:
    if not text.strip():
        raise InputError("The proof is empty.")
    statement = _statement(problem.statement)
    units = read_units(text, statement.letters)
    if len(units) > MOST_STEPS:
        raise InputError(f"The proof has {len(units)} steps; the limit is {MOST_STEPS} steps.")
    return build(statement, units)


def _since(start: float) -> float:
    return round(time.perf_counter() - start, 3)
