"""Old grades beside new ones: where they differ, why, and how well they agree."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from leanside.errors import InputError
from leanside.grading import students
from leanside.grading.batch import Result
from leanside.grading.gradebook import Total
from leanside.grading.rows import PROBLEM_HEADINGS
from leanside.grading.students import Student
from leanside.grading.submissions import WHOLE_EXAM, Exam
from leanside.intake import Upload
from leanside.proof.report import FeedbackType
from leanside.tables import columns, read_number, read_table, write_table

_HEADINGS = {
    **students.HEADINGS,
    "problem": PROBLEM_HEADINGS,
    "points": "points score grade mark marks oldpoints oldscore oldgrade total totalscore",
    "most": "maxpoints maximumgrade maxscore outof pointspossible max",
}
_UNGRADED = {"", "-", "ex", "n/a", "na"}
_SAME = 0.005  # points are kept to two places
_CLOSE = 0.1  # of the problem's points


class OldGrade(NamedTuple):
    student: Student
    problem: str  # or WHOLE_EXAM, for a total
    points: float
    max_points: float | None


class Pair(NamedTuple):
    student: Student
    problem: str
    old: float  # on the new scale
    new: float | None
    max_points: float
    settled: bool
    why: str

    @property
    def differs(self) -> bool:
        return self.new is None or abs(self.new - self.old) > _SAME


class Figures(NamedTuple):
    """A figure that these grades leave undefined is None."""

    compared: int
    same: float | None = None
    close: float | None = None
    mean_difference: float | None = None
    mean_absolute_difference: float | None = None
    correlation: float | None = None
    kappa: float | None = None


@dataclass(frozen=True)
class Comparison:
    pairs: tuple[Pair, ...]
    unmatched: tuple[OldGrade, ...]

    @property
    def figures(self) -> dict[str, Figures]:
        settled = [pair for pair in self.pairs if pair.settled]
        return {"all": _figures(self.pairs), "settled": _figures(settled)}

    def differences_csv(self) -> str:
        header = ["student", "problem", "old", "new", "max_points", "why"]
        rows: list[list[object]] = [
            [pair.student.id, pair.problem, pair.old, pair.new, pair.max_points, pair.why]
            for pair in self.pairs
            if pair.differs
        ]
        for student, problem, points, most in self.unmatched:
            rows.append([student.id, problem, points, None, most, "No such work was found."])
        return write_table(header, rows)


def read_old_grades(upload: Upload, exam: Exam) -> list[OldGrade]:
    """A row for each student and problem, a column for each problem, or a total a student."""

    def is_header(cells: Sequence[str]) -> bool:
        graded = "points" in columns(cells, _HEADINGS) or exam.problem_columns(cells)
        return students.names_students(cells) and bool(graded)

    table = read_table(upload, is_header, "the columns student, problem and points")
    wide, found = exam.problem_columns(table.header), dict[tuple[str, str], OldGrade]()
    for row, fields in table.records(_HEADINGS):
        if (student := students.student_in(fields)) is None:
            continue
        if table.overflows(row):
            raise InputError(f"{table.place(row)} has more cells than the header.")
        named = exam.problem_in_cell(fields["problem"]) or fields["problem"]
        cells = {problem: row.cell(column) for problem, column in wide.items()}
        for problem, cell in (cells or {named: fields["points"]}).items():
            if cell.casefold() in _UNGRADED:
                continue
            if (student.id, problem) in found:
                raise InputError(f"{table.place(row)} is a second grade for {student.id}.")
            points, most = _score(cell, "" if wide else fields["most"], table.place(row))
            found[student.id, problem] = OldGrade(student, problem, points, most)
    if not found:
        raise InputError(f"{upload.name} holds no grades.")
    return list(found.values())


def _score(cell: str, out_of: str, place: str) -> tuple[float, float | None]:
    """ "4", "4/5" or "80%"."""
    text, _, most = cell.replace("%", "/100").partition("/")
    points, limit = read_number(text), read_number(most or out_of)
    if points is None or ((most or out_of) and limit is None):
        wrong = cell if points is None or most else out_of
        raise InputError(f"{place}: {wrong!r} is not a number of points.")
    return points, limit


def explanation(result: Result) -> str:
    """What a grade rests on, in a line."""
    answer, grade, report = result
    if grade.by_instructor:
        return "The instructor decided the points."
    doubts = [reason.words for reason in grade.review]
    if report is None:
        return " ".join([answer.fault or "There is no answer.", *doubts])
    faults = [item for item in report.feedback if item.type is not FeedbackType.SUGGESTION]
    if grade.verdict == "complete":
        return " ".join(["Lean proved the statement from the student's steps.", *doubts])
    parts = [f"The proof is {grade.verdict}.", *(item.message for item in faults[:1])]
    if lacking := [each.item for each in grade.items if not each.shown]:
        parts.append(f"Not shown: {'; '.join(lacking)}.")
    return " ".join([*parts, *doubts])


def compare(
    old: Sequence[OldGrade], totals: Sequence[Total], reasons: Mapping[tuple[str, str], str]
) -> Comparison:
    """`reasons` has the explanation for each student's id and problem."""
    by_student = {total.student: total for total in totals}
    identities = students.match({each.student for each in old}, by_student)
    pairs, unmatched = [], []
    for each in old:
        student = identities.get(each.student)
        found = list(_pairs(each, by_student[student], reasons)) if student else []
        pairs += found
        unmatched += [] if found else [each]
    return Comparison(tuple(pairs), tuple(unmatched))


def _pairs(old: OldGrade, total: Total, reasons: Mapping[tuple[str, str], str]) -> Iterator[Pair]:
    def pair(new: float | None, most: float, settled: bool, why: str) -> Pair:
        points = round(old.points * most / old.max_points, 2) if old.max_points else old.points
        return Pair(total.student, old.problem, points, new, most, settled, why)

    whys = {each.problem: reasons[total.student.id, each.problem] for each in total.entries}
    if old.problem == WHOLE_EXAM:
        why = " ".join(f"{problem}: {text}" for problem, text in whys.items())
        points = total.points if any(e.grade.points is not None for e in total.entries) else None
        yield pair(points, total.max_points, total.settled, why)
    for _, problem, grade in total.entries:
        if problem == old.problem:
            yield pair(grade.points, grade.max_points, not grade.review, whys[problem])


def _figures(pairs: Sequence[Pair]) -> Figures:
    scored = [(p.old, p.new, p.max_points) for p in pairs if p.new is not None and p.max_points]
    if not scored:
        return Figures(0)
    olds, news = [old / most for old, _, most in scored], [new / most for _, new, most in scored]
    varied = len(set(olds)) > 1 and len(set(news)) > 1
    figures = (
        statistics.fmean(abs(new - old) <= _SAME for old, new, _ in scored),
        statistics.fmean(abs(new - old) <= _CLOSE * most + _SAME for old, new, most in scored),
        statistics.fmean(new - old for old, new, _ in scored),
        statistics.fmean(abs(new - old) for old, new, _ in scored),
        statistics.correlation(olds, news) if varied else None,
        _kappa([share >= 1 for share in olds], [share >= 1 for share in news]),
    )
    return Figures(len(scored), *(None if each is None else round(each, 3) for each in figures))


def _kappa(first: Sequence[bool], second: Sequence[bool]) -> float | None:
    """Cohen's kappa: agreement beyond what chance gives."""
    observed = statistics.fmean(a == b for a, b in zip(first, second, strict=True))
    p, q = statistics.fmean(first), statistics.fmean(second)
    chance = p * q + (1 - p) * (1 - q)
    return None if chance == 1 else (observed - chance) / (1 - chance)
