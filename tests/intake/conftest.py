import pytest

from leanside.notation.outline import outline_pieces
from leanside.notation.pieces import Break
from leanside.notation.reader import read_pieces


@pytest.fixture
def meaning():
    """A text's words and formulas, whatever their spelling and layout."""
    return lambda text: outline_pieces(p for p in read_pieces(text) if not isinstance(p, Break))
