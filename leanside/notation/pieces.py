"""What a text is cut into: words, marks, labels, breaks and parsed formulas."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from leanside.proof.expr import Expr
from leanside.proof.span import NOWHERE, Span


@dataclass(frozen=True, slots=True)
class Word:
    """A word in lower case. Apostrophes and hyphens stay inside: "cauchy-schwarz", "we're"."""

    text: str
    span: Span = field(default=NOWHERE, compare=False)
    capitalised: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """Punctuation, a bracket of prose, or a sign that is part of no formula: ⇒, ∀, ∴, ✓, ∎."""

    text: str
    span: Span = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Formula:
    expr: Expr
    span: Span = field(default=NOWHERE, compare=False)
    displayed: bool = False  # set in display maths, or alone on its line


@dataclass(frozen=True, slots=True)
class BadFormula:
    """Mathematics that the grammar cannot read."""

    span: Span
    obstacle: Span  # where reading stopped
    reason: str


@dataclass(frozen=True, slots=True)
class Label:
    """A number or sign that names a line, or cites one. `text` is always bracketed: "(3)"."""

    text: str
    span: Span = field(default=NOWHERE, compare=False)


class Gap(StrEnum):
    LINE = auto()
    PARAGRAPH = auto()
    ITEM = auto()  # a bullet or an `\item`
    HEADING_END = auto()  # after a heading, or bold or italic words that open a line
    WIDE = auto()  # `\quad`, `&&`, a tab or several spaces after a formula: often before a reason


@dataclass(frozen=True, slots=True)
class Break:
    kind: Gap
    span: Span = field(default=NOWHERE, compare=False)


Piece = Word | Mark | Formula | BadFormula | Label | Break
