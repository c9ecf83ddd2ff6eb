"""The offline default: rapidocr's networks, with the layout of formulas worked out from the ink."""

from leanside.intake.engines.handwritten import read_handwriting
from leanside.intake.engines.printed import read_print
from leanside.intake.engines.ranking import problem_symbols
from leanside.intake.pages.sheet import Sheet
from leanside.intake.transcript import Row


class RapidEngine:
    def read(self, sheet: Sheet, statement: str) -> list[Row]:
        symbols = problem_symbols(statement)
        return read_print(sheet, symbols) or read_handwriting(sheet, symbols)
