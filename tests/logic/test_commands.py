import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from leanside.cli.logic import app

TABLE = str(Path(__file__).parent / "answers.csv")


def run(*arguments, stdin=None):
    result = CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False)
    return result.exit_code, result.stdout


def answers(command, *lines):
    typed = "\n".join(each if isinstance(each, str) else json.dumps(each) for each in lines)
    status, out = run(command, "--jsonl", "-", "--no-lean", stdin=typed)
    assert status == 0
    return [json.loads(line) for line in out.splitlines()]


def test_solve_lines():
    solved, unequal, broken, partial = answers(
        "solve",
        {"id": "a", "premise": "~(pvq)", "target": "~p^~q"},
        {"id": 2, "premise": "p", "target": "q"},
        "{",
        {"id": "d", "premise": "p"},
    )
    assert solved["steps"] == [{"rule": "De Morgan's Law", "statement": "~p ^ ~q"}]
    assert unequal == {"id": 2, "steps": None}
    assert (broken["id"], broken["line"]) == (None, 3)
    assert (partial["id"], partial["error"]) == ("d", '"target": Field required.')


def test_judge_lines():
    lines = [{"id": 1, "gold": ["Pa", "Qa"], "answer": each} for each in ("Qa", "Ra", "Px", None)]
    statuses = [each["status"] for each in answers("judge", *lines)]
    assert statuses == ["correct", "incorrect", "not-a-sentence", "missing"]


def test_generated_lines_can_be_solved():
    _, out = run("generate", "--count", "2")
    assert [bool(each["steps"]) for each in answers("solve", *out.splitlines())] == [True, True]


def test_practice():
    typed = "hint\nhint\nnonsense\nIdentity: p\nIdentity: ~~p\nundo\nsolution\ndn: p^T\nidentity: p"
    status, out = run("practice", "--task", "laws-easy/1", "--no-lean", stdin=typed)
    assert status == 0
    for words in ("Try ", "Write the law", "more than one step", "Right, by", "You reached p."):
        assert words in out


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["step", "~~p", "double negation", "p"], 0, "(confirmed by Lean)"),
        (["solve", "p", "q", "--no-lean"], 1, "they differ when"),
        (["hint", "~~p", "p", "--level", "2"], 0, "Double Negation: p"),
        (["judge", "W -> K", "--task", "picnic/4", "--no-lean"], 1, "points the wrong way"),
        (["entails", "q", "--premise", "p ^ q", "--no-lean"], 0, "follows (not confirmed"),
        (["extend", "-", "--conclusion", "Al is wet.", "--no-lean"], 1, "is open"),
        (["list", "orchestra"], 0, "Every drummer is late."),
        (["hardest", TABLE], 0, "2 of 2 first tries"),
    ],
)
def test_commands(arguments, status, words):
    code, out = run(*arguments, stdin="If it rains, Al is wet.")
    assert code == status
    assert words in out


def test_grade_and_export_write_tables():
    graded = next(csv.DictReader(run("grade", TABLE, "--no-lean")[1].splitlines()))
    assert (graded["student"], graded["mistake"]) == ("ada@example.org", "conditional-reversed")
    exported = list(csv.DictReader(run("export", TABLE, "--no-lean")[1].splitlines()))
    assert [row["canonical"] for row in exported if row["status"] == "incorrect"] == ["W->K"] * 2
