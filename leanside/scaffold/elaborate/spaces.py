"""The standard sets (ℤ, ℕ, ℝⁿ, 𝕊ⁿ₊, …), each a type and a condition on it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from leanside.notation.notions import bound, build
from leanside.notation.to_text import type_text
from leanside.proof.expr import Expr, Head, Name, Node, Number
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    REAL,
    TRUE,
    Lambda,
    Matrix,
    Num,
    SetOf,
    Term,
    Type,
    Var,
    conjunction,
    prop,
)
from leanside.scaffold.elaborate.coercion import (
    NUMBERS,
    as_integer,
    as_number,
    described,
    fitted,
    is_literal,
    prefer_integers,
    to_integer,
    to_real,
)
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.inference import Certainty
from leanside.scaffold.elaborate.ranges import ONE, shift
from leanside.scaffold.elaborate.syntax import links, ungrouped

_BLACKBOARD = {"R": "ℝ", "Z": "ℤ", "N": "ℕ", "Q": "ℚ", "S": "𝕊"}
_SIGNS = {"+": "gt", "-": "lt", "−": "lt", "*": "ne", ">": "gt", "≥": "ge", "<": "lt", "≤": "le"}


@dataclass(frozen=True, slots=True)
class Space:
    type: Type
    condition: Callable[[Term], Term] = lambda _: TRUE

    def narrowed(self, more: Callable[[Term], Term]) -> "Space":
        return Space(self.type, lambda x: conjunction([self.condition(x), more(x)]))

    def predicate(self) -> Lambda | None:
        """The condition, unless the space is the whole type."""
        x = bound("x", self.type, self.condition(Var("x", self.type, -1)))
        return None if self.condition(x) == TRUE else Lambda(x, self.condition(x))

    def as_set(self) -> Term:
        predicate = self.predicate()
        return build("set_of", predicate) if predicate else build("universe", type=SetOf(self.type))


def compared(op: str, x: Term, value: int | Fraction = 0) -> Term:
    return prop(op, x, Num(Fraction(value), x.type))


INTEGERS = Space(INT)
NATURALS = Space(INT, lambda n: prop("le", Num(Fraction(0), n.type), n))
REALS = Space(REAL)
RATIONALS = Space(REAL, lambda x: prop("rational", x))
_NUMBER_SPACES = {"ℤ": INTEGERS, "ℕ": NATURALS, "ℝ": REALS, "ℚ": RATIONALS}


def space_of(ctx: Context, expr: Expr, *, plain_letters: bool = True) -> Space | None:
    """The standard set that an expression names. `plain_letters` lets R stand for ℝ."""
    expr, marks = ungrouped(expr), []
    while isinstance(expr, Node) and expr.head in {Head.POWER, Head.SUBSCRIPT}:
        marks.append((expr.head, ungrouped(expr.args[1])))
        expr = expr.args[0]
    if not isinstance(expr, Name):
        return None
    if not marks and (carrier := ctx.universe(expr.text)):
        return Space(carrier)
    letter = expr.text
    if letter[1:] == "*" and letter[0] in _NUMBER_SPACES:  # the star was read as part of the name
        letter, marks = letter[0], [*marks, (Head.SUBSCRIPT, Name("*"))]
    if plain_letters and ctx.is_free(letter) and (marks or letter != "S"):
        letter = _BLACKBOARD.get(letter, letter)
    sizes = [mark for head, mark in marks if head == Head.POWER and not _sign(mark)]
    signs = [mark for head, mark in marks if head == Head.SUBSCRIPT or _sign(mark)]
    if letter == "𝕊" and len(sizes) == 1:
        return _symmetric_matrices(dimension(ctx, sizes[0]), signs, expr.span)
    if letter not in _NUMBER_SPACES:
        return None
    if not sizes:
        return _signed(letter, signs, expr.span)
    if letter != "ℝ" or signs or len(sizes) > 1:
        raise Unclear("LeanSide does not know this set.", expr.span)
    return Space(_shape(ctx, sizes[0]))


def dimension(ctx: Context, expr: Expr) -> Term:
    # A size keeps its letter even where the letter abbreviates a value, so that types stay equal.
    var = ctx.lookup(expr.text) if isinstance(expr, Name) else None
    term = var or ctx.term(expr)
    ctx.need(term, INT, Certainty.DECLARATION)
    return shift(as_integer(ctx, term, expr.span), 0)


def belongs(ctx: Context, x: Term, space: Space, span: Span) -> Term:
    """The statement x ∈ space. For a new letter this is its declaration."""
    at_stake = space.type == INT and x in ctx.settled
    if not at_stake:
        ctx.need(x, space.type, Certainty.DECLARATION)
    if space.type == INT:
        if ctx.env.claim is not None and not at_stake:
            prefer_integers(ctx, x)
        if whole := to_integer(x := as_number(ctx, x, span)):
            return space.condition(whole)
        return conjunction([prop("is_integer", x), space.condition(x)])
    if space.type == REAL:
        return space.condition(to_real(as_number(ctx, x, span)))
    if is_literal(x, 1) and isinstance(space.type, Matrix):
        return TRUE
    if inside := fitted(ctx, x, space.type):
        return space.condition(inside)
    message = f"{described(x)}, so it is not in {type_text(space.type)}."
    if isinstance(x.type, Matrix) or not (x.type in NUMBERS or isinstance(x.type, SetOf)):
        raise ctx.clash(message, span, x)
    raise Unclear(message, span)


def _shape(ctx: Context, size: Expr) -> Matrix:
    match size:
        case Node(Head.CROSS | Head.MULTIPLY, (rows, columns)):
            return Matrix(dimension(ctx, ungrouped(rows)), dimension(ctx, ungrouped(columns)))
        case Node(Head.JUXTAPOSE, (rows, Name("x"), columns)):
            return Matrix(dimension(ctx, ungrouped(rows)), dimension(ctx, ungrouped(columns)))
    return Matrix(dimension(ctx, size), ONE)


def _sign(mark: Expr) -> str:
    return mark.text if isinstance(mark, Name) and mark.text.strip("+-−*") == "" else ""


def _symmetric_matrices(size: Term, signs: list[Expr], span: Span) -> Space:
    space = Space(Matrix(size, size), lambda a: prop("symmetric", a))
    match [_sign(mark) for mark in signs]:
        case []:
            return space
        case ["+"]:
            return space.narrowed(lambda a: prop("psd", a))
        case ["++"]:
            return space.narrowed(lambda a: prop("positive_definite", a))
    raise Unclear("LeanSide does not know this set of matrices.", span)


def _signed(letter: str, signs: list[Expr], span: Span) -> Space:
    space = _NUMBER_SPACES[letter]
    match signs:
        case []:
            return space
        case [Number(value)] if letter == "ℕ" and value == 0:
            return space
        case [Name("++")]:
            return space.narrowed(lambda x: compared("gt", x))
        case [Name(sign)] if sign in _SIGNS:
            return space.narrowed(lambda x: compared(_SIGNS[sign], x))
        case [mark]:
            match links(mark):
                case [Node(_, (_, Number(value)), sign)] if (
                    sign in _SIGNS and value.denominator == 1
                ):
                    return space.narrowed(lambda x: compared(_SIGNS[sign], x, value))
    raise Unclear("LeanSide does not know this set of numbers.", span)
