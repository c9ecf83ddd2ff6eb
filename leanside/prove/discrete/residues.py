"""Deciding statements about remainders by trying every residue.

    3 ∣ n² ⊢ 3 ∣ n        ⊢ n² ≢ 2 (mod 4)        a² + b² = 4k + 3 ⊢ false

Python finds a few conditions that no residues meet. Lean repeats the check in one computation.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from leanside.notation.to_lean import lean
from leanside.proof.goals import Effort
from leanside.proof.terms import FALSE, INT, App, Num, Term, implies
from leanside.prove.discrete.integers import difference, integer_equations, literal, operation
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import Atom, Poly, key, poly
from leanside.prove.shorthand import eq, has_op, not_
from leanside.prove.theory import Search, survey

_USUAL_MODULI = (2, 3, 4, 5, 8)  # tried on equations, which name no modulus of their own
_MAX_CASES = 1500  # that Lean is asked to check
_COST = 4  # to the budget, of one condition
_MAX_TRIALS = 6000  # residues tried in one search


@dataclass(frozen=True)
class _Condition:
    """That `divisor` does, or does not, divide `value`, whose coefficients are reduced."""

    value: Poly
    divisor: int
    divides: bool

    @cached_property
    def atoms(self) -> frozenset[Atom]:
        return frozenset(self.value.atoms)

    def holds(self, residues: dict[Atom, int]) -> bool:
        total = sum(
            c * math.prod(map(residues.__getitem__, m)) for m, c in self.value.terms.items()
        )
        return (total % self.divisor == 0) == self.divides


def _condition(value: Poly, divisor: int, *, divides: bool) -> _Condition:
    return _Condition(Poly({m: c % divisor for m, c in value.terms.items()}), divisor, divides)


@survey("mod", "eq", effort=Effort.INVENTIVE)
def _by_residues(search: Search) -> Iterator[Fact]:
    remainders = [(atom, c) for atom in search.atoms("eq") if (c := _as_condition(atom, search))]
    equations = [e for e in integer_equations(search) if not has_op(e.args[0], "mod")]
    values = [*(c.value for _, c in remainders), *map(difference, equations)]
    if all(value.degree < 2 for value in values):
        return
    equations = [equation for equation in equations if search.current(equation)]
    stated = {atom if c.divides else not_(atom): c for atom, c in remainders}
    holding = set(search.holding([*stated, *equations]))
    certain = [condition for statement, condition in stated.items() if statement in holding]
    attempts = [
        (certain, [difference(equation) for equation in equations if equation in holding]),
        ([c for _, c in remainders], list(map(difference, equations))),
    ]
    for conditions, zeros in attempts:
        if not search.once("residues", *conditions, *zeros):
            continue
        search.spend(_COST * len([*conditions, *zeros]))
        if found := _refutation(conditions, zeros):
            yield found
            return


def _as_condition(atom: App, search: Search) -> _Condition | None:
    """`t % d = r`, or its denial, whichever is true in the open case."""
    for left, right in (atom.args, atom.args[::-1]):
        if isinstance(left, App) and left.op == "mod":
            divisor, remainder = literal(left.args[1]), literal(right)
            if divisor and remainder is not None and 0 <= remainder < divisor:
                value = poly(left.args[0]) - remainder
                return _condition(value, divisor, divides=search.current(atom))
    return None


def _refutation(conditions: Sequence[_Condition], zeros: Sequence[Poly]) -> Fact | None:
    named = {condition.divisor for condition in conditions}
    doubled = {2 * divisor for divisor in named}
    for modulus in sorted({*named, *doubled, math.lcm(*named), *_USUAL_MODULI} - {1}):
        periodic = [condition for condition in conditions if modulus % condition.divisor == 0]
        periodic += [_condition(zero.primitive(), modulus, divides=True) for zero in zeros]
        periodic = list(dict.fromkeys(periodic))
        if modulus <= _MAX_CASES and _impossible(periodic, modulus):
            core = _minimal(periodic, modulus)
            atoms = sorted({atom for condition in core for atom in condition.atoms})
            if modulus ** len(atoms) <= _MAX_CASES:
                return _checked(core, atoms, modulus)
    return None


def _minimal(conditions: list[_Condition], modulus: int) -> list[_Condition]:
    # The claim's conditions come first, and are the last to go.
    for condition in conditions[::-1]:
        rest = [other for other in conditions if other is not condition]
        if _impossible(rest, modulus):
            conditions = rest
    return conditions


def _impossible(conditions: Sequence[_Condition], modulus: int) -> bool:
    """Whether a bounded backtracking search shows that no residues meet the conditions."""
    by_size = sorted(conditions, key=lambda condition: len(condition.atoms))
    order = list(dict.fromkeys(atom for each in by_size for atom in sorted(each.atoms)))
    due: list[list[_Condition]] = [[] for _ in range(len(order) + 1)]
    for condition in conditions:
        due[max((order.index(atom) + 1 for atom in condition.atoms), default=0)].append(condition)
    residues: dict[Atom, int] = {}
    trials = 0

    def may_extend(assigned: int) -> bool:
        nonlocal trials
        trials += 1
        if not all(condition.holds(residues) for condition in due[assigned]):
            return False
        if assigned == len(order) or trials > _MAX_TRIALS:
            return True
        for residue in range(modulus):
            residues[order[assigned]] = residue
            if may_extend(assigned + 1):
                return True
        return False

    return not may_extend(0)


def _checked(core: Sequence[_Condition], atoms: Sequence[Atom], modulus: int) -> Fact:
    premises, entries = [], []
    for condition in core:
        value = condition.value.term(INT)
        multiple = eq(operation("mod", value, condition.divisor), 0)
        premises.append(multiple if condition.divides else not_(multiple))
        sign = str(condition.divides).lower()
        entries.append(f"⟨{_reflected(value, atoms)}, {condition.divisor}, {sign}⟩")
    return fact(
        implies(premises, FALSE),
        "Int.Residues.impossible {} [{}] [{}] rfl (by decide +kernel)",
        f"{modulus} {len(atoms)}",
        ", ".join(lean(atom.term) for atom in atoms),
        ", ".join(entries),
        effort=Effort.INVENTIVE,
        work=modulus,
    )


def _reflected(term: Term, atoms: Sequence[str]) -> str:
    """The term as a value of `Int.Residues.Polynomial`."""
    match term:
        case Num(value):
            return f"(.num {value})"
        case App("add" | "mul" as op, (left, right)):
            return f"(.{op} {_reflected(left, atoms)} {_reflected(right, atoms)})"
        case App("pow", (base, Num(exponent))):
            return f"(.pow {_reflected(base, atoms)} {exponent})"
    return f"(.var {atoms.index(key(term))})"
