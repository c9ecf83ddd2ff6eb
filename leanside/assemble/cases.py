"""The rule of cases: from what each supposition leads to, and that one of them holds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from leanside.assemble.facts import Fact
from leanside.assemble.places import Place
from leanside.assemble.reasoner import Reasoner
from leanside.notation.shapes import among, arguments, at, binder, same, without_premises
from leanside.proof.terms import (
    TRUE,
    Lambda,
    Term,
    Var,
    conjunction,
    exists,
    free_variables,
    implies,
    subterms,
)
from leanside.proof.tree import Have


@dataclass(frozen=True, slots=True)
class Case:
    """A scope's result in general form: for all k, if A, then `conclusion`."""

    result: Fact
    conclusion: Term

    @property
    def condition(self) -> Term:
        """That there is a k with A."""
        return _condition(self.result.claim, self.conclusion)

    def tactics(self, premise: str, claim: Term) -> tuple[str, str]:
        """The pattern that takes its condition apart, and the proof of `claim` from the parts."""
        names, rest, ends_bound = list[str](), self.result.claim, False
        while rest != self.conclusion:
            function = binder(rest, "forall")
            rest = function.body if function else arguments(rest, "implies")[1]
            names.append(f"part{len(names)}")
            ends_bound = function is not None
        parts = [*names, "_"] if ends_bound or not names else names
        use = " ".join([premise, *names])
        return (
            f"⟨{', '.join(parts)}⟩" if len(parts) > 1 else parts[0],
            f"exact {use}" if self.conclusion == claim else f"exact False.elim ({use})",
        )


def general_cases(claim: Term, place: Place, reasoner: Reasoner) -> Iterator[Case]:
    """The lines that settle the claim for some values, such as "P(n) holds for all n ≥ 0"."""
    letters = free_variables(claim)
    for fact in place.own_facts:
        general = binder(fact.claim, "forall") and isinstance(fact.line, Have)
        instance = at(fact.claim, "forall", namesakes(fact.claim, letters)) if general else None
        premises, conclusion = without_premises(instance or TRUE)
        fits = premises and same(conclusion, claim)
        if fits and (result := reasoner.join(implies(premises, claim), [fact])):
            yield Case(result, claim)


def evident_case(claim: Term, place: Place, reasoner: Reasoner) -> Iterator[Case]:
    """After "A or B", where B is the claim itself, only the case A needs an argument."""
    lines = (fact.claim for fact in place.own_facts if isinstance(fact.line, Have))
    offered = any(among(claim, arguments(line, "or")) for line in lines)
    if offered and (result := reasoner.join(implies([claim], claim), [])):
        yield Case(result, claim)


def namesakes(claim: Term, letters: Iterable[Var]) -> list[Var]:
    """Those of the letters that the claim binds again."""
    bound = {term.var.name for term in subterms(claim) if isinstance(term, Lambda)}
    return [var for var in letters if var.name in bound]


def joined(
    claim: Term, cases: Sequence[Case], covered: Fact, reasoner: Reasoner, *, indirect: bool = False
) -> Fact | None:
    """`covered` says that one condition holds; if `indirect`, that one does if `claim` fails."""
    tactics = [case.tactics(f"premise{i}", claim) for i, case in enumerate(cases, 1)]
    patterns = " | ".join(pattern for pattern, _ in tactics)
    script = [
        *(["refine Classical.byContradiction fun denied => ?_"] if indirect else []),
        f"obtain {patterns} := id (premise0{' denied' if indirect else ''})",
        *(f"· {proof}" for _, proof in tactics),
    ]
    results = [case.result for case in cases]
    return reasoner.by_rule(claim, [covered, *results], "\n".join(script), results)


def _condition(general: Term, conclusion: Term) -> Term:
    if general == conclusion:
        return TRUE
    if function := binder(general, "forall"):
        return exists([function.var], _condition(function.body, conclusion))
    premise, rest = arguments(general, "implies")
    return conjunction([premise, _condition(rest, conclusion)])
