"""Values written out: in Lean, to be confirmed, and in course notation, to be read."""

from collections.abc import Iterable, Iterator

from leanside.notation.notions import build
from leanside.notation.to_lean import lean
from leanside.notation.to_text import text
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    Arrow,
    Carrier,
    Matrix,
    Pair,
    SetOf,
    Type,
    Var,
    integer,
)
from leanside.prove.refute import surds
from leanside.prove.refute.domains import Environment, every_value, slot
from leanside.prove.refute.polynomials import Scalar, Unknown, known, terms_of
from leanside.prove.refute.recurrences import Recurrent
from leanside.prove.refute.surds import NoValueError, Number
from leanside.prove.refute.values import Formula, Grid, Table, Value


def lean_scalar(scalar: Scalar, type_: Type = REAL) -> str:
    """Unknowns are named as Lean knows them, so they are written as they are."""
    kind = "Int" if type_ == INT else "ℝ"
    products = []
    for monomial, coefficient in terms_of(scalar).items():
        if not all(isinstance(atom, Unknown) for atom in monomial):
            raise NoValueError
        for radicand, factor in surds.terms_of(coefficient):
            root = [f"Real.sqrt {radicand}"] if radicand > 1 else []
            products.append(" * ".join([f"({factor} : {kind})", *root, *monomial]))
    return f"({' + '.join(products)})"


def lean_value(value: Value, type_: Type, environment: Environment) -> str:
    """A Lean term for `value`, to be used where its type is expected."""

    def inner(part: Value, part_type: Type) -> str:
        return lean_value(part, part_type, environment)

    match type_:
        case Carrier():
            return f"({value} : Fin {environment[slot(type_)]})"
        case Matrix():
            rows = (_switch("j", enumerate(map(lean_scalar, row), 1)) for row in value.rows)
            return f"(Mat.of _ _ fun i j => {_switch('i', enumerate(rows, 1))})"
        case SetOf(element):
            options = " ∨ ".join(f"x = {inner(member, element)}" for member in value.elements)
            return f"(setOf fun x => {options or 'False'})"
        case Pair(first, second):
            return f"({inner(value[0], first)}, {inner(value[1], second)})"
        case Arrow() if isinstance(value, Formula):
            return lean(value.term)
        case Arrow() if isinstance(value, Recurrent):
            initial, (_, start, step) = inner(value.initial, type_), value.rule
            return f"(Evaluate.recur ({start}) {initial} {lean(step)})"
        case Arrow(domain, codomain):
            cases = [
                (inner(x, domain), inner(y, codomain))
                for x, y in _graph(value, domain, environment)
            ]
            return f"(fun x => {_switch('x', cases or [('', _default(codomain))])})"
    return str(value) if type_ == PROP else lean_scalar(value, type_)


def _switch(name: str, cases: Iterable[tuple[object, str]]) -> str:
    *earlier, (_, last) = cases
    return (
        "("
        + "".join(f"if {name} = {key} then {value} else " for key, value in earlier)
        + last
        + ")"
    )


def _default(type_: Type) -> str:
    match type_:
        case Arrow(_, codomain):
            return f"(fun _ => {_default(codomain)})"
        case Pair(first, second):
            return f"({_default(first)}, {_default(second)})"
        case SetOf():
            return "(Set.empty _)"
    return "True" if type_ == PROP else "0"


def _graph(function: Value, domain: Type, environment: Environment) -> list[tuple[Value, Value]]:
    """The function on all of a finite domain, and otherwise wherever it has been used."""
    arguments = every_value(domain, environment)
    if arguments is None:
        if not isinstance(function, Table):
            raise NoValueError
        arguments = sorted(function.entries) if domain == INT else list(function.entries)
    return [(argument, function(argument)) for argument in arguments]


def number_text(number: Number) -> str:
    parts = []
    for radicand, factor in surds.terms_of(number):
        top = str(factor.numerator)
        if radicand > 1:
            top = {"1": "", "-1": "-"}.get(top, top) + f"√{radicand}"
        parts.append(top if factor.denominator == 1 else f"{top}/{factor.denominator}")
    return " + ".join(parts).replace("+ -", "- ").replace("-", "−")


def value_text(value: Value, type_: Type, environment: Environment) -> str:
    """Elements of abstract sets are shown as 1, 2, 3."""

    def inner(part: Value, part_type: Type) -> str:
        return value_text(part, part_type, environment)

    match type_:
        case Carrier():
            return str(value + 1)
        case Matrix(_, columns):
            return _grid_text(value, vector=columns == integer(1))
        case SetOf(element):
            members = sorted(inner(member, element) for member in value.elements)
            return "{" + ", ".join(members) + "}" if members else "∅"
        case Pair(first, second):
            return f"({inner(value[0], first)}, {inner(value[1], second)})"
        case Arrow() if isinstance(value, Formula):
            return text(value.term)
        case Arrow(domain, codomain):
            graph = _graph(value, domain, environment)
            return (
                "{"
                + ", ".join(f"{inner(x, domain)} ↦ {inner(y, codomain)}" for x, y in graph)
                + "}"
            )
    return str(value).lower() if type_ == PROP else number_text(known(value))


def _grid_text(grid: Grid, *, vector: bool) -> str:
    rows = [", ".join(number_text(known(entry)) for entry in row) for row in grid.rows]
    return f"({', '.join(rows)})" if vector else f"[{'; '.join(rows)}]"


def assignments(var: Var, environment: Environment) -> Iterator[tuple[str, str]]:
    """The variable's letter and value. A family has a line for each member that is used."""
    value = environment[slot(var)]
    match var.type:
        case Arrow() if isinstance(value, Formula):
            yield text(build("apply", var, value.term.var)), text(value.term.body)
        case Arrow(domain, codomain) if domain in (INT, REAL):
            for argument, result in _graph(value, domain, environment):
                where = Var(number_text(argument), domain)
                yield text(build("apply", var, where)), value_text(result, codomain, environment)
        case _:
            yield text(var), value_text(value, var.type, environment)
