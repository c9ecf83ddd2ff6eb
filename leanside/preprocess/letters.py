"""Which letters are in use so far, and how each came to be. Scopes are the scaffolder's job."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from leanside.preprocess.trees import free_letters, letter_of, rewritten
from leanside.proof.expr import Expr, Name, walk

_SPARE = "stuwab"


@dataclass(slots=True)
class Letters:
    declared: frozenset[str]  # by the problem
    mentioned: set[str] = field(default_factory=set)
    defined: set[str] = field(default_factory=set)  # outright, so they may be defined again
    arbitrary: dict[str, list[Expr]] = field(default_factory=dict)  # with what was required

    def is_new(self, name: Expr | str) -> bool:
        letter = name if isinstance(name, str) else letter_of(name)
        return letter not in self.declared and letter not in self.mentioned

    def new_among(self, names: Iterable[Expr]) -> list[Expr]:
        return [name for name in dict.fromkeys(names) if self.is_new(name)]

    def mention(self, *exprs: Expr | None) -> None:
        self.mentioned.update(*map(free_letters, exprs))

    def with_names(self, statement: Expr) -> Expr:
        """Give letters to the things that words leave nameless, as in "any odd number"."""
        names = [part for part in dict.fromkeys(walk(statement)) if isinstance(part, Name)]
        taken = {name.text for name in names}
        spare = (letter + "'" * primes for primes in count() for letter in _SPARE)
        free = (letter for letter in spare if letter not in taken and self.is_new(letter))
        chosen: dict[Expr, str] = {name: next(free) for name in names if name.text[0] == "#"}
        if not chosen:
            return statement
        return rewritten(
            statement,
            lambda p: Name(chosen[p], p.span) if isinstance(p, Name) and p in chosen else p,
        )
