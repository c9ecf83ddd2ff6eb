"""Real matrices and vectors: operations, norms and properties. Entries are counted from 1."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from leanside.notation.notions.notion import (
    ConditionKind,
    K,
    Level,
    M,
    N,
    Notion,
    SideCondition,
    between,
    bound,
    build,
)
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    Arrow,
    Lambda,
    Matrix,
    Num,
    Term,
    exists,
    for_all,
    implies,
    integer,
    prop,
)

_FIRST = integer(1)
_ZERO, _ONE = Num(Fraction(0), REAL), Num(Fraction(1), REAL)
_ANY, _SQUARE, _VECTOR = Matrix(M, N), Matrix(N, N), Matrix(N, _FIRST)


def _shape(a: Term) -> Matrix:
    assert isinstance(a.type, Matrix)
    return a.type


def _vector_like(a: Term) -> Matrix:
    return Matrix(_shape(a).columns, _FIRST)


def _index(index: Term, size: Term) -> Iterator[SideCondition]:
    if not index == size == _FIRST:
        yield SideCondition(ConditionKind.INDEX, between(_FIRST, index, size))


def _entry_exists(a: Term, i: Term, j: Term) -> Iterator[SideCondition]:
    yield from _index(i, _shape(a).rows)
    yield from _index(j, _shape(a).columns)


def _over_entries(op: str, x: Term, summand: Callable[[Term], Term]) -> Term:
    i = bound("i", INT, x)
    return build(op, _FIRST, _shape(x).rows, Lambda(i, summand(build("entry", x, i, _FIRST))))


def _absolute(entry: Term) -> Term:
    return build("abs", entry)


def _squared(entry: Term) -> Term:
    return build("pow", entry, integer(2))


def _frobenius(a: Term) -> Term:
    i, j = bound("i", INT, a), bound("j", INT, a)
    row = build("sum", _FIRST, _shape(a).columns, Lambda(j, _squared(build("entry", a, i, j))))
    return build("sqrt", build("sum", _FIRST, _shape(a).rows, Lambda(i, row)))


def _definite(a: Term, *, strictly: bool) -> Term:
    x = bound("x", _vector_like(a), a)
    form = build("scalar", build("matmul", build("matmul", build("transpose", x), a), x))
    if strictly:
        return for_all([x], prop("implies", _nonzero(x), prop("lt", _ZERO, form)))
    return for_all([x], prop("le", _ZERO, form))


def _nonzero(x: Term) -> Term:
    return prop("ne", x, build("zero_matrix", type=x.type))


def _inverses(a: Term, b: Term) -> Term:
    identity = build("identity", type=a.type)
    return prop("and", *(prop("eq", build("matmul", *two), identity) for two in ((a, b), (b, a))))


def _invertible(a: Term) -> Term:
    b = bound("B", a.type, a)
    return exists([b], _inverses(a, b))


def _diagonal(a: Term) -> Term:
    i, j = bound("i", INT, a), bound("j", INT, a)
    return for_all([i, j], implies([prop("ne", i, j)], prop("eq", build("entry", a, i, j), _ZERO)))


def _eigenpair(a: Term, value: Term, v: Term) -> Term:
    return prop("and", _nonzero(v), prop("eq", build("matmul", a, v), build("smul", value, v)))


def _eigenvalue(a: Term, value: Term) -> Term:
    v = bound("v", _vector_like(a), a, value)
    return exists([v], prop("eigenpair", a, value, v))


def _orthonormal(low: Term, high: Term, v: Term) -> Term:
    i, j = bound("i", INT, low, high, v), bound("j", INT, low, high, v)
    product = build("inner", build("apply", v, i), build("apply", v, j))
    expected = prop("eq", product, build("ite", prop("eq", i, j), _ONE, _ZERO))
    return for_all([i, j], implies([between(low, i, high), between(low, j, high)], expected))


def _norm(name: str, lean: str, mark: str, definition: Callable[[Term], Term]) -> Notion:
    shape = _ANY if name == "frobenius" else _VECTOR
    reading = "‖{0}‖" + mark
    return Notion(name, ((shape, REAL),), lean + " {0}", reading, Level.ATOM, definition=definition)


def _property(name: str, lean: str, words: str, definition: Callable[[Term], Term]) -> Notion:
    return Notion(
        name,
        ((_SQUARE, PROP),),
        lean + " {0}",
        "{0} is " + words,
        negated="{0} is not " + words,
        definition=definition,
    )


_CONSTRUCTIONS = (
    Notion("zero_matrix", ((_ANY,),), "0 : {type}", "0", Level.ATOM),
    Notion("identity", ((_SQUARE,),), "Mat.one {rows}", "I", Level.ATOM),
    Notion("ones", ((_VECTOR,),), "Mat.ones {rows}", "𝟏", Level.ATOM),
    Notion("basis", ((INT, _VECTOR),), "Mat.basis {rows} {0}", "e{0:lowered}", Level.ATOM),
    Notion(
        "of_entries",
        ((Arrow(INT, Arrow(INT, REAL)), _ANY),),
        "Mat.of {rows} {columns} {0}",
        "[{0}]",
        Level.ATOM,
    ),
    Notion(
        "of_columns",
        ((Arrow(INT, Matrix(M, _FIRST)), _ANY),),
        "Mat.ofColumns {rows} {columns} {0}",
        "[column {var}: {body}]",
        Level.ATOM,
    ),
    Notion(
        "diag",
        ((Arrow(INT, REAL), _SQUARE),),
        "Mat.diag {rows} {0}",
        "diag({body} for {var}=1..{rows})",
        Level.ATOM,
    ),
)

_OPERATIONS = (
    Notion(
        "entry",
        ((_ANY, INT, INT, REAL),),
        "Mat.get {0} {1} {2}",
        "{0:atom}_({1},{2})",
        Level.ATOM,
        conditions=_entry_exists,
    ),
    Notion(
        "column",
        ((_ANY, INT, Matrix(M, _FIRST)),),
        "Mat.column {0} {1}",
        "col{1:lowered}({0})",
        Level.ATOM,
        conditions=lambda a, j: _index(j, _shape(a).columns),
    ),
    Notion(
        "row",
        ((_ANY, INT, Matrix(_FIRST, N)),),
        "Mat.row {0} {1}",
        "row{1:lowered}({0})",
        Level.ATOM,
        conditions=lambda a, i: _index(i, _shape(a).rows),
    ),
    Notion("vec", ((_ANY, Matrix(K, _FIRST)),), "Mat.vec {0}", "vec({0})", Level.ATOM),
    Notion(
        "matmul",
        ((Matrix(M, K), Matrix(K, N), _ANY),),
        "Mat.mul {0} {1}",
        "{0:product}·{1:power}",
        Level.PRODUCT,
    ),
    Notion("smul", ((REAL, _ANY, _ANY),), "{0} • {1}", "{0:product}·{1:product}", Level.PRODUCT),
    Notion("transpose", ((_ANY, Matrix(N, M)),), "Mat.transpose {0}", "{0:atom}ᵀ", Level.POWER),
    Notion(
        "matpow",
        ((_SQUARE, INT, _SQUARE),),
        "Mat.pow {0} {1}",
        "{0:atom}{1:raised}",
        Level.POWER,
        conditions=lambda _, k: [SideCondition(ConditionKind.EXPONENT, prop("le", integer(0), k))],
    ),
    Notion(
        "inverse",
        ((_SQUARE, _SQUARE),),
        "Mat.inv {0}",
        "{0:atom}⁻¹",
        Level.POWER,
        conditions=lambda a: [SideCondition(ConditionKind.INVERTIBLE, prop("invertible", a))],
    ),
    Notion("trace", ((_SQUARE, REAL),), "Mat.trace {0}", "tr({0})", Level.ATOM),
    Notion("scalar", ((Matrix(_FIRST, _FIRST), REAL),), "Mat.trace {0}", "{0:atom}", Level.ATOM),
    Notion(
        "inner",
        ((_ANY, _ANY, REAL),),
        "Mat.inner {0} {1}",
        "⟨{0}, {1}⟩",
        Level.ATOM,
        definition=lambda a, b: build("trace", build("matmul", build("transpose", a), b)),
    ),
    _norm("norm1", "Mat.norm1", "₁", lambda x: _over_entries("sum", x, _absolute)),
    _norm("norm2", "Mat.norm2", "₂", lambda x: build("sqrt", _over_entries("sum", x, _squared))),
    _norm("norm_inf", "Mat.normInf", "∞", lambda x: _over_entries("maximum", x, _absolute)),
    _norm("frobenius", "Mat.frobenius", "_F", _frobenius),
)

_PROPERTIES = (
    _property(
        "symmetric", "Mat.Symmetric", "symmetric", lambda a: prop("eq", build("transpose", a), a)
    ),
    _property(
        "psd", "Mat.PosSemidef", "positive semidefinite", lambda a: _definite(a, strictly=False)
    ),
    _property(
        "positive_definite",
        "Mat.PosDef",
        "positive definite",
        lambda a: _definite(a, strictly=True),
    ),
    _property(
        "orthogonal", "Mat.Orthogonal", "orthogonal", lambda q: _inverses(build("transpose", q), q)
    ),
    _property("diagonal", "Mat.Diagonal", "diagonal", _diagonal),
    _property("invertible", "Mat.Invertible", "invertible", _invertible),
    Notion(
        "eigenpair",
        ((_SQUARE, REAL, _VECTOR, PROP),),
        "Mat.Eigenpair {0} {1} {2}",
        "{2} is an eigenvector of {0} with eigenvalue {1}",
        definition=_eigenpair,
    ),
    Notion(
        "eigenvalue",
        ((_SQUARE, REAL, PROP),),
        "Mat.Eigenvalue {0} {1}",
        "{1} is an eigenvalue of {0}",
        negated="{1} is not an eigenvalue of {0}",
        definition=_eigenvalue,
    ),
    Notion(
        "orthonormal",
        ((INT, INT, Arrow(INT, _VECTOR), PROP),),
        "Mat.Orthonormal {0} {1} {2}",
        "the vectors {body} for {var} from {0} to {1} are orthonormal",
        definition=_orthonormal,
    ),
)

ENTRIES = (*_CONSTRUCTIONS, *_OPERATIONS, *_PROPERTIES)
