"""Statements with their Lean proofs, and the printing of a proof as a script.

    fact(le(0, absolute(x)), "abs_nonneg {}", x, theorem="abs_nonneg")

A fact's proof is a Lean term on one line. It is put together only if the fact turns out to be used.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from leanside.notation.to_lean import identifier, lean, lean_type
from leanside.proof.goals import Effort
from leanside.proof.terms import Term, Var, for_all, implies


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A true statement, given the hypotheses that it `needs`."""

    term: Term
    template: str  # with a `{}` for each part
    parts: tuple[Part, ...] = ()
    needs: frozenset[Term] = frozenset()
    effort: Effort = Effort.IMMEDIATE
    work: int = 0
    theorems: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Name:
    """The name of the hypothesis that states `term`."""

    term: Term


Part = Term | Fact | Name | str


def fact(
    term: Term,
    template: str,
    *parts: Part,
    effort: Effort = Effort.IMMEDIATE,
    theorem: str | None = None,
    work: int | None = None,
) -> Fact:
    """A fact proved by `template`, whose holes take terms, text, and the proofs of other facts.

    The needs, effort, work and theorems of those facts carry over. Naming a `theorem` counts as
    one piece of work, unless `work` says otherwise, and lets a problem forbid it.
    """
    inner = [part for part in dict.fromkeys(parts) if isinstance(part, Fact)]
    return Fact(
        term,
        template,
        parts,
        frozenset().union(*(part.needs for part in inner)),
        max([effort, *(part.effort for part in inner)]),
        (int(theorem is not None) if work is None else work) + sum(part.work for part in inner),
        frozenset([theorem] if theorem else []).union(*(part.theorems for part in inner)),
    )


def assumed(term: Term) -> Fact:
    """A hypothesis, as its own proof."""
    return Fact(term, "{}", (Name(term),), frozenset({term}))


def discharge(assumption: Term, conclusion: Fact) -> Fact:
    """`assumption → conclusion`, which no longer needs the assumption."""
    term = implies([assumption], conclusion.term)
    result = fact(term, "fun ({} : {}) => {}", Name(assumption), assumption, conclusion)
    return replace(result, needs=result.needs - {assumption})


def generalize(var: Var, instance: Fact) -> Fact:
    """`∀ var, instance`, for a variable that none of its needs mentions."""
    term = for_all([var], instance.term)
    return fact(term, "fun ({} : {}) => {}", identifier(var), lean_type(var.type), instance)


def settled(claim: Term, facts: Iterable[Fact]) -> Fact:
    """A claim that follows from `facts` by logic, congruence, ring laws and linear arithmetic."""
    stated = list(facts)
    return fact(claim, f"by settle [{', '.join('{}' for _ in stated)}]", *stated)


class Printer:
    """Writes proofs. It numbers hypotheses as it meets them, after those that it starts with."""

    def __init__(self, hypotheses: Iterable[Term]) -> None:
        self._names = {term: f"h{n}" for n, term in enumerate(hypotheses, start=1)}

    def name(self, term: Term) -> str:
        return self._names.setdefault(term, f"h{len(self._names) + 1}")

    def proof(self, proved: Fact) -> str:
        return proved.template.format(*map(self._part, proved.parts))

    def _part(self, part: Part) -> str:
        match part:
            case str():
                return part
            case Name(term):
                return self.name(term)
            case Fact(template="{}", parts=(Name(term),)):
                return self.name(term)
            case Fact():
                return f"(({self.proof(part)}) : {lean(part.term)})"
        return lean(part)
