"""Flattens the findings into the report's steps, in text order."""

from collections import defaultdict
from collections.abc import Sequence

from leanside.assemble import Outcome
from leanside.assemble.findings import Finding
from leanside.informalize.feedback import on_the_whole, step_error
from leanside.informalize.lean_file import LeanFile
from leanside.informalize.readings import reading, theorem_reading
from leanside.proof.report import Action, Feedback, FeedbackType, Report, Status, Step, Verdict
from leanside.proof.tree import Assume, Define, Fix, Have, Obtain, Role, Unread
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


def write_report(outcome: Outcome, text: str, seconds: float) -> Report:
    units = outcome.proof.units
    findings: dict[int, list[Finding]] = defaultdict(list)
    for finding in outcome.findings:
        if finding.line.unit is not None:
            findings[finding.line.unit].append(finding)
    in_text_order = sorted(findings, key=lambda position: units[position].span)
    numbers = {position: number for number, position in enumerate(in_text_order)}

    lean, steps, feedback = LeanFile(), [], []
    for position, number in numbers.items():
        unit, found = units[position], findings[position]
        worst = max(found, key=lambda finding: _SEVERITY.index(finding.status))
        blame = {p for finding in found if finding.fact for p in finding.fact.rests_on}
        steps.append(
            Step(
                span=unit.span,
                text=unit.span.of(text),
                action=_action(unit, found),
                status=worst.status,
                reading=" ".join(filter(None, (reading(finding.line) for finding in found))),
                lean="\n\n".join(filter(None, (lean.add_step(number + 1, f) for f in found))),
                rests_on=tuple(sorted(numbers[p] for p in blame)),
            )
        )
        if not worst.status.green:
            feedback.append(step_error(number, worst))
    if not feedback:
        feedback.extend(on_the_whole(outcome, numbers))
    return Report(
        verdict=outcome.verdict,
        seconds=seconds,
        statement=theorem_reading(outcome.proof.theorem),
        steps=tuple(steps),
        feedback=tuple(feedback),
        lean=lean.text(outcome),
    )


def unread_statement_report(reason: str, seconds: float) -> Report:
    note = Feedback(type=FeedbackType.CONTINUATION_ERROR, message=reason, code="statement-unread")
    return Report(verdict=Verdict.UNSURE, seconds=seconds, feedback=(note,))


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
