"""What a source holds: each student's work, and whatever could not be placed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from leanside.grading.points import Reason
from leanside.grading.students import Student
from leanside.intake import Upload
from leanside.tables import plain

WHOLE_EXAM = ""
"""The problem of a document that holds the answers to all of them."""

PROBLEM_WORD = r"(?:problem|prob|question|exercise|ex|task|q)"
_NUMBERED = re.compile(rf"(?i)(?<![a-z0-9]){PROBLEM_WORD}[\s_.#-]*(\d{{1,2}})(?![a-z0-9])")


class File(NamedTuple):
    """A file that is read only when it is needed, so that a large class takes little memory."""

    name: str  # its path in the source, with slashes
    read: Callable[[], bytes]  # may raise `InputError`
    identity: str = ""  # stands for the content where reading twice gives different bytes


@dataclass(frozen=True, slots=True)
class Submission:
    student: Student
    problem: str
    text: str = ""
    files: tuple[File, ...] = ()  # its pages in order, if it did not come as text
    fault: str = ""  # why it cannot be graded
    doubts: tuple[Reason, ...] = ()
    signed: str = ""  # the student's id in the source, which a roster does not change

    def uploads(self) -> list[Upload]:
        return [Upload(file.name, file.read()) for file in self.files]


class LeftOver(NamedTuple):
    name: str
    reason: str
    student: Student | None = None


@dataclass(frozen=True, slots=True)
class Pile:
    submissions: tuple[Submission, ...]
    left_over: tuple[LeftOver, ...] = ()
    platform: str = ""


@dataclass(frozen=True)
class Exam:
    """The problems that were set, in order. If none is given, any `known` one may turn up."""

    problems: tuple[str, ...] = ()
    known: tuple[str, ...] = ()

    def includes(self, problem: str) -> bool:
        return problem in (self.problems or self.known)

    @property
    def unnamed(self) -> str | None:
        """What work answers if it names no problem."""
        if not self.problems:
            return None
        return self.problems[0] if len(self.problems) == 1 else WHOLE_EXAM

    def numbered(self, number: int) -> str | None:
        return self.problems[number - 1] if 1 <= number <= len(self.problems) else None

    def problem_in_cell(self, cell: str) -> str | None:
        """The problem that "odd-square", "Odd Square", "Q2" or "2" stands for."""
        if cell in self._ids:
            return cell
        if plain(cell) in self._spellings:
            return self._spellings[plain(cell)]
        number = re.fullmatch(rf"(?:{PROBLEM_WORD}|p)?(\d{{1,2}})", plain(cell))
        return self.numbered(int(number[1])) if number else None

    def problem_columns(self, header: Sequence[str]) -> dict[str, int]:
        """Where each problem is, in a table that has a column for each."""
        named = ((self.problem_in_cell(title), column) for column, title in enumerate(header))
        return {problem: column for problem, column in named if problem}

    def problems_in_name(self, name: str) -> Iterator[tuple[str, re.Match[str]]]:
        """The problems that a file's name mentions, the surest first."""
        for problem, pattern in self._patterns:
            if found := pattern.search(name):
                yield problem, found
        if (found := _NUMBERED.search(name)) and (meant := self.numbered(int(found[1]))):
            yield meant, found

    @cached_property
    def _ids(self) -> dict[str, None]:
        return dict.fromkeys((*self.problems, *self.known))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {plain(each): each for each in reversed(self._ids)}

    @cached_property
    def _patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        def pattern(problem: str) -> re.Pattern[str]:
            words = r"[\W_]?".join(map(re.escape, re.split(r"[\W_]+", problem)))
            return re.compile(rf"(?i)(?<![^\W_]){words}(?![^\W_])")

        return [(each, pattern(each)) for each in sorted(self._ids, key=len, reverse=True)]
