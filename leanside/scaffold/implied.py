"""Suppositions that go without saying. Each opens a scope, so each is still paid for.

(⇒) Write n = 2k …                     the direction's hypothesis
If x = 0 it is trivial. Now ‖x‖ > 0    that x is not 0
(b) …                                  the letters and hypotheses of part (b)
"""

from leanside.notation.shapes import arguments, binder, halves, negation, same, without_premises
from leanside.proof.expr import Head, Node
from leanside.proof.terms import Term
from leanside.proof.tree import Assume, Fix, Note, Rule, Scope
from leanside.proof.units import Cue, Topic, Unit
from leanside.scaffold.frames import Frame, Frames


def open_scopes(unit: Unit, frames: Frames, stated_goal: Term | None) -> None:
    """Called before a unit that claims something. `stated_goal` was announced just before it."""
    expr = unit.consequent
    if isinstance(expr, Node) and expr.head in (Head.IMPLIES, Head.IFF, Head.FOR_ALL):
        return
    direction = _headed_direction(frames) or (stated_goal and arguments(stated_goal, "implies"))
    if direction and not frames.is_known(direction[0]):
        frames.open(Frame(Rule.DIRECTION, [direction[1]]))
        frames.add(Assume(direction[0], unit=None))
    elif _leaves_lone_case(unit, frames):
        frames.close()
        assert frames.previous_case
        frames.open(Frame(Rule.CASE, list(frames.top.aims)))
        frames.add(Assume(negation(frames.previous_case), unit=None))


def _headed_direction(frames: Frames) -> tuple[Term, ...]:
    top = frames.top
    if top.rule is not None or top.topic not in (Topic.FORWARD, Topic.BACKWARD) or top.argued:
        return ()
    directions = [arguments(half, "implies") for half in halves(top.aims[0])]
    if len(directions) != 2 or not all(directions):
        return ()
    direction = directions[top.topic is Topic.BACKWARD]
    done = frames.previous_case and same(frames.previous_case, direction[0])
    return direction[::-1] if done else direction


def _leaves_lone_case(unit: Unit, frames: Frames) -> bool:
    """Whether a first "if" case was disposed of in a sentence, and the text now moves on."""
    top = frames.top
    if not (top.rule is Rule.CASE and top.conditional and top.finished):
        return False
    siblings = any(isinstance(item, Scope) for item in frames.stack[-2].items)
    moves_on = unit.sentence > top.sentence and not unit.cues & {Cue.THEREFORE, Cue.ALL_CASES}
    return moves_on and not siblings


def open_part(position: int, goal: Term, frames: Frames) -> None:
    frames.close_inside(frames.stack[0])
    frames.open(Frame(None, [goal], part=True))
    frames.add(Note(goal, unit=position))
    variables = []
    while function := binder(goal, "forall"):
        variables.append(function.var)
        frames.env, goal = frames.env.declare(function.var), function.body
    premises, conclusion = without_premises(goal)
    if variables or premises:
        frames.open(Frame(Rule.ARBITRARY if variables else Rule.DIRECTION, [conclusion], part=True))
        frames.add(Fix(tuple(variables), unit=None))
        for premise in premises:
            frames.add(Assume(premise, unit=None))
