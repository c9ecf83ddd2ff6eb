"""Reads the units that bring letters and assumptions into scope: let, suppose, case."""

from collections.abc import Sequence
from dataclasses import replace

from leanside.notation.shapes import (
    arguments,
    binder,
    is_app,
    is_atom,
    is_bound,
    mentions,
    negation,
    operands,
)
from leanside.proof.expr import Expr, Head, Node
from leanside.proof.terms import (
    INT,
    REAL,
    TRUE,
    Num,
    Term,
    Var,
    conjunction,
    conjuncts,
    free_variables,
)
from leanside.proof.tree import (
    Assume,
    Define,
    Fix,
    Note,
    Rule,
    Theorem,
)
from leanside.proof.units import Cue, Move, Topic, Unit
from leanside.scaffold import choices, purposes, steps
from leanside.scaffold.elaborate import IllFormed, Unclear, spelled
from leanside.scaffold.frames import Frame, Frames
from leanside.scaffold.meanings import Introduction, introduction, origin, subjects
from leanside.scaffold.purposes import Purpose


class Openings:
    def __init__(self, frames: Frames, theorem: Theorem) -> None:
        self.frames = frames
        self.theorem = theorem
        self.announced: Topic | None = None  # a method that the next assumption carries out

    def read(self, position: int, unit: Unit) -> None:
        self._close_rebound(unit)
        self._close_pinned(unit)
        found = self._tentative(unit)
        if not (
            found and (steps.is_pin(self.frames, found) or self._is_free_of_charge(unit, found))
        ):
            purposes.close_alternatives(unit, found.term if found else TRUE, self.frames)
        found = self._meaning(unit)
        if steps.is_pin(self.frames, found) and self._pins_induction(position, unit, found):
            return
        if self._is_free_of_charge(unit, found):
            choices.choose(self.frames, position, unit, found)
        elif Cue.WLOG in unit.cues and (better := choices.chosen_again(self.frames, found)):
            choices.choose(self.frames, position, unit, better)
        else:
            self._suppose(position, unit, found)

    def is_inference(self, unit: Unit, units: Sequence[Unit]) -> bool:
        """Whether "A ⇒ B" says "A, so B": A is no case, no direction and no new letter."""
        found = self._tentative(unit) if Cue.ARROW in unit.cues else None
        if found is None or found.variables or steps.is_pin(self.frames, found):
            return False
        if purposes.for_direction(found.term, self.frames) or self.announced:
            return False
        if unit.evidence or Cue.THEREFORE in unit.cues:
            return True
        others = (u for u in units if u.move in (Move.SUPPOSE, Move.CASE) and u is not unit)
        rivalled = any(_left_side(u.consequent) == _left_side(unit.consequent) for u in others)
        simple = all(is_atom(side) for side in operands(found.term))
        return not (rivalled or simple or purposes.denies_goal(found.term, self.frames))

    def is_apposition(self, unit: Unit, before: Unit) -> bool:
        """Whether it is a condition on a letter just fixed, as in "take any z, z ≠ 0"."""
        top = self.frames.top
        opens = before.move is Move.LET and before.sentence == unit.sentence == top.sentence
        plain = not (unit.cues or unit.evidence or unit.antecedents or top.argued)
        found = self._tentative(unit) if opens and plain else None
        if found is None or found.variables or not mentions(found.term, top.fixed):
            return False
        return is_app(found.term, "eq", "ne", "lt", "le", "gt", "ge")

    def narrow(self, position: int, unit: Unit) -> None:
        found = self._meaning(unit)
        self.frames.add(Assume(found.term, **origin(position, found)))

    def otherwise(self, position: int, unit: Unit, following: Unit | None) -> None:
        """A case with no assumption of its own: the next unit's, or else "none of the above"."""
        frames = self.frames
        purposes.close_alternatives(unit, TRUE, frames)
        earlier = frames.earlier_cases()
        supposes = following is not None and following.move in (Move.SUPPOSE, Move.LET)
        found = self._tentative(following) if following and supposes else None
        frames.open(Frame(Rule.CASE, list(frames.top.aims), unit.sentence))
        if earlier and (not supposes or (found and found.definitions)):
            frames.add(Assume(conjunction(map(negation, earlier)), unit=position))
        else:
            frames.add(Note(unit=position))

    def _meaning(self, unit: Unit) -> Introduction:
        defining = unit.move is Move.LET
        expr, env = unit.consequent, self.frames.env
        names = tuple(name for name in self._names(unit) if self._is_new(name, unit))
        if expr is None and not names:
            return Introduction((), (), (), TRUE, (), False, env)
        return introduction(expr, names, env, defining=defining)

    def _tentative(self, unit: Unit) -> Introduction | None:
        try:
            return self._meaning(unit)
        except (IllFormed, Unclear):
            return None

    def _names(self, unit: Unit) -> tuple[Expr, ...]:
        return unit.names or (subjects(unit.consequent) if unit.move is Move.LET else ())

    def _is_new(self, name: Expr, unit: Unit) -> bool:
        """ "Let x" makes a new x, unless x is the problem's or is being expressed, as in x = 2k."""
        match name:
            case Node(Head.JUXTAPOSE, (first, *_)) if self._is_number(first):
                return False  # k(k + 1) = 2j is about a product, and defines no function k
        var = self.frames.env.lookup(spelled(name))
        if var is None:
            return bool(unit.names)
        if var in self.theorem.variables or any(var in f.fixed for f in self.frames.stack):
            return False
        redefined = any(isinstance(i, Define) and i.variable == var for i in self.frames.items())
        return bool(unit.names) if not _is_equation(unit.consequent) else redefined

    def _is_number(self, name: Expr) -> bool:
        var = self.frames.env.lookup(spelled(name))
        return var is not None and var.type in (INT, REAL)

    def _close_rebound(self, unit: Unit) -> None:
        """ "Let x" ends an argument about an earlier arbitrary x."""
        if unit.move is not Move.LET or _is_equation(unit.consequent):
            return
        letters = set(map(spelled, self._names(unit)))
        for frame in list(self.frames.innermost()):
            inside = self.frames.stack[self.frames.stack.index(frame) :]
            if letters & {var.name for var in frame.fixed} and any(f.argued for f in inside):
                self.frames.close_through(frame)

    def _is_free_of_charge(self, unit: Unit, found: Introduction) -> bool:
        """Whether the unit defines, chooses or repeats, rather than supposes."""
        if not found.variables:
            repeats = unit.move is not Move.CASE and self.frames.repeats(found.term)
            repeats &= not self._turns_round(found.term)
            return bool(found.definitions) or repeats or _rewrites(unit, found)
        if unit.move is not Move.LET or Cue.ARBITRARY in unit.cues:
            return False
        if found.definitions:
            return True
        top = self.frames.top
        if top.rule is Rule.CASE and top.assumption == TRUE and not top.argued:
            return False  # "Case 1. Let n = 2k."
        if steps.starts_step(self.frames, found) or self._serves_for_all(unit, found):
            return False
        if Cue.CHOSEN in unit.cues:
            return found.term != TRUE
        if top.rule is Rule.PROOF and not top.argued and binder(top.aims[0], "forall"):
            return False  # it names what the statement calls "any two functions"
        return not (found.term == TRUE or _only_bounds(found))

    def _turns_round(self, term: Term) -> bool:
        """Whether what one direction has just reached is supposed, to start the other."""
        top = self.frames.top
        ended = top.rule is Rule.DIRECTION and top.finished and not self.frames.is_given(term)
        return ended and purposes.for_direction(term, self.frames) is not None

    def _serves_for_all(self, unit: Unit, found: Introduction) -> bool:
        left = arguments(next(iter(conjuncts(found.term)), TRUE), "eq")[:1]
        expresses = any(not mentions(side, found.variables) for side in left)
        if expresses or (Cue.CHOSEN in unit.cues and _is_equation(unit.consequent)):
            return False
        matched = purposes.for_arbitrary(found.variables, found.term, self.frames)
        return bool(matched) or purposes.ranges_over_optimum(found.variables, self.theorem)

    def _close_pinned(self, unit: Unit) -> None:
        """A base case ends at the next supposition, which must be read with n free again."""
        top = self.frames.top
        if top.rule is Rule.BASE and top.pinned and top.argued:
            about_n = top.pinned.name in map(spelled, self._names(unit))
            if unit.move is not Move.LET or about_n:
                self.frames.close()

    def _pins_induction(self, position: int, unit: Unit, found: Introduction) -> bool:
        """In an induction, "for n = 1" and "for n = k + 1" say what n stands for there."""
        frames, induction = self.frames, self.frames.induction
        assert induction
        var, value = induction.variable, arguments(found.term, "eq")[1]
        if isinstance(value, Num):
            if frames.top.rule is not Rule.BASE or frames.top.argued or frames.top.pinned:
                if frames.top.rule is Rule.BASE:
                    frames.close()
                frames.open(Frame(Rule.BASE, [induction.at(value)], unit.sentence))
            frames.top.aims = [induction.at(value)]
            frames.refocus()
        elif found.variables:
            self._suppose(position, unit, replace(found, term=TRUE))
        elif frames.top.rule is not Rule.INDUCTION_STEP:
            return False
        frames.top.pinned = var
        frames.add(Define(var, value, abbreviation=True, unit=position))
        frames.env = frames.env.abbreviate(var, value)
        return True

    def _suppose(self, position: int, unit: Unit, found: Introduction) -> None:
        frames, (found, dependent) = self.frames, found.supposed().without_formulas()
        if steps.starts_step(self.frames, found):
            found = steps.open_step(self.frames, unit, found)
        elif not self._continues_opening(unit, found):
            purpose = self._purpose(unit, found)
            frames.close_inside(purpose.serves)
            conditional = Cue.CONDITIONAL in unit.cues and unit.move is not Move.CASE
            frames.open(Frame(purpose.rule, purpose.aims, unit.sentence, conditional=conditional))
        frames.env = replace(frames.env, families=found.env.families)
        for var in found.variables:
            frames.env = frames.env.declare(var)
        if found.variables:
            frames.add(Fix(found.variables, unit=position))
        if found.requirement != TRUE:
            frames.add(Assume(found.requirement, **origin(position, found)))
        elif not found.variables:
            frames.add(Note(unit=position))
        choices.define(frames, position, dependent)
        if frames.top.rule is Rule.INDUCTION_STEP:
            steps.note_hypothesis(self.frames, found.term)

    def _continues_opening(self, unit: Unit, found: Introduction) -> bool:
        """Whether it only adds to the assumptions just made, as in "suppose a and b"."""
        top = self.frames.top
        if top.rule is Rule.INDUCTION_STEP:
            special = Cue.WLOG in unit.cues or self._restricts_given(found, top)
            return not (top.argued or special) and unit.move is not Move.CASE
        if top.rule in (None, Rule.PROOF, Rule.ARBITRARY, Rule.BASE) or top.argued:
            return False
        if top.rule is Rule.CASE and top.assumption == TRUE and not top.fixed:
            return True
        nested = unit.move is Move.CASE or Cue.FOR_CONTRADICTION in unit.cues
        nested |= purposes.denies_goal(found.term, self.frames)
        return top.sentence == unit.sentence and not nested

    def _restricts_given(self, found: Introduction, step: Frame) -> bool:
        """Whether it bounds a letter of the problem that the induction is not about."""
        letters = set(free_variables(found.term))
        own = {*step.fixed, *([self.frames.induction.variable] if self.frames.induction else [])}
        return is_bound(found.term) and not found.variables and letters.isdisjoint(own)

    def _purpose(self, unit: Unit, found: Introduction) -> Purpose:
        frames, top = self.frames, self.frames.top
        announced, self.announced = self.announced, None
        if unit.move is Move.CASE:
            return Purpose(Rule.CASE, list(top.aims), top)
        if Cue.FOR_CONTRADICTION in unit.cues or announced is Topic.CONTRADICTION:
            return purposes.for_contradiction(self.theorem, frames)
        if top.rule is Rule.DIRECTION and purposes.denies_goal(found.term, frames):
            return purposes.for_contradiction(self.theorem, frames)
        if found.variables and not _is_equation(unit.consequent):
            if purpose := purposes.for_arbitrary(found.variables, found.term, frames):
                return purpose
        elif purpose := purposes.for_direction(found.term, frames):
            return purpose
        if purposes.denies_goal(found.term, frames) or announced is Topic.CONTRAPOSITIVE:
            return purposes.for_contradiction(self.theorem, frames)
        is_any = unit.move is Move.LET or purposes.is_any_feasible(
            found.variables, found.term, self.theorem
        )
        if found.variables and is_any:
            return Purpose(Rule.ARBITRARY, list(top.aims), top)
        rule = Rule.CASE if Cue.CONDITIONAL in unit.cues else Rule.SUPPOSITION
        return Purpose(rule, list(top.aims), top)


def _is_equation(expr: Expr | None) -> bool:
    match expr:
        case Node(Head.CHAIN | Head.AND, (first, *_)):
            return _is_equation(first)
        case Node(Head.EXISTS, (_, condition, body)):
            return _is_equation(body) or _is_equation(condition)
        case Node(Head.LINK, _, "="):
            return True
    return False


def _left_side(expr: Expr | None) -> Expr | None:
    match expr:
        case Node(Head.CHAIN | Head.AND | Head.NOT, (first, *_)):
            return _left_side(first)
        case Node(Head.LINK | Head.SAID, (first, *_)):
            return first
    return expr


def _rewrites(unit: Unit, found: Introduction) -> bool:
    """ "Write x = ∑ xᵢeᵢ" claims something of known letters; "take x = 0" is a special case."""
    if unit.move is not Move.LET or unit.cues & {Cue.CONDITIONAL, Cue.WLOG}:
        return False
    equations = [arguments(part, "eq") for part in conjuncts(found.term)]
    return all(
        bool(sides) and (sides[0] == sides[1] or _is_general(sides[1], unit)) for sides in equations
    )


def _is_general(value: Term, unit: Unit) -> bool:
    sizes = free_variables(Var("", value.type))
    return Cue.CHOSEN in unit.cues and any(var not in sizes for var in free_variables(value))


def _only_bounds(found: Introduction) -> bool:
    """Whether all that is said is like "ε > 0" or "x ∈ A", which choose nothing."""
    return all(
        is_bound(part)
        or any(mentions(element, found.variables) for element in arguments(part, "member")[:1])
        for part in conjuncts(found.term)
    )
