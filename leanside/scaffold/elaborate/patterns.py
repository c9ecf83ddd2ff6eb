"""Finds the general term of `t₁, t₂, …, u`.

A candidate is `u` with an index in the place of one of its parts. It is tested on the terms before
the dots by value, with a fixed number for each letter, so that 1 and c count as c⁰ and c¹.
"""

import math
import operator
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, count
from typing import NamedTuple

from leanside.proof.expr import Expr, Head, Name, Node, Number, has_head, names_in, rewritten, walk
from leanside.scaffold.elaborate.syntax import number, ungrouped

_INDEX = Name("#")
_LARGEST_EXPONENT = 400
# Letters that may be exponents get small values, none of them near another or near its double.
_COUNTERS = {"n": 23, "k": 37, "m": 59, "j": 83, "i": 101, "N": 131, "r": 149, "p": 179}
_MOST_TERMS = 12
_LARGEST_TERM = 50
_MOST_PLACES = 5
_ARITHMETIC = {
    Head.ADD: operator.add,
    Head.SUBTRACT: operator.sub,
    Head.NEGATE: operator.neg,
    Head.GROUP: operator.pos,
    Head.MULTIPLY: operator.mul,
    Head.CROSS: operator.mul,
}
_INDEX_HEADS = frozenset({*_ARITHMETIC, Head.JUXTAPOSE, Head.POWER})


class Pattern(NamedTuple):
    term: Expr

    @staticmethod
    def of(term: Expr, index: Name) -> "Pattern":
        return Pattern(rewritten(term, lambda part: _INDEX if part == index else part))

    def at(self, index: Fraction) -> Fraction:
        return _value(self.term, index)


class Progression(NamedTuple):
    pattern: Pattern
    low: Expr
    high: Expr
    before: Sequence[Expr]  # the terms on either side that are not part of it
    after: Sequence[Expr]
    ambiguous: bool = False

    @property
    def length(self) -> Fraction:
        return _value(self.high) - _value(self.low)


def with_index(pattern: Pattern, index: Name) -> Expr:
    return rewritten(pattern.term, lambda part: index if part == _INDEX else part)


def progression(
    before: Sequence[Expr], after: Sequence[Expr], known: Sequence[Pattern]
) -> Progression | None:
    """The run that ends in `after[0]`. A pattern that is already in use is preferred."""
    last = ungrouped(after[0])
    if len(before) > _MOST_TERMS or any(_size(term) > _LARGEST_TERM for term in (*before, last)):
        return None
    for candidates in (_familiar(last, known), _generalisations(last)):
        found = [run for each in candidates if (run := _fitted(*each, before, after[1:]))]
        if found:
            best = min(
                found, key=lambda run: (len(run.before), run.length, _size(run.pattern.term))
            )
            rivals = {run.length for run in found if len(run.before) == len(best.before)}
            return best._replace(ambiguous=len(rivals) > 1)
    return None


def _size(expr: Expr) -> int:
    return sum(not has_head(part, Head.GROUP) for part in walk(expr))


def _familiar(last: Expr, known: Sequence[Pattern]) -> Iterator[tuple[Pattern, Expr]]:
    ends = [
        Node(head, (Name(letter), number(by))) if by else Name(letter)
        for letter in names_in(last)
        for head, by in ((Head.ADD, 0), (Head.ADD, 1), (Head.ADD, 2), (Head.SUBTRACT, 1))
    ]
    for pattern in known:
        yield from ((pattern, end) for end in ends if pattern.at(_value(end)) == _value(last))


def _generalisations(last: Expr) -> Iterator[tuple[Pattern, Expr]]:
    has_subscript = any(has_head(part, Head.SUBSCRIPT) for part in walk(last))
    for part in dict.fromkeys(walk(last)):
        if not _may_be_index(part) or has_head(part, Head.GROUP):
            continue
        if (
            not names_in(part)
            and names_in(last)
            and not has_subscript
            and not _is_exponent(part, last)
        ):
            continue
        places = range(min(sum(each == part for each in walk(last)), _MOST_PLACES))
        for size in reversed(places):
            for chosen in combinations(places, size + 1):
                yield Pattern(_replaced(last, part, chosen, count())), part


def _may_be_index(expr: Expr) -> bool:
    return all(not isinstance(p, Node) or p.head in _INDEX_HEADS for p in walk(expr))


def _is_exponent(part: Expr, whole: Expr) -> bool:
    return isinstance(whole, Node) and whole.head == Head.POWER and whole.args[1] == part


def _replaced(expr: Expr, part: Expr, chosen: Sequence[int], seen: Iterator[int]) -> Expr:
    if expr == part:
        return _INDEX if next(seen) in chosen else expr
    if not isinstance(expr, Node):
        return expr
    return replace(expr, args=tuple(_replaced(arg, part, chosen, seen) for arg in expr.args))


def _fitted(
    pattern: Pattern, high: Expr, before: Sequence[Expr], after: Sequence[Expr]
) -> Progression | None:
    for start, first in enumerate(before):
        if start and not (names_in(before[start - 1]) or names_in(first)):
            continue  # 1 + 3 + … + n is not 1 + (3 + 4 + … + n)
        for low in (*map(number, (1, 0, 2, 3)), *filter(_may_be_index, walk(first))):
            values = (pattern.at(_value(low) + step) for step in count())
            fits = all(
                _value(term) == value for term, value in zip(before[start:], values, strict=False)
            )
            comparable = {*names_in(low)} <= {*names_in(high)}
            ascends = _value(low) < _value(high) if comparable else bool(names_in(high))
            constant = pattern.at(_value(low)) == pattern.at(_value(high))
            if fits and ascends and not constant and _value(low).denominator == 1:
                return Progression(pattern, ungrouped(low), high, before[:start], after)
    return None


def _value(expr: Expr, index: Fraction = Fraction(0)) -> Fraction:
    """Exact for arithmetic; anything else gets a number that depends only on its parts' values."""
    if isinstance(expr, Number):
        return expr.value
    if isinstance(expr, Name):
        usual = _COUNTERS.get(expr.text) or 1000 + zlib.crc32(expr.text.encode())
        return index if expr == _INDEX else Fraction(usual)
    values = [_value(arg, index) for arg in expr.args]
    match expr.head, values:
        case head, _ if head in _ARITHMETIC:
            return Fraction(_ARITHMETIC[head](*values))  # type: ignore[operator]
        case Head.JUXTAPOSE, _:
            return Fraction(math.prod(values))
        case Head.DIVIDE, [top, bottom] if bottom:
            return top / bottom
        case Head.POWER, [base, power] if base and _is_small(abs(power)) and _is_short(base):
            return base ** int(power)
        case Head.FACTORIAL, [n] if _is_small(n):
            return Fraction(math.factorial(int(n)))
    digest = f"{expr.head}{expr.word}{[hash(value) for value in values]}"
    return Fraction(zlib.crc32(digest.encode()))


def _is_small(value: Fraction) -> bool:
    return value.denominator == 1 and 0 <= value <= _LARGEST_EXPONENT


def _is_short(value: Fraction) -> bool:
    return max(abs(value.numerator), value.denominator).bit_length() <= _LARGEST_EXPONENT
