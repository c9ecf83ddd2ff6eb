"""Turns a step of a proof into a lemma in ordinary mathematics, which stands by itself.

    n² = 4k² + 4k + 1, with n = 2k + 1 in scope
    ->  "Let k ∈ ℤ. Suppose n = 2k + 1. Then n² = 4k² + 4k + 1."

The wording is offered only if it reads back as the same statement.
"""

import re
from collections.abc import Iterator, Sequence

from leanside.assemble.facts import Fact
from leanside.course.model import CourseLemma
from leanside.course.setting import Setting
from leanside.errors import InputError
from leanside.notation.forms import FINEST, form
from leanside.notation.shapes import arguments, binder, peeled
from leanside.notation.to_text import text, type_text
from leanside.proof.terms import (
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

_RANGE = re.compile(r"\((\w=[^()]*?)\.\.([^()]*)\) ")  # as in ∑(i=1..n)
_SENTENCE_END = re.compile(r"\.(?=\s)")


class Phrasebook:
    """Words for the steps of one proof."""

    def __init__(self, setting: Setting, proof: Proof, source: str) -> None:
        self._setting, self._theorem = setting, proof.theorem
        self._units, self._source = proof.units, source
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
        parts = (part for term in own for part in conjuncts(term) if not _is_reflexive(part))
        premises = list(dict.fromkeys(parts))
        body = implies(premises, claim)
        letters = [var for var in free_variables(body) if var not in self._theorem.variables]
        opening = [f"Let {_member(var)}." for var in letters]
        opening += (f"Suppose {_typed(premise)}." for premise in premises)
        words = " ".join([*opening, f"Then {_typed(claim)}."]).removeprefix("Then ")
        words = (
            words[0].upper() + words[1:] if words.startswith(("for ", "there ", "if ")) else words
        )
        try:
            read = self._setting.state(CourseLemma(lemma=words)).claim
        except InputError:
            return None
        return words if fingerprint(read) == fingerprint(for_all(letters, body)) else None

    def proofs(self, fact: Fact) -> Iterator[str]:
        """Written proofs to try for a step's lemma: none, its steps, and the writer's own words."""
        yield ""
        behind = [source for source in fact.ancestry() if _is_written(source)]
        steps = [f"So {_typed(self.plain(source.claim))}." for source in behind]
        if len(steps) > 1:
            yield "\n".join(dict.fromkeys(steps))
            yield self._passage(fact, behind)

    def _passage(self, fact: Fact, behind: Sequence[Fact]) -> str:
        """The text up to a step, or the text that follows it if it is a claim proved afterwards."""

        def end(step: Fact) -> int:
            if step.line is None or step.line.unit is None:
                return 0
            stop = _SENTENCE_END.search(self._source, self._units[step.line.unit].span.end)
            return stop.end() if stop else len(self._source)

        last = max(map(end, [fact, *behind]))
        return self._source[end(fact) if end(fact) < last else 0 : last].strip()


def fingerprint(claim: Term) -> object:
    """Equal for statements that differ in spelling and in their own letters."""
    letters, premises, claim = peeled(claim)
    return form(for_all(letters, implies([conjunction(dict.fromkeys(premises))], claim)), FINEST)


def _typed(claim: Term) -> str:
    """The claim's reading, in the spelling that a proof would use where the two differ."""
    witnesses = []
    while function := binder(claim, "exists"):
        witnesses.append(_member(function.var))
        claim = function.body
    words = _RANGE.sub(r"_{\1}^{\2} ", text(claim)).replace(" and every ", ", for every ")
    verb = "are" if witnesses[1:] else "is"
    return f"there {verb} {' and '.join(witnesses)} such that {words}" if witnesses else words


def _member(var: Var) -> str:
    return f"{text(var)} ∈ {type_text(var.type)}"


def _is_reflexive(term: Term) -> bool:
    return len(set(arguments(term, "eq"))) == 1


def _is_written(fact: Fact) -> bool:
    line = fact.line
    return isinstance(line, Have) and line.role is not Role.REPEAT
