"""Where the binder of a `∀` or `∃` ends, and how far its body reaches.

`∀ε > 0 ∃δ: P` becomes `∀ {ε > 0} {∃ {δ} {P}}`: a body runs to the end of its brackets.
"""

from collections.abc import Sequence

from leanside.notation.grammar.building import MalformedError, node, parts
from leanside.notation.tokens import (
    GROUP,
    OPERAND_ENDS,
    OPERAND_STARTS,
    Kind,
    Space,
    Token,
    at,
    grouped,
)
from leanside.proof.expr import BLANK, Expr, Head, Name

_LONGEST_BINDER = 60
_AFTER_A_BINDER = frozenset({Kind.QUANTIFIER, Kind.CONNECTIVE, Kind.NOT, Kind.SEPARATOR})


def binder_end(tokens: Sequence[Token], start: int) -> int:
    """The position after the names, and their condition, that begin at `start`."""
    depth, conditioned = 0, False
    end = min(len(tokens), start + _LONGEST_BINDER)
    for index in range(start, end):
        token, before = tokens[index], at(tokens, index - 1)
        if depth == 0:
            if token.text == "," and not conditioned and _lists_another(tokens, start, index):
                continue
            after_operand = before.kind in OPERAND_ENDS and token.kind in OPERAND_STARTS
            begins_body = after_operand and (not token.glued or not conditioned)
            if token.kind in _AFTER_A_BINDER or token.kind is Kind.CLOSE or begins_body:
                return index
            conditioned |= token.kind is Kind.RELATION
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
    return end


def _lists_another(tokens: Sequence[Token], start: int, comma: int) -> bool:
    """True of the comma in `∀a, b ∈ X`, but not of those in `∀x, x > 0` and `∀i, x_i > 0`."""
    name, subscripted = at(tokens, comma + 1), at(tokens, comma + 2).text == "_"
    after = at(tokens, comma + (6 if subscripted else 2))
    if name.kind is not Kind.NAME or subscripted != (at(tokens, start + 1).text == "_"):
        return False
    repeated = not subscripted and any(t.text == name.text for t in tokens[start:comma])
    applied = after.glued and after.kind in OPERAND_STARTS
    continues = after.kind in (Kind.PLUS, Kind.TIMES, Kind.SCRIPT) or after.text in ("=", "∣")
    return not (repeated or applied or continues)


def bracket_quantifiers(tokens: Sequence[Token]) -> list[Token]:
    done: list[Token] = []
    bodies = [0]  # for each open bracket, how many bodies end with it
    index = 0
    while index < len(tokens):
        token = tokens[index]
        index += 1
        if token.kind is Kind.CLOSE and len(bodies) > 1:
            done += [done[-1].read_as(Kind.CLOSE, GROUP)] * bodies.pop()
        done.append(token)
        if token.kind is Kind.OPEN:
            bodies.append(0)
        elif token.kind is Kind.QUANTIFIER and (end := binder_end(tokens, index)) > index:
            done += grouped(tokens[index:end])
            index = end + at(tokens, end).is_sign(",", ":")
            if index < len(tokens) and tokens[index].kind is not Kind.CLOSE:
                done.append(tokens[index].read_as(Kind.OPEN, GROUP)._replace(space=Space.NONE))
                bodies[-1] += 1
    return done + [done[-1].read_as(Kind.CLOSE, GROUP)] * bodies[0]


def quantified(sign: Token, binder: Expr, body: Expr) -> Expr:
    links = parts(binder, Head.CHAIN)
    bound = parts(links[0], Head.LINK)[len(links) > 1] if links else binder
    names = parts(bound, Head.TUPLE, "") or (bound,)
    if not all(isinstance(name, Name) or parts(name, Head.SUBSCRIPT) for name in names):
        raise MalformedError(binder.span, "a quantifier must be followed by letters")
    args = [node(Head.TUPLE, names), binder if links else BLANK, body]
    if sign.text != "∀":
        exists = node(Head.EXISTS, args, "unique" if sign.text == "∃!" else "", sign.span)
        return node(Head.NOT, [exists]) if sign.text == "∄" else exists
    if body == BLANK:
        raise MalformedError(sign.span, "nothing is said of these letters")
    return node(Head.FOR_ALL, args, also=sign.span)
