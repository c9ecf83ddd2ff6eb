"""Equations, inequalities, congruences and the other relations."""

from dataclasses import replace
from functools import partial

from leanside.notation.notions import bound, build
from leanside.notation.shapes import arguments
from leanside.notation.to_text import text
from leanside.proof.expr import Expr, Head, Name, Node, Number, has_head, names_in, rewritten, walk
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    TRUE,
    App,
    Arrow,
    Lambda,
    Matrix,
    Num,
    Pair,
    Term,
    Type,
    conjunction,
    disjunction,
    exists,
    free_variables,
    prop,
    subterms,
)
from leanside.scaffold.elaborate import conventions
from leanside.scaffold.elaborate.coercion import (
    NUMBERS,
    alike,
    as_matrix,
    as_number,
    as_real,
    as_square,
    initial_of,
    is_literal,
    prefer_integers,
    to_integer,
    to_real,
)
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.limits import INFINITIES, is_limit, tends_to
from leanside.scaffold.elaborate.maps import equal_functions
from leanside.scaffold.elaborate.plurals import distributed
from leanside.scaffold.elaborate.sets import inclusion, membership, sides
from leanside.scaffold.elaborate.spaces import compared
from leanside.scaffold.elaborate.syntax import is_list, items, links, ungrouped

_ORDERS = {"<": "lt", "≤": "le", ">": "gt", "≥": "ge"}
_DENIALS = {"≠": "=", "≢": "≡", "∤": "∣", "∉": "∈", "⊈": "⊆"}
_NAMINGS = (Head.GROUP, Head.TUPLE, Head.MATRIX, Head.SAID)
_NOT_EVERY_VALUE = ("=", "≡")


def _chain(ctx: Context, node: Node, _: Type | None) -> Term:
    parts = links(node)
    # A modulus at the end of a chain applies to all of it.
    if parts and len(parts[-1].args) == 3:
        modulus = parts[-1].args[2:]
        parts = tuple(
            replace(part, args=(*part.args[:2], *modulus))
            if part.word == parts[-1].word and len(part.args) == 2
            else part
            for part in parts
        )
    return conjunction(ctx.statements(parts or node.args))


def _link(ctx: Context, node: Node, _: Type | None) -> Term:
    left, right, *modulus = node.args
    if node.word in _NOT_EVERY_VALUE and (options := _alternatives(left, right)):
        return disjunction(ctx.statement(replace(node, args=(left, o, *modulus))) for o in options)
    if node.word == "=" and isinstance(right, Node) and right.word == "eigenvalues":
        return ctx.statement(Node(Head.SAID, (left, *right.args), "eigenvalue", node.span))
    letters = all(isinstance(item, Name) for item in items(left))
    if node.word == "=" and letters and any(map(is_list, items(right))):  # i = 1, …, n
        right, node = Node(Head.SET, items(right), span=right.span), replace(node, word="∈")
    if any(has_head(part, Head.PLUS_MINUS) for part in walk(node)):
        both = [
            ctx.statement(rewritten(node, partial(_with_sign, plus=plus))) for plus in (True, False)
        ]
        return disjunction(both) if node.word in _NOT_EVERY_VALUE else conjunction(both)
    return distributed(ctx, [left, right], lambda two: _relation(ctx, node, *two))


def _alternatives(left: Expr, right: Expr) -> tuple[Expr, ...]:
    """The values in "n = 0, 1" and "n ≡ 0 or 1"."""
    if isinstance(right, Node) and right.head == Head.OR:
        return right.args
    several = len(items(left)) == 1 < len(items(right))
    return items(right) if several and not any(map(is_list, items(right))) else ()


def _with_sign(expr: Expr, *, plus: bool) -> Expr:
    match expr:
        case Node(Head.PLUS_MINUS, (value,)):
            return value if plus else replace(expr, head=Head.NEGATE)
        case Node(Head.PLUS_MINUS):
            return replace(expr, head=Head.ADD if plus else Head.SUBTRACT)
    return expr


def _relation(ctx: Context, node: Node, left: Expr, right: Expr) -> Term:
    word, span = node.word, node.span
    if word in _DENIALS:
        affirmed = replace(node, word=_DENIALS[word])
        match ctx.paying(lambda: _relation(ctx, affirmed, left, right)):
            case App("eq", two) if word == "≠":
                return prop("ne", *two)
            case statement:
                return prop("not", statement)
    match word:
        case "=" if len(node.args) == 2 and not _means_congruent(ctx, left, right):
            return _equation(ctx, left, right, span)
        case "=" | "≡":
            return _congruence(ctx, node, left, right)
        case "∣":
            return divides(ctx, ctx.term(left), ctx.term(right), span)
        case "∈":
            return membership(ctx, left, right, span)
        case "⊆" | "⊇":
            return inclusion(ctx, *((left, right) if word == "⊆" else (right, left)), span)
        case "⊂" | "⊃":  # textbooks differ on whether this is strict, and most do not mean it so
            ctx.guessed = True
            return inclusion(ctx, *((left, right) if word == "⊂" else (right, left)), span)
        case "⊥":
            return perpendicular(ctx, ctx.term(left), ctx.term(right), span)
        case "⪰" | "≻":
            return _definite(ctx, "psd" if word == "⪰" else "positive_definite", left, right, span)
        case "→":
            return tends_to(ctx, node, left, right)
    if word not in _ORDERS:
        raise Unclear(f"LeanSide does not know the relation {word}.", span)
    a, b = ctx.term(left), ctx.term(right)
    for term in (a, b):
        if (
            isinstance(term.type, Matrix)
            and not ctx.is_open(term)
            and (is_literal(b, 0) or a.type == b.type)
        ):
            raise Unclear(f"An inequality about {text(term)} may mean several things.", span)
    a, b = (as_number(ctx, term, span) for term in (a, b))
    return prop(_ORDERS[word], *alike(ctx, a, b, span, "compared"))


def _means_congruent(ctx: Context, left: Expr, right: Expr) -> bool:
    """ "n² = 1 mod 8" is a congruence, while "r = n mod 8" gives a remainder."""
    if not (isinstance(right, Node) and right.head == Head.MODULO):
        return False
    if isinstance(left, Number) or has_head(ungrouped(left), Head.MODULO):
        return False
    if isinstance(left, Name) and names_in(right.args[0]):
        ctx.guessed |= ctx.env.lookup(left.text) is not None
        return False
    return True


def _equation(ctx: Context, left: Expr, right: Expr, span: Span) -> Term:
    if is_limit(left) and right in INFINITIES and isinstance(left, Node):
        return tends_to(ctx, left, left, right)
    if isinstance(right, Node) and right.head == Head.SAID and right.word == "row":
        left, right = _naming_a_row(ctx, left, right)
    a, b = sides(ctx, left, right)
    if a.type == Pair(INT, INT) and b.type == INT and (both := arguments(a, "pair")):
        a = build("gcd", *both)  # (a, b) = 1
    if a.type in NUMBERS and b.type in NUMBERS:
        _infer_numbers(ctx, a, b)
        _infer_numbers(ctx, b, a)
    for value, other in ((a, b), (b, a)):
        if found := _stands_for(ctx, value, other, span):
            return found
    if a == b and has_head(right, *_NAMINGS) and isinstance(a.type, Matrix):
        return TRUE  # "A = [a_ij]" and "I is the identity" only give names
    if isinstance(a.type, Matrix) and is_literal(b, 1) and a.type.columns == to_integer(b):
        ctx.need(a, conventions.number_type(ctx.env, initial_of(a)))
        ctx.guessed, b = True, as_matrix(ctx, b, span)
    a, b = alike(ctx, a, b, span, "equal")
    if isinstance(a.type, Arrow):
        return equal_functions(ctx, a, b, span)
    return prop("iff" if a.type == PROP else "eq", a, b)


def _naming_a_row(ctx: Context, name: Expr, row: Node) -> tuple[Expr, Expr]:
    """Whether a_i or a_iᵀ is called the i-th row, a new a_i is a column like any other vector."""
    upright = Node(Head.TRANSPOSE, (row,), span=row.span)
    match name:
        case Node(Head.TRANSPOSE, (vector,)):
            return vector, upright
        case Node(Head.SUBSCRIPT, (Name(letter), _)) if not ctx.env.lookup(letter):
            ctx.guessed = True
            return name, upright
    return name, row


def _infer_numbers(ctx: Context, side: Term, other: Term) -> None:
    """A new letter is an integer or not, as the other side of its equation is."""
    if isinstance(other, Num) and other.type == INT:
        return
    reals = (REAL, Arrow(INT, REAL))
    unsettled = any(ctx.is_open(var) and var.type in reals for var in free_variables(other))
    if other.type == REAL and not unsettled:
        ctx.need(side, REAL)
    elif other.type == INT and not conventions.is_greek(initial_of(side)):
        if ctx.env.claim is not None:
            prefer_integers(ctx, side)
        elif initial_of(side) not in conventions.REAL_LETTERS:
            ctx.need(side, INT)


def _stands_for(ctx: Context, witness: Term, other: Term, span: Span) -> Term | None:
    """ "p = max S" says that p is the maximum of S, with no need to name the maximum first."""
    for position, (var, fact) in enumerate(ctx.owed):
        if (
            var is not None
            and var == witness
            and var.type == REAL
            and var not in free_variables(other)
        ):
            del ctx.owed[position]
            return build("apply", Lambda(var, fact), as_real(ctx, other, span))
    return None


def _congruence(ctx: Context, node: Node, left: Expr, right: Expr) -> Term:
    written = node.args[2] if len(node.args) == 3 else None
    match ungrouped(right):
        case Node(Head.MODULO, (value, modulus)) if written is None:
            right, written = value, modulus
    m = ctx.term(written) if written else _current_modulus(ctx, node.span)
    return congruent(ctx, ctx.term(left), ctx.term(right), m, node.span)


def _current_modulus(ctx: Context, span: Span) -> Term:
    for part in walk(ctx.whole):
        match part:
            case Node(Head.LINK, (_, _, modulus)):
                return ctx.term(modulus)
    env = ctx.env
    recent = filter(None, (env.previous, *reversed(env.facts), env.claim))
    parts = [part for fact in recent for part in subterms(fact) if isinstance(part, App)]
    moduli = [part.args[2] for part in parts if part.op == "congruent"]
    if not moduli:
        moduli, ctx.guessed = [part.args[0] for part in parts if part.op == "divides"], True
    moduli = [m for m in moduli if {*free_variables(m)} <= {*env.variables}]
    if not moduli:
        raise Unclear("Say which modulus this congruence is for, as in a ≡ b (mod m).", span)
    ctx.guessed |= len({*moduli}) > 1
    return moduli[0]


def integers(ctx: Context, terms: list[Term], span: Span) -> list[Term] | None:
    """The terms as integers, unless one is a real number such as a sum or a quotient."""
    for term in terms:
        prefer_integers(ctx, term)
    found = [whole for term in terms if (whole := to_integer(as_number(ctx, term, span)))]
    return found if len(found) == len(terms) else None


def multiple_plus(ctx: Context, value: Term, factor: Term, rest: Term | None, span: Span) -> Term:
    """That a real number is an integer multiple of `factor`, plus `rest`."""
    value, factor = as_real(ctx, value, span), as_real(ctx, factor, span)
    k = bound("k", INT, value, factor, *filter(None, [rest]), *ctx.env.variables)
    form = build("mul", factor, build("cast", k))
    return exists([k], prop("eq", value, build("add", form, to_real(rest)) if rest else form))


def divides(ctx: Context, a: Term, b: Term, span: Span) -> Term:
    whole = integers(ctx, [a, b], span)
    return prop("divides", *whole) if whole else multiple_plus(ctx, b, a, None, span)


def congruent(ctx: Context, a: Term, b: Term, modulus: Term, span: Span) -> Term:
    whole = integers(ctx, [a, b, modulus], span)
    return prop("congruent", *whole) if whole else multiple_plus(ctx, a, modulus, b, span)


def perpendicular(ctx: Context, a: Term, b: Term, span: Span) -> Term:
    a, b = (as_matrix(ctx, term, span, vector=True) for term in (a, b))
    return compared("eq", build("inner", *alike(ctx, a, b, span, "orthogonal")))


def _definite(ctx: Context, op: str, left: Expr, right: Expr, span: Span) -> Term:
    a, b = as_square(ctx, ctx.term(left), span), ctx.term(right)
    return prop(op, a if is_literal(b, 0) else build("sub", *alike(ctx, a, b, span, "compared")))


RULES: dict[Head, Rule] = {Head.CHAIN: _chain, Head.LINK: _link}
