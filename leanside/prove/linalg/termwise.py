"""Comparing sums term by term.

    wanted:  ‖x‖₂² ≤ n M²       offered:  if 0 ≤ M² − xᵢ² for each i, then 0 ≤ ∑ᵢ (M² − xᵢ²)

The difference of the two sides is written as one sum. That is only a guess and needs no proof: the
normal form ties the new sum to the old ones, and the search takes on the premise.
"""

from collections.abc import Iterator

from leanside.notation.notions import bound, unfold
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, App, Lambda, Term, Var, implies, prop, subterms
from leanside.prove.facts import Fact, fact
from leanside.prove.index import literals
from leanside.prove.linalg.congruence import are_counterparts, compared
from leanside.prove.linalg.rewriting import call, stated, theorem
from leanside.prove.linalg.scope import Binder
from leanside.prove.linalg.shapes import ROOT_NORMS, TRACES, ZERO, at, each, is_sum, real, total
from leanside.prove.linalg.surroundings import mentions_entries, normal_form
from leanside.prove.polynomials import ONE, Atom, Poly, key, over, poly, product
from leanside.prove.shorthand import add, cast, div, eq, has_op, le, lt, mul, sub
from leanside.prove.theory import Search, method, survey

_GENERATIONS = 4
_MAX_GUESSES = 4  # for one comparison
_NOTHING = Poly({})


@survey("sum", effort=Effort.ROUTINE)
def _compared(search: Search) -> Iterator[Fact]:
    for atom in (*search.wanted("eq", "le", "lt"), *_refutable(search)):
        if atom.args[0].type is not REAL or search.generation(atom) >= _GENERATIONS:
            continue
        # A search for one term of a sum has no call to write norms out as sums again.
        if search.depth and not any(map(is_sum, subterms(search.claim))):
            return
        if search.once("termwise", key(atom)):
            index = bound("i", INT, atom)
            found = _guesses(atom, index, by_entries=mentions_entries(search))
            guesses = {key(guess): guess for guess in found}
            for guess in [*guesses.values()][:_MAX_GUESSES]:
                yield from _signed(atom.op, guess, index)


def _refutable(search: Search) -> Iterator[App]:
    """Some term is above average, because the sum could not be so large if none were."""
    is_indirect = has_op(search.claim, "exists", "false", "not")
    for atom in search.asserted("le", "lt") if is_indirect else ():
        if not search.generation(atom) and any(map(is_sum, subterms(atom))):
            yield prop("lt" if atom.op == "le" else "le", *reversed(atom.args))


@method("le", "ge", "lt", "gt", effort=Effort.ROUTINE)
def _compared_apart(claim: App, search: Search) -> Fact | None:
    """The likeliest guess for the claim itself gets a search of its own, which is far smaller."""
    comparison, _ = next(literals(claim))
    if not isinstance(comparison, App) or comparison.args[0].type is not REAL:
        return None
    small, large = comparison.args
    if comparison.op == "le" and are_counterparts(small, large):
        return compared("le", small, large, search)
    index, gap = bound("i", INT, claim), poly(large) - poly(small)
    if any(m.count(atom) > 1 and is_sum(atom.term) for m in gap.terms for atom in m):
        return None
    guess = next(_merged(gap, index), None)
    if guess is None or _opened(poly(normal_form(sub(guess, gap.term(REAL))).result)):
        return None
    low, high, function = guess.args
    if not (
        proof := search.prove(
            each(low, high, index, prop(comparison.op, ZERO, at(function, index)))
        )
    ):
        return None
    if comparison.op == "le":
        return fact(le(0, guess), "sum_nonneg {}", proof, theorem="sum_nonneg")
    statement = implies([le(low, high)], lt(0, guess))
    return fact(statement, "fun h => sum_pos h {}", proof, theorem="sum_pos")


def _signed(op: str, guess: App, index: Var) -> Iterator[Fact]:
    low, high, function = guess.args
    term = at(function, index)
    if op == "eq":
        premise = each(low, high, index, eq(term, 0))
        yield stated(eq(guess, 0), call("sum_eq_zero given0"), premise, work=1)
        return
    premise = each(low, high, index, le(0, term))
    yield stated(le(0, guess), theorem("sum_nonneg", "given0"), premise)
    if op == "lt":
        premise, claim = each(low, high, index, prop(op, ZERO, term)), prop(op, ZERO, guess)
        yield stated(claim, theorem("sum_pos", "given1 given0"), premise, le(low, high))


def _guesses(comparison: App, index: Var, *, by_entries: bool) -> Iterator[App]:
    left, right = map(poly, comparison.args)
    if not by_entries:
        yield from _merged(right - left, index)
        return
    gap = _opened(right - left)
    if any(has_op(atom.term, "sqrt", *ROOT_NORMS) for atom in gap.atoms):
        squares = _opened(right * right - left * left)
        yield from _merged(squares, index)
    yield from _merged(gap, index)
    yield from _merged(poly(normal_form(gap.term(REAL), by_entries=True).result), index)
    inner = [_outermost_sums(side) for side in comparison.args]
    if len(inner[0]) == len(inner[1]) == 1:
        yield from _merged(poly(inner[1][0]) - poly(inner[0][0]), index)


def _outermost_sums(term: Term) -> list[Term]:
    if is_sum(term):
        return [term]
    return [s for arg in term.args for s in _outermost_sums(arg)] if isinstance(term, App) else []


def _opened(value: Poly) -> Poly:
    """With norms, traces and squared roots written as sums. The text's own sums are kept."""
    result = _NOTHING
    for monomial, c in value.terms.items():
        powers = (_power(atom, monomial.count(atom)) for atom in dict.fromkeys(monomial))
        result += product(powers) * c
    return result


def _power(atom: Atom, exponent: int) -> Poly:
    term = atom.term
    if has_op(term, "sqrt", *ROOT_NORMS):
        radical = unfold(term) or term
        assert isinstance(radical, App)
        odd = poly(term) if exponent % 2 else ONE
        return _opened(poly(radical.args[0])) ** (exponent // 2) * odd
    if has_op(term, "norm1"):
        return poly(unfold(term) or term) ** exponent
    if has_op(term, "entry", *TRACES):
        return poly(normal_form(term, by_entries=True).result) ** exponent
    return poly(term) ** exponent


def _merged(gap: Poly, index: Var) -> Iterator[App]:
    """Ways of writing as much as can be of `gap` as one sum."""
    sums = [atom.term for atom in gap.atoms if isinstance(atom.term, App) and is_sum(atom.term)]
    for low, high in {(key(s.args[0]), key(s.args[1])): s.args[:2] for s in sums}.values():
        if not poly(count := cast(sub(add(high, 1), low))):
            continue
        binder, reciprocal = Binder(index, low, high), poly(div(1, count))
        # In `n ∑ f` and `(∑ f)(∑ g)`, either factor may be the sum, and the other a constant.
        for end in (0, -1):
            for shares, rest in (gap.divided(poly(count)), (_NOTHING, gap)):
                summand, rest = _summand(rest, binder, end)
                share, rest = rest.divided(poly(count))
                if set(reciprocal.atoms) & set(gap.atoms):
                    share += rest * reciprocal
                if body := shares + summand + share:
                    yield total(low, high, index, body.term(REAL))


def _summand(value: Poly, binder: Binder, end: int) -> tuple[Poly, Poly]:
    """The term of the sums over a range, and what is no multiple of such a sum."""
    summand = rest = _NOTHING
    for monomial, c in value.terms.items():
        if within := [atom for atom in monomial if _runs_over(atom.term, binder.low, binder.high)]:
            factor = within[end].term
            assert isinstance(factor, App)
            cofactor = Poly({over(monomial, (within[end],)) or (): c})
            summand += cofactor * poly(at(factor.args[2], binder.var))
        else:
            rest += Poly({monomial: c})
    return summand, rest


def _runs_over(term: Term, low: Term, high: Term) -> bool:
    bounds = term.args[:2] if isinstance(term, App) and is_sum(term) else ()
    return [*map(key, bounds)] == [key(low), key(high)]


@survey("prod", effort=Effort.ROUTINE)
def _products(search: Search) -> Iterator[Fact]:
    products = [atom for atom in search.atoms("prod") if not search.generation(atom)]
    for position, atom in enumerate(products):
        low, high, function = atom.args
        index = bound("i", INT, *products)
        factor = at(function, index)
        if search.once("factors", key(atom)):
            if isinstance(factor, App) and factor.op == "mul":
                apart = (real("prod", low, high, Lambda(index, part)) for part in factor.args)
                yield stated(eq(atom, mul(*apart)), call("prod_mul_distrib"), work=1)
            for op, lemma in (("le", "prod_nonneg"), ("lt", "prod_pos")):
                premise = each(low, high, index, prop(op, ZERO, factor))
                yield stated(prop(op, ZERO, atom), theorem(lemma, "given0"), premise)
            for other in products[:position]:
                if other.args[:2] == (low, high):
                    premise = each(low, high, index, eq(factor, at(other.args[2], index)))
                    yield stated(eq(atom, other), call("prod_congr given0"), premise, work=1)
