"""The model informalizer: it words each error afresh from Lean's statement and the evidence.

It never sees the student's text, and its sentence is added to the built-in message, which keeps
the verdict and the numbers.
"""

import re

from pydantic import Field

from leanside.llm import Answer, Session, Stage, prompt
from leanside.proof.report import Feedback, FeedbackType, Report, Status, Step

MOST_ERRORS = 5
_EXPLAINED = (Status.REFUTED, Status.ILL_FORMED, Status.UNJUSTIFIED, Status.UNVERIFIED)
_LEAN = re.compile(r"`|:=|⊢|\b(lean|sorry|tactic|simp|grind|omega|lemma)\b|://", re.IGNORECASE)
_BLAME = re.compile(r"\b(wrong|false|incorrect|mistake|error|invalid|fails)\b", re.IGNORECASE)
_PRAISE = re.compile(r"\b(proof|step) is (correct|complete|right|valid|verified)", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")


class Explanation(Answer):
    error: int
    explanation: str = Field(max_length=600)


class Explanations(Answer):
    errors: list[Explanation]


def explained(session: Session, report: Report) -> Report:
    steps = {
        at: report.steps[item.step]
        for at, item in enumerate(report.feedback)
        if item.type is FeedbackType.STEP_ERROR and item.step is not None
    }
    chosen = [at for at, step in steps.items() if step.reading and step.status in _EXPLAINED]
    items = {at: _evidence(at, report.feedback[at], steps[at]) for at in chosen[:MOST_ERRORS]}
    if not items:
        return report
    request = prompt("informalize", problem=report.statement, items=list(items.values()))
    feedback = list(report.feedback)
    for reply in session.ask(Stage.INFORMALIZE, request, Explanations).errors:
        at, words = reply.error, " ".join(reply.explanation.split())
        if at in items and _is_sound(words, steps[at], f"{report.statement} {items[at]}"):
            feedback[at] = feedback[at].model_copy(update={"explanation": words})
    return report.model_copy(update={"feedback": tuple(feedback)})


def _evidence(number: int, item: Feedback, step: Step) -> dict[str, object]:
    """Only what was printed from the formal claim: a step with a reading quotes no text."""
    return {
        "error": number,
        "status": step.status.value,
        "lean": step.lean,
        "reading": step.reading,
        "finding": item.message,
    }


def _is_sound(words: str, step: Step, evidence: str) -> bool:
    """It shows no Lean, passes no verdict of its own, and brings no numbers of its own."""
    blames = _BLAME.search(words) and not step.status.shown_wrong
    grounded = set(_NUMBER.findall(words)) <= {"0", "1", *_NUMBER.findall(evidence)}
    return bool(words) and grounded and not (blames or _LEAN.search(words) or _PRAISE.search(words))
