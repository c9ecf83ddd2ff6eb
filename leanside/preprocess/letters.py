"""Which letters are in use so far, and how each came to be. Scopes are the scaffolder's job."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from leanside.preprocess.trees import args_of, free_letters, letter_of, word_of
from leanside.proof.expr import Expr, Name, rewritten, walk

_SPARE = "stuwab"
# Letters that suit what is said of a nameless thing, since a letter's case suggests its type.
_SPARE_FOR = {
    ("matrix", "square_matrix"): "MNBCPQ",
    ("set",): "STUVW",
    ("function",): "fgh",
    ("vector", "eigenvector"): "uvwz",
}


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
        chosen: dict[Expr, str] = {}
        for name in (name for name in names if name.text[0] == "#"):
            spare = (c + "'" * primes for primes in count() for c in _suited(name, statement))
            chosen[name] = next(c for c in spare if c not in taken and self.is_new(c))
            taken.add(chosen[name])
        if not chosen:
            return statement
        return rewritten(
            statement,
            lambda p: Name(chosen[p], p.span) if isinstance(p, Name) and p in chosen else p,
        )


def _suited(name: Name, statement: Expr) -> str:
    words = {word_of(part) for part in walk(statement) if args_of(part)[:1] == (name,)}
    return next((spare for kinds, spare in _SPARE_FOR.items() if words & {*kinds}), _SPARE)
