"""The one kind of token that LaTeX, keyboard maths and Unicode all become."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from leanside.proof.span import NOWHERE, Span


class Kind(StrEnum):
    """What a token is. In capitals, those that reach the grammar are its terminals."""

    COMMAND = auto()  # LaTeX syntax that has yet to be obeyed: \frac, $, a brace, emphasis
    LETTERS = auto()  # a run that may be a word or a product
    WORD = auto()
    MARK = auto()  # a sign that belongs to the prose
    LABEL = auto()
    BREAK = auto()  # the text is a `Gap`
    NAME = auto()
    NUMBER = auto()
    REFERENCE = auto()  # LHS, RHS
    DOTS = auto()
    FUNCTION = auto()
    BIG = auto()  # sum, max, lim
    FRACTION = auto()  # \frac, \binom: two groups follow
    SCRIPT = auto()  # _ or ^
    POSTFIX = auto()  # ! or '
    PLUS = auto()  # + - ±
    TIMES = auto()  # · * × / ∘
    SET_OPERATOR = auto()
    MOD = auto()
    RELATION = auto()
    PROPERTY = auto()  # "is even", inside a set or a definition by cases
    CONNECTIVE = auto()
    NOT = auto()
    QUANTIFIER = auto()
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()  # | or ‖, with ( or ) after it if LaTeX says which way it faces
    SEPARATOR = auto()  # , ; : and the & and \\ of a matrix
    UNKNOWN = auto()  # mathematics that we have no meaning for


class Space(IntEnum):
    NONE = 0
    SOME = 1
    WIDE = 2


class Mode(StrEnum):
    PROSE = auto()
    INLINE = auto()
    DISPLAY = auto()


class Token(NamedTuple):
    kind: Kind
    text: str  # in one canonical spelling
    span: Span
    space: Space = Space.SOME  # what comes before it
    mode: Mode = Mode.PROSE
    region: int = 0  # which `$…$` it lies in; 0 for none

    @property
    def glued(self) -> bool:
        return self.space is Space.NONE

    def read_as(self, kind: Kind, text: str | None = None) -> "Token":
        return self._replace(kind=kind, text=self.text if text is None else text)

    def through(self, last: "Token") -> "Token":
        return self._replace(span=self.span.joined(last.span))

    def is_word(self, *words: str) -> bool:
        return self.kind in (Kind.WORD, Kind.LETTERS) and self.text.lower() in words

    def is_sign(self, *signs: str) -> bool:
        return self.text in signs and self.kind not in (Kind.WORD, Kind.LETTERS, Kind.MARK)


GROUP = "group"
"""The text of the invisible brackets around an argument or a script."""

EDGE = Token(Kind.BREAK, "paragraph", NOWHERE)
"""What lies before the first token and after the last."""

PROSE = frozenset({Kind.WORD, Kind.MARK, Kind.LABEL, Kind.BREAK})
ATOMS = frozenset({Kind.NAME, Kind.NUMBER, Kind.REFERENCE, Kind.DOTS})
ARITHMETIC = frozenset({Kind.PLUS, Kind.TIMES, Kind.SET_OPERATOR})
OPERATORS = ARITHMETIC | {Kind.RELATION}
OPERAND_STARTS = ATOMS | {Kind.OPEN, Kind.BAR, Kind.FUNCTION, Kind.BIG, Kind.FRACTION}
OPERAND_ENDS = ATOMS | {Kind.CLOSE, Kind.BAR, Kind.POSTFIX}


def at(tokens: Sequence[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else EDGE


def span_of(tokens: Sequence[Token]) -> Span:
    return Span(min(t.span.start for t in tokens), max(t.span.end for t in tokens))


def grouped(tokens: Sequence[Token]) -> list[Token]:
    """The tokens, of which there is at least one, inside invisible brackets."""
    opening = tokens[0].read_as(Kind.OPEN, GROUP)._replace(space=Space.NONE)
    closing = tokens[-1].read_as(Kind.CLOSE, GROUP)._replace(space=Space.NONE)
    return [opening, *tokens, closing]


def outermost(tokens: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    """The tokens that no bracket encloses, with their positions."""
    depth = 0
    for index, token in enumerate(tokens):
        if token.kind is Kind.CLOSE:
            depth = max(depth - 1, 0)
        if depth == 0:
            yield index, token
        if token.kind is Kind.OPEN:
            depth += 1


def partners(tokens: Sequence[Token]) -> dict[int, int]:
    """For each bracket that has one, the position of the bracket that matches it."""
    found: dict[int, int] = {}
    unclosed: list[int] = []
    for index, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            unclosed.append(index)
        elif token.kind is Kind.CLOSE and unclosed:
            found[index] = unclosed.pop()
            found[found[index]] = index
    return found
