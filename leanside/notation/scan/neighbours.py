"""What the rules for keyboard mathematics ask about the tokens around a place."""

from leanside.notation.rewriting import Place
from leanside.notation.tokens import (
    PROSE,
    Kind,
    Token,
)

_SETS = frozenset("ℝℤℕℚℂ𝕊∅𝒫")
CLAUSE_ENDS = PROSE | {Kind.SEPARATOR, Kind.CONNECTIVE, Kind.QUANTIFIER}
REACH = 60


def clause_before(place: Place) -> list[Token]:
    """The mathematics that leads up to here, back to a word or a comma outside brackets."""
    found: list[Token] = []
    depth = 0
    for token in reversed(place.done[-REACH:]):
        depth += (token.kind is Kind.CLOSE) - (token.kind is Kind.OPEN)
        if token.kind in PROSE or depth < 0 or (depth == 0 and token.kind in CLAUSE_ENDS):
            break
        if depth == 0:
            found.append(token)
    return found


def clause_after(place: Place, start: int = 1) -> list[Token]:
    ahead = place.ahead(start, REACH)
    return ahead[: next((i for i, t in enumerate(ahead) if t.kind in CLAUSE_ENDS), len(ahead))]


def after_scripts(place: Place) -> int:
    """The offset of the first token after this one's scripts."""
    offset = 1
    while place[offset].kind is Kind.SCRIPT and offset < REACH:
        offset += 2
        depth = int(place[offset - 1].kind is Kind.OPEN)
        while depth and offset < REACH:
            depth += (place[offset].kind is Kind.OPEN) - (place[offset].kind is Kind.CLOSE)
            offset += 1
    return offset


def range_tokens(dots: Token) -> list[Token]:
    comma = dots.read_as(Kind.SEPARATOR, ",")
    return [comma, dots.read_as(Kind.DOTS, "…"), comma]


def is_set_like(token: Token) -> bool:
    return token.kind is Kind.NAME and (token.text[0] in _SETS or "A" <= token.text[0] <= "Z")
