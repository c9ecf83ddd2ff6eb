"""What a pair of brackets and its contents mean: a group, a tuple, a set, a norm, a matrix."""

from collections.abc import Sequence
from dataclasses import replace

from leanside.notation.grammar.building import MalformedError, is_statement, node, parts
from leanside.notation.grammar.commas import Setting, gather
from leanside.notation.tokens import GROUP, Kind, Token
from leanside.proof.expr import BLANK, Expr, Head, Node, Number, has_head, names_in
from leanside.proof.span import Span

Content = Sequence[Expr | Token]
"""Expressions and the separators between them."""

_CLOSERS = {"(": ")]", "[": ")]", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"}
_AROUND_ONE = {
    "abs": (Head.ABSOLUTE, ""),
    "norm": (Head.NORM, ""),
    "⌊": (Head.FUNCTION, "floor"),
    "⌈": (Head.FUNCTION, "ceil"),
}


def enclosed(opening: Token, content: Content, closing: Token) -> Expr:
    span, bracket = opening.span.joined(closing.span), opening.text
    if closing.text not in _CLOSERS.get(bracket, bracket):
        raise MalformedError(closing.span, "this bracket does not match the one that it closes")
    if bracket == "{":
        return _set(content, span)
    if bracket == "cases":
        return _piecewise(content, span)
    if bracket == "matrix" or (bracket in "([" and len(_split(content, ";")) > 1):
        return _matrix(content, span)
    items = _items(content, span)
    if bracket in _AROUND_ONE and len(items) == 1:
        return node(_AROUND_ONE[bracket][0], items, _AROUND_ONE[bracket][1], span)
    if bracket == "⟨" and len(items) == 2:
        return node(Head.INNER, items, also=span)
    if bracket == GROUP:
        return replace(_together(items), span=span)
    if bracket in "([":
        return _round_or_square(items, bracket + closing.text, span)
    raise MalformedError(span, "these brackets hold the wrong number of items")


def _split(content: Content, *separators: str) -> list[list[Expr | Token]]:
    found: list[list[Expr | Token]] = [[]]
    for item in content:
        if isinstance(item, Token) and item.kind is Kind.SEPARATOR and item.text in separators:
            found.append([])
        else:
            found[-1].append(item)
    return found


def _items(content: Content, span: Span) -> list[Expr]:
    """Expressions with one comma between each and the next."""
    items = []
    for part in _split(content, ","):
        if len(part) != 1 or isinstance(part[0], Token):
            raise MalformedError(span, "something is missing inside these brackets")
        items.append(part[0])
    return items


def _together(items: Sequence[Expr]) -> Expr:
    """One expression for `i, j`, for `i, j = 1`, or for several conditions."""
    if len(items) == 1 or not any(is_statement(item) for item in items):
        return items[0] if len(items) == 1 else node(Head.TUPLE, items)
    gathered = [found.expr for found in gather(items, Setting(shares_equals=True))]
    conditions = [expr for expr in gathered if is_statement(expr)]
    # In `i, j, i ≠ j` the condition names the indices again.
    if {*names_in(node(Head.TUPLE, gathered))} - {*names_in(node(Head.AND, conditions))}:
        return node(Head.TUPLE, gathered)
    return conditions[0] if len(conditions) == 1 else node(Head.AND, conditions)


def _round_or_square(items: list[Expr], brackets: str, span: Span) -> Expr:
    if any(is_statement(item) for item in items):
        items = [_together(items)]
    if len(items) > 1:
        rows = [parts(item, Head.TUPLE, "[]") or parts(item, Head.GROUP, "[]") for item in items]
        if brackets == "[]" and all(rows):
            return node(Head.MATRIX, [node(Head.TUPLE, row) for row in rows], also=span)
        return node(Head.TUPLE, items, brackets, span)
    if brackets not in ("()", "[]"):
        raise MalformedError(span, "these brackets do not match")
    if has_head(items[0], Head.MATRIX) or parts(items[0], Head.FUNCTION, "binom"):
        return replace(items[0], span=span)
    cells = parts(items[0], Head.JUXTAPOSE)
    numbers = all(isinstance(cell, Number) for cell in cells)
    if brackets == "[]" and cells and (numbers or any(has_head(c, Head.ELLIPSIS) for c in cells)):
        return node(Head.MATRIX, [node(Head.TUPLE, cells)], also=span)
    return node(Head.GROUP, items, brackets, span)


def _set(content: Content, span: Span) -> Expr:
    element, *conditions = _split(content, ":")
    if not conditions:
        return node(Head.SET, _items(content, span) if content else [], also=span)
    if len(conditions) > 1:
        raise MalformedError(span, "a set can have only one colon")
    sides = [_together(_items(side, span)) for side in (element, conditions[0])]
    return node(Head.SET_BUILDER, sides, also=span)


def _matrix(content: Content, span: Span) -> Expr:
    rows: list[Node] = []
    for row in filter(None, _split(content, "row", ";")):
        cells = [cell for column in _split(row, "&") for cell in _items(column, span)]
        spaced = len(cells) == 1 and any(isinstance(i, Token) and i.text == ";" for i in content)
        rows.append(node(Head.TUPLE, (spaced and parts(cells[0], Head.JUXTAPOSE)) or cells))
    if len({len(row.args) for row in rows}) != 1:
        raise MalformedError(span, "the rows of this matrix differ in length")
    return node(Head.MATRIX, rows, also=span)


def _piecewise(content: Content, span: Span) -> Expr:
    branches: list[Expr] = []
    for row in filter(None, _split(content, "row")):
        cells = [item for item in row if not isinstance(item, Token)]
        if not cells or is_statement(cells[0]):
            raise MalformedError(span, "each case needs a value and then a condition")
        branches += [cells[0], _together(cells[1:]) if cells[1:] else BLANK]
    return node(Head.PIECEWISE, branches, also=span)
