"""Things written side by side: products of numbers and matrices, and function values."""

import re
from dataclasses import replace
from functools import reduce

from leanside.notation.notions import build
from leanside.notation.to_text import text
from leanside.proof.expr import Expr, Head, Name, Node, Number, has_head, names_in, walk
from leanside.proof.span import Span
from leanside.proof.terms import INT, PROP, REAL, App, Arrow, Matrix, SetOf, Term, Type, Var
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.coercion import (
    SINGLE,
    as_matrix,
    as_number,
    as_set,
    described,
    initial_of,
    is_literal,
    shape_of,
    sizes_may_agree,
    suggest_matrix,
    to_real,
)
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.inference import Certainty
from leanside.scaffold.elaborate.letters import identity_function, number_from
from leanside.scaffold.elaborate.maps import applied, preimage
from leanside.scaffold.elaborate.ranges import ONE
from leanside.scaffold.elaborate.references import instance_of_claim
from leanside.scaffold.elaborate.syntax import items, number, ungrouped

_POSTFIX = (Head.POWER, Head.SUBSCRIPT, Head.TRANSPOSE, Head.FACTORIAL, Head.COMPLEMENT)
_MATRIX_TIMES = re.compile("[ABPQ][ABPQuvwx]")  # in a problem, Av and AB need no declaration
_MINUS_ONE = (number(-1), Node(Head.NEGATE, (number(1),)))


def _juxtaposition(ctx: Context, node: Node, want: Type | None) -> Term:
    if isinstance(want, Arrow) and [names_in(arg)[:1] for arg in node.args] == [["i"], ["d"]]:
        return identity_function(want)
    written, factors = list(node.args), []
    alone = len(written) == 2
    while written:
        first = written.pop(0)
        value = _call(ctx, first, written[0], want if alone else None) if written else None
        if value is None:
            factors.append(ctx.term(first))
        else:
            written[0] = value
    return product(ctx, factors, node.span, want)


def _call(ctx: Context, head: Expr, following: Expr, want: Type | None) -> Expr | None:
    """`following`, with `head` applied to its brackets, if `head` is a function."""
    if not isinstance(following, Node):
        return None
    if following.head in _POSTFIX:  # f(x)² is parsed as f and (x)²
        inner = _call(ctx, head, following.args[0], None)
        return inner and replace(following, args=(inner, *following.args[1:]))
    if following.head not in {Head.GROUP, Head.TUPLE} or isinstance(head, Number):
        return None
    arguments = [item for arg in following.args for item in items(arg)]
    span = head.span.joined(following.span)
    value = _value(ctx, head, arguments, span, want)
    return ctx.quote(value, span) if value else None


def _value(
    ctx: Context, head: Expr, arguments: list[Expr], span: Span, want: Type | None
) -> Term | None:
    match head:
        case Name("𝒫" | "℘" | "P" as letter) if ctx.is_free(letter) and (
            letter != "P" or (want != PROP and conventions.element_type(ctx.env))
        ):
            return build("powerset", as_set(ctx, ctx.term(arguments[0]), span))
        case Name("C") if ctx.is_free("C") and len(arguments) == 2:
            return ctx.term(Node(Head.FUNCTION, tuple(arguments), "binom", span))
        case Name(letter) if want == PROP and ctx.is_free(letter):
            return instance_of_claim(ctx, arguments[0], span)
        case Node(Head.POWER, (base, exponent)) if ungrouped(exponent) in _MINUS_ONE:
            function = ctx.term(base)
            is_function = isinstance(function.type, Arrow)
            return preimage(ctx, function, arguments[0], span) if is_function else None
    function = ctx.term(head)
    if isinstance(function, Var) and _looks_like_function(ctx, function, want):
        type_: Type = PROP if want == PROP else REAL
        for argument in reversed([ctx.term(argument) for argument in arguments]):
            constant = has_head(arguments[0], Head.NEGATE) or isinstance(arguments[0], Number)
            continuous = (
                constant and want != PROP and function.name[0] in conventions.FUNCTION_LETTERS
            )
            type_ = Arrow(REAL if continuous else argument.type, type_)
        ctx.need(function, type_, Certainty.NOTATION)
    match function, arguments:
        case Var(_, Arrow(domain)) as sequence, [Number(first)] if domain == INT:
            if ctx.is_open(sequence, Certainty.DECLARATION):  # T(1) = 1
                number_from(ctx, sequence, int(first))
    return applied(ctx, function, arguments, span) if isinstance(function.type, Arrow) else None


def _looks_like_function(ctx: Context, var: Var, want: Type | None) -> bool:
    if not ctx.is_open(var, Certainty.NOTATION):
        return False
    if want == PROP or var.name[0] in conventions.FUNCTION_LETTERS:
        return True
    for part in walk(ctx.whole):
        match part:
            case Node(Head.LINK, (Node(Head.JUXTAPOSE, (Name(var.name), Node(_, inner))), _), "="):
                if all(isinstance(item, Name) for arg in inner for item in items(arg)):
                    return True
    return False


def _dotted(ctx: Context, node: Node, want: Type | None) -> Term:
    a, b = (ctx.term(arg) for arg in node.args)
    if node.head == Head.CROSS and SetOf in (type(a.type), type(b.type), type(want)):
        return build("product", as_set(ctx, a, node.span), as_set(ctx, b, node.span))
    if node.head == Head.CROSS and {a, b} <= {*conventions.dimensions(ctx.env)}:
        raise Unclear("This is the shape of a matrix, and has no value.", node.span)
    shapes = [term.type for term in (a, b) if isinstance(term.type, Matrix)]
    if len(shapes) == 2 and all(shape.columns == ONE for shape in shapes):
        if node.head == Head.CROSS:
            raise Unclear("LeanSide does not know the cross product.", node.span)
        if ctx.inference.equate(shapes[0].rows, shapes[1].rows):
            return build("inner", a, b)
    return product(ctx, [a, b], node.span, want)


def product(ctx: Context, factors: list[Term], span: Span, want: Type | None = None) -> Term:
    if len(factors) == 1:
        return factors[0]
    _infer_factors(ctx, factors, want)
    scalars: list[Term] = []
    matrices: list[Term] = []
    for factor in factors:
        if matrices and is_literal(factor, 0) and shape_of(matrices[-1]).columns != ONE:
            factor = as_matrix(ctx, factor, span)  # A·0
        if isinstance(factor.type, Matrix):
            matrices.append(factor)
        else:
            scalars.append(as_number(ctx, factor, span))
    matrix = _matrix_product(ctx, matrices, scalars, span)
    if any(scalar.type != INT for scalar in scalars) or matrix:
        scalars = [to_real(scalar) for scalar in scalars]
    if not scalars:
        assert matrix is not None
        return matrix
    scale = reduce(lambda a, b: build("mul", a, b), scalars)
    return build("smul", scale, matrix) if matrix else scale


def _infer_factors(ctx: Context, factors: list[Term], want: Type | None) -> None:
    """Beside a matrix, a new capital is a matrix, and a new last letter is a vector."""
    initials = "".join(initial_of(f) if isinstance(f, Var) else " " for f in factors)
    looks_linear = ctx.env.claim is None and _MATRIX_TIMES.search(initials)
    shaped = isinstance(want, Matrix) or any(isinstance(f.type, Matrix) for f in factors)
    if not (shaped or looks_linear):
        return
    for position, factor in enumerate(factors):
        initial = initial_of(factor)
        after_matrix = any(isinstance(f.type, Matrix) for f in factors[:position])
        last = position == len(factors) - 1
        if initial.isupper() or (last and after_matrix and not conventions.is_greek(initial)):
            suggest_matrix(ctx, factor)


def _matrix_product(
    ctx: Context, matrices: list[Term], scalars: list[Term], span: Span
) -> Term | None:
    """Multiply from the left. A part that comes out 1×1 is a number, and joins `scalars`."""
    result: Term | None = None
    for position, matrix in enumerate(matrices):
        if result is None:
            result = matrix
        elif ctx.inference.equate(shape_of(result).columns, shape_of(matrix).rows):
            result = build("matmul", result, matrix)
        elif shape_of(matrix).rows == ONE == shape_of(matrices[-1]).columns:
            _matrix_product(ctx, matrices[position:], scalars, span)  # A xᵀy
            return result
        else:
            message = (
                f"{described(result)} and {described(matrix)}, "
                f"so {text(App('matmul', (result, matrix), matrix.type))} is not defined."
            )
            if sizes_may_agree(ctx, result, matrix):
                raise Unclear(message, span)
            advice = _what_would_fit(shape_of(result), shape_of(matrix))
            raise ctx.clash(f"{message} {advice}".strip(), span, result, matrix)
        if result.type == SINGLE:
            scalars.append(build("scalar", result))
            result = None
    return result


def _what_would_fit(left: Matrix, right: Matrix) -> str:
    transposed = left.rows == right.rows or left.columns == right.columns
    if right.columns != left.rows:
        return "A transpose seems to be missing or left over." if transposed else ""
    reminder = " Transposing a product reverses their order." if transposed else ""
    return f"The factors would fit in the other order.{reminder}"


RULES: dict[Head, Rule] = {
    Head.JUXTAPOSE: _juxtaposition,
    Head.MULTIPLY: _dotted,
    Head.CROSS: _dotted,
}
