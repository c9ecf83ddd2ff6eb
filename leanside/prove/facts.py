"""Statements with their Lean proofs, and the printing of a proof as a script.

    fact(le(0, absolute(x)), "abs_nonneg {}", x, theorem="abs_nonneg")

A fact's proof is a Lean term on one line. It is put together only if the fact turns out to be used.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from leanside.notation.to_lean import identifier, lean, lean_type
from leanside.proof.goals import Effort
from leanside.proof.terms import Term, Var, for_all, implies

# Templates that a script spells out as tactics, a line each.
INTRO = "fun ({} : {}) => {}"
OBTAIN = "(LeanSide.{} {} {}).elim fun {} {} => {}"
_SETTLE = "by settle ["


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
    binds: tuple[Var, ...] = ()  # variables that the template declares for its parts
    quiet: bool = False  # whether only Z3 hears of it, so that no rule fires on its terms
    about: Term | None = None  # a statement that it uses or gives, and that no rule need hear of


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
    quiet: bool = False,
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
        quiet=quiet,
    )


def assumed(term: Term) -> Fact:
    """A hypothesis, as its own proof."""
    return Fact(term, "{}", (Name(term),), frozenset({term}))


def discharge(assumption: Term, conclusion: Fact) -> Fact:
    """`assumption → conclusion`, which no longer needs the assumption."""
    term = implies([assumption], conclusion.term)
    result = fact(term, INTRO, Name(assumption), assumption, conclusion)
    return replace(result, needs=result.needs - {assumption})


def generalize(var: Var, instance: Fact) -> Fact:
    """`∀ var, instance`, for a variable that none of its needs mentions."""
    term = for_all([var], instance.term)
    return replace(fact(term, INTRO, identifier(var), lean_type(var.type), instance), binds=(var,))


def settled(claim: Term, facts: Iterable[Fact]) -> Fact:
    """A claim that follows from `facts` by logic, congruence, ring laws and linear arithmetic."""
    stated = list(facts)
    return fact(claim, _SETTLE + ", ".join("{}" for _ in stated) + "]", *stated)


class Printer:
    """Writes proofs. It numbers hypotheses as it meets them, after those that it starts with."""

    def __init__(self, hypotheses: Iterable[Term]) -> None:
        self._names = {term: f"h{n}" for n, term in enumerate(hypotheses, start=1)}

    def name(self, term: Term) -> str:
        return self._names.setdefault(term, f"h{len(self._names) + 1}")

    def tactics(self, proved: Fact) -> Iterator[str]:
        """The proof as the lines of a tactic block."""
        *parts, last = proved.parts or ("",)
        if proved.template in (INTRO, OBTAIN) and isinstance(last, Fact):
            step = (
                "intro {0}"
                if proved.template == INTRO
                else "obtain ⟨{3}, {4}⟩ := LeanSide.{0} {1} {2}"
            )
            yield step.format(*map(self._part, parts))
            yield from self.tactics(last)
        elif proved.template.startswith(_SETTLE) and proved.template.endswith(("{}]", "[]")):
            facts = [part for part in proved.parts if isinstance(part, Fact)]
            names = [self._part(each) if each.template == "{}" else "" for each in facts]
            for n, each in enumerate(facts):
                if not names[n]:
                    names[n] = f"f{n + 1}"
                    yield f"have {names[n]} : {lean(each.term)} := {self.proof(each)}"
            yield f"settle [{', '.join(names)}]"
        else:
            yield f"exact {self.proof(proved)}"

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
                return f"(show {lean(part.term)} from ({self.proof(part)}))"
        return lean(part)
