"""Where a class is stuck, from each student's latest checked attempt."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Max

from leanside import logic
from leanside.proof.report import FeedbackType, Status, Verdict
from leanside.web import grades, research
from leanside.web.models import Assignment, Attempt, Task

_SNAGS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Snag:
    status: str
    words: str


@dataclass(frozen=True, slots=True)
class Standing:
    task: Task
    begun: int
    verdicts: list[tuple[str, int]]
    items: list[tuple[str, int, int]]  # a rubric item; who showed it; who follow its strategy
    snags: list[tuple[Snag, int]]
    submitted: int
    to_review: int
    disputed: int
    released: int


def standing(task: Task) -> Standing:
    attempts = research.attempts_in(task.assignment.course).filter(sheet__task=task)
    last = attempts.order_by().values("sheet").annotate(last=Max("pk")).values("last")
    latest = list(attempts.filter(pk__in=last))
    verdicts = Counter(attempt.verdict for attempt in latest)
    marks = [item for attempt in latest if attempt.report for item in attempt.report.rubric]
    shown = Counter(mark.item for mark in marks if mark.shown)
    snags = Counter(snag for attempt in latest for snag in dict.fromkeys(_snags(attempt)))
    graded = list(grades.current(task.assignment).filter(submission__sheet__task=task))
    return Standing(
        task=task,
        begun=len(latest),
        verdicts=[(each, verdicts[each]) for each in reversed(Verdict) if verdicts[each]],
        items=[(item, shown[item], of) for item, of in Counter(m.item for m in marks).items()],
        snags=snags.most_common(_SNAGS_SHOWN),
        submitted=task.sheets.filter(submissions__current=True).count(),
        to_review=sum(grade.needs_review for grade in graded),
        disputed=sum(grade.disputed for grade in graded),
        released=sum(grade.released for grade in graded),
    )


def _snags(attempt: Attempt) -> Iterator[Snag]:
    if (grade := attempt.logic_grade) and grade.mistake:
        yield Snag(Status.REFUTED, grade.mistake.replace("-", " "))
    if report := attempt.report:
        for item in report.feedback:
            if item.step is not None:
                step = report.steps[item.step]
                kind = item.type if item.type is FeedbackType.LARGE_JUMP else step.status
                yield Snag(kind, step.reading or step.text)


def hardest_sentences(assignment: Assignment) -> list[tuple[str, logic.HardSentence]]:
    english = dict(assignment.tasks.values_list("problem__slug", "problem__revision__statement"))
    hardest = logic.hardest(research.translation_acts(assignment.course, assignment))
    return [(english[each.task], each) for each in hardest]
