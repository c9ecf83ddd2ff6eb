"""Cut tokens into sentences, and lift the asides out of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from leanside.notation.pieces import Gap
from leanside.preprocess.parser import Parser, matches
from leanside.preprocess.tokens import Token

_STOPS = (".", "!", "?")
_OPENERS, _CLOSERS = ("(", "["), (")", "]")
_LONGEST_TITLE = 8
_LONG_SENTENCE = 40


class Aside(NamedTuple):
    """Words in brackets, a note beside a line, or the label of a formula."""

    after: int  # how many of the sentence's own tokens come before it
    tokens: Sequence[Token]  # with its brackets

    @property
    def is_bracketed(self) -> bool:
        return (
            self.tokens[0].is_(*_OPENERS) and _closers(self.tokens).get(0) == len(self.tokens) - 1
        )

    @property
    def inside(self) -> Sequence[Token]:
        inner = self.tokens[1:-1] if self.is_bracketed else self.tokens
        return inner[:-1] if len(inner) > 1 and inner[-1].is_(*_STOPS) else inner


def sentences_of(tokens: Sequence[Token]) -> list[list[Token]]:
    """The sentences, without their full stops. A title stays with the sentence that it heads."""
    sentences: list[list[Token]] = [[]]
    closers = _closers(tokens)
    bracketed_until = -1
    for at, token in enumerate(tokens):
        if len(sentences) > 1 and not sentences[-1] and _is_late_tag(tokens, at):
            sentences[-2].append(token)
            continue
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


def _is_late_tag(tokens: Sequence[Token], at: int) -> bool:
    """Whether it is a label that ends its line, after the full stop of what it labels."""
    ends_line = at + 1 == len(tokens) or tokens[at + 1].starts_line
    return tokens[at].is_("LABEL") and ends_line and not tokens[at].starts_line


def _starts_afresh(sentence: Sequence[Token], token: Token) -> bool:
    """Whether a new paragraph or a capital on a new line stands in for a full stop."""
    if len(sentence) > _LONG_SENTENCE and token.starts_line and token.is_("RELATION", "TAIL"):
        return not sentence[-1].is_("WORD", "⇒", ",")  # lines without stops are read in batches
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
    if len(restored := list(_with_articles(sentence))) > len(sentence):
        yield _arranged(restored, lifting=True)


def _with_articles(sentence: Sequence[Token]) -> Iterator[Token]:
    """Put back the "the" that notes leave out: "result follows", "of form 2k"."""
    parser = Parser(sentence)
    for at, token in enumerate(sentence):
        if parser.readings("wants_article", at) and not (
            at and parser.readings("determiner", at - 1)
        ):
            yield replace(token, keys=frozenset({"the", "WORD"}))
            token = replace(token, gap=None, capitalised=False, keys=token.keys - {"CAPITAL"})
        yield token


def _arranged(sentence: Sequence[Token], *, lifting: bool) -> tuple[list[Token], list[Aside]]:
    closers = _closers(sentence)
    own: list[Token] = []
    asides = []
    at = 0
    while at < len(sentence):
        end = closers.get(at, at) + 1
        group = sentence[at:end]
        if group[0].is_("…", "—") and any(_is_tag(own, tag) for tag in sentence[end : end + 1]):
            pass  # the dots that lead to a label
        elif _is_tag(own, group[0]):
            asides.append(Aside(len(own), group))
        elif lifting and own and end == at + 1 and (note := _note(sentence, at)):
            asides.append(Aside(len(own), note))
            end = at + len(note)
        elif (
            len(group) <= 2
            or not lifting
            or _belongs(own, group)
            or _is_operand(own, group, sentence[end : end + 1])
        ):
            own += group
        elif own and (matches("continuation", group[1:-1]) or _is_adjective(own, group)):
            own += [replace(group[1], gap=group[0].gap), *group[2:-1]]
        elif own and own[-1].is_("EQUATION", "TERM") and matches("bare_conditions", group[1:-1]):
            own += [replace(group[0], keys=frozenset({"where"})), *group[1:-1]]
        else:
            asides.append(Aside(len(own), _with_subject(own, group)))
        at = end
    return own, asides


def _note(sentence: Sequence[Token], start: int) -> Sequence[Token]:
    """The reason that is set off beside a line of a calculation, if one starts here."""
    pointed = sentence[start].is_("←", "⇐") and not sentence[start].starts_line
    if not pointed and (sentence[start].gap is not Gap.WIDE or not sentence[start].is_("WORD")):
        return ()
    if pointed and not any(token.is_("WORD") for token in sentence[start + 1 : start + 2]):
        return ()
    ends = (at for at in range(start + 1, len(sentence)) if sentence[at].starts_line)
    note = sentence[start : next(ends, len(sentence))]
    note = note[:-1] if note[-1].is_(",") else note
    return () if Parser(note).readings("goes_on", 0) else note


def _is_operand(before: Sequence[Token], group: Sequence[Token], after: Sequence[Token]) -> bool:
    """Whether the brackets only group, as in "A and (B or C)"."""
    joined = any(token.is_("and", "or", "not", "iff", "⇒", "if") for token in before[-1:])
    opens = not any(token.expr for token in before[-1:])
    joins = opens and any(token.is_("and", "or", "iff", "⇒") for token in after)
    return (joined or joins) and matches("statement", group[1:-1])


def _is_adjective(before: Sequence[Token], group: Sequence[Token]) -> bool:
    """As in "taking (nonnegative) square roots"."""
    return before[-1].is_("GERUND", "the", "a", "an") and matches("property", group[1:-1])


def _with_subject(before: Sequence[Token], group: Sequence[Token]) -> Sequence[Token]:
    """In "divide by √n (which is positive)", "which" is the expression just before."""
    if not before or not before[-1].is_("TERM"):
        return group
    subject = replace(before[-1], span=group[1].span, gap=None)
    if group[1].is_("which"):
        return [group[0], subject, *group[2:]]
    return [group[0], subject, *group[1:]] if matches("property", group[1:2]) else group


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
