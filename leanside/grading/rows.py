"""Submissions from a table or from JSON Lines: a student, a problem and a text in each row."""

import json
from collections.abc import Iterator, Mapping, Sequence

from leanside.errors import InputError
from leanside.grading import students
from leanside.grading.submissions import Exam, LeftOver, Pile, Submission
from leanside.intake import Upload
from leanside.intake.text import decode_text, split_lines
from leanside.tables import as_text, columns, read_table

PROBLEM_HEADINGS = "problem problemid question questionid task taskid exercise"
_HEADINGS = {
    **students.HEADINGS,
    "problem": PROBLEM_HEADINGS,
    "text": "text proof answer response solution submission onlinetext",
}


def read_rows(upload: Upload, exam: Exam) -> Pile:
    found = list(_json_lines(upload, exam) if _is_json(upload) else _table(upload, exam))
    return Pile(
        tuple(each for each in found if isinstance(each, Submission)),
        tuple(each for each in found if isinstance(each, LeftOver)),
    )


def _is_json(upload: Upload) -> bool:
    start = upload.data[:200].translate(None, b"\0\xef\xbb\xbf\xfe\xff").lstrip()
    return upload.name.lower().endswith((".jsonl", ".ndjson")) or start.startswith((b"{", b"["))


def _table(upload: Upload, exam: Exam) -> Iterator[Submission | LeftOver]:
    def is_header(cells: Sequence[str]) -> bool:
        return students.names_students(cells) and bool(
            "text" in columns(cells, _HEADINGS) or exam.problem_columns(cells)
        )

    table = read_table(upload, is_header, "the columns student, problem and text")
    answers = (
        {} if "text" in columns(table.header, _HEADINGS) else exam.problem_columns(table.header)
    )
    for row, fields in table.records(_HEADINGS):
        place, fault = table.place(row), ""
        if table.overflows(row):
            fault = f"{place} has more cells than the header. Put the proof in double quotes."
        each = [fields | {"problem": p, "text": row.cell(column)} for p, column in answers.items()]
        yield from (_submission(place, record, exam, fault) for record in each or [fields])


def _json_lines(upload: Upload, exam: Exam) -> Iterator[Submission | LeftOver]:
    for place, record in _json_values(upload):
        if isinstance(record, dict):
            yield _json_submission(place, record, exam)
        else:
            yield LeftOver(place, "It is not a valid JSON object.")


def _json_values(upload: Upload) -> Iterator[tuple[str, object]]:
    """The value on each line, or the entries of one array."""
    lines = split_lines(upload.data, upload.name)
    if lines[0].lstrip().startswith(b"[") and isinstance(whole := _parsed(upload.data), list):
        yield from ((f"{upload.name}, entry {n}", each) for n, each in enumerate(whole, 1))
        return
    for number, line in enumerate(lines, 1):
        if line.strip():
            place = f"{upload.name}, line {number}"
            yield place, _parsed(line, place)


def _parsed(data: bytes, place: str = "The file") -> object:
    try:
        return json.loads(decode_text(data, place))
    except (ValueError, RecursionError, InputError):
        return None


def _json_submission(place: str, record: dict[str, object], exam: Exam) -> Submission | LeftOver:
    found = columns(list(record), _HEADINGS)
    if "student" in found:
        found.pop("id", None)  # which then names the line, as it does for `leanside check`
    values = list(record.values())
    given = {field: values[column] for field, column in found.items()}
    fields = {f: as_text(given.get(f)).encode(errors="replace").decode().strip() for f in _HEADINGS}
    usable = "text" in given and isinstance(given["text"], str | None)
    return _submission(place, fields, exam, "" if usable else f'{place} has no string "text".')


def _submission(
    place: str, fields: Mapping[str, str], exam: Exam, fault: str
) -> Submission | LeftOver:
    student, cell = students.student_in(fields), fields["problem"]
    if student is None:
        return LeftOver(place, "It names no student.")
    problem = (exam.problem_in_cell(cell) or cell) if cell else exam.unnamed
    if problem is None:
        return LeftOver(place, "It names no problem.", student)
    if problem in exam.known and not exam.includes(problem):
        return LeftOver(place, f"It answers {problem}, which was not set.", student)
    return Submission(student, problem, fields["text"].replace("\r\n", "\n"), fault=fault)
