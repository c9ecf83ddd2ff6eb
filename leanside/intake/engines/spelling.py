"""Putting a row together from pieces, so that each doubt keeps its place in the text."""

from collections.abc import Iterable
from typing import NamedTuple

from leanside.intake.transcript import Box, Doubt, Row
from leanside.proof.span import Span

UNCLEAR = "hard to make out"


class Piece(NamedTuple):
    text: str
    doubt: str = ""  # why it may be wrong
    alternatives: tuple[str, ...] = ()


def spell(pieces: Iterable[Piece], box: Box | None) -> Row:
    text = ""
    doubts: list[Doubt] = []
    for piece in pieces:
        if piece.text == " " and text[-1:] in ("", " "):
            continue
        span = Span(len(text), len(text) + len(piece.text))
        text += piece.text
        if piece.doubt and piece.text.strip():
            doubts.append(Doubt(span, piece.doubt, piece.alternatives))
    return Row(text.rstrip(), box, tuple(doubts))
