"""Tables of answers as spreadsheets save them, and tables of results that are safe to open."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from leanside.errors import InputError
from leanside.logic.grading import Answer

_HEADINGS = {
    "student": "student studentid studentname subject subjectid user username email name",
    "task": "task taskid question questionid sentence sentenceid",
    "answer": "answer response translation formula",
    "submission": "submission submissionid attempt",
    "instructor": "instructor instructorid",
    "timestamp": "timestamp time submittedat date",
}
_REQUIRED = ("student", "task", "answer")
_DELIMITERS = ",;\t|"
_LINES_BEFORE_HEADER = 20


def read_answers(text: str) -> list[Answer]:
    """One answer a row, under a header with at least `student`, `task` and `answer`."""
    lines = io.StringIO(text, newline="").readlines()
    start, delimiter, header = _header(lines)
    columns = _columns(header)
    answers = []
    for number, row in _rows(lines, start + 1, delimiter):
        if not any(row) or _columns(row) == columns:
            continue
        if any(row[len(header) :]):
            raise InputError(
                f"Line {number} has more cells than the header. "
                f"Put an answer that holds {delimiter!r} in double quotes."
            )
        cells = {field: row[index] for field, index in columns.items() if index < len(row)}
        for field in ("student", "task"):
            if not cells.get(field):
                raise InputError(f"Line {number} has no {field}.")
        answers.append(Answer(**{"answer": ""} | cells))
    if not answers:
        raise InputError("The table has a header but no answers.")
    return answers


def _rows(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            yield start + reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        line = start + reader.line_num
        raise InputError(f"Line {line} is not valid CSV: {error}. Check its quotes.") from error


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    for start, line in enumerate(lines[:_LINES_BEFORE_HEADER]):
        for delimiter in _DELIMITERS:
            cells = next(
                csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), []
            )
            if _columns(cells).keys() >= set(_REQUIRED):
                return start, delimiter, cells
    raise InputError(f"The table needs a header row with the columns {', '.join(_REQUIRED)}.")


def _columns(header: Sequence[str]) -> dict[str, int]:
    plain = [re.sub(r"[\W_]", "", cell.lower()) for cell in header]
    return {
        field: plain.index(present[0])
        for field, headings in _HEADINGS.items()
        if (present := [heading for heading in headings.split() if heading in plain])
    }


def write_table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no cell can run as a spreadsheet formula."""

    def cell(value: object) -> str:
        text = "" if value is None else str(value)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(map(cell, row) for row in rows)
    return output.getvalue()
