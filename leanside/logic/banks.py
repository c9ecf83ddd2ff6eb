"""Banks of exercises: TOML files, bundled or in a course folder's `logic/`."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from pydantic import Field

from leanside.errors import InputError
from leanside.lean import Pool
from leanside.logic import smt
from leanside.logic.equivalence.truth import difference, require_small
from leanside.logic.formula import symbols
from leanside.logic.key import Key
from leanside.logic.reader import read_proposition
from leanside.logic.translation.judge import Judgement, judge, read_sentence
from leanside.logic.value import Value
from leanside.records import read_record

VERSION = 1
COURSE_SUBFOLDER = "logic"

_BUNDLED = Path(__file__).parent / "data"
_ID = r"^[^\s/]+$"

Level = Literal["easy", "medium", "hard"]


class Question(Value):
    """An equivalence to prove."""

    id: str
    level: Level = "medium"
    premise: str
    target: str

    @property
    def prompt(self) -> str:
        return f"{self.premise}  ≡  {self.target}"


class Sentence(Value):
    """A sentence to translate."""

    id: str
    level: Level = "medium"
    english: str
    gold: tuple[str, ...]
    key: dict[str, str] = Field(default_factory=dict)
    axioms: tuple[str, ...] = ()

    @property
    def prompt(self) -> str:
        return self.english

    def judge(self, answer: str, pool: Pool | None = None) -> Judgement:
        return judge(answer, self.gold, key=self.key, axioms=self.axioms, pool=pool)


class Exercise(Value):
    """One bank file. Its id is the file's name, and its tasks' ids are `exercise/task`."""

    id: str
    title: str
    tasks: tuple[Question | Sentence, ...]


class Bank(Value):
    exercises: tuple[Exercise, ...]

    @property
    def tasks(self) -> dict[str, Question | Sentence]:
        return {task.id: task for exercise in self.exercises for task in exercise.tasks}

    def task(self, id: str) -> Question | Sentence:
        tasks = {name.casefold(): task for name, task in self.tasks.items()}
        if found := tasks.get(id.strip().casefold()):
            return found
        close = "".join(f" Did you mean {name}?" for name in get_close_matches(id, self.tasks, 1))
        raise InputError(f'There is no task "{id}".{close} `leanside logic list` shows them all.')


class _QuestionEntry(Question):
    id: str = Field(pattern=_ID)


class _SentenceEntry(Value):
    id: str = Field(pattern=_ID)
    level: Level = "medium"
    english: str
    gold: str | tuple[str, ...] = Field(min_length=1)


class _Language(Value):
    version: Literal[1]
    key: dict[str, str] = Field(default_factory=dict)
    axioms: tuple[str, ...] = ()


class _File(_Language):
    title: str = ""
    background: Literal["blocks"] | None = None
    question: tuple[_QuestionEntry, ...] = ()
    sentence: tuple[_SentenceEntry, ...] = ()


def load_bank(path: Path | None = None) -> Bank:
    """The bundled bank, or the one at `path`: a bank file, a folder of them, or a course folder."""
    path = path or _BUNDLED
    if (path / COURSE_SUBFOLDER).is_dir():
        path /= COURSE_SUBFOLDER
    # Names that start with a dot are editors' and archivers' leavings.
    files = sorted(path.glob("[!.]*.toml")) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path} has no .toml files of logic exercises.")
    return Bank(exercises=tuple(map(_exercise, files)))


def _exercise(path: Path) -> Exercise:
    file = read_record(path, _File, "version", VERSION)
    tasks: dict[str, Question | Sentence] = {}
    for task in _tasks(path.stem, file):
        try:
            if task.id.casefold() in tasks:
                raise InputError("Two tasks have this id.")
            _validate(task, first=not any(isinstance(each, Sentence) for each in tasks.values()))
        except InputError as error:
            raise InputError(f"{path}, {task.id}: {error}") from error
        tasks[task.id.casefold()] = task
    if not tasks:
        raise InputError(f"{path} has no [[question]] and no [[sentence]].")
    return Exercise(id=path.stem, title=file.title or path.stem, tasks=tuple(tasks.values()))


def _tasks(exercise: str, file: _File) -> Iterator[Question | Sentence]:
    key, axioms = file.key, file.axioms
    if file.background:
        background = _BUNDLED / "backgrounds" / f"{file.background}.toml"
        shared = read_record(background, _Language, "version", VERSION)
        key, axioms = shared.key | key, shared.axioms + axioms
    for question in file.question:
        yield Question.model_validate(question.model_dump() | {"id": f"{exercise}/{question.id}"})
    for entry in file.sentence:
        gold = (entry.gold,) if isinstance(entry.gold, str) else entry.gold
        fields = {"id": f"{exercise}/{entry.id}", "gold": gold, "key": key, "axioms": axioms}
        yield Sentence.model_validate(entry.model_dump() | fields)


def _validate(task: Question | Sentence, first: bool) -> None:
    """The sentences of a file share their axioms, which are checked with the `first`."""
    if isinstance(task, Question):
        ends = read_proposition(task.premise), read_proposition(task.target)
        require_small(*ends)
        if difference(*ends) is not None:
            raise InputError("The premise and the target are not equivalent.")
        return
    key = Key(task.key)
    golds = [read_sentence(gold, key, "A gold answer") for gold in task.gold]
    if key.symbols and (unknown := [each for each in symbols(*golds) if each not in key.symbols]):
        raise InputError(f"The key has no {unknown[0].name} with {unknown[0].places} arguments.")
    if first and task.axioms:
        axioms = [read_sentence(axiom, key, "An axiom") for axiom in task.axioms]
        if smt.contradictory(axioms, smt.RLIMIT // 30):
            raise InputError("The axioms contradict each other, so every answer would be correct.")
