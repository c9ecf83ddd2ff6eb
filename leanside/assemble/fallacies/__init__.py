"""Invalid moves that no single line shows: they appear only beside the whole argument.

One module a kind of move. Most accuse only an argument that does not add up to the theorem, for in
one that does the line may be harmless.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from leanside.assemble.fallacies.argument import Accusation, Argument
from leanside.assemble.fallacies.circularity import Circles
from leanside.assemble.fallacies.coverage import extra_assumptions, missing_cases, special_values
from leanside.assemble.fallacies.goals import wrong_goals
from leanside.assemble.fallacies.witnesses import bad_choices, reused_letters
from leanside.assemble.findings import Fault, Finding, Flaw
from leanside.assemble.gaps import Gap
from leanside.proof.report import Status

__all__ = ["Argument", "accusations", "marked"]

_STATUSES = {Flaw.NO_SYMMETRY: Status.UNVERIFIED, Flaw.BAD_CHOICE: Status.REFUTED}


def accusations(
    argument: Argument, uncitable: Collection[str], gaps: Sequence[Gap] | None
) -> list[Accusation]:
    """`gaps` is None if the lines add up to the theorem. A line's first accusation counts."""
    circles = Circles(argument)
    found = [*_forbidden_citations(argument, uncitable)]
    found += [*reused_letters(argument), *bad_choices(argument)]
    circular = [*circles.starting_points(), *circles.disguised_reasons()]
    found += ((line, Fault(Flaw.CIRCULAR)) for line in circular)
    if gaps is not None:
        found += wrong_goals(argument)
        found += ((line, Fault(Flaw.CIRCULAR)) for line in circles.in_failed_proof())
        found += [*special_values(argument), *extra_assumptions(argument, gaps)]
        found += missing_cases(argument, gaps)
    return found


def marked(findings: Sequence[Finding], accused: Sequence[Accusation]) -> Iterator[Finding]:
    """The findings, with each accused line at fault unless it is already shown wrong."""
    faults = dict(reversed(accused))
    for finding in findings:
        fault = None if finding.status.shown_wrong else faults.get(finding.line)
        status = fault and _STATUSES.get(fault.flaw, Status.UNJUSTIFIED)
        # What is refuted in a bad choice is its use, not the claim that there is such a value.
        claim = None if status is Status.REFUTED else finding.claim
        yield replace(finding, status=status, fault=fault, claim=claim) if status else finding


def _forbidden_citations(argument: Argument, names: Collection[str]) -> Iterator[Accusation]:
    for finding in argument.findings:
        unit = argument.unit(finding.line)
        for evidence in unit.evidence if unit and finding.claim else ():
            if evidence.name in names:
                yield finding.line, Fault(Flaw.FORBIDDEN, detail=evidence.name)
