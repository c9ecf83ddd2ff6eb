"""How a class did on one problem: verdicts, rubric items and the commonest errors."""

from collections import Counter
from typing import NamedTuple

from leanside.grading.points import Grade
from leanside.proof.report import Feedback, FeedbackType, Report


class ItemCount(NamedTuple):
    strategy: str
    item: str
    shown: int
    of: int  # the answers that were marked against this strategy


class CommonError(NamedTuple):
    code: str
    slip: str
    students: int
    text: str  # one student's step
    message: str  # and what they were told


class Tally:
    """Takes answers one at a time, so that no report need be kept."""

    def __init__(self) -> None:
        self.verdicts = Counter[str]()
        self.to_review = 0
        self._points: list[float] = []
        self._marked = Counter[tuple[tuple[str, ...], str]]()
        self._shown = Counter[tuple[tuple[str, ...], str]]()
        self._strategies: dict[tuple[str, ...], str] = {}  # by their items
        self._errors: dict[tuple[str, str, str], CommonError] = {}

    def add(self, grade: Grade, report: Report | None) -> None:
        self.verdicts[grade.verdict] += 1
        self.to_review += bool(grade.review)
        if grade.points is not None and grade.verdict != "missing":
            self._points.append(grade.points)
        if report:
            self._add_items(report)
            self._add_errors(report)

    @property
    def count(self) -> int:
        return self.verdicts.total()

    @property
    def mean(self) -> float | None:
        """Of the answers that have points."""
        return round(sum(self._points) / len(self._points), 2) if self._points else None

    @property
    def items(self) -> list[ItemCount]:
        return [
            ItemCount(self._strategies.get(items, ""), item, self._shown[items, item], count)
            for (items, item), count in self._marked.items()
        ]

    def commonest(self, limit: int) -> list[CommonError]:
        return sorted(self._errors.values(), key=lambda error: -error.students)[:limit]

    def _add_items(self, report: Report) -> None:
        items = tuple(result.item for result in report.rubric)
        if report.strategy:
            self._strategies[items] = report.strategy
        self._marked.update((items, item) for item in dict.fromkeys(items))
        self._shown.update({(items, result.item) for result in report.rubric if result.shown})

    def _add_errors(self, report: Report) -> None:
        faults = (item for item in report.feedback if item.type is not FeedbackType.SUGGESTION)
        for kind, item in {_kind(item, report): item for item in faults}.items():
            text = "" if item.step is None else report.steps[item.step].text
            seen = self._errors.get(kind, CommonError(*kind[:2], 0, text, item.message))
            self._errors[kind] = seen._replace(students=seen.students + 1)


def _kind(item: Feedback, report: Report) -> tuple[str, str, str]:
    """False claims with no named slip are the same error only if they say the same."""
    unexplained = item.code == "false-claim" and not item.slip
    reading = report.steps[item.step].reading if unexplained and item.step is not None else ""
    return item.code, item.slip or "", reading
