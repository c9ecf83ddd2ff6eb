"""Points, and the need for a person's review, as a pure function of a report."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from leanside.course import Problem
from leanside.proof.report import Action, FeedbackType, Report, Status, Step, Verdict

_WITHOUT_RUBRIC = 10.0  # points
_MOST_WITHOUT_RUBRIC = 0.5  # the share that a proof can earn without being complete


class Reason(StrEnum):
    """Why a person should look at a grade. The codes are public: see docs/grading.md."""

    UNVERIFIED = "unverified-step"
    UNREADABLE = "unreadable-step"
    UNCHECKED = "not-checked"
    OTHER_STRATEGY = "other-strategy"
    NO_RUBRIC = "no-rubric"
    TRANSCRIPT = "unconfirmed-transcript"
    MODEL = "read-by-model"
    FAILED = "failed"
    SEVERAL = "several-answers"
    NOT_FOUND = "answer-not-found"
    PAGE_COUNT = "page-count"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Reason.UNVERIFIED: "A step was neither proved nor refuted, and may well be right.",
    Reason.UNREADABLE: "A step could not be read, and may well be right.",
    Reason.UNCHECKED: "The statement or the assembled proof could not be checked.",
    Reason.OTHER_STRATEGY: "It has correct steps, but follows no strategy of the rubric.",
    Reason.NO_RUBRIC: "There is no rubric, so the partial credit is an estimate.",
    Reason.TRANSCRIPT: "The text was read from an image, and nobody has confirmed it.",
    Reason.MODEL: "A language model supplied the meaning of a step.",
    Reason.FAILED: "The work could not be opened or checked.",
    Reason.SEVERAL: "There is more than one answer, and only one was graded.",
    Reason.NOT_FOUND: "No answer was found, but it may be elsewhere in the student's work.",
    Reason.PAGE_COUNT: "The scan's length does not fit the roster, so pages may be shifted.",
}


class Earned(NamedTuple):
    item: str
    worth: float
    shown: bool


@dataclass(frozen=True, slots=True)
class Grade:
    verdict: str  # a report's, or else "missing" or "error"
    points: float | None  # provisional while there is anything to review
    max_points: float
    items: tuple[Earned, ...] = ()
    review: tuple[Reason, ...] = ()
    by_instructor: bool = False

    def doubted(self, *reasons: Reason) -> "Grade":
        return replace(self, review=tuple(dict.fromkeys((*self.review, *reasons))))

    def decided(self, points: float) -> "Grade":
        """The grade once a person has reviewed it."""
        return replace(self, points=points, review=(), by_instructor=True)


def full_marks(problem: Problem) -> float:
    """What a problem is worth, whichever strategy a student follows."""
    sums = (sum(item.points for item in strategy.items) for strategy in problem.strategies)
    return round(max(sums, default=_WITHOUT_RUBRIC), 2)


def grade(report: Report, max_points: float) -> Grade:
    total = sum(result.points for result in report.rubric)
    items = tuple(
        Earned(result.item, round(max_points * result.points / total, 2), result.shown)
        for result in report.rubric
    )
    points = max_points
    if report.verdict is not Verdict.COMPLETE:
        # Rounding may not lift partial credit to full marks.
        points = max(0, min(round(max_points * _share(report), 2), round(max_points - 0.01, 2)))
    return Grade(report.verdict.value, points, max_points, items, _reasons(report))


def missing(max_points: float) -> Grade:
    return Grade("missing", 0, max_points)


def failed(max_points: float) -> Grade:
    return Grade("error", None, max_points, review=(Reason.FAILED,))


def _share(report: Report) -> float:
    """The partial credit of a proof that is not complete."""
    if not report.rubric:
        claims = [step for step in report.steps if step.status is not Status.DECLARED]
        return _MOST_WITHOUT_RUBRIC * len(_sound_work(report)) / max(len(claims), 1)
    total = sum(result.points for result in report.rubric)
    shown = sum(result.points for result in report.rubric if result.shown)
    least_lost = min(total / 2, *(result.points for result in report.rubric))
    return min(shown, total - least_lost) / total


def _sound_work(report: Report) -> list[Step]:
    """The claims that hold without a failed step, and are neither empty nor a leap."""
    leaps = {item.step for item in report.feedback if item.type is FeedbackType.LARGE_JUMP}
    return [
        step
        for number, step in enumerate(report.steps)
        if step.status is Status.VERIFIED
        and step.action in (Action.ASSERTION, Action.INTRODUCE)
        and not step.rests_on
        and number not in leaps
        and all(note.code != "trivial" for note in step.notes)
    ]


def _reasons(report: Report) -> tuple[Reason, ...]:
    statuses = {step.status for step in report.steps}
    undecided = statuses & {Status.UNVERIFIED, Status.UNREADABLE}
    unrewarded = (
        report.verdict is not Verdict.COMPLETE
        and not any(result.shown for result in report.rubric)
        and bool(_sound_work(report))
    )
    applies = {
        Reason.UNVERIFIED: Status.UNVERIFIED in statuses,
        Reason.UNREADABLE: Status.UNREADABLE in statuses,
        Reason.UNCHECKED: report.verdict is Verdict.UNSURE and not undecided,
        Reason.OTHER_STRATEGY: unrewarded and bool(report.rubric),
        Reason.NO_RUBRIC: unrewarded and not report.rubric,
        Reason.TRANSCRIPT: report.unconfirmed_transcript,
        Reason.MODEL: any(step.read_by_model for step in report.steps),
    }
    return tuple(reason for reason, holds in applies.items() if holds)
