"""Named functions, bars and norms: √, |·|, ‖·‖, ⟨·,·⟩, tr, diag, gcd, max…"""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from leanside.notation.notions import bound, build
from leanside.proof.expr import BLANK, Head, Node, has_head
from leanside.proof.terms import (
    INT,
    App,
    Lambda,
    Matrix,
    Term,
    Type,
    exists,
    integer,
    prop,
    subterms,
)
from leanside.scaffold.elaborate.arithmetic import matrix_root
from leanside.scaffold.elaborate.coercion import (
    NUMBERS,
    alike,
    as_integer,
    as_matrix,
    as_number,
    as_real,
    as_set,
    as_square,
    as_vector,
    described,
    is_literal,
    shape_of,
    suggest_matrix,
    to_real,
)
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.literals import run_of
from leanside.scaffold.elaborate.ranges import ONE
from leanside.scaffold.elaborate.spaces import compared
from leanside.scaffold.elaborate.syntax import index_names, is_list, items, ungrouped

_NORMS = {"1": "norm1", "2": "norm2", "": "norm2", "inf": "norm_inf"}


def _absolute(ctx: Context, node: Node, _: Type | None) -> Term:
    term = ctx.term(node.args[0])
    if isinstance(term.type, Matrix) and not ctx.is_open(term):
        if term.type.columns != ONE:
            raise Unclear(f"{described(term)}, and LeanSide has no determinants.", node.span)
        ctx.guessed = True
        return build("norm2", term)
    return build("abs", as_number(ctx, term, node.span))


def _norm(ctx: Context, node: Node, _: Type | None) -> Term:
    term = ctx.term(node.args[0], ctx.new_shape(node.span, vector=node.word != "F"))
    suggest_matrix(ctx, term)
    if term.type in NUMBERS and not (is_literal(term, 0) or is_literal(term, 1)):
        ctx.guessed = True
        return build("abs", to_real(term))
    term = as_matrix(ctx, term, node.span)
    is_vector = ONE in (shape_of(term).rows, shape_of(term).columns)
    if node.word == "F" or (not node.word and not is_vector and _speaks_of_frobenius(ctx)):
        ctx.guessed |= not node.word
        return build("frobenius", term)
    if node.word not in _NORMS:
        raise Unclear("LeanSide knows the 1-, 2-, ∞- and Frobenius norms.", node.span)
    return build(_NORMS[node.word], as_vector(ctx, term, node.span))


def _speaks_of_frobenius(ctx: Context) -> bool:
    parts = subterms(ctx.env.claim) if ctx.env.claim else ()
    return any(isinstance(part, App) and part.op == "frobenius" for part in parts)


def _inner(ctx: Context, node: Node, _: Type | None) -> Term:
    want = ctx.new_shape(node.span, vector=True)
    a, b = (as_matrix(ctx, ctx.term(arg, want), arg.span) for arg in node.args)
    return build("inner", *alike(ctx, a, b, node.span, "put in an inner product"))


def _trace(ctx: Context, node: Node) -> Term:
    term = ctx.term(node.args[0], ctx.new_shape(node.span, vector=False))
    suggest_matrix(ctx, term)
    if term.type in NUMBERS:
        return to_real(term)
    advice = "Only a square matrix has a trace, and the trace of a product does not split up."
    return build("trace", as_square(ctx, term, node.span, advice))


def _diag(ctx: Context, node: Node) -> Term:
    function, size = run_of(ctx, node)
    match function.body:
        case vector if isinstance(vector.type, Matrix) and len(node.args) == 1:
            i, vector = bound("i", INT, vector), as_vector(ctx, vector, node.span)
            function, size = Lambda(i, build("entry", vector, i, ONE)), shape_of(vector).rows
    entries = Lambda(function.var, as_real(ctx, function.body, node.span))
    return build("diag", entries, type=Matrix(size, size))


def _vec(ctx: Context, node: Node) -> Term:
    term = ctx.term(node.args[0], ctx.new_shape(node.span, vector=False))
    suggest_matrix(ctx, term)
    shape = shape_of(matrix := as_matrix(ctx, term, node.span))
    if shape.columns == ONE:
        return matrix
    return build("vec", matrix, type=Matrix(build("mul", shape.rows, shape.columns), ONE))


def _extreme(ctx: Context, node: Node) -> Term:
    written = [item for arg in node.args for item in items(arg)]
    match [ungrouped(each) for each in written]:
        case [Node(Head.SET | Head.TUPLE, members)]:
            written = [item for member in members for item in items(member)]
        case [single] if (not is_list(single) and not index_names(single)) or has_head(
            single, Head.SET_BUILDER
        ):
            return ctx.term(Node(Head.BIG, (BLANK, BLANK, single), node.word, node.span))
    op = "max" if node.word in {"max", "sup"} else "min"
    if len(written) == 1 and not is_list(written[0]):
        written = [Node(Head.BIG, (BLANK, BLANK, written[0]), op, node.span)]
    written = [
        replace(each, word=op) if isinstance(each, Node) and is_list(each) else each
        for each in written
    ]
    terms = [as_number(ctx, ctx.term(each), each.span) for each in written]
    return reduce(lambda a, b: build(op, *alike(ctx, a, b, node.span, "compared")), terms)


def _of_integers(op: str) -> Callable[[Context, Node], Term]:
    def rule(ctx: Context, node: Node) -> Term:
        written = [item for arg in node.args for item in items(arg)]
        if len(written) < 2 or (op == "choose" and len(written) > 2):
            raise Unclear(f"{node.word} takes two integers.", node.span)
        terms = [as_integer(ctx, ctx.term(each), each.span) for each in written]
        return reduce(lambda a, b: build(op, a, b), terms)

    return rule


def _of_a_real(ctx: Context, node: Node) -> Term:
    if len(node.args) != 1:
        raise Unclear("LeanSide knows square roots, but no others.", node.span)
    term = ctx.term(node.args[0])
    if node.word == "sqrt" and isinstance(term.type, Matrix) and term.type.columns != ONE:
        return matrix_root(ctx, term, node.span)
    return build(node.word, as_real(ctx, term, node.span))


def _sign(ctx: Context, node: Node) -> Term:
    def sign(x: Term) -> Term:
        rest = build("ite", compared("lt", x), integer(-1), integer(0))
        return to_real(build("ite", compared("gt", x), ONE, rest))

    term = ctx.term(node.args[0])
    if not isinstance(term.type, Matrix):
        return sign(as_number(ctx, term, node.span))
    i, j = bound("i", INT, term), bound("j", INT, term)
    entry = build("entry", term, i, ONE if term.type.columns == ONE else j)
    return build("of_entries", Lambda(i, Lambda(j, sign(entry))), type=term.type)


def _null_space(ctx: Context, node: Node) -> Term:
    matrix = as_matrix(ctx, ctx.term(node.args[0]), node.span)
    x = bound("x", Matrix(shape_of(matrix).columns, ONE), matrix)
    image = build("matmul", matrix, x)
    return build("set_of", Lambda(x, prop("eq", image, build("zero_matrix", type=image.type))))


def _column_space(ctx: Context, node: Node) -> Term:
    matrix = as_matrix(ctx, ctx.term(node.args[0]), node.span)
    x = bound("x", Matrix(shape_of(matrix).columns, ONE), matrix)
    y = bound("y", Matrix(shape_of(matrix).rows, ONE), matrix)
    return build("set_of", Lambda(y, exists([x], prop("eq", y, build("matmul", matrix, x)))))


_FUNCTIONS: dict[str, Callable[[Context, Node], Term]] = {
    **dict.fromkeys(("sqrt", "floor", "ceil"), _of_a_real),
    **dict.fromkeys(("max", "min", "sup", "inf"), _extreme),
    **dict.fromkeys(("null", "ker", "nullspace", "kernel"), _null_space),
    **dict.fromkeys(("range", "col"), _column_space),
    **dict.fromkeys(("sgn", "sign"), _sign),
    "abs": lambda ctx, node: _absolute(ctx, node, None),
    "trace": _trace,
    "diag": _diag,
    "vec": _vec,
    "gcd": _of_integers("gcd"),
    "lcm": _of_integers("lcm"),
    "binom": _of_integers("choose"),
    "powerset": lambda ctx, node: build("powerset", as_set(ctx, ctx.term(node.args[0]), node.span)),
}


def _function(ctx: Context, node: Node, _: Type | None) -> Term:
    if node.word not in _FUNCTIONS or not node.args:
        raise Unclear(f"LeanSide does not know the function “{node.word}”.", node.span)
    return _FUNCTIONS[node.word](ctx, node)


RULES: dict[Head, Rule] = {
    Head.ABSOLUTE: _absolute,
    Head.NORM: _norm,
    Head.INNER: _inner,
    Head.FUNCTION: _function,
}
