"""Sums, differences, quotients and powers, of numbers and of matrices."""

from fractions import Fraction

from leanside.notation.notions import bound, build
from leanside.notation.shapes import arguments, is_app
from leanside.notation.to_text import text
from leanside.proof.expr import Expr, Head, Name, Node, has_head
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    REAL,
    App,
    Arrow,
    Lambda,
    Matrix,
    Num,
    SetOf,
    Term,
    Type,
    conjuncts,
    free_variables,
    integer,
    prop,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.coercion import (
    alike,
    as_integer,
    as_matrix,
    as_number,
    as_real,
    as_set,
    as_square,
    described,
    is_literal,
    suggest_matrix,
    to_real,
)
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.maps import composition
from leanside.scaffold.elaborate.sets import complement, set_operation
from leanside.scaffold.elaborate.spaces import space_of
from leanside.scaffold.elaborate.syntax import ungrouped

UNIT = Num(Fraction(1), REAL)
_HALVES = (Num(Fraction(1, 2), REAL), build("div", UNIT, Num(Fraction(2), REAL)))
_LARGEST_EXPONENT = 10_000


def _additive(ctx: Context, node: Node, want: Type | None) -> Term:
    a = ctx.term(node.args[0], want)
    if isinstance(a.type, SetOf) and node.head == Head.SUBTRACT:
        return set_operation(ctx, "difference", a, ctx.term(node.args[1], a.type), node.span)
    b = ctx.term(node.args[1], a.type)
    op, verb = ("add", "added") if node.head == Head.ADD else ("sub", "subtracted")
    if op == "sub" and (isinstance(b.type, SetOf) or isinstance(want, SetOf)):
        return set_operation(ctx, "difference", a, b, node.span)
    if isinstance(a.type, Arrow) and a.type == b.type:  # (f + g)(x) = f(x) + g(x)
        x = bound("x", a.type.domain, a, b)
        return Lambda(x, build(op, build("apply", a, x), build("apply", b, x)))
    if isinstance(want, Matrix):
        for term in (a, b):
            suggest_matrix(ctx, term)
    if not isinstance(a.type, Matrix) and not isinstance(b.type, Matrix):
        a, b = as_number(ctx, a, node.span), as_number(ctx, b, node.span)
    return build(op, *alike(ctx, a, b, node.span, verb))


def _negation(ctx: Context, node: Node, want: Type | None) -> Term:
    term = ctx.term(node.args[0], want)
    if isinstance(term, Num):
        return Num(-term.value, term.type)
    return build("neg", term if isinstance(term.type, Matrix) else as_number(ctx, term, node.span))


def _quotient(ctx: Context, node: Node, want: Type | None) -> Term:
    top = ctx.term(node.args[0], want)
    bottom = as_real(ctx, ctx.term(node.args[1]), node.args[1].span)
    if isinstance(top.type, Matrix):
        return build("smul", build("div", UNIT, bottom), top)
    return build("div", as_real(ctx, top, node.args[0].span), bottom)


def _transpose(ctx: Context, node: Node, _: Type | None) -> Term:
    base = node.args[0]
    term = ctx.term(base)
    inner = ungrouped(base)
    if isinstance(inner, Node) and has_head(inner, Head.TUPLE) and _is_column(term):
        return term  # (a, b)ᵀ is how a column is written on one line
    suggest_matrix(ctx, term)
    match term:
        case App("scalar", (single,)):
            return build("scalar", build("transpose", single))
        case _ if isinstance(term.type, Matrix) or is_literal(term, 0) or is_literal(term, 1):
            return build("transpose", as_matrix(ctx, term, base.span))
    return as_number(ctx, term, base.span)


def _is_column(term: Term) -> bool:
    return isinstance(term.type, Matrix) and term.type.columns == integer(1)


def _power(ctx: Context, node: Node, want: Type | None) -> Term:
    written, raised = node.args
    if space := space_of(ctx, node, plain_letters=isinstance(want, SetOf)):
        return space.as_set()
    if _is_mark(ctx, raised, "T", "⊤"):
        return _transpose(ctx, node, want)
    match ungrouped(raised):
        case Node(Head.NEGATE, (mark,)) if _is_mark(ctx, mark, "T", "⊤"):
            return build(
                "transpose", build("inverse", as_square(ctx, ctx.term(written), node.span))
            )
    base = ctx.term(written, want if isinstance(want, SetOf) else None)
    if raised in (Name("c"), Name("C"), Name("∁")) and SetOf in (type(base.type), type(want)):
        return complement(ctx, as_set(ctx, base, written.span))
    if isinstance(base.type, Matrix) and _is_mark(ctx, raised, "t"):
        return _transpose(ctx, node, want)
    exponent = ctx.term(raised)
    if is_literal(base, 2) and isinstance(exponent.type, SetOf) and isinstance(want, SetOf):
        return build("powerset", exponent)
    exponent = as_number(ctx, exponent, raised.span)
    if isinstance(base.type, Matrix):
        if _is_column(base):
            ctx.need(base, REAL)
            raise Unclear(f"{described(base)}, so it has no powers.", node.span)
        return _matrix_power(ctx, as_square(ctx, base, written.span), exponent, raised.span)
    if isinstance(base.type, Arrow) and is_literal(exponent, 2):
        return composition(ctx, base, base, node.span)
    if isinstance(base.type, SetOf) and is_literal(exponent, 2):
        return build("product", base, base)
    return _number_power(ctx, as_number(ctx, base, written.span), exponent, raised.span)


def _is_mark(ctx: Context, expr: Expr, *marks: str) -> bool:
    """Whether an exponent is one of these letters, and that letter is no integer."""
    if not isinstance(expr, Name) or expr.text not in marks:
        return False
    var = ctx.lookup(expr.text)
    return var is None or var.type != INT


def matrix_root(ctx: Context, matrix: Term, span: Span) -> Term:
    """The square root of a matrix that is known to be diagonal, entry by entry."""
    known = [part for fact in ctx.env.facts for part in conjuncts(fact)]
    spellings = [
        matrix,
        *(p.args[1] for p in known if isinstance(p, App) and arguments(p, "eq")[:1] == (matrix,)),
    ]
    i = bound("i", INT, *spellings)
    if listed := next(
        (arguments(each, "diag") for each in spellings if is_app(each, "diag")), None
    ):
        entry = build("apply", listed[0], i)
    elif prop("diagonal", matrix) in known:
        entry = build("entry", matrix, i, i)
    else:
        raise Unclear("LeanSide knows the square root only of a diagonal matrix.", span)
    return build("diag", Lambda(i, build("sqrt", entry)), type=matrix.type)


def _matrix_power(ctx: Context, base: Term, exponent: Term, span: Span) -> Term:
    if exponent in _HALVES:
        return matrix_root(ctx, base, span)
    if isinstance(exponent, Num) and exponent.type == INT and exponent.value < 0:
        base, exponent = build("inverse", base), integer(-int(exponent.value))
        if is_literal(exponent, 1):
            return base
    if is_literal(exponent, 2):
        return build("matmul", base, base)
    return build("matpow", base, as_integer(ctx, exponent, span))


def _number_power(ctx: Context, base: Term, exponent: Term, span: Span) -> Term:
    match exponent:
        case App("div", (Num(top), Num(bottom))) if bottom and (top / bottom).denominator == 2:
            return _number_power(ctx, base, Num(top / bottom, REAL), span)
        case Num(value) if value.denominator == 2:
            root = build("sqrt", to_real(base))
            halves = integer(value.numerator)
            return root if is_literal(halves, 1) else _number_power(ctx, root, halves, span)
        case Num(value) if abs(value) > _LARGEST_EXPONENT:
            raise Unclear(f"The exponent {value} is too large to work with.", span)
        case Num(value) if value == -1:
            return build("div", UNIT, to_real(base))
        case Num(value) if value.denominator == 1:
            if value >= 0:
                return build("pow", base, integer(int(value)))
            return build("div", UNIT, build("pow", to_real(base), integer(-int(value))))
        case _ if not _may_grow(exponent):  # 2^(1 − n) is no integer
            base = to_real(base)
    for var in free_variables(exponent):
        if var.type == REAL and var.name[0] in conventions.REAL_LETTERS:
            raise Unclear(f"LeanSide has only integer exponents, not {text(exponent)}.", span)
    return build("zpow", base, as_integer(ctx, exponent, span))


def _may_grow(exponent: Term) -> bool:
    """Whether some letter in an exponent has a plus sign."""
    match exponent:
        case App("add" | "mul", parts):
            return any(map(_may_grow, parts)) and not any(is_app(p, "neg") for p in parts[:1])
        case App("sub", (first, _)):
            return _may_grow(first)
    return not (isinstance(exponent, Num) or is_app(exponent, "neg"))


def _factorial(ctx: Context, node: Node, _: Type | None) -> Term:
    return build("factorial", as_integer(ctx, ctx.term(node.args[0]), node.span))


def _modulo(ctx: Context, node: Node, _: Type | None) -> Term:
    return build("mod", *(as_integer(ctx, ctx.term(arg), arg.span) for arg in node.args))


RULES: dict[Head, Rule] = {
    Head.ADD: _additive,
    Head.SUBTRACT: _additive,
    Head.NEGATE: _negation,
    Head.DIVIDE: _quotient,
    Head.POWER: _power,
    Head.TRANSPOSE: _transpose,
    Head.FACTORIAL: _factorial,
    Head.MODULO: _modulo,
}
