"""What intake hands on: the text of a proof, and where on its pages each line stands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from leanside.proof.span import Span


class Box(NamedTuple):
    """Pixels from the top left corner of a `Page`; `right` and `bottom` are exclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def shared_width(self, other: "Box") -> int:
        """How far the two overlap from left to right; if they do not, minus the gap."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> int:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    @staticmethod
    def around(boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(frozen=True)
class Page:
    """One page, upright. The JPEG is made afresh from the pixels, so it carries no metadata."""

    number: int
    width: int
    height: int
    jpeg: bytes

    def __repr__(self) -> str:
        return f"Page({self.number}, {self.width}×{self.height})"


@dataclass(frozen=True)
class Line:
    span: Span
    page: int
    box: Box | None  # a vision model gives none


@dataclass(frozen=True)
class Doubt:
    """A part of the text that may have been misread. Unmarked parts can be wrong too."""

    span: Span
    reason: str
    alternatives: tuple[str, ...] = ()

    def moved(self, offset: int) -> "Doubt":
        return replace(self, span=Span(self.span.start + offset, self.span.end + offset))


@dataclass(frozen=True)
class Transcript:
    """The text of one proof. Only text that was read from pages has lines and doubts."""

    text: str
    needs_confirming: bool = False
    lines: tuple[Line, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    notices: tuple[str, ...] = ()
    pages: tuple[Page, ...] = ()
    converted: bool = False
    """Whether `text` is anything other than the characters of one text file."""


@dataclass(frozen=True)
class Row:
    """One line of a page, as an engine read it. The doubts' spans count from the row's start."""

    text: str
    box: Box | None = None
    doubts: tuple[Doubt, ...] = ()
    ending: str = "\n"  # a space if the line was only wrapped, and nothing if inside a word


def page_transcript(page: Page, rows: Sequence[Row], *, needs_confirming: bool) -> Transcript:
    text = ""
    lines: list[Line] = []
    doubts: list[Doubt] = []
    for row in rows:
        lines.append(Line(Span(len(text), len(text) + len(row.text)), page.number, row.box))
        doubts += (doubt.moved(len(text)) for doubt in row.doubts)
        text += row.text + row.ending
    return Transcript(
        text, needs_confirming, tuple(lines), tuple(doubts), pages=(page,), converted=True
    )


def concatenate(first: Transcript, second: Transcript) -> Transcript:
    text = first.text + ("\n" if first.text and not first.text[-1].isspace() else "")
    shift = len(text)
    lines = (
        replace(line, span=Span(line.span.start + shift, line.span.end + shift))
        for line in second.lines
    )
    return Transcript(
        text + second.text,
        first.needs_confirming or second.needs_confirming,
        (*first.lines, *lines),
        (*first.doubts, *(doubt.moved(shift) for doubt in second.doubts)),
        first.notices + second.notices,
        first.pages + second.pages,
        converted=bool(first.text) or first.converted or second.converted,
    )
