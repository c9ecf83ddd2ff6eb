"""An instance as a student will read it: the values, and both sides of the relation that fails."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from leanside.notation.notions import build
from leanside.notation.shapes import is_app
from leanside.notation.to_text import text
from leanside.proof.goals import Counterexample, Goal
from leanside.proof.terms import (
    PROP,
    REAL,
    App,
    Arrow,
    Carrier,
    Matrix,
    SetOf,
    Term,
    Var,
    conjuncts,
    free_variables,
    prop,
    subterms,
    type_parts,
)
from leanside.prove.refute.domains import Environment, every_value, slot
from leanside.prove.refute.drawing import Vocabulary
from leanside.prove.refute.evaluator import value_of
from leanside.prove.refute.hunt import Instance
from leanside.prove.refute.limits import is_continuous, sequence_limit
from leanside.prove.refute.reasons import ByExpansion, ByParts, ByWitness, Verdict, reason
from leanside.prove.refute.script import essential
from leanside.prove.refute.solver import decide
from leanside.prove.refute.spelling import assignments, value_text
from leanside.prove.refute.surds import NoValueError
from leanside.prove.refute.values import FiniteSet, Value

_LIMIT = "the limit"
_RELATIONS = ("eq", "ne", "lt", "le", "gt", "ge", "subset")


def counterexample(instance: Instance) -> Counterexample:
    goal, values = essential(instance.goal), instance.values
    shown = [
        (
            carrier.name,
            value_text(FiniteSet(tuple(range(values[slot(carrier)]))), SetOf(carrier), {}),
        )
        for carrier in _mapped_sets(goal)
    ]
    evident = _evident_sizes(goal)
    for var in _bearing_on_claim(goal):
        if var not in evident:
            shown += assignments(var, values)
    failing, as_written, is_part = Verdict(goal.claim, False, values), True, False
    written = failing
    while not (as_written and _is_relation(failing.statement)):
        match reason(failing, instance.oracle):
            case ByWitness(var, failing):
                shown += assignments(var, failing.environment)
            case ByParts([*_, (_, part)]) if _has_one_culprit(failing):
                is_part |= as_written and is_app(failing.statement, "and")
                failing = part
            case ByExpansion(_, expanded) if _is_universal(expanded):
                failing, as_written = expanded, False
            case _:
                break
        written = failing if as_written else written
    # A relation from inside a definition has no left and right that the student would know.
    sides = _sides(written) if _is_relation(written.statement) else None
    part_text = text(written.statement) if is_part else ""
    workings = (
        () if sides else tuple(dict(_workings(written.statement, written.environment)).items())
    )
    return Counterexample(_told_apart(shown), sides, part_text, workings)


def _told_apart(shown: list[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """A letter that comes twice, as one from inside a definition may, is primed the second time."""
    values: dict[str, str] = {}
    for letter, value in shown:
        primed = (letter + "'" * primes for primes in count())
        values[next(name for name in primed if name not in values)] = value
    return tuple(values.items())


def _workings(statement: Term, environment: Environment) -> Iterator[tuple[str, str]]:
    """The value of each compound expression that the statement says something of."""
    match statement:
        case App("limit", (f, a, _)) if is_continuous(f):
            yield _LIMIT, value_text(value_of(build("apply", f, a), environment), REAL, environment)
        case App("converges", (s, _)) if (value := sequence_limit(s)) is not None:
            yield _LIMIT, value_text(value_of(value, environment), REAL, environment)
    for part in statement.args if isinstance(statement, App) else ():
        if part.type is PROP:
            yield from _workings(part, environment)
        elif isinstance(part, App) and not _is_evident(part):
            with suppress(NoValueError):
                yield text(part), value_text(_worked_out(part, environment), part.type, environment)


def _is_evident(term: App) -> bool:
    is_letter = term.op == "cast" and isinstance(term.args[0], Var)
    return is_letter or not term.args or not free_variables(term)


def _is_relation(statement: Term) -> bool:
    return isinstance(statement, App) and statement.op in _RELATIONS


def _has_one_culprit(verdict: Verdict) -> bool:
    return isinstance(verdict.statement, App) and verdict.statement.op in ("and", "implies")


def _is_universal(verdict: Verdict) -> bool:
    return isinstance(verdict.statement, App) and verdict.statement.op in ("forall", "and")


def _bearing_on_claim(goal: Goal) -> list[Var]:
    """The claim's letters, and then those that the hypotheses tie to them."""
    sizes = {size for var in goal.variables for size in free_variables(var)[:-1]}
    letters = list(free_variables(goal.claim))
    parts = [free_variables(part) for h in goal.hypotheses for part in conjuncts(h.term)]
    for letter in letters:  # which grows as it is walked
        if letter not in sizes:
            tied = (var for part in parts if letter in part for var in part)
            letters += [var for var in dict.fromkeys(tied) if var not in letters]
    return letters


def _mapped_sets(goal: Goal) -> list[Carrier]:
    """The abstract sets that have a name in the student's text: those that functions go between."""
    arrows = (var.type for var in goal.variables if isinstance(var.type, Arrow))
    ends = (end for arrow in arrows for end in (arrow.domain, arrow.codomain))
    return [end for end in dict.fromkeys(ends) if isinstance(end, Carrier)]


def _evident_sizes(goal: Goal) -> set[Var]:
    """Dimensions can be seen from the matrices, unless the claim calculates with them."""
    sizes = Vocabulary([*(h.term for h in goal.hypotheses), goal.claim]).dimension_variables
    parts = (p for p in subterms(goal.claim) if isinstance(p, App) and p.op == "cast")
    used = {var for part in parts for var in free_variables(part)}
    return set(sizes) - used if any(map(_has_shape, free_variables(goal.claim))) else set()


def _has_shape(var: Var) -> bool:
    return any(isinstance(part, Matrix) for part in type_parts(var.type))


def _sides(failing: Verdict) -> tuple[str, str] | None:
    assert isinstance(failing.statement, App)
    environment = failing.environment
    try:
        left, right = (
            value_text(_worked_out(side, environment), side.type, environment)
            for side in failing.statement.args
        )
    except NoValueError:
        return None
    return left, right


def _worked_out(side: Term, environment: Environment) -> Value:
    if not isinstance(side.type, SetOf) or isinstance(side, Var):
        return value_of(side, environment)
    candidates = every_value(side.type.element, environment)
    if candidates is None:
        raise NoValueError
    element = Var("element", side.type.element, serial=-1)
    belongs = prop("member", element, side)
    inside = (decide(value_of(belongs, {**environment, slot(element): x})) for x in candidates)
    return FiniteSet(tuple(x for x, holds in zip(candidates, inside, strict=True) if holds))
