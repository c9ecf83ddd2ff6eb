"""What an extractor hands over, whether it is the built-in reader or a model."""

from typing import Protocol

from leanside.logic.value import Value


class Statement(Value):
    text: str
    formula: str | None
    """In any spelling that the formula reader takes. None if the sentence was not understood."""


class Extraction(Value):
    key: dict[str, str]
    """What each symbol means, with no negation: `{"Wet(x)": "x is wet", "R": "it rains"}`."""
    statements: tuple[Statement, ...]
    conclusion: Statement | None = None


class Extractor(Protocol):
    def extract(self, passage: str, conclusion: str | None) -> Extraction:
        """Put every sentence of the passage, and the conclusion, in the same symbols."""
        ...
