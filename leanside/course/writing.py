"""Writes a course's files. An instructor's comments and layout survive every edit."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile

import tomlkit
from tomlkit.exceptions import InvalidStringError
from tomlkit.items import AoT, Item, Table

from leanside.course.folder import COURSE_FILE, Course, load_course
from leanside.course.model import FORMAT, LeanProof, LibraryFile, Problem, Record
from leanside.errors import InputError
from leanside.records import file_text

_ID = re.compile(r"\w[\w.-]{0,79}")
_LONGEST_INLINE_LIST = 80
_FIRST = ("format", "title", "name", "sentence", "verdict", "points", "lemma", "statement")

_COURSE_GUIDE = """
# How much a complete proof may leave to the prover. A problem may set its own.
# [may_skip]
# items = 2
# share = 0.5

# The week from which each theorem may be cited, in problems that give their week.
# [theorems]
# cauchy_schwarz = 3
"""
_LIBRARY_NOTE = "# Written by `leanside course test --update`. Edit the problem's file instead.\n"


def start_course(folder: Path, title: str = "") -> Course:
    if (folder / COURSE_FILE).exists():
        raise InputError(f"{folder} is a course already.")
    fields = {"format": FORMAT, "title": title or folder.resolve().name}
    _save(folder / COURSE_FILE, tomlkit.dumps(_table(fields)) + _COURSE_GUIDE)
    return load_course(folder)


def vacant_file(course: Course, name: str) -> Path:
    """Where a new problem of this name goes. Refuses a name that is taken or is no file name."""
    file = course.problem_file(name)
    if not _ID.fullmatch(name) or file.name.lower() == COURSE_FILE:
        raise InputError(f"{name!r} cannot name a problem. Use letters, digits and hyphens.")
    if name.lower() in map(str.lower, course.problems):
        raise InputError(f"{file} exists already. Edit it, or choose another name.")
    return file


def problem_text(problem: Problem) -> str:
    fields = problem.model_dump(
        mode="json", exclude_defaults=True, exclude={"id", "course", "library"}
    )
    return tomlkit.dumps(_table({"format": FORMAT, **fields}))


def save_problem(course: Course, problem: Problem) -> Path:
    file = vacant_file(course, problem.id)
    _save(file, problem_text(problem))
    save_library(course, problem.id, problem.library)
    return file


def save_side_lemma(course: Course, problem: str, lemma: Record) -> None:
    file = course.problem_file(problem)
    document = tomlkit.parse(file_text(file))
    _append(document.setdefault("side_lemmas", tomlkit.aot()), lemma)
    _save(file, tomlkit.dumps(document))


def save_item(course: Course, problem: str, strategy: str, item: Record) -> None:
    """Add a last item to a strategy, which is begun if the problem has none of that name."""
    file = course.problem_file(problem)
    document = tomlkit.parse(file_text(file))
    strategies = document.setdefault("strategies", tomlkit.aot())
    if known := [each for each in strategies if each["name"].strip() == strategy]:
        _append(known[0]["items"], item)
    else:
        _append(strategies, {"name": strategy, "items": [_fields(item)]})
    _save(file, tomlkit.dumps(document))


def save_library(course: Course, problem: str, proofs: Sequence[LeanProof]) -> None:
    file = course.library_file(problem)
    if proofs or file.exists():
        fields = {"format": FORMAT, **_fields(LibraryFile(proofs=tuple(proofs)))}
        _save(file, _LIBRARY_NOTE + tomlkit.dumps(_table(fields)))


def _fields(record: Record) -> dict[str, object]:
    return record.model_dump(mode="json", exclude_defaults=True)


def _append(tables: AoT | list[object], entry: Record | Mapping[str, object]) -> None:
    """To `[[tables]]`, or to a list that the instructor wrote inline."""
    fields = _fields(entry) if isinstance(entry, Record) else entry
    table = _table(fields)
    table.trivia.indent = "\n"
    tables.append(table.add(tomlkit.nl()) if isinstance(tables, AoT) else fields)


def _table(fields: Mapping[str, object]) -> Table:
    table = tomlkit.table()
    first = dict.fromkeys(_FIRST) | ({"points": 1} if "sentence" in fields else {})
    for key, value in {**first, **fields}.items():
        if value is not None and (value != [] or key == "needs"):
            table[key] = _value(value)
    return table


def _value(value: object) -> Item:
    match value:
        case str():
            return _string(value)
        case float() if value.is_integer():
            return tomlkit.integer(int(value))
        case dict():
            return _table(value)
        case list() if value and isinstance(value[0], dict):
            return AoT([_table(each) for each in value])
        case list():
            array = tomlkit.array()
            array.extend(map(_value, value))
            return array.multiline(len(array.as_string()) > _LONGEST_INLINE_LIST)
    assert isinstance(value, int | float)
    return tomlkit.item(value)


def _string(text: str) -> Item:
    """Between single quotes where TOML allows it, so that LaTeX keeps its single backslashes."""
    try:
        if "\n" in text or ("'" in text and "\\" in text):
            return tomlkit.string(f"{text}\n", literal=True, multiline=True)
        return tomlkit.string(text, literal="'" not in text)
    except InvalidStringError:
        return tomlkit.string(text)


def _save(file: Path, text: str) -> None:
    """All of the text or none of it, whenever the program is stopped."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=file.parent, prefix=".", delete=False) as draft:
            draft.write(text.rstrip("\n").encode(errors="replace") + b"\n")
        Path(draft.name).chmod(file.stat().st_mode if file.exists() else 0o644)
        Path(draft.name).replace(file.resolve())
    except OSError as error:
        raise InputError(f"Could not write {file}: {error.strerror}.") from error
