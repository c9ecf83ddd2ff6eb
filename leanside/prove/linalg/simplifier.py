"""Rewriting a number with the hypotheses for as long as that makes it simpler.

    P = UΣVᵀ,  UᵀU = I,  VᵀV = I      give   tr(PᵀP) = tr(ΣᵀΣ),  as one fact

Where `laws` tries every way and soon has too many, this takes one way to its end. A letter that is
defined counts for more than anything that its definition brings in, then sums, then factors.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from graphlib import TopologicalSorter

from leanside.notation.notions import bound
from leanside.proof.terms import REAL, App, Lambda, Term, Var, subterms
from leanside.prove.facts import Fact
from leanside.prove.linalg.laws import TARGETS, applications, laws_at_hand, written_laws
from leanside.prove.linalg.patterns import Law, basis_law
from leanside.prove.linalg.rewriting import ARITHMETIC, Rewrite, because, call, reshaped
from leanside.prove.linalg.scope import Scope
from leanside.prove.linalg.shapes import at, is_matrix, is_sum, mentions
from leanside.prove.linalg.sums import nest_parts
from leanside.prove.linalg.surroundings import equation, is_normal, price, unknowns
from leanside.prove.polynomials import Atom, Poly, key, poly
from leanside.prove.shorthand import eq, has_op, number
from leanside.prove.theory import Search, rule, survey

_GENERATIONS = 3
_MAX_ASIDES = 6
_MAX_STEPS = 40
_MAX_TERMS = 60

_Weight = tuple[tuple[int, ...], int, int, str]


@rule(*TARGETS, generations=_GENERATIONS, ages=False)
def _at_once(atom: App, search: Search) -> Iterator[Fact]:
    return _simplified([atom], written_laws(search), search)


@survey(*TARGETS)
def _with_later_laws(search: Search) -> Iterator[Fact]:
    written = written_laws(search)
    later = [law for law in laws_at_hand(search) if law not in written]
    later = [law for law in later if law.op == "eq" and search.current(law.source)]
    atoms = [atom for atom in search.atoms(*TARGETS) if not search.generation(atom)]
    if later and search.once("later laws", len(atoms), *later):
        certain = (law for law in later if search.holds(law.source))
        yield from _simplified(atoms, (*written, *certain), search)


def _simplified(atoms: Sequence[App], laws: Sequence[Law], search: Search) -> Iterator[Fact]:
    atoms = [atom for atom in atoms if atom.type is REAL and is_normal(atom)]
    laws = tuple(law for law in laws if law.op == "eq")
    for atom in atoms:
        if search.once("simplify", key(atom), laws) and _is_worth_it(atom, search):
            step, count = simplest(atom, laws)
            search.spend((1 + 2 * count) * price(atom))
            if count:
                search.once("simplify", key(step.result), laws)
                yield equation(atom, step, work=min(count, len({*step.proof.premises}) or 1))


def _is_worth_it(atom: App, search: Search) -> bool:
    """What the claim speaks of is, and so are the first few others: the likeliest lines' atoms."""
    if unknowns(atom) <= unknowns(search.claim):
        return True
    return any(search.once("simplified aside", turn) for turn in range(_MAX_ASIDES))


@lru_cache(maxsize=1 << 10)
def simplest(term: Term, laws: tuple[Law, ...]) -> tuple[Rewrite, int]:
    """The end of the rewriting, and the number of steps to it."""
    step, count = Rewrite(term), 0
    while count < _MAX_STEPS and len((value := poly(step.result)).terms) <= _MAX_TERMS:
        atoms = (atom for atom in value.atoms if has_op(atom.term, *TARGETS))
        found = ((atom, rewrite) for atom in atoms if (rewrite := _lighter(atom.term, laws)))
        if (first := next(found, None)) is None:
            break
        step, count = step.then(_replaced(step.result, *first)), count + 1
    return step, count


def _replaced(term: Term, atom: Atom, step: Rewrite) -> Rewrite:
    if key(term) == atom:
        return reshaped(term, atom.term).then(step)
    hole = bound("t", REAL, term)
    value, marked = poly(term), poly(hole).leading[0]
    terms = {
        tuple(sorted(marked if a == atom else a for a in m)): c for m, c in value.terms.items()
    }
    context = Lambda(hole, Poly(terms).term(REAL))
    moved = because("congrArg", at(context, step.result), context, step.proof)
    return reshaped(term, at(context, atom.term)).then(moved)


@lru_cache(maxsize=1 << 12)
def _lighter(atom: Term, laws: tuple[Law, ...]) -> Rewrite | None:
    """The first use of a law that leaves only lighter atoms."""
    defined = _defined(laws)
    weight = _weight(atom, defined)
    sizes = (binder.high for binder in nest_parts(atom, Scope.around(atom))[0].binders)
    related = [law for law in laws if unknowns(law.source) & unknowns(atom)]
    # Definitions come last: a law about a letter is of no use once that is replaced.
    related.sort(key=lambda law: _definiendum(law) is not None)
    for law in (*related, *map(basis_law, dict.fromkeys(sizes))):
        for left, right, proof in applications(law, atom):
            zero = poly(left) - poly(right)
            if not (slope := zero.terms.get(poly(atom).leading)):
                continue
            rest = poly(atom) - zero / slope
            parts = (each.term for each in rest.atoms if has_op(each.term, *TARGETS))
            if all(_weight(part, defined) < weight for part in parts):
                result, factor = rest.term(REAL), number(1 / Fraction(slope), REAL)
                shown = call("Rewrite.solved", factor, proof, ARITHMETIC)
                return Rewrite(result, call("show", eq(atom, result), "from", shown))
    return None


def _definiendum(law: Law) -> Var | None:
    """The letter that a law gives in terms of others, as a whole or entry by entry."""
    for side, other in ((law.left, law.right), (law.right, law.left)):
        match side:
            case Var() as var if is_matrix(var) and not mentions(other, var):
                return var
            case App("apply" | "entry", (Var() as var, *places)) if not mentions(other, var):
                if any(place in law.variables for place in places):
                    return var
    return None


@lru_cache(maxsize=1 << 8)
def _defined(laws: tuple[Law, ...]) -> tuple[Var, ...]:
    """The defined letters, each before those that it is defined by. A circle is cut at its end."""
    order: TopologicalSorter[Var] = TopologicalSorter()
    uses: dict[Var, frozenset[Var]] = {}
    for law in laws:
        if (var := _definiendum(law)) and var not in uses:
            reached = unknowns(law.source) - {var}
            for _ in uses:
                reached = reached.union(*(uses.get(each, ()) for each in reached))
            if var not in reached:
                uses[var] = reached
                order.add(var, *sorted(reached, key=key))
    return tuple(var for var in reversed([*order.static_order()]) if var in uses)


def _weight(atom: Term, defined: Sequence[Var]) -> _Weight:
    nest, body = nest_parts(atom, Scope.around(atom))
    factors = poly(body).leading if poly(body) else ()  # with repeats, so that `xᵢ²` counts twice
    parts = [part for factor in factors for part in subterms(factor.term)]
    sums = len(nest.binders) + sum(map(is_sum, parts))
    matrices = sum(is_matrix(p) and (isinstance(p, Var) or has_op(p, "apply")) for p in parts)
    return tuple(map(parts.count, defined)), sums, matrices, key(atom)
