"""The reading of a term, in course notation and plain English.

    text(∀ i, 1 ≤ i ∧ i ≤ n → 0 ≤ entry(x, i, 1))  ==  "for every i from 1 to n, 0 ≤ xᵢ"

Each notion's wording is in the registry. This module adds brackets, and the few forms that span
several notions. Casts and the step from a 1×1 matrix to a number are not shown.
"""

import re
from typing import NamedTuple

from leanside.notation.notions import NOTIONS, Level, bound, build
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Arrow,
    Basic,
    Carrier,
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
    instantiate,
    integer,
)

_RAISED = dict(zip("0123456789+−ijkmnr", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱʲᵏᵐⁿʳ", strict=True))
_LOWERED = dict(zip("0123456789+−ijklmnpr", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗₘₙₚᵣ", strict=True))
_ONE = integer(1)
# Factors that would run together, or change their meaning, without a dot between them.
_OPEN_ENDED = re.compile(r"(√[^ ()]*|[_^]\w+)$")
_RUNS_ON = re.compile(r"[\d√]|(tr|max|min|gcd|lcm|diag|C)\(")
_MOST_CELLS = 25


class _Phrase(NamedTuple):
    words: str
    level: Level = Level.ATOM

    def __format__(self, place: str) -> str:
        if place == "raised":
            return _script(self.words, _RAISED, "^")
        if place == "lowered":
            return _script(self.words, _LOWERED, "_")
        return f"({self.words})" if place and self.level < Level[place.upper()] else self.words


def text(term: Term) -> str:
    return _phrase(term).words


def type_text(type_: Type) -> str:
    """The set that a value of this type belongs to, such as ℝⁿ."""
    match type_:
        case Basic():
            return {INT: "ℤ", REAL: "ℝ", PROP: "{true, false}"}[type_]
        case Carrier(name):
            return name
        case Matrix(rows, columns):
            return f"ℝ{_phrase(rows):raised}" if columns == _ONE else f"ℝ^({shape_text(type_)})"
        case SetOf(element):
            return f"𝒫({type_text(element)})"
        case Arrow(domain, codomain):
            return f"({type_text(domain)} → {type_text(codomain)})"
        case Pair(first, second):
            return f"{type_text(first)} × {type_text(second)}"


def shape_text(shape: Matrix) -> str:
    return f"{_phrase(shape.rows):product}×{_phrase(shape.columns):product}"


def declaration_text(var: Var) -> str:
    """A variable with its kind, to follow "for every": "integer k", "x ∈ ℝⁿ"."""
    match var.type:
        case Basic():
            return f"{var.type.value} {text(var)}"
        case SetOf(element):
            return f"{text(var)} ⊆ {type_text(element)}"
        case Arrow(domain, codomain) if _is_family(var):
            return f"family {text(var)} in {type_text(codomain)}"
        case Arrow(domain, codomain):
            return f"{text(var)} : {type_text(domain)} → {type_text(codomain)}"
    return f"{text(var)} ∈ {type_text(var.type)}"


def _phrase(term: Term) -> _Phrase:
    match term:
        case Var(name):
            letter, _, subscript = name.partition("_")
            return _Phrase(letter + (_script(subscript, _LOWERED, "_") if subscript else ""))
        case Num(value):
            level = Level.ATOM if value.denominator == 1 else Level.QUOTIENT
            return _Phrase(str(value).replace("-", "−"), Level.SUM if value < 0 else level)
        case Lambda(var, body):
            return _Phrase(f"({text(var)} ↦ {text(body)})")
        case App():
            return _logical(term) or _indexed(term) or _worded(term, NOTIONS[term.op].reading)


def _worded(app: App, template: str) -> _Phrase:
    fields: dict[str, object] = {}
    if "{var}" in template:
        function = _as_lambda(next(arg for arg in app.args if isinstance(arg.type, Arrow)))
        fields = {"var": text(function.var), "body": _phrase(function.body)}
    if isinstance(app.type, Matrix):
        fields["rows"] = text(app.type.rows)
    elif isinstance(app.type, SetOf):
        fields["element"] = type_text(app.type.element)
    parts = [_phrase(arg) for arg in app.args]
    if app.op in {"mul", "smul", "matmul"}:
        left = f"{parts[0]:product}"
        right = f"{parts[1]:{'power' if app.op == 'matmul' else 'product'}}"
        dotted = _OPEN_ENDED.search(left) or _RUNS_ON.match(right)
        return _Phrase(left + ("·" if dotted else "") + right, Level.PRODUCT)
    return _Phrase(template.format(*parts, **fields), NOTIONS[app.op].level)


def _logical(app: App) -> _Phrase | None:
    match app:
        case App("cast" | "scalar", (inner,)):
            return _phrase(inner)
        case App("not", (App(op) as denied,)) if NOTIONS[op].negated:
            return _worded(denied, NOTIONS[op].negated)
        case App("and", (App("le" | "lt", (_, a)) as low, App("le" | "lt", (b, c)) as high)) if (
            a == b
        ):
            sign = "≤" if high.op == "le" else "<"
            return _Phrase(f"{text(low)} {sign} {_phrase(c):sum}", Level.RELATION)
        case App("forall", (Lambda(var, App("implies", (premise, rest))),)) if span := _span(
            var, premise
        ):
            return _Phrase(f"for every {text(var)} {span}, {text(rest)}", Level.QUANTIFIER)
        case App("forall", (Lambda(var, body),)):
            return _Phrase(f"for every {declaration_text(var)}, {text(body)}", Level.QUANTIFIER)
        case App("exists", (Lambda(var, body),)):
            return _existential(var, body)
    return None


def _existential(var: Var, body: Term) -> _Phrase:
    parts = conjuncts(body)
    if len(parts) > 1 and (span := _span(var, conjunction(parts[:2]))):
        subject, body = f"{text(var)} {span}", conjunction(parts[2:])
    else:
        subject = declaration_text(var)
    return _Phrase(f"for some {subject}, {text(body)}", Level.QUANTIFIER)


def _span(var: Var, premise: Term) -> str:
    match premise:
        case App("and", (App("le", (low, a)), App("le", (b, high)))) if a == b == var:
            return f"from {text(low)} to {text(high)}" if var.type == INT else ""
    return ""


def _indexed(app: App) -> _Phrase | None:
    match app:
        case App("apply", (Var() as family, index)) if _is_family(family):
            return _Phrase(f"{text(family)}{_phrase(index):lowered}")
        case App("entry", (matrix, row, column)) if isinstance(matrix.type, Matrix):
            indices = [text(row)] if matrix.type.columns == column == _ONE else None
            indices = indices or [text(row), text(column)]
            joined = ("" if all(len(index) == 1 for index in indices) else ",").join(indices)
            base = _phrase(matrix)
            plain = isinstance(matrix, Var) and "_" not in matrix.name
            return _Phrase((base.words if plain else f"({base.words})") + _lowered(joined))
        case App("of_entries", (function,), Matrix() as shape):
            return _Phrase(_entries(_as_lambda(function), shape))
    return None


def _entries(function: Lambda, shape: Matrix) -> str:
    inner = _as_lambda(function.body)
    if isinstance(shape.rows, Num) and isinstance(shape.columns, Num):
        rows, columns = (range(1, int(size.value) + 1) for size in (shape.rows, shape.columns))
        if len(rows) * len(columns) <= _MOST_CELLS:
            cells = [", ".join(_cell(function, i, j) for j in columns) for i in rows]
            return f"({', '.join(cells)})" if len(columns) == 1 else f"[{'; '.join(cells)}]"
    where = f"{text(function.var)}=1..{text(shape.rows)}"
    if shape.columns != _ONE:
        where += f", {text(inner.var)}=1..{text(shape.columns)}"
    return f"[{text(inner.body)} for {where}]"


def _cell(function: Lambda, row: int, column: int) -> str:
    value = instantiate(_as_lambda(instantiate(function, integer(row))), integer(column))
    while True:
        match value:
            case App("ite", (App("eq", (Num(a), Num(b))), then, otherwise)):
                value = then if a == b else otherwise
            case _:
                return text(value)


def _is_family(var: Var) -> bool:
    """Functions on the integers take subscripts, unless their letter is one kept for functions."""
    indexed = isinstance(var.type, Arrow) and var.type.domain == INT and var.type.codomain != PROP
    return indexed and var.name[0] not in "fgh" and not var.name[0].isupper()


def _as_lambda(function: Term) -> Lambda:
    if isinstance(function, Lambda):
        return function
    assert isinstance(function.type, Arrow)
    var = bound("i" if function.type.domain == INT else "x", function.type.domain, function)
    return Lambda(var, build("apply", function, var))


def _lowered(words: str) -> str:
    return _script(words, _LOWERED, "_")


def _script(words: str, small: dict[str, str], mark: str) -> str:
    tight = words.replace(" ", "")
    if all(char in small for char in tight):
        return "".join(small[char] for char in tight)
    return mark + (words if len(words) == 1 else f"({words})")
