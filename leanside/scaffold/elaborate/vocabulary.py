"""The two ways to give a meaning to a word of the grammar."""

import inspect
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from leanside.proof.expr import Node
from leanside.proof.terms import Term
from leanside.scaffold.elaborate.context import Context

Phrase = Callable[[Context, Node], Term]
_Meaning = TypeVar("_Meaning", bound=Callable[..., Term])


class Property(NamedTuple):
    arities: range
    meaning: Callable[..., Term]


PROPERTIES: dict[str, Property] = {}
PHRASES: dict[str, Phrase] = {}


def says(*words: str) -> Callable[[_Meaning], _Meaning]:
    """Register `meaning(ctx, span, *terms)`. It is said of each member of a list in turn."""

    def register(meaning: _Meaning) -> _Meaning:
        parameters = [*inspect.signature(meaning).parameters.values()][2:]
        required = sum(each.default is each.empty for each in parameters)
        arities = range(required, len(parameters) + 1)
        PROPERTIES.update(dict.fromkeys(words, Property(arities, meaning)))
        return meaning

    return register


def phrase(*words: str) -> Callable[[Phrase], Phrase]:
    """Register `meaning(ctx, node)`, for a word that needs its arguments as they were written."""

    def register(meaning: Phrase) -> Phrase:
        PHRASES.update(dict.fromkeys(words, meaning))
        return meaning

    return register
