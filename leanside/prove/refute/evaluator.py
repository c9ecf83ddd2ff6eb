"""Exact, three-valued evaluation of terms.

    truth(the term "‖x‖₁ ≤ ‖x‖₂", {x: (1, 1)})   is False, because 2 > √2

A term is compiled once, to a function of the environment. A statement comes out as a `Truth`:
`None` where it is undefined or out of reach, and a constraint where it holds unknowns, as the body
of a quantifier over the reals does. `solver.decide` settles those.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from itertools import count, product
from typing import TypeAlias

from leanside.notation.notions import unfold
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Lambda,
    Matrix,
    Num,
    SetOf,
    Term,
    Type,
    Var,
    prop,
)
from leanside.prove.refute import constraints, surds
from leanside.prove.refute.constraints import Truth, join, negation
from leanside.prove.refute.domains import (
    Environment,
    every_value,
    is_numeric,
    numeric_value,
    scalars_in,
    slot,
)
from leanside.prove.refute.expansion import as_lambda, expand, index_range
from leanside.prove.refute.limits import sequence_limit
from leanside.prove.refute.operations import ENTRIES, OPERATIONS, SHORTCUTS, integer, span
from leanside.prove.refute.polynomials import NeedsValueError, of_atom, unknowns_in
from leanside.prove.refute.recurrences import Recurrent, recurrence
from leanside.prove.refute.solver import decide
from leanside.prove.refute.surds import NoValueError
from leanside.prove.refute.values import FiniteSet, Formula, Grid, Value

Compiled: TypeAlias = Callable[[Environment], Value]

LARGEST_DIMENSION = 6

# The slot of a counter that names bound unknowns. A global one would make runs differ.
_NAMES = "names"


def value_of(term: Term, environment: Environment) -> Value:
    """Raises `NoValueError` if a term other than a statement has no value."""
    return compiled(term)(with_names(environment))


def shape(type_: Matrix, environment: Environment) -> tuple[int, int]:
    rows, columns = (integer(compiled(size)(environment)) for size in (type_.rows, type_.columns))
    if not (1 <= rows <= LARGEST_DIMENSION and 1 <= columns <= LARGEST_DIMENSION):
        raise NoValueError
    return rows, columns


def with_names(environment: Environment) -> Environment:
    """An environment in which no two evaluations give their bound unknowns the same name."""
    return {_NAMES: count(), **environment}


@lru_cache(maxsize=1 << 12)
def compiled(term: Term) -> Compiled:
    return _compile(term)


def _compile(term: Term) -> Compiled:
    match term:
        case Num(value):
            number = surds.simplest(value)
            return lambda _: number
        case Var():
            key = slot(term)
            return lambda environment: environment[key]
        case Lambda(var, body):
            key, inner = slot(var), _compile(body)
            return lambda environment: lambda value: inner({**environment, key: value})
    if term.op in CONNECTIVES:
        return CONNECTIVES[term.op](term)
    if expansion := expand(term):
        return _compile(expansion.statement)
    operation = _operation(term)
    return _or_none(operation) if term.type == PROP else operation


def _operation(term: App) -> Compiled:
    if isinstance(term.type, Matrix) and term.op in ENTRIES:
        return _construction(term, term.type)
    if term.op in OPERATIONS:
        return _strict(OPERATIONS[term.op], term)
    definition = unfold(term)
    if definition is None:
        return _no_value
    if term.op not in SHORTCUTS:
        return _compile(definition)
    shortcut, general = _strict(SHORTCUTS[term.op], term), _compile(definition)

    def run(environment: Environment) -> Value:
        try:
            return shortcut(environment)
        except NeedsValueError:
            return general(environment)

    return run


def _no_value(_: Environment) -> Value:
    raise NoValueError


def _strict(function: Callable[..., Value], term: App) -> Compiled:
    arguments = [_compile(argument) for argument in term.args]
    return lambda environment: function(*[argument(environment) for argument in arguments])


def _construction(term: App, type_: Matrix) -> Compiled:
    entry, arguments = ENTRIES[term.op], _strict(lambda *values: values, term)

    def run(environment: Environment) -> Grid:
        values = arguments(environment)
        return Grid.of(*shape(type_, environment), lambda i, j: entry(i, j, *values))

    return run


def _or_none(statement: Compiled) -> Compiled:
    def run(environment: Environment) -> Value:
        try:
            return statement(environment)
        except NeedsValueError:
            raise
        except NoValueError:
            return None

    return run


def _junction(term: App) -> Compiled:
    every, parts = term.op == "and", [_compile(part) for part in term.args]
    return lambda environment: join(every, (part(environment) for part in parts))


def _convergence(term: App) -> Compiled:
    written, limit = term.args
    sequence = _compile(written)

    def run(environment: Environment) -> Value:
        drawn = sequence(environment)
        value = sequence_limit(drawn.term if isinstance(drawn, Formula) else written)
        return value and compiled(prop("eq", value, limit))(environment)

    return _or_none(run)


def _implication(term: App) -> Compiled:
    premise, conclusion = term.args
    return _junction(App("or", (App("not", (premise,), PROP), conclusion), PROP))


def _conditional(term: App) -> Compiled:
    condition, then, otherwise = map(_compile, term.args)

    def run(environment: Environment) -> Value:
        truth = condition(environment)
        if unknowns := constraints.free_unknowns(truth):
            raise NeedsValueError(unknowns)
        if (holds := decide(truth)) is None:
            raise NoValueError
        return (then if holds else otherwise)(environment)

    return _or_none(run) if term.type == PROP else run


class Quantifier:
    """A compiled "for every" or "there is"."""

    def __init__(self, term: App) -> None:
        predicate = as_lambda(term.args[0])
        self.every = term.op == "forall"
        self.var, self.statement = predicate.var, predicate.body
        self._key, self._body = slot(self.var), _compile(predicate.body)
        bounds = index_range(predicate, every=self.every) if self.var.type == INT else None
        self._rule = recurrence(term)
        self._bounds = [*map(_compile, bounds)] if bounds else None

    def __call__(self, environment: Environment) -> Truth:
        if self.holds_by_construction(environment):
            return True
        if (values := self.cases(environment)) is not None:
            return join(self.every, (self.at(value, environment) for value in values))
        if is_numeric(self.var.type):
            value = self.unknown(f"bound{next(environment[_NAMES]):04}", environment)
            own = unknowns_in(scalars_in(value))
            try:
                return constraints.quantify(self.every, own, self.at(value, environment))
            except NeedsValueError as needed:
                if own.keys().isdisjoint(needed.unknowns):
                    raise
        # A sample can settle the matter one way, but never the other.
        sampled = (self.at(value, environment) for value in self.samples(environment))
        return join(self.every, (join(self.every, sampled), None))

    def holds_by_construction(self, environment: Environment) -> bool:
        """Whether this is the recurrence that its sequence was built from."""
        sequence = self._rule and environment[slot(self._rule.sequence)]
        return isinstance(sequence, Recurrent) and sequence.rule == self._rule

    def at(self, value: Value, environment: Environment) -> Truth:
        truth: Truth = self._body({_NAMES: count(), **environment, self._key: value})
        return truth

    def cases(self, environment: Environment) -> list[Value] | None:
        """Every value that matters, if they are few."""
        if self._bounds is None:
            return every_value(self.var.type, environment)
        try:
            return list(span(*(limit(environment) for limit in self._bounds)))
        except NeedsValueError:
            raise
        except NoValueError:
            return None

    def unknown(self, name: str, environment: Environment) -> Value:
        return numeric_value(name, self.var.type, partial(shape, environment=environment), of_atom)

    def samples(self, environment: Environment) -> list[Value]:
        return _samples(self.var.type, environment)


def _samples(type_: Type, environment: Environment) -> list[Value]:
    if type_ in (INT, REAL):
        return [1, 2, 0, 3, -1, 4] if type_ == INT else [1, 0, -1, 2, Fraction(1, 2)]
    if isinstance(type_, SetOf):
        some = _samples(type_.element, environment)[:2]
        kept = product(*(((), (value,)) for value in some))
        return [FiniteSet(sum(parts, ())) for parts in kept]
    return []


CONNECTIVES: dict[str, Callable[[App], Compiled]] = {
    "and": _junction,
    "or": _junction,
    "not": partial(_strict, negation),
    "implies": _implication,
    "iff": partial(_strict, constraints.equivalence),
    "converges": _convergence,
    "ite": _conditional,
    "forall": lambda term: _or_none(Quantifier(term)),
    "exists": lambda term: _or_none(Quantifier(term)),
}
