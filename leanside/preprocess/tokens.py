"""Turn pieces into the tokens that the grammar matches.

Words get their standard spelling. A formula is opened up at its outermost commas and arrows,
because only the words around it tell how they group: in "for all i, xᵢ ≥ 0" the comma ends a
quantifier, and in "a, b ≥ 0" it does not.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from leanside.notation.pieces import BadFormula, Break, Formula, Gap, Label, Mark, Piece, Word
from leanside.preprocess.grammar import english
from leanside.preprocess.phrases import HOLE
from leanside.preprocess.spelling import corrections, is_idle_adverb, known_words, respellings
from leanside.preprocess.trees import (
    args_of,
    is_application,
    is_letter,
    is_open_chain,
    letter_of,
    members,
    said,
    sides,
    starting_with,
    word_of,
)
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, Number, has_head
from leanside.proof.span import NOWHERE, Span

_STATEMENTS = (
    *(Head.CHAIN, Head.MAPS, Head.NOT, Head.AND, Head.OR),
    *(Head.IMPLIES, Head.IFF, Head.FOR_ALL, Head.EXISTS),
)
_ARROWS = {Head.IMPLIES: "⇒", Head.IFF: "⇔"}
_LETTERS_THAT_ARE_WORDS = {"a": "a", "A": "a", "I": "we"}
_DECORATION = frozenset("\"'“”‘’`")
_CONTENT = ("WORD", "TERM", "RELATION", "TAIL")
_PART_LABELS = frozenset(f"({letter})" for letter in "abcdefgh")
_RELATION_SIGN = re.compile(r"[=<>≠≤≥≡∈⊆|∣]|\\(?!times|cdot|div)")
_LONGEST_RESPELLING = 6


@dataclass(frozen=True, slots=True)
class Token:
    """`keys` are what a pattern can match: words and marks, and classes in capitals.

    The classes are RELATION, TAIL (`= b`), TERM, LETTER, NUMBER, PREDICATION (`P(k)`), VALUE
    (`n = 1`), EQUATION, MEMBERSHIP, MAPPING (`f : X → Y`), DECLARATION (either of those two),
    ABOUT_LETTER (`x > 0`), LABEL, WORD, UNKNOWN, GERUND, CAPITAL, PART_LABEL, SIGNS (which are no
    formula) and ADJECTIVE (of a course).
    """

    keys: frozenset[str]
    span: Span
    expr: Expr | None = None
    gap: Gap | None = None  # the break before it
    capitalised: bool = False
    fault: BadFormula | None = None

    def is_(self, *keys: str) -> bool:
        return not self.keys.isdisjoint(keys)

    @property
    def starts_line(self) -> bool:
        return self.gap in (Gap.LINE, Gap.PARAGRAPH, Gap.ITEM)


def span_of(tokens: Sequence[Token]) -> Span:
    return Span(tokens[0].span.start, tokens[-1].span.end)


def tokens_of(
    text: str, pieces: Sequence[Piece], adjectives: frozenset[str] = frozenset()
) -> list[Token]:
    tokens: list[Token] = []
    gap = None
    for piece in pieces:
        if isinstance(piece, Break):
            gap = piece.kind
        elif isinstance(piece, Word) and piece.text in adjectives:
            keys, meaning = frozenset({"ADJECTIVE"}), said(piece.text, HOLE)
            tokens.append(Token(keys, piece.span, meaning, gap, piece.capitalised))
            gap = None
        elif made := list(_tokens(piece, text)):
            tokens += [replace(made[0], gap=gap), *made[1:]]
            gap = None
    return [_classified(token) for token in _without_adverbs(list(_respelled(tokens)))]


def _plain(key: str, span: Span) -> Token:
    return Token(frozenset({key}), span)


def _tokens(piece: Word | Mark | Formula | BadFormula | Label, source: str) -> Iterator[Token]:
    match piece:
        case Word(text, span, capitalised):
            whole = text in known_words()
            for part in [text] if whole else filter(None, text.removesuffix("'s").split("-")):
                spellings = ["clearly"] if is_idle_adverb(part) else corrections(part) or [part]
                yield Token(frozenset({*spellings, "WORD"}), span, capitalised=capitalised)
        case Mark(text, span) if text not in _DECORATION:
            yield _plain(text, span)
        case Label(text, span):
            keys = {"LABEL", "PART_LABEL"} if text in _PART_LABELS else {"LABEL"}
            yield Token(frozenset(keys), span, Node(Head.REFERENCE, (), text, span))
        case BadFormula(span):
            harmless = not _RELATION_SIGN.search(span.of(source))  # as in "(÷2)"
            yield Token(frozenset({"SIGNS" if harmless else "BAD"}), span, fault=piece)
        case Formula(expr, span):
            parts = list(_opened(expr, span))
            parts[0] = replace(parts[0], span=Span(span.start, parts[0].span.end))
            parts[-1] = replace(parts[-1], span=Span(parts[-1].span.start, span.end))
            yield from parts


def _opened(expr: Expr, within: Span) -> Iterator[Token]:
    span = within if expr.span == NOWHERE else expr.span
    if isinstance(expr, Node) and expr.head in _ARROWS:
        sign, parts = _ARROWS[expr.head], list(expr.args)
    elif len(members(expr)) > 1:
        sign, parts = ",", list(members(expr))
    elif has_head(expr, Head.CHAIN) and len(subjects := members(sides(expr)[0])) > 1:
        last = starting_with(subjects[-1], expr)
        sign, parts = (
            ",",
            [*subjects[:-1], replace(last, span=Span(subjects[-1].span.start, span.end))],
        )
    elif _trails_off(expr):
        *links, unfinished = args_of(expr)
        begun = Node(Head.CHAIN, tuple(links), span=expr.span) if links else sides(expr)[0]
        dots = args_of(unfinished)[1].span
        yield Token(frozenset(_classes(begun)), Span(span.start, dots.start), begun)
        yield from (_plain("=", dots), _plain("…", dots))
        return
    elif has_head(expr, Head.GROUP) and has_head(args_of(expr)[0], *_STATEMENTS):
        yield _plain("(", Span(span.start, span.start + 1))
        yield from _opened(args_of(expr)[0], span)
        yield _plain(")", Span(span.end - 1, span.end))
        return
    else:
        yield Token(frozenset(_classes(expr)), span, expr)
        return
    reached = span.start
    for number, part in enumerate(parts):
        if number:
            yield _plain(sign, Span(reached, span.end if part == BLANK else part.span.start))
        if part != BLANK:
            yield from _opened(part, span)
            reached = part.span.end


def _trails_off(expr: Expr) -> bool:
    """Whether it is a calculation that is left unfinished, as "a = b = …" is."""
    if not has_head(expr, Head.CHAIN) or word_of(args_of(expr)[-1]) != "=":
        return False
    return has_head(sides(expr)[-1], Head.ELLIPSIS) and sides(expr)[-2] != BLANK


def _classes(expr: Expr) -> Iterator[str]:
    if has_head(expr, Head.EITHER):
        yield from {"RELATION" if has_head(arg, *_STATEMENTS) else "TERM" for arg in args_of(expr)}
    elif is_open_chain(expr):
        yield "TAIL"
    elif has_head(expr, *_STATEMENTS):
        yield "RELATION"
        yield from _relation_classes(expr) if has_head(expr, Head.CHAIN) else ()
        yield from ("MAPPING", "DECLARATION") if has_head(expr, Head.MAPS) else ()
    else:
        yield "TERM"
        if isinstance(expr, Number):
            yield "NUMBER"
        if is_letter(expr) or (has_head(expr, Head.TUPLE) and not word_of(expr)):
            yield "LETTER"
        if isinstance(expr, Name) and expr.text in _LETTERS_THAT_ARE_WORDS:
            yield _LETTERS_THAT_ARE_WORDS[expr.text]
        if is_application(expr) and letter_of(expr).isupper():
            yield "PREDICATION"
        if has_head(expr, Head.ELLIPSIS):
            yield "…"


def _relation_classes(chain: Expr) -> Iterator[str]:
    left, right, *longer = sides(chain)
    relation = word_of(args_of(chain)[0])
    if relation == "=":
        yield "EQUATION"
    if is_letter(left):
        yield "ABOUT_LETTER"
        constant = args_of(right)[0] if has_head(right, Head.NEGATE) else right
        if relation == "=" and not longer and all(isinstance(c, Number) for c in members(constant)):
            yield "VALUE"
        if relation == "∈":
            yield from ("MEMBERSHIP", "DECLARATION")


def _respelled(tokens: Sequence[Token]) -> Iterator[Token]:
    """Apply the table of spellings. An adverb that asserts nothing becomes "clearly"."""
    at = 0
    while at < len(tokens):
        length, words = _respelling(tokens, at)
        first, span = tokens[at], span_of(tokens[at : at + length])
        at += length
        if words is None:
            yield first
            continue
        opening, *rest = (_word_token(word, span) for word in words or ["clearly"])
        yield replace(opening, gap=first.gap, capitalised=first.capitalised)
        yield from rest


def _without_adverbs(tokens: Sequence[Token]) -> list[Token]:
    """An adverb joins the span of its neighbour. It stays after "not", where it has force."""
    kept: list[Token] = []
    pending = list(reversed(tokens))
    while pending:
        token = pending.pop()
        before = kept[-1] if kept and not token.starts_line and kept[-1].is_(*_CONTENT) else None
        after = pending[-1] if pending and pending[-1].is_(*_CONTENT) else None
        if not token.is_("clearly") or (before and before.is_("not")):
            kept.append(token)
        elif after and not after.starts_line:
            span, gap = token.span.joined(after.span), token.gap or after.gap
            pending[-1] = replace(after, span=span, gap=gap, capitalised=token.capitalised)
        elif before:
            kept[-1] = replace(before, span=before.span.joined(token.span))
        else:
            kept.append(token)
    return kept


def _word_token(word: str, span: Span) -> Token:
    return Token(frozenset({word, "WORD"} if word[0].isalnum() else {word}), span)


def _respelling(tokens: Sequence[Token], at: int) -> tuple[int, tuple[str, ...] | None]:
    spelled = [
        min(token.keys - {"WORD"}) if token.expr is None else ""
        for token in tokens[at : at + _LONGEST_RESPELLING]
    ]
    for length in range(len(spelled), 0, -1):
        if (words := respellings().get(tuple(spelled[:length]))) is not None:
            return length, words
    return 1, None


def _classified(token: Token) -> Token:
    if token.is_("WORD") and token.keys.isdisjoint(english().vocabulary):
        token = replace(token, keys=token.keys | {"UNKNOWN"})
    if token.is_("WORD") and any(key.endswith("ing") for key in token.keys):
        token = replace(token, keys=token.keys | {"GERUND"})
    return replace(token, keys=token.keys | {"CAPITAL"}) if token.capitalised else token
