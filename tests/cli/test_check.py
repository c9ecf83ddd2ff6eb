import json
from pathlib import Path

import pytest

from leanside.checker import Checker

DEMO = Path(__file__).parents[2] / "bench/demo"
PROBLEM = "frobenius-homogeneous"
STATEMENT = "Let x be a real number. Show that x^2 + 1 > 0."
PROOF = "We have x^2 ≥ 0.\r\n\r\nSo x^2 + 1 > 0.\r\n"


def test_the_right_demo_is_complete(leanside):
    run = leanside("check", PROBLEM, DEMO / "right.tex")
    assert run.status == 0
    assert "Complete." in run.out


def test_the_wrong_demo_is_flawed_at_its_last_step(leanside):
    run = leanside("check", PROBLEM, DEMO / "wrong.tex", "--json")
    report = json.loads(run.out)
    assert (run.status, report["verdict"]) == (1, "flawed")
    assert report["steps"][-1]["status"] == "refuted"


def test_spans_count_the_text_as_submitted(leanside):
    run = leanside("check", "--statement", STATEMENT, "-", "--json", stdin=PROOF.encode("utf-16"))
    report = json.loads(run.out)
    assert (run.status, report["verdict"]) == (0, "complete")
    assert "x^2 + 1 > 0" in PROOF[slice(*report["steps"][-1]["span"])]


def test_a_heading_is_named_and_moves_no_span(leanside):
    text = f"Ann Lee\nHomework 3\n{STATEMENT}\n\n{PROOF}"
    run = leanside("check", "--statement", STATEMENT, "-", "--json", stdin=text.encode())
    assert run.status == 0
    assert "Ann Lee / Homework 3 / Let x" in run.out
    for step in json.loads(run.out)["steps"]:
        assert text[slice(*step["span"])] == step["text"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--lean"], "import LeanSide"),
        (["--show", "scaffold"], "sorry"),
        (["--show", "units"], "link[≥](power(x, 2), 0)"),
    ],
)
def test_other_views(leanside, options, expected):
    run = leanside("check", "--statement", STATEMENT, "-", *options, stdin=PROOF.encode())
    assert run.status == 0
    assert expected in run.out


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ([PROBLEM, "-"], b" \n", "Standard input is empty"),
        ([PROBLEM, "-"], bytes(range(256)), "not a text file"),
        ([PROBLEM, "-"], b"x = x. " * 8000, "50,000"),
        ([PROBLEM, "absent.tex"], b"", "Could not read absent.tex"),
        (["frobenius-homogenous", "-"], b"x", f"Did you mean {PROBLEM}"),
        ([PROBLEM], b"", "one of these forms"),
        ([PROBLEM, "-", "--statement", STATEMENT], b"", "one of these forms"),
        (["--statement", " ", "-"], b"x", "The statement is empty"),
        ([PROBLEM, "-", "--json", "--lean"], b"x", "only one of"),
        (["--jsonl", "-", "--lean"], b"x", "cannot be combined"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(leanside, arguments, stdin, message):
    run = leanside("check", *arguments, stdin=stdin)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("form", [[PROBLEM], ["--jsonl"]])
def test_a_broken_environment_stops_the_run(leanside, monkeypatch, tmp_path, form):
    monkeypatch.setenv("LEANSIDE_LEAN", str(tmp_path))
    text = (DEMO / "right.tex").read_text()
    stdin = json.dumps({"problem": PROBLEM, "text": text}) if "--jsonl" in form else text
    run = leanside("check", *form, "-", stdin=stdin.encode())
    assert (run.status, run.out) == (3, "")
    assert "LEANSIDE_LEAN" in run.err


def test_a_batch_survives_bad_lines_and_internal_errors(leanside, monkeypatch):
    check = Checker.check

    def faulty(self, text, **task):
        return 1 / 0 if text == "boom" else check(self, text, **task)

    monkeypatch.setattr(Checker, "check", faulty)
    monkeypatch.setenv("LEANSIDE_WORKERS", "1")  # so that it runs in this process
    good = {"statement": STATEMENT, "text": PROOF}
    cases = [
        (good | {"id": 1}, 1, "complete"),
        (good | {"id": 2.0, "hints": 1.0}, 2, "complete"),
        (b"{oops", None, "not valid JSON"),
        (b"[1]", None, "not a JSON object"),
        (bytes(8), None, "not a text file"),
        (b"[" * 100_000, None, "not valid JSON"),
        ({"id": "a", "text": "x"}, "a", "exactly one"),
        ({"id": "b", "problem": "nope", "text": "x"}, "b", "no problem 'nope'"),
        (good | {"id": "c", "text": 7}, "c", "must be a string"),
        (good | {"id": "d", "text": "\ud800"}, "d", "damaged character"),
        (good | {"id": "e", "text": "boom"}, "e", "ZeroDivisionError"),
        (good | {"id": "h", "hints": 3}, "h", "must be 0, 1 or 2"),
        (good | {"id": "f"}, "f", "complete"),
    ]
    lines = [line if isinstance(line, bytes) else json.dumps(line).encode() for line, _, _ in cases]
    run = leanside("check", "--jsonl", "-", stdin=b"\r\n\n".join(lines))
    assert run.status == 0
    for answer, (_, id, expected) in zip(map(json.loads, run.out.splitlines()), cases, strict=True):
        assert answer["id"] == id
        assert expected == answer.get("verdict") or expected in answer["error"]


def test_a_batch_on_several_cores_keeps_its_order(leanside, monkeypatch):
    monkeypatch.setenv("LEANSIDE_WORKERS", "2")
    lines = [{"id": 1, "statement": STATEMENT, "text": PROOF}, {"id": 2}]
    run = leanside("check", "--jsonl", "-", stdin="\n".join(map(json.dumps, lines)).encode())
    first, second = map(json.loads, run.out.splitlines())
    assert (first["verdict"], second["line"]) == ("complete", 2)


def test_problems_are_listed(leanside):
    assert PROBLEM in leanside("problems").out
    listed = json.loads(leanside("problems", "linear-algebra", "--json").out)
    assert PROBLEM in [problem["id"] for problem in listed]
    assert leanside("problems", "astrology").status == 2
