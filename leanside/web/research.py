"""Anonymised exports of a course's attempts.

People become numbers, drawn afresh for each export, and names that students wrote into their
work are blanked where they match a member of the course. No scan leaves.
"""

import json
import re
import secrets
from collections.abc import Callable, Iterator

from django.db.models import QuerySet

from leanside import logic
from leanside.intake import proof_only
from leanside.tables import write_table
from leanside.web import readings
from leanside.web.models import Assignment, Attempt, Course, Kind, Role

FORMAT_VERSION = 1
_SHORTEST_NAME = 3  # anything shorter may be mathematics


def attempts_in(course: Course) -> QuerySet[Attempt]:
    """Students' checked work, in order of time, without the re-grades."""
    students = course.memberships.filter(role=Role.STUDENT).values("user")
    attempts = Attempt.objects.filter(
        sheet__task__assignment__course=course, sheet__student__in=students
    ).exclude(by_staff=True, submission=None)
    related = ("revision", "sheet__task__problem", "sheet__task__assignment", "submission")
    return attempts.exclude(result="").select_related(*related).defer("lean").order_by("pk")


def attempt_lines(course: Course) -> Iterator[str]:
    students = list(course.memberships.values_list("user", flat=True))
    secrets.SystemRandom().shuffle(students)
    blank = _name_blanker(course)
    for number, student in enumerate(students, 1):
        for attempt in attempts_in(course).filter(sheet__student=student):
            yield json.dumps({"student": number, **_fields(attempt, blank)}) + "\n"


def _fields(attempt: Attempt, blank: Callable[[str], str]) -> dict[str, object]:
    sheet, report, grade = attempt.sheet, attempt.report, attempt.logic_grade
    assert sheet.task
    text = proof_only(attempt.text, attempt.revision.statement).text if report else attempt.text
    steps = [
        step.model_dump(mode="json", include={"span", "action", "status"})
        | {"reading": blank(step.reading), "meant": readings.meant(step, sheet.confirmations)}
        for step in (report.steps if report else ())
    ]
    feedback = report.feedback if report else ()
    return {
        "format_version": FORMAT_VERSION,
        "assignment": sheet.task.assignment.title,
        "problem": sheet.task.problem.slug,
        "date": attempt.made_at.date().isoformat(),
        "submitted": hasattr(attempt, "submission"),
        "text": blank(text),
        "verdict": attempt.verdict,
        "hints": attempt.hints_taken,
        "steps": steps,
        "feedback": [
            item.model_dump(include={"type", "step", "code", "slip"}) for item in feedback
        ],
        "mistake": grade and grade.mistake,
    }


def _name_blanker(course: Course) -> Callable[[str], str]:
    """Blanks keep the text's length, so that spans still fit it."""
    rows = course.memberships.values_list("user__name", "user__username", "roster_id")
    words = {word for row in rows for word in " ".join(row).split() if len(word) >= _SHORTEST_NAME}
    names = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    pattern = re.compile(
        rf"(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+|(?<![\w\\])(?:{names})(?!\w)", re.IGNORECASE
    )
    return lambda text: pattern.sub(lambda found: "_" * len(found[0]), text)


def translation_acts(course: Course, assignment: Assignment | None = None) -> list[logic.Act]:
    attempts = attempts_in(course).filter(revision__kind=Kind.TRANSLATION)
    return [
        logic.Act(
            student=str(attempt.sheet.student_id),
            task=attempt.sheet.task.problem.slug,
            answer=attempt.text,
            submission=str(attempt.pk),
            timestamp=attempt.made_at.date().isoformat(),
            kind="translation",
            grade=attempt.logic_grade,
        )
        for attempt in (
            attempts.filter(sheet__task__assignment=assignment) if assignment else attempts
        )
        if attempt.logic_grade and attempt.sheet.task
    ]


def translation_table(course: Course) -> str:
    blank = _name_blanker(course)
    acts = [
        act.model_copy(update={"answer": blank(act.answer)})
        if act.grade.status == "ill-formed"
        else act
        for act in translation_acts(course)
    ]
    rows = (row.model_dump().values() for row in logic.anonymise(acts))
    return write_table(list(logic.ExportRow.model_fields), rows)
