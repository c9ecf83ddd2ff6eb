"""Checks a whole proof: its lines, then whether they add up to the theorem."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from itertools import islice

from leanside.assemble.audit.grounds import groundless_steps
from leanside.assemble.audit.leaps import Audit, Leap, find_leaps
from leanside.assemble.audit.steps import arrivals
from leanside.assemble.diagnosis import diagnose
from leanside.assemble.diagnosis.slips import Diagnosis
from leanside.assemble.ending import Ending, ending_of
from leanside.assemble.facts import Fact, released
from leanside.assemble.fallacies import Argument, accusations, marked
from leanside.assemble.findings import Finding
from leanside.assemble.gaps import Gap
from leanside.assemble.judge import Judge
from leanside.assemble.reasoner import Reasoner
from leanside.assemble.rubric import Marking, Rubric
from leanside.assemble.rubric.grants import with_grants
from leanside.assemble.rubric.marking import mark
from leanside.assemble.script import assembly_request
from leanside.assemble.triviality import Triviality, trivial_steps
from leanside.proof.goals import Effort
from leanside.proof.report import Verdict
from leanside.proof.tree import Line, Proof

_NO_RUBRIC = Rubric()


@dataclass(frozen=True, slots=True)
class Outcome:
    proof: Proof
    findings: tuple[Finding, ...]
    ending: Ending
    final: Fact | None = None  # the theorem's conclusion
    gaps: tuple[Gap, ...] = ()
    leaps: tuple[Leap, ...] = ()
    diagnoses: Mapping[Line, tuple[Diagnosis, ...]] = field(default_factory=dict)
    marking: Marking = field(default_factory=Marking)
    given: tuple[str, ...] = ()  # the theorems declared given that steps used
    trivial: Mapping[Line, Triviality] = field(default_factory=dict)

    @property
    def verdict(self) -> Verdict:
        statuses = [finding.status for finding in self.findings if finding.line.unit is not None]
        if any(status.shown_wrong for status in statuses):
            return Verdict.FLAWED
        if not all(status.green for status in statuses) or self.ending is Ending.NOT_CONFIRMED:
            return Verdict.UNSURE
        done = self.ending in (Ending.PROVED, Ending.FILLED_IN)
        return Verdict.COMPLETE if done else Verdict.INCOMPLETE


def check_proof(
    proof: Proof,
    reasoner: Reasoner,
    uncitable: Collection[str] = (),
    on_finding: Callable[[Finding], None] = lambda _: None,
    rubric: Rubric = _NO_RUBRIC,
) -> Outcome:
    judge = Judge(proof, reasoner, on_finding)
    end = judge.run()
    proof, given = with_grants(proof, judge.findings, rubric.granted)
    argument = Argument(proof, judge.findings, reasoner)

    judge.closer.gaps.clear()
    conclusion = proof.theorem.conclusion
    final = judge.closer.conclude(conclusion, end)
    final = final and released(final, [opening for opening in end.openings if opening.chosen])
    marking = mark(rubric, proof, judge.findings, final, reasoner)
    audit = Audit(proof.theorem, reasoner, judge.findings)
    leaps = find_leaps(final, audit, marking) if final else []
    if final and not (leaps or final.rests_on):
        leaps = [*islice(groundless_steps([*arrivals(final)], proof, judge.findings, reasoner), 1)]
    if final and (leaps or final.rests_on) and end.closed:
        # The goal was merely asserted: see how far the scopes before it get without that line.
        judge.closer.conclude(conclusion, end.before_conclusions())
    stands = final is not None and not (leaps or final.rests_on)
    gaps = tuple(judge.closer.gaps)

    accused = accusations(argument, uncitable, None if stands else gaps)
    findings = tuple(marked(judge.findings, accused))
    if accused:
        marking = mark(rubric, proof, findings, final, reasoner)
    sound = all(f.status.green for f in findings if f.line.unit is not None)

    if final is None or final.rests_on:
        finishable = sound and not gaps and reasoner.prove(conclusion, end.offers(), Effort.ROUTINE)
        ending = Ending.LEFT_TO_PROVER if finishable else Ending.OPEN
    else:
        ending = Ending.LEFT_TO_PROVER if leaps else ending_of(proof, final, argument)
    if sound and final and ending in (Ending.PROVED, Ending.FILLED_IN):
        confirmed = reasoner.pool.check(assembly_request(proof.theorem, final)).proved
        ending = ending if confirmed else Ending.NOT_CONFIRMED
    diagnoses = diagnose(proof, findings, reasoner)
    trivial = trivial_steps(proof, findings, reasoner)
    return Outcome(
        proof, findings, ending, final, gaps, tuple(leaps), diagnoses, marking, given, trivial
    )
