"""Proofs that a number is not negative, from its form alone."""

from leanside.proof.terms import App, Num, Term
from leanside.prove.linalg.rewriting import ARITHMETIC, RFL, Proof, call, for_each
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import NORMS, at
from leanside.prove.polynomials import key
from leanside.prove.shorthand import le

_ALWAYS = {
    "abs": "abs_nonneg",
    "sqrt": "Real.sqrt_nonneg",
    **{op: f"{name}_nonneg" for op, name in NORMS.items()},
}


def nonnegative(term: Term, scope: Scope) -> Proof | None:
    match term:
        case Num(0):
            return call("le_rfl")
        case Num(value) if value > 0:
            return ARITHMETIC
        case App(op) if op in _ALWAYS:
            return call(_ALWAYS[op], "_")
        case App("pow", (_, Num(exponent))) if exponent % 2 == 0:
            return call("Rewrite.even_pow_nonneg", str(exponent // 2), RFL)
        case App("mul", (left, right)) if key(left) == key(right):
            return call("Rewrite.mul_nonneg_of_eq", RFL if left == right else ARITHMETIC)
        case App("inner", (left, right)) if left == right:
            return call("Mat.inner_self_nonneg", "_")
        case App("cast", (inner,)) if proof := scope.expects(le(0, inner)):
            return call("Int.cast_nonneg", proof)
        case App("pow" | "zpow" as op, (base, _)) if proof := nonnegative(base, scope):
            return call(f"{op}_nonneg", proof, "_")
        case App("sum" | "prod" | "maximum" as op, (low, high, function)):
            index, inner_scope = scope.enter(low, high)
            proof = nonnegative(at(function, index), inner_scope)
            return proof and call(f"{op}_nonneg", for_each(index, proof))
        case App("add" | "mul" | "div" | "ite" as op, (*_, left, right)):
            if (first := nonnegative(left, scope)) and (second := nonnegative(right, scope)):
                return call("Rewrite.ite_nonneg" if op == "ite" else f"{op}_nonneg", first, second)
    return None
