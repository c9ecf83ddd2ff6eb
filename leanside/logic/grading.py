"""Grading many answers at once."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from leanside.errors import InputError
from leanside.lean import Pool
from leanside.logic.banks import Bank, Question, Sentence
from leanside.logic.equivalence.steps import check_step
from leanside.logic.reader import read_proposition
from leanside.logic.translation.judge import Status
from leanside.logic.value import Value

Kind = Literal["translation", "equivalence"]


class Answer(Value):
    student: str
    task: str
    answer: str
    """A formula, or for an equivalence question one `Law: formula` a line."""
    submission: str = ""
    """Tells one student's submissions of an exercise apart."""
    instructor: str = ""
    timestamp: str = ""

    @property
    def submission_key(self) -> tuple[str, str, str]:
        return self.student, self.task.partition("/")[0], self.submission


class Grade(Value):
    status: Status | Literal["incomplete"]
    """Only an equivalence proof can be `incomplete`: its steps are right, but stop short."""
    message: str
    mistake: str | None = None
    confirmed: bool = False


class Act(Answer):
    """An answer with its grade."""

    kind: Kind
    grade: Grade


def grade_answers(answers: Iterable[Answer], bank: Bank, pool: Pool | None = None) -> list[Act]:
    """An act for each answer, then a `missing` one for each task that a submission leaves out."""
    listed = list(answers)
    tasks = {id: bank.task(id) for id in dict.fromkeys(each.task for each in listed)}
    given = [each.model_copy(update={"task": tasks[each.task].id}) for each in listed]
    known, grades, acts = bank.tasks, dict[tuple[str, str], Grade](), []
    for each in [*given, *_left_out(given, bank)]:
        task, work = known[each.task], (each.task, each.answer)
        if work not in grades:
            grades[work] = grade(task, each.answer, pool)
        kind: Kind = "translation" if isinstance(task, Sentence) else "equivalence"
        acts.append(Act(**each.model_dump(), kind=kind, grade=grades[work]))
    return acts


def _left_out(answers: list[Answer], bank: Bank) -> Iterator[Answer]:
    exercises = {exercise.id: exercise for exercise in bank.exercises}
    answered = {(each.submission_key, each.task) for each in answers}
    for key, last in {each.submission_key: each for each in answers}.items():
        for task in exercises[key[1]].tasks:
            if (key, task.id) not in answered:
                yield last.model_copy(update={"task": task.id, "answer": ""})


def grade(task: Question | Sentence, answer: str, pool: Pool | None = None) -> Grade:
    if isinstance(task, Question) and answer.strip():
        return _grade_proof(task, answer, pool)
    if isinstance(task, Question):
        return Grade(status="missing", message="There is no answer.")
    judged = task.judge(answer, pool)
    return Grade(**judged.model_dump(include=set(Grade.model_fields)))


def split_step(text: str) -> tuple[str, str]:
    """The law and the formula of `Law: formula`, which may be numbered."""
    law, colon, line = text.partition(":")
    if not colon:
        raise InputError('Write the law, a colon and the new line, as in "De Morgan: ~p v ~q".')
    return law, line.strip()


def _grade_proof(question: Question, answer: str, pool: Pool | None) -> Grade:
    line, confirmed = question.premise, pool is not None
    steps = [each for each in re.split(r"\n|(?<!\\);", answer) if each.strip()]
    for number, step in enumerate(steps, 1):
        try:
            law, written = split_step(step)
            check = check_step(line, law, written, pool)
        except InputError as error:
            return Grade(status="ill-formed", message=f"Step {number}: {error}")
        if check.outcome == "ill-formed":
            return Grade(status="ill-formed", message=f"Step {number}: {check.message}")
        if check.outcome not in ("right", "unchanged"):
            return Grade(
                status="incorrect",
                message=f"Step {number}: {check.message}",
                mistake=check.outcome,
                confirmed=check.confirmed,
            )
        line, confirmed = written, confirmed and check.confirmed
    if read_proposition(line) != read_proposition(question.target):
        message = f"Every step is right, but the last line is not yet {question.target}."
        return Grade(status="incomplete", message=message, confirmed=confirmed)
    return Grade(status="correct", message="Correct.", confirmed=confirmed)
