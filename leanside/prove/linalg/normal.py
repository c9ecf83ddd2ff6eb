"""The normal form of a number that is built from sums and matrices, with its Lean proof.

    ⟨x + y, A x⟩     becomes   tr(xᵀ A x) + tr(xᵀ Aᵀ y)
    and by entries             ∑ᵢ ∑ⱼ Aᵢⱼ xᵢ xⱼ + ∑ᵢ ∑ⱼ Aᵢⱼ xⱼ yᵢ

Expressions that are equal by the laws of sums and of matrix algebra alone get results with the same
key. No hypothesis is used; what the proof expects of indices, it lists as premises.
"""

from functools import lru_cache

from leanside.notation.notions import unfold
from leanside.proof.terms import REAL, App, Lambda, Term
from leanside.prove.linalg.indicators import choice_step, tested
from leanside.prove.linalg.ranges import listed
from leanside.prove.linalg.rewriting import Rewrite, because, inside, reshaped
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import (
    NORMS,
    ROOT_NORMS,
    at,
    matmul,
    mentions,
    offset,
    real,
    transpose,
    written,
)
from leanside.prove.linalg.signs import nonnegative
from leanside.prove.linalg.sums import collected, widened
from leanside.prove.linalg.traces import entry_step, trace_step
from leanside.prove.polynomials import Atom, Poly, key, over, poly
from leanside.prove.shorthand import absolute, add, div, le, mul, neg, number, power

_TRANSPARENT = ("add", "sub", "mul", "div", "neg", "pow", "zpow", "sqrt", "abs", "max", "min")
_MAX_SHIFT = 4  # of an exponent, from which factors are taken out of a sum


@lru_cache(maxsize=1 << 13)
def normal(term: Term, scope: Scope) -> Rewrite:
    if not isinstance(term, App):
        return Rewrite(term)
    if term.op == "scalar":  # Lean has one name for both
        return normal(real("trace", *term.args), scope)
    if term.op in _TRANSPARENT:
        step = inside(term, *(normal(a, scope) if a.type is REAL else None for a in term.args))
        if further := _afterwards(step.result, scope):
            return step.then(further).then(lambda result: normal(result, scope))
        return step
    if further := _step(term, scope):
        return further.then(lambda result: normal(result, scope))
    if term.op not in ("sum", "prod", "maximum"):
        return Rewrite(term)
    step = scope.under(term, _summand)
    if term.op == "sum":
        step = step.then(lambda result: collected(result, scope, normal))
    return Rewrite(term) if key(step.result) == key(term) else step


def _afterwards(term: Term, scope: Scope) -> Rewrite | None:
    """One step for an operation whose arguments are in normal form."""
    match term:
        case App("abs"):
            return _absolute_step(term, scope)
        case App("zpow", (base, exponent)) if mentions(exponent, *scope.indices):
            lower = offset(exponent, -1)
            if 0 < poly(exponent).constant <= _MAX_SHIFT and (proof := scope.shows(le(0, lower))):
                return because(
                    "Rewrite.zpow_succ", mul(real("zpow", base, lower), base), lower, proof
                )
    return None


def _step(term: App, scope: Scope) -> Rewrite | None:
    match term:
        case App("trace"):
            return trace_step(term, scope)
        case App("entry"):
            return entry_step(term, scope)
        case App("ite"):
            return choice_step(term, scope)
        case App("inner", (left, right)):
            return because("Mat.inner_def", real("trace", matmul(transpose(left), right)), "_", "_")
        case App("norm1" | "norm_inf" as op) if definition := unfold(term):
            return because(f"{NORMS[op]}_def", definition, "_")
        case App("minimum", (low, high, function)):
            opposite = Lambda(scope.unused, neg(at(function, scope.unused)))
            return because("minimum_def", neg(real("maximum", low, high, opposite)), "_ _ _")
        case App("sum"):
            return listed(term, scope) or widened(term, scope)
        case App("prod" | "maximum"):
            return listed(term, scope)
    return None


def _summand(body: Term, scope: Scope) -> Rewrite:
    """The normal form, with the squares that the search would simplify outside a sum."""
    step = normal(body, scope)
    value = poly(step.result)
    for atom in value.atoms:
        multiples = {m: c for m, c in value.terms.items() if m.count(atom) > 1}
        if multiples and (square := _square(atom, scope)):
            rest = value - Poly(multiples)
            cofactor = Poly({over(m, (atom, atom)) or (): c for m, c in multiples.items()})
            if not rest and cofactor == Poly({(): 1}):
                shaped = reshaped(step.result, power(atom.term, 2)).then(square)
            else:
                product = mul(power(atom.term, 2), cofactor.term(REAL))
                whole = add(product, rest.term(REAL))
                inner = inside(product, square, Rewrite(product.args[1]))
                shaped = reshaped(step.result, whole).then(
                    inside(whole, inner, Rewrite(whole.args[1]))
                )
            return step.then(shaped).then(lambda result: _summand(result, scope))
    return step


def _square(atom: Atom, scope: Scope) -> Rewrite | None:
    match atom.term:
        case App("abs", (inner,)):
            return because("sq_abs", power(inner, 2), "_")
        case App(op, (inner,)) if op in ROOT_NORMS:
            return because(f"{ROOT_NORMS[op]}_sq", real("inner", inner, inner), "_")
        case App("sqrt", (inner,)):
            # Whoever wrote the root has had to show that its argument is not negative.
            proof = nonnegative(inner, scope) or scope.assumes(le(0, inner))
            return because("Real.sq_sqrt", inner, proof)
        case flag if tested(flag) is not None:
            return because("Rewrite.indicator_sq", flag)
    return None


def _absolute_step(term: Term, scope: Scope) -> Rewrite | None:
    """Absolute values go to the factors of a product, and a sum inside one starts with a plus."""
    assert isinstance(term, App)
    value = poly(term.args[0])

    def shaped(wanted: Term) -> Rewrite:
        return inside(term, reshaped(term.args[0], wanted))

    tidy = value.term(REAL)
    if (proof := nonnegative(tidy, scope)) and not proof.premises:
        return shaped(tidy).then(because("abs_of_nonneg", tidy, proof))
    if (lead := value.terms[value.leading]) < 0:
        opposite = (-value).term(REAL)
        return shaped(neg(opposite)).then(because("abs_neg", absolute(opposite), "_"))
    if lead != 1:
        factors = number(lead, REAL), (value / lead).term(REAL)
    elif len(value.terms) == 1 and value.degree > 1:
        factors = written(value.leading[:1]), written(value.leading[1:])
    else:
        match tidy:
            case App("div", (top, bottom)):
                quotient = div(absolute(top), absolute(bottom))
                return shaped(tidy).then(because("abs_div", quotient, "_ _"))
        return None
    return shaped(mul(*factors)).then(because("abs_mul", mul(*map(absolute, factors)), "_ _"))
