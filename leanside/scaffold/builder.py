"""Walks the units in order and puts each into its scope."""

from collections.abc import Sequence

from leanside.notation.shapes import negation, same
from leanside.proof.expr import Expr, Head, Node
from leanside.proof.terms import FALSE, TRUE, Term, implies, integer
from leanside.proof.tree import Have, Note, Obstacle, Proof, Role, Rule, Scope, Unread
from leanside.proof.units import Cue, Move, Topic, Unit
from leanside.scaffold import choices, implied, points, purposes
from leanside.scaffold.cancelling import with_cancellation
from leanside.scaffold.chains import ends_joined
from leanside.scaffold.elaborate import Environment, IllFormed, Unclear, elaborate
from leanside.scaffold.frames import Frame, Frames
from leanside.scaffold.induction import find_induction, mentions_induction, under_quantifier
from leanside.scaffold.meanings import Claim, assertion, generalised, origin
from leanside.scaffold.openings import Openings
from leanside.scaffold.statement import Statement, Task
from leanside.scaffold.tasks import against_denial, settled

_OPENING_MOVES = (Move.SUPPOSE, Move.LET, Move.CASE)
_ASIDES = (Move.REMARK, Move.GOAL, Move.METHOD)


def build(statement: Statement, units: Sequence[Unit]) -> Proof:
    def read(trial: Statement) -> Proof:
        disproof = trial.task is Task.DISPROVE
        return _Builder(trial, against_denial(units) if disproof else tuple(units)).proof()

    return read(settled(statement, units, read))


class _Builder:
    def __init__(self, statement: Statement, units: tuple[Unit, ...]) -> None:
        self.theorem, self.units = statement.theorem, units
        self.method, self.parts = statement.method, dict(statement.parts)
        root = Frame(Rule.PROOF, [self.theorem.conclusion])
        self.frames = Frames(root, statement.env, self.theorem.hypotheses)
        if induction := find_induction(units, self.theorem):
            self.frames.induct(induction)
        self.openings = Openings(self.frames, self.theorem)
        self.labels: dict[str, Term] = {}
        self.chain: list[tuple[Expr, Have | None]] = []
        self.chain_env: Environment = statement.env
        self.stated_goal: Term | None = None  # until the next line that claims or supposes
        self.summed_up = -1  # the last sentence that said "in every case"

    def proof(self) -> Proof:
        for position, unit in enumerate(self.units):
            if self.chain and not self._inside_chain(position):
                self._end_chain()
            self._leave_contradiction(position)
            self._read(position, unit)
        self._end_chain()
        root = self.frames.stack[0]
        self.frames.close_inside(root)
        scope = Scope(Rule.PROOF, self.theorem.conclusion, tuple(root.items))
        inducts_on = self.frames.induction.variable if self.frames.induction else None
        return Proof(self.theorem, self.units, scope, inducts_on, self.method)

    def _read(self, position: int, unit: Unit) -> None:
        try:
            self._dispatch(position, unit)
        except IllFormed as error:
            self.frames.add(Unread(Obstacle.SHAPES, str(error), error.span, unit=position))
        except Unclear as error:
            self.frames.add(Unread(Obstacle.MEANING, str(error), error.span, unit=position))

    def _dispatch(self, position: int, unit: Unit) -> None:
        frames = self.frames
        match unit.move:
            case Move.ASSERT if self.openings.is_apposition(unit, self.units[position - 1]):
                self.openings.narrow(position, unit)
            case Move.ASSERT if unit.consequent:
                self._assert(position, unit, unit.consequent)
            case Move.SUPPOSE if unit.consequent and self.openings.is_inference(unit, self.units):
                self._assert(position, unit, unit.consequent)
            case Move.CASE if unit.consequent is None:
                following = (u for u in self.units[position + 1 :] if u.move not in _ASIDES)
                self.openings.otherwise(position, unit, next(following, None))
            case Move.SUPPOSE | Move.LET | Move.CASE:
                self._imply_openings(unit)
                self.openings.read(position, unit)
            case Move.GOAL if unit.consequent:
                self._state_goal(position, unit, unit.consequent)
            case Move.PART if unit.label in self.parts:
                implied.open_part(position, self.parts[unit.label], frames)
            case Move.PART:
                self._start_part(position, unit)
            case Move.UNREAD:
                frames.add(Unread(Obstacle.WORDING, unit.suggestion, unit.obstacle, unit=position))
            case _:
                self._note(position, unit)

    def _note(self, position: int, unit: Unit) -> None:
        frames = self.frames
        frames.add(Note(unit=position))
        if unit.move is Move.METHOD:
            self.openings.announced = unit.topic
        elif unit.move in (Move.CONCLUDE, Move.SIMILARLY):
            frames.top.finished = True
            if claim := next((frame for frame in frames.innermost() if frame.owed), None):
                frames.close_through(claim)

    # Claims

    def _assert(self, position: int, unit: Unit, expr: Expr) -> None:
        frames = self.frames
        if Cue.ALL_CASES in unit.cues and self.summed_up != unit.sentence:
            self.summed_up = unit.sentence
            if frames.top.rule is Rule.CASE:
                frames.close()
        self._imply_openings(unit)
        if Cue.CONTINUES_CHAIN not in unit.cues and Cue.REASON not in unit.cues:
            self._end_chain()
        if not self.chain:
            self.chain_env = frames.env
        if Cue.CONTINUES_CHAIN in unit.cues or self._continued(position):
            self.chain.append((expr, None))
        meaning = assertion(expr, frames.env)
        if not isinstance(meaning, Claim):
            choices.choose(frames, position, unit, meaning)
            return
        if Cue.CANCELS in unit.cues:
            meaning = with_cancellation(meaning, frames.items())
        line = self._have(position, meaning, leave=not self.chain and Cue.REASON not in unit.cues)
        if self.chain and self.chain[-1][0] is expr:
            self.chain[-1] = (expr, line)
        if unit.label:
            self.labels[unit.label] = meaning.term
            frames.env = frames.env.focused(labels=self.labels)

    def _have(self, position: int, claim: Claim, *, leave: bool) -> Have:
        frames, term = self.frames, claim.term
        role = Role.REPEAT if frames.is_given(term) and not self._ends_step(position) else Role.STEP
        if leave and role is Role.STEP:
            points.leave_point(term, frames)
        if term == FALSE:
            self._reach_contradiction(position)
        elif role is Role.STEP and self._states_aim(position, term, leave=leave):
            role = Role.AIM
        line = Have(term, role, **origin(position, claim))
        frames.add(line)
        if (owed := frames.top.owed) and same(term, owed.term):
            frames.close()
        return line

    def _ends_step(self, position: int) -> bool:
        """ "By induction, P(n)" is the conclusion, even where P(n) was the hypothesis."""
        return Cue.BY_INDUCTION in self.units[position].cues and self.frames.top.finished

    def _states_aim(self, position: int, term: Term, *, leave: bool) -> bool:
        """Whether the claim states a goal; if so, the scopes that led up to it end here."""
        frames = self.frames
        final = not any(unit.move in _OPENING_MOVES for unit in self.units[position:])
        frame = purposes.owner(term, frames, final=final)
        if frame is None or self._contradiction_follows(position):
            step = next((f for f in frames.innermost() if f.rule is Rule.INDUCTION_STEP), None)
            outer = step and frames.stack[frames.stack.index(step) - 1]
            concludes = Cue.BY_INDUCTION in self.units[position].cues
            if concludes and outer and frames.can_leave_for(outer, term):
                frames.close_inside(outer)
            return False
        if leave:
            frames.close_inside(frame)
        frame.reached.append(term)
        frame.finished |= purposes.settles(term, frame)
        frames.refocus()
        return True

    def _reach_contradiction(self, position: int) -> None:
        frames = self.frames
        if Cue.ALL_CASES in self.units[position].cues and frames.top.absurd:
            frames.close()
        supposing = (frame for frame in frames.innermost() if frame.assumption != TRUE)
        if frame := next(supposing, None):
            # Any other scope goes on to state its own conclusion.
            frame.absurd = frame.rule in (Rule.CONTRADICTION, Rule.CASE, Rule.SUPPOSITION)

    def _contradiction_follows(self, position: int) -> bool:
        """Whether a contradiction is declared later in this unit's sentence."""
        sentence = self.units[position].sentence
        rest = (unit for unit in self.units[position:] if unit.sentence == sentence)
        return any(_is_contradiction(unit) for unit in rest)

    def _leave_contradiction(self, position: int) -> None:
        frames, unit = self.frames, self.units[position]
        absurd = next((frame for frame in frames.innermost() if frame.absurd), None)
        if absurd is None or unit.move in (Move.REMARK, Move.CONCLUDE):
            return
        if unit.move is not Move.ASSERT or not self._contradiction_follows(position):
            frames.close_through(absurd)

    def _imply_openings(self, unit: Unit) -> None:
        stated, self.stated_goal = self.stated_goal, None
        if unit.move is Move.ASSERT or (Cue.CHOSEN in unit.cues and unit.move is Move.LET):
            implied.open_scopes(unit, self.frames, stated)
        if unit.move in (Move.ASSERT, Move.LET):
            points.replace_point(unit, self.frames)
            points.imply_point(unit, self.frames)

    # Chains

    def _continued(self, position: int) -> bool:
        """Whether a further link follows this unit, after any reasons given for that link."""
        if Cue.REASON in self.units[position].cues:
            following = self.units[position + 1 : position + 2]
            return any({Cue.REASON, Cue.CONTINUES_CHAIN} <= unit.cues for unit in following)
        return self._inside_chain(position + 1)

    def _inside_chain(self, position: int) -> bool:
        for unit in self.units[position:]:
            if Cue.CONTINUES_CHAIN in unit.cues:
                return True
            if Cue.REASON not in unit.cues and unit.move not in (Move.REMARK, Move.UNREAD):
                break
        return False

    def _end_chain(self) -> None:
        chain, self.chain = self.chain, []
        links = tuple(line for _, line in chain if line)
        joined = ends_joined([expr for expr, _ in chain]) if len(chain) > 1 else None
        if joined is None or len(links) < len(chain):
            return
        try:
            term = generalised(elaborate(joined, self.chain_env)).term
        except (IllFormed, Unclear):
            return
        self.frames.add(Have(term, Role.CHAIN, links, unit=None))
        self.frames.top.finished |= purposes.settles(term, self.frames.top)

    # Goals and headings

    def _state_goal(self, position: int, unit: Unit, expr: Expr) -> None:
        frames = self.frames
        asserts = bool(unit.cues & {Cue.SUFFICES, Cue.LEMMA})
        try:
            goal = generalised(elaborate(expr, frames.env))
        except (IllFormed, Unclear):
            if asserts:
                raise
            frames.add(Note(unit=position))
            return
        term = goal.term
        frame = purposes.owner(term, frames, final=False)
        if Cue.LEMMA in unit.cues and frame is None:
            owed = Have(term, **origin(position, goal))
            frames.open(Frame(None, [term], unit.sentence, owed=owed))
            self._announce(term)
            return
        if frame and frames.top.finished:
            frames.close_inside(frame)
        if Cue.SUFFICES in unit.cues and frame is None:
            reduction = implies([term], frames.top.aims[0])
            frames.add(Have(reduction, Role.REDUCTION, **origin(position, goal)))
        else:
            frames.add(Note(term, unit=position))
        if not frames.top.aims_at(term) and not same(negation(term), frames.top.aims[0]):
            frames.top.aims.append(term)
        frames.env = frames.env.focused(previous=term)
        self._announce(term)

    def _announce(self, goal: Term) -> None:
        """A goal "for all n" that is stated before any induction starts is what it is about."""
        self.stated_goal = goal
        rules = {scope.rule for scope in self.frames.top.items if isinstance(scope, Scope)}
        rules |= {frame.rule for frame in self.frames.stack if frame.rule}
        general = under_quantifier(goal) if mentions_induction(self.units) else None
        if general is None or rules & {Rule.BASE, Rule.INDUCTION_STEP}:
            return
        if not (
            self.frames.induction and same(self.frames.induction.at(general.variable), general.body)
        ):
            namesake = self.frames.env.lookup(general.variable.name)
            self.frames.induct(general.renamed(namesake))

    def _start_part(self, position: int, unit: Unit) -> None:
        frames = self.frames
        in_step = any(frame.rule is Rule.INDUCTION_STEP for frame in frames.stack)
        if not (in_step and unit.topic in (Topic.STEP, Topic.HYPOTHESIS)):
            self._close_part(unit.topic)
            frames.open(self._part(unit))
        frames.add(Note(unit=position))

    def _part(self, unit: Unit) -> Frame:
        aims = list(self.frames.top.aims)
        if unit.topic is not Topic.BASE or self.frames.induction is None:
            return Frame(None, aims, unit.sentence, unit.topic)
        if self.frames.induction.start is not None:
            aims = [self.frames.induction.at(integer(self.frames.induction.start))]
        return Frame(Rule.BASE, aims, unit.sentence, unit.topic)

    def _close_part(self, topic: Topic | None) -> None:
        """A heading ends the part before it; a "conversely" ends the direction before it."""
        frames = self.frames
        if frames.top.owed and not frames.top.argued:
            return
        headed = next((frame for frame in frames.innermost() if frame.topic), None)
        directed = (f for f in frames.stack if f.rule in (Rule.DIRECTION, Rule.ARBITRARY))
        if headed:
            frames.close_through(headed)
            if (headed.topic, topic) == (Topic.FORWARD, Topic.BACKWARD):
                return
        if topic is Topic.BACKWARD and (
            first := next((f for f in directed if f.assumption != TRUE), None)
        ):
            frames.close_through(first)
        while frames.top.rule not in (None, Rule.PROOF) and frames.top.argued:
            if not (frames.top.finished or topic is Topic.BACKWARD or frames.top.rule is Rule.BASE):
                break
            if frames.top.rule is Rule.ARBITRARY and frames.top.assumption == TRUE:
                break
            frames.close()


def _is_contradiction(unit: Unit) -> bool:
    return unit.move is Move.ASSERT and unit.consequent == Node(Head.SAID, word="false")
