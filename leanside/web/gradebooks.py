"""An assignment's grades, for a spreadsheet or a course platform."""

from collections.abc import Iterator
from typing import cast

from leanside import grading
from leanside.intake import Upload
from leanside.web import accounts, grades, marks
from leanside.web.marks import Doubt
from leanside.web.models import Assignment, Grade, Submission


def table(assignment: Assignment) -> bytes:
    return grading.grades_csv(_entries(assignment)).encode("utf-8-sig")


def filled(assignment: Assignment, sheet: Upload, column: str) -> grading.Filled:
    return grading.read_sheet(sheet, column).filled(grading.totals(_entries(assignment)))


def _entries(assignment: Assignment) -> Iterator[grading.Entry]:
    """One for every student and problem, whether or not anything was handed in."""
    handed_in = Submission.objects.filter(sheet__task__assignment=assignment)
    submitted = set(handed_in.values_list("sheet__student", "sheet__task"))
    graded = {
        (grade.submission.sheet.student_id, grade.submission.sheet.task_id): grade
        for grade in grades.current(assignment)
    }
    tasks = {task: marks.worth(task.problem.revision) for task in assignment.tasks.all()}
    for student, member in accounts.roster(assignment.course).items():
        for task, most in tasks.items():
            place = member.user_id, task.pk
            absent = grading.failed(most) if place in submitted else grading.missing(most)
            grade = _exported(graded[place]) if place in graded else absent
            yield grading.Entry(student, task.problem.slug, grade)


def _exported(grade: Grade) -> grading.Grade:
    codes = [] if grade.reviewed else [*grade.reasons]
    codes += [Doubt.DISPUTED] if grade.disputed else []
    review = cast(tuple[grading.Reason, ...], tuple(codes))  # a gradebook only lists them
    unmarked = not grade.attempt.verdict and not grade.reviewed
    points = None if unmarked else grade.points
    return grading.Grade(grade.attempt.verdict or "error", points, grade.max_points, review=review)
