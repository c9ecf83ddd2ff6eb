"""Where the step of an induction starts, and what it assumes and has to show."""

from dataclasses import replace

from leanside.notation.shapes import (
    arguments,
    is_bound,
    lower_bound,
    mentions,
    same,
    shifted,
)
from leanside.proof.terms import (
    INT,
    Term,
    Var,
    conjunction,
    conjuncts,
    free_variables,
    integer,
    prop,
)
from leanside.proof.tree import (
    Rule,
    Scope,
)
from leanside.proof.units import Unit
from leanside.scaffold.frames import Frame, Frames
from leanside.scaffold.meanings import Introduction


def starts_step(frames: Frames, found: Introduction) -> bool:
    """The first assumption of an induction about a general integer starts its step."""
    stack = frames.stack
    if not frames.induction or any(frame.rule is Rule.INDUCTION_STEP for frame in stack):
        return False
    done = any(isinstance(i, Scope) and i.rule is Rule.INDUCTION_STEP for i in frames.items())
    return not done and _step_variable(frames, found) is not None


def _step_variable(frames: Frames, found: Introduction) -> Var | None:
    assert frames.induction
    variable = frames.induction.variable
    integers = [var for var in found.variables if var.type is INT]
    if mentions(found.term, [variable]):
        return variable
    namesakes = [var for var in integers if var.name == variable.name]
    in_order = [var for var in free_variables(found.term) if var in integers]
    return next(iter([*namesakes, *in_order, *integers]), None)


def is_pin(frames: Frames, found: Introduction) -> bool:
    sides = arguments(found.term, "eq")
    return bool(frames.induction and sides and sides[0] == frames.induction.variable)


def open_step(frames: Frames, unit: Unit, found: Introduction) -> Introduction:
    induction, var = frames.induction, _step_variable(frames, found)
    assert induction and var
    if base := next((f for f in frames.innermost() if f.rule is Rule.BASE), None):
        frames.close_through(base)
    aims = [induction.at(shifted(var, 1)), induction.at(var)]
    frames.open(Frame(Rule.INDUCTION_STEP, aims, unit.sentence))
    if induction.start is None or var == induction.variable:
        return found
    # The range that k has by being an index, as in a_k, is not where the induction starts.
    ranges = [bound for bound in found.ranges if not mentions(bound, [var])]
    if lower_bound(var, [found.term]) is None:
        ranges.append(prop("le", integer(induction.start), var))
    return replace(found, ranges=tuple(ranges))


def note_hypothesis(frames: Frames, term: Term) -> None:
    """What the step assumes is not also what it has to show."""
    top = frames.top
    assumed = conjuncts(term)
    if len(top.aims) > 1 and any(same(part, top.aims[1]) for part in assumed):
        del top.aims[1]
    content = [part for part in assumed if not is_bound(part)]
    if content:
        frames.env = frames.env.focused(hypothesis=conjunction(content))
