"""What the registry knows about one notion, and the typed constructor that it gives rise to."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple, TypeVar, cast

from leanside.proof.terms import (
    App,
    Arrow,
    Carrier,
    Lambda,
    Matrix,
    Pair,
    SetOf,
    Term,
    Type,
    Var,
    free_variables,
    fresh,
    instantiate,
    prop,
)


class Level(IntEnum):
    """How tightly a reading binds. In a template, `{0:sum}` brackets anything looser than a sum."""

    QUANTIFIER = auto()
    IFF = auto()
    IMPLIES = auto()
    OR = auto()
    AND = auto()
    RELATION = auto()
    SUM = auto()
    BIG = auto()
    QUOTIENT = auto()
    PRODUCT = auto()
    POWER = auto()
    ATOM = auto()


class ConditionKind(StrEnum):
    DIVISOR = auto()
    ROOT = auto()
    INDEX = auto()
    EXPONENT = auto()
    INVERTIBLE = auto()
    CANCELLABLE = auto()
    NONEMPTY = auto()
    DOMAIN = auto()


class SideCondition(NamedTuple):
    """What must hold for an operation to mean what it does on paper."""

    kind: ConditionKind
    term: Term


# Placeholders for signatures: ALPHA, BETA and GAMMA match any type, and M, N and K any dimension.
ALPHA, BETA, GAMMA = Carrier("?α"), Carrier("?β"), Carrier("?γ")
M, N, K = (Var(name, ALPHA) for name in ("?m", "?n", "?k"))

Signature = tuple[Type, ...]  # the types of the arguments, then that of the result


@dataclass(frozen=True, slots=True)
class Notion:
    """One operation or property.

    Templates take the arguments as `{0}`, `{1}`…. A Lean template may also use the result's
    `{type}`, `{rows}`, `{columns}` or `{element}`; a reading may use the `{var}` and `{body}` of a
    last argument that is a function.
    """

    name: str
    signatures: tuple[Signature, ...]
    lean: str | tuple[str, ...]  # one spelling, or one for each signature
    reading: str
    level: Level = Level.RELATION
    negated: str = ""  # the reading of its negation
    definition: Callable[..., Term] | None = None
    conditions: Callable[..., Iterable[SideCondition]] | None = None


class TypeClashError(TypeError):
    """A notion was applied to arguments that fit none of its signatures."""


NOTIONS: dict[str, Notion] = {}


def register(*notions: Notion) -> None:
    for notion in notions:
        if NOTIONS.setdefault(notion.name, notion) is not notion:
            raise ValueError(f"There is already a notion called {notion.name!r}.")


def build(op: str, *args: Term, type: Type | None = None) -> Term:
    """Apply a notion. Pass `type` where the arguments leave it open, as for `identity`."""
    if op == "apply" and isinstance(args[0], Lambda) and args[0].var.type == args[1].type:
        return instantiate(args[0], args[1])
    for _, result in _fitting(NOTIONS[op], args, type):
        return App(op, args, result)
    raise TypeClashError(f"{op} does not apply to {[arg.type for arg in args]} (result: {type})")


def spelling(app: App) -> str:
    """The Lean template for this use of a notion."""
    notion = NOTIONS[app.op]
    if isinstance(notion.lean, str):
        return notion.lean
    for position, _ in _fitting(notion, app.args, None):
        return notion.lean[position]
    raise TypeClashError(f"{app.op} does not apply to {[arg.type for arg in app.args]}")


def unfold(app: Term) -> Term | None:
    """One step of the definition, if the term is a defined notion."""
    if isinstance(app, App) and (definition := NOTIONS[app.op].definition):
        return definition(*app.args)
    return None


def side_conditions(app: Term) -> tuple[SideCondition, ...]:
    """What the outermost operation needs of its arguments."""
    if isinstance(app, App) and (conditions := NOTIONS[app.op].conditions):
        return tuple(conditions(*app.args))
    return ()


def bound(name: str, type_: Type, *around: Term) -> Var:
    """A variable to bind, which captures nothing in the terms `around`."""
    return fresh(Var(name, type_), (var for term in around for var in free_variables(term)))


def between(low: Term, index: Term, high: Term) -> Term:
    return prop("and", prop("le", low, index), prop("le", index, high))


_Bindings = dict[Type | Term, Type | Term]
_Part = TypeVar("_Part", bound=Type | Term)


def _fitting(
    notion: Notion, args: tuple[Term, ...], result: Type | None
) -> Iterator[tuple[int, Type]]:
    for position, (*parameters, pattern) in enumerate(notion.signatures):
        bindings: _Bindings = {}
        if len(parameters) != len(args) or (result and not _match(pattern, result, bindings)):
            continue
        if all(_match(p, arg.type, bindings) for p, arg in zip(parameters, args, strict=True)):
            yield position, _filled(pattern, bindings)


def _match(pattern: Type | Term, actual: Type | Term, bindings: _Bindings) -> bool:
    if pattern in (ALPHA, BETA, GAMMA, M, N, K):
        return bindings.setdefault(pattern, actual) == actual
    if isinstance(pattern, Matrix | SetOf | Arrow | Pair) and type(pattern) is type(actual):
        return all(
            _match(getattr(pattern, part), getattr(actual, part), bindings)
            for part in pattern.__match_args__
        )
    return pattern == actual


def _filled(pattern: _Part, bindings: _Bindings) -> _Part:
    if pattern in (ALPHA, BETA, GAMMA, M, N, K):
        if pattern not in bindings:
            raise TypeClashError("The arguments leave the result open: pass `type`.")
        return cast("_Part", bindings[pattern])
    if isinstance(pattern, Matrix | SetOf | Arrow | Pair):
        parts = (_filled(getattr(pattern, part), bindings) for part in pattern.__match_args__)
        return cast("_Part", type(pattern)(*parts))
    return pattern
