"""The one printer that writes Lean.

    lean(the term "n is odd")  ==  "(Odd n_0)"

What it prints is a name or is bracketed, so it can stand anywhere. Binders and literals carry their
types. A student's letters reach Lean only through `identifier`.
"""

import string
from functools import lru_cache

from leanside.notation.notions import bound, build, spelling
from leanside.proof.goals import Goal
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
    carriers,
    free_variables,
    fresh,
    instantiate,
)

_LETTERS = frozenset(string.ascii_letters + "αβγδεζηθικμνξπρστυφχψωΓΔΘΛΞΦΨΩ")
_FOLLOWERS = _LETTERS | frozenset(string.digits + "_'")
_BASIC = {PROP: "Prop", INT: "Int", REAL: "ℝ"}


def identifier(var: Var) -> str:
    """The letter and its serial, as in `x_0`. No keyword or library name ends that way."""
    return f"{_escaped(var.name)}_{var.serial}".replace("-", "0")


def lean_type(type_: Type) -> str:
    match type_:
        case Basic():
            return _BASIC[type_]
        case Carrier(name):
            return f"{_escaped(name)}_type"
        case Matrix(rows, columns):
            return f"(Mat {lean(rows)} {lean(columns)})"
        case SetOf(element):
            return f"(Set {lean_type(element)})"
        case Arrow(domain, codomain):
            return f"({lean_type(domain)} → {lean_type(codomain)})"
        case Pair(first, second):
            return f"({lean_type(first)} × {lean_type(second)})"


@lru_cache(maxsize=1 << 10)
def lean(term: Term) -> str:
    match term:
        case Var():
            return identifier(term)
        case Num(value, type_):
            return f"({str(value).replace('/', ' / ')} : {lean_type(type_)})"
        case Lambda():
            return "(fun {var} => {body})".format(**_binding(term))
        case App("forall" | "exists", (predicate,)):
            return f"({spelling(term).format(**_binding(predicate))})"
        case App("pow", (base, exponent)):
            return f"({spelling(term).format(lean(base), natural=_natural(exponent))})"
        case App(_, args, type_):
            template = spelling(term)
            fields = _type_fields(type_) if _mentions_type(template) else {}
            return f"({template.format(*map(lean, args), **fields)})"


def closed(term: Term) -> str:
    """The statement, for all of the abstract sets that it mentions."""
    return "".join(f"∀ ({lean_type(each)} : Type), " for each in carriers(term)) + lean(term)


def intro_names(goal: Goal) -> list[str]:
    """What `intro` takes from `closed(goal.statement)`, before the hypotheses."""
    return [*map(lean_type, carriers(goal.statement)), *map(identifier, goal.variables)]


def _escaped(name: str) -> str:
    # `!` is legal in an identifier and is never kept as it is, so different names stay different.
    return "".join(
        char if char in (_FOLLOWERS if position else _LETTERS) else f"u!{ord(char):x}!"
        for position, char in enumerate(name)
    )


def _binding(function: Term) -> dict[str, str]:
    if not isinstance(function, Lambda):
        assert isinstance(function.type, Arrow)
        x = bound("x", function.type.domain, function)
        function = Lambda(x, build("apply", function, x))
    # Variables that differ only in type print alike, so the binder must not capture one.
    var = fresh(function.var, free_variables(function))
    body = function.body if var == function.var else instantiate(function, var)
    return {"var": f"({identifier(var)} : {lean_type(var.type)})", "body": lean(body)}


def _natural(exponent: Term) -> int:
    if not isinstance(exponent, Num) or exponent.value < 0 or exponent.value.denominator != 1:
        raise ValueError("`pow` takes a literal natural exponent; use `zpow` for others.")
    return int(exponent.value)


def _mentions_type(template: str) -> bool:
    return any(field in template for field in ("{type}", "{rows}", "{columns}", "{element}"))


def _type_fields(type_: Type) -> dict[str, str]:
    fields = {"type": lean_type(type_)}
    if isinstance(type_, Matrix):
        fields |= {"rows": lean(type_.rows), "columns": lean(type_.columns)}
    elif isinstance(type_, SetOf):
        fields["element"] = lean_type(type_.element)
    return fields
