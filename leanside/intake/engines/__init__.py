"""Engines: from an upright sheet to its rows of text.

    choose_engine("tesseract").read(sheet, statement)  ->  [Row("Let n = 2k + 1.", box), …]

An engine sees the page and the problem's statement. It never learns whether a step is true.
"""

from enum import StrEnum, auto
from typing import TYPE_CHECKING, Protocol

from leanside.errors import SetupError

if TYPE_CHECKING:
    from leanside.intake.pages.sheet import Sheet
    from leanside.intake.transcript import Row


class Engine(Protocol):
    def read(self, sheet: "Sheet", statement: str) -> "list[Row]":
        """The lines of the sheet in reading order, or none if nothing can be read."""


class VisionModel(Protocol):
    def look(self, prompt: str, jpeg: bytes) -> str:
        """The whole reply. Raises a `LeanSideError` if there is none, or it is cut short."""


class EngineName(StrEnum):
    RAPIDOCR = auto()
    TESSERACT = auto()
    VISION = auto()


def choose_engine(name: str | None = None, model: VisionModel | None = None) -> Engine:
    """The engine of this name; by default the vision model if there is one, or else rapidocr."""
    match name or (EngineName.VISION if model else EngineName.RAPIDOCR):
        case EngineName.RAPIDOCR:
            from leanside.intake.engines.rapid import RapidEngine

            return RapidEngine()
        case EngineName.TESSERACT:
            from leanside.intake.engines.tesseract import TesseractEngine

            return TesseractEngine()
        case EngineName.VISION if model:
            from leanside.intake.engines.vision import VisionEngine

            return VisionEngine(model)
        case EngineName.VISION:
            raise SetupError("The vision engine needs a model, and none is configured.")
    raise SetupError(f"There is no engine {name!r}. The engines are: {', '.join(EngineName)}.")
