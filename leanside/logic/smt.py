"""Z3's part: whether formulas can all be true, and a small situation where they are.

Each call has a Z3 context of its own, so threads share nothing, and its budget is an `rlimit`.
"""

from collections.abc import Sequence
from typing import Any, Literal

import z3  # type: ignore[import-untyped]

from leanside.logic.formula import QUANTIFIERS, Formula, Symbol, names, symbol_of, symbols
from leanside.logic.situations import Situation, tuples

RLIMIT = 1_500_000
MAX_THINGS = 8
# The most rows in a predicate's table, and the most cases in evaluating nested quantifiers.
MAX_CASES = 300_000
_MAX_SPELLED_OUT = 1_500

_OPERATORS = {"=": "=", "¬": "not", "∧": "and", "∨": "or", "⊕": "xor", "→": "=>", "↔": "="}


class _Problem:
    """Formulas in SMT-LIB, under made-up names: nothing that a user typed reaches Z3."""

    def __init__(self, formulas: Sequence[Formula]) -> None:
        self.context = z3.Context()
        self.formulas = formulas
        self.names = {symbol: f"s{index}" for index, symbol in enumerate(symbols(*formulas))}
        self.texts = [self._text(formula, {}) for formula in formulas]

    def _text(self, formula: Formula, bound: dict[str, str], things: Sequence[str] = ()) -> str:
        """With `things`, a quantifier is spelled out as one case for each."""
        op, parts, name = formula
        if op in QUANTIFIERS:
            variable = f"x{len(bound)}{bound.get(name, '')}"
            body = self._text(parts[0], bound | {name: variable}, things)
            if things:
                cases = " ".join(f"(let (({variable} {thing})) {body})" for thing in things)
                return f"({'and' if op == '∀' else 'or'} {cases})"
            return f"({'forall' if op == '∀' else 'exists'} (({variable} U)) {body})"
        if op in ("⊤", "⊥"):
            return "true" if op == "⊤" else "false"
        if op == "term" and not parts and name in bound:
            return bound[name]
        head = _OPERATORS.get(op) or self.names[symbol_of(formula)]
        inside = " ".join(self._text(part, bound, things) for part in parts)
        return f"({head} {inside})" if parts else head

    def solver(
        self, assertions: Sequence[str], declarations: str = "", rlimit: int = RLIMIT
    ) -> Any:
        lines = ["(declare-sort U 0)", declarations]
        for (op, _, places), name in self.names.items():
            lines.append(
                f"(declare-fun {name} ({'U ' * places}) {'U' if op == 'term' else 'Bool'})"
            )
        solver = z3.SimpleSolver(ctx=self.context)
        # Z3's handler for Ctrl-C is shared by all threads, and would turn it into "unknown".
        solver.set(rlimit=rlimit, ctrl_c=False)
        solver.from_string("\n".join([*lines, *(f"(assert {each})" for each in assertions)]))
        return solver

    def situation(self, size: int, apart: Sequence[str]) -> Situation | None:
        """One with exactly `size` things, where the names in `apart` are things 1, 2, and so on."""
        things = [f"t{number}" for number in range(size)]
        limits = [f"(forall ((x U)) (or {' '.join(f'(= x {thing})' for thing in things)}))"]
        limits += [f"(distinct {' '.join(things)})"] if size > 1 else []
        limits += [f"(= {self.names[Symbol('term', n, 0)]} t{i})" for i, n in enumerate(apart)]
        declarations = "".join(f"(declare-const {thing} U)" for thing in things)
        spelled_out = things if affordable(self.formulas, size, _MAX_SPELLED_OUT) else ()
        texts = [self._text(formula, {}, spelled_out) for formula in self.formulas]
        solver = self.solver([*texts, *limits], declarations, RLIMIT // 3)
        if solver.check() != z3.sat:
            return None
        model, sort = solver.model(), z3.DeclareSort("U", self.context)
        values = [model.eval(z3.Const(thing, sort), True) for thing in things]
        numbers = {value.get_id(): number for number, value in enumerate(values, 1)}

        def table(symbol: Symbol) -> dict[tuple[int, ...], int]:
            result = sort if symbol.op == "term" else z3.BoolSort(self.context)
            function = z3.Function(self.names[symbol], *[sort] * symbol.places, result)
            found = {
                row: model.eval(function(*(values[number - 1] for number in row)), True)
                for row in tuples(size, symbol.places)
            }
            if symbol.op == "term":
                return {row: numbers.get(value.get_id(), 1) for row, value in found.items()}
            return {row: z3.is_true(value) for row, value in found.items()}

        return Situation.of(size, {symbol: table(symbol) for symbol in self.names})


def contradictory(formulas: Sequence[Formula], rlimit: int = RLIMIT) -> bool:
    """Whether Z3 shows, within its budget, that the formulas cannot all be true."""
    problem = _Problem(formulas)
    return bool(problem.solver(problem.texts, rlimit=rlimit).check() == z3.unsat)


def satisfy(formulas: Sequence[Formula]) -> Situation | Literal["impossible", "unknown"]:
    """A smallest situation where all the formulas hold, with a thing for each name if it can."""
    # A quick try settles most questions. The full budget is for those with no small situation.
    if contradictory(formulas, RLIMIT // 30):
        return "impossible"
    problem, named = _Problem(formulas), names(*formulas)
    least = max(1, len(named))
    attempts = [(size, named) for size in range(least, max(least + 2, MAX_THINGS + 1))]
    if len(named) > 1:
        attempts += [(size, []) for size in range(1, MAX_THINGS + 1)]
    for size, apart in attempts:
        if affordable(formulas, size):
            found = problem.situation(size, apart)
            if found and all(map(found.satisfies, formulas)):
                return found
    return "impossible" if contradictory(formulas) else "unknown"


def affordable(formulas: Sequence[Formula], size: int, cases: int = MAX_CASES) -> bool:
    def nesting(formula: Formula) -> int:
        return (formula.op in QUANTIFIERS) + max(map(nesting, formula.parts), default=0)

    # Reading a row out of Z3 costs about as much as thirty cases.
    rows = sum(size**symbol.places for symbol in symbols(*formulas))
    return bool(30 * rows <= MAX_CASES and size ** max(map(nesting, formulas)) <= cases)


def needed(kept: Sequence[Formula], optional: Sequence[Formula]) -> list[int] | None:
    """The places of a few `optional` formulas that contradict those `kept`, if any do."""
    problem = _Problem([*kept, *optional])
    switches = [f"k{index}" for index in range(len(optional))]
    guarded = [f"(=> k{index} {text})" for index, text in enumerate(problem.texts[len(kept) :])]
    declarations = "".join(f"(declare-const {switch} Bool)" for switch in switches)
    solver = problem.solver([*problem.texts[: len(kept)], *guarded], declarations)
    if solver.check(*(z3.Bool(switch, problem.context) for switch in switches)) != z3.unsat:
        return None
    return sorted(int(switch.decl().name()[1:]) for switch in solver.unsat_core())
