"""The reading of a term, in course notation and plain English.

    text(∀ i, 1 ≤ i ∧ i ≤ n → 0 ≤ entry(x, i, 1))  ==  "for every i from 1 to n, 0 ≤ xᵢ"

Each notion's wording is in the registry. This module adds brackets, and the few forms that span
several notions. Casts and the step from a 1×1 matrix to a number are not shown.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from leanside.notation.notions import NOTIONS, Level, bound, build
from leanside.notation.shapes import binder, mentions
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
    free_variables,
    implies,
    instantiate,
    integer,
    prop,
)

_RAISED = dict(zip("0123456789+−ijkmnr", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱʲᵏᵐⁿʳ", strict=True))
_LOWERED = dict(zip("0123456789+−aijklℓmnprst", "₀₁₂₃₄₅₆₇₈₉₊₋ₐᵢⱼₖₗₗₘₙₚᵣₛₜ", strict=True))
_ONE = integer(1)
# Factors that would run together, or change their meaning, without a dot between them.
_OPEN_ENDED = re.compile(r"(√[^ ()]*|[_^]\w+)$")
_RUNS_ON = re.compile(r"[\d√]|(tr|max|min|gcd|lcm|diag|C)\(|(col|row)[^a-z]")
_MOST_CELLS = 25


class _Phrase(NamedTuple):
    words: str
    level: Level = Level.ATOM

    def __format__(self, place: str) -> str:
        if place == "raised":
            return _script(self.words, _RAISED, "^")
        if place == "radicand":
            whole = self.level == Level.ATOM and not self.words.startswith("(")
            return self.words if whole else f"({self.words})"
        if place == "lowered":
            return _script(self.words, _LOWERED, "_")
        return f"({self.words})" if place and self.level < Level[place.upper()] else self.words


def text(term: Term) -> str:
    return _phrase(_told_apart(term)).words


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
        case App("mul" | "smul" | "matmul"):
            return _product(term)
        case App():
            special = _logical(term) or _indexed(term) or _set(term) or _restricted(term)
            return special or _worded(term, NOTIONS[term.op].reading)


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
    return _Phrase(template.format(*parts, **fields), NOTIONS[app.op].level)


def _product(app: App) -> _Phrase:
    first, second = app.args
    if app.op == "matmul" and first == second:
        return _Phrase(f"{_phrase(first):atom}²", Level.POWER)
    left = f"{_phrase(first):product}"
    right = f"{_phrase(second):{'power' if app.op == 'matmul' else 'product'}}"
    if _ends_in_scalar_product(first) and (app.op == "smul" or _ends_in_scalar_product(second)):
        left = f"({left})"
        right = f"({right})" if _ends_in_scalar_product(second) else right
    elif right[0].isdigit() and _phrase(second).level == Level.PRODUCT:
        right = f"({right})"
    repeated = (
        left[-1] == right[0] and left[-1].isalpha() and left[-1].islower() and app.op == "mul"
    )
    dotted = _OPEN_ENDED.search(left) or _RUNS_ON.match(right) or left in {"0", "1"} or repeated
    return _Phrase(left + ("·" if dotted else "") + right, Level.PRODUCT)


def _ends_in_scalar_product(term: Term) -> bool:
    """Whether a factor is like xᵀy, which would run into a vector that follows it."""
    match term:
        case App("mul", (_, last)):
            return _ends_in_scalar_product(last)
    return isinstance(term, App) and term.op == "scalar"


def _logical(app: App) -> _Phrase | None:
    match app:
        case App("cast" | "scalar", (inner,)):
            return _phrase(inner)
        case App("not", (App("exists", (Lambda(),)) as denied,)):
            return _existential(denied, "no")
        case App("not", (App(op) as denied,)) if NOTIONS[op].negated:
            return _worded(denied, NOTIONS[op].negated)
        case App("and", (App("le" | "lt", (_, a)) as low, App("le" | "lt", (b, c)) as high)) if (
            a == b
        ):
            sign = "≤" if high.op == "le" else "<"
            return _Phrase(f"{text(low)} {sign} {_phrase(c):sum}", Level.RELATION)
        case App("implies", (first, App("implies", (second, rest)))):
            return _phrase(prop("implies", prop("and", first, second), rest))
        case App("forall", (Lambda(),)):
            return _universal(app)
        case App("exists", (Lambda(),)):
            return _existential(app, "some")
    return None


def _existential(term: Term, how_many: str) -> _Phrase:
    variables = []
    while function := binder(term, "exists"):
        variables.append(function.var)
        term = function.body
    subjects, rest = _binders(variables, conjuncts(term))
    whom = f"{how_many} {' and '.join(subjects)}"
    words = f"for {whom}, {text(conjunction(rest))}" if rest else f"there is {whom}"
    return _Phrase(words, Level.QUANTIFIER)


def _universal(term: Term) -> _Phrase:
    """ "for every i from 1 to m and j from 1 to n, …"."""
    variables, premises = [], []
    while True:
        match term:
            case App("forall", (Lambda(var, body),)):
                variables.append(var)
                term = body
            case App("implies", (premise, rest)):
                premises += conjuncts(premise)
                term = rest
            case _:
                break
    subjects, premises = _binders(variables, premises)
    body = implies([conjunction(premises)] if premises else [], term)
    return _Phrase(f"for every {' and every '.join(subjects)}, {text(body)}", Level.QUANTIFIER)


def _binders(variables: list[Var], facts: list[Term]) -> tuple[list[str], list[Term]]:
    subjects = []
    for place, var in enumerate(variables):
        subject, facts = _binder(var, facts, variables[place + 1 :])
        subjects.append(subject)
    return subjects, facts


def _binder(var: Var, facts: list[Term], later: Sequence[Var]) -> tuple[str, list[Term]]:
    """A bound letter with its kind and bounds, as in "integer n ≥ 1", and the facts left over."""
    usable = [fact for fact in facts if {*later}.isdisjoint(free_variables(fact))]
    low, high = (next((f for f in usable if _limits(f, var, end)), None) for end in (0, 1))
    if var.type == INT and low and high and low.op == high.op == "le":
        span = f"{text(var)} from {text(low.args[0])} to {text(high.args[1])}"
        return span, [fact for fact in facts if fact not in (low, high)]
    if low and not high:
        least = low.args[low.args[0] == var]
        sign = "≥" if low.op in {"le", "ge"} else ">"
        return f"{declaration_text(var)} {sign} {text(least)}", [f for f in facts if f != low]
    return declaration_text(var), facts


def _limits(fact: Term, var: Var, end: int) -> TypeGuard[App]:
    """Whether a fact is a plain lower (0) or upper (1) bound of a variable."""
    if not (isinstance(fact, App) and fact.op in {"le", "lt", "ge", "gt"}):
        return False
    sides = fact.args if fact.op in {"le", "lt"} else fact.args[::-1]
    return sides[1 - end] == var and var not in free_variables(sides[end])


def _set(app: App) -> _Phrase | None:
    """{1, 2}, {2k : k ∈ ℤ} and {x ∈ ℝ : x > 0}."""
    match app:
        case App("set_of", (Lambda(var, body),)):
            pass
        case _:
            return None
    if body == prop("rational", var):
        return _Phrase("ℚ")
    if body == prop("le", integer(0), var):
        return _Phrase("ℕ")
    match body:
        case App("and", (App("le" | "lt", (a, x)) as low, App("le" | "lt", (y, b)) as high)):
            if x == y == var and var.type == REAL and not mentions(prop("eq", a, b), [var]):
                opening, closing = "[("[low.op == "lt"], "])"[high.op == "lt"]
                return _Phrase(f"{opening}{text(a)}, {text(b)}{closing}")
    if members := _members(var, body):
        return _Phrase("{" + ", ".join(map(text, members)) + "}")
    letters, inner = [], body
    while isinstance(inner, App) and inner.op == "exists" and isinstance(inner.args[0], Lambda):
        letters.append(inner.args[0].var)
        inner = inner.args[0].body
    *conditions, last = conjuncts(inner) or [inner]
    value = _members(var, last)
    if letters and len(value) == 1 and all(var not in free_variables(c) for c in conditions):
        placed = [c.args[0] for c in conditions if isinstance(c, App) and c.op == "member"]
        ranges = [f"{text(x)} ∈ {type_text(x.type)}" for x in letters if x not in placed]
        return _Phrase(f"{{{text(value[0])} : {', '.join([*ranges, *map(text, conditions)])}}}")
    return _Phrase(f"{{{text(var)} ∈ {type_text(var.type)} : {text(body)}}}")


def _members(var: Var, condition: Term) -> list[Term]:
    match condition:
        case App("eq", (same, member)) if same == var and var not in free_variables(member):
            return [member]
        case App("or", (first, rest)) if _members(var, first) and (others := _members(var, rest)):
            return [*_members(var, first), *others]
    return []


def _restricted(app: App) -> _Phrase | None:
    """∑(i=1..n, i ≠ k), rather than a summand that is sometimes 0."""
    match app:
        case App("sum", (low, high, Lambda(i, App("ite", (test, summand, Num(other)))))) if (
            not other
        ):
            over = f"{text(i)}={text(low)}..{text(high)}, {text(test)}"
            return _Phrase(f"∑({over}) {_phrase(summand):big}", Level.BIG)
    return None


def _told_apart(term: Term) -> Term:
    """The term with a prime on each bound letter that would be mistaken for another."""
    match term:
        case App(op, args, type_):
            return App(op, tuple(map(_told_apart, args)), type_)
        case Lambda(var, body):
            taken, name = {other.name for other in free_variables(term)}, var.name
            while name in taken:
                name += "'"
            if name == var.name:
                return Lambda(var, _told_apart(body))
            renamed = replace(var, name=name)
            return Lambda(renamed, _told_apart(instantiate(term, renamed)))
    return term


def _indexed(app: App) -> _Phrase | None:
    match app:
        case App("apply", (Var() as family, index)) if _is_family(family):
            return _Phrase(f"{text(family)}{_phrase(index):lowered}")
        case App("apply", (function, App("pair") as both)):
            return _Phrase(f"{_phrase(function):atom}{text(both)}")
        case App("entry", (matrix, row, column)) if isinstance(matrix.type, Matrix):
            indices = [text(row)] if matrix.type.columns == column == _ONE else None
            indices = indices or [text(row), text(column)]
            joined = ("" if all(len(index) == 1 for index in indices) else ",").join(indices)
            base = _phrase(matrix)
            plain = isinstance(matrix, Var) and "_" not in matrix.name
            return _Phrase((base.words if plain else f"({base.words})") + _lowered(joined))
        case App("of_entries", (function,), Matrix() as shape):
            return _Phrase(_entries(_as_lambda(function), shape))
        case App("diag", (Lambda(_, App("ite")) as function,), Matrix(Num(size))):
            listing = Lambda(function.var, Lambda(Var("#", INT), function.body))
            return _Phrase(f"diag{_entries(listing, Matrix(Num(size, INT), _ONE))}")
    return None


def _entries(function: Lambda, shape: Matrix) -> str:
    inner = _as_lambda(function.body)
    if isinstance(shape.rows, Num) and isinstance(shape.columns, Num):
        rows, columns = (range(1, int(size.value) + 1) for size in (shape.rows, shape.columns))
        if len(rows) * len(columns) <= _MOST_CELLS:
            cells = [", ".join(_cell(function, i, j) for j in columns) for i in rows]
            return f"({', '.join(cells)})" if len(columns) == 1 else f"[{'; '.join(cells)}]"
    if shape.columns == _ONE and not {function.var, inner.var} & {*free_variables(inner.body)}:
        return f"({text(inner.body)}, …, {text(inner.body)})"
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
    return indexed and var.name[0] not in "fghDPST"


def _as_lambda(function: Term) -> Lambda:
    if isinstance(function, Lambda):
        return function
    assert isinstance(function.type, Arrow)
    var = bound(_spare_letter(function), function.type.domain, function)
    return Lambda(var, build("apply", function, var))


def _spare_letter(function: Term) -> str:
    indexed = isinstance(function.type, Arrow) and function.type.domain == INT
    taken = {var.name for var in free_variables(function)}
    return next((letter for letter in ("nijk" if indexed else "xtsu") if letter not in taken), "_")


def _lowered(words: str) -> str:
    return _script(words, _LOWERED, "_")


def _script(words: str, small: dict[str, str], mark: str) -> str:
    tight = words.replace(" ", "")
    if all(char in small for char in tight):
        return "".join(small[char] for char in tight)
    return mark + (words if len(words) == 1 else f"({words})")
