"""Reading and checking a pile on all cores, with only what the state lacks done afresh."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from leanside.course import Problem
from leanside.crew import Crew
from leanside.errors import InputError
from leanside.grading import jobs, points
from leanside.grading.answers import Answer
from leanside.grading.logic_answers import logic_report
from leanside.grading.paper import LogicTask, Paper, revision
from leanside.grading.points import Grade
from leanside.grading.state import Shelf, State
from leanside.grading.students import without_name
from leanside.grading.submissions import Submission
from leanside.grading.versions import Versions, digest
from leanside.informalize import as_unconfirmed
from leanside.informalize.catalogue import Message
from leanside.intake.engines import EngineName
from leanside.lean import Pool
from leanside.proof.report import Report

Progress = Callable[[str, int, int], None]
"""Is told a stage's name, how much of it is done, and how much there is."""


class Result(NamedTuple):
    answer: Answer
    grade: Grade
    report: Report | None = None


@dataclass
class Batch:
    paper: Paper
    state: State
    versions: Versions
    crew: Crew
    pool: Pool  # for logic exercises, which are too quick to be worth sending out
    engine: EngineName
    progress: Progress
    checked: int = 0  # answers that this run did not find in the state
    _faults: dict[str, str] = field(default_factory=dict)

    def read(self, submissions: Sequence[Submission]) -> list[Answer]:
        """The text of each submission."""
        opened: list[tuple[Answer, str]] = []
        sent: set[str] = set()

        def lacking() -> Iterator[jobs.Reading]:
            for submission in submissions:
                answer, job = self._open(submission)
                opened.append((answer, job.key if job else ""))
                if job and job.key not in sent and not self.state.get("transcript", job.key):
                    sent.add(job.key)
                    yield job

        for count, done in enumerate(self.crew.map(jobs.read, lacking(), lost=jobs.lost), 1):
            self._keep("transcript", done)
            self.progress("Reading", len(opened) - len(sent) + count, len(submissions))
        return [self._transcribed(answer, key) if key else answer for answer, key in opened]

    def check(self, answers: Iterable[Answer]) -> None:
        """Equal answers are checked once."""
        proofs: dict[str, jobs.Checking] = {}
        exercises: dict[str, tuple[LogicTask, str]] = {}
        lacking = Counter[str]()
        for answer in filter(self._is_checkable, answers):
            key, text = self._to_check(answer)
            if self._is_final(key):
                continue
            lacking[key] += 1
            if isinstance(task := self.paper.task(answer.problem), Problem):
                proofs[key] = jobs.Checking(key, text, task)
            else:
                exercises[key] = task, text
        for done in self._checks(proofs.values(), exercises, lacking.total()):
            self._keep("report", done)
            self.checked += lacking[done.key]
            self.progress("Checking", self.checked, lacking.total())

    def result(self, answer: Answer) -> Result:
        """Reports stay on disk until they are asked for, so memory does not grow with a class."""
        worth = self.paper.worth(answer.problem)
        if self._is_checkable(answer):
            key, _ = self._to_check(answer)
            if stored := self.state.get("report", key):
                report = Report.model_validate_json(stored)
                report = as_unconfirmed(report) if answer.draft else report
                return Result(answer, points.grade(report, worth).doubted(*answer.doubts), report)
            answer = replace(answer, fault=self._faults[key])
        grade = points.failed(worth) if answer.fault else points.missing(worth)
        return Result(answer, grade.doubted(*answer.doubts))

    def _open(self, submission: Submission) -> tuple[Answer, jobs.Reading | None]:
        files, problem = submission.files, submission.problem
        answer = Answer(
            submission.student,
            problem,
            submission.text,
            files=tuple(file.name for file in files),
            content=digest(submission.text),
            signed=submission.signed,
            fault=submission.fault,
            doubts=submission.doubts,
        )
        try:
            if problem:
                self.paper.task(problem)
            uploads = submission.uploads()
        except InputError as error:
            return replace(answer, fault=str(error)), None
        if not uploads:
            return answer, None
        content = digest(*(f.identity or u.data for f, u in zip(files, uploads, strict=True)))
        statement = self.paper.statement(problem)
        # Names count, since they tell HTML from text and stand in the messages.
        key = digest(content, *answer.files, statement, self.engine, self.versions.code)
        return replace(answer, content=content), jobs.Reading(key, uploads, statement, self.engine)

    def _transcribed(self, answer: Answer, key: str) -> Answer:
        if stored := self.state.get("transcript", key):
            transcript = json.loads(stored)
            return replace(answer, text=transcript["text"], draft=transcript["draft"])
        return replace(answer, fault=self._faults[key])

    def _is_checkable(self, answer: Answer) -> bool:
        return bool(answer.text.strip()) and not answer.fault

    def _is_final(self, key: str) -> bool:
        """A report that was made while the model was out of reach serves only until it is back."""
        if (stored := self.state.get("report", key)) is None:
            return False
        return all(n["code"] != Message.MODEL_FAILED.code for n in json.loads(stored)["notices"])

    def _to_check(self, answer: Answer) -> tuple[str, str]:
        """The key of its report, and the text that is checked."""
        text = without_name(answer.text, answer.student)
        return digest(text, revision(self.paper.task(answer.problem)), *self.versions), text

    def _checks(
        self,
        proofs: Iterable[jobs.Checking],
        exercises: dict[str, tuple[LogicTask, str]],
        total: int,
    ) -> Iterator[jobs.Done]:
        if total:
            self.progress("Checking", 0, total)
        yield from self.crew.map(jobs.check, proofs, lost=jobs.lost)
        for key, (task, text) in exercises.items():
            yield jobs.attempt(key, partial(self._logic_report, task, text))

    def _logic_report(self, task: LogicTask, text: str) -> str:
        return logic_report(task, text, self.pool).model_dump_json()

    def _keep(self, shelf: Shelf, done: jobs.Done) -> None:
        if done.fault:
            self._faults[done.key] = done.fault
        else:
            self.state.put(shelf, done.key, done.value)
