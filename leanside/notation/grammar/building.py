"""Small tools for making and inspecting expressions while a formula is parsed."""

from collections.abc import Sequence

from leanside.proof.expr import Expr, Head, Node
from leanside.proof.span import NOWHERE, Span

_MAX_HEIGHT = 150
_STATEMENTS = frozenset(
    {Head.CHAIN, Head.NOT, Head.AND, Head.OR, Head.IMPLIES, Head.IFF, Head.FOR_ALL, Head.EXISTS}
    | {Head.MAPS, Head.SAID}
)


class MalformedError(Exception):
    """A formula cannot be read. It never leaves this package: it becomes a `BadFormula`."""

    def __init__(self, obstacle: Span, reason: str) -> None:
        super().__init__(reason)
        self.obstacle, self.reason = obstacle, reason


def node(head: Head, args: Sequence[Expr], word: str = "", also: Span = NOWHERE) -> Node:
    """A node whose span covers its arguments, and `also`."""
    spans = [span for span in (also, *(arg.span for arg in args)) if span != NOWHERE] or [NOWHERE]
    span = Span(min(span.start for span in spans), max(span.end for span in spans))
    return Node(head, tuple(args), word, span)


def parts(expr: Expr, head: Head, word: str | None = None) -> tuple[Expr, ...]:
    """The arguments, if the expression has this head (and word); otherwise nothing."""
    matches = isinstance(expr, Node) and expr.head is head and word in (None, expr.word)
    return expr.args if isinstance(expr, Node) and matches else ()


def ungrouped(expr: Expr) -> Expr:
    """Without the brackets that a keyboard needs around a numerator or an exponent."""
    inside = parts(expr, Head.GROUP)
    return inside[0] if inside else expr


def is_statement(expr: Expr) -> bool:
    while inside := parts(expr, Head.GROUP):
        expr = inside[0]
    return isinstance(expr, Node) and expr.head in _STATEMENTS


def check_size(expr: Expr, most_nodes: int) -> None:
    """Later stages walk expressions recursively, and visit twice a side that two links share."""
    level, nodes = [expr], 0
    for _ in range(_MAX_HEIGHT):
        level = [arg for part in level if isinstance(part, Node) for arg in part.args]
        nodes += len(level)
        if not level:
            return
        if nodes > most_nodes:
            break
    raise MalformedError(expr.span, "this formula is too long to check; split it up")
