"""Settles the signs whose meaning depends on their partners, so that the grammar needs no guessing.

In `a | |b|` the first bar becomes a relation and the others brackets; `<x, y>` gets angle brackets;
`→` between statements becomes `⇒`. Afterwards a BAR is left only where it has no partner.
"""

from collections.abc import Iterator, Sequence

from leanside.notation.rewriting import Place, Rewrite, rewrite
from leanside.notation.tokens import (
    OPERAND_ENDS,
    OPERAND_STARTS,
    Kind,
    Token,
    at,
    grouped,
    partners,
)

_ENDS_A_SIDE = frozenset({Kind.RELATION, Kind.SEPARATOR, Kind.CONNECTIVE, Kind.QUANTIFIER})
_LIMITS = frozenset({"∞", "L", "ℓ", "-"})
_REACH = 80


def settle(tokens: Sequence[Token]) -> list[Token]:
    settled = rewrite(list(tokens), {Kind.RELATION: [_angle_brackets]})
    for bracket, level in _levels(settled):
        if bracket == "{":
            _find_such_that(settled, level)
        for side in _split(settled, level, _ENDS_A_SIDE):
            _pair_bars(settled, side)
        _read_arrows(settled, level)
    return rewrite(_double_bars(settled), {Kind.CLOSE: [_norm_order]})


def _angle_brackets(place: Place) -> Rewrite | None:
    if place[0].text != "<":
        return None
    ahead = place.ahead(1, _REACH)
    end = next((i for i, token in enumerate(ahead) if token.kind is Kind.RELATION), None)
    if end is None or ahead[end].text not in (">", "≥"):
        return None
    inside, closing, after = ahead[:end], ahead[end], place[end + 2]
    depth = commas = 0
    for token in inside:
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        commas += depth == 0 and token.text == ","
    compares = after.kind in OPERAND_STARTS or closing.text == "≥"
    tight = not place[0].glued and inside[0:1] and inside[0].glued and closing.glued
    if commas != 1 or (place[-1].kind in OPERAND_ENDS and compares and not tight):
        return None
    if after.kind is Kind.PLUS and not closing.glued and place[-1].kind in OPERAND_ENDS:
        return None
    equals = [closing.read_as(Kind.RELATION, "=")] if closing.text == "≥" else []
    opening = place[0].read_as(Kind.OPEN, "⟨")
    return Rewrite(end + 2, [opening, *inside, closing.read_as(Kind.CLOSE, "⟩"), *equals])


def _levels(tokens: list[Token]) -> list[tuple[str, list[int]]]:
    """For each bracket and for the whole, the positions that lie directly inside it."""
    levels: list[tuple[str, list[int]]] = [("", [])]
    stack = [levels[0]]
    for index, token in enumerate(tokens):
        if token.kind is Kind.CLOSE and len(stack) > 1:
            stack.pop()
        stack[-1][1].append(index)
        if token.kind is Kind.OPEN:
            levels.append((token.text, []))
            stack.append(levels[-1])
    return levels


def _split(tokens: list[Token], level: list[int], kinds: frozenset[Kind]) -> Iterator[list[int]]:
    part: list[int] = []
    for index in level:
        if tokens[index].kind in kinds:
            yield part
            part = []
        else:
            part.append(index)
    yield part


def _find_such_that(tokens: list[Token], level: list[int]) -> None:
    """In set braces with no colon, the first bar that pairs with none separates."""
    if any(tokens[index].text == ":" for index in level):
        return
    open_bars = 0
    for index in level:
        token, before = tokens[index], tokens[index - 1]
        between = before.kind in OPERAND_ENDS and token.space is at(tokens, index + 1).space
        if token.text == "∣" or (token.text == "|" and between and open_bars % 2 == 0):
            tokens[index] = token.read_as(Kind.SEPARATOR, ":")
            return
        open_bars += token.text == "|"


def _pair_bars(tokens: list[Token], side: list[int]) -> None:
    plain = [index for index in side if tokens[index].text == "|"]
    for index in _dividing_bars(tokens, plain):
        tokens[index] = tokens[index].read_as(Kind.RELATION, "∣")
    unclosed: list[int] = []
    for index in side:
        bar = tokens[index]
        if bar.kind is not Kind.BAR:
            continue
        bracket = "abs" if bar.text[0] == "|" else "norm"
        can_close = bool(unclosed) and tokens[unclosed[-1]].text == bracket
        if can_close and _faces_left(tokens, index, unclosed[-1]):
            unclosed.pop()
            tokens[index] = bar.read_as(Kind.CLOSE, bracket)
        else:
            unclosed.append(index)
            tokens[index] = bar.read_as(Kind.OPEN, bracket)
    for index in unclosed:
        tokens[index] = tokens[index].read_as(Kind.BAR, "|")


def _dividing_bars(tokens: list[Token], bars: list[int]) -> list[int]:
    """The bars that mean "divides": one of an odd number, or all of `a | b | c`."""
    between = [
        index
        for index in bars
        if at(tokens, index - 1).kind in OPERAND_ENDS
        and at(tokens, index + 1).kind in OPERAND_STARTS | {Kind.PLUS}
    ]
    spaced = [index for index in between if not (tokens[index].glued or tokens[index + 1].glued)]
    if len(spaced) == len(bars) and (len(bars) == 1 or not tokens[0].region):
        return spaced
    if len(bars) % 2 == 0:
        return []
    outside = set(bars[::2])
    return [index for index in spaced + between if index in outside][:1]


def _faces_left(tokens: list[Token], index: int, opening: int) -> bool:
    bar, before, after = tokens[index], tokens[index - 1], at(tokens, index + 1)
    if len(bar.text) == 2:
        return bar.text[1] == ")"
    if before.kind not in OPERAND_ENDS and not (before.kind is Kind.TIMES and index == opening + 2):
        return False
    hugs_next = not bar.glued and after.glued and after.kind in OPERAND_STARTS - {Kind.BAR}
    return not (hugs_next and tokens[opening + 1].glued)


def _double_bars(tokens: list[Token]) -> list[Token]:
    """Bars directly inside bars are a keyboard norm."""
    partner, merged = partners(tokens), list(tokens)
    inner: set[int] = set()
    for index, token in enumerate(tokens):
        end, following = partner.get(index, 0), at(tokens, index + 1)
        doubled = token.text == following.text == "abs" and partner.get(index + 1) == end - 1
        if doubled and end > index and following.glued and index not in inner:
            merged[index] = token.read_as(Kind.OPEN, "norm")
            merged[end] = tokens[end].read_as(Kind.CLOSE, "norm")
            inner |= {index + 1, end - 1}
    return [token for index, token in enumerate(merged) if index not in inner]


def _norm_order(place: Place) -> Rewrite | None:
    """Unicode has no subscript ∞ or F, so they are written straight after the bars."""
    order = place[1]
    if place[0].text == "norm" and order.glued and order.text in ("∞", "F", "1", "2"):
        return Rewrite(2, [place[0], order.read_as(Kind.SCRIPT, "_"), *grouped([order])])
    return None


def _read_arrows(tokens: list[Token], level: list[int]) -> None:
    for clause in _split(tokens, level, frozenset({Kind.SEPARATOR})):
        arrows = [index for index in clause if tokens[index].is_sign("→")]
        if not arrows:
            continue
        stating = [
            index
            for index in clause
            if tokens[index].kind in (Kind.RELATION, Kind.CONNECTIVE, Kind.NOT)
            and tokens[index].text != "→"
        ]
        for index in arrows:
            after = at(tokens, index + 1)
            tends = index < clause[-1] and (after.kind is Kind.NUMBER or after.text in _LIMITS)
            joins = bool(stating) and (stating[-1] > index or not tends)
            predicate = after.text in ("P", "Q") and at(tokens, index + 2).text == "("
            if joins or predicate or index in (clause[0], clause[-1]):
                tokens[index] = tokens[index].read_as(Kind.CONNECTIVE, "⇒")
