"""Writes the assembled proof: the theorem, from the step lemmas and nothing else."""

from collections.abc import Iterable, Iterator, Mapping
from textwrap import indent

from leanside.assemble.facts import (
    Admitted,
    Applied,
    Assumed,
    Chosen,
    Discharged,
    Fact,
    Instantiated,
    is_reflexive,
)
from leanside.lean import Request
from leanside.notation.to_lean import closed, identifier, lean, lean_type
from leanside.proof.goals import Goal, Lemma
from leanside.proof.terms import (
    Arrow,
    Pair,
    SetOf,
    Term,
    Type,
    Var,
    carriers,
    conjunction,
    for_all,
    free_variables,
    implies,
    substitute,
)
from leanside.proof.tree import Theorem

ASSEMBLY_HEARTBEATS = 200_000


def lemmas_behind(fact: Fact) -> list[Lemma]:
    return list(dict.fromkeys(source.lemma for source in _needed(fact) if source.lemma))


def assembly_request(theorem: Theorem, fact: Fact) -> Request:
    """Asks Lean for the theorem given the lemmas, each of which it has already checked."""
    names = {lemma: f"step{i}" for i, lemma in enumerate(lemmas_behind(fact))}
    statements = [*(lemma.goal.statement for lemma in names), theorem.goal.statement]
    intro = [f"intro {' '.join(names.values())}"] if names else []
    script = "\n".join([*intro, assembled(theorem, fact, names)])
    return Request(" → ".join(f"({closed(s)})" for s in statements), script, ASSEMBLY_HEARTBEATS)


def declaration(name: str, goal: Goal, script: str = "sorry", keyword: str = "lemma") -> str:
    return f"{keyword} {name} :\n    {closed(goal.statement)} := by\n{indent(script, '  ')}"


def assembled(theorem: Theorem, fact: Fact, lemma_names: Mapping[Lemma, str]) -> str:
    return "\n".join(_Assembly(lemma_names).lines(theorem.goal, fact))


def _needed(fact: Fact) -> list[Fact]:
    """Its ancestry, without the results that were joined but not used."""
    used = {fact}
    ancestry = fact.ancestry()
    for source in reversed(ancestry):
        if source in used:
            used.update(source.premises)
    return [source for source in ancestry if source in used]


class _Assembly:
    """Each fact becomes a `have` that quantifies over its own variables and assumptions."""

    def __init__(self, lemma_names: Mapping[Lemma, str]) -> None:
        self.lemma_names = lemma_names
        self.fact_names: dict[Fact, str] = {}
        self.assumption_names: dict[Term, str] = {}

    def lines(self, goal: Goal, fact: Fact) -> Iterator[str]:
        needed = _needed(fact)
        given = carriers(goal.statement)
        yield from _intro(map(lean_type, given))
        mentioned = carriers(conjunction(_statement(source) for source in needed))
        yield from (f"have {lean_type(c)} : Type := Unit" for c in mentioned if c not in given)
        for source in needed:
            if not isinstance(source.derivation, Assumed):
                self.fact_names[source] = name = f"fact{len(self.fact_names) + 1}"
                yield f"have {name} : {lean(_statement(source))} := by"
                yield from (f"  {line}" for line in self._proof(source))
        yield from self._introduce(goal.variables, [h.term for h in goal.hypotheses])
        yield from _stand_ins(fact.variables, goal.variables)
        yield f"exact {self._use(fact)}"

    def _proof(self, fact: Fact) -> Iterator[str]:
        yield from self._introduce(fact.variables, fact.assumptions)
        wanted = [var for premise in fact.premises for var in premise.variables]
        match fact.derivation:
            case Applied(lemma):
                yield from _stand_ins(wanted, fact.variables)
                types = map(lean_type, carriers(lemma.goal.statement))
                values = map(identifier, lemma.goal.variables)
                parts = [self.lemma_names[lemma], *types, *values, *map(self._use, fact.premises)]
                yield f"exact {' '.join(parts)}"
            case Discharged(variables, assumptions):
                yield from self._introduce(variables, assumptions)
                yield f"exact {self._use(fact.premises[0])}"
            case Chosen(variables, condition):
                existence, result = fact.premises
                witnesses = ", ".join([*map(identifier, variables), self._assumption(condition)])
                yield from _stand_ins(wanted, [*fact.variables, *variables])
                yield f"obtain ⟨{witnesses}⟩ := {self._use(existence)}"
                use = self._use(result)
                yield (
                    f"exact {use}" if fact.claim == result.claim else f"exact ⟨{witnesses}, {use}⟩"
                )
            case Instantiated(values):
                changed = [substitute(var, dict(values)) for var in wanted]
                yield from _stand_ins(
                    (v for t in changed for v in free_variables(t)), fact.variables
                )
                yield f"exact {self._use(fact.premises[0], dict(values))}"
            case Admitted():
                yield "sorry"

    def _use(self, fact: Fact, values: Mapping[Var, Term] | None = None) -> str:
        def proof(assumption: Term) -> str:
            term = substitute(assumption, values or {})
            return "rfl" if values and is_reflexive(term) else self._assumption(term)

        if isinstance(fact.derivation, Assumed):
            return proof(fact.claim)
        variables = (lean(substitute(var, values or {})) for var in fact.variables)
        return f"({' '.join([self.fact_names[fact], *variables, *map(proof, fact.assumptions)])})"

    def _introduce(self, variables: Iterable[Var], assumptions: Iterable[Term]) -> Iterator[str]:
        return _intro([*map(identifier, variables), *map(self._assumption, assumptions)])

    def _assumption(self, term: Term) -> str:
        return self.assumption_names.setdefault(term, f"given{len(self.assumption_names) + 1}")


def _statement(fact: Fact) -> Term:
    return for_all(fact.variables, implies(fact.assumptions, fact.claim))


def _intro(names: Iterable[str]) -> Iterator[str]:
    if joined := " ".join(names):
        yield f"intro {joined}"


def _stand_ins(wanted: Iterable[Var], present: Iterable[Var]) -> Iterator[str]:
    """Any value will do for a variable that a premise has and the conclusion has not."""
    available = set(present)
    for var in dict.fromkeys(wanted):
        if var not in available:
            yield f"have {identifier(var)} : {lean_type(var.type)} := {_any_value(var.type)}"


def _any_value(type_: Type) -> str:
    match type_:
        case SetOf():
            return "Set.empty _"
        case Arrow(_, codomain):
            return f"fun _ => {_any_value(codomain)}"
        case Pair(first, second):
            return f"({_any_value(first)}, {_any_value(second)})"
    return "0"
