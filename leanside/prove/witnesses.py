"""Names for the witnesses of `∃` and the counterexamples of `∀`, and proofs that use them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from leanside.notation.notions import bound, build
from leanside.notation.to_lean import identifier, lean_type
from leanside.proof.terms import (
    FALSE,
    PROP,
    App,
    Arrow,
    Basic,
    Carrier,
    Lambda,
    Matrix,
    Pair,
    SetOf,
    Term,
    Type,
    Var,
    free_variables,
    implies,
    instantiate,
    type_parts,
)
from leanside.prove.facts import OBTAIN, Fact, Name, fact, settled
from leanside.prove.shorthand import not_, number


@dataclass(frozen=True, slots=True)
class Witness:
    """`var` satisfies the body of an `∃` if anything does, or breaks that of a `∀`."""

    var: Var
    quantified: App
    statement: Term

    @classmethod
    def of(cls, quantified: App, fresh: Callable[[str, Type], Var]) -> Witness:
        predicate = quantified.args[0]
        assert isinstance(predicate, Lambda)
        var = fresh(predicate.var.name, predicate.var.type)
        body = instantiate(predicate, var)
        if quantified.op == "exists":
            return cls(var, quantified, implies([quantified], body))
        return cls(var, quantified, implies([body], quantified))


def mentioned(facts: Iterable[Fact]) -> Iterator[Var]:
    """The variables that must be in scope where these proofs stand."""
    for each in facts:
        yield from free_variables(each.term)
        for part in each.parts:
            if isinstance(part, Fact):
                yield from (var for var in mentioned([part]) if var not in each.binds)
            elif not isinstance(part, str):
                term = part.term if isinstance(part, Name) else part
                yield from (var for var in free_variables(term) if var not in each.binds)


def inhabitant(type_: Type, variables: Sequence[Var]) -> Term | None:
    """Some term of the type. An abstract set may be empty, unless a variable shows otherwise."""
    if not isinstance(type_, Basic) and (same := [v for v in variables if v.type == type_]):
        return same[0]
    match type_:
        case Basic():
            return FALSE if type_ is PROP else number(0, type_)
        case Matrix():
            return build("zero_matrix", type=type_)
        case SetOf():
            return build("empty", type=type_)
        case Arrow(domain, codomain):
            value = inhabitant(codomain, variables)
            return value and Lambda(bound("x", domain, value), value)
        case Pair(first, second):
            left, right = inhabitant(first, variables), inhabitant(second, variables)
            return left and right and build("pair", left, right)
    for var in variables:
        if isinstance(var.type, Arrow) and var.type.codomain == type_:
            rest = [other for other in variables if other != var]
            if argument := inhabitant(var.type.domain, rest):
                return build("apply", var, argument)
    return None


def conclude(claim: Term, facts: Sequence[Fact], witnesses: Sequence[Witness]) -> Fact:
    """Prove the claim from facts that contradict its negation, naming the witnesses that occur."""
    variables = dict.fromkeys([*free_variables(claim), *mentioned(facts)])
    for witness in reversed(witnesses):
        if witness.var in variables:
            variables |= dict.fromkeys(free_variables(witness.quantified))
    used = [witness for witness in witnesses if witness.var in variables]
    scope = [var for var in variables if all(var != witness.var for witness in used)]
    return _named(claim, facts, used, scope)


def _named(claim: Term, facts: Sequence[Fact], witnesses: list[Witness], scope: list[Var]) -> Fact:
    if not witnesses:
        return facts[0] if [each.term for each in facts] == [claim] else settled(claim, facts)
    first, *others = witnesses
    if (some := inhabitant(first.var.type, scope)) is None:
        return _empty_or_not(claim, facts, witnesses, scope)
    rest = _named(claim, facts, others, [*scope, first.var])
    lemma = "name_witness" if first.quantified.op == "exists" else "name_counterexample"
    parts = (lemma, some, first.quantified.args[0], identifier(first.var), Name(first.statement))
    proof = fact(claim, OBTAIN, *parts, rest)
    return replace(proof, needs=proof.needs - {first.statement}, binds=(first.var,))


def _empty_or_not(
    claim: Term, facts: Sequence[Fact], witnesses: list[Witness], scope: list[Var]
) -> Fact:
    """If the first witness's type is empty, every `∀` over it is true and every `∃` false."""
    type_ = witnesses[0].var.type
    assert any(isinstance(part, Carrier) for part in type_parts(type_))
    element = Var("some", type_, witnesses[0].var.serial)
    lost: set[Var] = set()
    vacuous = []
    for witness in witnesses:
        dependent = not lost.isdisjoint(free_variables(witness.quantified))
        if dependent or witness.var.type == type_:
            lost.add(witness.var)
        if witness.var in lost and not dependent:
            vacuous.append(_vacuous(witness.quantified, f"empty{element.serial}"))
    kept = [each for each in facts if lost.isdisjoint(mentioned([each]))]
    inhabited = _named(claim, facts, witnesses, [element, *scope])
    empty = _named(claim, kept + vacuous, [w for w in witnesses if w.var not in lost], scope)
    # The second branch repeats facts of the first, so it adds no work.
    template = "(Classical.em (Nonempty {})).elim (fun ⟨{}⟩ => {}) (fun empty{} => {})"
    parts = (lean_type(type_), identifier(element), inhabited, str(element.serial), empty)
    return replace(fact(claim, template, *parts), work=inhabited.work, binds=(element,))


def _vacuous(quantified: App, empty: str) -> Fact:
    if quantified.op == "forall":
        return fact(quantified, "fun x => ({} ⟨x⟩).elim", empty)
    return fact(not_(quantified), "fun ⟨x, _⟩ => {} ⟨x⟩", empty)
