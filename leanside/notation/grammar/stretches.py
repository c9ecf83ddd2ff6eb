"""Cuts a stretch of mathematics with no words in it into formulas and the marks between them.

`a|b, k ∈ ℤ ⇒ x` becomes Formula Mark Formula Mark Formula. A connective stays inside a formula only
when the words on either side cannot be part of what it connects.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from leanside.notation import english
from leanside.notation.grammar.brackets import settle
from leanside.notation.grammar.building import MalformedError, is_statement, parts
from leanside.notation.grammar.commas import Setting, gather
from leanside.notation.grammar.formula import parse
from leanside.notation.grammar.quantifiers import binder_end
from leanside.notation.pieces import BadFormula, Break, Formula, Gap, Mark, Piece
from leanside.notation.tokens import (
    EDGE,
    OPERAND_ENDS,
    OPERAND_STARTS,
    PROSE,
    Kind,
    Mode,
    Space,
    Token,
    at,
    outermost,
    span_of,
)
from leanside.proof.expr import Expr, Head, Name, Node, has_head
from leanside.proof.span import Span

_CONNECTED = (Head.IMPLIES, Head.IFF, Head.AND, Head.OR)
_SIGN_NAMES = {"abs": "|", "norm": "‖", "==": "="}


class Around(NamedTuple):
    """The two tokens before a stretch and the two after it, in the order of the text."""

    before: tuple[Token, Token] = (EDGE, EDGE)
    after: tuple[Token, Token] = (EDGE, EDGE)

    def within(self, tokens: Sequence[Token], start: int, end: int) -> "Around":
        """What is around a part of the stretch."""
        *_, second_last, last = (*self.before, *tokens[max(start - 2, 0) : start])
        first, second, *_ = (*tokens[end : end + 2], *self.after)
        return Around((second_last, last), (first, second))


def read_stretch(tokens: Sequence[Token], around: Around) -> Iterator[Piece]:
    tokens = settle(tokens)
    for start, end in pairwise([0, *_seams(tokens, around), len(tokens)]):
        if start and tokens[start].space is Space.WIDE:
            gap = sorted((tokens[start - 1].span.end, tokens[start].span.start))
            yield Break(Gap.WIDE, Span(*gap))
        yield from _quantified(tokens[start:end], around.within(tokens, start, end))


def _seams(tokens: Sequence[Token], around: Around) -> Iterator[int]:
    """Where one formula ends and the next begins with only space between them."""
    head = _head_length(tokens, around.before[1])
    for index, token in outermost(tokens):
        before = at(tokens, index - 1)
        if token.glued or before.kind not in OPERAND_ENDS or token.kind not in OPERAND_STARTS:
            continue
        scripted = at(tokens, index - 2).kind in (Kind.SCRIPT, Kind.BIG)
        numbers = before.kind is token.kind is Kind.NUMBER and not scripted
        apart = token.region != before.region or token.space is Space.WIDE
        if apart or (numbers and token.mode is Mode.PROSE) or index == head:
            yield index
    if around.after[0].is_word("th") and at(tokens, len(tokens) - 2).kind is Kind.RELATION:
        yield len(tokens) - 1  # "Ax = kth column"


def _head_length(tokens: Sequence[Token], word: Token) -> int:
    """How many tokens go with the word before, as in "for all i x_i > 0" and "by 2 x = 1"."""
    states = any(token.kind is Kind.RELATION for token in tokens)
    if tokens[0].kind is Kind.NAME:
        return int(states and word.is_word(*english.BINDING))
    if tokens[0].kind is Kind.NUMBER and word.is_word(*english.NUMBERED):
        return 3 if at(tokens, 1).text == "-" else 1
    return int(tokens[0].kind is Kind.NUMBER and states and word.is_word("by", "from"))


def _quantified(tokens: Sequence[Token], around: Around) -> Iterator[Piece]:
    """Quantifiers are left to the reader of sentences, unless their whole scope is in symbols."""
    signs = [index for index, token in outermost(tokens) if token.kind is Kind.QUANTIFIER]
    if signs and around.after[0].kind is not Kind.WORD:
        whole = _formula(tokens)
        if isinstance(whole, Formula) and _is_closed_statement(whole.expr):
            yield whole
            return
    start = 0
    for sign in signs:
        if sign >= start:
            yield from _clauses(tokens[start:sign], around.within(tokens, start, sign))
            yield _mark(tokens[sign])
            start = binder_end(tokens, sign + 1)
            yield from _clauses(tokens[sign + 1 : start], Around())
    yield from _clauses(tokens[start:], around.within(tokens, start, len(tokens)))


def _is_closed_statement(expr: Expr) -> bool:
    return _may_be_statement(_end(expr, -1, Head.FOR_ALL, Head.EXISTS, Head.NOT, *_CONNECTED))


def _end(expr: Expr, side: int, *through: Head) -> Expr:
    """The first (0) or last (-1) part of a compound statement."""
    while isinstance(expr, Node) and expr.head in through:
        expr = expr.args[side]
    return expr


def _may_be_statement(expr: Expr) -> bool:
    """A relation, or a named statement such as P(k)."""
    factors = parts(expr, Head.JUXTAPOSE)
    applied = len(factors) == 2 and has_head(factors[1], Head.GROUP, Head.TUPLE)
    return is_statement(expr) or (applied and getattr(factors[0], "text", "").isupper())


def _clauses(tokens: Sequence[Token], around: Around) -> Iterator[Piece]:
    """Cuts at semicolons, at colons other than that of `f : X → Y`, and at loose connectives."""
    outer = list(outermost(tokens))
    connectives = [index for index, token in outer if token.kind is Kind.CONNECTIVE]
    cuts = [i for i, token in outer if token.is_sign(";", ":") and not _declares_map(tokens, i)]
    if connectives and (cuts or not _is_one_statement(tokens, around)):
        arrows = [index for index in connectives if tokens[index].text not in ("∧", "∨")]
        cuts = sorted(cuts + (arrows or ([] if cuts else connectives)))
    if not cuts:
        yield from _listed(tokens, around)
        return
    for before, end in pairwise([-1, *cuts, len(tokens)]):
        if before >= 0:
            yield _mark(tokens[before])
        yield from _clauses(tokens[before + 1 : end], around.within(tokens, before + 1, end))


def _declares_map(tokens: Sequence[Token], colon: int) -> bool:
    named = at(tokens, colon - 1).kind is Kind.NAME or at(tokens, colon - 4).text == "_"
    ahead = tokens[colon + 1 : colon + 16]
    relation = next((t for t in ahead if t.kind in (Kind.RELATION, Kind.CONNECTIVE)), EDGE)
    return named and tokens[colon].text == ":" and relation.is_sign("→")


def _is_one_statement(tokens: Sequence[Token], around: Around) -> bool:
    (earlier, before), (after, later) = around
    if before.is_word("and", "or") and (earlier.kind not in PROSE or earlier.text.islower()):
        return False
    if after.is_word("and", "or", "with", "where") and later.kind not in PROSE:
        return False
    if after.is_word("for") and not later.is_word("all", "every", "each", "any"):
        return False
    whole = _formula(tokens)
    if not isinstance(whole, Formula):
        return False
    first, last = _end(whole.expr, 0, *_CONNECTED), _end(whole.expr, -1, *_CONNECTED)
    opens = _may_be_statement(first) or (isinstance(first, Name) and before.kind is not Kind.WORD)
    closes = _may_be_statement(last) or (isinstance(last, Name) and after.kind is not Kind.WORD)
    return opens and closes and tokens[0].kind is not Kind.RELATION


def _listed(tokens: Sequence[Token], around: Around) -> Iterator[Piece]:
    """Cuts at commas, and puts together again the items that make a list."""
    commas = [index for index, token in outermost(tokens) if token.is_sign(",")]
    row: list[tuple[Formula, Token]] = []
    for before, end in pairwise([-1, *commas, len(tokens)]):
        pieces = list(_trimmed(tokens[before + 1 : end]))
        comma = at(tokens, before)
        if len(pieces) == 1 and isinstance(pieces[0], Formula):
            row.append((pieces[0], comma))
            continue
        yield from _gathered(row, around._replace(after=(comma, EDGE)))
        yield from ([_mark(comma)] if before >= 0 else []) + pieces
        row, around = [], around._replace(before=(EDGE, comma))
    yield from _gathered(row, around)


def _gathered(row: list[tuple[Formula, Token]], around: Around) -> Iterator[Piece]:
    """Formulas, each with the comma before it, if it has one."""
    same_dollars = len(row) > 1 and row[1][1].mode is not Mode.PROSE
    setting = Setting(
        first_is_taken=around.before[1].is_word(*english.TAKING_AN_OBJECT) and not same_dollars,
        last_is_subject=around.after[0].is_word(*english.SINGULAR_VERBS) and not same_dollars,
    )
    start = 0
    for expr, count in gather([formula.expr for formula, _ in row], setting):
        (first, comma), (last, _) = row[start], row[start + count - 1]
        if comma is not EDGE:
            yield _mark(comma)
        yield Formula(expr, first.span.joined(last.span), first.displayed)
        start += count


def _trimmed(tokens: Sequence[Token]) -> Iterator[Piece]:
    """Signs spoken of by themselves are marks, as is the `=` of "x = the sum of"."""
    if all(token.kind not in OPERAND_STARTS | {Kind.UNKNOWN} for token in tokens):
        yield from map(_mark, tokens)
    elif tokens[-1].kind is Kind.RELATION:
        yield from (_formula(tokens[:-1]), _mark(tokens[-1]))
    elif tokens[0].text == "+" and not tokens[1].glued:
        yield BadFormula(span_of(tokens), tokens[0].span, "there is nothing before this sign")
    elif _is_root_of_dot(tokens):
        yield Mark("√", span_of(tokens))
    elif _is_norm_of_dot(tokens):
        yield Mark("‖·‖", span_of(tokens))
    else:
        yield _formula(tokens)


def _is_root_of_dot(tokens: Sequence[Token]) -> bool:
    inside = [token.text for token in tokens if token.kind not in (Kind.OPEN, Kind.CLOSE)]
    return inside == ["sqrt", "·"]


def _is_norm_of_dot(tokens: Sequence[Token]) -> bool:
    return len(tokens) < 8 and [token.text for token in tokens[:3]] == ["norm", "·", "norm"]


def _formula(tokens: Sequence[Token]) -> Formula | BadFormula:
    try:
        return Formula(parse(tokens), span_of(tokens), tokens[0].mode is Mode.DISPLAY)
    except MalformedError as error:
        return BadFormula(span_of(tokens), error.obstacle, error.reason)


def _mark(token: Token) -> Mark:
    return Mark(_SIGN_NAMES.get(token.text, token.text), token.span)
