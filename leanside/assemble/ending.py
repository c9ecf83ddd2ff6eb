"""Whether lines that add up to the theorem are also a finished proof of it."""

from enum import StrEnum, auto

from leanside.assemble.audit.relevance import speak_of
from leanside.assemble.audit.steps import arrivals, is_given
from leanside.assemble.facts import Fact
from leanside.assemble.fallacies import Argument
from leanside.notation.shapes import is_app, is_bound, opened
from leanside.proof.goals import Effort
from leanside.proof.terms import Term
from leanside.proof.tree import Define, Have, Obtain, Proof, Rule
from leanside.proof.units import Cue, Topic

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


def ending_of(proof: Proof, final: Fact, argument: Argument) -> Ending:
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
