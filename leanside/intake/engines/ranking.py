"""Choosing characters from the network's odds.

The network knows 18,000 characters, most of them Chinese. A proof uses about two hundred, and the
letters and signs of its problem most of all. Nothing else weighs in: in particular, not truth.
"""

import string
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leanside.intake.engines.spelling import UNCLEAR, Piece
from leanside.intake.pages.networks import Odds, alphabet
from leanside.notation.scan.symbols import GREEK, SIGNS

_COMMON = string.ascii_letters + string.digits + " ()[]{}+-=<>/|.,:;'!?*"
_RARE = 'αβγδεθλμπσφΔΛΣ≤≥≠≡∈∉⊂⊆∪∩∅∀∃∞→⇒⇔±×·√∑∴"&①②③④'
_CHARACTERS = ("", *_COMMON, *_RARE)
_LOOK_ALIKES = {
    "-": "−–—―一",
    "'": "‘’′`´",
    '"': "“”″",
    "·": "•⋅∙",
    "ε": "ϵɛ",
    "φ": "ϕ",
    "∈": "€",
    "∅": "Øø⌀",
    "⇒": "⟹",
    "→": "⟶",
    "≤": "≦",
    "≥": "≧",
    "=": "二",
    "≡": "三",
    "+": "十",
    ".": "。",
    ",": "、",
    "Δ": "∆△",
}
_RARE_WEIGHT, _PROBLEM_WEIGHT = 0.7, 3.0
_SURE = 0.85


class Sighting(NamedTuple):
    """A character on a strip: how far along it is, and what it may be, the likeliest first."""

    x: float
    readings: tuple[tuple[str, float], ...]

    @property
    def text(self) -> str:
        return self.readings[0][0]

    def piece(self) -> Piece:
        if self.readings[0][1] >= _SURE:
            return Piece(self.text)
        others = tuple(text for text, odds in self.readings[1:] if odds > 0.05 and text != " ")
        return Piece(self.text, UNCLEAR, others)


@lru_cache(maxsize=64)
def problem_symbols(statement: str) -> frozenset[str]:
    """The letters that name something in the statement, and its less common signs."""
    from leanside.notation.scan.lexer import lex

    found = set()
    for token in lex(statement):
        _, sign = SIGNS.get(token.text, (None, token.text))
        sign = GREEK.get(sign.removeprefix("\\"), sign)
        if len(sign) == 1 and (sign.isalpha() or not sign.isascii()):
            found.add(sign)
    return frozenset(found)


class Ranking:
    """The odds of one strip, over the characters that proofs use."""

    def __init__(self, odds: Odds, symbols: frozenset[str]) -> None:
        columns, merge = _merging()
        self._slices = odds.slices[:, columns] @ merge + 1e-12
        self._width = odds.slice_width
        self._weights = np.array(
            [
                _PROBLEM_WEIGHT if c in symbols else _RARE_WEIGHT if c in _RARE else 1
                for c in _CHARACTERS
            ]
        )

    def sightings(self) -> Iterator[Sighting]:
        """The characters, spaces included. Weights choose among characters, and never add one."""
        inked = self._slices[:, 1:].sum(axis=1) > self._slices[:, 0]
        best = np.where(inked, (self._slices * self._weights)[:, 1:].argmax(axis=1) + 1, 0)
        for character, run in groupby(range(len(best)), lambda index: best[index]):
            if character:
                indices = list(run)
                yield self._sighting(indices[0], indices[-1] + 1)

    def forced(self, left: float, right: float) -> Sighting:
        """The best guess at ink that the network passed over. It is never sure."""
        start = min(int(left / self._width), len(self._slices) - 1)
        x, readings = self._sighting(start, max(round(right / self._width), start + 1))
        return Sighting(x, tuple((text, odds / 2) for text, odds in readings if text != " "))

    def _sighting(self, start: int, stop: int) -> Sighting:
        scores = (self._slices[start:stop].sum(axis=0) * self._weights)[1:]
        likeliest = np.argsort(-scores)[:5]
        readings = tuple((_CHARACTERS[i + 1], float(scores[i] / scores.sum())) for i in likeliest)
        return Sighting((start + stop) / 2 * self._width, readings)


@cache
def _merging() -> tuple[list[int], NDArray[np.float32]]:
    """The network's columns that matter, and a matrix that adds up those that look alike."""
    plain = {variant: sign for sign, variants in _LOOK_ALIKES.items() for variant in variants}
    place = {character: index for index, character in enumerate(_CHARACTERS)}
    targets = {}
    for column, character in enumerate(alphabet()):
        bare = unicodedata.normalize("NFKD", character)[:1]  # ² is 2, and é is e
        for form in (character, plain.get(character), bare):
            if form in place:
                targets[column] = place[form]
                break
    return list(targets), np.eye(len(_CHARACTERS), dtype=np.float32)[list(targets.values())]
