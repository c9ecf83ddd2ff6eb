"""What is said in words of numbers: kinds, signs, parity and divisibility."""

from functools import partial, reduce
from itertools import chain, pairwise

from leanside.notation.notions import bound, build
from leanside.proof.expr import Head, Node, names_in, walk
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    REAL,
    TRUE,
    App,
    Arrow,
    Matrix,
    Term,
    Var,
    conjunction,
    exists,
    integer,
    prop,
    subterms,
)
from leanside.scaffold.elaborate.coercion import alike, as_integer, as_number
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.inference import Certainty
from leanside.scaffold.elaborate.plurals import each_pair
from leanside.scaffold.elaborate.ranges import ONE, shift
from leanside.scaffold.elaborate.relations import congruent, divides, integers, multiple_plus
from leanside.scaffold.elaborate.spaces import (
    INTEGERS,
    NATURALS,
    RATIONALS,
    REALS,
    belongs,
    compared,
)
from leanside.scaffold.elaborate.syntax import items
from leanside.scaffold.elaborate.vocabulary import phrase, says

_TWO = integer(2)


@says("integer")
def _integer(ctx: Context, span: Span, x: Term) -> Term:
    return belongs(ctx, x, INTEGERS, span)


@says("natural")
def _natural(ctx: Context, span: Span, x: Term) -> Term:
    return belongs(ctx, x, NATURALS, span)


@says("real")
def _real(ctx: Context, span: Span, x: Term) -> Term:
    """Also said of matrices and functions, so it gives way to any other declaration."""
    if (isinstance(x.type, Matrix | Arrow) and not ctx.is_open(x)) or _is_also_shaped(ctx, x):
        return TRUE
    return belongs(ctx, x, REALS, span)


def _is_also_shaped(ctx: Context, x: Term) -> bool:
    shaped = {"matrix", "square_matrix", "vector", "function", "eigenvector"}
    return isinstance(x, Var) and any(
        isinstance(part, Node) and part.word in shaped and x.name in names_in(part.args[0])
        for part in walk(ctx.whole)
    )


@says("rational")
def _rational(ctx: Context, span: Span, x: Term) -> Term:
    return belongs(ctx, x, RATIONALS, span)


@says("irrational")
def _irrational(ctx: Context, span: Span, x: Term) -> Term:
    return prop("not", _rational(ctx, span, x))


@says("index")
def _index(ctx: Context, span: Span, i: Term) -> Term:
    if isinstance(i, Var):
        ctx.indices.add(i)
    return _integer(ctx, span, i)


def _signed(op: str, ctx: Context, span: Span, x: Term) -> Term:
    if isinstance(x.type, Matrix) and x.type.rows != ONE and not ctx.is_open(x):
        raise Unclear("Only a number has a sign; say what holds of the entries.", span)
    return compared(op, as_number(ctx, x, span))


for _word, _op in {
    "positive": "gt",
    "negative": "lt",
    "nonnegative": "ge",
    "nonpositive": "le",
}.items():
    says(_word)(partial(_signed, _op))


@says("nonzero")
def _nonzero(ctx: Context, span: Span, x: Term) -> Term:
    return prop("ne", *alike(ctx, x, integer(0), span, "compared"))


def _parity(word: str, ctx: Context, span: Span, n: Term) -> Term:
    ctx.need(n, INT, Certainty.DECLARATION)
    if whole := integers(ctx, [n], span):
        return prop(word, *whole)
    return multiple_plus(ctx, n, _TWO, ONE if word == "odd" else None, span)


for _word in ("even", "odd"):
    says(_word)(partial(_parity, _word))


@says("prime")
def _prime(ctx: Context, span: Span, p: Term) -> Term:
    ctx.need(p, INT, Certainty.DECLARATION)
    return prop("prime", as_integer(ctx, p, span))


@says("composite")
def _composite(ctx: Context, span: Span, n: Term) -> Term:
    not_prime = prop("not", _prime(ctx, span, n))
    return conjunction([prop("lt", ONE, as_integer(ctx, n, span)), not_prime])


@says("perfect_square")
def _perfect_square(ctx: Context, span: Span, n: Term) -> Term:
    (n,) = integers(ctx, [n], span) or [n]
    k = bound("k", INT, n, *ctx.env.variables)
    return exists([k], prop("eq", *alike(ctx, n, build("pow", k, _TWO), span, "equal")))


@says("divides")
def _divides(ctx: Context, span: Span, a: Term, b: Term) -> Term:
    return divides(ctx, a, b, span)


@says("multiple")
def _multiple(ctx: Context, span: Span, a: Term, b: Term) -> Term:
    if not isinstance(b.type, Matrix):
        return divides(ctx, b, a, span)
    c = bound("c", REAL, a, b)
    return exists([c], prop("eq", *alike(ctx, a, build("smul", c, b), span, "equal")))


@says("congruent")
def _congruent(ctx: Context, span: Span, a: Term, b: Term, modulus: Term) -> Term:
    return congruent(ctx, a, b, modulus, span)


@says("remainder")
def _remainder(ctx: Context, span: Span, a: Term, modulus: Term) -> Term:
    return build("mod", as_integer(ctx, a, span), as_integer(ctx, modulus, span))


@phrase("the_modulus")
def _the_modulus(ctx: Context, node: Node) -> Term:
    """What a remainder is taken by, when only the problem says."""
    ctx.guessed = True
    for part in subterms(ctx.env.problem or TRUE):
        match part:
            case App("mod" | "congruent", (*_, modulus)) | App("divides", (modulus, _)):
                return modulus
    raise Unclear("Say what it is divided by.", node.span)


def _integers(ctx: Context, node: Node) -> list[Term]:
    written = [item for arg in node.args for item in items(arg)]
    if len(written) < 2:
        raise Unclear("This is said of two or more integers.", node.span)
    return [as_integer(ctx, ctx.term(item), item.span) for item in written]


@phrase("coprime")
def _coprime(ctx: Context, node: Node) -> Term:
    return prop("eq", reduce(partial(build, "gcd"), _integers(ctx, node)), ONE)


@phrase("same_parity")
def _same_parity(ctx: Context, node: Node) -> Term:
    return conjunction(prop("congruent", a, b, _TWO) for a, b in pairwise(_integers(ctx, node)))


@phrase("consecutive", "two_apart")
def _consecutive(ctx: Context, node: Node) -> Term:
    step = 1 if node.word == "consecutive" else 2
    return conjunction(prop("eq", b, shift(a, step)) for a, b in pairwise(_integers(ctx, node)))


@says("lowest_terms")
def _lowest_terms(ctx: Context, span: Span, fraction: Term) -> Term:
    """Said of a fraction, or of the number that was last set equal to one."""
    written = (p for p in walk(ctx.whole) if isinstance(p, Node) and p.head == Head.DIVIDE)
    candidates = chain([fraction], map(ctx.term, written), *map(subterms, ctx.env.facts[::-1]))
    for candidate in candidates:
        if isinstance(candidate, App) and candidate.op == "div":
            return prop(
                "eq", build("gcd", *(as_integer(ctx, x, span) for x in candidate.args)), ONE
            )
    raise Unclear("It is not clear which fraction is meant.", span)


@phrase("equal")
def _equal(ctx: Context, node: Node) -> Term:
    return each_pair(ctx, node, lambda a, b: Node(Head.LINK, (a, b), "=", node.span))


@phrase("distinct")
def _distinct(ctx: Context, node: Node) -> Term:
    return each_pair(ctx, node, lambda a, b: Node(Head.LINK, (a, b), "≠", node.span))
