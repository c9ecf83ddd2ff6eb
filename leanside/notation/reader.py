"""Text in; words, marks, labels, breaks and parsed formulas out.

"So $n = 2k$." becomes Word("so"), Formula(n = 2k), Mark("."). LaTeX, keyboard maths and Unicode
give equal expressions. Afterwards everything but layout lies in some piece, and whatever looks
like mathematics and cannot be parsed is a `BadFormula`.
"""

from collections.abc import Iterator
from dataclasses import replace

from leanside.notation.grammar.brackets import settle
from leanside.notation.grammar.building import MalformedError
from leanside.notation.grammar.formula import parse
from leanside.notation.grammar.stretches import Around, read_stretch
from leanside.notation.limits import MAX_NESTING, check_length, error_at, too_deep
from leanside.notation.pieces import Break, Formula, Gap, Label, Mark, Piece, Word
from leanside.notation.scan import idioms, prose
from leanside.notation.scan.conditions import read_conditions
from leanside.notation.scan.latex import obey
from leanside.notation.scan.lexer import lex
from leanside.notation.scan.macros import expand_macros
from leanside.notation.scan.words import sort_letters
from leanside.notation.tokens import PROSE, Kind, Space, Token, at, partners
from leanside.proof.expr import Expr
from leanside.proof.span import Span

_WEAKEST_FIRST = (Gap.WIDE, Gap.LINE, Gap.HEADING_END, Gap.PARAGRAPH, Gap.ITEM)


def read_pieces(text: str, letters: frozenset[str] = frozenset()) -> tuple[Piece, ...]:
    """Cut a text into pieces. `letters` are the names that its problem declares."""
    tokens = _tokens(text, letters)
    return tuple(_mark_displayed(_merge_breaks(list(_pieces(tokens)))))


def parse_formula(text: str) -> Expr:
    """The expression of a text that is one formula and nothing else."""
    pieces = read_pieces(text)
    if len(pieces) == 1 and isinstance(pieces[0], Formula):
        return pieces[0].expr
    tokens = [token for token in _tokens(text, frozenset()) if token.kind is not Kind.BREAK]
    if not tokens:
        raise error_at(text, 0, "there is no formula here.")
    try:
        return parse(settle(tokens))
    except MalformedError as error:
        raise error_at(text, error.obstacle.start, f"{error.reason}.") from None


def _tokens(text: str, letters: frozenset[str]) -> list[Token]:
    check_length(text)
    tokens = obey(text, expand_macros(lex(text)))
    _check_nesting(text, tokens)
    tokens = prose.join_words(sort_letters(prose.mark_lines(tokens), letters))
    tokens = read_conditions(idioms.read_idioms(tokens, letters))
    return prose.mark_prose_brackets(tokens)


def _check_nesting(text: str, tokens: list[Token]) -> None:
    depth = 0
    for token in tokens:
        depth = max(depth + (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE), 0)
        if depth > MAX_NESTING:
            raise too_deep(text, token.span.start)


def _pieces(tokens: list[Token]) -> Iterator[Piece]:
    partner = partners(tokens)
    start = 0
    while start < len(tokens):
        token, before = tokens[start], at(tokens, start - 1)
        if token.space is Space.WIDE and before.kind not in PROSE and token.kind in PROSE:
            yield Break(Gap.WIDE, Span(*sorted((before.span.end, token.span.start))))
        end = start
        while at(tokens, end).kind not in PROSE:
            end = max(end, partner.get(end, end)) + 1
        if end == start:
            yield _prose_piece(token)
        else:
            stretch = [t for t in tokens[start:end] if t.kind is not Kind.BREAK]
            around = Around((at(tokens, start - 2), before), (at(tokens, end), at(tokens, end + 1)))
            yield from read_stretch(stretch, around)
        start = max(end, start + 1)


def _prose_piece(token: Token) -> Piece:
    match token.kind:
        case Kind.WORD:
            return Word(token.text.lower(), token.span, token.text[0].isupper())
        case Kind.LABEL:
            return Label(token.text, token.span)
        case Kind.BREAK:
            return Break(Gap(token.text), token.span)
    return Mark(token.text, token.span)


def _merge_breaks(pieces: list[Piece]) -> list[Piece]:
    merged: list[Piece] = []
    for piece in pieces:
        if not isinstance(piece, Break):
            merged.append(piece)
        elif merged and isinstance(last := merged[-1], Break):
            kind = max(last.kind, piece.kind, key=_WEAKEST_FIRST.index)
            merged[-1] = Break(kind, last.span.joined(piece.span))
        elif merged:
            merged.append(piece)
    return merged[:-1] if merged and isinstance(merged[-1], Break) else merged


def _mark_displayed(pieces: list[Piece]) -> Iterator[Piece]:
    """A formula that has a line to itself is displayed, however it was typed."""
    for index, piece in enumerate(pieces):
        if isinstance(piece, Formula) and (index == 0 or isinstance(pieces[index - 1], Break)):
            following = (p for p in pieces[index + 1 : index + 3] if not isinstance(p, Mark))
            if isinstance(next(following, Break(Gap.LINE)), Break):
                piece = replace(piece, displayed=True)
        yield piece
