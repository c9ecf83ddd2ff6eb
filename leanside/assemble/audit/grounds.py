"""Whether the step that decides a goal follows from what the student says it follows from.

    "Since eᵢᵀAeᵢ ≥ 0 for every i, xᵀAx ≥ 0."

The claim is true, for the problem's hypotheses give it, and the reason has nothing to do with it.
Most steps may draw on whatever is in scope. This one stands for the whole argument.
"""

from collections.abc import Iterator, Mapping, Sequence

from leanside.assemble.audit.leaps import Leap
from leanside.assemble.audit.relevance import carrying_lines, is_sound_step, speak_of
from leanside.assemble.audit.steps import is_given, is_small, own_steps, real_steps, says_something
from leanside.assemble.facts import Fact
from leanside.assemble.findings import Finding
from leanside.assemble.places import citing
from leanside.assemble.reasoner import Reasoner
from leanside.notation.forms import DEFINITIONS, form
from leanside.notation.sayings import Board, sayings
from leanside.notation.shapes import is_app, is_atom, is_bound, opened
from leanside.proof.goals import Effort, Relevance
from leanside.proof.terms import FALSE, PROP, Num, subterms
from leanside.proof.tree import Have, Line, Proof, Role
from leanside.proof.units import Cue


def groundless_steps(
    ends: Sequence[Fact], proof: Proof, findings: Sequence[Finding], reasoner: Reasoner
) -> Iterator[Leap]:
    by_line = {finding.line: finding for finding in findings}
    for goal in ends:
        for step in (_decisive(goal), *_opening_estimates(goal, by_line, proof)):
            finding = by_line.get(step.line) if step.line else None
            if finding and _is_groundless(step, finding, proof, reasoner):
                yield Leap(step, goal)
        if goal.claim != proof.theorem.conclusion:
            continue
        for reason in filter(None, (finding.fact for finding in findings)):
            if _is_goal_in_general(reason, goal, proof):
                yield Leap(reason, goal)


def _decisive(goal: Fact) -> Fact:
    """The earliest line that says the goal in other words, and gives it with nothing more."""
    while goal.lemma and goal.lemma.effort is Effort.IMMEDIATE and len(goal.premises) == 1:
        (line,) = goal.premises
        reworded = not goal.lemma.work or not says_something(line.claim, [opened(goal.claim)])
        if not (reworded and is_sound_step(line)):
            break
        goal = line
    return goal


def _opening_estimates(goal: Fact, findings: Mapping[Line, Finding], proof: Proof) -> list[Fact]:
    """Inequalities that are said to be worked out from the last one, and that used no line."""

    def follows_estimate(step: Fact) -> bool:
        if step.line is None or step.line.unit is None or step.line not in findings:
            return False
        unit = proof.units[step.line.unit]
        before = [fact for fact, _ in findings[step.line].context if is_sound_step(fact)][-1:]
        worked = any(each.name == "algebra" for each in unit.evidence) and not unit.antecedents
        return worked and bool(before) and all(map(_is_estimate, (step, *before)))

    searched = (step for step in own_steps(goal) if step.lemma and step.lemma.effort)
    return [s for s in searched if follows_estimate(s) and not any(map(is_sound_step, s.sources))]


def _is_estimate(fact: Fact) -> bool:
    return is_app(fact.claim, "le", "lt", "ge", "gt") and not _is_sign(fact)


def _is_groundless(step: Fact, finding: Finding, proof: Proof, reasoner: Reasoner) -> bool:
    unit = None if finding.line.unit is None else proof.units[finding.line.unit]
    if unit is None or step.joins or step.cites or step.claim == FALSE:
        return False
    drawn = unit.antecedents or (unit.evidence and Cue.CONTINUES_CHAIN not in unit.cues)
    cited = [fact for fact, relevance in finding.context if relevance is Relevance.CITED]
    grounds = [fact for fact in cited if is_sound_step(fact)]
    if not (drawn and grounds) or any(map(is_given, cited)):
        return False
    if any(source.line is None and own_steps(source) for source in step.sources):
        return False  # it rests on what a scope has shown
    # A remark that something is not negative may stand between a step and the line it transforms.
    lines = [fact for fact, _ in finding.context if is_sound_step(fact) and not _is_sign(fact)]
    cited, grounds = [*cited, *lines[-1:]], [*grounds, *lines[-1:]]
    used = [source for source in step.sources if source.line]
    if used and is_small(step) and speak_of(step.claim, [fact.claim for fact in used]):
        return False
    if any(_shares_a_side(ground, step) for ground in grounds):
        return False
    own = [offer for offer in finding.context if not is_given(offer[0])]
    wanted = _sentences(cited, proof)
    if wanted & _sentences(used, proof):
        return False
    # The prover may have gone back to an earlier line, though the ground would have done.
    bounds = [fact for fact, _ in own if is_bound(fact.claim)]
    redone = reasoner.prove(step.claim, citing([*bounds, *grounds]), Effort.ROUTINE)
    if redone and set(grounds) & set(redone.premises):
        return False
    return not wanted & _sentences(carrying_lines(step.claim, own, reasoner), proof)


def _is_sign(fact: Fact) -> bool:
    said = sayings(fact.claim)
    return all(not s.is_equation and any(isinstance(side, Num) for side in s.sides) for s in said)


def _shares_a_side(ground: Fact, step: Fact) -> bool:
    """An identity is never needed by the prover, so it counts if it is about the same things."""
    terms = [step.claim, opened(step.claim), *(premise.claim for premise in step.premises)]
    parts = {form(t, DEFINITIONS) for term in terms for t in subterms(term) if t.type is not PROP}
    sides = (side for said in sayings(ground.claim) if said.is_equation for side in said.sides)
    return any(not is_atom(side) and form(side, DEFINITIONS) in parts for side in sides)


def _sentences(facts: Sequence[Fact], proof: Proof) -> set[int]:
    lines = [fact.line for fact in facts if fact.line]
    lines += [link for line in lines if isinstance(line, Have) for link in line.links]
    return {proof.units[line.unit].sentence for line in lines if line.unit is not None}


def _is_goal_in_general(reason: Fact, goal: Fact, proof: Proof) -> bool:
    """Whether a law that is given as a reason, and not proved, is the goal with other letters."""
    line = reason.line
    if not (isinstance(line, Have) and line.role is Role.STEP and line.unit is not None):
        return False
    offered = proof.units[line.unit].cues & {Cue.REASON, Cue.KNOWN}
    if not (offered and is_app(reason.claim, "forall")) or real_steps(reason, proof.theorem):
        return False
    board, laws = Board(sayings(goal.claim), DEFINITIONS), sayings(reason.claim)
    matches = (match for law in laws if law.sides for match in board.find(law))
    renamings = (list(match.bindings.values()) for match in matches)
    return any(
        len({*letters}) > 1 and not any(each.parts for each in letters) for letters in renamings
    )
