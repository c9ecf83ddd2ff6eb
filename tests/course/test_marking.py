"""Rubrics in the pipeline. The cases are in marking.cases."""

import re
from pathlib import Path

import pytest

from leanside.course import Allowance

CASE = re.compile(r"^\[case ([\w-]+): ([\w-]+)\]\n(.*?)\n(\[[^\n]*\])$", re.MULTILINE | re.DOTALL)
CASES = CASE.findall((Path(__file__).parent / "marking.cases").read_text("utf-8"))
DEFINITION_ONLY = "n = 2k + 1 for some integer k."


@pytest.mark.parametrize(
    ("problem", "text", "marks"), [pytest.param(*case, id=name) for name, *case in CASES]
)
def test_case(checker, problem, text, marks):
    report = checker.check(text, problem=problem)
    found = {
        "shown": " ".join(str(n) for n, result in enumerate(report.rubric, 1) if result.shown),
        "verdict": report.verdict,
        "strategy": report.strategy,
        "feedback": " ".join(each.type for each in report.feedback),
    }
    expected = dict(re.findall(r"\[(\w+) ?([^]]*)\]", marks))
    assert {key: found[key] for key in expected} == expected


def test_a_large_jump_names_what_it_skips(checker):
    report = checker.check(f"{DEFINITION_ONLY} So n^2 is odd.", problem="odd-square")
    (jump,) = (each for each in report.feedback if each.type == "large_jump")
    assert report.steps[jump.step].reading == "n² is odd"
    for result in report.rubric:
        assert (result.item.lower() in jump.message.lower()) != result.shown


def test_a_problem_may_be_stricter(checker):
    text = f"{DEFINITION_ONLY} Then n^2 = 4k^2 + 4k + 1. So n^2 is odd."
    lenient = checker.problems["odd-square"]
    strict = lenient.model_copy(update={"may_skip": Allowance(items=0)})
    assert checker.check(text, problem=lenient).verdict == "complete"
    assert checker.check(text, problem=strict).verdict == "incomplete"


def test_hints_come_a_level_at_a_time(checker):
    item = checker.problems["odd-square"].strategies[0].items[1]
    reports = [checker.check(DEFINITION_ONLY, problem="odd-square", hints=n) for n in (0, 1, 2)]
    hints = [report.feedback[-1].hints for report in reports]
    assert hints == [(), (item.hints[0],), (item.hints[0], item.lemma)]
