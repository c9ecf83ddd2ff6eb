"""Sets a flattened line on one baseline, has the network read it, and spells the result."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from leanside.intake.engines.blots import merged
from leanside.intake.engines.printed.lines import TextLine
from leanside.intake.engines.printed.scripts import Glyph, flatten
from leanside.intake.engines.printed.shapes import by_size, known_sign
from leanside.intake.engines.ranking import Ranking, Sighting
from leanside.intake.engines.spelling import Piece, spell
from leanside.intake.pages.cleaning import Pixels
from leanside.intake.pages.networks import read_strip
from leanside.intake.transcript import Row

# The strip's geometry, in pixels: twice what the network takes, so that shrinking smooths it.
_UNIT, _HEIGHT, _BASELINE = 34, 96, 68
_TALLEST = 2.4  # units; larger brackets are shrunk to this


class _Slot(NamedTuple):
    glyph: Glyph
    left: int
    right: int
    sign: str  # if its shape tells


def read_line(line: TextLine, grey: Pixels, symbols: frozenset[str]) -> Row:
    items = list(flatten(line))
    strip, slots = _set(items, grey)
    readings = _readings(slots, Ranking(read_strip(strip), symbols))
    pieces: list[Piece] = []
    for item in items:
        pieces += next(readings) if isinstance(item, Glyph) else [Piece(item)]
    return spell(_tidy(pieces), line.box)


def _readings(slots: list[_Slot], ranking: Ranking) -> Iterator[list[Piece]]:
    """For each slot, any space before it and then its characters."""
    sightings = list(ranking.sightings())
    spaces = [sighting.x for sighting in sightings if sighting.text == " "]
    # The network miscounts bars, and a spare one would be taken for part of the next glyph.
    has_bars = any(slot.sign == "|" for slot in slots)
    shares = _share_out([s for s in sightings if s.text not in (" |" if has_bars else " ")], slots)
    for index, (slot, seen) in enumerate(zip(slots, shares, strict=True)):
        neighbours = [slots[i] for i in (index - 1, index + 1) if 0 <= i < len(slots) and shares[i]]
        may_be_fragment = not seen and slot.sign in ("", ".", "·")
        if may_be_fragment and any(_touch(slot.glyph, other.glyph) for other in neighbours):
            pieces = []
        elif slot.sign:
            pieces = [Piece(slot.sign)]
        else:
            # No ink is passed over: a dropped exponent or sign could make a wrong step right.
            pieces = _spelt(slot.glyph, seen or [ranking.forced(slot.left, slot.right)])
        yield [*_space(slot.glyph, shares[index - 1] if index else [], seen, spaces), *pieces]


def _space(
    glyph: Glyph, before: list[Sighting], seen: list[Sighting], spaces: list[float]
) -> list[Piece]:
    """A narrow gap is a space only if the network saw one too. An f leans over its space."""
    if glyph.gap > 2.2:
        return [Piece("   ")]  # what sets a reason apart from its formula
    if before and seen and not glyph.depth and any(before[-1].x < x < seen[0].x for x in spaces):
        leans = "f" in (before[-1].text, seen[0].text) and seen[0].text.isalpha()
        return [Piece(" ")] if glyph.gap > 0.33 or leans else []
    return [Piece(" ")] if glyph.gap > 0.58 else []


def _spelt(glyph: Glyph, seen: list[Sighting]) -> list[Piece]:
    pieces = [sighting.piece() for sighting in seen]
    return [pieces[0]._replace(text=by_size(pieces[0].text, glyph))] if len(seen) == 1 else pieces


def _touch(first: Glyph, second: Glyph) -> bool:
    """Whether the two are so close that they are one letter, broken where its stroke is thin."""
    pair = merged([first.blot, second.blot]).mask.astype(np.uint8)
    joined, _ = cv2.connectedComponents(cv2.dilate(pair, np.ones((3, 3))))
    return first.depth == second.depth and joined - 1 < len(first.parts) + len(second.parts)


def _set(items: list[Glyph | str], grey: Pixels) -> tuple[Pixels, list[_Slot]]:
    drawn: list[tuple[_Slot, int, Pixels]] = []
    right, least_gap = 0, 0.4
    for glyph in items:
        if isinstance(glyph, str):
            least_gap = 0.3
            continue
        shrink = min(1, _TALLEST / glyph.height)
        width, height = (
            max(round(side * _UNIT), 1) for side in (glyph.width, glyph.height * shrink)
        )
        picture = cv2.resize(_picture(glyph, grey), (width, height), interpolation=cv2.INTER_CUBIC)
        top = int(np.clip(_BASELINE - glyph.top * _UNIT, 0, _HEIGHT - height))
        left = max(right + round(min(max(glyph.gap, least_gap), 1.0) * _UNIT), 0)
        right, least_gap = left + width, -0.3
        drawn.append((_Slot(glyph, left, right, known_sign(glyph)), top, np.asarray(picture)))
    strip = np.full(
        (_HEIGHT, max((slot.right for slot, _, _ in drawn), default=0) + _UNIT), 255, np.uint8
    )
    for slot, top, picture in drawn:
        area = strip[top : top + len(picture), slot.left : slot.right]
        np.minimum(area, picture, out=area)
    return strip, [slot for slot, _, _ in drawn]


def _picture(glyph: Glyph, grey: Pixels) -> Pixels:
    box = glyph.blot.box
    own = cv2.dilate(glyph.blot.mask.astype(np.uint8), np.ones((3, 3)))
    return np.where(own, grey[box.top : box.bottom, box.left : box.right], 255).astype(np.uint8)


def _share_out(seen: list[Sighting], slots: list[_Slot]) -> list[list[Sighting]]:
    """Which characters each glyph holds: the cheapest match that keeps both in order."""

    def cost(slot: _Slot, held: list[Sighting]) -> float:
        astray = sum(max(slot.left - s.x, s.x - slot.right, 0) for s in held) / _UNIT
        crowding = max(len(held) - max(slot.glyph.width / 0.75, 1), 0)
        if slot.sign:  # whatever the network saw there will not be used
            return astray + 0.2 * crowding if held else 0.4
        return astray + 0.7 * crowding if held else 0.7

    if not slots:
        return []
    # For each number of characters used so far: the least cost, and how many each glyph took.
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for slot in slots:
        reachable = (
            len(seen) if slot is slots[-1] else sum(s.x < slot.right + 2 * _UNIT for s in seen)
        )
        following: dict[int, tuple[float, tuple[int, ...]]] = {}
        for used, (so_far, counts) in sorted(best.items(), key=lambda entry: entry[1])[:8]:
            for end in range(used, max(reachable, used) + 1):
                owed = sum(s.x < slot.left - 2 * _UNIT for s in seen[end : end + 8])
                option = (so_far + cost(slot, seen[used:end]) + owed, (*counts, end - used))
                following[end] = min(option, following.get(end, option))
        best = following
    remaining = iter(seen)
    return [[next(remaining) for _ in range(count)] for count in best[len(seen)][1]]


# Runs of pieces that are written more simply, the longest first.
_SIMPLER = {
    ("·", " ", "·", " ", "·"): "⋯",
    (".", " ", ".", " ", "."): "…",
    ("·", "·", "·"): "⋯",
    ("^{", "'", "}"): "'",
    ("^{", "/", "}"): "'",
    ("'", "'"): '"',
    ("=", "⇒"): "⇒",
    ("⇐", "="): "⇐",
    ("⇐", "⇒"): "⇔",
}


def _tidy(pieces: list[Piece]) -> Iterator[Piece]:
    texts = [piece.text for piece in pieces] + [""] * 4
    index = 0
    while index < len(pieces):
        run = next((run for run in _SIMPLER if tuple(texts[index : index + len(run)]) == run), None)
        opening, inside, closing, after = texts[index : index + 4]
        if run:
            yield Piece(_SIMPLER[run])
            index += len(run)
        elif (
            opening in ("^{", "_{") and closing == "}" and inside.isalnum() and not after.isalnum()
        ):
            yield from (Piece(opening[0]), pieces[index + 1])
            index += 3
        else:
            yield pieces[index]
            if opening in (r"\sum", r"\prod") and inside.isalpha():
                yield Piece(" ")
            index += 1
