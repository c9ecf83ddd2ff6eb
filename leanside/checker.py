"""The pipeline: text -> units -> scopes -> findings -> report."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from types import MappingProxyType
from typing import Self

from leanside.assemble import Outcome, Reasoner
from leanside.assemble.findings import Finding
from leanside.assemble.scaffold import scaffold_text
from leanside.assist import Assistant, Reading, lemma_script
from leanside.course import Problem, find_problem, load_problems
from leanside.course.folder import Folders
from leanside.course.setting import setting_of
from leanside.course.shelf import judge
from leanside.errors import InputError
from leanside.informalize import provisional_step, unread_statement_report, write_report
from leanside.informalize.notices import as_interrupted
from leanside.intake import proof_only
from leanside.lean import Desk, Pool, Priority, Reply
from leanside.llm import Client
from leanside.memory import Memory
from leanside.preprocess import read_units
from leanside.proof.report import Report, Step
from leanside.proof.tree import Proof
from leanside.proof.units import Unit
from leanside.prove import Prover
from leanside.prove.refute import Refuter
from leanside.records import validated
from leanside.scaffold import UnreadStatementError
from leanside.settings import Engine, Settings

_HINT_LEVELS = (0, 1, 2)
_REMEMBERED_REPLIES = 2048  # those of over a hundred proofs


class Checker:
    """Checks proofs with warm Lean workers. One checker may be used from many threads.

    `course` is a course's folder, or several. Their problems come before the bundled ones.
    """

    def __init__(self, settings: Settings | None = None, *, course: Folders = ()) -> None:
        self.problems: Mapping[str, Problem] = MappingProxyType(load_problems(course))
        settings = settings or Settings()
        self._models, self._eager = Client.configured(settings), settings.engine == Engine.MODEL
        self._pool = Pool(settings)
        self._replies = Memory[bytes, Reply](_REMEMBERED_REPLIES)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the workers."""
        self._pool.close()
        if self._models:
            self._models.close()

    def check(
        self,
        text: str,
        *,
        problem: str | Problem | None = None,
        statement: str | None = None,
        hints: int = 0,
        on_step: Callable[[Step], None] | None = None,
        priority: Priority = Priority.INTERACTIVE,
        cancel: threading.Event | None = None,
    ) -> Report:
        """Check a proof of a `problem`, given as a value or by its id, or of any `statement`.

        With `hints` at 1 an unfinished proof gets the idea of the next rubric item, and at 2 its
        statement too. `on_step` is called as each step is judged; the report may yet revise it.
        Once `cancel` is set, the check raises `Cancelled`.
        """
        if hints not in _HINT_LEVELS:
            raise InputError(f"The level of hints is 0, 1 or 2, not {hints!r}.")
        task = self._task(problem, statement)
        self._pool.prepare()
        started = time.perf_counter()
        session = self._models.session(cancel) if self._models else None
        assistant = Assistant(session, eager=self._eager)
        try:
            with self.reasoning(priority, cancel) as reasoner:
                report = _report(text, task, hints, assistant, reasoner, on_step)
        except UnreadStatementError as error:
            report = unread_statement_report(str(error), text)
        report = assistant.finish(report)
        return report.model_copy(update={"revision": task.revision, "seconds": _since(started)})

    def units(self, text: str) -> tuple[Unit, ...]:
        return read_units(text)

    def scaffold(
        self, text: str, *, problem: str | Problem | None = None, statement: str | None = None
    ) -> str:
        return scaffold_text(self.read(text, problem=problem, statement=statement))

    def read(
        self, text: str, *, problem: str | Problem | None = None, statement: str | None = None
    ) -> Proof:
        """The proof as a tree of scopes, as the built-in engines read it."""
        task = self._task(problem, statement)
        return setting_of(task).read(_proof_in(text, task))

    @contextmanager
    def reasoning(
        self, priority: Priority = Priority.INTERACTIVE, cancel: threading.Event | None = None
    ) -> Iterator[Reasoner]:
        """The prover and the refuter, for one thread. This is not part of the public API."""
        with Desk(self._pool, self._replies, priority, cancel) as desk:
            draft = partial(lemma_script, self._models, cancel, desk)
            yield Reasoner(desk, Prover(desk), Refuter(desk), draft_script=draft)

    def _task(self, problem: str | Problem | None, statement: str | None) -> Problem:
        if statement is not None and problem is None:
            return validated(Problem, {"statement": statement}, "The problem")
        if problem is None or statement is not None:
            raise InputError("Give either a problem or a statement.")
        return problem if isinstance(problem, Problem) else find_problem(problem, self.problems)


def _report(
    text: str,
    task: Problem,
    hints: int,
    assistant: Assistant,
    reasoner: Reasoner,
    on_step: Callable[[Step], None] | None,
) -> Report:
    setting = assistant.setting(task)

    def judging(reading: Reading, reasoner: Reasoner) -> Outcome:
        def announce(finding: Finding) -> None:
            if on_step and finding.line.unit is not None:
                on_step(provisional_step(reading.proof, finding, text, model_read=reading.by_model))

        return judge(setting, reading.proof, reasoner, announce)

    reading, outcome = assistant.judged(setting, _proof_in(text, task), reasoner, judging)
    report = write_report(outcome, text, 0, hints=hints, model_read=reading.by_model)
    crashed = isinstance(reasoner.pool, Desk) and reasoner.pool.lost_an_answer
    return as_interrupted(report) if crashed else report


def _proof_in(text: str, problem: Problem) -> str:
    if not text.strip():
        raise InputError("The proof is empty.")
    return proof_only(text, problem.statement).text


def _since(start: float) -> float:
    return round(time.perf_counter() - start, 3)
