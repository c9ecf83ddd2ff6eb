"""Facts that hold in every branch of mathematics: definitions, cases, pairs and substitution."""

from collections.abc import Iterator

from leanside.notation.notions import NOTIONS, build, spelling, unfold
from leanside.proof.terms import (
    PROP,
    App,
    Lambda,
    Matrix,
    Pair,
    Term,
    Var,
    conjunction,
    free_variables,
    implies,
    instantiate,
    subterms,
)
from leanside.prove.facts import Fact, fact
from leanside.prove.shorthand import eq, has_op, iff, not_
from leanside.prove.theory import FOLDED, RULES, Search, rule, survey


def definition(atom: App) -> Fact:
    """That a defined notion is, or is equivalent to, its definition."""
    body = unfold(atom)
    assert body is not None
    statement = iff(atom, body) if atom.type is PROP else eq(atom, body)
    name = spelling(atom).split()[0]
    by_name = f"apply {name}_def | " if name.replace(".", "").isidentifier() else ""
    return fact(statement, f"by first | {by_name}exact Iff.rfl | rfl", work=1)


def unfolded(atom: App) -> Fact:
    """That a defined statement gives its definition."""
    return fact(implies([atom], unfold(atom) or atom), "Iff.mp {}", definition(atom))


def folded(atom: App) -> Fact:
    """That a defined statement follows from its definition."""
    return fact(implies([unfold(atom) or atom], atom), "Iff.mpr {}", definition(atom))


_DEFINED = [name for name, notion in NOTIONS.items() if notion.definition]


@rule(*_DEFINED, asserted=True, generations=8, ages=False)
def _use_definition(atom: App, _: Search) -> Iterator[Fact]:
    if (atom.op, True) not in FOLDED:
        yield unfolded(atom)


@rule(*_DEFINED, asserted=False, generations=8, ages=False)
def _meet_definition(atom: App, _: Search) -> Iterator[Fact]:
    if (atom.op, False) not in FOLDED:
        yield folded(atom)


@rule(*_DEFINED, ages=False)
def _defined_value(atom: App, _: Search) -> Iterator[Fact]:
    """An operation with rules of its own is left to them."""
    if atom.type is not PROP and all(f.__module__ == __name__ for f, _ in RULES[atom.op]):
        yield definition(atom)


@rule("ite", generations=8, ages=False)
def _branches(atom: App, _: Search) -> Iterator[Fact]:
    condition, then, otherwise = atom.args
    yield fact(implies([condition], eq(atom, then)), "fun h => if_pos h")
    yield fact(implies([not_(condition)], eq(atom, otherwise)), "fun h => if_neg h")


@rule("pair", generations=8, ages=False)
def _components(atom: App, _: Search) -> Iterator[Fact]:
    for op, component in zip(("first", "second"), atom.args, strict=True):
        yield fact(eq(build(op, atom), component), "rfl")


@rule("eq", asserted=False, ages=False)
def _equal_pairs(atom: App, _: Search) -> Iterator[Fact]:
    if isinstance(atom.args[0].type, Pair):
        parts = (eq(*(build(op, side) for side in atom.args)) for op in ("first", "second"))
        yield fact(implies([conjunction(parts)], atom), "fun h => Prod.ext h.1 h.2")


@survey("eq")
def _substitute(search: Search) -> Iterator[Fact]:
    """Rewrite with `v = t` where congruence does not reach: under binders, and in `v(x)`."""
    places = [atom for atom in search.atoms(*NOTIONS) if _is_opaque(atom)]
    for equation in search.asserted("eq") if places else ():
        left, right = equation.args
        var, value, proof = (left, right, "h") if isinstance(left, Var) else (right, left, "h.symm")
        if not isinstance(var, Var) or var in free_variables(value):
            continue
        if isinstance(var.type, Matrix) and has_op(value, "sum"):
            continue  # an expansion in a basis, which `linalg.laws` applies where it helps
        for atom in places:
            if search.generation(atom) > 3 or not _hides(atom, var, value):
                continue
            if search.once("substitute", atom, equation) and not _is_dimension(var, atom):
                context = Lambda(var, atom)
                statement = implies([equation], eq(atom, instantiate(context, value)))
                yield fact(statement, "fun h => congrArg {} {}", context, proof)


def _is_opaque(atom: App) -> bool:
    binds = any(isinstance(arg, Lambda) for arg in atom.args)
    return atom.type is not PROP and (binds or has_op(atom, "apply"))


def _hides(atom: App, var: Var, value: Term) -> bool:
    if atom.op == "apply" and atom.args[0] == var:
        return isinstance(value, Lambda)
    return any(isinstance(arg, Lambda) and var in free_variables(arg) for arg in atom.args)


def _is_dimension(var: Var, term: Term) -> bool:
    types = {part.type for part in subterms(term)}
    return any(var in free_variables(Var("", each)) for each in types)
