"""Which letters a sum, product or maximum runs over, going by what is written under it."""

from leanside.proof.expr import Expr, Head, Name, Node, has_head, names_in, walk
from leanside.proof.span import Span
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.syntax import index_names, is_blank, items, links, ungrouped


def indices(ctx: Context, below: Expr, body: Expr, span: Span) -> tuple[list[str], list[Expr]]:
    """The letters that run, and the conditions on them."""
    if is_blank(below):
        return _unstated(ctx, body), []
    parts = items(ungrouped(below))
    if isinstance(below, Node) and below.head in {Head.AND, Head.JUXTAPOSE}:
        parts = below.args
    letters = [part.text for part in parts if isinstance(part, Name)]
    conditions: list[Expr] = [part for part in parts if not isinstance(part, Name)]
    for condition in filter(links, conditions):
        letters += _running(ctx, condition, body, first=not letters)
    if not letters:
        raise Unclear("It is not clear which letter runs here.", span)
    return list(dict.fromkeys(letters)), conditions


def _unstated(ctx: Context, body: Expr) -> list[str]:
    """The subscripts that nothing else binds; new letters if there are any."""
    inner = [p.args[0] for p in walk(body) if isinstance(p, Node) and p.head == Head.BIG]
    taken = {*ctx.bound, *(name for below in inner for name in names_in(below)[:1])}
    letters = [name for name in index_names(body) if name not in taken]
    return [name for name in letters if not ctx.lookup(name)] or letters[:2] or ["i"]


def _running(ctx: Context, condition: Expr, body: Expr, *, first: bool) -> list[str]:
    chain = links(condition)
    places = [chain[0].args[0], *(link.args[1] for link in chain)]
    if len(chain) > 1:  # 1 ≤ i < j ≤ n, or i < j ≤ n
        return _letters(places[0 if _runs(ctx, places[0], body) else 1 : -1])
    leading = _letters(places[:1])
    if not leading:  # ‖x‖ = 1
        new = [name for name in names_in(condition) if ctx.is_free(name) and name in names_in(body)]
        return new or (names_in(places[0])[:1] if first else [])
    if chain[0].word in {"=", "∈"}:
        return leading
    others = [name for name in _letters(places[1:]) if name in index_names(body)]  # i ≠ j
    return [*(leading if first else []), *filter(ctx.is_free, (*leading, *others))]


def _runs(ctx: Context, place: Expr, body: Expr) -> bool:
    is_new = isinstance(place, Name) and place.text in names_in(body) and ctx.is_free(place.text)
    return is_new or has_head(place, Head.TUPLE)


def _letters(places: list[Expr]) -> list[str]:
    return [item.text for place in places for item in items(place) if isinstance(item, Name)]
