"""How far a sum, a root, a function or a slash reaches in a row of factors and terms.

- A big operator takes the rest of its product, and further terms while they use its index.
- A function takes its brackets; with none, it takes the factors up to the next operator.
- `√` takes one factor.
- A slash takes the factors that follow it with no space between.

Where people disagree, as over `1/2x` and `√ab`, both readings are kept.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from leanside.notation.grammar.building import MalformedError, node, parts, ungrouped
from leanside.notation.grammar.factors import Factor
from leanside.notation.tokens import Kind, Token
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, Number, has_head, names_in, walk

Item = Factor | Token
"""A factor, or the sign between or before factors."""

_PRODUCTS = {"·": Head.MULTIPLY, "*": Head.MULTIPLY, "×": Head.CROSS, "∘": Head.COMPOSE}
_SUMS = {"+": Head.ADD, "-": Head.SUBTRACT, "±": Head.PLUS_MINUS}
_ONE_ARGUMENT = {"abs": Head.ABSOLUTE, "norm": Head.NORM, "transpose": Head.TRANSPOSE}
_EXTREMES = ("max", "min", "sup", "inf")
_MOST_ITEMS = 120


def total(items: Sequence[Expr | Token]) -> Expr:
    """Terms with their signs, added from the left."""
    if len(items) > 2 * _MOST_ITEMS:
        raise MalformedError(items[0].span, f"a sum can have at most {_MOST_ITEMS} terms")
    result: Expr | None = None
    signs: list[Token] = []
    for item in items:
        if isinstance(item, Token):
            signs.append(item)
            continue
        joining = signs.pop(0) if result is not None else None
        for sign in reversed(signs):
            item = _signed(sign, item)
        signs = []
        result = item if result is None or joining is None else _added(result, joining, item)
    assert result is not None
    return result


def _signed(sign: Token, term: Expr) -> Expr:
    if sign.text == "+":
        return replace(term, span=term.span.joined(sign.span))
    return node(Head.NEGATE if sign.text == "-" else Head.PLUS_MINUS, [term], also=sign.span)


def _added(left: Expr, sign: Token, term: Expr) -> Expr:
    return _absorbed(left, sign, term) or node(_SUMS[sign.text], [left, term])


def _absorbed(left: Expr, sign: Token, term: Expr) -> Expr | None:
    """`left` with the term moved inside the big operator that ends it, if it uses that index."""
    path: list[Node] = []
    while has_head(left, Head.BIG, Head.ADD, Head.SUBTRACT, Head.JUXTAPOSE, Head.MULTIPLY):
        assert isinstance(left, Node)
        path.append(left)
        left = left.args[-1]
    for depth, big in reversed(list(enumerate(path))):
        if big.head is Head.BIG and _belongs_under(big, term):
            rebuilt: Expr = node(_SUMS[sign.text], [big.args[-1], term])
            for outer in reversed(path[: depth + 1]):
                rebuilt = node(outer.head, [*outer.args[:-1], rebuilt], outer.word, outer.span)
            return rebuilt
    return None


def _belongs_under(big: Node, term: Expr) -> bool:
    if any(has_head(part, Head.BIG) for part in walk(term)):
        return False
    if big.word == "lim":
        return not has_head(big.args[-1], Head.GROUP)
    below = big.args[0]
    links = parts(below, Head.CHAIN)
    index = parts(links[0], Head.LINK)[len(links) > 1] if links else below
    return not {*names_in(index)}.isdisjoint(names_in(term))


def product(items: Sequence[Item]) -> Expr:
    """The factors and signs of one term."""
    if len(items) > _MOST_ITEMS:
        first = items[0]
        span = first.base.span if isinstance(first, Factor) else first.span
        raise MalformedError(span, f"a product can have at most {_MOST_ITEMS} factors")
    rest: list[Item] = []
    for item in reversed(items):
        if isinstance(item, Factor) and isinstance(item.base, Token):
            rest = _applied(item, item.base, rest)
        elif isinstance(item, Token) and item.kind is Kind.PLUS and isinstance(rest[0], Factor):
            rest[0] = Factor(_signed(item, rest[0].value()))
        else:
            rest.insert(0, item)
    return _multiplied(rest)


def _applied(operator: Factor, name: Token, rest: list[Item]) -> list[Item]:
    """The operator with as much of `rest` as it reaches, and then what is left."""
    if not rest or not isinstance(first := rest[0], Factor):
        raise MalformedError(name.span, f"“{name.text}” is applied to nothing")
    arguments = _arguments(first, name)
    if name.kind is Kind.BIG and (operator.scripts or not _lists_values(name, arguments)):
        return [Factor(_big(operator, name, _multiplied(rest)), glued=operator.glued)]
    if arguments:
        assert not isinstance(first.base, Token)
        call = node(Head.FUNCTION, arguments, name.text, name.span.joined(first.base.span))
        scripts = operator.scripts + first.scripts
        return [Factor(_called(call), scripts, operator.glued), *rest[1:]]
    if name.text in ("√", "sqrt"):
        return _root(operator, name, rest)
    reach = next((i for i, item in enumerate(rest) if i and _stops_function(item)), len(rest))
    call = node(Head.FUNCTION, [_multiplied(rest[:reach])], name.text, name.span)
    return [Factor(_called(call), operator.scripts, operator.glued), *rest[reach:]]


def _arguments(factor: Factor, function: Token) -> tuple[Expr, ...]:
    base = factor.base
    if isinstance(base, Token):
        return ()
    if factor.invisible:
        return (ungrouped(base),)
    if function.text in _EXTREMES and has_head(base, Head.SET, Head.SET_BUILDER):
        listed = parts(base, Head.SET)
        return listed or (base,)
    return parts(base, Head.GROUP) or parts(base, Head.TUPLE)


def _lists_values(name: Token, arguments: tuple[Expr, ...]) -> bool:
    """Whether this is `max(a, b)` or the maximum of a set, rather than one over an index."""
    of_set = len(arguments) == 1 and has_head(arguments[0], Head.SET_BUILDER)
    return name.text in _EXTREMES and (len(arguments) > 1 or of_set)


def _stops_function(item: Item) -> bool:
    return isinstance(item, Token) or (
        not isinstance(item.base, Token) and has_head(item.base, Head.FUNCTION, Head.BIG)
    )


def _called(call: Node) -> Expr:
    match call.word, call.args:
        case "√", _:
            return replace(call, word="sqrt")
        case word, (_,) if word in _ONE_ARGUMENT:
            return replace(call, head=_ONE_ARGUMENT[word], word="")
        case "norm", (vector, Number(order)) if order in (1, 2):
            return node(Head.NORM, [vector], str(order), call.span)
        case "inv", (matrix,):
            one = Number(Fraction(1), call.span)
            return node(Head.POWER, [matrix, node(Head.NEGATE, [one])], also=call.span)
    return call


def _root(operator: Factor, name: Token, rest: list[Item]) -> list[Item]:
    def root(items: list[Item]) -> Expr:
        return node(Head.FUNCTION, [_multiplied(items)], "sqrt", name.span)

    if len(rest) > 1 and _is_small_letter(rest[0]) and _is_small_letter(rest[1], glued=True):
        apart = _multiplied([Factor(root(rest[:1])), rest[1]])
        return [Factor(node(Head.EITHER, [root(rest[:2]), apart]), (), operator.glued), *rest[2:]]
    return [Factor(root(rest[:1]), operator.scripts, operator.glued), *rest[1:]]


def _is_small_letter(item: Item, glued: bool = False) -> bool:
    if isinstance(item, Token) or not isinstance(item.base, Name):
        return False
    return item.base.text.islower() and (item.glued or not glued)


def _big(operator: Factor, name: Token, body: Expr) -> Expr:
    below, above = operator.script("_") or BLANK, operator.script("^") or BLANK
    if len(operator.scripts) != (below != BLANK) + (above != BLANK):
        raise MalformedError(name.span, f"“{name.text}” takes one script below and one above")
    if above == BLANK and len(links := parts(below, Head.CHAIN)) == 1:
        index, listed = parts(links[0], Head.LINK, "=")[:2] or (BLANK, BLANK)
        bounds = parts(listed, Head.TUPLE, "")
        if len(bounds) == 3 and has_head(bounds[1], Head.ELLIPSIS):
            below, above = node(Head.CHAIN, [node(Head.LINK, [index, bounds[0]], "=")]), bounds[2]
    if name.text in _EXTREMES and len(elements := parts(body, Head.SET)) == 1:
        body = replace(elements[0], span=body.span)
    return node(Head.BIG, [below, above, body], name.text, name.span)


def _multiplied(items: Sequence[Item]) -> Expr:
    """Factors that are all values by now, combined from the left."""
    runs: list[list[Factor]] = [[]]
    signs: list[Token] = []
    for item in items:
        if isinstance(item, Token):
            signs.append(item)
            runs.append([])
        else:
            runs[-1].append(item)
    result = _side_by_side([factor.value() for factor in runs[0]])
    for sign, run in zip(signs, runs[1:], strict=True):
        result = _divided(result, run) if sign.text == "/" else _times(result, sign, run)
    return result


def _side_by_side(factors: Sequence[Expr]) -> Expr:
    return factors[0] if len(factors) == 1 else node(Head.JUXTAPOSE, factors)


def _times(left: Expr, sign: Token, run: list[Factor]) -> Expr:
    values = [factor.value() for factor in run]
    if sign.text == "over":
        raise MalformedError(sign.span, "\\over needs braces around the whole fraction")
    if sign.text == "choose":
        return node(Head.FUNCTION, [ungrouped(left), ungrouped(_side_by_side(values))], "binom")
    if sign.text == "∘" and len(values) == 2 and has_head(values[1], Head.GROUP):
        composed = node(Head.GROUP, [node(Head.COMPOSE, [left, values[0]])], "()")
        return node(Head.JUXTAPOSE, [composed, values[1]])
    return node(_PRODUCTS[sign.text], [left, _side_by_side(values)])


def _divided(numerator: Expr, run: list[Factor]) -> Expr:
    values = [factor.value() for factor in run]

    def reading(reach: int) -> Expr:
        denominator = _side_by_side(values[:reach])
        span = numerator.span.joined(denominator.span)
        quotient = node(Head.DIVIDE, [ungrouped(numerator), ungrouped(denominator)], also=span)
        return _side_by_side([quotient, *values[reach:]])

    apart = (i for i, f in enumerate(run) if i and (not f.glued or has_head(values[i], Head.BIG)))
    reach = next(apart, len(run))
    if reach > 1 and _may_be_coefficient(numerator, values[0], values[1]):
        return node(Head.EITHER, [reading(1), reading(reach)])
    return reading(reach)


def _may_be_coefficient(numerator: Expr, first: Expr, second: Expr) -> bool:
    """Whether some writers end the denominator at `first`: `1/2x`, `n/2(n+1)`, `1/n‖x‖`."""
    if isinstance(first, Number):
        return isinstance(numerator, Number) or has_head(second, Head.GROUP)
    measured = any(has_head(part, Head.NORM, Head.ABSOLUTE) for part in walk(second))
    return isinstance(numerator, Number) and (measured or has_head(first, Head.FUNCTION))
