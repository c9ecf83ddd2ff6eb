"""Grades by student and problem, and their totals."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from leanside.grading.points import Grade
from leanside.grading.students import Student
from leanside.tables import write_table


class Entry(NamedTuple):
    student: Student
    problem: str
    grade: Grade


class Total(NamedTuple):
    student: Student
    points: float
    max_points: float
    settled: bool  # nothing of the student's awaits review
    entries: tuple[Entry, ...]


def totals(entries: Iterable[Entry]) -> list[Total]:
    """Everyone is marked out of the same points: those of all the problems that occur."""
    own: dict[Student, list[Entry]] = defaultdict(list)
    worth: dict[str, float] = {}
    for entry in entries:
        own[entry.student].append(entry)
        worth[entry.problem] = entry.grade.max_points
    return [
        Total(
            student,
            round(sum(entry.grade.points or 0 for entry in listed), 2),
            round(sum(worth.values()), 2),
            not any(entry.grade.review for entry in listed),
            tuple(listed),
        )
        for student, listed in own.items()
    ]


def grades_csv(entries: Iterable[Entry]) -> str:
    header = ["student", "problem", "verdict", "points", "max_points", "review"]
    rows = (
        [student.id, problem, grade.verdict, grade.points, grade.max_points, " ".join(grade.review)]
        for student, problem, grade in entries
    )
    return write_table(header, rows)


def totals_csv(listed: Iterable[Total]) -> str:
    header = ["student", "name", "points", "max_points", "review"]
    rows = (
        [each.student.id, each.student.name, each.points, each.max_points, _awaiting(each)]
        for each in listed
    )
    return write_table(header, rows)


def _awaiting(total: Total) -> str:
    return " ".join(entry.problem for entry in total.entries if entry.grade.review)
