"""Reads one statement again and again, until the types of its new letters stop changing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from leanside.notation.notions import TypeClashError
from leanside.notation.shapes import among, mentions
from leanside.proof.expr import Expr, Head, Node, names_in
from leanside.proof.span import NOWHERE, Span
from leanside.proof.terms import (
    INT,
    REAL,
    TRUE,
    App,
    Carrier,
    Term,
    Type,
    Var,
    conjuncts,
    free_variables,
    prop,
)
from leanside.scaffold.elaborate import (
    arithmetic,
    big,
    conventions,
    functions,
    letters,
    literals,
    logic,
    maps,
    products,
    references,
    relations,
    said,
    sets,
)
from leanside.scaffold.elaborate.binders import implicit_range, in_order, least_value
from leanside.scaffold.elaborate.conditions import Condition, conditions_of
from leanside.scaffold.elaborate.context import Context, Grammar
from leanside.scaffold.elaborate.definitions import with_definitions
from leanside.scaffold.elaborate.dots import without_dots
from leanside.scaffold.elaborate.environment import Environment
from leanside.scaffold.elaborate.errors import ElaborationError, Unclear, too_much
from leanside.scaffold.elaborate.inference import Certainty, Inference, Revised, is_placeholder
from leanside.scaffold.elaborate.syntax import items, unused_letter

_MOST_READINGS = 200


@dataclass(frozen=True, slots=True)
class Typed:
    term: Term
    unknowns: tuple[Var, ...]  # the new letters, which are free in `term`
    ranges: tuple[Term, ...]  # what they satisfy just by being indices or dimensions
    conditions: tuple[Condition, ...]
    guessed: bool  # another reading is possible, so a counterexample to this one shows nothing
    env: Environment  # with the unknowns declared
    references: tuple[tuple[Span, Term], ...] = ()  # what each "it" or "the left side" stood for


def elaborate(expr: Expr | None, env: Environment, fresh: Sequence[Expr] = ()) -> Typed:
    """The meaning of a statement. `fresh` names letters that are new even if `env` has them."""
    parts = (*fresh, *([expr] if expr else []))
    span = parts[-1].span if parts else NOWHERE
    inference = Inference()
    try:
        whole, patterns, guessed = without_dots(Node(Head.AND, parts, span=span), env.patterns)
        assert isinstance(whole, Node)
        names = [name for each in whole.args[: len(fresh)] for name in items(each)]
        env = replace(env, patterns=patterns)
        for _ in range(_MOST_READINGS):
            ctx = Context(_GRAMMAR, env, inference, whole, frozenset(), guessed=guessed)
            try:
                return _read(ctx, whole.args[-1] if expr else None, names)
            except Revised:
                continue
    except TypeClashError as error:
        raise Unclear("The parts of this formula do not fit together.", span) from error
    except RecursionError:
        pass
    raise too_much(span)


def _either(ctx: Context, node: Node, want: Type | None) -> Term:
    """The likeliest parse that has a meaning."""
    *likelier, last = node.args
    for reading in likelier:
        try:
            term = ctx.term(reading, want)
        except ElaborationError:
            continue
        ctx.guessed |= not (isinstance(reading, Node) and reading.head == Head.TRANSPOSE)
        return term
    return ctx.term(last, want)


_TOPICS = (arithmetic, big, functions, letters, literals, logic, maps, products, references)
_GRAMMAR = Grammar(
    letters.name,
    {
        head: rule
        for topic in (*_TOPICS, relations, said, sets)
        for head, rule in topic.RULES.items()
    }
    | {Head.EITHER: _either},
)


def _read(ctx: Context, expr: Expr | None, names: list[Expr]) -> Typed:
    before = ctx.env
    names = [name for name in names if not letters.is_spoken_for(ctx, name)]
    ctx.fresh = frozenset(letters.introduced_letter(ctx, name) for name in names)
    for size in ctx.inference.invented:
        ctx.unknowns[size.name], ctx.env = size, ctx.env.reserve(size)
    for name in names:
        logic.introduce(ctx, name)
    term = ctx.statement(expr) if expr else TRUE
    _settle_sizes(ctx, term)
    term = with_definitions(ctx, term)
    unknowns = tuple(in_order([*ctx.unknowns.values()]))
    doubtful = {var for var in ctx.keys if _is_guess(ctx, var, before)}
    ranges = tuple(dict.fromkeys(_ranges(ctx, unknowns, term)))
    universes = {name: Carrier(name) for name in ctx.inference.universes}
    env = replace(
        ctx.env.with_ranges_from(term),
        universes={**before.universes, **universes},
        doubtful=ctx.env.doubtful
        | {v for v in unknowns if v in doubtful or (ctx.guessed and before.claim)},
    )
    for var in unknowns:
        env = env.declare(var)
    guessed = ctx.guessed or ctx.inference.guessed or bool(doubtful)
    conditions = conditions_of(term, ctx, ranges)
    return Typed(term, unknowns, ranges, conditions, guessed, env, tuple(ctx.references.items()))


def _settle_sizes(ctx: Context, term: Term) -> None:
    """Give each dimension that is still open the usual size, or else a letter of its own."""
    inference = ctx.inference
    used = (var for part in (term, *ctx.unknowns.values()) for var in free_variables(part))
    pending = [var for var in dict.fromkeys(used) if is_placeholder(var)]
    if not pending:
        return
    placeholder = next((var for var in pending if var in inference.fallbacks), pending[0])
    size = inference.fallbacks.get(placeholder)
    if isinstance(size, Var) and len(conventions.dimensions(ctx.env)) > 1:
        inference.guessed = True
    inference.settle(placeholder, size or _new_size(ctx, placeholder))
    raise Revised


def _new_size(ctx: Context, placeholder: Var) -> Term:
    invented = ctx.inference.invented
    types = [var.type for var in ctx.unknowns.values()]
    preferred = "m" if conventions.counts_rows_only(placeholder, types) else "n"
    taken = {*ctx.env.letters, *names_in(ctx.whole), *(var.name for var in invented)}
    letter = unused_letter(taken, preferred + "pqrd")
    invented.append(Var(letter, INT, ctx.env.serials.get(letter, 0)))
    return invented[-1]


def _is_guess(ctx: Context, var: Var, before: Environment) -> bool:
    """Whether only a weak convention speaks for the type of a letter in a proof."""
    if before.claim is None or not ctx.is_open(var, Certainty.NOTATION):
        return False
    if before.lookup(var.name) or conventions.expected_binder(before, var.name):
        return False
    if var.type == INT:
        return var.name[0] in conventions.REAL_LETTERS
    return var.type == REAL and var.name[0] not in conventions.REAL_LETTERS


def _ranges(ctx: Context, unknowns: Sequence[Var], term: Term) -> Iterator[Term]:
    equations = [p for p in conjuncts(term) if isinstance(p, App) and p.op == "eq"]
    numerals = [var for var in (*ctx.env.variables, *unknowns) if var.name.isdigit()]
    yield from (
        prop("ne", a, b) for a, b in combinations(numerals, 2) if b in unknowns and a.type == b.type
    )
    for var in unknowns:
        if any(var == part.args[0] and not mentions(part.args[1], [var]) for part in equations):
            continue
        if implicit := implicit_range(ctx, var, [term, *unknowns]):
            stated = all(among(end, conjuncts(term)) for end in conjuncts(implicit.holds(var)))
            if not (stated and var.name in ctx.fresh):
                yield implicit.holds(var)
        elif ctx.env.claim is None and (least := least_value(ctx, var, term)):
            yield least
        elif not mentions(term, [var]) and ctx.is_open(var, Certainty.DECLARATION):
            yield from filter(
                None, [conventions.inherited_range(ctx.env, var) or _as_index(ctx, var)]
            )


def _as_index(ctx: Context, var: Var) -> Term | None:
    """Among matrices, "fix i" fixes an index."""
    usual = conventions.usual_range(ctx.env, var.name) if ctx.env.shapes else None
    if usual is None or var.type != INT or var.name not in "ijkℓl":
        return None
    if len(conventions.dimensions(ctx.env)) > 1:
        ctx.env = replace(ctx.env, doubtful=ctx.env.doubtful | {var})
    return usual.holds(var)
