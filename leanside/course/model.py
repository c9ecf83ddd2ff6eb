"""What the files of a course say. docs/courses.md describes each field."""

import hashlib
import json
import re
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_serializer, model_validator

from leanside.proof.report import FeedbackType, Verdict

FORMAT = 1

# What TOML makes of \frac, \beta, \rho and \times between double quotes.
_SWALLOWED_COMMAND = re.compile(r"[\b\f\r][a-z]|\t(imes|op|ext|heta|frac)")


def _intact(text: str) -> str:
    if _SWALLOWED_COMMAND.search(text):
        raise ValueError("a backslash was read as an escape: put LaTeX between single quotes")
    return text


Text = Annotated[str, AfterValidator(_intact)]
Required = Annotated[Text, Field(min_length=1)]
Week = Annotated[int, Field(ge=0)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class CourseLemma(Record):
    """A statement in the problem's setting, with a proof where automation finds none."""

    lemma: Required
    proof: Text = ""
    lean_proof: Text = ""


class RubricItem(CourseLemma):
    sentence: Required
    points: float = Field(default=1, gt=0, allow_inf_nan=False)
    hints: tuple[Required, ...] = Field(default=(), max_length=2)
    also: tuple[Required, ...] = ()  # other statements that earn it
    needs: tuple[int, ...] | None = None  # the items it builds on, from 1; by default, the last


class SideLemma(CourseLemma):
    """Something true that students may use without showing it."""

    in_lean: bool = False  # `lemma` is a closed Lean proposition

    @model_validator(mode="after")
    def _has_its_proof(self) -> Self:
        if self.in_lean and not self.lean_proof:
            raise ValueError("a lemma that is stated in Lean needs a lean_proof")
        return self


class Strategy(Record):
    name: Required
    items: tuple[RubricItem, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _builds_on_earlier_items(self) -> Self:
        for number, item in enumerate(self.items, 1):
            if not all(1 <= needed < number for needed in item.needs or ()):
                raise ValueError(f"item {number} can only need items that come before it")
        return self


class Allowance(Record):
    """How much a complete proof may leave to the prover."""

    items: int = Field(default=2, ge=0)
    share: float = Field(default=0.5, gt=0, le=1)  # of the points; this much is too much


class GivenTheorem(Record):
    """Taken on trust. A proof that uses it has it as a hypothesis, and its report says so."""

    name: Required
    statement: Required


class Sample(Record):
    name: Required
    text: Required
    verdict: Verdict
    feedback: tuple[FeedbackType, ...] = ()  # types that must be among its feedback
    points: float | None = None  # of the items that it shows


class LeanProof(Record):
    """A lemma's proof as Lean accepted it. It is checked again before each use."""

    lemma: str
    uses: tuple[int, ...] = ()  # positions among the facts that the lemma could assume
    statement: str
    tactics: str


class Definition(Record):
    """An adjective of the course's own, which stands for what it means."""

    word: Annotated[str, Field(pattern=r"^[a-z]{3,}$")]
    of: Required  # what it is said of, in words that can follow "let"
    means: Required


class Vocabulary(Record):
    definitions: tuple[Definition, ...] = ()
    words: dict[Required, Required] = {}  # a course's phrase, and a known one that means the same


class Problem(Vocabulary):
    """Everything that checking and grading need. It survives a round trip through JSON."""

    format: int = Field(default=FORMAT, ge=1, le=FORMAT)
    id: str = ""
    course: str = ""
    title: Text = ""
    statement: Required
    week: Week | None = None
    forbidden: frozenset[Required] = frozenset()
    citable: frozenset[Required] = frozenset()
    given: tuple[GivenTheorem, ...] = ()
    may_skip: Allowance = Allowance()
    strategies: tuple[Strategy, ...] = ()
    side_lemmas: tuple[SideLemma, ...] = ()
    samples: tuple[Sample, ...] = ()
    library: tuple[LeanProof, ...] = ()

    @model_validator(mode="after")
    def _strategies_differ(self) -> Self:
        names = [strategy.name for strategy in self.strategies]
        if repeated := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"two strategies are named {repeated!r}")
        return self

    @field_serializer("forbidden", "citable", when_used="json")
    def _in_order(self, names: frozenset[str]) -> list[str]:
        return sorted(names)

    @property
    def revision(self) -> str:
        """A hash of all that a report depends on. Fields left at their default do not count."""
        inert = {"format", "id", "course", "title", "week", "citable", "samples", "library"}
        content = self.model_dump(mode="json", exclude=inert, exclude_defaults=True)
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


class Syllabus(Vocabulary):
    """The content of course.toml."""

    format: int = FORMAT
    title: Text = ""
    library: Required = "lemma_library"
    theorems: dict[Required, Week] = {}  # the week from which each may be cited
    given: tuple[GivenTheorem, ...] = ()
    may_skip: Allowance = Allowance()

    def applied_to(self, problem: Problem) -> Problem:
        """The problem with what it inherits from its course."""
        week = problem.week
        later = {name for name, first in self.theorems.items() if week is not None and first > week}
        forbidden = problem.forbidden | (later - problem.citable)
        inherited = {
            "forbidden": forbidden,
            "given": tuple(t for t in (*self.given, *problem.given) if t.name not in forbidden),
            "definitions": self.definitions + problem.definitions,
            "words": self.words | problem.words,
            "may_skip": self.may_skip.model_copy(
                update=problem.may_skip.model_dump(exclude_unset=True)
            ),
        }
        return problem.model_copy(update=inherited)


class LibraryFile(Record):
    format: int = FORMAT
    proofs: tuple[LeanProof, ...] = ()
