"""Steps that are wrong as the built-in reader took them, and right as the model did.

Either reading may be the mistaken one. So such a step is neither passed nor called wrong: the
student is asked to write it out.
"""

from collections.abc import Collection

from leanside.assemble import Outcome
from leanside.assist.scaffolder import Reading
from leanside.assist.source import overlap
from leanside.course.setting import Setting
from leanside.proof.report import Verdict
from leanside.proof.span import Span
from leanside.proof.units import Move, Unit
from leanside.scaffold import build


def disputed(built_in: Outcome, second: Outcome) -> list[Span]:
    """What was shown wrong, where the second reading finds no error at all."""
    if second.verdict is Verdict.FLAWED:
        return []
    wrong = (finding.line.unit for finding in built_in.findings if finding.status.shown_wrong)
    return [built_in.proof.units[at].span for at in wrong if at is not None]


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
