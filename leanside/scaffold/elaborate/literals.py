"""Brackets: groups, pairs, and vectors and matrices written out."""

from leanside.notation.notions import bound, build
from leanside.notation.shapes import arguments
from leanside.proof.expr import Head, Node, has_head
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Lambda,
    Matrix,
    Num,
    Pair,
    SetOf,
    Term,
    Type,
    Var,
    conjunction,
    conjuncts,
    free_variables,
    integer,
    prop,
    subterms,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.coercion import NUMBERS, alike, as_real, as_vector, shape_of
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.plurals import Run, listed
from leanside.scaffold.elaborate.ranges import ONE, Range, used_range
from leanside.scaffold.elaborate.sets import set_space
from leanside.scaffold.elaborate.syntax import index_names, is_list, items


def _group(ctx: Context, node: Node, want: Type | None) -> Term:
    (inner,) = node.args
    if is_list(inner) or len(items(inner)) > 1:
        return _tuple(ctx, Node(Head.TUPLE, items(inner), node.word, node.span), want)
    indices = [name for name in index_names(inner) if ctx.is_free(name)]
    if (
        len(indices) == 2
        and (node.word == "[]" or isinstance(want, Matrix))
        and has_head(inner, Head.SUBSCRIPT)
    ):  # [a_ij]
        variables = [ctx.new_variable(i, (i, node.span), lasting=False, type_=INT) for i in indices]
        with ctx.binding(variables):
            match ctx.term(inner):
                case App("entry", (matrix, *places)) if places == variables:
                    return matrix
    return ctx.term(inner, want)


def _tuple(ctx: Context, node: Node, want: Type | None) -> Term:
    written = node.args
    if want == PROP:
        return conjunction(ctx.statements(written))
    if not node.word:
        if len(written) == 1:
            return ctx.term(written[0], want)
        raise Unclear("A list cannot stand here.", node.span)
    if len(written) == 2 and (isinstance(want, SetOf) or node.word in {"[)", "(]"}):
        return set_space(ctx, node).as_set()
    if all(
        isinstance(row, Node) and row.head == Head.TUPLE and row.word == "[]" for row in written
    ):
        return _matrix(ctx, node, want)
    if len(written) == 2 and not any(map(is_list, written)) and not isinstance(want, Matrix):
        hints = (want.first, want.second) if isinstance(want, Pair) else (None, None)
        parts = [ctx.term(part, hint) for part, hint in zip(written, hints, strict=True)]
        if isinstance(want, Pair):
            for part, hint in zip(parts, (want.first, want.second), strict=True):
                ctx.need(part, hint)
        numeric = all(part.type in NUMBERS or isinstance(part.type, Matrix) for part in parts)
        if isinstance(want, Pair) or not (numeric and (ctx.env.shapes or ctx.env.claim is None)):
            return build("pair", *parts)
    ctx.pliant = True
    lies_flat = isinstance(want, Matrix) and want.rows == ONE != want.columns
    return _row_or_column(ctx, node, upright=not lies_flat)


def _row_or_column(ctx: Context, node: Node, *, upright: bool) -> Term:
    function, size = run_of(ctx, node)
    i, value = function.var, function.body
    if isinstance(value.type, Matrix):
        columns = Lambda(i, as_vector(ctx, value, node.span))
        return build("of_columns", columns, type=Matrix(shape_of(columns.body).rows, size))
    value, other = as_real(ctx, value, node.span), bound("j", INT, value, i)
    for cell in (part for part in subterms(value) if part.type == REAL):
        ctx.need(cell, REAL)
    match value:
        case App("entry", (vector, place, _)) if place == i and vector.type == Matrix(size, ONE):
            if i not in free_variables(vector):  # (x_1, …, x_n) is x
                return vector if upright else build("transpose", vector)
    if upright:
        return build("of_entries", Lambda(i, Lambda(other, value)), type=Matrix(size, ONE))
    return build("of_entries", Lambda(other, Lambda(i, value)), type=Matrix(ONE, size))


def run_of(ctx: Context, node: Node) -> tuple[Lambda, Term]:
    """The items of a node as a function on 1, 2, …, and how many they are."""
    written = [item for arg in node.args for item in items(arg)]
    match written:
        case [Node(Head.BIG, (_, Node(Head.BLANK), item)) as run] if is_list(run):  # (c, …, c)
            value = ctx.term(item)
            return Lambda(bound("i", INT, value), value), ctx.new_shape(node.span, vector=True).rows
        case [run] if is_list(run):
            return listed(ctx, run).from_one()
        case [item] if len(free := [i for i in index_names(item) if ctx.is_free(i)]) == 1:
            i = ctx.new_variable(free[0], (node, node.span), lasting=False, type_=INT)
            with ctx.binding([i]):  # diag(λ_i)
                value = ctx.term(item)
            over = used_range(i, [value], ctx.env.families) or Range()
            if not over.finite:
                over = Range(ONE, ctx.new_shape(node.span, vector=True).rows)
            return Run(Lambda(i, value), over).from_one()
    if any(map(is_list, written)):
        raise Unclear(
            "LeanSide cannot read this pattern; give a formula for each entry.", node.span
        )
    values = [ctx.term(item) for item in written]
    i = bound("i", INT, *values)
    return Lambda(i, _chosen(ctx, i, values, node.span)), _size(ctx, node, "length", len(values))


def _chosen(ctx: Context, index: Var, values: list[Term], span: Span) -> Term:
    result = values[-1]
    for place in range(len(values) - 1, 0, -1):
        two = alike(ctx, values[place - 1], result, span, "in one list")
        result = build("ite", prop("eq", index, integer(place)), *two)
    return result


def _size(ctx: Context, node: Node, side: str, count: int) -> Term:
    """Setting x ∈ ℝⁿ to (3, 4) is no clash: it is the special case n = 2."""
    if count == 1:
        return ONE
    known = (arguments(part, "eq") for fact in ctx.env.facts for part in conjuncts(fact))
    sizes = conventions.dimensions(ctx.env)
    for size, value in filter(None, known):
        if value == integer(count) and size in sizes:
            return size
    size = ctx.inference.dimension((node, node.span, side), integer(count))
    if isinstance(size, Num):
        return integer(count)
    ctx.owed.append((None, prop("eq", size, integer(count))))
    return size


def _matrix(ctx: Context, node: Node, _: Type | None) -> Term:
    rows = [
        row.args if isinstance(row, Node) and has_head(row, Head.TUPLE) else (row,)
        for row in node.args
    ]
    if len(rows) == 1:
        return _row_or_column(ctx, Node(Head.TUPLE, rows[0], span=node.span), upright=False)
    if all(len(row) == 1 for row in rows):
        column = Node(Head.TUPLE, tuple(row[0] for row in rows), span=node.span)
        if isinstance(run_of(ctx, column)[0].body.type, Matrix):
            raise Unclear("LeanSide does not know block matrices.", node.span)
        return _row_or_column(ctx, column, upright=True)
    if len({len(row) for row in rows}) > 1:
        raise Unclear("The rows of this matrix have different lengths.", node.span)
    cells = [[as_real(ctx, ctx.term(cell), cell.span) for cell in row] for row in rows]
    i, j = (bound(letter, INT, *(cell for row in cells for cell in row)) for letter in "ij")
    entry = _chosen(ctx, i, [_chosen(ctx, j, row, node.span) for row in cells], node.span)
    shape = Matrix(_size(ctx, node, "rows", len(rows)), _size(ctx, node, "columns", len(rows[0])))
    return build("of_entries", Lambda(i, Lambda(j, entry)), type=shape)


RULES: dict[Head, Rule] = {Head.GROUP: _group, Head.TUPLE: _tuple, Head.MATRIX: _matrix}
