"""A verdict depends on the mathematics, not on its notation, its letters or the hash seed."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leanside import InputError

STATEMENT = "Let a, b >= 0 be real numbers. Show that 2 sqrt(ab) <= a + b."
SPELLINGS = {
    "latex": r"Let $U = \sqrt{a} - \sqrt{b}$. Then $0 \le U^2 = a - C\sqrt{ab} + b$, "
    r"so $2\sqrt{ab} \leq a + b$.",
    "keyboard": "Let U = sqrt(a) - sqrt(b). Then 0 <= U^2 = a - C*sqrt(a*b) + b, "
    "so 2*sqrt(a*b) <= a + b.",
    "unicode": "Let U = √a − √b. Then 0 ≤ U² = a − C√(ab) + b, so 2√(ab) ≤ a + b.",
}
ENGLISH = "Let Suppose Then so since if then iff for all some Case 1: contradiction even odd QED"
SYMBOLS = "n k x = <= + - ^2 ( ) $ | { } \\frac \\sum_ . , \n 2k+1 ∈ ⇒ … \x00 \u202e"
WORDS = f"{ENGLISH} {SYMBOLS}".split(" ")


@pytest.mark.parametrize("style", SPELLINGS)
@pytest.mark.parametrize("letter", ["t", "w"])
@pytest.mark.parametrize(("constant", "verdict"), [("2", "complete"), ("3", "flawed")])
def test_one_verdict_for_every_spelling(checker, style, letter, constant, verdict):
    text = SPELLINGS[style].replace("U", letter).replace("C", constant)
    assert checker.check(text, statement=STATEMENT).verdict == verdict


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS), max_size=20).map(" ".join))
def test_any_text_gets_a_report_or_a_refusal(checker, text):
    try:
        report = checker.check(text, problem="odd-square")
    except InputError:
        return
    assert report.verdict != "complete"
    assert [step.span for step in report.steps] == sorted(step.span for step in report.steps)
    for step in report.steps:
        assert 0 <= step.span[0] <= step.span[1] <= len(text)
        assert step.text == text[step.span[0] : step.span[1]]


def test_the_hash_seed_changes_nothing():
    program = (
        "import leanside, sys;"
        "report = leanside.check(sys.argv[1], statement=sys.argv[2]);"
        "print(report.model_dump_json(exclude={'seconds'}))"
    )
    text = SPELLINGS["keyboard"].replace("U", "t").replace("C", "3")
    reports = {
        subprocess.run(
            [sys.executable, "-c", program, text, STATEMENT],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    }
    assert len(reports) == 1
