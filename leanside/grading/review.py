"""The review list, and the points that an instructor enters in it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from leanside.errors import InputError
from leanside.grading.answers import Answer
from leanside.grading.batch import Result
from leanside.grading.paper import Paper
from leanside.grading.state import State
from leanside.tables import columns, load_table, read_number, read_table

REVIEW_FILE = "review.csv"
HEADER = ["student", "name", "problem", "verdict", "points", "max_points", "decision"]
HEADER += ["review", "why", "files", "page", "work"]

_HEADINGS = {name: name.replace("_", "") for name in HEADER}


class Decision(NamedTuple):
    place: str
    work: str  # an answer's id; blank in a row that the instructor added
    student: str
    problem: str
    share: float | None  # of the problem's points, which may yet change


def read_decisions(folder: Path, paper: Paper) -> list[Decision]:
    if not (folder / REVIEW_FILE).exists():
        return []
    table = read_table(
        load_table(folder / REVIEW_FILE),
        lambda cells: columns(cells, _HEADINGS).keys() >= {"student", "problem", "decision"},
        "the columns student, problem and decision",
    )
    decisions = []
    for row, cells in table.records(_HEADINGS):
        points, place = read_number(cells["decision"]), table.place(row)
        most = read_number(cells["max_points"]) or paper.worth(cells["problem"])
        if cells["decision"] and (points is None or not 0 <= points <= most):
            raise InputError(
                f"{place}: the decision must be a number from 0 to {most:g}, "
                f"not {cells['decision']!r}."
            )
        share = None if points is None else points / (most or 1)
        decisions.append(Decision(place, cells["work"], cells["student"], cells["problem"], share))
    return decisions


def keep_decisions(decisions: Iterable[Decision], answers: Sequence[Answer], state: State) -> None:
    """A decision holds for as long as the student's work is the same."""
    ids = {(answer.student.id, answer.problem): answer.id for answer in answers}
    # A row that was added may repeat one that is listed, and its points must outlast the blank.
    for place, work, student, problem, share in sorted(
        decisions, key=lambda d: d.share is not None
    ):
        work = work or ids.get((student, problem), "")
        if share is None:
            state.remove("decision", work)
        elif work:
            state.put("decision", work, repr(share))
        else:
            raise InputError(f"{place}: {student!r} has no grade for {problem!r}.")


def as_decided(result: Result, state: State) -> Result:
    if (share := state.get("decision", result.answer.id)) is None:
        return result
    points = round(float(share) * result.grade.max_points, 2)
    return result._replace(grade=result.grade.decided(points))


def review_row(result: Result, page: str) -> list[object]:
    answer, grade, report = result
    steps = report.steps if report else ()
    undecided = [s.text for s in steps if not (s.status.green or s.status.shown_wrong)]
    why = [answer.fault, *(reason.words for reason in grade.review)]
    why += [f"See “{text}”." for text in undecided[:1]]
    return [
        answer.student.id,
        answer.student.name,
        answer.problem,
        grade.verdict,
        grade.points,
        grade.max_points,
        grade.points if grade.by_instructor else None,
        " ".join(grade.review),
        " ".join(filter(None, why)),
        "; ".join(answer.files),
        page,
        answer.id,
    ]
