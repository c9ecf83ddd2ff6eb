"""Puts a model's wordings in place of the student's, reads the whole, and leads the spans back."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from leanside.assist.chain import Part
from leanside.assist.laws import with_laws_closed
from leanside.assist.source import overlap
from leanside.course.setting import Setting
from leanside.proof.expr import Expr, Node
from leanside.proof.span import Span
from leanside.proof.tree import Line
from leanside.proof.units import Cue, Move, Unit

_FILLER = "Now for the next step."  # a remark that holds the place of one


class Splice:
    """`units` have spans into the student's text, and `owners` says which parts they stand for.

    The elaborator tells expressions apart by their spans. So those inside a wording keep distinct
    ones, beyond the end of the student's text, where they quote nothing.
    """

    def __init__(self, setting: Setting, text: str, wordings: Mapping[Part, str]) -> None:
        self._beyond = len(text) + 1
        self._kept: list[tuple[Span, int]] = []  # where it is now, and how far it has moved
        self._placed: dict[Part, Span] = {}
        self.text = self._spliced(text, wordings)
        read = setting.language.units(self.text, setting.statement.letters)
        read = with_laws_closed(read, lambda unit: self._owner(unit) is not None)
        self.owners = {at: part for at, unit in enumerate(read) if (part := self._owner(unit))}
        self.units = tuple(self._restored(at, unit, wordings) for at, unit in enumerate(read))

    def place(self, part: Part) -> Span:
        return self._placed[part]

    def owner_of(self, line: Line) -> Part | None:
        return None if line.unit is None else self.owners.get(line.unit)

    def units_of(self, part: Part) -> tuple[Unit, ...]:
        return tuple(self.units[at] for at, owner in self.owners.items() if owner is part)

    def in_wording(self, span: Span) -> Span:
        """Where in `text` the span of a wording's expression lies."""
        return Span(span.start - self._beyond, span.end - self._beyond)

    def _spliced(self, text: str, wordings: Mapping[Part, str]) -> str:
        passages: dict[Span, list[Part]] = defaultdict(list)
        for part in wordings:
            passages[part.passage.span].append(part)
        spliced, done = "", 0
        for span in [*sorted(passages), Span(len(text), len(text))]:
            kept = text[done : span.start]
            self._kept.append((Span(len(spliced), len(spliced) + len(kept)), len(spliced) - done))
            spliced, done = spliced + kept, span.end
            for part in _reasons_first(passages.get(span, [])):
                sentence = (wordings[part] or _FILLER).rstrip(".") + "."
                self._placed[part] = Span(len(spliced), len(spliced) + len(sentence))
                spliced += f"{sentence} "
        return spliced

    def _owner(self, unit: Unit) -> Part | None:
        return next((p for p, span in self._placed.items() if overlap(span, unit.span)), None)

    def _restored(self, position: int, unit: Unit, wordings: Mapping[Part, str]) -> Unit:
        unit = replace(
            unit,
            span=self._back(unit.span),
            consequent=unit.consequent and self._expr(unit.consequent),
            names=tuple(map(self._expr, unit.names)),
            evidence=tuple(replace(each, span=self._back(each.span)) for each in unit.evidence),
            obstacle=unit.obstacle and self._back(unit.obstacle),
        )
        if (part := self.owners.get(position)) is None:
            return unit
        span = part.stretch.span
        if not wordings[part]:
            return Unit(Move.REMARK, span, sentence=unit.sentence, paragraph=unit.paragraph)
        earlier = ((at, owner) for at, owner in self.owners.items() if at < position)
        reasons = (at for at, owner in earlier if owner.stretch.span in part.antecedents)
        is_reason = any(span in other.antecedents for other in self._placed if _before(other, part))
        return replace(
            unit,
            span=span,
            antecedents=tuple(dict.fromkeys([*unit.antecedents, *reasons])),
            # A citation lets a step take a longer stride, so only the student may give one.
            evidence=unit.evidence if part.cites else (),
            cues=unit.cues | {Cue.REASON} if is_reason else unit.cues,
        )

    def _back(self, span: Span) -> Span:
        for kept, shift in self._kept:
            if kept.start <= span.start and span.end <= kept.end:
                return Span(span.start - shift, span.end - shift)
        return Span(span.start + self._beyond, span.end + self._beyond)

    def _expr(self, expr: Expr) -> Expr:
        if isinstance(expr, Node):
            expr = replace(expr, args=tuple(map(self._expr, expr.args)))
        return replace(expr, span=self._back(expr.span))


def _before(one: Part, other: Part) -> bool:
    return one.stretch.span < other.stretch.span


def _reasons_first(parts: list[Part]) -> Iterator[Part]:
    """In "B because A", A is checked first."""
    waiting = {part.stretch.span: part for part in sorted(parts, key=lambda p: p.stretch.span)}

    def with_reasons(span: Span) -> Iterator[Part]:
        if part := waiting.pop(span, None):
            for reason in sorted(part.antecedents):
                yield from with_reasons(reason)
            yield part

    for span in list(waiting):
        yield from with_reasons(span)
