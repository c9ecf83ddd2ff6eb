"""Cut tokens into sentences, and lift the asides out of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from leanside.notation.pieces import Gap
from leanside.preprocess.parser import matches
from leanside.preprocess.tokens import Token

_STOPS = (".", "!", "?")
_OPENERS, _CLOSERS = ("(", "["), (")", "]")
_LONGEST_TITLE = 8


class Aside(NamedTuple):
    """Words in brackets, or the label of a formula."""

    after: int  # how many of the sentence's own tokens come before it
    tokens: Sequence[Token]  # with its brackets

    @property
    def inside(self) -> Sequence[Token]:
        inner = self.tokens[1:-1] or self.tokens
        return inner[:-1] if len(inner) > 1 and inner[-1].is_(*_STOPS) else inner


def sentences_of(tokens: Sequence[Token]) -> list[list[Token]]:
    """The sentences, without their full stops. A title stays with the sentence that it heads."""
    sentences: list[list[Token]] = [[]]
    closers = _closers(tokens)
    bracketed_until = -1
    for at, token in enumerate(tokens):
        if at > bracketed_until and _starts_afresh(sentences[-1], token):
            sentences.append([])
        bracketed_until = max(bracketed_until, closers.get(at, -1))
        if at < bracketed_until or not token.is_(*_STOPS) or _is_title([*sentences[-1], token]):
            sentences[-1].append(token)
        elif token.is_("?") and sentences[-1]:
            sentences[-1].append(token)
            sentences.append([])
        else:
            sentences.append([])
        if at == bracketed_until and tokens[at - 1].is_(*_STOPS):
            sentences.append([])
    return [sentence for sentence in sentences if sentence]


def _starts_afresh(sentence: Sequence[Token], token: Token) -> bool:
    """Whether a new paragraph or a capital on a new line stands in for a full stop."""
    if not sentence or not token.starts_line or sentence[-1].is_(",", ":") or _is_title(sentence):
        return False
    if token.gap is Gap.ITEM:
        return not sentence[-1].is_("WORD") or token.capitalised
    after_words = sentence[-1].is_("WORD") and token.gap is Gap.LINE
    return token.capitalised and not after_words


def _is_title(tokens: Sequence[Token]) -> bool:
    return len(tokens) <= _LONGEST_TITLE and matches("any_title", tokens)


def _closers(tokens: Sequence[Token]) -> dict[int, int]:
    """Where each bracket closes, if it does within its paragraph."""
    closers, opened = {}, list[int]()
    for at, token in enumerate(tokens):
        if token.gap is Gap.PARAGRAPH:
            opened.clear()
        if token.is_(*_OPENERS):
            opened.append(at)
        elif token.is_(*_CLOSERS) and opened:
            closers[opened.pop()] = at
    return closers


def arrangements(sentence: Sequence[Token]) -> Iterator[tuple[list[Token], list[Aside]]]:
    """The ways to take a sentence's brackets, likeliest first: as asides, or as part of it."""
    yield _arranged(sentence, lifting=True)
    if _closers(sentence):
        yield _arranged(sentence, lifting=False)
        yield [token for token in sentence if not token.is_(*_OPENERS, *_CLOSERS)], []


def _arranged(sentence: Sequence[Token], *, lifting: bool) -> tuple[list[Token], list[Aside]]:
    closers = _closers(sentence)
    own: list[Token] = []
    asides = []
    at = 0
    while at < len(sentence):
        end = closers.get(at, at) + 1
        group = sentence[at:end]
        if _is_tag(own, group[0]):
            asides.append(Aside(len(own), group))
        elif len(group) <= 2 or not lifting or _belongs(own, group):
            own += group
        elif own and matches("continuation", group[1:-1]):
            own += [replace(group[1], gap=group[0].gap), *group[2:-1]]
        else:
            asides.append(Aside(len(own), group))
        at = end
    return own, asides


def _is_tag(before: Sequence[Token], token: Token) -> bool:
    if not token.is_("LABEL") or not before or token.starts_line:
        return False
    return any(last.is_("RELATION", "TAIL") for last in before[-1 - before[-1].is_(",") :][:1])


def _belongs(before: Sequence[Token], group: Sequence[Token]) -> bool:
    """Whether the brackets are part of a heading, as in "(⇒)" and "Base case (n = 1)"."""
    line = max((at for at, token in enumerate(before) if token.starts_line), default=0)
    heading = [*before[line:], *group]
    return matches("direction", group) or (
        len(heading) <= 2 * _LONGEST_TITLE and matches("bracketed_heading", heading)
    )
