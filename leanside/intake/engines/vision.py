"""Reading with a vision model, which copies the page as plain text with LaTeX.

The reply is not JSON, where a singly escaped `\\neq` would turn into a line break. The model is
given the problem's letters and signs but not its statement, which would invite it to repair.
"""

import io
import re

from jinja2 import StrictUndefined, Template
from PIL import Image

from leanside.intake.engines import VisionModel
from leanside.intake.engines.ranking import problem_symbols
from leanside.intake.engines.spelling import UNCLEAR, Piece, spell
from leanside.intake.pages.sheet import Sheet
from leanside.intake.transcript import Row
from leanside.resources import data_folder

_LONGEST_SIDE = 2000  # endpoints shrink or refuse anything larger
_NOTHING = "NO WRITING"
_TRANSCRIPT = re.compile(r"<transcript>(.*?)(?:</transcript>|\Z)", re.DOTALL)
_FENCE = re.compile(r"^```\w*\s*$", re.MULTILINE)
_DOUBTFUL = re.compile(r"⟦([^⟦⟧]*)⟧")


class VisionEngine:
    def __init__(self, model: VisionModel) -> None:
        self._model = model

    def read(self, sheet: Sheet, statement: str) -> list[Row]:
        source = (data_folder("prompts") / "transcribe.j2").read_text("utf-8")
        template = Template(source, undefined=StrictUndefined, trim_blocks=True)
        prompt = template.render(symbols=sorted(problem_symbols(statement)), nothing=_NOTHING)
        reply = self._model.look(prompt, _shrunk(sheet.page.jpeg))
        tagged = _TRANSCRIPT.findall(reply)
        text = _FENCE.sub("", tagged[-1] if tagged else reply).strip()
        if text.rstrip(".") in ("", _NOTHING):
            return []
        return [_row(line) for line in text.splitlines()]


def _shrunk(jpeg: bytes) -> bytes:
    image = Image.open(io.BytesIO(jpeg))
    if max(image.size) <= _LONGEST_SIDE:
        return jpeg
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    image.save(smaller := io.BytesIO(), "JPEG", quality=90)
    return smaller.getvalue()


def _row(line: str) -> Row:
    parts = enumerate(_DOUBTFUL.split(line))  # the marked parts are the odd ones
    return spell((Piece(part or "?", UNCLEAR) if i % 2 else Piece(part) for i, part in parts), None)
