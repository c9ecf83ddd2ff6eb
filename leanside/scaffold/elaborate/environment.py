"""What the letters and references of a proof mean at one point in it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypedDict, Unpack

from leanside.proof.terms import (
    App,
    Carrier,
    Lambda,
    Matrix,
    Term,
    Type,
    Var,
    free_variables,
    subterms,
    type_parts,
)
from leanside.scaffold.elaborate.patterns import Pattern
from leanside.scaffold.elaborate.ranges import Range, binder_range, offset


class Restriction(NamedTuple):
    """The domain and codomain of a function, where they are less than a whole type."""

    domain: Lambda | None = None
    codomain: Lambda | None = None


class Focus(TypedDict, total=False):
    previous: Term | None
    claim: Term | None
    hypothesis: Term | None
    predicate: Lambda | None
    labels: Mapping[str, Term]


@dataclass(frozen=True, slots=True, eq=False)
class Environment:
    variables: tuple[Var, ...] = ()  # oldest first
    serials: Mapping[str, int] = field(default_factory=dict)  # the next one for each letter
    values: Mapping[Var, Term] = field(default_factory=dict)
    facts: tuple[Term, ...] = ()
    families: Mapping[Var, Range] = field(default_factory=dict)  # letters that take subscripts
    restrictions: Mapping[Term, Restriction] = field(default_factory=dict)
    universes: Mapping[str, Carrier] = field(default_factory=dict)  # letters that name a type
    doubtful: frozenset[Var] = frozenset()  # variables whose type was a guess
    patterns: tuple[Pattern, ...] = ()  # the general terms of the sums met so far
    foreseen: Mapping[str, Type] = field(default_factory=dict)  # what a problem's letters will be
    problem: Term | None = None  # the first claim
    previous: Term | None = None
    claim: Term | None = None
    hypothesis: Term | None = None
    predicate: Lambda | None = None
    labels: Mapping[str, Term] = field(default_factory=dict)

    def lookup(self, name: str) -> Var | None:
        return next((var for var in reversed(self.variables) if var.name == name), None)

    @property
    def letters(self) -> frozenset[str]:
        return frozenset({*(var.name for var in self.variables), *self.universes})

    @property
    def shapes(self) -> list[Matrix]:
        """The shapes of the matrices and vectors in scope, oldest first."""
        parts = (part for var in self.variables for part in type_parts(var.type))
        return [part for part in parts if isinstance(part, Matrix)]

    def declare(self, var: Var) -> Environment:
        """Make the letter mean `var` itself, even if it was an abbreviation."""
        values = {other: value for other, value in self.values.items() if other != var}
        if self.lookup(var.name) == var:
            return replace(self, values=values)
        return replace(self.reserve(var), variables=(*self.variables, var), values=values)

    def reserve(self, var: Var) -> Environment:
        """Never hand out this variable's serial again."""
        following = max(self.serials.get(var.name, 0), var.serial + 1)
        return replace(self, serials={**self.serials, var.name: following})

    def forget(self, variables: Iterable[Var]) -> Environment:
        gone = set(variables)
        return replace(
            self,
            variables=tuple(var for var in self.variables if var not in gone),
            values={var: value for var, value in self.values.items() if var not in gone},
            facts=tuple(fact for fact in self.facts if gone.isdisjoint(free_variables(fact))),
        )

    def abbreviate(self, var: Var, value: Term) -> Environment:
        """Let later uses of `var` elaborate to `value`."""
        inherited = {value: self.restrictions[var]} if var in self.restrictions else {}
        return replace(
            self,
            values={**self.values, var: value},
            restrictions={**self.restrictions, **inherited},
        )

    def knowing(self, fact: Term) -> Environment:
        """Note a fact. It is used to settle what later statements mean, never whether they hold."""
        return replace(self.with_ranges_from(fact), facts=(*self.facts, fact))

    def focused(self, **focus: Unpack[Focus]) -> Environment:
        """Set what "this", "the left side", "the claim" and labels refer to."""
        focused = replace(self, **focus)
        if focused.claim is None or focused.problem:
            return focused
        return replace(focused, problem=focused.claim, foreseen={})

    def with_ranges_from(self, term: Term, *, listed: bool = False) -> Environment:
        """Give each family that has no last index yet the range over which `term` runs it.

        Away from matrices, only a list does so: a sequence goes on, however much of it is summed.
        """
        shaped = self.shapes or any(isinstance(part.type, Matrix) for part in subterms(term))
        if not (self.families and (listed or shaped)):
            return self
        families = dict(self.families)
        for function, over in filter(None, map(binder_range, subterms(term))):
            for part in subterms(function.body):
                match part:
                    case App("apply", (Var() as family, place)) if family in families:
                        base, amount = offset(place)
                        if base == function.var and over.finite and not families[family].finite:
                            families[family] = over.shifted(amount)
        return replace(self, families=families)
