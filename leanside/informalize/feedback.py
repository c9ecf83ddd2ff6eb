"""Chooses the messages for an outcome."""

from collections.abc import Iterator, Mapping

from leanside.assemble import Ending, Outcome
from leanside.assemble.findings import Finding
from leanside.notation.to_text import text
from leanside.proof.report import Feedback, FeedbackType
from leanside.proof.tree import Unread


def step_error(step: int, finding: Finding) -> Feedback:
    fault = finding.fault
    assert fault
    parts = [str(fault.flaw), fault.detail, text(fault.term) if fault.term else ""]
    if isinstance(finding.line, Unread):
        parts += [str(finding.line.obstacle), finding.line.detail]
    if fault.counterexample:
        parts.append(str(fault.counterexample))
    message = " ".join(filter(None, parts))
    return Feedback(type=FeedbackType.STEP_ERROR, step=step, message=message, code=str(fault.flaw))


def on_the_whole(outcome: Outcome, steps: Mapping[int, int]) -> Iterator[Feedback]:
    for leap in outcome.leaps:
        unit = leap.step.line.unit if leap.step.line else None
        step = None if unit is None else steps[unit]
        message = f"{text(leap.step.claim)} needs more steps."
        yield Feedback(type=FeedbackType.LARGE_JUMP, step=step, message=message, code="leap")
    kinds = {
        Ending.OPEN: FeedbackType.CONTINUATION_ERROR,
        Ending.NOT_CONFIRMED: FeedbackType.CONTINUATION_ERROR,
        Ending.LEFT_TO_PROVER: FeedbackType.CONTINUATION_HINT,
        Ending.FILLED_IN: FeedbackType.SUGGESTION,
    }
    if kind := kinds.get(outcome.ending):
        gaps = "; ".join(f"{gap.lack}: {text(gap.term)}" for gap in outcome.gaps)
        yield Feedback(type=kind, message=f"{outcome.ending} {gaps}", code=str(outcome.ending))
