"""The student's text as the guards see it: words and parsed formulas, by position."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from leanside.notation.pieces import BadFormula, Formula, Piece, Word
from leanside.notation.reader import read_pieces
from leanside.proof.expr import Expr, Head, Node, walk
from leanside.proof.span import Span

_PLURAL = re.compile(r"(\d+|\w+['’])s\b")  # "the 2s" and "the bc's" parse as products
_OPENERS = "$\\([ "


@cache
def _lexicon() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


@cache
def listed(name: str) -> frozenset[str]:
    """A list of words.toml."""
    return frozenset((_lexicon().get(name) or _lexicon()["licences"][name]).split())


def traces() -> Iterator[tuple[list[str], str]]:
    return ((words.split(), pattern) for words, pattern in _lexicon()["traces"].items())


@dataclass(frozen=True, slots=True)
class Stretch:
    span: Span
    text: str
    words: tuple[str, ...]
    formulas: tuple[tuple[Expr, str], ...]  # each with its spelling
    damaged: bool  # it has mathematics that cannot be parsed, so no guard could hold a model to it

    @property
    def links(self) -> list[Node]:
        """The equations, inequalities and other relations that are written as formulas."""
        return links_in(expr for expr, _ in self.formulas)

    @property
    def content(self) -> int:
        """How many of its words and formulas carry mathematics."""
        return len(self.formulas) + sum(word not in listed("empty") for word in self.words)

    def has(self, name: str) -> bool:
        """Whether it has a word of this list. A long one may be misspelt."""
        known = listed(name)
        long = (word for word in self.words if len(word) > 6)
        misspelt = (get_close_matches(word, known, 1, cutoff=0.9) for word in long)
        return not known.isdisjoint(self.words) or any(misspelt)


class Source:
    def __init__(self, text: str, letters: frozenset[str] = frozenset()) -> None:
        self.text, self.letters = text, letters
        self._pieces: tuple[Piece, ...] = read_pieces(text, letters)

    @property
    def whole(self) -> Stretch:
        return self.stretch(Span(0, len(self.text)))

    def stretch(self, span: Span) -> Stretch:
        inside = [piece for piece in self._pieces if overlap(piece.span, span)]
        words = tuple(piece.text for piece in inside if isinstance(piece, Word))
        rest = [piece for piece in inside if not _PLURAL.match(self.text, piece.span.start)]
        formulas = tuple((p.expr, p.span.of(self.text)) for p in rest if isinstance(p, Formula))
        damaged = any(isinstance(piece, BadFormula) for piece in rest)
        return Stretch(span, span.of(self.text), words, formulas, damaged)

    def cut(self, span: Span, openings: Iterable[str]) -> list[Span | None]:
        """Parts that start with these words, and cover the span whatever the words are.

        No word or formula is cut through. An opening that is not found gets None.
        """
        starts: list[int | None] = []
        last = span.start
        for opening in openings:
            start = self._find(opening, Span(last + 1, span.end)) if starts else last
            starts.append(start)
            last = start or last
        found = [start for start in starts if start is not None]
        ends = dict(zip(found, [*found[1:], span.end], strict=False))
        return [None if at is None else self._trimmed(at, ends[at]) for at in starts]

    def locate(self, words: str, within: Span) -> Span | None:
        found = _pattern(words).search(self.text, *within) if words.strip() else None
        return Span(*found.span()) if found else None

    def _find(self, opening: str, within: Span) -> int | None:
        for match in _pattern(opening).finditer(self.text, *within) if opening.strip() else ():
            if not any(p.span.start < match.start() < p.span.end for p in self._pieces):
                start = len(self.text[: match.start()].rstrip(_OPENERS.strip()))
                return start if start >= within.start else None
        return None

    def _trimmed(self, start: int, end: int) -> Span:
        return Span(start, start + len(self.text[start:end].rstrip(" \t\r\n,;")))


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, words.split())), re.IGNORECASE)


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def parts_of(exprs: Iterable[Expr]) -> Iterator[Expr]:
    return (part for expr in exprs for part in walk(expr))


def links_in(exprs: Iterable[Expr]) -> list[Node]:
    parts = (part for part in parts_of(exprs) if isinstance(part, Node))
    return list(dict.fromkeys(part for part in parts if part.head is Head.LINK))
