"""The proof's obligations before anything is proved: one `sorry` lemma for each assertion."""

from collections.abc import Iterator, Sequence

from leanside.assemble.script import declaration
from leanside.proof.goals import Goal, Hypothesis
from leanside.proof.terms import Term, exists, prop
from leanside.proof.tree import Assume, Define, Have, Obtain, Proof, Scope

_MOST_LINES = 100  # earlier lines in one lemma, which is nested as deep as it has hypotheses


def scaffold_text(proof: Proof) -> str:
    lemmas = [
        f"-- {place}\n{declaration(f'obligation_{number}', goal)}"
        for number, (place, goal) in enumerate(_goals(proof.root, proof.theorem.hypotheses, []), 1)
    ]
    theorem = declaration("problem", proof.theorem.goal, keyword="theorem")
    return "\n\n".join(["import LeanSide", *lemmas, theorem]) + "\n"


def _goals(
    scope: Scope, given: Sequence[Term], known: list[Term], path: str = ""
) -> Iterator[tuple[str, Goal]]:
    path = f"{path} > {scope.rule}" if path else str(scope.rule)

    def goal(claim: Term) -> Goal:
        return Goal(tuple(map(Hypothesis, [*given, *known[-_MOST_LINES:]])), claim)

    for item in scope.items:
        if isinstance(item, Scope):
            yield from _goals(item, given, [*known], path)
            continue
        for condition in item.conditions:
            yield f"{path}: side condition ({condition.kind})", goal(condition.term)
        match item:
            case Have(term, role):
                yield f"{path}: {role}", goal(term)
            case Obtain(variables, term):
                yield f"{path}: existence", goal(exists(variables, term))
        if isinstance(item, Have | Obtain | Assume):
            known.append(item.term)
        elif isinstance(item, Define) and not item.abbreviation:
            known.append(prop("eq", item.variable, item.value))
