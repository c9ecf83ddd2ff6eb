"""Ask Z3 for values that guessing did not find. Its answers are rechecked like any guess."""

from fractions import Fraction
from typing import Any

import z3  # type: ignore[import-untyped]

from leanside.prove.refute import surds
from leanside.prove.refute.constraints import (
    Comparison,
    Junction,
    Quantified,
    Truth,
    conjunction,
    free_unknowns,
)
from leanside.prove.refute.polynomials import Atom, Scalar, Unknown, terms_of
from leanside.prove.refute.solver import Outcome, Solution, facts
from leanside.prove.refute.surds import NoValueError, Number

_RESOURCE_LIMIT = 60_000
# The count above is the budget. Z3 leaves some nonlinear work uncounted, so a clock stands far
# behind it: about a hundred times what a question takes.
_BACKSTOP_MILLISECONDS = 20_000
_MOST_UNKNOWNS_WITH_ROOTS = 3  # with more, Z3 runs on to the backstop


def ask_z3(truth: Truth) -> Outcome:
    """A solution in exact numbers, or False if Z3 shows that there is none."""
    parts = list(facts(truth))
    unknowns = free_unknowns(conjunction(parts))
    translation = _Translation()
    solver = z3.Solver(ctx=translation.context)
    solver.set(rlimit=_RESOURCE_LIMIT, timeout=_BACKSTOP_MILLISECONDS, ctrl_c=False)
    try:
        solver.add(*map(translation.truth, parts))
        solver.add(*translation.definitions)
        if translation.definitions and len(unknowns) > _MOST_UNKNOWNS_WITH_ROOTS:
            return None
        verdict = solver.check()
        if verdict != z3.sat:
            return False if verdict == z3.unsat else None
        model = solver.model()
        solution: Solution = {
            unknown: _number(model.eval(translation.atom(unknown), model_completion=True))
            for unknown in unknowns
        }
    except (NoValueError, z3.Z3Exception):
        return None
    return solution


def _number(value: Any) -> Number:
    if z3.is_int_value(value):
        return int(value.as_long())
    if z3.is_rational_value(value):
        return surds.simplest(Fraction(value.as_fraction()))
    square = z3.simplify(value * value)
    if not z3.is_rational_value(square):
        raise NoValueError
    root = surds.square_root(_number(square))
    return root if z3.is_true(z3.simplify(value > 0)) else -root


class _Translation:
    """Constraints as Z3 terms, in a context of their own so that threads share nothing."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self.definitions: list[Any] = []
        self._atoms: dict[Atom, Any] = {}

    def truth(self, truth: Truth) -> Any:
        match truth:
            case Comparison(polynomial, relation):
                value = self.scalar(polynomial)
                return {"=": value == 0, "≠": value != 0, "<": value < 0, "≤": value <= 0}[relation]
            case Junction(every, parts):
                return (z3.And if every else z3.Or)(*map(self.truth, parts))
            case Quantified(every, bound, body):
                defined = len(self.definitions)
                inner = self.truth(body)
                if len(self.definitions) > defined:  # a root may depend on what is bound here
                    raise NoValueError
                return (z3.ForAll if every else z3.Exists)([*map(self.atom, bound)], inner)
            case bool():
                return z3.BoolVal(truth, self.context)
        raise NoValueError

    def scalar(self, scalar: Scalar) -> Any:
        products = []
        for monomial, coefficient in terms_of(scalar).items():
            product = self._constant(coefficient)
            for atom in monomial:
                product = product * self.atom(atom)
            products.append(product)
        return sum(products[1:], products[0])

    def atom(self, atom: Atom) -> Any:
        if atom not in self._atoms:
            if isinstance(atom, Unknown):
                self._atoms[atom] = (z3.Int if atom.integer else z3.Real)(atom[:], self.context)
            else:
                self._atoms[atom] = self._apply(atom.operation, [*map(self.scalar, atom.arguments)])
        return self._atoms[atom]

    def _constant(self, number: Number) -> Any:
        if (whole := surds.whole(number)) is not None:
            return z3.IntVal(whole, self.context)
        return sum(
            z3.RealVal(str(c), self.context) * (1 if r == 1 else self._root(self._constant(r)))
            for r, c in surds.terms_of(number)
        )

    def _root(self, radicand: Any) -> Any:
        root = z3.FreshReal(ctx=self.context)
        self.definitions += [root >= 0, root * root == radicand]
        return root

    def _apply(self, operation: str, arguments: list[Any]) -> Any:
        match operation, arguments:
            case "abs", [a]:
                return z3.If(a >= 0, a, -a)
            case "max", [a, b]:
                return z3.If(a >= b, a, b)
            case "sqrt", [a]:
                return self._root(a)
            case "inverse", [a]:
                return z3.RealVal(1, self.context) / a
            case "floor", [a]:
                return a if a.is_int() else z3.ToInt(a)
            case "quotient", [a, b]:
                return a / b
        raise NoValueError
