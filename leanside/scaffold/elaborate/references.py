"""What "it", "the left side", "the claim" and "(2)" stand for."""

from leanside.notation.notions import build
from leanside.proof.expr import Expr, Head, Name, Node
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Lambda,
    Num,
    SetOf,
    Term,
    Type,
    Var,
    free_variables,
    instantiate,
    substitute,
    subterms,
)
from leanside.scaffold.elaborate.coercion import as_integer, fitted
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.syntax import links

_RELATIONS = frozenset({"eq", "ne", "lt", "le", "gt", "ge", "congruent", "subset", "iff"})
_WORDS = {
    "it": "“it”",
    "result": "this result",
    "left": "the left side",
    "right": "the right side",
    "previous": "“this”",
    "claim": "the claim",
    "hypothesis": "the hypothesis",
}


def _reference(ctx: Context, node: Node, want: Type | None) -> Term:
    env, word = ctx.env, node.word
    found: Term | None
    if word == "limit":
        return _the_limit(ctx, node)
    if word in {"left", "right"}:
        sides = _sides_meant(ctx, want)
        found = sides and sides[word == "right"]
    elif word == "result" or (word in {"it", "previous"} and want != PROP):
        ctx.guessed = True
        about_claim = word == "result" or env.previous is None or _is_value(env.previous)
        found = _subject(env.claim if about_claim else env.previous)
    elif word == "claim" and env.predicate and (each := _inducted_on(ctx, env.predicate)):
        found = instantiate(env.predicate, each)  # not the goal of the step that is still open
    else:
        statements = {"it": env.previous, "previous": env.previous, "claim": env.claim}
        found = (statements | {"hypothesis": env.hypothesis} | dict(env.labels)).get(word)
    if found is None:
        raise Unclear(f"It is not clear what {_WORDS.get(word, word)} refers to.", node.span)
    ctx.references[node.span] = _in_scope(ctx, found, node.span)
    return ctx.references[node.span]


def _is_value(statement: Term) -> bool:
    """In "for n = 0 it is even", it is not n."""
    match statement:
        case App("eq", (Var() | Num(), Num())):
            return True
    return False


def _inducted_on(ctx: Context, predicate: Lambda) -> Var | None:
    """The n of "the claim holds for all n", or of "assume the claim for some n"."""
    letter = predicate.var.name
    anew = ctx.unknowns.get(letter) if letter in ctx.fresh else None
    each = anew or ctx.bound.get(letter)
    if each is None or (not anew and ctx.env.claim == ctx.env.problem):
        return None
    ctx.need(each, predicate.var.type)
    return each if each.type == predicate.var.type else None


def _the_limit(ctx: Context, node: Node) -> Term:
    match ctx.env.problem:
        case App("limit" | "converges" as op, (*subject, _)):
            value = ctx.new_variable("L", (node, node.span), lasting=True, type_=REAL)
            ctx.owed.append((value, build(op, *subject, value)))
            return value
    raise Unclear("It is not clear which limit is meant.", node.span)


def _sides_meant(ctx: Context, want: Type | None) -> tuple[Term, Term] | None:
    """Those of the claim; failing that, of the last equation or of the problem."""
    env = ctx.env
    statements = (env.claim, env.problem, env.previous)
    candidates = [sides for sides in map(_sides, statements) if sides]
    if isinstance(want, SetOf):
        candidates = [sides for sides in candidates if isinstance(sides[0].type, SetOf)]
    if not candidates:
        return None
    last = _sides(env.previous)
    is_about_claim = last is None or not {*last}.isdisjoint(candidates[0]) or env.predicate
    ctx.guessed |= not is_about_claim or candidates[0] == last
    return candidates[0]


def _continued(ctx: Context, node: Node, _: Type | None) -> Term:
    """The missing left side of a line that starts with a relation."""
    sides = _sides(ctx.env.previous)
    if sides is None:
        raise Unclear("This line continues nothing: its left side is missing.", node.span)
    return _in_scope(ctx, sides[1], node.span)


def _core(statement: Term | None) -> Term | None:
    """The last thing that a statement says, under its quantifiers and assumptions."""
    match statement:
        case App("forall" | "exists", (Lambda(_, body),)) | App("implies" | "and", (_, body)):
            return _core(body)
    return statement


def _sides(statement: Term | None) -> tuple[Term, Term] | None:
    match _core(statement):
        case App(op, (left, right, *_)) if op in _RELATIONS:
            return left, right
    return None


def _subject(statement: Term | None) -> Term | None:
    match core := _core(statement):
        case App("not", (denied,)):
            return _subject(denied)
        case App("divides" | "eigenpair" | "eigenvalue" | "is_greatest", args):
            return args[-1]
        case App(op, (first, *_), type_) if type_ == PROP:
            return first if op != "or" else None
    return core if core and core.type != PROP else None


def _in_scope(ctx: Context, term: Term, span: Span) -> Term:
    """A part of a quantified statement mentions bound letters: they mean what they mean now."""
    values: dict[Var, Term] = {}
    for var in free_variables(term):
        if var in ctx.env.variables:
            values[var] = var if _is_size(var, term) else ctx.env.values.get(var, var)
            continue
        now = ctx.term(Name(var.name, span))
        ctx.need(now, var.type)
        value = fitted(ctx, now, var.type)
        if value is None:
            raise Unclear(f"This refers to a {var.name} that is no longer in use.", span)
        values[var] = value
    return substitute(term, {var: value for var, value in values.items() if var != value})


def _is_size(var: Var, term: Term) -> bool:
    return any(var in free_variables(Var("", part.type)) for part in subterms(term))


def instance_of_claim(ctx: Context, written: Expr, span: Span) -> Term:
    """P(k + 1) for an undefined P, or "the claim holds for n = k + 1"."""
    letter: str | None = None
    match links(written):
        case [Node(_, (Name() as name, written), "=")]:
            letter = name.text
    predicate = ctx.env.predicate or _claim_as_predicate(ctx, letter)
    if predicate is None:
        raise Unclear("It is not clear which statement is meant; write it out.", span)
    value = ctx.term(written)
    if predicate.var.type == INT:
        return instantiate(predicate, as_integer(ctx, value, span))
    if found := fitted(ctx, value, predicate.var.type):
        return build("apply", predicate, found)
    raise Unclear("The claim cannot be read for this value.", span)


def _claim_as_predicate(ctx: Context, letter: str | None) -> Lambda | None:
    match claim := ctx.env.claim:
        case None:
            return None
        case App("forall", (Lambda(var, body),)) if letter in {None, var.name}:
            is_range = isinstance(body, App) and body.op == "implies" and var.type == INT
            return Lambda(var, body.args[1] if is_range and isinstance(body, App) else body)
    candidates = [
        var
        for var in free_variables(claim)
        if (var.name == letter if letter else var.type == INT) and not _is_size(var, claim)
    ]
    return Lambda(candidates[0], claim) if len(candidates) == 1 else None


RULES: dict[Head, Rule] = {Head.REFERENCE: _reference, Head.BLANK: _continued}
