from pathlib import Path

import pytest

from tests.proofs.cases import read_cases

FILES = sorted(Path(__file__).parent.glob("*.cases"))
CASES = [case for path in FILES for case in read_cases(path)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(checker, case):
    report = checker.check(case.text, problem=case.problem, statement=case.statement)
    steps = [f"{step.status}: {step.text!r} as {step.reading!r}" for step in report.steps]
    shown = "\n".join([report.statement, *steps, *(item.message for item in report.feedback)])

    for line, status in case.marks.items():
        assert status in {s.status for s in report.steps if line in case.lines_of(s)}, shown
    for step in report.steps:
        assert step.status.green or case.marks.keys() & case.lines_of(step), shown
    assert report.verdict == case.verdict, shown
    given = {name for item in report.feedback for name in (item.type, item.code)}
    assert case.feedback <= given, shown
