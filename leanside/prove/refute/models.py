"""Models: small values of the variables under which some statements hold.

An attempt first fixes what shapes everything else: dimensions, the bounds of sums, abstract sets
and the functions between them. It leaves the other scalars unknown, evaluates the statements down
to constraints, and has the solver meet those. Attempt k always gives the same model.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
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
from leanside.prove.refute import constraints, generators
from leanside.prove.refute.constraints import Truth, compare
from leanside.prove.refute.domains import (
    Environment,
    every_value,
    is_numeric,
    numeric_value,
    slot,
)
from leanside.prove.refute.evaluator import LARGEST_DIMENSION, shape, value_of, with_names
from leanside.prove.refute.generators import Kind
from leanside.prove.refute.palettes import Palette, palette_for
from leanside.prove.refute.polynomials import NeedsValueError, Scalar, Unknown, of_atom
from leanside.prove.refute.solver import Oracle, Solution, Solver
from leanside.prove.refute.surds import NoValueError, Number
from leanside.prove.refute.values import FiniteSet, Grid, Table, Value

# With no model after this many attempts, the statements are taken to have none in reach.
_PATIENCE = 12


class Vocabulary:
    """The variables of some statements, and what the statements suggest about their values."""

    def __init__(self, statements: Sequence[Term]) -> None:
        whole = conjunction(statements)
        self.variables = free_variables(whole)
        self.carriers = carriers(whole)
        self.kinds = generators.kinds(statements)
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


class Models:
    """The models of some statements, found as they are asked for and then kept."""

    def __init__(self, statements: tuple[Term, ...], oracle: Oracle | None = None) -> None:
        self._statement, self._oracle = conjunction(statements), oracle
        self._vocabulary = Vocabulary(statements)
        self._scalars = [var for var in self._vocabulary.variables if var.type in (INT, REAL)]
        self._arithmetic = [
            part
            for part in conjuncts(self._statement)
            if set(free_variables(part)) <= set(self._scalars) and not carriers(part)
        ]
        # The unknowns that have to be chosen before the statements can be evaluated.
        self._early = [Unknown(slot(v), integer=True) for v in self._vocabulary.dimension_variables]
        self._found: list[Environment | None] = []
        self._lock = threading.Lock()

    def first(self, attempts: int) -> Iterator[tuple[int, Environment]]:
        """The attempts that succeed, out of the first so many, with their models."""
        for attempt in range(attempts):
            with self._lock:
                patience = max(_PATIENCE, attempts // 2)
                if attempt == patience and self._found[:attempt].count(None) == attempt:
                    return
                if attempt == len(self._found):
                    self._found.append(self._attempt(attempt))
            if (model := self._found[attempt]) is not None:
                yield attempt, model

    def solved_by(self, oracle: Oracle, attempt: int) -> Environment | None:
        """A model with the shape of this attempt, in which `oracle` chooses the scalars."""
        return self._attempt(attempt, oracle)

    def _attempt(self, attempt: int, solve: Oracle | None = None) -> Environment | None:
        draw = Draw(self._vocabulary, attempt, {})
        solver = Solver(draw.random("solver"), self._vocabulary.palette(attempt), self._oracle)
        outline = self._outline(draw, solver)
        while outline is not None:
            fixed = {u: outline[u] if u in outline else draw.number(u) for u in self._early}
            try:
                truth = value_of(self._statement, draw.environment(fixed, complete=False))
                solution = (solve or solver.solve)(truth)
                if not isinstance(solution, dict):
                    break
                return draw.environment(fixed | solution, complete=True)
            except NeedsValueError as needed:
                if not (new := [unknown for unknown in needed.unknowns if unknown not in fixed]):
                    break
                self._early += new
            except NoValueError:
                break
        return None

    def _outline(self, draw: Draw, solver: Solver) -> Solution | None:
        """Values for the numbers, meeting what can be said of them alone, with small dimensions."""
        if not self._early:
            return {}
        unknown = {slot(v): of_atom(Unknown(slot(v), integer=v.type == INT)) for v in self._scalars}
        facts = list(_evaluable(self._arithmetic, unknown))
        sizes = [(value_of(d, unknown), draw.size(repr(d))) for d in self._vocabulary.dimensions]
        wishes = (
            [compare(size - wanted, "=") for size, wanted in sizes],
            [truth for size, _ in sizes for truth in _between(1, size, 3)],
            [truth for size, _ in sizes for truth in _between(1, size, LARGEST_DIMENSION)],
        )
        for wish in wishes:
            if isinstance(found := solver.solve(constraints.conjunction(facts + wish)), dict):
                return found
        return None


def _evaluable(statements: list[Term], environment: Environment) -> Iterator[Truth]:
    """The constraints of those statements that need nothing more to be chosen."""
    shared = with_names(environment)
    for statement in statements:
        with suppress(NoValueError):
            if (truth := value_of(statement, shared)) is not None:
                yield truth


def _between(low: int, size: Scalar, high: int) -> tuple[Truth, Truth]:
    return compare(low - size, "≤"), compare(size - high, "≤")


@lru_cache(maxsize=256)
def models_of(statements: tuple[Term, ...], oracle: Oracle | None = None) -> Models:
    """Consecutive steps of a proof share their hypotheses, and so their models."""
    return Models(statements, oracle)
