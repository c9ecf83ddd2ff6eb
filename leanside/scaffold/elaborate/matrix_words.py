"""What is said in words of vectors and matrices."""

from functools import partial

from leanside.notation.notions import bound, build, unfold
from leanside.notation.optima import Optimum, first_optimum
from leanside.notation.shapes import arguments, is_app
from leanside.proof.expr import Expr, Head, Node, has_head, walk
from leanside.proof.span import Span
from leanside.proof.terms import (
    INT,
    REAL,
    TRUE,
    App,
    Arrow,
    Lambda,
    Matrix,
    Term,
    Var,
    conjunction,
    conjuncts,
    exists,
    for_all,
    free_variables,
    implies,
    instantiate,
    prop,
    subterms,
)
from leanside.scaffold.elaborate.coercion import (
    alike,
    as_integer,
    as_matrix,
    as_real,
    as_square,
    as_vector,
    described,
    fitted,
    shape_of,
)
from leanside.scaffold.elaborate.context import Context
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.inference import Certainty
from leanside.scaffold.elaborate.letters import indexed
from leanside.scaffold.elaborate.limits import unapplied
from leanside.scaffold.elaborate.plurals import Run, distributed, each_pair, family, the_matrix
from leanside.scaffold.elaborate.ranges import ONE, shift
from leanside.scaffold.elaborate.spaces import Space, belongs, compared, dimension
from leanside.scaffold.elaborate.syntax import (
    index_names,
    is_list,
    items,
    said_words,
    spelled,
    ungrouped,
)
from leanside.scaffold.elaborate.vocabulary import phrase, says

# Kinds


@phrase("matrix", "vector")
def _shaped(ctx: Context, node: Node) -> Term:
    subject, *written = node.args
    sizes = [dimension(ctx, ungrouped(size)) for size in written]

    def declare(row: list[Expr]) -> Term:
        term = ctx.term(row[0])
        if sizes:
            return belongs(ctx, term, Space(Matrix(*[*sizes, ONE][:2])), node.span)
        if node.word == "matrix":
            as_matrix(ctx, term, node.span)
        else:
            as_vector(ctx, term, node.span)
        return TRUE

    return distributed(ctx, [subject], declare)


@phrase("sized")
def _sized(ctx: Context, node: Node) -> Term:
    """ "Of size m × n"; "of size n" is said of a square matrix or of a vector."""
    subject, size = node.args
    if isinstance(size, Node) and size.head == Head.CROSS:
        return _shaped(ctx, Node(Head.SAID, (subject, *size.args), "matrix", node.span))
    if "vector" in said_words(ctx.whole):
        return _shaped(ctx, Node(Head.SAID, (subject, size), "vector", node.span))
    return _shaped(ctx, Node(Head.SAID, (subject, size, size), "matrix", node.span))


@phrase("same_shape")
def _same_shape(ctx: Context, node: Node) -> Term:
    first, *others = (as_matrix(ctx, ctx.term(each), each.span) for each in node.args)
    for other in others:
        alike(ctx, first, other, node.span, "of the same size")
    return TRUE


@says("square_matrix", "square")
def _square(ctx: Context, span: Span, a: Term) -> Term:
    as_square(ctx, a, span)
    return TRUE


# Properties


def _of_a_square(word: str, ctx: Context, span: Span, a: Term) -> Term:
    return prop(word, as_square(ctx, a, span))


for _word in ("symmetric", "psd", "positive_definite", "diagonal", "invertible"):
    says(_word)(partial(_of_a_square, _word))


@says("skew_symmetric")
def _skew(ctx: Context, span: Span, a: Term) -> Term:
    return prop("eq", build("transpose", as_square(ctx, a, span)), build("neg", a))


@says("idempotent")
def _idempotent(ctx: Context, span: Span, a: Term) -> Term:
    return prop("eq", build("matmul", as_square(ctx, a, span), a), a)


@says("unit_vector")
def _unit(ctx: Context, span: Span, x: Term) -> Term:
    return compared("eq", build("norm2", as_vector(ctx, x, span)), 1)


@says("orthonormal_columns")
def _orthonormal_columns(ctx: Context, span: Span, a: Term) -> Term:
    gram = build("matmul", build("transpose", as_matrix(ctx, a, span)), a)
    return prop("eq", gram, build("identity", type=gram.type))


def _matrices(ctx: Context, node: Node) -> list[Term]:
    """The subjects, if they are matrices rather than vectors."""
    written = [item for arg in node.args for item in items(arg)]
    if any(
        is_list(each) or index_names(each) or has_head(each, Head.SAID, Head.SET)
        for each in written
    ):
        return []
    terms = [as_matrix(ctx, ctx.term(each), each.span) for each in written]
    return terms if all(shape_of(term).columns != ONE for term in terms) else []


@phrase("orthogonal")
def _orthogonal(ctx: Context, node: Node) -> Term:
    if matrices := _matrices(ctx, node):
        return conjunction(_of_a_square("orthogonal", ctx, node.span, a) for a in matrices)
    return each_pair(ctx, node, lambda a, b: Node(Head.LINK, (a, b), "⊥", node.span))


@phrase("orthonormal", "orthonormal_basis")
def _orthonormal(ctx: Context, node: Node) -> Term:
    span, written = node.span, [item for arg in node.args for item in items(arg)]
    if matrices := _matrices(ctx, node):
        ctx.guessed = True  # some books mean "orthogonal" by it, and some only its columns
        return conjunction(_orthonormal_columns(ctx, span, a) for a in matrices)
    if len(written) > 1:
        units = distributed(
            ctx, [Node(Head.TUPLE, tuple(written))], lambda row: _unit(ctx, span, ctx.term(row[0]))
        )
        fact = conjunction([units, _orthogonal(ctx, node)])
        size, count = shape_of(ctx.term(written[0])).rows, shift(ONE, len(written) - 1)
    else:
        run = family(ctx, written[0])
        vectors = Lambda(run.function.var, as_vector(ctx, run.function.body, span))
        assert run.over.low and run.over.high
        fact = prop("orthonormal", run.over.low, run.over.high, unapplied(vectors))
        size, count = shape_of(vectors.body).rows, run.from_one()[1]
    if node.word == "orthonormal" or ctx.inference.equate(count, size):
        return fact
    return conjunction([fact, prop("eq", count, size)])


# Eigenvectors


@phrase("eigenvalue")
def _eigenvalue(ctx: Context, node: Node) -> Term:
    subject, *owner = node.args
    a = the_matrix(ctx, ctx.term(owner[0]) if owner else None, node.span)

    def one(row: list[Expr]) -> Term:
        ctx.need(value := ctx.term(row[0]), REAL)
        return prop("eigenvalue", a, as_real(ctx, value, node.span))

    if len(items(subject)) == 1 and is_list(items(subject)[0]):
        run = family(ctx, items(subject)[0])
        if ctx.inference.equate(run.from_one()[1], shape_of(a).rows):
            return _whole_spectrum(ctx, a, run, node.span)
    return distributed(ctx, [subject], one)


def _whole_spectrum(ctx: Context, a: Term, values: Run, span: Span) -> Term:
    """n eigenvalues of an n×n matrix are all of them, each as often as it occurs."""
    (i, value), (low, high) = (values.function.var, values.function.body), values.over
    assert low and high
    ctx.need(value, REAL)
    known = (part for fact in ctx.env.facts for part in conjuncts(fact))
    if prop("symmetric", a) not in known and "symmetric" not in said_words(ctx.whole):
        raise Unclear("LeanSide can list all the eigenvalues only of a symmetric matrix.", span)
    v = bound("v", Arrow(INT, Matrix(shape_of(a).rows, ONE)), a, value, *ctx.env.variables)
    pair = prop("eigenpair", a, as_real(ctx, value, span), build("apply", v, i))
    pairs = for_all([i], implies([values.over.holds(i)], pair))
    return exists([v], conjunction([prop("orthonormal", low, high, v), pairs]))


@phrase("largest_eigenvalue", "smallest_eigenvalue")
def _extreme_eigenvalue(ctx: Context, node: Node) -> Term:
    a = the_matrix(ctx, ctx.term(node.args[0]) if node.args else None, node.span)
    extreme = ctx.new_variable("μ", (node, node.span), lasting=True, type_=REAL)
    value = bound("λ", REAL, a)
    spectrum = build("set_of", Lambda(value, prop("eigenvalue", a, value)))
    op = "is_greatest" if node.word == "largest_eigenvalue" else "is_least"
    ctx.owed.append((extreme, prop(op, spectrum, extreme)))
    return extreme


@says("eigenvector")
def _eigenvector(
    ctx: Context, span: Span, v: Term, a: Term | None = None, value: Term | None = None
) -> Term:
    if a and a.type == REAL and not value and not ctx.is_open(a):  # "an eigenvector for λ"
        a, value = None, a
    a = the_matrix(ctx, a, span)
    shape = Matrix(shape_of(a).rows, ONE)
    ctx.need(v, shape, Certainty.DECLARATION)
    if not (vector := fitted(ctx, v, shape)):
        message = f"{described(a)} and {described(v)}, so it is not an eigenvector."
        raise ctx.clash(message, span, a, v)
    if value := value or _eigenvalue_at_hand(ctx, a, v):
        ctx.need(value, REAL)
        return prop("eigenpair", a, as_real(ctx, value, span), vector)
    some = bound("λ", REAL, a, v)
    return exists([some], prop("eigenpair", a, some, vector))


def _eigenvalue_at_hand(ctx: Context, a: Term, v: Term) -> Term | None:
    """After "λ is an eigenvalue of A", "let v be an eigenvector" means one for λ."""
    if not (isinstance(v, Var) and v.name in ctx.fresh):
        return None
    beside = (p for p in walk(ctx.whole) if isinstance(p, Node) and p.word == "eigenvalue")
    named = [ctx.statement(part) for part in beside if spelled(part.args[0])]
    facts = (part for fact in (*ctx.env.facts, *named) for part in conjuncts(fact))
    values = {pair[1] for fact in facts if (pair := arguments(fact, "eigenvalue"))[:1] == (a,)}
    return values.pop() if len(values) == 1 else None


# Things


@phrase("identity")
def _identity(ctx: Context, node: Node) -> Term:
    sizes = [dimension(ctx, written) for written in node.args]
    size = sizes[0] if sizes else ctx.new_shape(node.span, vector=True).rows
    return build("identity", type=Matrix(size, size))


@phrase("ones_vector")
def _ones(ctx: Context, node: Node) -> Term:
    return build("ones", type=ctx.new_shape(node.span, vector=True))


@says("standard_basis")
def _standard_basis(ctx: Context, span: Span, i: Term) -> Term:
    return build("basis", as_integer(ctx, i, span), type=ctx.new_shape(span, vector=True))


def _line(word: str, ctx: Context, span: Span, a: Term, i: Term) -> Term:
    return build(word, as_matrix(ctx, a, span), as_integer(ctx, i, span))


for _word in ("row", "column"):
    says(_word)(partial(_line, _word))


@phrase("entry")
def _entry(ctx: Context, node: Node) -> Term:
    owner, *places = node.args
    return indexed(ctx, as_matrix(ctx, ctx.term(owner), owner.span), places, node.span)


# Optimisation


def _at_point(ctx: Context, span: Span, point: Term) -> tuple[Optimum, Term]:
    """The maximum or minimum in the problem, and the point as one that it is taken over."""
    if (problem := first_optimum(ctx.env.facts)) is None:
        raise Unclear("It is not clear which constraints are meant; write them out.", span)
    belongs(ctx, point, Space(problem.point.type), span)
    return problem, alike(ctx, point, problem.point, span, "equal")[0]


@says("feasible")
def _feasible(ctx: Context, span: Span, point: Term) -> Term:
    problem, point = _at_point(ctx, span, point)
    return problem.feasible(point)


@phrase("objective")
def _objective(ctx: Context, node: Node) -> Term:
    problem, point = _at_point(ctx, node.span, ctx.term(node.args[0]))
    return problem.at(point)


@says("maximizer", "minimizer")
def _optimal(ctx: Context, span: Span, point: Term) -> Term:
    problem, point = _at_point(ctx, span, point)
    return conjunction([problem.feasible(point), prop("eq", problem.at(point), problem.value)])


@says("attains_max")
def _attains_max(ctx: Context, span: Span, place: Term) -> Term:
    """Of an index, that the maximum or ∞-norm last spoken of is its term; else of a point."""
    if isinstance(place.type, Matrix):
        return _optimal(ctx, span, place)
    recent = filter(None, (ctx.env.previous, *reversed(ctx.env.facts), ctx.env.claim))
    for part in (part for statement in recent for part in subterms(statement)):
        match unfold(part) if is_app(part, "norm_inf") else part:
            case App("maximum", (_, _, Lambda() as term)) if {*free_variables(part)} <= {
                *ctx.env.variables
            }:
                return prop("eq", instantiate(term, as_integer(ctx, place, span)), part)
    raise Unclear("It is not clear which maximum is meant.", span)
