"""The vector that a proof is about, which students seldom introduce or dismiss.

    WTS xᵀAx ≤ λ₁ whenever ‖x‖ = 1. Write x = ∑ cᵢvᵢ …      x is any vector with ‖x‖ = 1
    … so p* ≤ λ₁.                                           that x is done with
    Now take x = v₁.                                        and this is another

The supposition opens a scope like any other, so it shows in the reading and is paid for.
"""

from collections.abc import Iterator
from itertools import permutations

from leanside.notation.optima import first_optimum
from leanside.notation.shapes import arguments, is_app, mentions, peeled
from leanside.proof.expr import Expr
from leanside.proof.terms import (
    Matrix,
    Term,
    Var,
    conjunction,
    conjuncts,
    free_variables,
    substitute,
)
from leanside.proof.tree import Assume, Fix, Note, Rule
from leanside.proof.units import Cue, Move, Unit
from leanside.scaffold.elaborate import IllFormed, Typed, Unclear, elaborate, names_in, spelled
from leanside.scaffold.frames import Frame, Frames


def imply_point(unit: Unit, frames: Frames) -> None:
    """Bring in the vector of a goal or of the problem's maximum, if the unit takes it as known."""
    if unit.consequent is None:
        return
    for letter, condition, aims in _candidates(frames):
        is_new = letter.name in names_in(unit.consequent) and not frames.env.lookup(letter.name)
        if is_new and (point := _taken_as_known(letter, unit, unit.consequent, frames)):
            values = {letter: point}
            frames.open(Frame(Rule.ARBITRARY, [substitute(aim, values) for aim in aims]))
            frames.env = frames.env.declare(point)
            frames.add(Fix((point,), unit=None))
            frames.add(Assume(substitute(condition, values), unit=None))
            return


def _candidates(frames: Frames) -> Iterator[tuple[Var, Term, list[Term]]]:
    """Letters, each with what is required of it and what is then to be shown."""
    announced = [item.term for item in frames.top.items if isinstance(item, Note) and item.term]
    for aim in reversed([*frames.top.aims, *announced]):
        match peeled(aim):
            case [Var(_, Matrix()) as letter], [_, *_] as premises, conclusion:
                yield letter, conjunction(premises), [conclusion]
    if problem := first_optimum(frames.givens):
        yield problem.point, problem.constraints, frames.top.aims


def _taken_as_known(letter: Var, unit: Unit, expr: Expr, frames: Frames) -> Var | None:
    """The unit's own variable for the letter, unless the unit is there to introduce it."""
    typed = _tentative(expr, frames)
    point = typed and next((v for v in typed.unknowns if v.name == letter.name), None)
    if not (typed and point) or point.type != letter.type:
        return None
    sides = (pair for equation in _equations(typed.term) for pair in permutations(equation))
    values = [value for name, value in sides if name == point]
    if not all(mentions(v, typed.unknowns) and is_app(v, "sum", "matmul") for v in values):
        return None
    if unit.move is Move.ASSERT or values:
        return point
    defines_another = any(name in typed.unknowns for name, _ in _equations(typed.term))
    return point if defines_another and letter.name not in map(spelled, unit.names) else None


def leave_point(claim: Term, frames: Frames) -> None:
    """End the argument about an arbitrary vector, at a claim that sums it up."""
    top = frames.top
    if not _is_about_a_point(frames) or mentions(claim, top.own_variables):
        return
    problem = first_optimum(frames.givens)
    about_optimum = problem is not None and mentions(claim, free_variables(problem.value))
    if about_optimum or frames.stack[-2].aims_at(claim):
        frames.close()


def replace_point(unit: Unit, frames: Frames) -> None:
    """After an argument about an arbitrary x, "take x = v₁" names another vector."""
    if unit.move is not Move.LET or Cue.CHOSEN not in unit.cues or not unit.consequent:
        return
    top = frames.top
    typed = _tentative(unit.consequent, frames) if _is_about_a_point(frames) else None
    if typed is None or typed.unknowns or not first_optimum(frames.givens):
        return
    for name, value in _equations(typed.term):
        if name in top.fixed and not mentions(value, top.own_variables):
            frames.close()
            return


def _is_about_a_point(frames: Frames) -> bool:
    top = frames.top
    is_general = top.rule is Rule.ARBITRARY and top.argued and not top.part
    return is_general and any(isinstance(var.type, Matrix) for var in top.fixed)


def _equations(statement: Term) -> list[tuple[Term, ...]]:
    return [sides for part in conjuncts(statement) if (sides := arguments(part, "eq"))]


def _tentative(expr: Expr, frames: Frames) -> Typed | None:
    try:
        return elaborate(expr, frames.env)
    except (IllFormed, Unclear):
        return None
