"""Why a scope is opened, and which earlier scopes end there. Students mark neither."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from leanside.notation.optima import first_optimum
from leanside.notation.shapes import (
    about,
    among,
    arguments,
    at,
    binder,
    likeness,
    negation,
    parts,
    same,
    suppositions,
    without_premises,
)
from leanside.proof.terms import (
    FALSE,
    TRUE,
    App,
    Term,
    Var,
    conjunction,
    conjuncts,
    free_variables,
)
from leanside.proof.tree import Rule, Theorem
from leanside.proof.units import Cue, Move, Unit
from leanside.scaffold.frames import Frame, Frames


@dataclass(frozen=True, slots=True)
class Purpose:
    rule: Rule
    aims: list[Term]
    serves: Frame  # the frame whose goal the new scope works towards


def for_arbitrary(variables: Sequence[Var], term: Term, frames: Frames) -> Purpose | None:
    """New letters that stand for the "for all" of an open goal."""
    for frame in reversed(frames.stack):
        found = (at(part, "forall", variables) for part in frame.aim_parts())
        bodies = list(dict.fromkeys(body for body in found if body))
        if not bodies or not frames.can_leave_for(frame, term):
            continue
        if term != TRUE:
            closest = max(bodies, key=lambda b: likeness(term, conjunction(without_premises(b)[0])))
            bodies = [closest]
        return Purpose(Rule.ARBITRARY, bodies, frame)
    return None


def for_direction(term: Term, frames: Frames) -> Purpose | None:
    """An assumption that is the "if" of an open goal, or the denial of its "then"."""
    for frame in reversed(frames.stack):
        for aim in frame.aims:
            for allowed, remainder in suppositions(aim):
                # "Suppose A but not B" starts the direction from A to B.
                denying = conjunction([allowed, negation(remainder)])
                if among(term, (allowed, denying)) and frames.can_leave_for(frame, term):
                    return Purpose(Rule.DIRECTION, [remainder], frame)
    return None


def denies_goal(term: Term, frames: Frames) -> bool:
    return frames.top.aims_at(negation(term))


def for_contradiction(theorem: Theorem, frames: Frames) -> Purpose:
    """To deny a hypothesis will do as well, which is how a contrapositive proof ends."""
    return Purpose(Rule.CONTRADICTION, [FALSE, *map(negation, theorem.antecedents)], frames.top)


def close_alternatives(unit: Unit, term: Term, frames: Frames) -> None:
    """Close the scopes that an assumption replaces rather than adds to."""
    if unit.move is Move.CASE:
        _close_earlier_case(term, frames)
        return
    while (top := frames.top) is not frames.stack[0] and top.rule and top.argued:
        if not (top.finished or (Cue.FOR_CONTRADICTION not in unit.cues and _gives_way(top, term))):
            return
        frames.close()
        if top.rule is Rule.CASE:
            return


def _gives_way(frame: Frame, term: Term) -> bool:
    if frame.rule is Rule.BASE or (frame.rule is Rule.CASE and frame.conditional):
        return True
    return frame.rule is Rule.SUPPOSITION and _rivals(frame.assumption, term)


def _rivals(first: Term, second: Term) -> bool:
    """Whether two assumptions say different things of one subject."""
    if not (isinstance(first, App) and isinstance(second, App) and first.args and second.args):
        return False
    return same(first, negation(second)) or first.args[0] == second.args[0]


def _close_earlier_case(term: Term, frames: Frames) -> None:
    cases = list(_cases_in_part(frames))
    letters = set(free_variables(term))
    related = (case for case in cases if letters & set(free_variables(case.assumption)))
    earlier = next(related, None) or next((case for case in cases if case.argued), None)
    if earlier:
        frames.close_through(earlier)


def _cases_in_part(frames: Frames) -> Iterator[Frame]:
    for frame in frames.innermost():
        if frame.rule is None:
            break
        if frame.rule is Rule.CASE and not frame.conditional:
            yield frame
    if frames.top.rule is Rule.CASE:
        yield frames.top


def owner(term: Term, frames: Frames, *, final: bool) -> Frame | None:
    """The frame whose goal a claim states. A `final` claim is not part of a finished case."""
    owners = [frame for frame in reversed(frames.stack) if frame.aims_at(term)]
    if len(frames.stack) > 1 and _is_only_a_consequent(term, frames.stack[0]):
        owners = [frame for frame in owners if frame is not frames.stack[0]]
    if not owners:
        core = about(term, frames.env.variables)
        general = [frame for frame in frames.stack if core != term and frame.aims_at(core)]
        owners = general[:1]
    owners = [frame for frame in owners if frames.can_leave_for(frame, term)]
    while final and len(owners) > 1 and owners[0].finished:
        new = owners[0].reached and not among(term, owners[0].reached)
        if new or owners[0].rule in (Rule.DIRECTION, Rule.ARBITRARY):
            break
        del owners[0]
    return owners[0] if owners else None


def _is_only_a_consequent(term: Term, frame: Frame) -> bool:
    """Whether it is a side of an "iff", which is no goal once its supposition has ended."""
    sides = [side for aim in frame.aims for side in arguments(aim, "iff")]
    return not among(term, frame.aims) and any(among(term, parts(side)) for side in sides)


def settles(term: Term, frame: Frame) -> bool:
    """Whether `term` is the whole of a goal of the frame, or the last part of several."""
    goals = [without_premises(aim)[1] for aim in frame.aims]
    said = [term, *frame.reached]
    return among(term, goals) or any(all(among(p, said) for p in conjuncts(g)) for g in goals)


def ranges_over_optimum(variables: Sequence[Var], theorem: Theorem) -> bool:
    """Whether the letters could be a point of a set whose maximum or minimum is given."""
    for hypothesis in theorem.hypotheses:
        for part in conjuncts(hypothesis):
            points = arguments(part, "is_greatest", "is_least")[:1]
            condition = points and binder(points[0], "set_of")
            if condition and at(condition.body, "exists", variables):
                return True
    return False


def is_any_feasible(variables: Sequence[Var], term: Term, theorem: Theorem) -> bool:
    """Whether all that is supposed of a new letter is the constraints of such a maximum."""
    problem = first_optimum(theorem.hypotheses)
    return problem is not None and any(
        var.type == problem.point.type and same(term, problem.feasible(var)) for var in variables
    )
