"""Whose file is whose in a download from Canvas, Moodle or Gradescope."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from leanside.errors import InputError
from leanside.grading.students import Student
from leanside.grading.submissions import File, LeftOver
from leanside.intake.text import decode_text

_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>[^\WA-Z]*?)(?:_LATE)?_(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<entry>text|link)\.html)"
)
_CANVAS_TITLE = re.compile(rb"(?is)(<body[^>]*>\s*)<h1>.*?</h1>")
_MOODLE = re.compile(
    r"(?:.*/)?(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)[_/]*(?P<file>.*)"
)
_GRADESCOPE_INDEX = "submission_metadata.yml"


class Owned(NamedTuple):
    student: Student
    label: str  # the part of the file's name that the student chose
    file: File


Sorted = list[Owned | LeftOver]


def recognise(files: Sequence[File]) -> tuple[str, Sorted] | None:
    """The platform that the files come from, and their owners."""
    readers: dict[str, Callable[[Sequence[File]], Sorted | None]]
    readers = {"gradescope": _gradescope, "moodle": _moodle, "canvas": _canvas}
    for platform, reader in readers.items():
        if found := reader(files):
            return platform, found
    return None


def _stray(file: File, platform: str) -> LeftOver:
    return LeftOver(file.name, f"Its name is not that of a {platform} submission.")


def _moodle(files: Sequence[File]) -> Sorted | None:
    names = [(file, _MOODLE.fullmatch(file.name)) for file in files]
    if not any(name for _, name in names):
        return None
    return [
        Owned(Student(name["id"], name["name"]), name["file"], file)
        if name
        else _stray(file, "Moodle")
        for file, name in names
    ]


def _canvas(files: Sequence[File]) -> Sorted | None:
    names = [(file, _CANVAS.fullmatch(PurePosixPath(file.name).name)) for file in files]
    matched = [name for _, name in names if name]
    people = {(name["id"], name["name"]) for name in matched if name["id"]}
    attachments = [name["attachment"] for name in matched if name["attachment"]]
    # "ann_2024_01_proof.txt" fits the pattern too, but then the numbers repeat.
    if (
        2 * len(matched) < len(files)
        or len(dict(people)) < len(people)
        or len(set(attachments)) < len(attachments)
    ):
        return None
    return [_canvas_file(file, name) if name else _stray(file, "Canvas") for file, name in names]


def _canvas_file(file: File, name: re.Match[str]) -> Owned | LeftOver:
    student = Student(name["id"] or name["anonymous"], name["name"] or "")
    if name["entry"] == "link":
        return LeftOver(file.name, "It is a link to work that is kept elsewhere.", student)
    if name["entry"]:
        # Canvas heads typed work with the assignment's title and the student's name.
        untitled = File(file.name, lambda: _CANVAS_TITLE.sub(rb"\1", file.read(), count=1))
        return Owned(student, "", untitled)
    return Owned(student, name["file"], file)


def _gradescope(files: Sequence[File]) -> Sorted | None:
    indexes = [file for file in files if PurePosixPath(file.name).name == _GRADESCOPE_INDEX]
    if not indexes:
        return None
    index = min(indexes, key=lambda file: len(file.name))
    root, owners = index.name.removesuffix(_GRADESCOPE_INDEX), _submitters(index)
    found: Sorted = []
    for file in files:
        key, _, label = file.name.removeprefix(root).partition("/")
        if file is index or label == "metadata.yml":
            continue
        nobody = LeftOver(file.name, f"{_GRADESCOPE_INDEX} names no student for it.")
        found += [Owned(student, label, file) for student in owners.get(key, ())] or [nobody]
    return found


def _submitters(index: File) -> dict[str, list[Student]]:
    import yaml

    try:
        # This loader builds only strings, lists and mappings, and so keeps an id's leading zeros.
        records = yaml.load(decode_text(index.read(), index.name), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{index.name} is damaged. Export the submissions again.") from error
    if not isinstance(records, dict):
        raise InputError(f"{index.name} lists no submissions. Export them again.")
    return {key: list(_people(record)) for key, record in records.items()}


def _people(record: object) -> Iterator[Student]:
    people = record.get(":submitters") if isinstance(record, dict) else None
    for person in people if isinstance(people, list) else ():
        fields = person if isinstance(person, dict) else {}
        sid, email, name = (_scalar(fields.get(key)) for key in (":sid", ":email", ":name"))
        if sid or email or name:
            yield Student(sid or email or name, name, (email,) if sid and email else ())


def _scalar(value: object) -> str:
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""
