"""Applying hypotheses inside sums and products of matrices.

    UᵀU = I                gives   tr(Σ UᵀU Σ) = tr(Σ Σ)
    ∀ i, |xᵢ| ≤ M          gives   ∑ᵢ |xᵢ| |yᵢ| ≤ M ∑ᵢ |yᵢ|

Every way of applying a law becomes a fact, so the order of rewriting never matters.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from leanside.proof.goals import Effort
from leanside.proof.terms import REAL, App, Term, conjunction, prop, substitute
from leanside.prove.facts import Fact
from leanside.prove.linalg.normal import normal
from leanside.prove.linalg.patterns import (
    Law,
    Values,
    laws_in,
    product_matches,
    trigger_products,
    trigger_words,
    word_matches,
)
from leanside.prove.linalg.rewriting import RFL, Proof, call, for_each, omega, restated, stated
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import (
    Word,
    choice,
    is_matrix,
    joined,
    matmul,
    mentions,
    real,
)
from leanside.prove.linalg.signs import nonnegative
from leanside.prove.linalg.sums import nest_parts, over_range
from leanside.prove.linalg.surroundings import is_normal, unknowns
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import has_op, mul
from leanside.prove.theory import Search, survey

_TARGETS = ("trace", "sum", "entry")
_GENERATIONS = 10
_EAGER_GENERATIONS = 2
_MAX_FACTS = 40  # in one round


class _Use(NamedTuple):
    """A place where a law applies."""

    values: Values
    context: Word | None  # for an equation of matrices: what follows it under the trace
    cofactors: Sequence[Term]


@survey(*_TARGETS)
def _applied(search: Search) -> Iterator[Fact]:
    return _applications(search, _GENERATIONS, eagerly=False)


@survey(*_TARGETS, effort=Effort.ROUTINE)
def _applied_backwards(search: Search) -> Iterator[Fact]:
    return _applications(search, _EAGER_GENERATIONS, eagerly=True)


def _applications(search: Search, generations: int, *, eagerly: bool) -> Iterator[Fact]:
    sources = [s for s in search.asserted("eq", "forall") if s.op != "eq" or is_matrix(s.args[0])]
    laws = [law for source in sources for law in laws_in(source)]
    laws = [law for law in laws if is_matrix(law.left) or (law.variables and not eagerly)]
    atoms = [a for a in search.atoms(*_TARGETS) if a.type is REAL] if laws else []
    count = 0
    for atom in sorted(atoms, key=search.generation):
        if count >= _MAX_FACTS or search.generation(atom) >= generations:
            return
        related = [law for law in laws if unknowns(law.source) & unknowns(atom)]
        for law in related if related and is_normal(atom) else ():
            if search.once(law, key(atom), eagerly):
                for each in _law_facts(law, atom, search, eagerly=eagerly):
                    count += 1
                    yield each


def _law_facts(law: Law, atom: App, search: Search, *, eagerly: bool) -> Iterator[Fact]:
    outside = Scope.around(atom, law.source)
    scope, body = nest_parts(atom, outside)
    factors = [factor.term for factor in poly(body).leading] if poly(body) else []
    for use in _uses(law, factors, eagerly=eagerly):
        if (relation := _in_context(law, use, scope)) is None:
            continue
        left, right, proof = relation
        if not search.once(law, key(left), key(right)):
            continue
        shown = call("show", prop(law.op, left, right), "from", proof)
        sides = normal(left, outside), normal(right, outside)
        if key(sides[0].result) != key(sides[1].result):
            is_sum_of_bounds = law.op == "le" and bool(scope.binders)
            effort = Effort.ROUTINE if is_sum_of_bounds else Effort.IMMEDIATE
            yield stated(*restated(law.op, shown, *sides), law.source, effort=effort, work=1)


def _uses(law: Law, factors: Sequence[Term], *, eagerly: bool) -> Iterator[_Use]:
    if not is_matrix(law.left):
        for product in trigger_products(law):
            for values, others in product_matches(product, factors, {}):
                if len(values) == len(law.variables):
                    yield _Use(values, None, others)
        return
    for position, factor in enumerate(factors):
        others = [*factors[:position], *factors[position + 1 :]]
        for word in trigger_words(law, eagerly=eagerly):
            for values, context in word_matches(law, word, factor):
                yield _Use(values, context, others)


def _in_context(law: Law, use: _Use, scope: Scope) -> tuple[Term, Term, Proof] | None:
    """Both sides of the law, multiplied and summed as at the place of use, with a proof."""
    guards = law.guards(use.values)
    if any(map(scope.refutes, guards)):
        return None
    bound = [guard for guard in guards if mentions(guard, *scope.indices)]
    ranged = {guard: None if has_op(guard, "eq") else scope.expects(guard) for guard in bound}
    premises = [guard for guard in guards if guard not in bound and not scope.shows(guard)]
    premises += [premise for proof in ranged.values() if proof for premise in proof.premises]
    sides = [substitute(side, use.values) for side in (law.left, law.right)]
    proof = law.instance(use.values, omega(premises))
    if use.context:
        sides = [matmul(side, joined(use.context)) for side in sides]
        proof = call("Rewrite.matmul", proof, RFL)
    if use.context is not None:
        sides, proof = [real("trace", side) for side in sides], call("Rewrite.trace", proof)
    if use.cofactors:
        cofactor = reduce(mul, use.cofactors)
        sides = [mul(cofactor, side) for side in sides]
        if law.op == "eq":
            proof = call("Rewrite.mul", RFL, proof)
        elif sign := nonnegative(cofactor, scope):
            proof = call("mul_le_mul_of_nonneg_left", proof, sign)
        else:
            return None
    if tests := [guard for guard, shown in ranged.items() if not shown]:
        sides = [choice(conjunction(tests), side) for side in sides]
        proof = call(f"Rewrite.guarded_{law.op} fun _ =>", proof)
    for binder in reversed(scope.binders):
        sides = [over_range(binder, side) for side in sides]
        proof = call("sum_congr" if law.op == "eq" else "sum_le_sum", for_each(binder.index, proof))
    return sides[0], sides[1], proof
