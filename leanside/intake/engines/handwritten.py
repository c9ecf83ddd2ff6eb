"""Reading handwriting patch by patch. Its lines wander, so only clear exponents are recovered."""

from collections.abc import Iterator

from leanside.intake.engines.blots import Blot, find_blots
from leanside.intake.engines.lexicon import mend_words
from leanside.intake.engines.ranking import Ranking, Sighting
from leanside.intake.engines.spelling import Piece, spell
from leanside.intake.pages.networks import Patch, read_strip
from leanside.intake.pages.sheet import Sheet
from leanside.intake.transcript import Box, Row

_MARGIN = 0.08  # of a patch's height: cutting it off makes the letters larger
_POSITION = "raised or lowered, by its position"
_INVERSE = (["-", "1"], ["-", "'"])
_CASELESS = frozenset("CKOPSUVWXYZ")


def read_handwriting(sheet: Sheet, symbols: frozenset[str]) -> list[Row]:
    rows = []
    for line in _lines(sheet.patches):
        pieces = [piece for patch in line for piece in (Piece(" "), *_read(patch, sheet, symbols))]
        rows.append(spell(mend_words(pieces), Box.around(patch.box for patch in line)))
    return [row for row in rows if row.text]


def _lines(patches: tuple[Patch, ...]) -> list[list[Patch]]:
    """Each patch continues the line whose last patch is most nearly level with it."""

    def drift(line: list[Patch], patch: Patch) -> float:
        last = line[-1]
        if last.box.shared_width(patch.box) > min(last.length, patch.length) / 2:
            return 1
        end, start = last.corners[1:3, 1].mean(), patch.corners[::3, 1].mean()
        return float(abs(end - start)) / max(last.height, patch.height)

    lines: list[list[Patch]] = []
    for patch in sorted(patches, key=lambda patch: patch.box.left):
        nearest = min(lines, key=lambda line: drift(line, patch), default=None)
        if nearest and drift(nearest, patch) < 0.45:
            nearest.append(patch)
        else:
            lines.append([patch])
    return sorted(lines, key=lambda line: line[0].box.y)


def _read(patch: Patch, sheet: Sheet, symbols: frozenset[str]) -> Iterator[Piece]:
    strip = patch.cut_from(sheet.grey)
    margin = round(_MARGIN * len(strip))
    seen = list(Ranking(read_strip(strip[margin : len(strip) - margin]), symbols).sightings())
    # Ink that touches the strip's edge belongs to the line above or below.
    blots = [b for b in find_blots(strip) if 0.12 < b.box.y / len(strip) < 0.88]
    index = 0
    while index < len(seen):
        length = 2 if [s.text for s in seen[index : index + 2]] in _INVERSE else 1
        base, script = seen[index - 1], seen[index : index + length]
        if index and length == 2 and script[1].text == "'":
            yield Piece("^{-1}", _POSITION)
            index += 2
        elif index and (sign := _script_sign(base, script[-1], blots)):
            text = "".join(sighting.text for sighting in script)
            yield Piece(sign + (text if length == 1 else f"{{{text}}}"), _POSITION)
            index += length
        else:
            yield _in_likely_case(seen, index, symbols)
            index += 1


def _script_sign(base: Sighting, script: Sighting, blots: list[Blot]) -> str:
    if not (blots and (base.text.isalnum() or base.text in ")|") and script.text.isdigit()):
        return ""
    first, second = (
        min((blot.box for blot in blots), key=lambda box: abs(box.x - sighting.x) - box.height / 4)
        for sighting in (base, script)
    )
    if (
        second.bottom < first.bottom - 0.3 * first.height
        and second.top < first.top + 0.25 * first.height
    ):
        return "^"
    lowered = second.top > first.y and second.bottom > first.bottom + 0.2 * first.height
    return "_" if lowered and base.text.isalpha() else ""


def _in_likely_case(seen: list[Sighting], index: int, symbols: frozenset[str]) -> Piece:
    """By hand, these letters differ from their capitals only in size."""
    piece = seen[index].piece()
    before, after = (seen[i].text if 0 <= i < len(seen) else " " for i in (index - 1, index + 1))
    if piece.text == "×" and not (before.isalnum() and after.isalnum()) and "×" not in symbols:
        piece = Piece("x", "a letter or a times sign", ("×",))
    if piece.text.upper() not in _CASELESS:
        return piece
    other = piece.text.swapcase()
    alone = not before.isalpha() and not after.isalpha()
    if alone and other in symbols and piece.text not in symbols:
        return Piece(other, "capital or small", (piece.text,))
    inside_word = before.islower() and after.islower()
    return piece._replace(text=piece.text.lower()) if inside_word else piece
