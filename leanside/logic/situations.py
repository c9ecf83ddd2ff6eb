"""Small worlds, and what is true in them."""

from collections.abc import Mapping, Sequence
from itertools import product
from random import Random

from pydantic import Field

from leanside.logic.formula import Formula, Symbol
from leanside.logic.value import Value


class Situation(Value):
    """Things numbered from 1 to `size`, and what each symbol means among them."""

    size: int
    names: dict[str, int] = Field(default_factory=dict)
    predicates: dict[str, tuple[tuple[int, ...], ...]] = Field(default_factory=dict)
    """Everything that each predicate is true of. A true letter is true of the empty tuple."""
    functions: dict[str, tuple[tuple[int, ...], ...]] = Field(default_factory=dict)
    """Each row holds a function's arguments, then its value."""

    @classmethod
    def of(cls, size: int, tables: Mapping[Symbol, Mapping[tuple[int, ...], int]]) -> "Situation":
        """From each symbol's value at all its arguments: a thing, or a truth value as 0 or 1."""
        names: dict[str, int] = {}
        predicates: dict[str, tuple[tuple[int, ...], ...]] = {}
        functions: dict[str, tuple[tuple[int, ...], ...]] = {}
        for (op, name, places), table in tables.items():
            if op == "atom":
                rows = tuple(things for things, value in table.items() if value)
                predicates[name] = predicates.get(name, ()) + rows
            elif places:
                rows = tuple((*things, value) for things, value in table.items())
                functions[name] = functions.get(name, ()) + rows
            else:
                names[name] = table[()]
        return cls(size=size, names=names, predicates=predicates, functions=functions)

    def satisfies(self, formula: Formula, variables: Mapping[str, int] | None = None) -> bool:
        bound = variables or {}
        op, parts, name = formula
        if op == "atom":
            return tuple(self._thing(part, bound) for part in parts) in self.predicates[name]
        if op == "=":
            return self._thing(parts[0], bound) == self._thing(parts[1], bound)
        if op in ("∀", "∃"):
            cases = (self.satisfies(parts[0], {**bound, name: n + 1}) for n in range(self.size))
            return all(cases) if op == "∀" else any(cases)
        values = (self.satisfies(part, bound) for part in parts)
        match op:
            case "¬":
                return not next(values)
            case "∧" | "⊤":
                return all(values)
            case "∨" | "⊥":
                return any(values)
            case "→":
                return not next(values) or next(values)
            case _:
                return (next(values) == next(values)) == (op == "↔")

    def _thing(self, term: Formula, bound: Mapping[str, int]) -> int:
        if not term.parts:
            return bound[term.name] if term.name in bound else self.names[term.name]
        arguments = tuple(self._thing(part, bound) for part in term.parts)
        return next(row[-1] for row in self.functions[term.name] if row[:-1] == arguments)


def tuples(size: int, places: int) -> list[tuple[int, ...]]:
    return list(product(range(1, size + 1), repeat=places))


def random_situation(symbols: Sequence[Symbol], size: int, random: Random) -> Situation:
    def table(symbol: Symbol) -> dict[tuple[int, ...], int]:
        density = random.choice((0.2, 0.5, 0.8))
        return {
            things: random.random() < density if symbol.op == "atom" else random.randint(1, size)
            for things in tuples(size, symbol.places)
        }

    return Situation.of(size, {symbol: table(symbol) for symbol in symbols})
