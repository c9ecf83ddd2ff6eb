"""Reads the units that bring letters and assumptions into scope: let, suppose, case."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from leanside.notation.shapes import (
    arguments,
    at,
    binder,
    is_atom,
    is_bound,
    lower_bound,
    mentions,
    negation,
    opened,
    same,
    shifted,
)
from leanside.proof.expr import Expr, Head, Node
from leanside.proof.terms import (
    INT,
    PROP,
    TRUE,
    App,
    Lambda,
    Num,
    Term,
    Var,
    conjunction,
    conjuncts,
    free_variables,
    integer,
    prop,
    substitute,
)
from leanside.proof.tree import (
    Assume,
    Define,
    Fix,
    Have,
    Note,
    Obstacle,
    Obtain,
    Role,
    Rule,
    Scope,
    Theorem,
    Unread,
)
from leanside.proof.units import Cue, Move, Topic, Unit
from leanside.scaffold import purposes
from leanside.scaffold.elaborate import IllFormed, Unclear, spelled
from leanside.scaffold.frames import Frame, Frames
from leanside.scaffold.induction import Induction
from leanside.scaffold.meanings import Introduction, introduction, origin, subjects
from leanside.scaffold.purposes import Purpose


class Openings:
    def __init__(self, frames: Frames, theorem: Theorem, induction: Induction | None) -> None:
        self.frames = frames
        self.theorem = theorem
        self.induction = induction
        self.announced: Topic | None = None  # a method that the next assumption carries out

    def read(self, position: int, unit: Unit) -> None:
        self._close_rebound(unit)
        self._close_pinned(unit)
        found = self._tentative(unit)
        if not (found and (self._is_pin(found) or self._is_free_of_charge(unit, found))):
            purposes.close_alternatives(unit, found.term if found else TRUE, self.frames)
        found = self._meaning(unit)
        if self._is_pin(found) and self._pins_induction(position, unit, found):
            return
        if self._is_free_of_charge(unit, found):
            self.choose(position, unit, found)
        elif Cue.WLOG in unit.cues and (better := self._chosen_again(found)):
            self.choose(position, unit, better)
        else:
            self._suppose(position, unit, found)

    def is_inference(self, unit: Unit, units: Sequence[Unit]) -> bool:
        """Whether "A ⇒ B" says "A, so B": A is no case, no direction and no new letter."""
        found = self._tentative(unit) if Cue.ARROW in unit.cues else None
        if found is None or found.variables or self._is_pin(found):
            return False
        if purposes.for_direction(found.term, self.frames) or self.announced:
            return False
        if unit.evidence or Cue.THEREFORE in unit.cues:
            return True
        others = (u for u in units if u.move in (Move.SUPPOSE, Move.CASE) and u is not unit)
        rivalled = any(_left_side(u.consequent) == _left_side(unit.consequent) for u in others)
        simple = all(is_atom(side) for side in _operands(found.term))
        return not (rivalled or simple or purposes.denies_goal(found.term, self.frames))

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

    def choose(self, position: int, unit: Unit, found: Introduction) -> None:
        """Definitions, witnesses and restated hypotheses, none of which opens a scope."""
        frames = self.frames
        if early := self._premature_letter(unit, found):
            frames.add(Unread(Obstacle.DEPENDENT_CHOICE, early.name, unit=position))
            frames.env = found.env
            return
        shadowed = [frames.env.lookup(var.name) for var in found.variables]
        self._define(position, found)
        facts = origin(position, found)
        if found.variables:
            reuses = tuple(var for var in shadowed if var and Cue.WLOG not in unit.cues)
            frames.add(Obtain(found.variables, found.requirement, reuses, **facts))
        elif not found.definitions:
            role = Role.REPEAT if self._repeats(found.term) else Role.STEP
            frames.add(Have(found.term, role, **facts))
        elif found.term != TRUE or found.conditions:
            frames.add(Have(found.term, **facts))
        self._aim_with([*(var for var, _ in found.definitions), *found.variables])

    def _chosen_again(self, found: Introduction) -> Introduction | None:
        """After "√2 = a/b", "WLOG in lowest terms" asks for a better a and b."""
        top = self.frames.top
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

    def _define(self, position: int, found: Introduction) -> None:
        frames = self.frames
        frames.env = found.env
        for var, value in found.definitions:
            abbreviation = isinstance(value, Lambda) or not _is_letter(var)
            witness = any(at(part, "exists", [var]) for part in frames.top.aim_parts())
            frames.add(Define(var, value, abbreviation, witness, unit=position))
            if abbreviation:
                frames.env = frames.env.abbreviate(var, value)
            else:
                equation = prop("eq", var, value)
                frames.env = frames.env.knowing(equation).focused(previous=equation)

    def _aim_with(self, witnesses: list[Var]) -> None:
        """After "choose δ", a goal "there is δ with …" comes down to its body."""
        top = self.frames.top
        bodies = (at(part, "exists", witnesses) for part in list(top.aim_parts()) if witnesses)
        top.aims.extend(dict.fromkeys(body for body in bodies if body))

    def _premature_letter(self, unit: Unit, found: Introduction) -> Var | None:
        """A letter in "choose δ = …" that the goal only quantifies after δ."""
        sides = arguments(next(iter(conjuncts(found.term)), TRUE), "eq")
        if unit.move is not Move.LET or not sides or sides[0] not in found.variables:
            return None
        choice, *others = found.variables
        for part in self.frames.top.aim_parts():
            body = at(part, "exists", [choice]) if binder(opened(part), "exists") else None
            if body and others and any(at(p, "forall", others) for p in conjuncts(body)):
                return others[0]
        return None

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
        var = self.frames.env.lookup(spelled(name))
        if var is None:
            return bool(unit.names)
        if var in self.theorem.variables or any(var in f.fixed for f in self.frames.stack):
            return False
        redefined = any(isinstance(i, Define) and i.variable == var for i in self._items())
        return bool(unit.names) if not _is_equation(unit.consequent) else redefined

    def _items(self) -> list[object]:
        return [item for frame in self.frames.stack for item in frame.items]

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
            repeats = unit.move is not Move.CASE and self._repeats(found.term)
            return bool(found.definitions) or repeats or _rewrites(unit, found)
        if unit.move is not Move.LET or Cue.ARBITRARY in unit.cues:
            return False
        if found.definitions:
            return True
        top = self.frames.top
        if top.rule is Rule.CASE and top.assumption == TRUE and not top.argued:
            return False  # "Case 1. Let n = 2k."
        if self._is_induction_step(found) or self._serves_for_all(unit, found):
            return False
        if Cue.CHOSEN in unit.cues:
            return found.term != TRUE
        return not (found.term == TRUE or _only_bounds(found))

    def _repeats(self, term: Term) -> bool:
        in_step = any(frame.rule is Rule.INDUCTION_STEP for frame in self.frames.stack)
        return self.frames.is_given(term) or (not in_step and self.frames.is_known(term))

    def _serves_for_all(self, unit: Unit, found: Introduction) -> bool:
        left = arguments(next(iter(conjuncts(found.term)), TRUE), "eq")[:1]
        expresses = any(not mentions(side, found.variables) for side in left)
        if expresses or (Cue.CHOSEN in unit.cues and _is_equation(unit.consequent)):
            return False
        matched = purposes.for_arbitrary(found.variables, found.term, self.frames)
        return bool(matched) or purposes.ranges_over_optimum(found.variables, self.theorem)

    def _is_induction_step(self, found: Introduction) -> bool:
        """The first assumption of an induction about a general integer starts its step."""
        stack = self.frames.stack
        if not self.induction or any(frame.rule is Rule.INDUCTION_STEP for frame in stack):
            return False
        done = any(isinstance(i, Scope) and i.rule is Rule.INDUCTION_STEP for i in self._items())
        return not done and self._step_variable(found) is not None

    def _step_variable(self, found: Introduction) -> Var | None:
        assert self.induction
        variable = self.induction.variable
        integers = [var for var in found.variables if var.type is INT]
        if mentions(found.term, [variable]):
            return variable
        namesakes = [var for var in integers if var.name == variable.name]
        in_order = [var for var in free_variables(found.term) if var in integers]
        return next(iter([*namesakes, *in_order, *integers]), None)

    def _is_pin(self, found: Introduction) -> bool:
        sides = arguments(found.term, "eq")
        return bool(self.induction and sides and sides[0] == self.induction.variable)

    def _close_pinned(self, unit: Unit) -> None:
        """A base case ends at the next supposition, which must be read with n free again."""
        top = self.frames.top
        if top.rule is Rule.BASE and top.pinned and top.argued:
            about_n = top.pinned.name in map(spelled, self._names(unit))
            if unit.move is not Move.LET or about_n:
                self.frames.close()

    def _pins_induction(self, position: int, unit: Unit, found: Introduction) -> bool:
        """In an induction, "for n = 1" and "for n = k + 1" say what n stands for there."""
        assert self.induction
        frames, var, value = self.frames, self.induction.variable, arguments(found.term, "eq")[1]
        if isinstance(value, Num):
            if frames.top.rule is not Rule.BASE or frames.top.argued or frames.top.pinned:
                if frames.top.rule is Rule.BASE:
                    frames.close()
                frames.open(Frame(Rule.BASE, [self.induction.at(value)], unit.sentence))
            frames.top.aims = [self.induction.at(value)]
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
        frames, found = self.frames, found.supposed()
        if self._is_induction_step(found):
            found = self._open_step(unit, found)
        elif not self._continues_opening(unit, found):
            purpose = self._purpose(unit, found)
            frames.close_inside(purpose.serves)
            conditional = Cue.CONDITIONAL in unit.cues and unit.move is not Move.CASE
            frames.open(Frame(purpose.rule, purpose.aims, unit.sentence, conditional=conditional))
        for var in found.variables:
            frames.env = frames.env.declare(var)
        if found.variables:
            frames.add(Fix(found.variables, unit=position))
        if found.requirement != TRUE:
            frames.add(Assume(found.requirement, **origin(position, found)))
        elif not found.variables:
            frames.add(Note(unit=position))
        if frames.top.rule is Rule.INDUCTION_STEP:
            self._note_hypothesis(found.term)

    def _continues_opening(self, unit: Unit, found: Introduction) -> bool:
        """Whether it only adds to the assumptions just made, as in "suppose a and b"."""
        top = self.frames.top
        if top.rule is Rule.INDUCTION_STEP:
            return not top.argued and unit.move is not Move.CASE
        if top.rule in (None, Rule.PROOF, Rule.ARBITRARY, Rule.BASE) or top.argued:
            return False
        if top.rule is Rule.CASE and top.assumption == TRUE and not top.fixed:
            return True
        nested = unit.move is Move.CASE or Cue.FOR_CONTRADICTION in unit.cues
        nested |= purposes.denies_goal(found.term, self.frames)
        return top.sentence == unit.sentence and not nested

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
        if found.variables and unit.move is Move.LET:
            return Purpose(Rule.ARBITRARY, list(top.aims), top)
        rule = Rule.CASE if Cue.CONDITIONAL in unit.cues else Rule.SUPPOSITION
        return Purpose(rule, list(top.aims), top)

    def _open_step(self, unit: Unit, found: Introduction) -> Introduction:
        frames, induction, var = self.frames, self.induction, self._step_variable(found)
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

    def _note_hypothesis(self, term: Term) -> None:
        """What the step assumes is not also what it has to show."""
        top = self.frames.top
        assumed = conjuncts(term)
        if len(top.aims) > 1 and any(same(part, top.aims[1]) for part in assumed):
            del top.aims[1]
        content = [part for part in assumed if not is_bound(part)]
        if content:
            self.frames.env = self.frames.env.focused(hypothesis=conjunction(content))


def _is_letter(var: Var) -> bool:
    return var.name.lower() not in ("lhs", "rhs")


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


def _operands(statement: Term) -> Iterator[Term]:
    """What a statement is about, through its connectives."""
    for part in statement.args if isinstance(statement, App) else ():
        yield from _operands(part) if part.type is PROP else (part,)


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
