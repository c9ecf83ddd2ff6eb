"""Reads a course's folder: course.toml, a file a problem, and the lemma library."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import TypeVar

from leanside.course.model import FORMAT, LibraryFile, Problem, Record, Syllabus
from leanside.errors import InputError
from leanside.records import read_record
from leanside.resources import data_folder

COURSE_FILE = "course.toml"

_SUGGESTIONS = 3
_SET_BY_THE_FOLDER = ("id", "course", "library")

_Record = TypeVar("_Record", bound=Record)

Folders = str | Path | Iterable[str | Path]


@dataclass(frozen=True, slots=True)
class Course:
    folder: Path
    syllabus: Syllabus
    problems: Mapping[str, Problem]

    @property
    def id(self) -> str:
        return self.folder.resolve().name

    def problem_file(self, problem: str) -> Path:
        return self.folder / f"{problem}.toml"

    def library_file(self, problem: str) -> Path:
        return self.folder / self.syllabus.library / f"{problem}.toml"


def load_course(folder: str | Path) -> Course:
    """Raises `InputError`, naming the file and the field, if anything in it is amiss."""
    folder = Path(folder)
    if not (folder / COURSE_FILE).is_file():
        inner = next(iter(sorted(folder.glob(f"*/{COURSE_FILE}"))), None)
        advice = (
            f"There is one in {inner.parent}." if inner else "`leanside course init` makes one."
        )
        raise InputError(f"{folder} is not a course: it has no {COURSE_FILE}. {advice}")
    empty = Course(folder, _read(folder / COURSE_FILE, Syllabus), {})
    files = (file for file in sorted(folder.glob("*.toml")) if file.name != COURSE_FILE)
    # Editors and macOS leave hidden files beside the real ones.
    names = sorted(file.stem for file in files if not file.name.startswith((".", "~")))
    return Course(folder, empty.syllabus, {name: _problem(empty, name) for name in names})


def load_courses(folders: Folders = ()) -> list[Course]:
    """The courses in `folders`, and then the bundled ones."""
    named = [folders] if isinstance(folders, str | Path) else folders
    return [*map(load_course, named), *_bundled()]


def load_problems(folders: Folders = ()) -> dict[str, Problem]:
    """The problems of `load_courses`, by id. Of two with one id, the earlier course's wins."""
    problems: dict[str, Problem] = {}
    for course in load_courses(folders):
        problems |= {name: p for name, p in course.problems.items() if name not in problems}
    return problems


def find_problem(wanted: str, problems: Mapping[str, Problem]) -> Problem:
    """Refuses an unknown id, and suggests the ones that may have been meant."""
    if wanted in problems:
        return problems[wanted]
    spelling = wanted.lower().replace("_", "-")
    near = [name for name in problems if spelling and spelling in name]
    near = (near or get_close_matches(spelling, problems))[:_SUGGESTIONS]
    suggestion = f" Did you mean {' or '.join(near)}?" if near else ""
    raise InputError(f"There is no problem {wanted!r}.{suggestion} `leanside problems` lists them.")


@cache
def _bundled() -> tuple[Course, ...]:
    files = sorted(data_folder("problems").glob(f"*/{COURSE_FILE}"))
    return tuple(load_course(file.parent) for file in files)


def _problem(course: Course, name: str) -> Problem:
    file, library = course.problem_file(name), course.library_file(name)
    problem = _read(file, Problem)
    if misplaced := [field for field in _SET_BY_THE_FOLDER if field in problem.model_fields_set]:
        raise InputError(f"{file}: remove {misplaced[0]}, which comes from the folder.")
    proofs = _read(library, LibraryFile).proofs if library.is_file() else ()
    placed = problem.model_copy(update={"id": name, "course": course.id, "library": proofs})
    return course.syllabus.applied_to(placed)


def _read(file: Path, model: type[_Record]) -> _Record:
    return read_record(file, model, "format", FORMAT)
