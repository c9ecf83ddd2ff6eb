"""Things said of several things at once: "a, b ≥ 0", "v_1, …, v_n", "the entries of A"."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import combinations
from typing import NamedTuple

from leanside.notation.notions import bound, build
from leanside.notation.shapes import arguments, is_app
from leanside.proof.expr import Expr, Head, Node, names_in, substituted
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    TRUE,
    App,
    Lambda,
    Matrix,
    Term,
    Type,
    Var,
    conjunction,
    conjuncts,
    exists,
    for_all,
    free_variables,
    implies,
    instantiate,
    prop,
    substitute,
    subterms,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.coercion import as_integer, as_matrix, as_real, as_square, shape_of
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.ranges import ONE, Range, binder_range, gap, shift, used_range
from leanside.scaffold.elaborate.syntax import index_names, is_list, items, links, ungrouped
from leanside.scaffold.elaborate.vocabulary import phrase

_IN_EIGENPAIR = {"eigenvalues": 1, "eigenvectors": 2}  # their places among its arguments


class Run(NamedTuple):
    """The values of a function over a finite range."""

    function: Lambda
    over: Range

    def from_one(self) -> tuple[Lambda, Term]:
        """The same values numbered from 1, and how many there are."""
        (low, high), var = self.over, self.function.var
        assert low is not None
        assert high is not None
        start = gap(ONE, low)
        if start is None:
            position = shift(build("add", low, var), -1)
            count = shift(build("sub", high, low), 1)
        else:
            position, count = shift(var, start), shift(high, -start)
        return Lambda(var, tidied(instantiate(self.function, position))), count


class _Plural(NamedTuple):
    indices: tuple[tuple[Var, Range], ...]
    member: Term
    condition: Term = TRUE  # on indices that have no range


def tidied(term: Term) -> Term:
    """With indices such as (i − 1) + 1 worked out."""
    match term:
        case App(op, args, type_):
            term = App(op, tuple(map(tidied, args)), type_)
            return shift(term, 0) if type_ == INT else term
        case Lambda(var, body):
            return Lambda(var, tidied(body))
    return term


def listed(ctx: Context, expr: Expr, want: Type | None = None) -> Run:
    """A list that was written with dots."""
    assert isinstance(expr, Node)
    below, above, item = expr.args
    if not links(below):
        raise Unclear("It is not clear how many things this list has.", expr.span)
    letter, first = names_in(below)[0], links(below)[0].args[1]
    index = ctx.new_variable(letter, (expr, expr.span), lasting=False, type_=INT)
    over = Range(*(as_integer(ctx, ctx.term(end), expr.span) for end in (first, above)))
    with ctx.binding([index]):
        function = Lambda(index, ctx.statement(item) if want == PROP else ctx.term(item, want))
    every = for_all(
        [index], implies([over.holds(index)], build("eq", function.body, function.body))
    )
    ctx.env = ctx.env.with_ranges_from(every, listed=True)
    return Run(function, over)


def distributed(ctx: Context, subjects: Sequence[Expr], say: Callable[[list[Expr]], Term]) -> Term:
    """Say something of each member. Lists of one length go in step: "respectively"."""
    lists = [_factors(ctx, subject) or items(subject) for subject in subjects]
    length = max(map(len, lists), default=1)
    if any(len(each) not in {1, length} for each in lists):
        raise Unclear("These lists have different lengths.", subjects[0].span)
    rows = [[each[min(row, len(each) - 1)] for each in lists] for row in range(length)]
    return conjunction(_for_each(ctx, row, say) for row in rows)


def _factors(ctx: Context, expr: Expr) -> tuple[Expr, ...]:
    """ "Both factors": those of the product that the last statement ends with."""
    if not (isinstance(expr, Node) and expr.word == "factors"):
        return ()
    last = conjuncts(ctx.env.previous or TRUE)[-1:]
    sides = [side for each in last if isinstance(each, App) for side in each.args]
    pending, factors = [side for side in sides if is_app(side, "mul")][-1:], []
    if not pending:
        raise Unclear("It is not clear which factors are meant; write them out.", expr.span)
    while pending:
        factor = pending.pop()
        pending += reversed(arguments(factor, "mul"))
        if not is_app(factor, "mul"):
            factors.append(ctx.quote(factor, expr.span))
    ctx.guessed = True
    return tuple(factors)


def _for_each(ctx: Context, subjects: list[Expr], say: Callable[[list[Expr]], Term]) -> Term:
    plurals = {place: p for place, each in enumerate(subjects) if (p := _plural(ctx, each))}
    if not plurals:
        return ctx.paying(lambda: say(subjects))
    indices = next(iter(plurals.values())).indices
    for place, plural in plurals.items():
        member = _in_step(ctx, plural, indices)
        if member is None:
            raise Unclear("These lists have different lengths.", subjects[place].span)
        subjects[place] = ctx.quote(member, subjects[place].span)
    result = ctx.paying(lambda: say(subjects))
    for index, over in reversed(indices) if result != TRUE else ():
        premise = conjunction([over.holds(index), *(p.condition for p in plurals.values())])
        result = for_all([index], implies([premise], result))
    return result


def each_pair(ctx: Context, node: Node, say: Callable[[Expr, Expr], Expr]) -> Term:
    """Say something of every two of the things that a node lists."""
    written = [item for arg in node.args for item in items(arg)]
    written = _named_eigenpairs(ctx, written[0]) or written
    if len(written) > 1:
        return conjunction(ctx.statements(say(a, b) for a, b in combinations(written, 2)))
    function, over = family(ctx, written[0])
    i = function.var
    j = bound("j", INT, function, i, *filter(None, over))
    two = (ctx.quote(instantiate(function, index), node.span) for index in (i, j))
    body = implies([over.holds(j), build("ne", i, j)], ctx.statement(say(*two)))
    return for_all([i], implies([over.holds(i)], for_all([j], body)))


def family(ctx: Context, expr: Expr) -> Run:
    """Several things named at once: "v_1, …, v_n", "the v_i", "the columns of A"."""
    if (plural := _plural(ctx, expr)) and [over.finite for _, over in plural.indices] == [True]:
        return Run(Lambda(plural.indices[0][0], plural.member), plural.indices[0][1])
    inner = ungrouped(expr)
    if isinstance(inner, Node) and inner.head == Head.SET and len(inner.args) == 1:
        return family(ctx, items(inner.args[0])[0])
    if len(letters := index_names(inner)) == 1:
        i = ctx.new_variable(letters[0], (expr, expr.span), lasting=False, type_=INT)
        with ctx.binding([i]):
            member = ctx.term(inner)
        over = used_range(i, [member], ctx.env.families) or Range()
        over = over.filled(conventions.usual_range(ctx.env, i.name) or Range())
        if over.finite:
            return Run(Lambda(i, member), over)
    raise Unclear("This is said of several things; list them.", expr.span)


def _in_step(ctx: Context, plural: _Plural, indices: tuple[tuple[Var, Range], ...]) -> Term | None:
    if plural.indices == indices:
        return plural.member
    if len(plural.indices) != len(indices):
        return None
    values = {}
    for (own, own_range), (index, over) in zip(plural.indices, indices, strict=True):
        if not (over.low and over.high and own_range.low and own_range.high):
            return None
        ahead = gap(over.low, own_range.low)
        if ahead is None or not ctx.inference.equate(
            shift(over.high, ahead), shift(own_range.high, 0)
        ):
            return None
        values[own] = shift(index, ahead)
    return tidied(substitute(plural.member, values))


def _plural(ctx: Context, expr: Expr) -> _Plural | None:
    if is_list(expr):
        function, over = listed(ctx, expr)
        return _Plural(((function.var, over),), function.body)
    match expr:
        case Node(Head.SAID, _, "eigenvalues"):
            return _spectrum(ctx, expr)
        case Node(Head.SAID, _, "eigenvectors"):
            return _numbered_eigenpairs(ctx, the_matrix(ctx, None, expr.span), expr.word)
        case Node(Head.ABSOLUTE, (Node(Head.SAID) as things,)) if inner := _plural(ctx, things):
            size = Node(Head.ABSOLUTE, (ctx.quote(inner.member, expr.span),), span=expr.span)
            return inner._replace(member=ctx.term(size))
        case Node(Head.SAID, _, "terms" | "other_terms" | "cross_terms"):
            return _summands(ctx, expr)
        case Node(Head.SAID, owners, "entries" | "columns" | "rows" | "diagonal_entries" as word):
            owner = owners[0] if owners else expr
            matrix = (
                as_matrix(ctx, ctx.term(owner), owner.span)
                if owners
                else _last_shaped(ctx) or the_matrix(ctx, None, expr.span)
            )
            i, j = (
                ctx.new_variable(letter, (letter, expr, expr.span), lasting=True, type_=INT)
                for letter in "ij"
            )
            down, across = (
                (i, Range(ONE, shape_of(matrix).rows)),
                (j, Range(ONE, shape_of(matrix).columns)),
            )
            if word == "columns":
                return _Plural((across,), build("column", matrix, j))
            if word == "rows":
                return _Plural((down,), build("row", matrix, i))
            if word == "diagonal_entries":
                return _Plural((down,), build("entry", as_square(ctx, matrix, owner.span), i, i))
            if shape_of(matrix).columns == ONE:
                return _Plural((down,), build("entry", matrix, i, ONE))
            return _Plural((down, across), build("entry", matrix, i, j))
    return None


@phrase("each")
def _each(ctx: Context, node: Node) -> Term:
    """A statement about "the entries" or the like, whole for each of them in turn."""
    things, statement = node.args

    def of_one(row: list[Expr]) -> Term:
        return ctx.statement(substituted(statement, things, row[0]))

    return distributed(ctx, [things], of_one)


@phrase("some")
def _some(ctx: Context, node: Node) -> Term:
    """The same, for at least one of them."""
    things, statement = node.args
    plural = _plural(ctx, things)
    assert plural
    member = ctx.quote(plural.member, things.span)
    body = ctx.statement(substituted(statement, things, member))
    ranges = [over.holds(index) for index, over in plural.indices]
    return exists([index for index, _ in plural.indices], conjunction([*ranges, body]))


@phrase("total")
def _total(ctx: Context, node: Node) -> Term:
    """The sum of something over "the entries" or the like."""
    things, summand = node.args
    plural = _plural(ctx, things)
    if plural is None or not all(over.finite for _, over in plural.indices):
        raise Unclear("It is not clear what is summed; write the sum out.", node.span)
    member = ctx.quote(plural.member, things.span)
    each = ctx.term(substituted(summand, things, member))
    total = as_real(ctx, each, node.span)
    for index, over in reversed(plural.indices):
        assert over.low and over.high
        total = build("sum", over.low, over.high, Lambda(index, total))
    return total


@phrase("the_matrix")
def _the_matrix(ctx: Context, node: Node) -> Term:
    return the_matrix(ctx, None, node.span)


@phrase("term_count")
def _term_count(ctx: Context, node: Node) -> Term:
    """How many terms a sum has."""
    counts = [Run(Lambda(i, i), over).from_one()[1] for i, over in _summands(ctx, node).indices]
    return reduce(partial(build, "mul"), counts)


def _summands(ctx: Context, expr: Node) -> _Plural:
    """ "Each term": the summand of the sum given, or else of the last one that was written."""
    depth = 2 if expr.word == "cross_terms" else 1
    given = [ctx.term(each) for each in expr.args]
    for statement in filter(None, (*given, ctx.env.previous, *reversed(ctx.env.facts))):
        sums = [part for part in subterms(statement) if is_app(part, "sum") and part.type == REAL]
        for term in (s for s in reversed(sums) if {*free_variables(s)} <= {*ctx.env.variables}):
            indices = []
            while is_app(term, "sum") and (found := binder_range(term)):
                indices.append((found[0].var, found[1]))
                term = found[0].body
            if len(indices) >= depth:
                ctx.guessed = True
                return _Plural(tuple(indices), term)
    raise Unclear("It is not clear which terms are meant; write them out.", expr.span)


def the_matrix(ctx: Context, given: Term | None, span: Span) -> Term:
    """The matrix that "an eigenvalue" belongs to."""
    if given:
        return as_square(ctx, given, span)
    squares = [
        var
        for var in (*ctx.env.variables, *ctx.unknowns.values())
        if isinstance(var.type, Matrix) and var.type.rows == var.type.columns != ONE
    ]
    if not squares or (len(squares) > 1 and ctx.env.claim is None):
        raise Unclear("Say which matrix is meant.", span)
    ctx.guessed |= len(squares) > 1
    return squares[0]


def _last_shaped(ctx: Context) -> Term | None:
    """Whose "the entries" are: the only vector or matrix in the last line, or in the problem."""
    for letters in (free_variables(ctx.env.previous or TRUE), ctx.env.variables):
        shaped = [v for v in letters if isinstance(v.type, Matrix) and v in ctx.env.variables]
        if len(shaped) == 1:
            return shaped[0]
    return None


def _numbered_eigenpairs(ctx: Context, matrix: Term, word: str) -> _Plural | None:
    """The λ_i or v_i that a matrix's eigenvalues or eigenvectors have been listed as."""
    for part in (part for fact in ctx.env.facts for part in conjuncts(fact)):
        match binder_range(part):
            case (Lambda(i, App("implies", (_, App("eigenpair", pair)))), over):
                if pair[0] == matrix and over.finite:
                    return _Plural(((i, over),), pair[_IN_EIGENPAIR[word]])
    return None


def _named_eigenpairs(ctx: Context, expr: Expr) -> list[Expr]:
    """The λ₁ and λ₂ in "the eigenvalues are distinct", and likewise for "the eigenvectors"."""
    if not (isinstance(expr, Node) and expr.word in _IN_EIGENPAIR):
        return []
    pairs = (arguments(p, "eigenpair") for fact in ctx.env.facts for p in conjuncts(fact))
    values = dict.fromkeys(pair[_IN_EIGENPAIR[expr.word]] for pair in pairs if pair)
    ctx.guessed |= len(values) > 1
    return [ctx.quote(value, expr.span) for value in values] if len(values) > 1 else []


def _spectrum(ctx: Context, expr: Node) -> _Plural:
    matrix = the_matrix(ctx, ctx.term(expr.args[0]) if expr.args else None, expr.span)
    if numbered := _numbered_eigenpairs(ctx, matrix, expr.word):
        return numbered
    value = ctx.new_variable("λ", (expr, expr.span), lasting=True, type_=REAL)
    return _Plural(((value, Range()),), value, prop("eigenvalue", matrix, value))
