"""Flattens the findings into the report's steps, in text order."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from leanside.assemble import Outcome
from leanside.assemble.findings import Finding
from leanside.informalize.catalogue import Message, sentences
from leanside.informalize.continuation import on_the_whole
from leanside.informalize.errors import question, quoted, step_error
from leanside.informalize.lean_file import LeanFile
from leanside.informalize.notes import Annotator
from leanside.informalize.readings import reading, theorem_reading
from leanside.proof.report import (
    Action,
    Feedback,
    FeedbackType,
    Report,
    RubricResult,
    Status,
    Step,
    Verdict,
)
from leanside.proof.tree import Assume, Define, Fix, Have, Obtain, Proof, Role, Unread
from leanside.proof.units import Move, Unit

_SEVERITY = (
    Status.DECLARED,
    Status.VERIFIED,
    Status.UNVERIFIED,
    Status.UNREADABLE,
    Status.UNJUSTIFIED,
    Status.REFUTED,
    Status.ILL_FORMED,
)


def write_report(
    outcome: Outcome, text: str, seconds: float, *, hints: int = 0, model_read: Collection[int] = ()
) -> Report:
    """`model_read` holds the positions of the units whose meaning a model supplied."""
    units, findings = outcome.proof.units, _by_unit(outcome)
    numbers = {position: number for number, position in enumerate(findings)}
    annotator, lean = Annotator(outcome, numbers, text), LeanFile()
    steps, feedback = [], []
    for position, found in findings.items():
        unit, number, worst = units[position], numbers[position], _worst(found)
        facts = [finding.fact for finding in found if finding.fact]
        notes = (note for finding in found for note in annotator.notes(finding))
        details = {
            "lean": "\n\n".join(filter(None, (lean.add_step(number + 1, f) for f in found))),
            "rests_on": tuple(sorted({numbers[p] for fact in facts for p in fact.rests_on})),
            "uses": tuple(sorted({n for fact in facts for n in annotator.uses(fact)} - {number})),
            "references": tuple(annotator.references(position, found)),
            "notes": tuple(dict.fromkeys(notes)),
            "read_by_model": position in model_read,
        }
        steps.append(_plain_step(unit, found, text).model_copy(update=details))
        if not worst.status.green:
            feedback.append(step_error(number, worst, outcome, quoted(worst, unit.span, text)))
    # What is shown to be wrong matters more to the student than what could not be checked.
    feedback.sort(key=lambda item: not steps[item.step or 0].status.shown_wrong)
    marking = outcome.marking
    return Report(
        verdict=outcome.verdict,
        seconds=seconds,
        statement=theorem_reading(outcome.proof.theorem),
        steps=tuple(steps),
        feedback=(*feedback, *on_the_whole(outcome, numbers, hints)),
        strategy=marking.strategy if marking.followed else "",
        rubric=tuple(
            RubricResult(item=mark.item.sentence, points=mark.item.points, shown=mark.shown)
            for mark in marking.marks
        ),
        given_theorems=tuple(outcome.given),
        lean=lean.text(outcome),
    )


def provisional_step(
    proof: Proof, finding: Finding, text: str, *, model_read: Collection[int] = ()
) -> Step:
    """A written line's step as soon as it is judged. The proof as a whole may yet change it."""
    assert finding.line.unit is not None
    step = _plain_step(proof.units[finding.line.unit], [finding], text)
    return step.model_copy(update={"read_by_model": finding.line.unit in model_read})


def unread_statement_report(reason: str, text: str) -> Report:
    """With no statement its letters mean nothing, so the whole proof is one unread step."""
    message, kind = Message.STATEMENT_UNREAD, FeedbackType.CONTINUATION_ERROR
    item = Feedback(type=kind, code=message.code, message=message(detail=reason))
    whole = Step(
        span=(0, len(text)),
        text=text,
        action=Action.ASSERTION,
        status=Status.UNREADABLE,
        reading="",
    )
    return Report(verdict=Verdict.UNSURE, seconds=0, steps=(whole,), feedback=(item,))


def _by_unit(outcome: Outcome) -> dict[int, list[Finding]]:
    """The findings for each unit's position, with the units in text order."""
    findings: dict[int, list[Finding]] = defaultdict(list)
    for finding in outcome.findings:
        if finding.line.unit is not None:
            findings[finding.line.unit].append(finding)
    return dict(sorted(findings.items(), key=lambda entry: outcome.proof.units[entry[0]].span))


def _worst(findings: Sequence[Finding]) -> Finding:
    return max(findings, key=lambda finding: _SEVERITY.index(finding.status))


def _plain_step(unit: Unit, findings: Sequence[Finding], text: str) -> Step:
    worst = _worst(findings)
    return Step(
        span=unit.span,
        text=unit.span.of(text),
        action=_action(unit, findings),
        status=worst.status,
        reading=sentences(*(reading(finding.line) for finding in findings)),
        question=question(worst, quoted(worst, unit.span, text)),
    )


def _action(unit: Unit, findings: Sequence[Finding]) -> Action:
    if unit.move is Move.GOAL:
        return Action.STATE_GOAL
    match findings[0].line:
        case Fix() | Assume() | Define() | Obtain():
            return Action.INTRODUCE
        case Have(_, Role.REPEAT):
            return Action.REPEAT_KNOWN
        case Have() | Unread():
            return Action.ASSERTION
    return Action.CONCLUDE if unit.move is Move.CONCLUDE else Action.STRATEGY
