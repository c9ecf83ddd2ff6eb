"""A Canvas gradebook or a Moodle grading worksheet, filled in for import.

The instructor's own download is filled in, since only it has the ids and the headings, in the
instructor's language, that the platform takes back.
"""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from leanside.errors import InputError
from leanside.grading import students
from leanside.grading.gradebook import Total
from leanside.grading.students import Student
from leanside.intake import Upload
from leanside.tables import (
    Row,
    Table,
    as_name,
    as_text,
    columns,
    plain,
    read_number,
    read_table,
    write_table,
)

_MOODLE = {
    "id": "identifier",
    "grade": "grade",
    "most": "maximumgrade",
    "group": "group",
    "comments": "feedbackcomments",
}
_CANVAS_PEOPLE = {"", "student", "lastname", "firstname", "id", "sisuserid", "sisloginid"}
_CANVAS_PEOPLE |= {"integrationid", "rootaccount", "section"}
_PARTICIPANT = re.compile(r"\D+?(\d+)")
_ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)", re.DOTALL)
_FEWEST_MOODLE_COLUMNS = 6
_NEEDS = "the columns of a Canvas gradebook or a Moodle grading worksheet"


class Filled(NamedTuple):
    platform: str
    text: str
    unmatched: tuple[Student, ...]  # the sheet has no row for them
    held: tuple[Student, ...]  # their work awaits review, so their cell is as it was


@dataclass(frozen=True)
class Sheet:
    platform: str
    table: Table
    column: int
    out_of: float | None
    students: Mapping[Student, Row]
    groups: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    comments: int | None = None

    def filled(self, totals: Iterable[Total], *, provisional: bool = False) -> Filled:
        """With `provisional`, totals that await review are entered too."""
        by_student = {total.student: total for total in totals}
        places = self._places(by_student)
        held = [s for s in places if not (provisional or by_student[s].settled)]
        marks = {row: by_student[s] for s in places.keys() - held for row in places[s]}
        rows = (self._marked(row, marks.get(row)) for row in self.table.rows)
        # Both platforms take a comma, and Canvas a semicolon too; no other delimiter.
        text = write_table(self.table.header, rows, ";" if self.table.delimiter == ";" else ",")
        unmatched = tuple(student for student in by_student if student not in places)
        return Filled(self.platform, text, unmatched, tuple(held))

    def _places(self, graded: Iterable[Student]) -> dict[Student, Sequence[Row]]:
        # A team's folder has the team's id, which may also be some participant's.
        places = {each: self.groups[each.name] for each in graded if each.name in self.groups}
        pairs = students.match((each for each in graded if each not in places), self.students)
        return places | {each: [self.students[pairs[each]]] for each in graded if each in pairs}

    def _marked(self, row: Row, total: Total | None) -> list[str]:
        cells = [*row.cells, *[""] * (len(self.table.header) - len(row.cells))]
        if total is None:
            return cells
        scale = self.out_of / total.max_points if self.out_of and total.max_points else 1
        points = as_text(round(total.points * scale, 2))
        cells[self.column] = points.replace(".", ",") if self._has_decimal_commas else points
        if self.comments is not None and not row.cell(self.comments):
            parts = (
                f"{problem}: {as_text(grade.points or 0)} of {as_text(grade.max_points)}"
                for _, problem, grade in total.entries
            )
            cells[self.comments] = html.escape("; ".join(parts))
        return cells

    @property
    def _has_decimal_commas(self) -> bool:
        cells = (cell for row in self.table.rows[:3] for cell in row.cells)
        return any(re.fullmatch(r"\d+,\d{1,2}", cell) for cell in cells)


def read_sheet(upload: Upload, column: str = "") -> Sheet:
    """`column` is the title of the one to fill, where the sheet leaves a choice."""
    try:
        table = read_table(upload, lambda cells: _is_canvas(cells) or _is_moodle(cells), _NEEDS)
    except InputError as error:
        if _NEEDS not in str(error):
            raise
        # A worksheet in another language is known only by its shape.
        table = read_table(upload, _is_wide, _NEEDS)
    if not table.rows:
        raise InputError(f"{table.name} lists no students.")
    for row in filter(table.overflows, table.rows):
        raise InputError(f"{table.place(row)} has more cells than the header.")
    return _canvas(table, column) if _is_canvas(table.header) else _moodle(table, column)


def _is_canvas(header: Sequence[str]) -> bool:
    titles = set(map(plain, header))
    return titles >= {"id", "section"} and bool(titles & {"student", "lastname"})


def _is_moodle(header: Sequence[str]) -> bool:
    return columns(header, _MOODLE).keys() >= {"id", "grade"}


def _is_wide(header: Sequence[str]) -> bool:
    return sum(bool(cell.strip()) for cell in header) >= _FEWEST_MOODLE_COLUMNS


def _canvas(table: Table, wanted: str) -> Sheet:
    titles = {i: t.strip() for i, t in enumerate(table.header) if plain(t) not in _CANVAS_PEOPLE}
    assignments = {i: title for i, title in titles.items() if _ASSIGNMENT.fullmatch(title)}
    column = _chosen(table, titles if wanted else assignments or titles, wanted)
    listed = (
        (students.student_in(fields), row) for row, fields in table.records(students.HEADINGS)
    )
    possible = (row for row in table.rows[:3] if "pointspossible" in map(plain, row.cells))
    out_of = next((_maximum(table, row, column) for row in possible), None)
    return Sheet("canvas", table, column, out_of, {each: row for each, row in listed if each})


def _chosen(table: Table, titles: Mapping[int, str], wanted: str) -> int:
    def fits(title: str) -> bool:
        parts = _ASSIGNMENT.fullmatch(title)
        return plain(wanted) in map(plain, (title, *(parts.groups() if parts else ())))

    fitting = [column for column, title in titles.items() if not wanted or fits(title.strip())]
    if len(fitting) != 1:
        choices = ", ".join(map(repr, titles.values())) or "none: create the assignment first"
        raise InputError(f"Say which column of {table.name} to fill. Its columns are {choices}.")
    return fitting[0]


def _moodle(table: Table, wanted: str) -> Sheet:
    found = columns(table.header, _MOODLE)
    ids = [_PARTICIPANT.fullmatch(row.cell(found.get("id", 0))) for row in table.rows]
    most = found.get("most") or _constant_column(table)
    column = found.get("grade") or (most and most - 1)
    if wanted:
        column = _chosen(table, dict(enumerate(table.header)), wanted)
    if not any(ids) or not column:
        raise InputError(f"{table.name} needs a header row with {_NEEDS}.")
    people, groups = {}, dict[str, list[Row]]()
    named = columns(table.header, students.HEADINGS)
    for row, participant in zip(table.rows, ids, strict=True):
        if participant:
            addresses = [row.cell(named["email"])] if "email" in named else row.cells[:5]
            aliases = tuple(cell.strip() for cell in addresses if "@" in cell)
            name = as_name(row.cell(named.get("name", None if "id" in found else 1)))
            people[Student(participant[1], name, aliases)] = row
        if group := as_name(row.cell(found.get("group"))):
            groups.setdefault(group, []).append(row)
    out_of = next((_maximum(table, row, most) for row in people.values() if row.cell(most)), None)
    return Sheet("moodle", table, column, out_of, people, groups, found.get("comments"))


def _maximum(table: Table, row: Row, column: int | None) -> float | None:
    cell = row.cell(column)
    if cell and read_number(cell) is None:
        raise InputError(f"{table.place(row)}: {cell!r} is not a number of points to mark out of.")
    return read_number(cell)


def _constant_column(table: Table) -> int | None:
    """The maximum grade, which follows the grade and is the same number in every row."""
    for column in reversed(range(2, len(table.header))):
        values = {read_number(row.cell(column)) for row in table.rows}
        if len(values) == 1 and values.pop():
            return column
    return None
