"""Fitting a term to the place where it stands: as a number, an integer, a matrix or a set."""

from dataclasses import replace

from leanside.notation.notions import bound, build
from leanside.notation.shapes import arguments, is_app
from leanside.notation.to_text import shape_text, text, type_text
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Arrow,
    Carrier,
    Lambda,
    Matrix,
    Num,
    Pair,
    SetOf,
    Term,
    Type,
    Var,
    conjuncts,
    exists,
    free_variables,
    prop,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.inference import Certainty
from leanside.scaffold.elaborate.ranges import ONE

NUMBERS = (INT, REAL)
SINGLE = Matrix(ONE, ONE)
_RING = frozenset({"add", "sub", "mul", "neg"})


def is_literal(term: Term, value: int) -> bool:
    return isinstance(term, Num) and term.value == value


def described(term: Term) -> str:
    """ "Q is m×n", "x is a number"."""
    match term.type:
        case Matrix() as shape:
            kind = shape_text(shape)
        case SetOf(element):
            kind = f"a subset of {type_text(element)}"
        case Arrow(domain, codomain):
            kind = f"a function from {type_text(domain)} to {type_text(codomain)}"
        case Carrier() | Pair():
            kind = f"an element of {type_text(term.type)}"
        case basic:
            kind = "a statement" if basic == PROP else "a number"
    return f"{text(term)} is {kind}"


def to_real(term: Term) -> Term:
    """An integer as a real number, with the casts on the leaves."""
    match term:
        case _ if term.type != INT:
            return term
        case Num():
            return replace(term, type=REAL)
        case App(op, args) if op in _RING or op in {"abs", "max", "min"}:
            return build(op, *map(to_real, args))
        case App("pow" | "zpow" as op, (base, exponent)):
            return build(op, to_real(base), exponent)
        case App("ite", (condition, a, b)):
            return build("ite", condition, to_real(a), to_real(b))
    return build("cast", term)


def to_integer(term: Term) -> Term | None:
    """The integer term that a real one is, if it plainly is one."""
    match term:
        case _ if term.type == INT:
            return term
        case Num(value) if value.denominator == 1:
            return replace(term, type=INT)
        case App("cast", (inner,)):
            return inner
        case App(op, args) if op in _RING or op == "pow":
            parts = [part for part in map(to_integer, args) if part]
            return build(op, *parts) if len(parts) == len(args) else None
    return None


def initial_of(term: Term) -> str:
    """The letter of `x`, `x_i` or `x(t)`."""
    while isinstance(term, App) and term.args:
        term = term.args[0]
    return term.name[0] if isinstance(term, Var) else " "


def as_number(ctx: Context, term: Term, span: Span) -> Term:
    if term.type in NUMBERS:
        return term
    if term.type == SINGLE:
        return build("scalar", term)
    ctx.need(term, conventions.number_type(ctx.env, initial_of(term)))
    message = f"A number is needed here, but {described(term)}."
    if isinstance(term.type, Matrix):
        raise ctx.clash(message, span, term)
    raise Unclear(message, span)


def as_real(ctx: Context, term: Term, span: Span) -> Term:
    return to_real(as_number(ctx, term, span))


def prefer_integers(ctx: Context, term: Term) -> None:
    """Make integers of the open letters that a polynomial is built from."""
    match term:
        case App(op, args) if op in _RING or op in {"pow", "zpow", "abs", "cast"}:
            for arg in args:
                prefer_integers(ctx, arg)
        case Var() | App("apply", _):
            ctx.need(term, INT)


def as_integer(ctx: Context, term: Term, span: Span) -> Term:
    prefer_integers(ctx, term)
    if found := to_integer(term):
        return found
    raise Unclear(f"An integer is needed here, and {text(term)} is not known to be one.", span)


def as_matrix(ctx: Context, term: Term, span: Span, *, vector: bool = False) -> Term:
    if isinstance(term.type, Matrix):
        ctx.need(term, term.type)
        return term
    if is_literal(term, 0) or is_literal(term, 1):
        op = "ones" if is_literal(term, 1) else "zero_matrix"
        return build(op, type=ctx.new_shape((op, span), vector=True))
    suggest_matrix(ctx, term, vector=vector)
    raise Unclear(f"A vector or matrix is needed here, but {described(term)}.", span)


def suggest_matrix(ctx: Context, term: Term, *, vector: bool = False) -> None:
    """Make a matrix, or for a small letter a vector, of a letter whose type is open."""
    if isinstance(term.type, Matrix):
        ctx.need(term, term.type)
    elif ctx.is_open(term):
        letter = term.args[0] if isinstance(term, App) else term
        vector = vector or initial_of(term).islower()
        key = ctx.keys.get(letter) if isinstance(letter, Var) else None
        ctx.need(term, ctx.new_shape(key, vector=vector, general=not vector))


def shape_of(term: Term) -> Matrix:
    assert isinstance(term.type, Matrix)
    return term.type


def as_square(ctx: Context, term: Term, span: Span, advice: str = "") -> Term:
    term = as_matrix(ctx, term, span)
    if not ctx.inference.equate(shape_of(term).rows, shape_of(term).columns):
        message = f"A square matrix is needed here, but {described(term)}. {advice}"
        raise ctx.clash(message.strip(), span, term)
    return term


def as_vector(ctx: Context, term: Term, span: Span) -> Term:
    term = as_matrix(ctx, term, span, vector=True)
    if ctx.inference.equate(shape_of(term).columns, ONE):
        return term
    if shape_of(term).rows == ONE:
        return build("transpose", term)
    raise Unclear(f"A vector is needed here, but {described(term)}.", span)


def as_set(ctx: Context, term: Term, span: Span, element: Type | None = None) -> Term:
    if not isinstance(term.type, SetOf):
        usual = element or conventions.element_type(ctx.env) or conventions.EVERYTHING
        ctx.need(term, SetOf(usual), Certainty.NOTATION)
        ctx.need(term, SetOf(usual))
        raise Unclear(f"A set is needed here, but {described(term)}.", span)
    return term


def same_type(ctx: Context, a: Type, b: Type) -> bool:
    """Whether two types agree, once open dimensions are settled."""
    match a, b:
        case Matrix(), Matrix():
            equate = ctx.inference.equate
            return equate(a.rows, b.rows) and equate(a.columns, b.columns)
        case SetOf(x), SetOf(y):
            return same_type(ctx, x, y)
        case (Arrow(x, y), Arrow(z, w)) | (Pair(x, y), Pair(z, w)):
            return same_type(ctx, x, z) and same_type(ctx, y, w)
    return a == b


def fitted(ctx: Context, term: Term, type_: Type) -> Term | None:
    """The term as a `type_`, if that changes nothing but its spelling."""
    if same_type(ctx, term.type, type_):
        return term
    match term, type_:
        case Num(value), Matrix() if value == 0:
            return build("zero_matrix", type=type_)
        case Num(value), Carrier() if ctx.env.claim is not None:  # the 1 in "let A = {1, 2}"
            element = ctx.letter(str(value))
            ctx.need(element, type_, Certainty.DECLARATION)
            return element if element.type == type_ else None
        case App("scalar", (inner,)), Matrix() if same_type(ctx, SINGLE, type_):
            return inner
        case App("pair", (a, b)), Pair(first, second):
            x, y = fitted(ctx, a, first), fitted(ctx, b, second)
            return build("pair", x, y) if x and y else None
    if type_ == REAL and term.type in (INT, SINGLE):
        return as_real(ctx, term, ctx.whole.span)
    if (term.type, type_) == (SetOf(INT), SetOf(REAL)):
        x, k = bound("x", REAL, term), bound("k", INT, term)
        among = prop("and", prop("member", k, term), prop("eq", x, build("cast", k)))
        return build("set_of", Lambda(x, exists([k], among)))
    return None


def alike(ctx: Context, a: Term, b: Term, span: Span, verb: str) -> tuple[Term, Term]:
    """Two terms at one type, so that they can be added or compared."""
    if not (a.type in NUMBERS and b.type in NUMBERS):
        for x, y in sorted(
            ((a, b), (b, a)), key=lambda pair: _firmness(ctx, pair[1]), reverse=True
        ):
            if not is_literal(y, 0) and not (ctx.is_open(y) and x.type == y.type):
                ctx.need(x, _wanted_beside(ctx, x, y))
    if second := fitted(ctx, b, a.type):
        return a, second
    if first := fitted(ctx, a, b.type):
        return first, b
    message = f"{described(a)} and {described(b)}, so they cannot be {verb}."
    if _certain_clash(ctx, a, b):
        if any(is_app(part, "matmul") for side in (a, b) for part in arguments(side, "transpose")):
            message += " To transpose a product, transpose each factor and reverse their order."
        raise ctx.clash(message, span, a, b)
    raise Unclear(message, span)


def _firmness(ctx: Context, term: Term) -> tuple[bool, bool]:
    return not ctx.is_open(term), term.type not in NUMBERS


def _wanted_beside(ctx: Context, term: Term, other: Term) -> Type:
    if isinstance(other, Num):
        return conventions.number_type(ctx.env, initial_of(term))
    return other.type


def _certain_clash(ctx: Context, a: Term, b: Term) -> bool:
    """Beside a vector, 1 may mean the vector of ones."""
    if is_literal(a, 1) or is_literal(b, 1):
        return False
    if isinstance(a.type, Matrix) and isinstance(b.type, Matrix):
        return not sizes_may_agree(ctx, a, b)
    kinds = {type(a.type), type(b.type)}
    return Matrix in kinds or kinds == {Carrier}


def sizes_may_agree(ctx: Context, *terms: Term) -> bool:
    """Whether something is known about the sizes, such as m = n, that the types do not show."""
    sizes = {var for term in terms for var in free_variables(Var("", term.type))}
    return any(
        isinstance(part, App) and part.op == "eq" and not sizes.isdisjoint(part.args)
        for fact in ctx.env.facts
        for part in conjuncts(fact)
    )
