"""One pass of small rules over a stream of tokens."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from leanside.notation.tokens import Kind, Token, at


class Rewrite(NamedTuple):
    """The next `length` tokens become `tokens`."""

    length: int
    tokens: list[Token]


@dataclass(slots=True)
class Place:
    """A position in the stream. `place[0]` is the token there; `place[-1]` is already rewritten."""

    tokens: list[Token]
    index: int = 0
    done: list[Token] = field(default_factory=list)

    def __getitem__(self, offset: int) -> Token:
        if offset < 0:
            return at(self.done, len(self.done) + offset)
        return at(self.tokens, self.index + offset)

    def ahead(self, start: int, end: int) -> list[Token]:
        return self.tokens[self.index + start : self.index + end]

    def becomes(self, kind: Kind, text: str, length: int = 1) -> Rewrite:
        """The next `length` tokens become one."""
        return Rewrite(length, [self[0].read_as(kind, text).through(self[length - 1])])


Rule = Callable[[Place], Rewrite | None]


def rewrite(tokens: list[Token], rules: dict[Kind, Iterable[Rule]]) -> list[Token]:
    """At each token, apply the first rule for its kind that fits."""
    place = Place(tokens)
    while place.index < len(tokens):
        token = tokens[place.index]
        for rule in rules.get(token.kind, ()):
            if found := rule(place):
                break
        else:
            found = Rewrite(1, [token])
        place.done += found.tokens
        place.index += found.length
    return place.done
