"""Invalid moves that no single line shows: they appear only beside the whole argument."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from leanside.assemble.findings import Fault, Finding, Flaw
from leanside.assemble.gaps import Gap, Lack
from leanside.assemble.granularity import own_steps
from leanside.assemble.reasoner import Reasoner
from leanside.notation.shapes import among, same
from leanside.proof.goals import Effort
from leanside.proof.report import Status
from leanside.proof.terms import Term, conjuncts, substitute
from leanside.proof.tree import Assume, Have, Line, Obtain, Proof, Role, Rule, Scope
from leanside.proof.units import Cue, Move, Unit

Accusation = tuple[Line, Fault]


@dataclass(frozen=True, slots=True)
class Review:
    proof: Proof
    findings: Sequence[Finding]
    reasoner: Reasoner

    def marked(self, accusations: Collection[Accusation]) -> list[Finding]:
        """The findings, with each accused line unjustified unless it is already shown wrong."""
        faults = dict(reversed([*accusations]))
        return [
            replace(finding, status=Status.UNJUSTIFIED, fault=faults[finding.line])
            if finding.line in faults and not finding.status.shown_wrong
            else finding
            for finding in self.findings
        ]

    def forbidden_citations(self, names: Collection[str]) -> Iterator[Accusation]:
        for finding in self.findings:
            unit = self._unit(finding.line)
            for evidence in unit.evidence if unit and finding.claim else ():
                if evidence.name in names:
                    yield finding.line, Fault(Flaw.FORBIDDEN, detail=evidence.name)

    def reused_letters(self) -> Iterator[Accusation]:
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

    def circular_steps(self) -> Iterator[Accusation]:
        """In a proof that does not stand: where an open goal is assumed or offered as known."""
        goals = [self.proof.theorem.conclusion, *_step_goals(self.proof.root)]
        supposed = set(_suppositions(self.proof.root))
        for position, finding in enumerate(self.findings):
            line, unit = finding.line, self._unit(finding.line)
            if unit is None or not isinstance(line, Have | Assume):
                continue
            if not any(among(part, goals) for part in [line.term, *conjuncts(line.term)]):
                continue
            if isinstance(line, Assume):
                if line in supposed or not same(line.term, goals[0]):
                    yield line, Fault(Flaw.CIRCULAR)
            elif self._offered_as_known(unit, finding, self.findings[position + 1 :]):
                yield line, Fault(Flaw.CIRCULAR)

    def _offered_as_known(self, unit: Unit, finding: Finding, later: Sequence[Finding]) -> bool:
        line, fact = finding.line, finding.fact
        if not isinstance(line, Have) or line.role is not Role.AIM or (fact and own_steps(fact)):
            return False
        built_on = any(
            isinstance(f.line, Have) and f.line.role is Role.STEP and not self._is_reason(f.line)
            for f in later
        )
        cites_itself = any(evidence.name == "hypothesis" for evidence in unit.evidence)
        return bool(unit.cues & {Cue.KNOWN, Cue.REASON}) or cites_itself or built_on

    def undischarged(self, gaps: Sequence[Gap]) -> Iterator[Accusation]:
        """Assumptions that an example shows not to cover everything, once the goal is claimed."""
        for gap in (gap for gap in gaps if gap.lack is Lack.COVERAGE):
            scopes = [closed.scope for closed in gap.scopes]
            line = self._to_blame(scopes)
            example = line and self.reasoner.refute(gap.term, gap.context)
            if line and example:
                flaw = Flaw.EXTRA_ASSUMPTION if isinstance(line, Assume) else Flaw.CASES_MISSING
                yield line, Fault(flaw, gap.term, example)

    def _to_blame(self, scopes: list[Scope]) -> Line | None:
        lines = list(self.proof.root.lines())
        last = lines.index([*scopes[-1].lines()][-1])
        conclusion = next((line for line in lines[last + 1 :] if _is_aim(line)), None)
        suppositions = [scope for scope in scopes if scope.rule is Rule.SUPPOSITION]
        for scope in suppositions if len(suppositions) == 1 else ():
            if conclusion or any(map(_is_aim, scope.lines())) or self.concluded():
                return next((line for line in scope.lines() if isinstance(line, Assume)), None)
        return conclusion

    def concluded(self) -> bool:
        """Whether the text ends by saying that the proof is done."""
        moves = (u.move for u in reversed(self.proof.units) if u.move is not Move.REMARK)
        return next(moves, None) in (Move.CONCLUDE, Move.SIMILARLY)

    def _unit(self, line: Line) -> Unit | None:
        return None if line.unit is None else self.proof.units[line.unit]

    def _is_reason(self, line: Line) -> bool:
        unit = self._unit(line)
        return unit is not None and Cue.REASON in unit.cues


def _is_aim(line: Line) -> bool:
    return isinstance(line, Have) and line.role is Role.AIM


def _step_goals(root: Scope) -> Iterator[Term]:
    return (scope.goal for scope in root.scopes() if scope.rule is Rule.INDUCTION_STEP)


def _suppositions(root: Scope) -> Iterator[Line]:
    for scope in root.scopes():
        if scope.rule is Rule.SUPPOSITION:
            yield from (item for item in scope.items if isinstance(item, Assume))
