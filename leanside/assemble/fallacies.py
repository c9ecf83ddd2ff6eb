"""Invalid moves that no single line shows: they appear only beside the whole argument."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from leanside.assemble.circularity import Circles
from leanside.assemble.findings import Fault, Finding, Flaw
from leanside.assemble.gaps import Gap, Lack
from leanside.assemble.reasoner import Reasoner
from leanside.notation.shapes import (
    about,
    among,
    arguments,
    binder,
    is_app,
    is_bound,
    negation,
    opened,
    same,
    without_premises,
)
from leanside.proof.goals import Effort
from leanside.proof.report import Status
from leanside.proof.terms import (
    FALSE,
    TRUE,
    conjunction,
    conjuncts,
    disjunction,
    free_variables,
    instantiate,
    prop,
    substitute,
)
from leanside.proof.tree import (
    Assume,
    Define,
    Have,
    Line,
    Note,
    Obtain,
    Proof,
    Role,
    Rule,
    Scope,
)
from leanside.proof.units import Cue, Move, Unit

Accusation = tuple[Line, Fault]


@dataclass(frozen=True, slots=True)
class Review:
    proof: Proof
    findings: Sequence[Finding]
    reasoner: Reasoner

    def accusations(
        self, uncitable: Collection[str], gaps: Sequence[Gap] | None
    ) -> list[Accusation]:
        """`gaps` is None if the lines add up to the theorem. A line's first accusation counts."""
        circles = Circles(self.proof, self.findings, self.reasoner)
        found = [*self._forbidden_citations(uncitable), *self._reused_letters()]
        circular = [*circles.starting_points(), *circles.disguised_reasons()]
        found += ((line, Fault(Flaw.CIRCULAR)) for line in circular)
        if gaps is not None:
            found += self._wrong_goals()
            found += ((line, Fault(Flaw.CIRCULAR)) for line in circles.in_failed_proof())
            found += [*self._special_values(), *self._extra_assumptions()]
            found += self._missing_cases(gaps)
        return found

    def marked(self, accusations: Collection[Accusation]) -> list[Finding]:
        """The findings, with each accused line unjustified unless it is already shown wrong."""
        faults = dict(reversed([*accusations]))
        return [
            replace(finding, status=_status(faults[finding.line]), fault=faults[finding.line])
            if finding.line in faults and not finding.status.shown_wrong
            else finding
            for finding in self.findings
        ]

    def _forbidden_citations(self, names: Collection[str]) -> Iterator[Accusation]:
        for finding in self.findings:
            unit = self._unit(finding.line)
            for evidence in unit.evidence if unit and finding.claim else ():
                if evidence.name in names:
                    yield finding.line, Fault(Flaw.FORBIDDEN, detail=evidence.name)

    def _reused_letters(self) -> Iterator[Accusation]:
        """A witness's letter taken again, where a later false step treats the two as one."""
        wrong = [f for f in self.findings if f.status is Status.REFUTED and f.claim]
        for line in self.proof.root.lines():
            if not (isinstance(line, Obtain) and line.reuses and wrong):
                continue
            letters = {var.name: var for var in line.variables}
            merged = {old: letters[old.name] for old in line.reuses}
            first = wrong[0]
            offers = [(replace(f, claim=substitute(f.claim, merged)), r) for f, r in first.context]
            if first.claim and self.reasoner.prove(first.claim, offers, Effort.ROUTINE):
                yield line, Fault(Flaw.LETTER_REUSED, detail=line.reuses[0].name)

    def _wrong_goals(self) -> Iterator[Accusation]:
        """Where the proof sets out to show the converse of the theorem, or its inverse."""
        theorem = self.proof.theorem
        given, wanted = [conjunction(theorem.antecedents), *theorem.hypotheses], theorem.conclusion
        content = [hypothesis for hypothesis in theorem.hypotheses if not is_bound(hypothesis)]
        opening = next((i.items[:1] for i in self.proof.root.items if isinstance(i, Scope)), ())
        for line in self.proof.root.lines():
            denies = isinstance(line, Assume) and among(negation(line.term), content)
            if denies and line in opening and self._concludes_after(line):
                yield line, Fault(Flaw.WRONG_GOAL, detail="inverse")
            stated = line.term if isinstance(line, Note) else None
            match arguments(stated, "implies") if stated else ():
                case (premise, result) if same(premise, wanted) and among(result, given):
                    yield line, Fault(Flaw.WRONG_GOAL, detail="converse")
                case (premise, result) if same(negation(result), wanted):
                    if among(negation(premise), given):
                        yield line, Fault(Flaw.WRONG_GOAL, detail="inverse")

    def _extra_assumptions(self) -> Iterator[Accusation]:
        """Suppositions under which the goal is concluded, though an example escapes them all."""
        contexts = {finding.line: finding.context for finding in self.findings}
        for parent in self.proof.root.scopes():
            cases = [item for item in parent.items if isinstance(item, Scope) and _is_case(item)]
            lone = next((case for case in cases if self._is_lone(case, cases)), None)
            line = lone and _assumption(lone)
            if not (lone and line and self._concludes_after(line, lone)) or line.guessed:
                continue
            unit, covered = self._unit(line), disjunction(case.supposition for case in cases)
            if unit and Cue.WLOG in unit.cues:
                yield line, Fault(Flaw.NO_SYMMETRY, line.term)
            elif self._is_all_read(line, lone) and (
                example := self.reasoner.refute(covered, contexts[line])
            ):
                yield line, Fault(Flaw.EXTRA_ASSUMPTION, covered, example)

    def _special_values(self) -> Iterator[Accusation]:
        """A number given to a letter that the goal wants arbitrary, as in "let ε = 0.1"."""
        function = binder(opened(self.proof.theorem.conclusion), "forall")
        for line in self.proof.root.items if function else ():
            if not (function and isinstance(line, Define) and self._concludes_after(line)):
                continue
            if line.variable.name == function.var.name and not free_variables(line.value):
                yield line, Fault(Flaw.EXTRA_ASSUMPTION, prop("eq", line.variable, line.value))

    def _is_lone(self, case: Scope, cases: Sequence[Scope]) -> bool:
        """Whether it is offered as a fact, not as one case among others or to be refuted."""
        refuted = any(map(_is_contradiction, case.lines()))
        return not refuted and (case.rule is Rule.SUPPOSITION or cases == [case])

    def _missing_cases(self, gaps: Sequence[Gap]) -> Iterator[Accusation]:
        """Cases that an example shows not to cover everything, once the goal is drawn from them."""
        lines = list(self.proof.root.lines())
        for gap in (gap for gap in gaps if gap.lack is Lack.COVERAGE and not self._has_unread()):
            last = gap.scopes[-1]
            after = lines[lines.index([*last.scope.lines()][-1]) + 1 :]
            conclusion = next((line for line in after if _is_aim(line)), None)
            conclusion = None if conclusion and self._is_qualified(conclusion) else conclusion
            siblings = (
                item
                for parent in self.proof.root.scopes()
                if last.scope in parent.items
                for item in parent.items
                if isinstance(item, Scope) and _is_case(item)
            )
            covered = disjunction([gap.term, *(case.supposition for case in siblings)])
            if conclusion and (example := self.reasoner.refute(covered, gap.context)):
                yield conclusion, Fault(Flaw.CASES_MISSING, gap.term, example)

    def _concludes_after(self, line: Line, scope: Scope | None = None) -> bool:
        """To reach the goal inside one case is not to conclude it: others may be still to come."""
        lines = list(self.proof.root.lines())
        inside = list(scope.lines()) if scope and scope.rule is Rule.CASE else []
        later = [each for each in lines[lines.index(line) :] if each not in inside]
        moves = [unit.move for unit in self.proof.units if unit.move is not Move.REMARK]
        unit = self._unit(line)
        signed_off = moves[-1:] == [Move.CONCLUDE] and not (unit and unit.move is Move.CASE)
        return signed_off or any(map(self._states_theorem, later))

    def _states_theorem(self, line: Line) -> bool:
        theorem = self.proof.theorem
        if not isinstance(line, Have):
            return False
        reached = same(about(line.term, theorem.variables), theorem.conclusion)
        return same(line.term, theorem.conclusion) or (reached and not self._is_qualified(line))

    def _is_qualified(self, line: Line) -> bool:
        """Whether it holds "for a ≥ 0", say, where the problem grants no such thing."""
        theorem = self.proof.theorem
        term = line.term if isinstance(line, Have) else TRUE
        while function := binder(term, "forall"):
            namesakes = (var for var in theorem.variables if var.name == function.var.name)
            term = instantiate(function, next(namesakes, function.var))
        premises = [part for premise in without_premises(term)[0] for part in conjuncts(premise)]
        return not all(among(part, theorem.hypotheses) for part in premises)

    def _is_all_read(self, line: Assume, case: Scope) -> bool:
        """A mere example is one whatever else was written, and it fixes a letter's value."""
        example = all(is_app(part, "eq") for part in conjuncts(line.term))
        return (example and case.rule is Rule.SUPPOSITION) or not self._has_unread()

    def _has_unread(self) -> bool:
        """An unread sentence may be the very one that deals with the other cases."""
        return any(finding.status is Status.UNREADABLE for finding in self.findings)

    def concluded(self) -> bool:
        """Whether the text ends by stating a goal, or by saying that the proof is done."""
        said = [
            (line, unit)
            for line in self.proof.root.lines()
            if (unit := self._unit(line)) and unit.move is not Move.REMARK
        ]
        last = [(line, unit) for line, unit in said if unit.sentence == said[-1][1].sentence]
        endings = (Move.CONCLUDE, Move.SIMILARLY)
        return any(
            _is_aim(line) or _is_contradiction(line) or unit.move in endings for line, unit in last
        )

    def _unit(self, line: Line) -> Unit | None:
        return None if line.unit is None else self.proof.units[line.unit]


def _status(fault: Fault) -> Status:
    return Status.UNVERIFIED if fault.flaw is Flaw.NO_SYMMETRY else Status.UNJUSTIFIED


def _is_aim(line: Line) -> bool:
    return isinstance(line, Have) and line.role is Role.AIM


def _is_contradiction(line: Line) -> bool:
    return isinstance(line, Have) and line.term == FALSE


def _is_case(scope: Scope) -> bool:
    return scope.rule in (Rule.CASE, Rule.SUPPOSITION) and _assumption(scope) is not None


def _assumption(scope: Scope) -> Assume | None:
    return next((item for item in scope.items if isinstance(item, Assume)), None)
