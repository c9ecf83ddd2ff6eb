"""Carrying comparisons between the integers and the reals."""

from collections.abc import Iterator
from itertools import combinations

from leanside.notation.notions import build
from leanside.proof.terms import INT, REAL, App, Term, implies
from leanside.prove.facts import Fact, fact
from leanside.prove.polynomials import Poly, poly, uncast
from leanside.prove.shorthand import absolute, cast, eq, le, number
from leanside.prove.theory import Search, rule, survey

_MAX_COMPARED = 4


@rule("cast", generations=6)
def _through(atom: App, _: Search) -> Iterator[Fact]:
    return cast_laws(atom)


def cast_laws(atom: App) -> Iterator[Fact]:
    """What moves a cast into an operation that is not a ring's."""
    match atom.args[0]:
        case App("abs", (inner,)):
            yield fact(eq(atom, absolute(cast(inner))), "Int.cast_abs _")
        case App("zpow", (base, exponent)):
            statement = implies([le(0, exponent)], eq(atom, build("zpow", cast(base), exponent)))
            yield fact(statement, "by intros; apply Int.cast_ipow <;> assumption")


@survey("cast")
def _transfer(search: Search) -> Iterator[Fact]:
    """Give both types the comparisons that the open case has in either."""
    insides = [atom for each in search.atoms("cast") for atom in poly(each.args[0]).atoms]
    letters = [Poly({(atom,): 1}) for atom in dict.fromkeys(insides)]
    for form in letters:
        yield from _compare(form, search)
    for first, second in combinations(letters[:_MAX_COMPARED], 2):
        yield from _compare(first - second, search)
    for constraint in search.case.constraints:
        form = constraint.form
        if constraint.type is INT:
            shared = [atom in insides for atom in form.atoms]
            written = search.generation(constraint.source) == 0
            whole = form if all(shared) or (written and any(shared)) else None
        elif (whole := uncast(form)) is None or not whole.is_integral:
            whole = uncast(next(search.case.ideals(REAL)).reduce(form).primitive())
        if whole is not None and whole.degree:
            yield from _compare(whole, search)
            yield from _restate(whole, constraint.relation, constraint.type is INT)
    for row in next(search.case.ideals(REAL)).consequences:
        if (whole := uncast(row.zero.primitive())) and whole.degree:
            yield from _compare(whole, search)
            yield from _restate(whole, "=", from_integers=False)


def _compare(form: Poly, search: Search) -> Iterator[Fact]:
    """The cast of a whole number lies in no gap next to where `form` is zero."""
    variable = (form - form.constant).primitive()
    scale = form.terms[form.leading] // variable.terms[form.leading]
    if variable.terms[variable.leading] < 0:
        variable, scale = -variable, -scale
    edge = int(-form.constant // scale)
    if search.once("cast", variable, edge):
        term = variable.term(INT)
        for low in (edge - 1, edge):
            yield _monotone(term, number(low, INT), quiet=True)
            yield _monotone(number(low + 1, INT), term, quiet=True)


def _monotone(low: Term, high: Term, *, quiet: bool) -> Fact:
    return fact(implies([le(low, high)], le(cast(low), cast(high))), "Int.cast_le.2", quiet=quiet)


def _restate(form: Poly, relation: str, from_integers: bool) -> Iterator[Fact]:
    """The constraint in the other type, where it can be multiplied and substituted."""
    term, zero = form.term(INT), number(0, INT)
    whole, real = eq(term, zero), eq(cast(term), cast(zero))
    if relation in "=≠":
        if from_integers == (relation == "="):
            yield fact(implies([whole], real), "Int.cast_inj.2")
        else:
            yield fact(implies([real], whole), "Int.cast_inj.1")
        return
    low = number(int(relation == ">"), INT)
    if from_integers:
        yield _monotone(low, term, quiet=False)
    elif form.degree > 1:
        yield fact(implies([le(cast(low), cast(term))], le(low, term)), "Int.cast_le.1")
