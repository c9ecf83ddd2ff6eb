"""Turns sums, products, lists and chains that are written with dots into ones with an index.

1 + 3 + 5 + … + (2n − 1)   ->  ∑ (2i − 1) for i from 1 to n
λ₁ > … > λₙ                ->  λᵢ > λⱼ whenever 1 ≤ i < j ≤ n
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from leanside.proof.expr import BLANK, Expr, Head, Name, Node, Number, has_head, names_in, walk
from leanside.proof.span import Span
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.patterns import Pattern, Progression, progression, with_index
from leanside.scaffold.elaborate.syntax import LIST, links, unused_letter

_LISTS = frozenset({Head.TUPLE, Head.SET, Head.FUNCTION, Head.SAID})
_ORDERS = frozenset("<≤>≥=")


def without_dots(expr: Expr, known: tuple[Pattern, ...]) -> tuple[Expr, tuple[Pattern, ...], bool]:
    """The expression, the patterns known after it, and whether another pattern fits as well."""
    reader = _Dots(list(known), {*names_in(expr)})
    return reader.read(expr), tuple(dict.fromkeys(reader.known)), reader.guessed


def _is_dots(expr: Expr) -> bool:
    if isinstance(expr, Node) and expr.head == Head.NEGATE:
        return _is_dots(expr.args[0])
    if isinstance(expr, Node) and expr.head == Head.TUPLE and len(expr.args) == 1:
        return _is_dots(expr.args[0])
    return has_head(expr, Head.ELLIPSIS)


def _summands(expr: Expr) -> list[Expr]:
    found = []
    while isinstance(expr, Node) and expr.head in {Head.ADD, Head.SUBTRACT}:
        last = expr.args[1]
        found.append(last if expr.head == Head.ADD else Node(Head.NEGATE, (last,), span=last.span))
        expr = expr.args[0]
    return [expr, *reversed(found)]


def _factors(expr: Expr) -> list[Expr]:
    if isinstance(expr, Node) and (
        expr.head in {Head.MULTIPLY, Head.CROSS}
        or (expr.head == Head.JUXTAPOSE and any(map(_is_dots, expr.args)))
    ):
        return [factor for arg in expr.args for factor in _factors(arg)]
    return [expr]


def _operands(expr: Expr, head: Head) -> list[Expr]:
    if isinstance(expr, Node) and expr.head == head:
        return [operand for arg in expr.args for operand in _operands(arg, head)]
    return [expr]


def _joined(head: Head, parts: list[Expr], span: Span) -> Expr:
    return reduce(lambda a, b: Node(head, (a, b), span=span), parts)


def _link(left: Expr, word: str, right: Expr, span: Span) -> Node:
    return Node(Head.LINK, (left, right), word, span)


class _Dots:
    def __init__(self, known: list[Pattern], taken: set[str]) -> None:
        self.known, self.guessed = known, False
        self.index = Name(unused_letter(taken, "ijl"))
        self.second = Name(unused_letter({*taken, self.index.text}, "jl"))

    def read(self, expr: Expr) -> Expr:
        if not isinstance(expr, Node):
            return expr
        for head, word, parts in (
            (Head.ADD, "sum", _summands(expr)),
            (Head.MULTIPLY, "prod", _factors(expr)),
            (Head.UNION, "union", _operands(expr, Head.UNION)),
            (Head.INTERSECTION, "intersection", _operands(expr, Head.INTERSECTION)),
        ):
            if len(parts) > 1 and any(map(_is_dots, parts)):
                return _joined(head, self._folded(parts, word, expr.span), expr.span)
        if expr.head == Head.CHAIN and any(_is_dots(link.args[1]) for link in links(expr)):
            return self._chain(expr)
        if expr.head == Head.MATRIX and any(map(_is_dots, expr.args)):
            if all(isinstance(row, Node) and len(row.args) == 1 for row in expr.args):
                cells = tuple(row.args[0] for row in expr.args if isinstance(row, Node))
                return self.read(Node(Head.TUPLE, cells, "()", expr.span))
        elif expr.head in _LISTS and len(expr.args) > 1 and any(map(_is_dots, expr.args)):
            return replace(expr, args=tuple(self._folded(expr.args, LIST, expr.span)))
        self._note(expr)
        return replace(expr, args=tuple(map(self.read, expr.args)))

    def _note(self, expr: Node) -> None:
        """A later sum with dots may well be one that was written with ∑."""
        match expr:
            case Node(Head.BIG, (below, _, body), "sum" | "prod"):
                match links(below):
                    case [Node(_, (Name() as index, Number()), "=")] if index in walk(body):
                        self.known.append(Pattern.of(body, index))

    def _found(self, parts: Sequence[Expr], word: str, span: Span) -> Progression:
        place = next(place for place, part in enumerate(parts) if _is_dots(part))
        before = [self.read(part) for part in parts[:place]]
        after = [part if _is_dots(part) else self.read(part) for part in parts[place + 1 :]]
        if not before or not after or _is_dots(after[0]):
            raise Unclear("Write the first terms before the dots, and the last one after.", span)
        attempts = [(before, after)]
        if word == "prod" and len(after) > 1:  # 2·4⋯2n
            attempts.append((before, [Node(Head.JUXTAPOSE, tuple(after))]))
        if word in {"sum", "prod"}:
            attempts.append((after[::-1], before[::-1]))
        for first, last in attempts:
            if found := progression(first, last, self.known):
                self.guessed |= found.ambiguous
                self.known.append(found.pattern)
                return found
        raise Unclear("The pattern of the dots is not clear; give the general term.", span)

    def _folded(self, parts: Sequence[Expr], word: str, span: Span) -> list[Expr]:
        if len({part for part in parts if not _is_dots(part)}) == 1 and not _is_dots(parts[0]):
            self.guessed |= word != LIST  # c + … + c, as many times as there are entries
            return [Node(Head.BIG, (self.index, BLANK, self.read(parts[0])), word, span)]
        found = self._found(parts, word, span)
        below = _link(self.index, "=", found.low, span)
        body = with_index(found.pattern, self.index)
        whole = [*found.before, Node(Head.BIG, (below, found.high, body), word, span)]
        if any(map(_is_dots, found.after)):
            return self._folded([*whole, *found.after], word, span)
        return [*whole, *found.after]

    def _chain(self, chain: Node) -> Expr:
        steps, span = links(chain), chain.span
        sides = [steps[0].args[0], *(link.args[1] for link in steps)]
        place = next(place for place, side in enumerate(sides) if _is_dots(side))
        word = steps[place - 1].word
        if place == len(steps) or word != steps[place].word or word not in _ORDERS:
            raise Unclear("The pattern of the dots is not clear.", span)
        start = place - 1
        while start and steps[start - 1].word == word:
            start -= 1
        if not has_head(sides[place + 1], Head.SUBSCRIPT):  # the dots only stand for steps left out
            leap = _link(sides[place - 1], word, sides[place + 1], span)
            return self.read(replace(chain, args=(*steps[: place - 1], leap, *steps[place + 1 :])))
        found = self._found(sides[start : place + 2], LIST, span)
        i, j = self.index, self.second
        ends = [each for k in (i, j) for each in ((found.low, "≤", k), (k, "≤", found.high))]
        order = (*ends, (i, "<", j))
        condition = Node(Head.CHAIN, tuple(_link(a, sign, b, span) for a, sign, b in order))
        body = _link(with_index(found.pattern, i), word, with_index(found.pattern, j), span)
        pairs = Node(Head.FOR_ALL, (Node(Head.TUPLE, (i, j)), condition, body), span=span)
        rest = (*steps[: start + len(found.before)], *steps[place + 1 :])
        return Node(Head.AND, (pairs, *map(self.read, rest)), span=span)
