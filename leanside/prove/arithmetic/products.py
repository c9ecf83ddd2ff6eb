"""Products of inequalities, and of numbers that are not zero.

    0 ≤ 1 + x  →  0 ≤ (1 + x)ᵏ − 1 − kx  →  0 ≤ (1 + x)·((1 + x)ᵏ − 1 − kx)

Multiplying, dividing, squaring, taking roots and cancelling all come to this. The factors are the
constraints of the open case and a few terms with the sign that they have in it. A product is worth
stating if, modulo the equations, it brings in few monomials or none.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

from leanside.proof.goals import Effort
from leanside.proof.terms import INT, REAL, App, Term, Type, implies
from leanside.prove.arithmetic.equations import links
from leanside.prove.arithmetic.squares import completed_squares, square_facts
from leanside.prove.case import Constraint, Relation
from leanside.prove.facts import Fact, fact
from leanside.prove.ideal import Ideal
from leanside.prove.polynomials import Monomial, Poly, key, over, poly, product, times
from leanside.prove.shorthand import div, has_op, le, lt, mul, ne, sub
from leanside.prove.theory import Search, rule, survey

_MAX_CONSTRAINTS = 22
_MAX_EXTRAS = 22
_MAX_PRODUCTS = 30
_MAX_FACTORS = 4
_MAX_SPLITS = 12
_PAIRS_A_UNIT = 10
_MAX_SIZE = 80  # terms in a product before they are collected


@dataclass(frozen=True, slots=True)
class _Factor:
    form: Poly
    relation: Relation


def _nonnegative(a: Term, b: Term) -> Fact:
    statement = implies([le(0, a), le(0, b)], le(0, mul(a, b)))
    return fact(statement, "LeanSide.product_nonneg", theorem="mul_nonneg", quiet=True)


def _positive(a: Term, b: Term) -> Fact:
    statement = implies([lt(0, a), lt(0, b)], lt(0, mul(a, b)))
    return fact(statement, "LeanSide.product_pos", theorem="mul_pos", quiet=True)


def _nonzero(a: Term, b: Term) -> Fact:
    statement = implies([ne(a, 0), ne(b, 0)], ne(mul(a, b), 0))
    return fact(statement, "LeanSide.product_ne_zero", theorem="mul_ne_zero", quiet=True)


@survey("mul", "pow", "div", effort=Effort.ROUTINE)
def _multiply(search: Search) -> Iterator[Fact]:
    for type_ in (REAL, INT):
        constraints = [each for each in search.case.constraints if each.type is type_]
        if all(each.form.degree <= 1 for each in constraints):
            continue
        for ideal in search.case.ideals(type_):
            if facts := _Round(search, type_, constraints, ideal).facts():
                yield from facts
                break


@rule("le", "lt", asserted=False, effort=Effort.ROUTINE, generations=1)
def _factor_by_factor(atom: App, search: Search) -> Iterator[Fact]:
    """Replace each factor of a product by a bound that is given for it."""
    given = [each for each in search.asserted("le", "lt") if not search.generation(each)]
    for position, side in enumerate(atom.args):
        factors = _written_factors(side)
        bounds = {key(each.args[position]): each.args[1 - position] for each in given[::-1]}
        if not 2 < len(factors) <= _MAX_FACTORS or sum(key(f) in bounds for f in factors) < 2:
            continue
        pairs = [(f, bounds.get(key(f), f))[:: 1 if position == 0 else -1] for f in factors]
        low, high = pairs[0]
        for small, large in pairs[1:]:
            for a, b in ((sub(high, low), large), (low, sub(large, small)), (low, small)):
                yield from (_nonnegative(a, b), _positive(a, b))
            low, high = mul(low, small), mul(high, large)


def _written_factors(term: Term) -> list[Term]:
    match term:
        case App("mul", (left, right)):
            return _written_factors(left) + _written_factors(right)
    return [term]


class _Round:
    """The products for the open case, modulo one set of equations."""

    def __init__(self, search: Search, type_: Type, constraints: list[Constraint], ideal: Ideal):
        self.search, self.case, self.type, self.ideal = search, search.case, type_, ideal
        self.constraints = [c for c in constraints if c.relation != "="][:_MAX_CONSTRAINTS]
        self.forms = [each.form for each in constraints]
        self.known: dict[Monomial, None] = {(): None}
        for form in self.forms:
            self.known |= dict.fromkeys(ideal.reduce(form).terms)
        self.degree = max(map(len, self.known))

    def facts(self) -> list[Fact]:
        extras = [each for each in dict.fromkeys(self._extras()) if each.degree][:_MAX_EXTRAS]
        facts = [*self._signs(extras), *self._squares(extras), *self._cleared()]
        factors = [self._tightened(each) for each in self.constraints]
        signed = [factor for form in extras for factor in self._signed(form)]
        pairs = [*combinations_with_replacement(factors, 2)]
        pairs += [(factor, extra) for factor in factors for extra in signed]
        pairs += self._all_nonzero()
        self.search.spend(len(pairs) // _PAIRS_A_UNIT)
        novelties = [(self._novelty(*pair), pair) for pair in pairs]
        for slack in (0, 1) if self.search.effort is Effort.ROUTINE else (0, 1, 3):
            useful = [pair for novelty, pair in novelties if novelty <= slack]
            facts += self._products(useful, Effort.INVENTIVE if slack > 1 else Effort.ROUTINE)
            if facts:
                break
        return facts

    # The factors.

    def _tightened(self, constraint: Constraint) -> _Factor:
        if self.type is INT and constraint.relation == ">":
            return _Factor(constraint.form - 1, "≥")
        return _Factor(constraint.form, constraint.relation)

    def _signed(self, form: Poly) -> list[_Factor]:
        if value := self.case.value(form):
            positive = form if value > 0 else -form
            whole = self.type is INT and len(form.terms) > 1
            return [_Factor(positive, ">"), *([_Factor(positive - 1, "≥")] if whole else [])]
        return [_Factor(form, "≥"), _Factor(-form, "≥")]

    def _extras(self) -> Iterator[Poly]:
        """Terms that a constraint may have been multiplied or divided by."""
        nonlinear = [form for form in self.forms if form.degree > 1][:8]
        targets = dict.fromkeys([*nonlinear, *map(self.ideal.reduce, nonlinear)])
        for constraint in self.constraints[:10]:
            for target in targets:
                if target.degree > constraint.form.degree:
                    quotient, remainder = target.divided(constraint.form)
                    if len(remainder.terms) < len(target.terms):
                        yield quotient.primitive()
        for constraint in self.constraints[:6]:
            yield from self._conjugates(constraint)
        atoms = (atom for form in nonlinear for m in form.terms if len(m) > 1 for atom in m)
        yield from (Poly({(atom,): 1}) for atom in atoms)
        for factors in self._written():
            yield from factors
        for form in nonlinear:
            yield from (c.primitive() for a in form.atoms if (c := form.cofactor(a)).degree == 1)

    def _conjugates(self, constraint: Constraint) -> Iterator[Poly]:
        """For `a − b`, the `a + b` that turns it into `a² − b²`."""
        signs = {c > 0 for c in constraint.form.terms.values()}
        if len(signs) == 2:
            yield (poly(constraint.source.args[0]) + poly(constraint.source.args[1])).primitive()
            yield Poly({m: max(c, -c) for m, c in constraint.form.terms.items()})

    def _written(self) -> Iterator[tuple[Poly, Poly]]:
        """The factors of the products that were written down."""
        for atom in self.search.atoms("mul", "pow", "div"):
            if atom.type is self.type and self.search.generation(atom) <= 2:
                first, second = _factors(atom)
                if first.degree and second.degree:
                    yield first.primitive(), second.primitive()

    def _all_nonzero(self) -> Iterator[tuple[_Factor, _Factor]]:
        forms = [each.form for each in self.constraints if each.relation == "≠"][:4]
        for count in range(2, len(forms)):
            first = product(forms[:count])
            yield _Factor(first, "≠"), _Factor(forms[count], "≠")

    # The facts.

    def _novelty(self, first: _Factor, second: _Factor) -> int:
        """How many new monomials the product has."""
        left, right = first.form.terms, second.form.terms
        if len(left) * len(right) > _MAX_SIZE:
            return _MAX_SIZE
        highest = times(first.form.leading, second.form.leading)
        too_high = self.search.effort is Effort.ROUTINE and len(highest) > 1 + self.degree
        if too_high and highest in self.ideal.normal(highest).terms:
            return _MAX_SIZE
        reduced = self.ideal.reduce(first.form * second.form)
        return sum(monomial not in self.known for monomial in reduced.terms)

    def _fails(self, form: Poly, relation: Relation) -> bool:
        reduced = self.ideal.reduce(form)
        value = self.case.value(reduced)
        holds = {"≠": value != 0, "≥": value >= 0, ">": value > 0}[relation]
        return not holds or not self.case.knows(reduced)

    def _products(self, pairs: Iterable[tuple[_Factor, _Factor]], effort: Effort) -> list[Fact]:
        facts: list[Fact] = []
        count = 0
        for first, second in pairs:
            relations = {first.relation, second.relation}
            if relations == {"≠", "≥"} or count == _MAX_PRODUCTS:
                continue
            relation: Relation = "≠" if "≠" in relations else "≥" if "≥" in relations else ">"
            form = first.form * second.form
            if self._fails(form, relation) and self.search.once("product", first, second):
                count += 1
                a, b = first.form.term(self.type), second.form.term(self.type)
                laws = {"≠": [_nonzero], "≥": [_nonnegative], ">": [_nonnegative, _positive]}
                facts += [replace(law(a, b), effort=effort) for law in laws[relation]]
                facts += self._links(form, first.form, second.form)
        return facts

    def _links(self, *forms: Poly) -> Iterator[Fact]:
        return links(forms, self.ideal, self.type, self.search)

    def _signs(self, extras: list[Poly]) -> Iterator[Fact]:
        """The rule of signs for monomials and for products as they were written."""
        monomials = [*(m for form in (*self.forms, *extras) for m in form.terms), *self.known]
        splits = [*self._written(), *(s for m in dict.fromkeys(monomials) for s in _splits(m))]
        count = 0
        for first, second in dict.fromkeys(splits):
            broken = count < _MAX_SPLITS and self._breaks_signs(first, second)
            if broken and self.search.once("signs", first, second):
                count += 1
                yield from self._rule_of_signs(first, second)

    def _breaks_signs(self, first: Poly, second: Poly) -> bool:
        expected, found = self.case.value(first) * self.case.value(second), first * second
        value = self.case.value(found)
        return not self.case.knows(found) or (value > 0, value < 0) != (expected > 0, expected < 0)

    def _rule_of_signs(self, first: Poly, second: Poly) -> Iterator[Fact]:
        if first == second:
            yield from square_facts(first, self.type, Effort.ROUTINE)
        for a in (first, -first):
            for b in (-a,) if first == second else (second, -second):
                yield _nonnegative(a.term(self.type), b.term(self.type))
        yield _nonzero(first.term(self.type), second.term(self.type))

    def _squares(self, extras: list[Poly]) -> Iterator[Fact]:
        """The squares that would show a constraint to be false, or give a factor its sign."""
        targets = [(-c.form, self.search.generation(c.source) <= 1) for c in self.constraints[:8]]
        targets += [(-c.form, False) for c in self.constraints[:4] if c.relation == "≠"]
        targets += [(form, False) for form in extras[:4]]
        for form in self.forms[:6]:
            targets += [(form, True), (-form, True)] if form in self.ideal.equations else []
        for form, written in targets:
            reduced = self.ideal.reduce(form)
            for target in dict.fromkeys([form, reduced]):
                bases = completed_squares(target)
                effort = Effort.ROUTINE if written and len(bases) == 1 else Effort.INVENTIVE
                for base in bases if effort <= self.search.effort else ():
                    if self.search.once("square", base):
                        yield from square_facts(base, self.type, effort)
                        yield _nonzero(base.term(self.type), base.term(self.type))
                        yield from self._links(base * base)

    def _cleared(self) -> Iterator[Fact]:
        """Inequalities without their denominators or roots. They take part in later rounds."""
        for constraint in self.constraints[:5]:
            if constraint.relation == "≠" or self.search.generation(constraint.source) > 1:
                continue
            multipliers = [_denominator(constraint.form)]
            if any(has_op(atom.term, "sqrt") for atom in constraint.form.atoms):
                multipliers += list(self._conjugates(constraint))[-1:]
            for multiplier in multipliers:
                if multiplier.degree and self.search.once("cleared", constraint.form, multiplier):
                    factor = self._signed(multiplier)[0]
                    a, b = constraint.form.term(self.type), factor.form.term(self.type)
                    yield replace(_nonnegative(a, b), quiet=False)
                    yield replace(_positive(a, b), quiet=False)
                    yield from self._links(constraint.form * multiplier)


def _factors(atom: App) -> tuple[Poly, Poly]:
    first, second = atom.args
    if atom.op == "mul":
        return poly(first), poly(second)
    if atom.op == "div":
        return poly(first), poly(div(1, second))
    exponent = int(poly(second).constant)
    if exponent % 2:
        return poly(first), poly(first) ** (exponent - 1)
    return poly(first) ** (exponent // 2), poly(first) ** (exponent // 2)


def _splits(monomial: Monomial) -> Iterator[tuple[Poly, Poly]]:
    """The monomial as a square or else as a product, and likewise its factors."""
    if len(monomial) < 2:
        return
    odd = [atom for atom, count in Counter(monomial).items() if count % 2]
    first = (odd[0],) if odd else monomial[::2]
    second = over(monomial, first) or ()
    yield Poly({first: 1}), Poly({second: 1})
    yield from _splits(second)


def _denominator(form: Poly) -> Poly:
    factors = []
    for atom in form.atoms:
        if isinstance(atom.term, App) and atom.term.op == "div":
            factors.append(poly(atom.term.args[1]) ** max(m.count(atom) for m in form.terms))
    return product(factors).primitive()
