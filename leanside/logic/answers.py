"""A class's answers to logic tasks, from a table."""

from leanside.errors import InputError
from leanside.intake import Upload
from leanside.logic.grading import Answer
from leanside.tables import as_name, columns, read_table

_HEADINGS = {
    "student": "student studentid studentname subject subjectid user username email name",
    "task": "task taskid question questionid sentence sentenceid",
    "answer": "answer response translation formula",
    "submission": "submission submissionid attempt",
    "instructor": "instructor instructorid",
    "timestamp": "timestamp time submittedat date",
}


def read_answers(upload: Upload) -> list[Answer]:
    """One answer a row, under a header with at least `student`, `task` and `answer`."""
    table = read_table(
        upload,
        lambda cells: columns(cells, _HEADINGS).keys() >= {"student", "task", "answer"},
        "the columns student, task and answer",
    )
    answers = []
    for row, fields in table.records(_HEADINGS):
        if table.overflows(row):
            raise InputError(
                f"{table.place(row)} has more cells than the header. "
                f"Put an answer that holds {table.delimiter!r} in double quotes."
            )
        for field in ("student", "task"):
            if not fields[field]:
                raise InputError(f"{table.place(row)} has no {field}.")
        answers.append(Answer(**fields | {"student": as_name(fields["student"])}))
    if not answers:
        raise InputError(f"{upload.name} has a header but no answers.")
    return answers
