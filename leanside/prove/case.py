"""The case that the facts so far leave open: Z3's model, read as polynomial constraints.

Nonlinear reasoning works on this one case, and states what it assumed as premises.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Literal

from leanside.proof.terms import INT, App, Term, Type, prop
from leanside.prove.ideal import Ideal
from leanside.prove.index import literals
from leanside.prove.polynomials import Coefficient, Poly, key, poly
from leanside.prove.shorthand import is_number, not_
from leanside.prove.solver import Model

Relation = Literal["=", "≠", "≥", ">"]


@dataclass(frozen=True, slots=True)
class Constraint:
    """`form` stands in `relation` to zero, because `source` is as it is in this case."""

    form: Poly
    relation: Relation
    source: App

    @property
    def type(self) -> Type:
        return self.source.args[0].type


class Case:
    def __init__(
        self,
        model: Model,
        given: Iterable[Term],
        facts: Iterable[Term],
        entailed: Callable[[Sequence[Term]], list[Term]],
        ideals: dict[tuple[Poly, ...], Ideal],
    ) -> None:
        self._model = model
        self._given, self._facts = given, facts
        self._entailed = entailed
        self._ideals = ideals  # kept from round to round
        self._equations: dict[Type, tuple[tuple[Poly, ...], ...]] = {}

    def value(self, form: Poly) -> Coefficient:
        """In the model. A monomial that is not in it has the product of its atoms' values."""
        numbers = self._model.numbers
        return sum(
            c * (numbers[m] if m in numbers else prod(numbers.get((atom,), 0) for atom in m))
            for m, c in form.terms.items()
        )

    def knows(self, form: Poly) -> bool:
        """Whether Z3 has met every monomial."""
        return all(not monomial or monomial in self._model.numbers for monomial in form.terms)

    def is_true(self, statement: Term) -> bool:
        match statement:
            case App("true" | "false" as op):
                return op == "true"
            case App("not", (inner,)):
                return not self.is_true(inner)
            case App("and" | "or" as op, parts):
                return (all if op == "and" else any)(map(self.is_true, parts))
            case App("implies", (left, right)):
                return not self.is_true(left) or self.is_true(right)
            case App("iff", (left, right)):
                return self.is_true(left) == self.is_true(right)
        atom, positive = next(literals(statement))
        return self._model.truths.get(key(atom), False) == positive

    def agreement(self, statement: Term, truth: bool) -> float:
        """From 1, if the statement has this truth value here, to 0. A new atom counts a half."""
        match statement:
            case App("true" | "false" as op):
                return float(truth == (op == "true"))
            case App("not", (inner,)):
                return self.agreement(inner, not truth)
            case App("and" | "or" | "implies" as op, (left, right)):
                first = self.agreement(left, truth != (op == "implies"))
                second = self.agreement(right, truth)
                return (first + second) / 2 if truth == (op == "and") else max(first, second)
            case App("iff"):
                return 0.5
        atom, positive = next(literals(statement))
        likelihood = self._likelihood(atom)
        return likelihood if positive == truth else 1 - likelihood

    def _likelihood(self, atom: Term) -> float:
        """What holds only by the values that the model happens to have counts a little less."""
        spellings = [atom]
        if isinstance(atom, App) and atom.op == "eq":
            spellings.append(prop("eq", *reversed(atom.args)))
        for each in spellings:
            if (stated := self._model.truths.get(key(each))) is not None:
                return float(stated)
        match atom:
            case App("eq" | "lt" | "le" as op, (left, right)) if is_number(left):
                if self.knows(gap := poly(right) - poly(left)):
                    value = self.value(gap)
                    holds = op != "lt" if value == 0 else op != "eq" and value > 0
                    return abs(holds - (0.0625 if gap.degree else 0))
            case App("eq", (left, right)) if key(left) == key(right):
                return 1
        return 0.5

    @cached_property
    def constraints(self) -> list[Constraint]:
        """Enough to make every statement true, those of the claim and the hypotheses first."""
        found = [each for statement in self._given for each in self._reasons(statement)]
        for statement in self._facts:
            while isinstance(statement, App) and statement.op == "implies":
                premise, statement = statement.args
                if not self.is_true(premise):
                    # A linear inequality that merely switches a fact off is of no use.
                    reasons = self._reasons(premise)
                    found += [c for c in reasons if c.form.degree > 1 or c.relation == "="]
                    break
            else:
                found += self._reasons(statement)
        unique: dict[tuple[Poly, Relation], Constraint] = {}
        for each in found:
            if each.form.degree:
                unique.setdefault((each.form, each.relation), each)
        return list(unique.values())

    def ideals(self, type_: Type) -> Iterator[Ideal]:
        """Of the equations that hold in every case; then, if it has more, of those of this one."""
        if type_ not in self._equations:
            equations = [c for c in self.constraints if c.relation == "=" and c.type is type_]
            entailed = set(self._entailed([each.source for each in equations]))
            certain = tuple(each.form for each in equations if each.source in entailed)
            others = (each.form for each in equations if each.form not in certain)
            self._equations[type_] = tuple(dict.fromkeys([certain, (*certain, *others)]))
        for forms in self._equations[type_]:
            if forms not in self._ideals:
                self._ideals[forms] = Ideal(forms, integral=type_ is INT)
            yield self._ideals[forms]

    def _reasons(self, statement: Term) -> Iterator[Constraint]:
        """The constraints that give the statement the truth value that it has."""
        match statement:
            case App("not", (inner,)):
                yield from self._reasons(inner)
            case App("and" | "or" | "implies" | "iff" as op, (left, right)):
                parts = [not_(left) if op == "implies" else left, right]
                deciding = [part for part in parts if self.is_true(part) == (op != "and")]
                for part in parts if op == "iff" or not deciding else deciding[:1]:
                    yield from self._reasons(part)
            case App("eq" | "ne" | "lt" | "le" | "gt" | "ge", (left, _)) if is_number(left):
                atom, _ = next(literals(statement))
                assert isinstance(atom, App)
                yield _constraint(atom, self.is_true(atom))


def _constraint(atom: App, holds: bool) -> Constraint:
    form = (poly(atom.args[0]) - poly(atom.args[1])).primitive()
    if atom.op == "eq":
        return Constraint(form, "=" if holds else "≠", atom)
    return Constraint(-form if holds else form, ">" if holds == (atom.op == "lt") else "≥", atom)
