"""Letters that cost nothing to introduce: definitions, and witnesses that must exist."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from leanside.notation.shapes import (
    arguments,
    at,
    binder,
    mentions,
    opened,
)
from leanside.proof.terms import (
    TRUE,
    Lambda,
    Term,
    Var,
    conjunction,
    conjuncts,
    prop,
    substitute,
)
from leanside.proof.tree import (
    Assume,
    Define,
    Have,
    Obstacle,
    Obtain,
    Role,
    Unread,
)
from leanside.proof.units import Cue, Move, Unit
from leanside.scaffold.frames import Frames
from leanside.scaffold.meanings import Introduction, origin


def choose(frames: Frames, position: int, unit: Unit, found: Introduction) -> None:
    """Definitions, witnesses and restated hypotheses, none of which opens a scope."""
    if early := _premature_letter(frames, unit, found):
        frames.add(Unread(Obstacle.DEPENDENT_CHOICE, early.name, unit=position))
        frames.env = found.env
        return
    shadowed = [frames.env.lookup(var.name) for var in found.variables]
    frames.env = found.env
    define(frames, position, found.definitions)
    facts = origin(position, found)
    if found.variables:
        reuses = tuple(var for var in shadowed if var and Cue.WLOG not in unit.cues)
        asked = next(_asked_of(found.variables, frames), None) if unit.move is Move.LET else None
        frames.add(Obtain(found.variables, found.requirement, reuses, asked, **facts))
    elif not found.definitions:
        role = Role.REPEAT if frames.repeats(found.term) else Role.STEP
        frames.add(Have(found.term, role, **facts))
    elif found.term != TRUE or found.conditions:
        frames.add(Have(found.term, **facts))
    witnesses = [*(var for var, _ in found.definitions), *found.variables]
    frames.top.aims.extend(dict.fromkeys(_asked_of(witnesses, frames)))


def chosen_again(frames: Frames, found: Introduction) -> Introduction | None:
    """After "√2 = a/b", "WLOG in lowest terms" asks for a better a and b."""
    top = frames.top
    letters = [var for var in top.own_variables if not mentions(top.aims[0], [var])]
    said = [item.term for item in top.items if isinstance(item, Obtain | Assume)]
    if found.variables or not mentions(found.term, letters):
        return None
    env, fresh = found.env, dict[Var, Term]()
    for var in letters:
        fresh[var] = new = replace(var, serial=env.serials[var.name])
        env = env.declare(new)
    term = conjunction([*(fact for fact in said if mentions(fact, letters)), found.term])
    variables = tuple(var for var in fresh.values() if isinstance(var, Var))
    return Introduction((), variables, (), substitute(term, fresh), (), found.guessed, env)


def define(frames: Frames, position: int, definitions: Sequence[tuple[Var, Term]]) -> None:
    for var, value in definitions:
        frames.env = frames.env.declare(var)
        abbreviation = isinstance(value, Lambda) or not _is_letter(var)
        asked = next(_asked_of([var], frames), None)
        frames.add(Define(var, value, abbreviation, asked, unit=position))
        if abbreviation:
            frames.env = frames.env.abbreviate(var, value)
        else:
            equation = prop("eq", var, value)
            frames.env = frames.env.knowing(equation).focused(previous=equation)


def _asked_of(witnesses: Sequence[Var], frames: Frames) -> Iterator[Term]:
    """After "choose δ", a goal "there is δ with …" comes down to its body."""
    for part in frames.top.aim_parts() if witnesses else ():
        if body := at(part, "exists", witnesses):
            yield body


def _premature_letter(frames: Frames, unit: Unit, found: Introduction) -> Var | None:
    """A letter in "choose δ = …" that the goal only quantifies after δ."""
    sides = arguments(next(iter(conjuncts(found.term)), TRUE), "eq")
    if unit.move is not Move.LET or not sides or sides[0] not in found.variables:
        return None
    choice, *others = found.variables
    for part in frames.top.aim_parts():
        body = at(part, "exists", [choice]) if binder(opened(part), "exists") else None
        if body and others and any(at(p, "forall", others) for p in conjuncts(body)):
            return others[0]
    return None


def _is_letter(var: Var) -> bool:
    return var.name.lower() not in ("lhs", "rhs")
