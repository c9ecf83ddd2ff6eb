"""Facts: claims that carry the assumptions they depend on, and how they were derived.

A fact depends only on what its proof really used. So where a scope ends, which students seldom
say, decides what a step may draw on, but never what is finally proved.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from leanside.notation.shapes import arguments, mentions
from leanside.proof.goals import Lemma
from leanside.proof.terms import (
    Carrier,
    Term,
    Var,
    exists,
    for_all,
    free_variables,
    implies,
    prop,
    substitute,
    type_parts,
)
from leanside.proof.tree import Line

_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Assumed:
    """The claim is one of the fact's own assumptions."""

    existence: Fact | None = None  # for what is said of a witness


@dataclass(frozen=True, slots=True)
class Admitted:
    """A step that was not verified, kept so that later steps can be judged on their own merit."""


@dataclass(frozen=True, slots=True)
class Applied:
    lemma: Lemma  # its hypotheses are the claims of the fact's premises, in order
    # For a lemma that only joins results together: those results, used by its script or not.
    joins: tuple[Fact, ...] = ()
    # What the student reached the claim by, where the prover found a way round it.
    leans_on: tuple[Fact, ...] = ()
    cites: bool = False  # it applies a theorem that the student named
    shortcut: bool = False  # it stands in for an argument by cases that does not cover them all


@dataclass(frozen=True, slots=True)
class Discharged:
    """The premise, with these variables and assumptions moved into its claim."""

    variables: tuple[Var, ...]
    assumptions: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Chosen:
    """The second premise, freed of witnesses that the first premise shows to exist."""

    variables: tuple[Var, ...]
    condition: Term


@dataclass(frozen=True, slots=True)
class Instantiated:
    """The premise, with values for some variables; assumptions that become `v = v` are gone."""

    values: tuple[tuple[Var, Term], ...]


Derivation = Assumed | Admitted | Applied | Discharged | Chosen | Instantiated


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    claim: Term
    assumptions: tuple[Term, ...]
    derivation: Derivation
    premises: tuple[Fact, ...] = ()
    line: Line | None = None  # the student's line that states it
    rests_on: frozenset[int] = frozenset()  # the units of the admitted steps behind it
    # Variables that its proof needs and its statement lacks, where their type might be empty.
    elements: tuple[Var, ...] = ()

    @property
    def variables(self) -> tuple[Var, ...]:
        terms = (*self.assumptions, self.claim, *self.elements)
        return _union(free_variables(term) for term in terms)

    @property
    def lemma(self) -> Lemma | None:
        return self.derivation.lemma if isinstance(self.derivation, Applied) else None

    @property
    def joins(self) -> tuple[Fact, ...]:
        return self.derivation.joins if isinstance(self.derivation, Applied) else ()

    @property
    def sources(self) -> tuple[Fact, ...]:
        match self.derivation:
            case Applied(_, joins, leans_on):
                return self.premises + joins + leans_on
            case Assumed(Fact() as existence):
                return (existence,)
        return self.premises

    @property
    def leans_on(self) -> tuple[Fact, ...]:
        return self.derivation.leans_on if isinstance(self.derivation, Applied) else ()

    @property
    def is_shortcut(self) -> bool:
        return isinstance(self.derivation, Applied) and self.derivation.shortcut

    @property
    def cites(self) -> bool:
        return isinstance(self.derivation, Applied) and self.derivation.cites

    def ancestry(self) -> list[Fact]:
        """This fact and all behind it, each after its premises."""
        order: dict[Fact, None] = {}
        pending: list[tuple[Fact, Iterator[Fact]]] = [(self, iter(self.sources))]
        while pending:
            fact, sources = pending[-1]
            if source := next((s for s in sources if s not in order), None):
                pending.append((source, iter(source.sources)))
            else:
                order[fact] = None
                pending.pop()
        return list(order)


@dataclass(frozen=True, slots=True, eq=False)
class Opening:
    """Variables or an assumption that came into scope, and that facts must be freed of again."""

    variables: tuple[Var, ...] = ()
    term: Term | None = None
    existence: Fact | None = None  # for witnesses
    value: Term | None = None  # for a defined variable
    line: Line | None = None
    binding: bool = False  # a goal reached under it holds only under it, needed or not

    @property
    def chosen(self) -> bool:
        """Whether it costs nothing, unlike an arbitrary value or a supposition."""
        return self.existence is not None or self.value is not None


def assumed(term: Term, line: Line | None = None) -> Fact:
    return Fact(term, (term,), Assumed(), line=line)


def admitted(term: Term, openings: Sequence[Opening], line: Line) -> Fact:
    assumptions = _union([opening.term] for opening in openings if opening.term)
    blame = frozenset() if line.unit is None else frozenset({line.unit})
    return Fact(term, assumptions, Admitted(), line=line, rests_on=blame)


def applied(
    lemma: Lemma, premises: Sequence[Fact], joins: Sequence[Fact] = (), *, cites: bool = False
) -> Fact:
    assumptions = _union(premise.assumptions for premise in premises)
    fact = _derived(lemma.goal.claim, assumptions, Applied(lemma, (*joins,), (), cites), premises)
    return replace(fact, rests_on=fact.rests_on.union(*(part.rests_on for part in joins)))


def leaning(fact: Fact, supports: Sequence[Fact], *, shortcut: bool = False) -> Fact:
    """The fact as one that depends on `supports`, and so on all that they assume."""
    assert isinstance(fact.derivation, Applied)
    assumptions = _union(each.assumptions for each in (fact, *supports))
    step = replace(fact.derivation, leans_on=tuple(supports), shortcut=shortcut)
    return replace(fact, assumptions=assumptions, derivation=step)


def discharged(fact: Fact, variables: Sequence[Var], assumptions: Sequence[Term]) -> Fact:
    """The fact with those of the variables and assumptions that it uses moved into its claim."""
    bound = tuple(var for var in variables if var in fact.variables)
    moved = tuple(term for term in assumptions if term in fact.assumptions)
    if not bound and not moved:
        return fact
    kept = tuple(term for term in fact.assumptions if term not in moved)
    claim = for_all(bound, implies(moved, fact.claim))
    return _derived(claim, kept, Discharged(bound, moved), [fact], bound)


def instantiated(fact: Fact, values: Mapping[Var, Term]) -> Fact:
    changed = (substitute(term, values) for term in fact.assumptions)
    kept = _union([term] for term in changed if not is_reflexive(term))
    derivation = Instantiated(tuple(values.items()))
    return _derived(substitute(fact.claim, values), kept, derivation, [fact], tuple(values))


def is_reflexive(term: Term) -> bool:
    sides = arguments(term, "eq")
    return bool(sides) and sides[0] == sides[1]


def released(fact: Fact, openings: Sequence[Opening]) -> Fact:
    """The fact as it stands once `openings` have gone out of scope."""
    for opening in reversed(openings):
        if not opening.chosen:
            fact = discharged(fact, opening.variables, [opening.term] if opening.term else [])
        elif opening.term in fact.assumptions or set(opening.variables) & set(fact.variables):
            fact = _without_witnesses(fact, opening)
    return fact


def dependents(variables: Iterable[Var], openings: Sequence[Opening]) -> list[Opening]:
    """The openings that have to go if a fact is to hold for all values of `variables`."""
    tainted, found = set(variables), list[Opening]()
    for opening in openings:
        terms = [*opening.variables, *([opening.term] if opening.term else [])]
        needs = opening.existence.assumptions if opening.existence else ()
        if any(mentions(t, tainted) for t in terms) or any(o.term in needs for o in found):
            found.append(opening)
            tainted.update(opening.variables)
    return found


def _without_witnesses(fact: Fact, opening: Opening) -> Fact:
    variables, condition, existence = opening.variables, opening.term, opening.existence
    if opening.value is not None:
        return instantiated(fact, {variables[0]: opening.value})
    assert condition is not None and existence is not None
    claim = fact.claim
    if mentions(claim, variables):
        claim = exists(variables, prop("and", condition, claim))
    rest = [term for term in fact.assumptions if term != condition]
    derivation = Chosen(variables, condition)
    assumptions = _union([existence.assumptions, rest])
    return _derived(claim, assumptions, derivation, [existence, fact], variables)


def _derived(
    claim: Term,
    assumptions: tuple[Term, ...],
    derivation: Derivation,
    premises: Sequence[Fact],
    bound: Sequence[Var] = (),
) -> Fact:
    rests_on = frozenset[int]().union(*(premise.rests_on for premise in premises))
    elements = tuple(
        var
        for var in _union(premise.variables for premise in premises)
        if var not in bound and any(isinstance(t, Carrier) for t in type_parts(var.type))
    )
    return Fact(claim, assumptions, derivation, tuple(premises), None, rests_on, elements)


def _union(groups: Iterable[Iterable[_Item]]) -> tuple[_Item, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))
