"""Checks a whole proof: its lines, then whether they add up to the theorem."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from leanside.assemble.diagnosis import diagnose
from leanside.assemble.diagnosis.slips import Diagnosis
from leanside.assemble.facts import Fact, released
from leanside.assemble.fallacies import Argument, accusations, marked
from leanside.assemble.findings import Finding
from leanside.assemble.gaps import Gap
from leanside.assemble.granularity import Audit, Leap, arrivals, find_leaps, is_given
from leanside.assemble.grounds import groundless_steps
from leanside.assemble.judge import Judge
from leanside.assemble.reasoner import Reasoner
from leanside.assemble.relevance import speak_of
from leanside.assemble.rubric import Marking, Rubric
from leanside.assemble.rubric_grants import with_grants
from leanside.assemble.rubric_marking import mark
from leanside.assemble.script import assembly_request
from leanside.assemble.triviality import Triviality, trivial_steps
from leanside.notation.shapes import is_app, is_bound, opened
from leanside.proof.goals import Effort
from leanside.proof.report import Verdict
from leanside.proof.terms import Term
from leanside.proof.tree import Define, Have, Line, Obtain, Proof, Rule
from leanside.proof.units import Cue, Topic

_NO_RUBRIC = Rubric()
_METHOD_RULES = {
    Topic.INDUCTION: {Rule.INDUCTION_STEP},
    Topic.STRONG_INDUCTION: {Rule.INDUCTION_STEP},
    Topic.CONTRADICTION: {Rule.CONTRADICTION},
    Topic.CONTRAPOSITIVE: {Rule.CONTRADICTION, Rule.DIRECTION},
    Topic.CASES: {Rule.CASE, Rule.SUPPOSITION},
}


class Ending(StrEnum):
    """How far the lines go towards the theorem."""

    PROVED = auto()
    FILLED_IN = auto()  # proved, with a last routine step that the student left unsaid
    LEFT_TO_PROVER = auto()  # Lean can finish from here, but that is most of the work
    OPEN = auto()
    OTHER_METHOD = auto()  # proved, and not by the method that the problem requires
    NOT_CONFIRMED = auto()  # the pieces are there, and Lean did not accept their assembly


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
        leaps = [*groundless_steps([*arrivals(final)], proof, judge.findings, reasoner)][:1]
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
        ending = Ending.LEFT_TO_PROVER if leaps else _ending(proof, final, argument)
    if sound and final and ending in (Ending.PROVED, Ending.FILLED_IN):
        confirmed = reasoner.pool.check(assembly_request(proof.theorem, final)).proved
        ending = ending if confirmed else Ending.NOT_CONFIRMED
    diagnoses = diagnose(proof, findings, reasoner)
    trivial = trivial_steps(proof, findings, reasoner)
    return Outcome(
        proof, findings, ending, final, gaps, tuple(leaps), diagnoses, marking, given, trivial
    )


def _ending(proof: Proof, final: Fact, argument: Argument) -> Ending:
    """A proof that neither reaches nor concludes its goal is unfinished."""
    ends = list(arrivals(final))
    # That δ > 0 goes without saying beside the estimate that it is chosen for.
    unsaid = [
        fact for fact in ends if fact.line is None and not (ends[1:] and is_bound(fact.claim))
    ]
    stuck = any(Cue.STUCK in unit.cues for unit in proof.units[-2:])
    if stuck or not (argument.concluded() or all(_is_all_but_said(fact, proof) for fact in unsaid)):
        return Ending.LEFT_TO_PROVER
    routine = any(fact.lemma and fact.lemma.effort > Effort.IMMEDIATE for fact in unsaid)
    if not _follows_method(proof, final):
        return Ending.OTHER_METHOD
    return Ending.FILLED_IN if routine else Ending.PROVED


def _is_all_but_said(arrival: Fact, proof: Proof) -> bool:
    """Whether it is the student's last lines in other words, with no witness left to read off."""
    assert arrival.lemma
    bounds = [p for p in arrival.premises if p.line and is_app(p.claim, "le", "ge")]
    if is_app(arrival.claim, "eq") and len(bounds) == 1:
        return False  # one bound of the two that make an equation
    if not _is_spoken_of(arrival.claim, proof):
        return False
    existential = is_app(opened(arrival.claim), "exists")
    direct = not (existential or any(map(is_given, arrival.premises)))
    return arrival.lemma.effort is Effort.IMMEDIATE and arrival.lemma.work <= int(direct)


def _is_spoken_of(claim: Term, proof: Proof) -> bool:
    """Where letters are bound or defined, its formulas may be there in another guise."""
    lines = list(proof.root.lines())
    if is_app(claim, "forall") or any(isinstance(line, Define) for line in lines):
        return True
    return speak_of(claim, (line.term for line in lines if isinstance(line, Have | Obtain)))


def _follows_method(proof: Proof, final: Fact) -> bool:
    """Whether a scope of the kind that the problem asks for has a line behind the theorem."""
    if proof.method not in _METHOD_RULES:
        return True
    used = {fact.line for fact in final.ancestry()}
    scopes = (scope for scope in proof.root.scopes() if scope.rule in _METHOD_RULES[proof.method])
    return any(line in used for scope in scopes for line in scope.lines())
