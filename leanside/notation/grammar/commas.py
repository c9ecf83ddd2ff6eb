"""Which commas make a list, and which part one formula from the next.

`a, b ∈ ℤ` and `i = 1, …, n` are one formula each; `a = 1, b = 2` and the `i, x_i ≥ 0` of
"for each i, x_i ≥ 0" are two.
"""

from collections.abc import Sequence
from typing import NamedTuple

from leanside.notation.grammar.building import is_statement, node, parts
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, Number, has_head, names_in


class Setting(NamedTuple):
    """What the surrounding words say about a row of items."""

    first_is_taken: bool = False  # "dividing by n, x > 0"
    last_is_subject: bool = False  # "if n = 1, 2 divides"
    shares_equals: bool = False  # `i, j = 1` under a sum


class Gathered(NamedTuple):
    expr: Expr
    used: int  # how many items it was made from


def gather(items: Sequence[Expr], setting: Setting) -> list[Gathered]:
    """The items in order, with each list made into one expression."""
    found: list[Gathered] = []
    start = 0
    while start < len(items):
        end = start
        while end < len(items) and not is_statement(items[end]):
            end += 1
        subjects = items[start:end]
        if end == len(items):
            return found + _bare(subjects, setting)
        statement, count = _with_values(items, end, setting)
        listed = _listed_subjects(subjects, statement, setting, not found)
        found += _bare(subjects[: len(subjects) - listed], setting._replace(last_is_subject=False))
        if listed:
            statement = _with_side(statement, 0, subjects[-listed:])
        found.append(Gathered(statement, listed + count))
        start = end + count
    return found


def _links(expr: Expr) -> list[Node]:
    return [link for link in parts(expr, Head.CHAIN) if isinstance(link, Node)]


def _with_side(chain: Expr, side: int, others: Sequence[Expr]) -> Expr:
    """The chain with more items before its left side (0) or after its right side (1)."""
    links = _links(chain)
    link = links[-side]
    listed = [link.args[1], *others] if side else [*others, link.args[0]]
    args = [*link.args[:side], node(Head.TUPLE, listed), *link.args[side + 1 :]]
    links[-side] = node(Head.LINK, args, link.word, link.span)
    return node(Head.CHAIN, links)


def _with_values(items: Sequence[Expr], start: int, setting: Setting) -> Gathered:
    """The statement at `start`, with what follows if that continues it."""
    statement, links = items[start], _links(items[start])
    if len(links) != 1:
        return Gathered(statement, 1)
    end = start + 1
    if end < len(items) and (bounded := _shared_bounds(links[0], items[end])):
        return Gathered(bounded, 2)
    while end < len(items) and not is_statement(items[end]):
        end += 1
    values = list(items[start + 1 : end])
    dots = next((i for i, value in enumerate(values) if has_head(value, Head.ELLIPSIS)), None)
    if dots is not None:
        values = values[: dots + 2]
    else:
        values = values[: len(values) - (setting.last_is_subject and end == len(items))]
        if not all(_shape(value) == "number" for value in (links[0].args[1], *values)):
            values = []
    if not values or links[0].word not in ("=", "≡", "≠"):
        return Gathered(statement, 1)
    return Gathered(_with_side(statement, 1, values), 1 + len(values))


def _shared_bounds(lower: Node, following: Expr) -> Expr | None:
    """`1 ≤ i, j ≤ n`"""
    uppers = _links(following)
    if len(uppers) != 1 or not {lower.word, uppers[0].word} <= {"<", "≤"}:
        return None
    (least, first, *_), (second, most, *_) = lower.args, uppers[0].args
    names = {getattr(first, "text", ""), getattr(second, "text", "")} - {""}
    if _shape(least) != "number" or len(names) != 2 or names & {*names_in(most)}:
        return None
    both = node(Head.TUPLE, [first, second])
    below = node(Head.LINK, [least, both], lower.word)
    return node(Head.CHAIN, [below, node(Head.LINK, [both, most], uppers[0].word)])


def _shape(expr: Expr) -> str:
    """Items of a list look alike: all letters, all subscripted, all norms."""
    if isinstance(expr, Name):
        return "capital" if expr.text[0].isupper() else "letter"
    if isinstance(expr, Number) or any(isinstance(a, Number) for a in parts(expr, Head.NEGATE)):
        return "number"
    return "sum" if expr.head in (Head.ADD, Head.SUBTRACT) else expr.head


def _alike(items: Sequence[Expr]) -> bool:
    shapes = {_shape(item) for item in items}
    has_dots = Head.ELLIPSIS in shapes
    return has_dots or (len(shapes) == 1 and len(set(items)) == len(items))


def _listed_subjects(
    subjects: Sequence[Expr], statement: Expr, setting: Setting, first: bool
) -> int:
    """How many of the items before a statement share its relation."""
    links = _links(statement)
    if not subjects or not links or links[0].args[0] == BLANK:
        return 0
    left, right = links[0].args[:2]
    ranges = bool(parts(right, Head.TUPLE, ""))
    if links[0].word in ("=", "≡", "→") and not (setting.shares_equals or ranges):
        return 0
    for skipped in (0, 1):
        listed = subjects[skipped:]
        taken = skipped == 0 and first and setting.first_is_taken and len(listed) == 1
        if listed and not taken and _alike([*listed, left]) and right not in listed:
            mentioned = {item.text for item in listed if isinstance(item, Name)} & {
                *names_in(right)
            }
            return 0 if mentioned else len(listed)
    return 0


def _has_dots(items: Sequence[Expr]) -> bool:
    return any(has_head(item, Head.ELLIPSIS) for item in items)


def _bare(items: Sequence[Expr], setting: Setting) -> list[Gathered]:
    """Items with no relation among them: `x, y` in "for integers x, y"."""
    if len(items) > 1 and _has_dots(items):
        return [Gathered(node(Head.TUPLE, items), len(items))]
    listed = items[: len(items) - setting.last_is_subject]
    if len(listed) > 1 and _alike(listed):
        rest = [Gathered(item, 1) for item in items[len(listed) :]]
        return [Gathered(node(Head.TUPLE, listed), len(listed)), *rest]
    return [Gathered(item, 1) for item in items]
