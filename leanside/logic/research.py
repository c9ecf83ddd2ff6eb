"""What graded translations say about a class: an anonymised export, and the hardest sentences."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from leanside.logic.grading import Act
from leanside.logic.value import Value

_Identity = TypeVar("_Identity", bound=Hashable)


class ExportRow(Value):
    """One translation act, in the columns of the Grade Grinder corpus."""

    unique_id: int
    submission_id: int
    subject_id: int
    instructor_id: int | None
    task: str
    status: str
    answer: str
    canonical: str
    timestamp: str


class WrongAnswer(Value):
    answer: str
    count: int
    mistake: str | None


class HardSentence(Value):
    task: str
    attempts: int
    incorrect: int
    wrong_answers: tuple[WrongAnswer, ...]


def canonical(answer: str) -> str:
    return "".join(answer.split())


def anonymise(acts: Sequence[Act]) -> list[ExportRow]:
    """Rows with numbers for people. Neither numbers nor row order follow a class list."""
    # The salt holds every name, which the export does not, so a guessed name cannot be tested.
    salt = hashlib.sha256("".join(act.model_dump_json() for act in acts).encode()).digest()

    def numbered(identities: Iterable[_Identity]) -> dict[_Identity, int]:
        shuffled = sorted(
            set(identities), key=lambda each: hashlib.sha256(salt + ascii(each).encode()).digest()
        )
        return {identity: number for number, identity in enumerate(shuffled, 1)}

    translations = [act for act in acts if act.kind == "translation"]
    subjects = numbered(act.student for act in translations)
    instructors = numbered(act.instructor for act in translations if act.instructor)
    translations.sort(key=lambda act: subjects[act.student])
    submissions: dict[tuple[str, str, str], int] = {}
    return [
        ExportRow(
            unique_id=number,
            submission_id=submissions.setdefault(act.submission_key, len(submissions) + 1),
            subject_id=subjects[act.student],
            instructor_id=instructors.get(act.instructor),
            task=act.task,
            status=act.grade.status,
            answer=act.answer,
            canonical=canonical(act.answer),
            timestamp=act.timestamp,
        )
        for number, act in enumerate(translations, 1)
    ]


def hardest(acts: Iterable[Act], sentences: int = 5, answers: int = 5) -> list[HardSentence]:
    """The sentences most often incorrect at a student's first try, with `acts` in order of time."""
    first_tries: dict[str, dict[str, Act]] = defaultdict(dict)
    for act in acts:
        if act.kind == "translation" and act.grade.status != "missing":
            first_tries[act.task].setdefault(act.student, act)
    ranked = [_summary(task, list(tries.values()), answers) for task, tries in first_tries.items()]
    ranked.sort(key=lambda each: (-each.incorrect / each.attempts, -each.attempts, each.task))
    return [each for each in ranked if each.incorrect][:sentences]


def _summary(task: str, tries: list[Act], answers: int) -> HardSentence:
    wrong = [act for act in tries if act.grade.status == "incorrect"]
    examples = {canonical(act.answer): act for act in reversed(wrong)}
    commonest = Counter(canonical(act.answer) for act in wrong).most_common(answers)
    return HardSentence(
        task=task,
        attempts=len(tries),
        incorrect=len(wrong),
        wrong_answers=tuple(
            WrongAnswer(answer=examples[text].answer, count=n, mistake=examples[text].grade.mistake)
            for text, n in commonest
        ),
    )
