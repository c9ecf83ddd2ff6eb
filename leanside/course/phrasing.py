"""Turns a step of a proof into a lemma in ordinary mathematics, which stands by itself.

    n² = 4k² + 4k + 1, with n = 2k + 1 in scope
    ->  "Let k ∈ ℤ. Suppose n = 2k + 1. Then n² = 4k² + 4k + 1."

The wording is offered only if it reads back as the same statement.
"""

from collections.abc import Iterator, Sequence

from leanside.assemble.facts import Fact
from leanside.assemble.rubric_forms import FINEST, form
from leanside.course.model import CourseLemma
from leanside.course.setting import Setting
from leanside.errors import InputError
from leanside.notation.shapes import arguments
from leanside.notation.to_text import text, type_text
from leanside.proof.terms import (
    Lambda,
    Term,
    Var,
    conjunction,
    conjuncts,
    for_all,
    free_variables,
    implies,
    substitute,
)
from leanside.proof.tree import Define, Have, Proof, Role


class Phrasebook:
    """Words for the steps of one proof."""

    def __init__(self, setting: Setting, proof: Proof) -> None:
        self._setting, self._theorem = setting, proof.theorem
        self._values: dict[Var, Term] = {}
        for line in proof.root.lines():
            if isinstance(line, Define) and line.variable not in proof.theorem.variables:
                self._values[line.variable] = self.plain(line.value)

    def plain(self, term: Term) -> Term:
        """The term without the letters that the proof defines."""
        return substitute(term, self._values)

    def lemma(self, claim: Term, assumptions: Sequence[Term]) -> str | None:
        claim = self.plain(claim)
        own = (self.plain(term) for term in assumptions if term not in self._theorem.hypotheses)
        premises = [part for term in own for part in conjuncts(term) if not _is_reflexive(part)]
        body = implies(dict.fromkeys(premises), claim)
        letters = [var for var in free_variables(body) if var not in self._theorem.variables]
        opening = [f"Let {text(var)} ∈ {type_text(var.type)}." for var in letters]
        opening += (f"Suppose {text(premise)}." for premise in dict.fromkeys(premises))
        words = " ".join([*opening, f"{'Then' if opening else 'We have'} {text(claim)}."])
        return words if self._means(words, letters, premises, claim) else None

    def proofs(self, fact: Fact) -> Iterator[str]:
        """Written proofs to try for a step's lemma: none at all, and then the steps behind it."""
        yield ""
        behind = [source for source in fact.ancestry() if _is_written(source)]
        steps = [f"So {text(self.plain(source.claim))}." for source in behind]
        if len(steps) > 1:
            yield "\n".join(dict.fromkeys(steps))

    def _means(self, words: str, letters: list[Var], premises: list[Term], claim: Term) -> bool:
        try:
            read = self._setting.state(CourseLemma(lemma=words)).claim
        except InputError:
            return False
        return fingerprint(read) == fingerprint(for_all(letters, implies(premises, claim)))


def fingerprint(claim: Term) -> object:
    """Equal for statements that differ in spelling and in their own letters."""
    letters, premises = [], []
    while parts := arguments(claim, "forall", "implies"):
        match parts:
            case (premise, rest):
                premises += conjuncts(premise)
                claim = rest
            case _:
                function = parts[0]
                assert isinstance(function, Lambda)
                letters.append(function.var)
                claim = function.body
    return form(for_all(letters, implies([conjunction(dict.fromkeys(premises))], claim)), FINEST)


def _is_reflexive(term: Term) -> bool:
    return len(set(arguments(term, "eq"))) == 1


def _is_written(fact: Fact) -> bool:
    line = fact.line
    return isinstance(line, Have) and line.role is not Role.REPEAT
