"""What has been found out about the types of a statement's new letters.

The elaborator works with concrete types. It starts each new letter with a conventional type and
each unknown dimension with a placeholder. When a use or a declaration shows better, that is
recorded here and the statement is read again from the start. Every change raises a letter's
certainty or removes a placeholder, so the re-reading ends.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum, auto

from leanside.proof.terms import INT, Term, Type, Var, substitute

_PLACEHOLDER = "?"


class Certainty(IntEnum):
    CONVENTION = auto()  # from the letter and the setting
    NOTATION = auto()  # it has a subscript or an argument
    USE = auto()
    DECLARATION = auto()


class Revised(Exception):
    """Something was learnt, so the statement must be read again."""


@dataclass
class Inference:
    types: dict[Hashable, tuple[Type, Certainty]] = field(default_factory=dict)
    serials: dict[Hashable, int] = field(default_factory=dict)
    placeholders: dict[Hashable, Var] = field(default_factory=dict)
    fallbacks: dict[Var, Term] = field(default_factory=dict)  # if nothing else settles them
    sizes: dict[Var, Term] = field(default_factory=dict)  # the settled placeholders
    invented: list[Var] = field(default_factory=list)  # letters for dimensions that stay general
    universes: set[str] = field(default_factory=set)  # letters found to name a whole type
    counts_from_one: bool = False
    guessed: bool = False
    work: int = 0  # how many parts have been read, in all readings

    def type_of(self, key: Hashable) -> Type:
        return self.resolved(self.types[key][0])

    def certainty(self, key: Hashable) -> Certainty:
        return self.types[key][1]

    def learn(self, key: Hashable, type_: Type, certainty: Certainty) -> None:
        if certainty > self.certainty(key):
            changed = self.type_of(key) != type_
            self.types[key] = (type_, certainty)
            if changed:
                raise Revised

    def dimension(self, key: Hashable, fallback: Term | None = None) -> Term:
        var = self.placeholders.setdefault(key, Var(_PLACEHOLDER, INT, len(self.placeholders)))
        if fallback is not None:
            self.fallbacks.setdefault(var, fallback)
        return self.sizes.get(var, var)

    def equate(self, a: Term, b: Term) -> bool:
        """Whether two dimensions agree. A placeholder is made to."""
        if a == b:
            return True
        candidates = [(x, y) for x, y in ((a, b), (b, a)) if is_placeholder(x)]
        for var, size in sorted(candidates, key=lambda pair: self._attachment(pair[0])):
            assert isinstance(var, Var)
            self.settle(var, size)
            raise Revised
        return False

    def settle(self, placeholder: Var, size: Term) -> None:
        change = {placeholder: size}
        self.sizes = {var: substitute(old, change) for var, old in self.sizes.items()} | change

    def resolved(self, type_: Type) -> Type:
        return substitute(Var("", type_), self.sizes).type

    def _attachment(self, placeholder: Term) -> int:
        """Of two placeholders, the one with the better fallback survives."""
        fallback = self.fallbacks.get(placeholder) if isinstance(placeholder, Var) else None
        return 0 if fallback is None else 1 if isinstance(fallback, Var) else 2


def is_placeholder(term: Term) -> bool:
    return isinstance(term, Var) and term.name == _PLACEHOLDER
