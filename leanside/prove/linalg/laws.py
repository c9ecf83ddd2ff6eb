"""Applying hypotheses inside sums and products of matrices.

    UᵀU = I                gives   tr(Σ UᵀU Σ) = tr(Σ Σ)
    ∀ i, |xᵢ| ≤ M          gives   ∑ᵢ |xᵢ| |yᵢ| ≤ M ∑ᵢ |yᵢ|

Every way of applying a law becomes a fact, so the order of rewriting never matters.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import chain, permutations, product
from typing import NamedTuple

from leanside.proof.goals import Effort
from leanside.proof.terms import (
    REAL,
    App,
    Term,
    Var,
    conjunction,
    conjuncts,
    prop,
    substitute,
    subterms,
)
from leanside.prove.facts import Fact
from leanside.prove.index import literals
from leanside.prove.linalg.normal import normal
from leanside.prove.linalg.patterns import (
    Law,
    Values,
    eager_triggers,
    is_instance,
    laws_in,
    outer_match,
    outer_sum,
    product_matches,
    trigger_products,
    trigger_sums,
    triggers,
    unit_words,
    word_matches,
)
from leanside.prove.linalg.rewriting import RFL, Proof, call, for_each, omega, stated
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import (
    Word,
    at,
    choice,
    is_matrix,
    is_sum,
    joined,
    letters,
    matmul,
    mentions,
    real,
)
from leanside.prove.linalg.signs import nonnegative
from leanside.prove.linalg.sums import nest_parts, over_range
from leanside.prove.linalg.surroundings import in_focus, is_normal, price, unknowns
from leanside.prove.linalg.words import expanded
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import has_op, mul
from leanside.prove.theory import Search, rule, survey

TARGETS = ("trace", "sum", "entry")
_GENERATIONS = 10
_EAGER_GENERATIONS = 2
_MAX_DEPTH = 3
_MAX_FACTS = 40  # in one round


class _Use(NamedTuple):
    """A place where a law applies."""

    values: Values
    context: Word | None  # for an equation of matrices: what follows it under the trace
    cofactors: Sequence[Term]
    absorbed: Term | None = None  # the index of a sum that is the law's own


class Application(NamedTuple):
    """What a law says in one place, with both sides in normal form."""

    left: Term
    right: Term
    proof: Proof


def written_laws(search: Search) -> tuple[Law, ...]:
    return _distinct(tuple(part for line in search.hypotheses for part in conjuncts(line)))


def laws_at_hand(search: Search) -> tuple[Law, ...]:
    """Those of the hypotheses, then whatever the facts so far add to them."""
    asserted = search.asserted("eq", "forall", "orthonormal")
    derived = (s for s in asserted if s.op != "eq" or is_matrix(s.args[0]))
    written = (part for line in search.hypotheses for part in conjuncts(line))
    return _distinct(tuple(dict.fromkeys([*written, *derived])))


@lru_cache(maxsize=1 << 8)
def _distinct(sources: tuple[Term, ...]) -> tuple[Law, ...]:
    laws: list[Law] = []
    for law in (law for source in sources for law in laws_in(source)):
        is_law = is_matrix(law.left) or law.variables
        if is_law and not any(is_instance(law, general) for general in laws):
            laws.append(law)
    return tuple(laws)


@rule("le", "lt", "eq", generations=1)
def _instance_claimed(atom: App, search: Search) -> Iterator[Fact]:
    """A claim that compares two terms of a law is served before anything can crowd it out."""
    if atom != next(literals(search.claim), (None,))[0] or atom.args[0].type is not REAL:
        return
    for law in (law for line in search.hypotheses for law in laws_in(line) if law.variables):
        for sides in permutations(atom.args):
            if (values := law.matching(*sides)) is not None:
                op, exact = law.strongest
                proof = exact.instance(values, omega(law.guards(values)))
                shown = (substitute(side, values) for side in (law.left, law.right))
                yield stated(prop(op, *shown), proof)


@survey(*TARGETS)
def _applied(search: Search) -> Iterator[Fact]:
    return _applied_everywhere(search, laws_at_hand(search), _GENERATIONS, None)


@survey(*TARGETS, effort=Effort.ROUTINE)
def _applied_backwards(search: Search) -> Iterator[Fact]:
    laws = [law for law in laws_at_hand(search) if is_matrix(law.left)]
    return _applied_everywhere(search, laws, _EAGER_GENERATIONS, unit_words(laws))


def _applied_everywhere(
    search: Search, laws: Sequence[Law], generations: int, units: list[Word] | None
) -> Iterator[Fact]:
    """With `units`, laws are applied eagerly."""
    atoms = [a for a in search.atoms(*TARGETS) if a.type is REAL] if laws else []
    count, mode = 0, None if units is None else len(units)
    for atom in sorted(atoms, key=search.generation):
        if count >= _MAX_FACTS or search.generation(atom) >= generations:
            return
        if _depth(atom) > _MAX_DEPTH or (search.generation(atom) and not in_focus(atom, search)):
            continue
        related = [law for law in laws if _bears_on(law, atom, eagerly=units is not None)]
        for law in related if related and is_normal(atom) else ():
            if not search.once(law, key(atom), mode):
                continue
            search.spend(1)
            effort = Effort.ROUTINE if law.op == "le" and is_sum(atom) else Effort.IMMEDIATE
            for left, right, proof in applications(law, atom, units):
                search.spend(price(atom))
                if search.once(law, key(left), key(right)):
                    count += 1
                    yield stated(prop(law.op, left, right), proof, effort=effort, work=1)


def _depth(atom: Term) -> int:
    """How many sums it has. Putting them in order is most of the work of a normal form."""
    return sum(map(is_sum, subterms(atom)))


def _bears_on(law: Law, atom: App, *, eagerly: bool) -> bool:
    shared = bool(unknowns(law.source) & unknowns(atom))
    if eagerly and outer_sum(law):
        # `I = ∑ vᵢvᵢᵀ` expands what is not yet in terms of the `vᵢ`.
        return not shared and not is_sum(atom)
    if basis := _expansion_in(law):
        # `x = ∑ ⟨x, vᵢ⟩vᵢ` could be applied for ever.
        return shared and basis.isdisjoint(unknowns(atom))
    return shared or not (unknowns(law.source) or unknowns(atom))


def _expansion_in(law: Law) -> frozenset[Var]:
    """The other letters of a sum that gives a vector in terms of itself."""
    for side, other in ((law.left, law.right), (law.right, law.left)):
        if isinstance(side, Var) and has_op(other, "sum") and mentions(other, side):
            return unknowns(other) - {side}
    return frozenset()


def applications(law: Law, atom: Term, units: list[Word] | None = None) -> Iterator[Application]:
    """The law at each place of a normal form where it applies."""
    outside = Scope.around(atom, law.source)
    nest, body = nest_parts(atom, outside)
    factors = [factor.term for factor in poly(body).leading] if poly(body) else []
    if is_matrix(law.left):
        uses = chain(_contractions(law, factors, nest), _word_uses(law, factors, units))
    else:
        uses = chain(_uses(law, factors, nest))
    seen = set()
    for use in uses:
        scope = replace(nest, binders=tuple(b for b in nest.binders if b.var != use.absorbed))
        if (relation := _in_context(law, use, scope)) is None or relation[:2] in seen:
            continue
        left, right, proof = relation
        seen.add((left, right))
        shown = call("show", prop(law.op, left, right), "from", proof)
        first, second = normal(left, outside), normal(right, outside)
        if key(first.result) != key(second.result):
            proof = call(f"Rewrite.{law.op}", shown, first.proof, second.proof)
            yield Application(first.result, second.result, proof)


def _contractions(law: Law, factors: Sequence[Term], scope: Scope) -> Iterator[_Use]:
    """`∑ ⟨x, vᵢ⟩⟨vᵢ, y⟩` is a place for a law about `∑ vᵢvᵢᵀ`."""
    for index, *ends in scope.binders if (outer := outer_sum(law)) else ():
        if outer and [*map(key, ends)] == [*map(key, outer.args[:2])]:
            varying = [factor for factor in factors if mentions(factor, index)]
            vector = expanded(letters(at(outer.args[2], index))[0], scope).result
            if context := outer_match(vector, varying, index):
                yield _Use({}, context, [f for f in factors if f not in varying], index)


def _uses(law: Law, factors: Sequence[Term], scope: Scope) -> Iterator[_Use]:
    for pattern in trigger_products(law):
        for values, others in product_matches(pattern, factors, {}):
            if len(values) == len(law.variables):
                yield _Use(values, None, others)
    for (own, pattern), (index, *ends) in product(trigger_sums(law), scope.binders):
        if [*map(key, ends)] == [key(own.low), key(own.high)]:
            for values, others in product_matches(pattern, factors, {own.var: index}):
                rest = [*others, *(values[var] for var in law.variables if var in values)]
                if len(values) > len(law.variables) and not any(mentions(t, index) for t in rest):
                    yield _Use(values, None, others, index)


def _word_uses(law: Law, factors: Sequence[Term], units: list[Word] | None) -> Iterator[_Use]:
    for trigger in triggers(law) if units is None else eager_triggers(law, units):
        for position, factor in enumerate(factors):
            others = [*factors[:position], *factors[position + 1 :]]
            for values, context in word_matches(law, trigger, factor):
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
        proof = call("sum_congr" if law.op == "eq" else "sum_le_sum", for_each(binder.var, proof))
    return sides[0], sides[1], proof
