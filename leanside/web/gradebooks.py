"""An assignment's grades, for a spreadsheet or a course platform."""

from leanside import logic
from leanside.web import grades
from leanside.web.models import Assignment


def table(assignment: Assignment) -> str:
    ids = {member.user_id: member.student_id for member in assignment.course.memberships.all()}
    rows = (
        (
            ids[sheet.student_id],
            sheet.task.problem.slug,
            grade.attempt.verdict,
            grade.points,
            grade.max_points,
            grade.needs_review,
        )
        for grade in grades.current(assignment)
        if (sheet := grade.submission.sheet).task
    )
    return logic.write_table(
        ("student", "problem", "verdict", "points", "max_points", "review"), rows
    )
