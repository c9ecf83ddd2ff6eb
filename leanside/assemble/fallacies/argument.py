"""A judged proof, and the questions about its text that every search for a fallacy asks."""

from collections.abc import Sequence
from dataclasses import dataclass

from leanside.assemble.findings import Fault, Finding
from leanside.assemble.reasoner import Reasoner
from leanside.notation.shapes import about, among, binder, same, without_premises
from leanside.proof.report import Status
from leanside.proof.terms import FALSE, Term, conjuncts, instantiate
from leanside.proof.tree import Have, Line, Proof, Role, Rule, Scope
from leanside.proof.units import Cue, Move, Unit

Accusation = tuple[Line, Fault]


@dataclass(frozen=True, slots=True)
class Argument:
    proof: Proof
    findings: Sequence[Finding]
    reasoner: Reasoner

    def unit(self, line: Line) -> Unit | None:
        return None if line.unit is None else self.proof.units[line.unit]

    def cues(self, line: Line) -> frozenset[Cue]:
        unit = self.unit(line)
        return unit.cues if unit else frozenset()

    def finding(self, line: Line) -> Finding:
        return next(finding for finding in self.findings if finding.line is line)

    def lines_after(self, line: Line) -> list[Line]:
        lines = list(self.proof.root.lines())
        return lines[lines.index(line) + 1 :]

    def has_unread(self) -> bool:
        """An unread sentence may be the very one that makes up for what seems to be missing."""
        return any(finding.status is Status.UNREADABLE for finding in self.findings)

    def concluded(self) -> bool:
        """Whether the text ends by stating a goal, or by saying that the proof is done."""
        said = [
            (line, unit)
            for line in self.proof.root.lines()
            if (unit := self.unit(line)) and unit.move is not Move.REMARK
        ]
        last = [(line, unit) for line, unit in said if unit.sentence == said[-1][1].sentence]
        if any(isinstance(line, Have) and Cue.BY_INDUCTION in unit.cues for line, unit in last):
            return True
        endings = (Move.CONCLUDE, Move.SIMILARLY)
        return any(
            is_aim(line) or is_contradiction(line) or unit.move in endings for line, unit in last
        )

    def concludes_after(self, line: Line, scope: Scope | None = None) -> bool:
        """To reach the goal inside one case is not to conclude it: others may be still to come."""
        inside = list(scope.lines()) if scope and scope.rule is Rule.CASE else []
        claims = (each for each in self.lines_after(line) if isinstance(each, Have))
        moves = [unit.move for unit in self.proof.units if unit.move is not Move.REMARK]
        unit = self.unit(line)
        signed_off = moves[-1:] == [Move.CONCLUDE] and not (unit and unit.move is Move.CASE)
        return signed_off or any(self.is_theorem(c.term) for c in claims if c not in inside)

    def is_theorem(self, term: Term) -> bool:
        """Whether it is what the problem asks, with or without the problem's "for all"."""
        theorem = self.proof.theorem
        reached = same(about(term, theorem.variables), theorem.conclusion)
        return same(term, theorem.conclusion) or (reached and not self.is_qualified(term))

    def is_qualified(self, term: Term) -> bool:
        """Whether it holds "for a ≥ 0", say, where the problem grants no such thing."""
        theorem = self.proof.theorem
        while function := binder(term, "forall"):
            namesakes = (var for var in theorem.variables if var.name == function.var.name)
            term = instantiate(function, next(namesakes, function.var))
        premises = [part for premise in without_premises(term)[0] for part in conjuncts(premise)]
        return not all(among(part, theorem.hypotheses) for part in premises)


def is_aim(line: Line) -> bool:
    return isinstance(line, Have) and line.role is Role.AIM


def is_contradiction(line: Line) -> bool:
    return isinstance(line, Have) and line.term == FALSE
