"""What sums, traces, entries and norms are equal to: normal forms, and changes of range."""

from collections.abc import Iterator
from itertools import permutations

from leanside.proof.goals import Effort
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Lambda,
    Term,
    integer,
    substitute,
    subterms,
)
from leanside.prove.facts import Fact
from leanside.prove.linalg import ranges
from leanside.prove.linalg.indicators import indicator, tested
from leanside.prove.linalg.rewriting import (
    Rewrite,
    because,
    call,
    inside,
    omega,
    reshaped,
    stated,
    theorem,
)
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import (
    ROOT_NORMS,
    TRACES,
    at,
    is_linear,
    is_sum,
    mentions,
    offset,
    real,
    total,
    written,
)
from leanside.prove.linalg.sums import innermost, nest_parts
from leanside.prove.linalg.surroundings import (
    equation,
    in_focus,
    indices,
    is_normal,
    is_present,
    normal_form,
    price,
    speaks_of_entries,
    unknowns,
)
from leanside.prove.polynomials import key, over, poly
from leanside.prove.shorthand import add, eq, has_op, is_number, le, lt, mul, power, root, sub
from leanside.prove.theory import Search, rule, survey

_RANGED = ("sum", "prod", "maximum")
_MAX_SUMMED_PRODUCTS = 4  # each product of matrices that is written out nests one more sum
_MAX_PEELED = 3
_MAX_COMPARED = 6
_MAX_SHIFTED = 8  # generations


@rule("sum", "prod", "maximum", "minimum", "entry", *TRACES, generations=12, ages=False)
def _normal_form(atom: App, search: Search) -> Iterator[Fact]:
    if atom.type is not REAL:
        return
    search.spend(price(atom) - 1 if search.generation(atom) else 0)
    if not is_normal(atom):
        yield equation(atom, normal_form(atom))
    elif _is_written_out(atom, search):
        step = normal_form(atom, by_entries=True)
        if key(step.result) != key(atom):
            yield equation(atom, step, work=1)


def _is_written_out(atom: App, search: Search) -> bool:
    """Only if something is said of the entries of what the term is made of."""
    subjects = (search.claim, *search.hypotheses)
    own = unknowns(atom)
    is_said = any(
        speaks_of_entries(line) and (own & unknowns(line) or not own) for line in subjects
    )
    return is_said and in_focus(atom, search) and _summed_products(atom) <= _MAX_SUMMED_PRODUCTS


@rule("sum", generations=8, ages=False)
def _both_orders(atom: App, _: Search) -> Iterator[Fact]:
    """The pairs with `i < j`, those with `j < i` and those with `i = j` are all the pairs."""
    if not is_sum(atom) or not is_normal(atom):
        return
    outside = Scope.around(atom)
    scope, body = nest_parts(atom, outside)
    for factor in poly(body).leading if poly(body) else ():
        match tested(factor.term):
            case App("lt", (first, second)) if {first, second} <= {*scope.indices}:
                flag, rest = factor.term, written(over(poly(body).leading, (factor,)) or ())
                others = le(second, first)
                turned = because(
                    "Rewrite.indicator_not", sub(1, indicator(others)), others, omega()
                )
                step = reshaped(body, mul(flag, rest)).then(
                    inside(mul(flag, rest), turned, Rewrite(rest))
                )
                whole = innermost(atom, len(scope.binders), outside, lambda *_, step=step: step)
                yield equation(atom, whole.then(normal_form), work=1)
                return


def _summed_products(term: Term) -> int:
    products = sum(has_op(part, "matmul") for part in subterms(term))
    return products - sum(has_op(part, "basis", "diag") for part in subterms(term))


@rule("norm1", "norm_inf", generations=12, ages=False)
def _unfolded_norm(atom: App, _: Search) -> Iterator[Fact]:
    yield equation(atom, normal_form(atom), work=1)


@rule(*ROOT_NORMS, generations=12, ages=False)
def _squared_norm(atom: App, search: Search) -> Iterator[Fact]:
    product = real("inner", *atom.args, *atom.args)
    name, step = ROOT_NORMS[atom.op], normal_form(product)
    yield equation(power(atom, 2), because(f"{name}_sq", product, "_").then(step), work=1)
    if not in_focus(atom, search):
        return
    as_root = because(f"{name}_eq_sqrt", root(product)).then(inside(root(product), step))
    yield equation(atom, as_root, work=1)


@survey(*_RANGED)
def _ends(search: Search) -> Iterator[Fact]:
    """Take terms off the ends of a range, if what is left, or what comes off, has been met."""
    atoms = [atom for atom in search.atoms(*_RANGED) if atom.type is REAL]
    atoms = [a for a in atoms if search.generation(a) <= 2 * _MAX_PEELED and in_focus(a, search)]
    atoms = list(filter(is_normal, atoms))
    if not search.once("ends", len(atoms), len(search.terms(INT))):
        return
    search.spend(2 * len(atoms))
    for atom in atoms:
        low, high, _ = atom.args
        spans = dict.fromkeys(a.args[:2] for a in atoms if unknowns(a) == unknowns(atom))
        gaps = [(poly(first) - poly(low), poly(high) - poly(last)) for first, last in spans]
        near = [(a.constant, b.constant) for a, b in gaps if not a.degree and not b.degree]
        met = {key(index) for index in indices(search, atom, generations=1)}
        if search.generation(atom) and sum(map(is_sum, subterms(atom))) > 1:
            met = set()  # each term that comes off a double sum is a new sum to take terms off
        condition = ranges.has_term_to_spare(atom)
        is_late = key(high) in met or 0 < poly(high).constant <= _MAX_PEELED
        if (is_late or any(0 < b <= _MAX_PEELED for _, b in near)) and search.once(
            "last", key(atom)
        ):
            yield equation(atom, ranges.without_last(atom, condition), work=1)
        is_early = key(low) in met or any(0 < a <= _MAX_PEELED for a, _ in near)
        if is_early and atom.op != "maximum" and search.once("first", key(atom)):
            yield equation(atom, ranges.without_first(atom, condition), work=1)


@survey(*_RANGED)
def _short_ranges(search: Search) -> Iterator[Fact]:
    """Write out the ranges that the hypotheses cut down to a few terms."""
    spans: dict[str, list[App]] = {}
    for atom in search.atoms(*_RANGED):
        is_near = atom.type is REAL and search.generation(atom) <= _MAX_PEELED
        if is_near and is_normal(atom) and search.once("short", key(atom)):
            spans.setdefault(key(sub(atom.args[1], atom.args[0])), []).append(atom)
    for atoms in spans.values():
        if search.holds(le(atoms[0].args[1], add(atoms[0].args[0], _MAX_PEELED))):
            for atom in atoms:
                low, high, _ = atom.args
                yield equation(atom, ranges.empty(atom, lt(high, low)))
                yield equation(atom, ranges.single(atom, eq(high, low)))
                yield equation(atom, ranges.without_last(atom, lt(low, high)))


@survey("sum", effort=Effort.ROUTINE)
def _other_ranges(search: Search) -> Iterator[Fact]:
    """Shift, reverse or split a sum, to the range of another."""
    sums = [atom for atom in search.atoms("sum") if is_sum(atom) and search.generation(atom) < 2]
    sums = [atom for atom in sums if in_focus(atom, search) and is_normal(atom)][:_MAX_COMPARED]
    spans = {(key(atom.args[0]), key(atom.args[1])): atom.args[:2] for atom in sums}
    for atom in sums:
        for name, (first, last) in spans.items():
            if all(map(is_linear, (first, last, *atom.args[:2]))) and search.once(name, key(atom)):
                yield from _moved(atom, first, last, search)


@survey("sum")
def _shifted(search: Search) -> Iterator[Fact]:
    """Shift the index of a sum, if that gives it the terms of another."""
    sums = [a for a in search.atoms("sum") if is_sum(a) and search.generation(a) <= _MAX_SHIFTED]
    sums = [atom for atom in sums if is_normal(atom) and all(map(is_linear, atom.args[:2]))]
    index = Scope.around(*sums).unused
    bodies = {key(at(atom.args[2], index)) for atom in sums}
    for atom in sums if len(bodies) > 1 else ():
        low, high, function = atom.args
        for amount in (1, -1, 2, -2) if _is_offset(atom) else ():
            body = at(function, offset(index, amount))
            if key(body) in bodies and search.once("shift", key(atom), amount):
                ends = offset(low, -amount), offset(high, -amount)
                proof = theorem("sum_shift", integer(amount), *ends, omega())
                yield stated(eq(atom, total(*ends, index, body)), proof, effort=Effort.ROUTINE)


def _moved(atom: App, first: Term, last: Term, search: Search) -> Iterator[Fact]:
    low, high, function = atom.args
    index = Scope.around(atom, first, last).unused
    shift = poly(low) - poly(first)
    if shift and not shift.degree:
        # The upper end follows, and is then peeled if it differs from the other sum's.
        amount, end = shift.term(INT), (poly(high) - shift).term(INT)
        moved = total(first, end, index, at(function, add(index, amount)))
        if is_present(moved, search) or key(end) == key(last) or _is_offset(atom):
            yield stated(eq(atom, moved), theorem("sum_shift", amount, first, end, omega()))
    if poly(high) - poly(low) == poly(last) - poly(first):
        axis = (poly(high) + poly(first)).term(INT)
        turned = total(first, last, index, at(function, sub(axis, index)))
        # To reverse a sum and meet it again is Gauss's idea, which has to be the student's.
        is_idea = key(atom) in poly(normal_form(turned).result).atoms
        is_written = key(turned) in map(key, search.atoms("sum"))
        if is_written or (not is_idea and is_present(turned, search)):
            yield stated(eq(atom, turned), theorem("sum_reflect", axis, first, last, omega()))
    if not shift and (poly(high) - poly(last)).degree:
        after = offset(last, 1)
        halves = add(real("sum", low, last, function), real("sum", after, high, function))
        proof = omega([le(low, after), le(last, high)])
        yield stated(eq(atom, halves), theorem("sum_split", last, after, proof))


@rule("sum", effort=Effort.ROUTINE, generations=1)
def _paired(atom: App, _: Search) -> Iterator[Fact]:
    """To write `∑ (f(i) + f(n + 1 − i))` is to have had Gauss's idea."""
    low, high, function = atom.args
    index, axis = Scope.around(atom).unused, (poly(low) + poly(high)).term(INT)
    match at(function, index):
        case App("add", (forwards, backwards)) if is_sum(atom) and is_linear(axis):
            turned = substitute(forwards, {index: sub(axis, index)})
            if mentions(forwards, index) and key(turned) == key(backwards):
                claim = eq(total(low, high, index, forwards), total(low, high, index, turned))
                yield stated(claim, theorem("sum_reflect", axis, low, high, omega()))


def _is_offset(atom: App) -> bool:
    """Whether a subscript or a divisor is the index plus a constant."""
    function = atom.args[2]
    return isinstance(function, Lambda) and any(
        is_number(part) and mentions(part, function.var) and bool(poly(part).constant)
        for part in subterms(function.body)
    )


@rule("sum", effort=Effort.ROUTINE, generations=3)
def _telescoped(atom: App, _: Search) -> Iterator[Fact]:
    if not is_sum(atom):
        return
    low, high, function = atom.args
    index = Scope.around(atom).unused
    for part in subterms(at(function, index)):
        if not isinstance(part, App) or part.op != "sub" or part.type is not REAL:
            continue
        for early, late in permutations(part.args):
            if key(substitute(early, {index: add(index, 1)})) == key(late):
                potential = Lambda(index, early)
                steps = total(low, high, index, sub(at(potential, add(index, 1)), early))
                ends = sub(at(potential, add(high, 1)), at(potential, low))
                proof = call("sum_telescope (f :=", potential, ")", omega([le(low, add(high, 1))]))
                yield stated(eq(steps, ends), proof, work=1)
