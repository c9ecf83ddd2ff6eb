"""What a check may tell a student, so that Verify does not give graded work away.

A stored report holds everything. It is cut down here each time that it is shown, and only what is
listed is let through: a kind of message that is new to this module is withheld.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.utils import timezone

from leanside.informalize.catalogue import Message, Phrase, sentences
from leanside.proof.report import Feedback, FeedbackType, Remark, Report, RubricResult, Status, Step
from leanside.web.models import Assignment, Grade, Mode, Role, Sheet, Task


@dataclass(frozen=True, slots=True)
class Allowance:
    mode: Mode
    judges: bool = False  # says which steps hold, with examples. Otherwise, only how each was read
    guides: bool = False  # names what was skipped and what comes next, and shows Lean's proofs
    hints: int = 0
    rubric: bool = False


EVERYTHING = Allowance(Mode.PRACTICE, judges=True, guides=True, hints=2, rubric=True)
_HOMEWORK = Allowance(Mode.HOMEWORK, judges=True, hints=1, rubric=True)
_ALLOWANCES = {each.mode: each for each in (EVERYTHING, _HOMEWORK, Allowance(Mode.EXAM))}

_HARMLESS = {
    message.code
    for message in (
        Message.ASSEMBLY_NOT_CONFIRMED,
        Message.OTHER_METHOD,
        Message.STATEMENT_UNREAD,
        Message.LEAP,
        Message.LAST_STEP_FILLED_IN,
        Message.GUESSED,
        Message.TRIVIAL,
        Message.UNUSED,
    )
}
_IN_GENERAL = {
    FeedbackType.LARGE_JUMP: "This step is right, but it leaps over work that should be shown.",
    FeedbackType.CONTINUATION_ERROR: "The steps so far do not yet prove the statement.",
    FeedbackType.CONTINUATION_HINT: "You are close, but too much is left unsaid.",
    FeedbackType.SUGGESTION: "The proof stands. A marker may look for a little more detail.",
}
_LEMMA_HEAD = re.compile(r"^lemma .*? := by$", re.DOTALL | re.MULTILINE)


def allowance(sheet: Sheet) -> Allowance:
    if sheet.task is None:
        return outside_tasks(sheet.student_id)(sheet.revision.statement)
    assignment = sheet.task.assignment
    mode = Mode(assignment.mode)
    if mode == Mode.EXAM and Grade.objects.filter(submission__sheet=sheet, released=True).exists():
        mode = Mode.HOMEWORK
    allowed = _ALLOWANCES[mode]
    return replace(allowed, rubric=allowed.rubric and assignment.show_rubric)


def outside_tasks(student_id: int) -> Callable[[str], Allowance]:
    """By statement. Practice is no way round a set problem, or round any during an exam."""
    set_for_them = Assignment.objects.filter(
        published=True, course__memberships__user=student_id, course__memberships__role=Role.STUDENT
    )
    dues = (exam.due_for(student_id) for exam in set_for_them.filter(mode=Mode.EXAM))
    if any(due and timezone.now() < due for due in dues):
        return lambda statement: _ALLOWANCES[Mode.EXAM]
    graded = Grade.objects.filter(submission__sheet__student=student_id, released=True)
    tasks = Task.objects.filter(assignment__in=set_for_them).exclude(
        pk__in=graded.values("submission__sheet__task")
    )
    rows = tasks.values_list("problem__revision__statement", "assignment__mode")
    strictest_last = sorted(rows, key=lambda row: Mode.values.index(row[1]))
    withheld = {
        _gist(statement): replace(_ALLOWANCES[Mode(mode)], rubric=False)
        for statement, mode in strictest_last
    }
    return lambda statement: withheld.get(_gist(statement), EVERYTHING)


def _gist(statement: str) -> str:
    return re.sub(r"[\s$.,{}]", "", statement).lower()


def step(whole: Step, allowed: Allowance) -> Step:
    """Its status is the caller's to withhold, since a `Step` must have one."""
    if allowed.guides:
        return whole
    if not allowed.judges:
        guesses = tuple(note for note in whole.notes if note.code == Message.GUESSED.code)
        return whole.model_copy(update={"lean": "", "rests_on": (), "uses": (), "notes": guesses})
    statements = "\n\n".join(f"{head} …" for head in _LEMMA_HEAD.findall(whole.lean))
    return whole.model_copy(update={"lean": statements, "notes": _harmless(whole.notes)})


def feedback(report: Report, allowed: Allowance, hints_taken: int) -> list[Feedback]:
    items = report.feedback
    if not allowed.judges:
        items = tuple(item for item in items if _is_about_reading(item, report))
    return [_item(item, allowed, min(hints_taken, allowed.hints)) for item in items]


def rubric(report: Report, allowed: Allowance) -> list[RubricResult]:
    """An item is named once the student has shown it."""
    items = report.rubric if allowed.rubric else ()
    return [item if item.shown else item.model_copy(update={"item": ""}) for item in items]


def _item(whole: Feedback, allowed: Allowance, level: int) -> Feedback:
    hints = sentences(*(Phrase.HINT(hint=hint) for hint in whole.hints))
    open_to_them = allowed.guides or whole.code in _HARMLESS
    if whole.type is FeedbackType.STEP_ERROR or (open_to_them and whole.message.endswith(hints)):
        message = whole.message.removesuffix(hints).strip()
    else:
        message = _IN_GENERAL[whole.type]
    more = level < min(len(whole.hints), allowed.hints)
    changes = {"message": message, "hints": whole.hints[:level], "more_hints": more}
    # Nothing checks that a model's explanation keeps the corrected line to itself.
    return whole.model_copy(update=changes | ({} if allowed.guides else {"explanation": ""}))


def was_read(whole: Step) -> bool:
    return bool(whole.reading) or whole.status not in (Status.UNREADABLE, Status.ILL_FORMED)


def _is_about_reading(item: Feedback, report: Report) -> bool:
    if item.step is None:
        return item.code == Message.STATEMENT_UNREAD.code
    return item.type is FeedbackType.STEP_ERROR and not was_read(report.steps[item.step])


def _harmless(notes: tuple[Remark, ...]) -> tuple[Remark, ...]:
    return tuple(note for note in notes if note.code in _HARMLESS)
