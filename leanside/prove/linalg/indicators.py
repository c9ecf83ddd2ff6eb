"""Conditions inside sums, as factors that are 1 or 0.

    (f(i) if i ≠ k, otherwise 0)   becomes   (1 − [i = k]) f(i)

Conditions that the ranges decide disappear. Of the comparisons of indices, only `[a = b]` and
`[a < b]` are left, each written in one way.
"""

from leanside.proof.terms import INT, App, Term, conjunction, conjuncts, free_variables, prop
from leanside.prove.linalg.rewriting import Proof, Rewrite, because, call, omega
from leanside.prove.linalg.scope import Scope, margins
from leanside.prove.linalg.shapes import ONE, ZERO, choice
from leanside.prove.polynomials import Poly
from leanside.prove.shorthand import add, eq, has_op, lt, mul, sub


def indicator(condition: Term) -> App:
    return choice(condition, ONE)


def tested(term: Term) -> Term | None:
    """The condition, if the term is an indicator."""
    if isinstance(term, App) and term.op == "ite" and term.args[1:] == (ONE, ZERO):
        return term.args[0]
    return None


def expected(term: Term, scope: Scope) -> Rewrite:
    """Drop from a condition the bounds on indices that any sensible text keeps to."""
    assert isinstance(term, App)
    condition, value, _ = term.args
    if scope.refutes(condition):
        return because("Rewrite.ite_neg", ZERO, omega())
    proofs = {
        part: scope.shows(part) if has_op(part, "eq") else scope.expects(part)
        for part in conjuncts(condition)
    }
    proof = omega(premise for each in proofs.values() if each for premise in each.premises)
    if not (rest := [part for part, each in proofs.items() if not each]):
        return because("Rewrite.ite_pos", value, proof)
    if len(rest) == len(proofs):
        return Rewrite(term)
    return because("Rewrite.ite_iff", choice(conjunction(rest), value), conjunction(rest), proof)


def choice_step(term: App, scope: Scope) -> Rewrite | None:
    condition, then, otherwise = term.args
    if scope.shows(condition):
        return because("Rewrite.ite_pos", then, omega())
    if scope.refutes(condition):
        return because("Rewrite.ite_neg", otherwise, omega())
    if tested(term) is not None:
        return _connective_step(condition) or _comparison_step(condition, scope)
    flag = indicator(condition)
    if otherwise == ZERO:
        return because("Rewrite.ite_zero", mul(flag, then))
    return because("Rewrite.ite_split", add(mul(flag, then), mul(sub(1, flag), otherwise)))


def _connective_step(condition: Term) -> Rewrite | None:
    same = call("Iff.rfl")
    match condition:
        case App("not", (denied,)):
            return _complement(denied, same)
        case App("ne", sides):
            return _complement(prop("eq", *sides), same)
        case App("and", (first, second)):
            both = mul(indicator(first), indicator(second))
            return because("Rewrite.indicator_and", both, first, second, same)
        case App("or", (first, second)):
            either = add(indicator(first), mul(sub(1, indicator(first)), indicator(second)))
            return because("Rewrite.indicator_or", either, first, second, same)
    return None


def _complement(denied: Term, proof: Proof) -> Rewrite:
    return because("Rewrite.indicator_not", sub(1, indicator(denied)), denied, proof)


def _comparison_step(condition: Term, scope: Scope) -> Rewrite | None:
    if (values := margins(condition)) is None:
        return None
    margin = values[0]  # the comparison says that it is 0, or that it is not negative
    if len(values) == 2 or scope.always(-margin):
        wanted = _vanishes(margin)
    elif scope.always(margin + 1):
        return _complement(_vanishes(margin + 1), omega())
    elif not margin.constant and _indices(condition, scope) > 1:
        cases = (_positive(margin), _vanishes(margin))
        return because("Rewrite.indicator_cases", add(*map(indicator, cases)), *cases, omega())
    else:
        wanted = _positive(margin + 1)
    if wanted == condition:
        return None
    return because("Rewrite.ite_iff", indicator(wanted), wanted, omega())


def _indices(condition: Term, scope: Scope) -> int:
    return sum(var in scope.indices for var in free_variables(condition))


def _sides(value: Poly) -> tuple[Term, Term]:
    """What is taken away and what is added."""
    added = Poly({monomial: c for monomial, c in value.terms.items() if c > 0})
    return (added - value).term(INT), added.term(INT)


def _vanishes(value: Poly) -> Term:
    return eq(*_sides(value if value and value.terms[value.leading] < 0 else -value))


def _positive(value: Poly) -> Term:
    return lt(*_sides(value))
