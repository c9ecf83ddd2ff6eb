"""Sets and functions, turned into logic about their elements and values.

x ∈ A ∩ B ↔ x ∈ A ∧ x ∈ B        (∀ x, x ∈ A ↔ x ∈ B) → A = B        (g ∘ f)(x) = g(f(x))
"""

from collections.abc import Iterator
from itertools import islice, product

from leanside.notation.notions import bound, build
from leanside.proof.terms import (
    FALSE,
    TRUE,
    App,
    Arrow,
    Lambda,
    Pair,
    SetOf,
    Term,
    Type,
    Var,
    conjunction,
    disjunction,
    exists,
    for_all,
    free_variables,
    implies,
    instantiate,
    prop,
)
from leanside.prove.facts import Fact, fact
from leanside.prove.index import literals
from leanside.prove.polynomials import key
from leanside.prove.shorthand import has_op, iff, not_
from leanside.prove.theory import Search, rule, survey

_MAX_PAIRS = 4
_DEPTH = 12  # each operation in a nested set expression takes a generation


def _member(x: Term, collection: Term) -> App:
    return prop("member", x, collection)


def _membership(x: Term, collection: Term) -> Term | None:
    """What it takes for x to be a member: the body of the set's definition in Lean."""
    match collection:
        case App("union", parts):
            return disjunction(_member(x, part) for part in parts)
        case App("intersection", parts):
            return conjunction(_member(x, part) for part in parts)
        case App("difference", (whole, removed)):
            return conjunction([_member(x, whole), not_(_member(x, removed))])
        case App("complement", (removed,)):
            return not_(_member(x, removed))
        case App("empty" | "universe" as op):
            return FALSE if op == "empty" else TRUE
        case App("set_of", (predicate,)):
            return build("apply", predicate, x)
        case App("powerset", (whole,)):
            return prop("subset", x, whole)
        case App("product", parts):
            return conjunction(map(_member, _coordinates(x), parts))
        case App("preimage", (f, targets)):
            return _member(build("apply", f, x), targets)
        case App("image", (f, sources)):
            assert isinstance(f.type, Arrow)
            a = bound("a", f.type.domain, x, collection)
            return exists(
                [a], conjunction([_member(a, sources), prop("eq", build("apply", f, a), x)])
            )
    return None


def _coordinates(point: Term) -> tuple[Term, ...]:
    if isinstance(point, App) and point.op == "pair":
        return point.args
    return build("first", point), build("second", point)


@rule("member", asserted=True, generations=_DEPTH)
def _use_membership(atom: App, _: Search) -> Iterator[Fact]:
    if meaning := _membership(*atom.args):
        yield fact(implies([atom], meaning), "fun h => h", work=1)


@rule("member", asserted=False, generations=_DEPTH)
def _show_membership(atom: App, _: Search) -> Iterator[Fact]:
    if meaning := _membership(*atom.args):
        yield fact(implies([meaning], atom), "fun h => h", work=1)


@rule("set_of", generations=2)
def _listed_members(atom: App, search: Search) -> Iterator[Fact]:
    """The elements that a set lists are the ones to try in other sets."""
    predicate = atom.args[0]
    # A claim about all elements brings its own.
    if not isinstance(predicate, Lambda) or has_op(search.claim, "eq", "subset"):
        return
    for part, _ in literals(predicate.body):
        if isinstance(part, App) and part.op == "eq" and predicate.var in part.args:
            element = part.args[part.args[0] == predicate.var]
            if predicate.var not in free_variables(element):
                meaning = iff(_member(element, atom), instantiate(predicate, element))
                yield fact(meaning, "Iff.rfl")


@rule("eq", asserted=False)
def _extensionality(atom: App, _: Search) -> Iterator[Fact]:
    left, right = atom.args
    match left.type:
        case SetOf(element):
            x = bound("x", element, atom)
            same_members = for_all([x], iff(_member(x, left), _member(x, right)))
            yield fact(implies([same_members], atom), "Set.ext", work=1)
        case Arrow(domain):
            x = bound("x", domain, atom)
            same_values = for_all([x], prop("eq", *(build("apply", f, x) for f in atom.args)))
            yield fact(implies([same_values], atom), "funext", work=1)


@survey("member")
def _members_of_related_sets(search: Search) -> Iterator[Fact]:
    """Try each inclusion and equality on each element, whatever it is known to be a member of."""
    elements = list({key(a.args[0]): a.args[0] for a in search.atoms("member")}.values())
    for relation in search.asserted("eq", "subset"):
        for x in (*elements, *_pairs_for(relation.args[0].type, elements)):
            if relation.args[0].type != SetOf(x.type) or search.generation(x) > _DEPTH // 2:
                continue
            if search.once("related", key(relation), key(x)):
                left, right = (_member(x, side) for side in relation.args)
                if relation.op == "subset":
                    yield fact(implies([relation, left], right), "fun h => h _")
                else:
                    yield fact(implies([relation], iff(left, right)), "fun h => Set.ext_iff.1 h _")


def _pairs_for(sets: Type, elements: list[Term]) -> Iterator[Term]:
    """The pairs of letters that such sets could hold."""
    if isinstance(sets, SetOf) and isinstance(sets.element, Pair):
        letters = [each for each in elements if isinstance(each, Var)]
        pairs = (build("pair", *both) for both in product(letters, repeat=2))
        yield from islice((pair for pair in pairs if pair.type == sets.element), _MAX_PAIRS)


@rule("apply", generations=_DEPTH)
def _composition(atom: App, _: Search) -> Iterator[Fact]:
    match atom.args:
        case (App("compose", (outer, inner)), x):
            yield fact(prop("eq", atom, build("apply", outer, build("apply", inner, x))), "rfl")


@survey("apply", "compose")
def _values_of_equal_functions(search: Search) -> Iterator[Fact]:
    for equation in search.asserted("eq"):
        type_ = equation.args[0].type
        if isinstance(type_, Arrow) and search.once("equal functions", key(equation)):
            x = bound("x", type_.domain, equation)
            values = prop("eq", *(_value(f, x) for f in equation.args))
            yield fact(implies([equation], for_all([x], values)), "fun h => congrFun h")


def _value(function: Term, x: Term) -> Term:
    if isinstance(function, App) and function.op == "compose":
        return _value(function.args[0], _value(function.args[1], x))
    return build("apply", function, x)
