"""The pre-processor's chain: references, then action types, then the parts of each assertion.

The model says only where a part starts, and code makes the cuts, so the parts always cover their
passage and hold nothing but the student's text.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from pydantic import Field

from leanside.assist.source import Source, Stretch
from leanside.llm import Answer, Session, Stage, prompt
from leanside.proof.report import Action, Reference
from leanside.proof.span import Span

_MOST_PARTS = 12
_CLAIMING = (Action.ASSERTION, Action.REPEAT_KNOWN)
_Reply = TypeVar("_Reply", bound=Answer)


class Referent(Answer):
    passage: int
    words: str
    meaning: str = Field(max_length=400)


class Question(Answer):
    passage: int
    question: str = Field(max_length=300)


class References(Answer):
    references: list[Referent]
    questions: list[Question]


class Segment(Answer):
    passage: int
    starts: str
    action: Action


class Actions(Answer):
    segments: list[Segment]


class Progression(Answer):
    starts: str
    consequent: str
    antecedents: list[int] = Field(max_length=_MOST_PARTS)
    evidence: str


class Assertion(Answer):
    segment: int
    units: list[Progression] = Field(max_length=_MOST_PARTS)


class Units(Answer):
    segments: list[Assertion]


@dataclass(frozen=True, slots=True)
class Part:
    """A smallest progression unit, in the student's words."""

    passage: Stretch
    stretch: Stretch
    action: Action
    consequent: str = ""  # the model's paraphrase, which only its next stage sees
    antecedents: tuple[Span, ...] = ()  # the parts that are given as its reasons
    cites: bool = False  # the student names a theorem or an earlier line for it


@dataclass
class Chain:
    """After `run`, `references` and `questions` hold what the first stage found."""

    session: Session
    problem: str
    source: Source
    references: list[Reference] = field(default_factory=list)
    questions: dict[Span, str] = field(default_factory=dict)

    def run(self, passages: Sequence[Stretch]) -> list[Part]:
        """The parts, in text order, of the passages that raise no question."""
        self.resolve(passages)
        clear = [passage for passage in passages if passage.span not in self.questions]
        return self.split(self.label(clear)) if clear else []

    def resolve(self, passages: Sequence[Stretch]) -> None:
        numbered = dict(enumerate(passages, 1))
        reply = self._ask("references", References, passages)
        for item in reply.references:
            passage = numbered.get(item.passage)
            if span := passage and self.source.locate(item.words, passage.span):
                words = span.of(self.source.text)
                self.references.append(Reference(text=words, span=span, meaning=item.meaning))
        for asked in reply.questions:
            if asked.passage in numbered and asked.question.endswith("?"):
                self.questions[numbered[asked.passage].span] = " ".join(asked.question.split())

    def label(self, passages: Sequence[Stretch]) -> list[Part]:
        reply = self._ask("actions", Actions, passages)
        parts = []
        for number, passage in enumerate(passages, 1):
            own = [s for s in reply.segments if s.passage == number][:_MOST_PARTS]
            own = own or [Segment(passage=number, starts="", action=Action.ASSERTION)]
            spans = self.source.cut(passage.span, (segment.starts for segment in own))
            parts += [
                Part(passage, self.source.stretch(span), segment.action)
                for segment, span in zip(own, spans, strict=True)
                if span
            ]
        return parts

    def split(self, segments: Sequence[Part]) -> list[Part]:
        claiming = [segment for segment in segments if segment.action in _CLAIMING]
        if not claiming:
            return list(segments)
        reply = self._ask("units", Units, [segment.stretch for segment in claiming])
        found = {item.segment: item.units for item in reply.segments}
        units = {segment: found.get(number) for number, segment in enumerate(claiming, 1)}
        return [part for each in segments for part in self._parts(each, units.get(each))]

    def _parts(self, segment: Part, units: list[Progression] | None) -> Iterator[Part]:
        if not units:
            yield segment
            return
        spans = self.source.cut(segment.stretch.span, (unit.starts for unit in units))
        numbered = dict(enumerate(spans, 1))
        for unit, span in zip(units, spans, strict=True):
            if span:
                reasons = filter(None, map(numbered.get, unit.antecedents))
                yield replace(
                    segment,
                    stretch=self.source.stretch(span),
                    consequent=unit.consequent,
                    antecedents=tuple(reason for reason in reasons if reason != span),
                    cites=bool(self.source.locate(unit.evidence, segment.passage.span)),
                )

    def meanings(self, stretch: Stretch) -> dict[str, str]:
        start, end = stretch.span
        return {item.text: item.meaning for item in self.references if start <= item.span[0] < end}

    def _ask(self, name: str, shape: type[_Reply], stretches: Sequence[Stretch]) -> _Reply:
        items = [
            {"number": number, "text": stretch.text}
            | ({"references": meanings} if (meanings := self.meanings(stretch)) else {})
            for number, stretch in enumerate(stretches, 1)
        ]
        request = prompt(name, problem=self.problem, proof=self.source.text.strip(), items=items)
        return self.session.ask(Stage.PREPROCESS, request, shape)
