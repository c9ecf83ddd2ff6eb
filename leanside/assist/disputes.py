"""Steps that are wrong as the built-in reader took them, and right as the model did.

Either reading may be the mistaken one. So such a step is neither passed nor called wrong: the
student is asked to write it out.
"""

from collections.abc import Collection

from leanside.assemble import Outcome, Reasoner
from leanside.assemble.findings import Finding
from leanside.assist.scaffolder import Reading
from leanside.assist.source import overlap
from leanside.course.setting import Setting
from leanside.course.shelf import judge
from leanside.proof.report import Status
from leanside.proof.span import Span
from leanside.proof.units import Move, Unit
from leanside.scaffold import build


def wrong_steps(outcome: Outcome) -> list[Span]:
    return _spans(outcome, [f for f in outcome.findings if f.status.shown_wrong])


def wrong_in_opening(setting: Setting, opening: str, reasoner: Reasoner) -> list[Span]:
    """The false and ill-formed steps before a proof's first unread sentence.

    What follows that is not judged, as a step about its letters would never be called wrong. Nor
    can it be told from an opening whether a move is unjustified.
    """
    outcome = judge(setting, setting.read(opening), reasoner)
    wrong = (Status.REFUTED, Status.ILL_FORMED)
    return _spans(outcome, [f for f in outcome.findings if f.status in wrong])


def left_open(setting: Setting, reading: Reading, spans: Collection[Span]) -> Reading:
    """The reading with whatever it has for these spans marked as unread."""
    units, by_model = list(reading.proof.units), set(reading.by_model)
    for at, unit in enumerate(units):
        if any(overlap(unit.span, span) for span in spans):
            units[at] = Unit(
                Move.UNREAD, unit.span, sentence=unit.sentence, paragraph=unit.paragraph
            )
            by_model.discard(at)
    return Reading(build(setting.statement, tuple(units)), frozenset(by_model))


def _spans(outcome: Outcome, findings: Collection[Finding]) -> list[Span]:
    return [outcome.proof.units[f.line.unit].span for f in findings if f.line.unit is not None]
