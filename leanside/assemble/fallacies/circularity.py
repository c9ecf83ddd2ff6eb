"""Where an open goal is assumed, offered as known, or taken as the line to start from.

Such a line is true, and the prover may verify it. What is wrong is its place in the argument.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from leanside.assemble.audit.leaps import Audit
from leanside.assemble.audit.relevance import carrying
from leanside.assemble.audit.steps import real_steps, says_something
from leanside.assemble.facts import Fact, assumed
from leanside.assemble.fallacies.argument import Argument
from leanside.assemble.findings import Finding
from leanside.assemble.places import citing
from leanside.assemble.reasoner import Reasoner
from leanside.notation.shapes import (
    among,
    binder,
    is_app,
    is_bound,
    opened,
    same,
    shifted,
    without_premises,
)
from leanside.proof.goals import Effort
from leanside.proof.terms import INT, Term, Var, conjuncts, free_variables, instantiate, substitute
from leanside.proof.tree import Assume, Have, Line, Obtain, Proof, Role, Rule, Scope, Theorem
from leanside.proof.units import Cue, Move


@dataclass(frozen=True, slots=True)
class Circles:
    argument: Argument

    @property
    def proof(self) -> Proof:
        return self.argument.proof

    @property
    def findings(self) -> Sequence[Finding]:
        return self.argument.findings

    @property
    def reasoner(self) -> Reasoner:
        return self.argument.reasoner

    def starting_points(self) -> Iterator[Line]:
        """The theorem, before anything has led to it, as the ground of further work.

        The lines that follow may happen to prove it backwards, so this holds for any proof.
        """
        if any(Cue.REVERSIBLE in unit.cues for unit in self.proof.units):
            return
        theorem = self.proof.theorem
        audit, goal = Audit(theorem, self.reasoner, self.findings), assumed(theorem.conclusion)
        for position, finding in enumerate(self.findings):
            line, fact = finding.line, finding.fact
            if not isinstance(line, Have) or line.unit is None or line.role is Role.REPEAT:
                continue
            argued = fact is not None and self._is_worked_for(fact)
            in_general = not argued and _includes(line.term, theorem, theorem.variables)
            if in_general or same(line.term, theorem.conclusion):
                offered = bool(self.argument.cues(line) & {Cue.KNOWN, Cue.REASON})
                built_on = self._is_built_on(position)
                if (offered and built_on) or (not argued and (offered or built_on)):
                    yield line
                return
            if argued:
                return
            leaps = fact and self._is_built_on(position) and audit.is_the_goal(fact, goal)
            if leaps and self._gives(theorem.conclusion, line.term):
                yield line
                return

    def disguised_reasons(self) -> Iterator[Line]:
        """The theorem, rearranged, given as the reason for a step when nothing has shown it."""
        goal = assumed(self.proof.theorem.conclusion)
        for position, finding in enumerate(self.findings):
            line, fact = finding.line, finding.fact
            if not (fact and fact.lemma and fact.lemma.effort and not fact.cites):
                continue
            offered = Cue.REASON in self.argument.cues(line) and self._is_built_on(position)
            pairs = ((goal, fact), (fact, goal))
            if offered and all(carrying(a.claim, [b], [], self.reasoner) for a, b in pairs):
                yield line

    def in_failed_proof(self) -> Iterator[Line]:
        """Lines that may be harmless in a proof that stands without them."""
        scopes = (s for s in self.proof.root.scopes() if s.rule is Rule.INDUCTION_STEP)
        steps = [scope.goal for scope in scopes if not _goes_two_ahead(scope)]
        goals = [self.proof.theorem.conclusion, *steps]
        for position, finding in enumerate(self.findings):
            line = finding.line
            if isinstance(line, Obtain) and self._unfolds_theorem(position):
                yield line
            if line.unit is None or not isinstance(line, Have | Assume):
                continue
            parts = [line.term, *conjuncts(line.term)]
            if isinstance(line, Assume):
                if any(among(part, steps) for part in parts) or self._supposes_theorem(line):
                    yield line
            elif any(among(p, goals) for p in parts) and self._is_offered_as_known(position):
                yield line

    def _supposes_theorem(self, line: Assume) -> bool:
        theorem = self.proof.theorem
        rule = next(scope.rule for scope in self.proof.root.scopes() if line in scope.items)
        if rule is Rule.INDUCTION_STEP:  # "assume that it holds for every n"
            general = (part for part in conjuncts(line.term) if is_app(part, "forall"))
            return any(self._is_whole_theorem(part) for part in general)
        if rule is not Rule.SUPPOSITION:
            return False
        if is_app(line.term, "forall") and self._is_whole_theorem(line.term):
            return True
        if among(theorem.conclusion, conjuncts(line.term)):
            return True
        pairs = ((line.term, theorem.conclusion), (theorem.conclusion, line.term))
        return all(self._gives(premise, claim) for premise, claim in pairs)

    def _is_whole_theorem(self, general: Term) -> bool:
        """Whether "for all n, …" is about the very n of the problem, and says all that is asked."""
        function, variable = binder(general, "forall"), self.proof.inducts_on
        named = function is not None and variable is not None and function.var.name == variable.name
        return named and self.argument.is_theorem(general)

    def _gives(self, premise: Term, claim: Term) -> bool:
        bounds = filter(is_bound, self.proof.theorem.hypotheses)
        offers = citing([*map(assumed, bounds), source := assumed(premise)])
        fact = self.reasoner.prove(claim, offers, Effort.IMMEDIATE)
        return fact is not None and source in fact.premises

    def _is_offered_as_known(self, position: int) -> bool:
        finding = self.findings[position]
        line, unit = finding.line, self.argument.unit(finding.line)
        if unit is None or (finding.fact and self._is_worked_for(finding.fact)):
            return False
        if any(u.sentence == unit.sentence and u.move is Move.GOAL for u in self.proof.units):
            return False  # it may be part of "we must show that …"
        cites_itself = any(each.name in ("hypothesis", "substitution") for each in unit.evidence)
        worked_on = any(
            _is_step(later.line) and Cue.REASON not in self.argument.cues(later.line)
            for later in self.findings[position + 1 :]
        )
        offered = bool(self.argument.cues(line) & {Cue.KNOWN, Cue.REASON})
        return offered or cites_itself or worked_on

    def _is_worked_for(self, fact: Fact) -> bool:
        """Whether it comes from the student's own steps, or from what a case supposes."""
        cases = (scope for scope in self.proof.root.scopes() if scope.rule is Rule.CASE)
        openings = {line for scope in cases for line in scope.items if isinstance(line, Assume)}
        in_case = any(premise.line in openings for premise in fact.premises)
        return in_case or bool(real_steps(fact, self.proof.theorem))

    def _unfolds_theorem(self, position: int) -> bool:
        """Whether the proof opens with the conclusion's definition, as "n = 2k" for "n is even"."""
        theorem, finding = self.proof.theorem, self.findings[position]
        if not (finding.claim and finding.fact) or real_steps(finding.fact, theorem):
            return False
        if any(isinstance(premise.line, Assume) for premise in finding.fact.premises):
            return False
        wanted = (theorem.conclusion, opened(theorem.conclusion))
        new = says_something(finding.claim, theorem.hypotheses)
        return new and not says_something(finding.claim, wanted) and self._is_built_on(position)

    def _is_built_on(self, position: int) -> bool:
        """Whether the next claim is drawn from this one, and is no statement of the goal."""
        source = self.findings[position].line
        later = (f.line for f in self.findings[position + 1 :] if isinstance(f.line, Have | Obtain))
        line = next((line for line in later if Cue.REASON not in self.argument.cues(line)), None)
        unit = line and self.argument.unit(line)
        if not (line and unit and _is_step(line)) or Cue.CONTINUES_CHAIN in unit.cues:
            return False
        return source.unit in unit.antecedents or Cue.THEREFORE in unit.cues or bool(unit.evidence)


def _includes(law: Term, theorem: Theorem, letters: Collection[Var]) -> bool:
    """Whether the law is the theorem, once some of `letters` are put in for those that it binds."""
    if same(law, theorem.conclusion):
        return True
    premises, body = without_premises(law)
    if premises:
        conditions = (part for premise in premises for part in conjuncts(premise))
        granted = all(among(part, theorem.hypotheses) for part in conditions)
        return granted and _includes(body, theorem, letters)
    function = binder(law, "forall")
    return function is not None and any(
        _includes(instantiate(function, var), theorem, {*letters} - {var})
        for var in letters
        if var.type == function.var.type
    )


def _goes_two_ahead(step: Scope) -> bool:
    """A step that ends at k + 2 may suppose the claim at k + 1."""
    letters = [var for var in free_variables(step.goal) if var.type is INT]
    claims = [line.term for line in step.lines() if isinstance(line, Have)]
    ahead = (substitute(step.goal, {var: shifted(var, 1)}) for var in letters)
    return any(among(goal, claims) for goal in ahead)


def _is_step(line: Line) -> bool:
    return isinstance(line, Obtain) or (isinstance(line, Have) and line.role is Role.STEP)
