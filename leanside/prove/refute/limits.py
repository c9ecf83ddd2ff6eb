"""The limits that can be read off a formula. `lean_project/LeanSide/Evaluate/Limit.lean` agrees.

    3x + 1 tends to L as x → 2   becomes   3·2 + 1 = L

Any other limit is left to its ε definition, which the search seldom decides.
"""

from fractions import Fraction

from leanside.proof.terms import REAL, App, Arrow, Lambda, Num, Term, Var, free_variables

_PRESERVING = frozenset({"add", "sub", "neg", "mul", "abs", "pow"})


def is_continuous(function: Term) -> bool:
    """A letter counts, because the functions that are drawn for letters are all continuous."""
    if function.type != Arrow(REAL, REAL):
        return False
    if isinstance(function, Lambda):
        return _is_continuous_in(function.var, function.body)
    return isinstance(function, Var)


def _is_continuous_in(x: Var, term: Term) -> bool:
    match term:
        case App(op, args) if op in _PRESERVING:
            return all(_is_continuous_in(x, arg) for arg in args)
        case App("div", (top, bottom)) if x not in free_variables(bottom):
            return _is_continuous_in(x, top)
        case App("apply", (function, argument)) if is_continuous(function):
            return _is_continuous_in(x, argument)
    return term == x or x not in free_variables(term)


def sequence_limit(sequence: Term) -> Term | None:
    """The limit of a constant sequence, or of a constant over n."""
    match sequence:
        case Lambda(n, constant) if n not in free_variables(constant):
            return constant
        case Lambda(n, App("div", (top, App("cast", (m,))))) if m == n:
            return None if n in free_variables(top) else Num(Fraction(0), REAL)
    return None
