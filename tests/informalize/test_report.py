import subprocess
import tomllib
from pathlib import Path

import pytest

from leanside import Report, Settings
from leanside.informalize import as_unconfirmed
from leanside.lean.build import ensure_build

CASES = tomllib.loads(Path(__file__).with_name("messages.toml").read_text("utf-8"))["cases"]

BEGUN = "As n is odd, n = 2t + 1 for some integer t."
FINISHED = f"{BEGUN} Then n^2 = 4t^2 + 4t + 1 = 2(2t^2 + 2t) + 1. So n^2 is odd."
SLIPPED = f"{BEGUN} Then n^2 = 4t^2 + 1. So n^2 is odd."


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("code", case["says"][-1]))
def test_message(checker, case):
    task = {key: case[key] for key in ("problem", "statement") if key in case}
    report = checker.check(case["text"], **task)
    said = [*report.feedback, *(note for step in report.steps for note in step.notes)]
    messages = [each.message for each in said if each.code == case.get("code", each.code)]
    assert any(all(words in message for words in case["says"]) for message in messages), said
    if "withholds" in case:
        assert all(case["withholds"] not in message for message in messages)


def test_hints_come_a_level_at_a_time_and_only_on_request(checker):
    given = [checker.check(BEGUN, problem="odd-square", hints=n).feedback[-1] for n in (0, 1, 2)]
    assert [len(item.hints) for item in given] == [0, 1, 2]
    assert [item.more_hints for item in given] == [True, True, False]
    assert "So far your steps show that n = 2t + 1." in given[0].message
    assert "“Expands the square”" in given[0].message
    assert given[1].hints[0] in given[1].message
    assert given[1].hints[0] not in given[0].message


def test_steps_are_in_text_order_and_say_what_they_lean_on(checker):
    statement = "Let a be a real number with a > 1. Show that a + 2 > 2."
    text = "First a > 0, because a > 1.\n$$a + 1 > 1 \\tag{1}$$\nBy (1), a + 2 > 2."
    steps = checker.check(text, statement=statement).steps
    assert [step.reading for step in steps] == ["a > 0", "a > 1", "a + 1 > 1", "a + 2 > 2"]
    assert steps[3].uses == (2,)
    assert [(r.meaning, r.step) for r in steps[3].references] == [("a + 1 > 1", 2)]


def test_an_unclear_step_asks_and_points(checker):
    text = "We have det(a) >= 0."
    report = checker.check(text, statement="Let a be a real number. Show that a^2 >= 0.")
    start, end = report.feedback[0].span
    assert text[start:end] in report.steps[0].question


def test_a_report_survives_json_and_doubting_twice(checker):
    report = checker.check(SLIPPED, problem="odd-square")
    assert Report.model_validate_json(report.model_dump_json()).feedback == report.feedback
    assert report.feedback[0].example.sides
    doubted = as_unconfirmed(report)
    assert as_unconfirmed(doubted) == doubted
    assert doubted.steps == report.steps


@pytest.mark.parametrize(("text", "has_gap"), [(FINISHED, False), (SLIPPED, True)])
def test_lake_compiles_the_lean_file_on_its_own(checker, tmp_path, text, has_gap):
    file = tmp_path / "Proof.lean"
    lean = checker.check(text, problem="odd-square").lean
    file.write_text(f"{lean}\n#print axioms problem\n", "utf-8")
    build = ensure_build(Settings())
    lake = subprocess.run(
        [build.toolchain.program("lake"), "env", "lean", file],
        cwd=build.library.folder,
        env=build.toolchain.environment(),
        capture_output=True,
        encoding="utf-8",
    )
    assert lake.returncode == 0, lake.stdout + lake.stderr
    assert ("sorry" in lake.stdout) is has_gap
