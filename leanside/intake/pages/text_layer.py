"""A PDF's own text, where it says all that the page shows.

Fraction bars, roots and handwriting are drawn and not written, and a scanner's hidden text is
only a guess. A page with any of these is read from its picture instead.
"""

import ctypes
import math
import unicodedata
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from leanside.intake.pages.flow import reflow
from leanside.intake.transcript import Box, Row

_STACKED = frozenset("∑∏∫√\u20d7\u0302\u0303\u0304¯ˆ˜")
_SLASH = "\u0338"  # TeX draws ≠ as this and then =
_BLACKBOARD = dict(zip("CNQRSZ", "ℂℕℚℝ𝕊ℤ", strict=True))
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\x02": "-", "\ufffe": "-"}
_STRAY_PIXELS = 12


class _Character(NamedTuple):
    text: str
    box: Box
    baseline: float
    size: float
    spaced: bool


class _UnfaithfulError(Exception):
    pass


def faithful_rows(page: pdfium.PdfPage, image: Image.Image) -> tuple[Row, ...]:
    """The page's lines, or none if its text cannot be trusted. `image` is the page as drawn."""
    kinds = {item.type for item in page.get_objects()}
    if raw.FPDF_PAGEOBJ_IMAGE in kinds or page.get_rotation():
        return ()
    try:
        characters = _characters(page, image.width / page.get_width())
        _require_same_ink(characters, image)
        return tuple(reflow([_row(line) for line in _lines(characters)], image.height))
    except _UnfaithfulError:
        return ()


def _characters(page: pdfium.PdfPage, scale: float) -> list[_Character]:
    layer = page.get_textpage()
    page_left, _, _, page_top = page.get_bbox()
    found: list[_Character] = []
    spaced, high_half = False, ""
    for index in range(layer.count_chars()):
        text = high_half + chr(raw.FPDFText_GetUnicode(layer, index))
        high_half = text if "\ud800" <= text < "\udc00" and len(text) == 1 else ""
        if high_half or text.isspace():
            spaced |= text == " "
            continue
        left, bottom, right, top = layer.get_charbox(index)
        edges = (left - page_left, page_top - top, right - page_left, page_top - bottom)
        raw.FPDFText_GetMatrix(layer, index, matrix := raw.FS_MATRIX())
        raw.FPDFText_GetCharOrigin(layer, index, ctypes.c_double(), y := ctypes.c_double())
        if abs(matrix.b) > 0.01 * abs(matrix.a) or raw.FPDFText_HasUnicodeMapError(layer, index):
            raise _UnfaithfulError
        size = raw.FPDFText_GetFontSize(layer, index) * math.hypot(matrix.a, matrix.b) * scale
        box = Box(*(round(edge * scale) for edge in edges))
        text = _meaning(text, _font(layer, index))
        found.append(_Character(text, box, (page_top - y.value) * scale, size, spaced))
        spaced = False
    return found


def _font(layer: pdfium.PdfTextPage, index: int) -> str:
    name = ctypes.create_string_buffer(200)
    raw.FPDFText_GetFontInfo(layer, index, name, len(name), None)
    return name.value.decode("latin-1").upper()


def _meaning(text: str, font: str) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURES.get(text, text)
    unnamed = unicodedata.category(text[0]).startswith("C") or "\ufffd" in text
    # TeX's fonts of large and of special signs often claim to hold plain letters.
    disguised = "CMEX" in font or (text.isalnum() and any(f in font for f in ("MSAM", "CMSY")))
    if unnamed or disguised or text in _STACKED:
        raise _UnfaithfulError
    return _BLACKBOARD.get(text, text) if "MSBM" in font else text


def _require_same_ink(characters: list[_Character], image: Image.Image) -> None:
    """Every character must show, and nothing else may."""
    grey = np.array(image.convert("L"))
    areas = [
        np.s_[max(box.top - 2, 0) : max(box.bottom + 3, 0), max(box.left - 2, 0) : box.right + 3]
        for box in (character.box for character in characters)
    ]
    if not areas or not all((grey[area] < 200).any() for area in areas):
        raise _UnfaithfulError
    for area in areas:
        grey[area] = 255
    if (grey < 200).sum() > _STRAY_PIXELS:
        raise _UnfaithfulError


def _lines(characters: list[_Character]) -> list[list[_Character]]:
    lines = [[characters[0]]]
    for character in characters[1:]:
        first = lines[-1][0]
        drop = (character.baseline - first.baseline) / first.size
        if abs(drop) < 0.55:
            lines[-1].append(character)
        elif drop > 0.9:
            lines.append([character])
        else:  # columns, limits under an operator, or a matrix
            raise _UnfaithfulError
    return lines


def _row(line: list[_Character]) -> Row:
    first = line[0]

    def level(character: _Character) -> str:
        drop = (character.baseline - first.baseline) / first.size
        return "" if abs(drop) < 0.05 else "_" if drop > 0 else "^"

    text = ""
    for sign, grouped in groupby(line, level):
        run = list(grouped)
        if not sign:
            text += "".join(" " * character.spaced + character.text for character in run)
            continue
        if len({round(character.baseline) for character in run}) > 1 or run[0].size >= first.size:
            raise _UnfaithfulError  # scripts on scripts
        script = "".join(character.text for character in run)
        text += script if set(script) == {"′"} else f"{sign}{{{script}}}"
    for sign in "=≡∈⊆":
        for drawn in (_SLASH + sign, f"{_SLASH} {sign}"):
            text = text.replace(drawn, unicodedata.normalize("NFC", sign + _SLASH))
    if _SLASH in text or any(drawn in text.replace(" ", "") for drawn in ("/∈", "∈/")):
        raise _UnfaithfulError
    return Row(text.strip(), Box.around(character.box for character in line))
