"""The paper that was set: its problems, and what each is worth."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from leanside import logic
from leanside.course import Problem, find_problem, load_problems
from leanside.errors import InputError
from leanside.grading.points import full_marks
from leanside.grading.submissions import Exam
from leanside.grading.versions import digest
from leanside.records import validated
from leanside.tables import read_number

LogicTask = logic.Question | logic.Sentence
Task = Problem | LogicTask

_LOGIC_POINTS = 1.0
_STATED = "statement"  # the id of a problem that is in no course


@dataclass(frozen=True)
class Paper:
    exam: Exam
    tasks: Mapping[str, Task]
    points: Mapping[str, float]  # where the instructor overrides the rubric's total

    def worth(self, problem: str) -> float:
        if problem in self.points:
            return self.points[problem]
        if (task := self.tasks.get(problem)) is None:
            return 0
        return full_marks(task) if isinstance(task, Problem) else _LOGIC_POINTS

    def task(self, problem: str) -> Task:
        """Raises `InputError`, with suggestions, if there is none."""
        if problem in self.tasks:
            return self.tasks[problem]
        proofs = {id: task for id, task in self.tasks.items() if isinstance(task, Problem)}
        return find_problem(problem, proofs)

    def with_problems(self, problems: Iterable[str]) -> "Paper":
        """The paper with these set too. Raises `InputError` if one is unknown."""
        ids = tuple(dict.fromkeys((*self.exam.problems, *problems)))
        for id in ids:
            self.task(id)
        return replace(self, exam=Exam(ids, tuple(self.tasks)))

    def statement(self, problem: str) -> str:
        task = self.tasks.get(problem)
        if task is None:
            return ""
        return task.statement if isinstance(task, Problem) else task.prompt


def revision(task: Task) -> str:
    return task.revision if isinstance(task, Problem) else digest(task.model_dump_json())[:16]


def set_paper(
    problems: Sequence[str] = (), courses: Sequence[Path] = (), statement: str | None = None
) -> Paper:
    """Each of `problems` is an id, or ID=POINTS. A `statement` is a problem of its own."""
    tasks: dict[str, Task] = {**logic.load_bank().tasks}
    for course in reversed(courses):
        if (course / "logic").is_dir():
            tasks |= logic.load_bank(course).tasks
    tasks |= load_problems(tuple(courses))
    entries = [entry.strip().partition("=") for each in problems for entry in each.split(",")]
    ids = [id.strip() for id, _, _ in entries]
    if statement is not None:
        if len(ids) > 1:
            raise InputError("A statement is one problem, so it can have only one id.")
        ids = ids or [_STATED]
        tasks[ids[0]] = validated(Problem, {"statement": statement}, "The problem")
    points = {id.strip(): _points(id, text) for id, sign, text in entries if sign}
    return Paper(Exam(), tasks, points).with_problems(ids)


def _points(problem: str, text: str) -> float:
    points = read_number(text)
    if points is None or not 0.01 <= points <= 10**6:
        raise InputError(f"The points for {problem} must be a positive number, not {text!r}.")
    return round(points, 2)
