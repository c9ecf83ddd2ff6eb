"""Grading: from a pile of exams to a gradebook.

    grade(report, max_points=5)   ->   Grade("flawed", 1.0, 5, items, review=())

`sources` reads what was handed in, `batch` checks it, `points` turns each report into a grade, and
`outputs` writes the results. Only `batch` needs Lean. See docs/grading.md.
"""

from leanside.grading.gradebook import Entry, Total, grades_csv, totals
from leanside.grading.points import Earned, Grade, Reason, failed, full_marks, grade, missing
from leanside.grading.scans import read_template
from leanside.grading.sections import split_answers
from leanside.grading.sheets import Filled, Sheet, read_sheet
from leanside.grading.sources import open_source
from leanside.grading.students import Student, read_roster, without_name
from leanside.grading.submissions import Exam, LeftOver, Pile, Submission
from leanside.grading.summary import Tally

__all__ = [
    "Earned",
    "Entry",
    "Exam",
    "Filled",
    "Grade",
    "LeftOver",
    "Pile",
    "Reason",
    "Sheet",
    "Student",
    "Submission",
    "Tally",
    "Total",
    "failed",
    "full_marks",
    "grade",
    "grades_csv",
    "missing",
    "open_source",
    "read_roster",
    "read_sheet",
    "read_template",
    "split_answers",
    "totals",
    "without_name",
]
