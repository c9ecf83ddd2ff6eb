"""Names the slip behind a refuted step. Nothing here changes a status.

‖aP‖ = a‖P‖ is refuted, and Lean proves ‖aP‖ = |a|‖P‖   ->   a dropped absolute value
"""

from collections.abc import Sequence

from leanside.assemble.diagnosis.coincidences import CONFLATIONS
from leanside.assemble.diagnosis.reminders import misquoted, reminders
from leanside.assemble.diagnosis.repairs import find_slip
from leanside.assemble.diagnosis.slips import Diagnosis, Slip
from leanside.assemble.findings import Finding
from leanside.assemble.reasoner import Reasoner, contained
from leanside.assemble.refutation import as_refuted, sound
from leanside.proof.report import Status
from leanside.proof.tree import Line, Proof

__all__ = ["Diagnosis", "Slip", "diagnose", "find_slip"]

MOST_STEPS = 2  # later errors mostly go away with the first ones


def diagnose(
    proof: Proof, findings: Sequence[Finding], reasoner: Reasoner
) -> dict[Line, tuple[Diagnosis, ...]]:
    refuted = [f for f in findings if f.status is Status.REFUTED and f.claim][:MOST_STEPS]
    found = {finding.line: _diagnoses(proof, finding, reasoner) for finding in refuted}
    undefined = (f for f in findings if f.status is Status.ILL_FORMED)
    return found | {f.line: (*misquoted(f.claim),) for f in undefined if f.claim}


def _diagnoses(proof: Proof, finding: Finding, reasoner: Reasoner) -> tuple[Diagnosis, ...]:
    assert finding.claim and finding.fault and finding.fault.counterexample
    example = finding.fault.counterexample
    step = as_refuted(finding.claim, finding.context, example)
    lines = step[1] if example.over_reals else sound(finding.context)
    slip = contained(lambda: find_slip(*step, reasoner, lines))
    if slip and slip.kind in {*CONFLATIONS, Slip.REUSED_LETTER}:
        return (slip,)
    return (*filter(None, [slip]), *reminders(proof, finding, explained=bool(slip)))
