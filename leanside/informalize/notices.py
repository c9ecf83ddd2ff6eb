"""Adds to a finished report what only its caller knows: where the text came from."""

from collections.abc import Iterable

from leanside.informalize.catalogue import Message, Phrase
from leanside.proof.report import Feedback, FeedbackType, Remark, Report


def remark(message: Message, **fields: object) -> Remark:
    return Remark(code=message.code, message=message(**fields))


def with_notices(report: Report, notices: Iterable[Remark]) -> Report:
    return report.model_copy(update={"notices": (*report.notices, *notices)})


def as_interrupted(report: Report) -> Report:
    """The report of a check in which a worker died or hung."""
    return with_notices(report, [remark(Message.LEAN_CRASHED)])


def as_unconfirmed(report: Report) -> Report:
    """The report on a transcript that nobody has checked, where an error may be a misreading."""
    if report.unconfirmed_transcript:
        return report
    changes = {"unconfirmed_transcript": True, "feedback": tuple(map(_doubted, report.feedback))}
    return with_notices(report.model_copy(update=changes), [remark(Message.UNCONFIRMED_TRANSCRIPT)])


def _doubted(item: Feedback) -> Feedback:
    if item.type is not FeedbackType.STEP_ERROR:
        return item
    return item.model_copy(update={"message": Phrase.CHECK_TRANSCRIPT(message=item.message)})
