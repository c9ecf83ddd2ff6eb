"""Cauchy-Schwarz and the norm axioms, for the vectors and sums that the search has met."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, combinations_with_replacement, islice, product

from leanside.notation.notions import bound
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, App, Lambda, Term, Var, prop, subterms
from leanside.prove.facts import Fact
from leanside.prove.linalg.rewriting import call, stated, theorem
from leanside.prove.linalg.scope import Binder, Scope
from leanside.prove.linalg.shapes import (
    NORMS,
    ONE,
    ROOT_NORMS,
    TRACES,
    at,
    flipped,
    is_sum,
    joined,
    letters,
    norm,
    real,
    rotations,
    smul,
    total,
)
from leanside.prove.linalg.signs import nonnegative
from leanside.prove.linalg.sums import nest_parts, over_range
from leanside.prove.linalg.surroundings import in_focus, is_present, normal_form
from leanside.prove.polynomials import Poly, key, over, poly
from leanside.prove.shorthand import absolute, add, eq, has_op, le, mul, neg, power, root
from leanside.prove.theory import Search, rule, survey

_GENERATIONS = 3
_MAX_SUMS = 10
_MAX_DEGREE = 4


def _is_cited(search: Search) -> bool:
    """To write the all-ones vector in a claim is as good as naming the inequality."""
    is_named = any("cauchy" in name for name in search.rules.cited)
    return is_named or any(has_op(part, "ones") for part in subterms(search.claim))


@survey("trace", *ROOT_NORMS, effort=Effort.ROUTINE)
def _cauchy_schwarz(search: Search) -> Iterator[Fact]:
    for left, right in combinations(_measured(search), 2):
        cross = real("inner", left, right)
        is_met = left.type == right.type and (_is_cited(search) or is_present(cross, search))
        if is_met and search.once("cauchy", key(cross)):
            lemma = f"Mat.abs_inner_le_{norm(left).op}_mul"
            claim = le(absolute(cross), mul(norm(left), norm(right)))
            yield stated(claim, theorem(lemma, "_ _"))
            squares = mul(real("inner", left, left), real("inner", right, right))
            yield stated(le(power(cross, 2), squares), theorem("Mat.inner_sq_le", "_ _"))


def _measured(search: Search) -> list[Term]:
    """The matrices whose norms, or squared norms, have been met."""
    found = [a.args[0] for a in search.atoms(*ROOT_NORMS) if search.generation(a) < _GENERATIONS]
    for atom in search.atoms("trace"):
        for word in rotations(letters(atom.args[0])) if not search.generation(atom) else ():
            half = word[len(word) // 2 :]
            if flipped(half) + half == word:
                found.append(joined(half))
                break
    if _is_cited(search):
        found += [arg for a in search.atoms("inner") if not search.generation(a) for arg in a.args]
    return list({key(matrix): matrix for matrix in found}.values())


@survey("sum", effort=Effort.ROUTINE)
def _cauchy_schwarz_for_sums(search: Search) -> Iterator[Fact]:
    if not _is_cited(search) and not _has_squared_sums(search.claim):
        return
    sums = [a for a in search.atoms("sum") if is_sum(a) and search.generation(a) < _GENERATIONS]
    if not (sums := [atom for atom in sums if in_focus(atom, search)][:_MAX_SUMS]):
        return
    outside = Scope.around(*sums)
    nests = [nest_parts(atom, outside) for atom in sums]
    # Taking one of the two factors to be 1 is an idea of its own.
    with_ones = _is_cited(search) or search.effort is Effort.INVENTIVE
    for atom, (scope, body) in zip(sums, nests, strict=True):
        if len(scope.binders) > 2 or not search.once("factors", key(atom), with_ones):
            continue
        squared = [_root(other) for inner, other in nests if inner.binders == scope.binders]
        pairs = [*_factorings(body), *product([_root(body)], squared)]
        for first, second in pairs:
            if first is None or second is None or key(first) == key(second):
                continue
            if with_ones or ONE not in (first, second):
                yield from _for_sums(scope.binders, first, second, search)


def _has_squared_sums(claim: Term) -> bool:
    """Whether it is an inequality with a root, or with a sum in a power or a product."""
    if has_op(claim, "eq"):
        return False
    return any(
        has_op(part, "sqrt", *NORMS)
        or (
            isinstance(part, App)
            and part.op in ("pow", "mul")
            and has_op(part.args[0], "sum", *TRACES)
        )
        for part in subterms(claim)
    )


def _factorings(body: Term) -> Iterator[tuple[Term, Term]]:
    yield body, ONE
    if isinstance(body, App) and body.op == "mul":
        yield body.args[0], body.args[1]
    value = poly(body)
    if len(value.terms) == 1 and 2 < value.degree <= _MAX_DEGREE:
        for size in range(1, value.degree // 2 + 1):
            for part in combinations(value.leading, size):
                rest = over(value.leading, part) or ()
                yield Poly({part: 1}).term(REAL), Poly({rest: 1}).term(REAL)
    if len(value.terms) == 1 and value.degree == 2:
        yield value.leading[0].term, value.leading[1].term


def _root(body: Term) -> Term | None:
    match body:
        case App("pow", (base, exponent)) if poly(exponent) == Poly({(): 2}):
            return base
    return None


def _for_sums(
    binders: Sequence[Binder], first: Term, second: Term, search: Search
) -> Iterator[Fact]:
    def summed(body: Term) -> Term:
        return reduce(lambda inner, binder: over_range(binder, inner), reversed(binders), body)

    def function(body: Term) -> Term:
        return reduce(lambda inner, binder: Lambda(binder.var, inner), reversed(binders), body)

    cross, left, right = (
        summed(mul(first, second)),
        summed(power(first, 2)),
        summed(power(second, 2)),
    )
    missing = (each for each in (left, right, cross) if not is_present(each, search))
    if any(islice(missing, int(_is_cited(search)), None)):
        return
    effort = (
        Effort.INVENTIVE if ONE in (first, second) and not _is_cited(search) else Effort.ROUTINE
    )
    bounds = [end for binder in binders for end in binder[1:]]
    prefix = "sum_" * len(binders)
    arguments = (*bounds, function(first), function(second))
    claim = le(power(cross, 2), mul(left, right))
    yield stated(claim, theorem(f"{prefix}mul_sq_le_sq_mul_sq", *arguments), effort=effort)
    claim = le(absolute(cross), mul(root(left), root(right)))
    yield stated(claim, theorem(f"abs_{prefix}mul_le_sqrt_mul_sqrt", *arguments), effort=effort)


@rule(*NORMS, effort=Effort.ROUTINE, generations=_GENERATIONS)
def _norm_of_parts(atom: App, search: Search) -> Iterator[Fact]:
    """Homogeneity and the triangle inequality, as the argument is written."""
    name = NORMS[atom.op]
    match atom.args[0]:
        case App("smul", (scalar, inner)):
            scaled = mul(absolute(scalar), real(atom.op, inner))
            yield stated(eq(atom, scaled), theorem(f"{name}_smul", "_ _"))
        case App("add", (left, right)):
            yield _triangle(atom.op, left, right)
        case App("sum", (low, high, function)):
            index = bound("i", INT, atom)
            lengths = total(low, high, index, real(atom.op, at(function, index)))
            yield stated(le(atom, lengths), theorem(f"{name}_sum_le", low, high, function))
        case App("matmul", (left, right)) if atom.op in ROOT_NORMS:
            factors = real("frobenius", left), real(atom.op, right)
            if key(factors[0]) in map(key, search.atoms("frobenius")):
                yield stated(le(atom, mul(*factors)), theorem(f"{name}_mul_le", "_ _"))


def _triangle(op: str, left: Term, right: Term) -> Fact:
    claim = le(real(op, add(left, right)), add(real(op, left), real(op, right)))
    return stated(claim, theorem(f"{NORMS[op]}_add_le", "_ _"))


@survey(*NORMS, effort=Effort.ROUTINE)
def _triangles(search: Search) -> Iterator[Fact]:
    """The triangle inequality for three norms whose arguments add up, whatever their signs."""
    for op in NORMS:
        sides = [atom.args[0] for atom in search.atoms(op) if not search.generation(atom)]
        if len(sides) < 2 or not search.once("triangles", op, len(sides)):
            continue
        entries = [_generic_entry(side) for side in sides]
        lengths = {each * sign for each in entries for sign in (1, -1)}
        for (left, a), (right, b) in combinations_with_replacement(
            zip(sides, entries, strict=True), 2
        ):
            if left.type == right.type and a + b in lengths:
                yield _triangle(op, left, right)
            if left.type == right.type and a - b in lengths and a != b:
                yield _triangle(op, left, smul(neg(ONE), right))


def _generic_entry(matrix: Term) -> Poly:
    return poly(normal_form(real("entry", matrix, Var("?", INT, 1), Var("?", INT, 2))).result)


@survey("pow", effort=Effort.ROUTINE)
def _squared_bounds(search: Search) -> Iterator[Fact]:
    """Square a bound on an absolute value or a norm, if the claim has squares."""
    if not any(has_op(part, "pow") and part.type is REAL for part in subterms(search.claim)):
        return
    for atom in search.asserted("le", "lt"):
        small, large = atom.args
        if not has_op(small, "abs", *ROOT_NORMS) or len(poly(large).terms) != 1:
            continue
        sign = nonnegative(small, Scope.around(small))
        if sign and search.generation(atom) <= 2 and search.once("squared", key(atom)):
            weak = call("pow_le_pow_left₀", sign, "given0 2")
            strict = call("pow_lt_pow_left₀ given0", sign, "(by decide)")
            proof = weak if atom.op == "le" else strict
            yield stated(prop(atom.op, power(small, 2), power(large, 2)), proof, atom, work=1)


@rule("le", "eq", asserted=False, effort=Effort.ROUTINE, generations=1)
def _from_squares(atom: App, search: Search) -> Iterator[Fact]:
    """A claim that compares norms follows from the comparison of their squares."""
    small, large = atom.args
    if small.type is not REAL or key(atom) != key(search.claim):
        return
    sides = [poly(side) for side in atom.args]
    is_root = any(has_op(part.term, *ROOT_NORMS) for side in sides for part in side.atoms)
    if not is_root or any(len(side.terms) > 2 or _has_square(side) for side in sides):
        return
    squares = prop(atom.op, power(small, 2), power(large, 2))
    if atom.op == "le":
        proof = call("le_of_sq_le_sq given0 given1")
        yield stated(atom, proof, squares, le(0, large), work=1)
    else:
        below = call("le_of_sq_le_sq (le_of_eq given0) given1")
        above = call("le_of_sq_le_sq (le_of_eq given0.symm) given2")
        yield stated(
            atom, call("le_antisymm", below, above), squares, le(0, large), le(0, small), work=1
        )


def _has_square(value: Poly) -> bool:
    return any(len(set(monomial)) < len(monomial) for monomial in value.terms)
