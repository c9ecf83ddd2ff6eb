"""Reading print with Tesseract, which is quick but knows few mathematical signs."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import pytesseract
from PIL import Image

from leanside.errors import InputError, SetupError
from leanside.intake.engines.spelling import UNCLEAR, Piece, spell
from leanside.intake.pages.flow import reflow
from leanside.intake.pages.sheet import Sheet
from leanside.intake.transcript import Box, Row

_ONE_BLOCK = "--psm 6"
_SURE = 80
_MOST_SECONDS = 120


class _Word(NamedTuple):
    line: tuple[int, int, int]
    text: str
    confidence: float
    box: Box


class TesseractEngine:
    def read(self, sheet: Sheet, statement: str) -> list[Row]:
        lines = groupby(_words(sheet), lambda word: word.line)
        return reflow([_row(list(words)) for _, words in lines], sheet.page.height)


def _words(sheet: Sheet) -> Iterator[_Word]:
    try:
        table = pytesseract.image_to_data(
            Image.fromarray(sheet.grey), config=_ONE_BLOCK, timeout=_MOST_SECONDS
        )
    except pytesseract.TesseractNotFoundError as error:
        raise SetupError(
            "The program `tesseract` is not installed (on Debian: apt install tesseract-ocr)."
        ) from error
    except pytesseract.TesseractError as error:
        raise SetupError(f"Tesseract failed: {error.message}") from error
    except RuntimeError as error:
        raise InputError(f"Tesseract took too long over {sheet.name}.") from error
    for record in table.splitlines()[1:]:
        *numbers, confidence, text = record.split("\t")
        if text.strip():
            _, _, block, paragraph, line, _, left, top, width, height = map(int, numbers)
            box = Box(left, top, left + width, top + height)
            yield _Word((block, paragraph, line), text.strip(), float(confidence), box)


def _row(words: list[_Word]) -> Row:
    pieces = []
    for word in words:
        text = word.text.replace("—", "-")
        pieces += [Piece(" "), Piece(text, UNCLEAR if word.confidence < _SURE else "")]
    return spell(pieces, Box.around(word.box for word in words))
