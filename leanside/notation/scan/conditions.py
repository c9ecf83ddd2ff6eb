"""Words inside a formula: the "is even" of a set, and the "if" of a definition by cases."""

from leanside.notation import english
from leanside.notation.rewriting import Place, Rewrite, rewrite
from leanside.notation.scan.neighbours import range_tokens
from leanside.notation.tokens import (
    GROUP,
    Kind,
    Token,
)


def read_conditions(tokens: list[Token]) -> list[Token]:
    """Inside set braces and definitions by cases, the few words that can occur become signs."""
    brackets: list[str] = []

    def track(place: Place) -> None:
        if place[0].kind is Kind.OPEN:
            brackets.append(place[0].text)
        elif brackets:
            brackets.pop()

    def read(place: Place) -> Rewrite | None:
        return _condition_word(place, brackets[-1]) if brackets else None

    return rewrite(tokens, {Kind.OPEN: [track], Kind.CLOSE: [track], Kind.WORD: [read]})


def _condition_word(place: Place, bracket: str) -> Rewrite | None:
    word = place[0].text.lower()
    if bracket == GROUP and word == "to":
        return Rewrite(1, range_tokens(place[0]))
    if bracket not in ("{", "cases"):
        return None
    if word in ("and", "or"):
        return place.becomes(Kind.CONNECTIVE, "∧" if word == "and" else "∨")
    length = 1 + (word == "is")
    if place[length - 1].is_word(*english.PROPERTIES):
        return place.becomes(Kind.PROPERTY, place[length - 1].text, length)
    if word == "st" or (word == "such" and place[1].is_word("that")):
        return place.becomes(Kind.SEPARATOR, ":", 1 + (word == "such"))
    if bracket == "cases" and word in ("if", "for", "when", "otherwise", "else"):
        return place.becomes(Kind.SEPARATOR, "&")
    return None
