"""Instances of universal hypotheses, and witnesses for existential claims.

An `∃` that is given and a `∀` that is wanted get a new variable. The other two kinds get values,
for all of `∃ a b c` at once. Of the many ways to combine them, those come first that do most to
rule out the open case.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from leanside.proof.goals import Effort
from leanside.proof.terms import (
    App,
    Lambda,
    Term,
    Var,
    conjunction,
    conjuncts,
    exists,
    free_variables,
    implies,
    instantiate,
)
from leanside.prove.candidates import Value, candidates
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import key
from leanside.prove.theory import Search, rule, survey

_MAX_INSTANCES = {Effort.IMMEDIATE: 6, Effort.ROUTINE: 10, Effort.INVENTIVE: 20}
_BEAM = 8  # partial instances that are kept, from one variable to the next
_DECISIVE = 0.9  # the agreement of an instance that rules out the open case
_MAX_DECISIVE = 3
_MAX_NEW = 50  # instances a round
_MAX_GENERATION = 7


@dataclass(frozen=True, slots=True)
class _Instance:
    body: Term
    values: tuple[Term, ...] = ()
    effort: Effort = Effort.IMMEDIATE
    weight: float = 0


@rule("exists", asserted=True, generations=_MAX_GENERATION, ages=False)
@rule("forall", asserted=False, generations=_MAX_GENERATION, ages=False)
def _name(atom: App, search: Search) -> Iterator[Fact]:
    if isinstance(atom.args[0], Lambda):
        yield search.witness(atom)


@rule("exists", asserted=False, generations=1, ages=False)
def _separately(atom: App, _: Search) -> Iterator[Fact]:
    """`∃ a b, p(a) ∧ q(b)` is two smaller problems."""
    if not (split := _split(atom)):
        return
    names = {var: f"w{n}" for n, var in enumerate(split.variables)}
    parts = [exists(variables, body) for variables, body in split.groups]
    opened = (
        f"fun ⟨{', '.join(names[var] for var in variables)}, part{n}⟩ => "
        for n, (variables, _body) in enumerate(split.groups)
    )
    proof = f"{''.join(opened)}⟨{', '.join(names.values())}, by settle [part0, part1]⟩"
    yield fact(implies(parts, atom), proof)


class _Split(NamedTuple):
    variables: list[Var]
    groups: list[tuple[list[Var], Term]]  # two, with no variable in common


@lru_cache(maxsize=1 << 8)
def _split(quantified: App) -> _Split | None:
    variables: list[Var] = []
    body: Term = quantified
    while predicate := _predicate(body, "exists"):
        variables.append(predicate.var)
        body = predicate.body
    if len(variables) < 2 or len(set(variables)) < len(variables):
        return None
    uses = {part: set(variables).intersection(free_variables(part)) for part in conjuncts(body)}
    linked = {variables[0]}
    for _ in variables:
        linked = linked.union(*(own for own in uses.values() if own & linked))
    groups = [
        (
            [var for var in variables if (var in linked) == first],
            conjunction(part for part, own in uses.items() if bool(own & linked) == first),
        )
        for first in (True, False)
    ]
    return _Split(variables, groups) if groups[1][0] else None


@survey("forall", "exists")
def _instantiate(search: Search) -> Iterator[Fact]:
    # A `∀` that is false in the open case, or an `∃` that is true, cannot close it.
    wanted = [each for each in search.wanted("exists") if not search.current(each)]
    wanted = [each for each in wanted if search.generation(each) or not _split(each)]
    given = [each for each in search.asserted("forall") if search.current(each)]
    young = (each for each in (*wanted, *given) if search.generation(each) < _MAX_GENERATION)
    facts = (_stated(each, instance) for each in young for instance in _chosen(each, search))
    yield from islice(facts, _MAX_NEW)


def _stated(quantified: App, instance: _Instance) -> Fact:
    values, effort = instance.values, instance.effort
    if quantified.op == "forall":
        proof = "fun h => h" + " {}" * len(values)
        stated = fact(implies([quantified], instance.body), proof, *values, effort=effort)
    else:
        proof = f"fun h => ⟨{'{}, ' * len(values)}h⟩"
        stated = fact(implies([instance.body], quantified), proof, *values, effort=effort, work=1)
    return replace(stated, about=quantified)


def _chosen(quantified: App, search: Search) -> Iterator[_Instance]:
    """New instances: any that settle the open case, and a bounded number of others."""
    limit, identity = _MAX_INSTANCES[search.effort], key(quantified)
    instances = _instances(quantified, 2 * limit, search)
    ranked = sorted(instances, key=lambda each: -each.weight)
    decisive = [each for each in ranked[:_MAX_DECISIVE] if each.weight >= _DECISIVE]
    several = any(len(each.values) > 1 for each in instances)
    for each in (*decisive, *(ranked if several else instances)[:limit]):
        if not search.once("instance", identity, *map(key, each.values)):
            continue
        # The ranking changes with the case, so the total needs a limit of its own.
        spare = (search.once("spent", identity, n) for n in range(3 * limit))
        if not several or each.weight == 1 or any(spare):
            yield each


def _instances(quantified: App, width: int, search: Search) -> list[_Instance]:
    """Ways to give values to the leading variables that the quantifier binds."""
    op = quantified.op
    instances = [_Instance(quantified)]
    while instances and _predicate(instances[0].body, op):
        beam = _BEAM if len(instances[0].values) < 3 else _BEAM // 2
        best = sorted(instances, key=lambda each: -each.weight)[:beam]
        instances = [longer for each in best for longer in _extended(each, op, width, search)]
    return [each for each in instances if each.values]


def _extended(partial: _Instance, op: str, width: int, search: Search) -> Iterator[_Instance]:
    predicate = _predicate(partial.body, op)
    assert predicate
    distinct: dict[str, Value] = {}
    for value in candidates(op, predicate, search):
        distinct.setdefault(key(value.term), value)
        if len(distinct) >= width:
            break
    # One variable is paid for by the facts that it gives. Each further one multiplies the work.
    search.spend(1 + len(distinct) * len(partial.values) // 4)
    for term, effort in distinct.values():
        body = matrix = instantiate(predicate, term)
        while inner := _predicate(matrix, op):
            matrix = inner.body
        weight = search.case.agreement(matrix, op == "exists")
        yield _Instance(body, (*partial.values, term), max(partial.effort, effort), weight)


def _predicate(statement: Term, op: str) -> Lambda | None:
    match statement:
        case App(binder, (Lambda() as predicate,)) if binder == op:
            return predicate
    return None
