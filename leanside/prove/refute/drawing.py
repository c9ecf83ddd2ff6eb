"""Seeded values for variables, as far as no equation decides them."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Arrow,
    Carrier,
    Matrix,
    Pair,
    SetOf,
    Term,
    Type,
    Var,
    carriers,
    conjunction,
    conjuncts,
    free_variables,
    subterms,
    type_parts,
)
from leanside.prove.refute import generators
from leanside.prove.refute.domains import (
    Environment,
    every_value,
    is_numeric,
    numeric_value,
    slot,
)
from leanside.prove.refute.evaluator import shape, value_of
from leanside.prove.refute.generators import Kind
from leanside.prove.refute.palettes import Palette, palette_for
from leanside.prove.refute.polynomials import Scalar, Unknown, of_atom
from leanside.prove.refute.recurrences import obeying, recurrence
from leanside.prove.refute.solver import Solution
from leanside.prove.refute.surds import Number
from leanside.prove.refute.values import FiniteSet, Grid, Table, Value


class Vocabulary:
    """The variables of some statements, and what the statements suggest about their values."""

    def __init__(self, statements: Sequence[Term]) -> None:
        whole = conjunction(statements)
        self.variables = free_variables(whole)
        self.carriers = carriers(whole)
        self.kinds = generators.kinds(statements)
        rules = filter(None, map(recurrence, conjuncts(whole)))
        self.recurrences = {rule.sequence: rule for rule in rules}
        parts = list(subterms(whole))
        types = dict.fromkeys(inner for part in parts for inner in type_parts(part.type))
        sizes = (size for t in types if isinstance(t, Matrix) for size in (t.rows, t.columns))
        self.dimensions = [
            size
            for size in dict.fromkeys(sizes)
            if (used := free_variables(size)) and all(var in self.variables for var in used)
        ]
        self.dimension_variables = free_variables(conjunction(self.dimensions))
        self.irrationals = any(isinstance(p, App) and p.op == "rational" for p in parts)

    def palette(self, attempt: int) -> Palette:
        palette = palette_for(attempt)
        return palette.with_irrationals() if self.irrationals else palette


class Draw:
    """Values for one attempt. Each is a function of its name, whenever it is asked for."""

    def __init__(self, vocabulary: Vocabulary, attempt: int, given: Environment) -> None:
        self._vocabulary, self._attempt, self._given = vocabulary, attempt, given
        self._palette = vocabulary.palette(attempt)

    def environment(self, solution: Solution, *, complete: bool) -> Environment:
        """Scalars that `solution` lacks are drawn if `complete`, and else left unknown."""
        environment = dict(self._given)
        for carrier in self._vocabulary.carriers:
            environment.setdefault(slot(carrier), self.size(slot(carrier)))

        def scalar(unknown: Unknown) -> Scalar:
            if unknown in solution:
                return solution[unknown]
            return self.number(unknown) if complete else of_atom(unknown)

        filling = _Filling(self, self._palette, environment, scalar)
        for var in self._vocabulary.variables:
            if (name := slot(var)) in environment:
                continue
            if var in self._vocabulary.dimension_variables and name not in solution:
                environment[name] = self.size(name)
            elif rule := self._vocabulary.recurrences.get(var):
                initial = filling.value(name, var.type, None)
                environment[name] = obeying(rule, value_of(rule.step, {}), initial)
            else:
                environment[name] = filling.value(name, var.type, self._kind(var))
        return environment

    def random(self, name: str) -> Random:
        return Random(f"{self._attempt} {name}")

    def number(self, unknown: Unknown) -> Number:
        return self._palette.draw(self.random(unknown), integer=unknown.integer)

    def size(self, name: str) -> int:
        return self.random(name).choice(self._palette.sizes)

    def _kind(self, var: Var) -> Kind | None:
        # Some attempts go without, so that eigenvectors, say, are not always orthonormal.
        return None if self._attempt % 4 == 3 else self._vocabulary.kinds.get(var)


class _Filling:
    """Builds the value of each variable of one environment."""

    def __init__(
        self,
        draw: Draw,
        palette: Palette,
        environment: Environment,
        scalar: Callable[[Unknown], Scalar],
    ) -> None:
        self._draw, self._palette, self._environment = draw, palette, environment
        self._scalar = scalar
        self._shape = partial(shape, environment=environment)
        self._columns_used = 0

    def value(self, name: str, type_: Type, kind: Kind | None, index: Value = None) -> Value:
        match type_:
            case Matrix() if kind:
                return self._ready_made(name, type_, kind, index)
            case _ if is_numeric(type_):
                return numeric_value(name, type_, self._shape, self._scalar)
            case Arrow() if kind == Kind.FORMULA:
                return generators.formula(type_, self._draw.random(name))
            case Arrow(_, codomain):
                return Table(lambda x: self.value(f"{name}({x})", codomain, kind, x))
            case Pair(first, second):
                return self.value(f"{name}.1", first, None), self.value(f"{name}.2", second, None)
            case SetOf(element):
                return self._subset(element, self._draw.random(name))
        assert isinstance(type_, Carrier) or type_ == PROP
        return self._draw.random(name).choice(every_value(type_, self._environment) or ())

    def _subset(self, element: Type, random: Random) -> FiniteSet:
        members = every_value(element, self._environment) or self._few(element)
        share = random.choice((0.3, 0.5, 0.8))
        return FiniteSet(tuple(member for member in members if random.random() < share))

    def _few(self, type_: Type) -> list[Value]:
        if isinstance(type_, Pair):
            return [(a, b) for a in self._few(type_.first) for b in self._few(type_.second)]
        numbers = self._palette.numbers(integer=type_ == INT) if type_ in (INT, REAL) else ()
        return list(dict.fromkeys(numbers))[:3]

    def _ready_made(self, name: str, type_: Matrix, kind: Kind, index: Value) -> Grid:
        rows, columns = self._shape(type_)
        if kind == Kind.GRAM:
            return generators.gram_matrix(rows, self._draw.random(name))
        # All vectors of an attempt are columns of one matrix, so that they are orthogonal.
        random = self._draw.random("vectors" if columns == 1 else name)
        frame = generators.orthogonal_matrix(max(rows, columns), random, self._palette)
        if not isinstance(index, int):
            index, self._columns_used = self._columns_used, self._columns_used + (columns == 1)
        first = index % rows if columns == 1 else 0
        return Grid.of(rows, columns, lambda i, j: frame.entry(i, first + j))
