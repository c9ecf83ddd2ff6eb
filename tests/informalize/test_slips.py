from pathlib import Path

import pytest

from leanside.assemble.diagnosis import find_slip
from leanside.assemble.facts import assumed
from leanside.notation.to_text import text
from tests.prove.steps import goal

_, DECLARATION, *LINES = Path(__file__).with_name("slips.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", LINES)
def test_the_slip_is_named(checker, line):
    expected, _, step = line.partition(": ")
    claim = goal(DECLARATION.removeprefix("let "), step)
    context = [(assumed(h.term), h.relevance) for h in claim.hypotheses]
    with checker.reasoning() as reasoner:
        assert reasoner.refute(claim.claim, context)
        found = find_slip(claim.claim, context, reasoner)
    named = [found.kind.code, *map(text, found.terms)] if found else ["none"]
    assert " ".join(named) == expected
