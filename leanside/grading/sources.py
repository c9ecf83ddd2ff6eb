"""The way in: a folder, an archive, a table or a scan, as a pile of submissions."""

import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from leanside.errors import InputError
from leanside.grading.archives import list_archive, list_folder
from leanside.grading.layouts import sort_files
from leanside.grading.points import Reason
from leanside.grading.rows import read_rows
from leanside.grading.scans import Template, split_scan
from leanside.grading.students import Student, match
from leanside.grading.submissions import Exam, File, Pile, Submission
from leanside.intake.text import read_bytes
from leanside.intake.uploads import MAX_MEGABYTES
from leanside.tables import load_table


@contextmanager
def open_source(
    path: Path,
    exam: Exam,
    *,
    roster: Sequence[Student] = (),
    template: Template = (),
    student: str = "",
    skip: Path | None = None,
) -> Iterator[Pile]:
    """The submissions, one for each student and problem. Their files can be read until the exit.

    `template` splits a scan; `student` owns every file; the folder `skip` is passed over.
    """
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    with ExitStack() as stack:
        if template:
            pile = split_scan(path, template, roster)
        elif path.is_dir():
            pile = sort_files(list_folder(path, skip), exam, student)
        elif _is_archive(path):
            pile = sort_files(stack.enter_context(list_archive(path)), exam, student)
        elif student:
            file = File(path.name, partial(read_bytes, str(path), MAX_MEGABYTES))
            pile = sort_files([file], exam, student)
        elif path.suffix.lower() == ".pdf":
            raise InputError(f"To split {path.name} into exams, give a page template and a roster.")
        else:
            pile = read_rows(load_table(path), exam)
        if not pile.submissions:
            raise InputError(_nothing_found(path, pile, exam))
        yield _one_each(_enrolled(pile, roster))


def _is_archive(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix == ".zip" or (suffix not in (".xlsx", ".xlsm", ".docx") and _is_zip(path))


def _is_zip(path: Path) -> bool:
    return path.is_file() and zipfile.is_zipfile(path)


def _nothing_found(path: Path, pile: Pile, exam: Exam) -> str:
    message = f"{path.name or path} holds no work that can be graded."
    if pile.left_over:
        message += f" {pile.left_over[0].name}: {pile.left_over[0].reason}"
        if not exam.problems:
            message += " Say which problems were set, with --problem."
    return message


def _enrolled(pile: Pile, roster: Sequence[Student]) -> Pile:
    """The pile with one identity for each student: the roster's, if it lists them."""
    seen = [each.student for each in pile.submissions]
    seen += [each.student for each in pile.left_over if each.student]
    first = {student.id: student for student in reversed(seen)}
    known = dict(first)
    for student, listed in match(first.values(), roster).items():
        aliases = dict.fromkeys((*listed.aliases, student.id, *student.aliases))
        aliases.pop(listed.id, None)
        known[student.id] = Student(listed.id, listed.name or student.name, tuple(aliases))
    return replace(
        pile,
        submissions=tuple(
            replace(s, student=known[s.student.id], signed=s.student.id) for s in pile.submissions
        ),
        left_over=tuple(
            each._replace(student=each.student and known[each.student.id])
            for each in pile.left_over
        ),
    )


def _one_each(pile: Pile) -> Pile:
    """Of several answers to a problem, the last that is not blank counts."""
    kept: dict[tuple[str, str], Submission] = {}
    for submission in pile.submissions:
        key = submission.student.id, submission.problem
        earlier = kept.get(key)
        if earlier is None or _is_blank(earlier):
            kept[key] = submission
        elif not _is_blank(submission) and submission != replace(earlier, doubts=()):
            kept[key] = replace(submission, doubts=(*submission.doubts, Reason.SEVERAL))
    return replace(pile, submissions=tuple(kept.values()))


def _is_blank(submission: Submission) -> bool:
    return not (submission.text or submission.files or submission.fault)
