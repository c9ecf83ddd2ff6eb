"""docs/instructors.md, followed to the letter from an installed wheel."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from leanside.course import load_course

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "instructors.md").read_text("utf-8")
SCRIPT = "\n".join(re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL))
LEANSIDE = 'leanside() { "$INSTALLED/bin/leanside" "$@"; echo "[exit status $?]"; }\n'

INDUCTION = """Induction on n. Base case: for n = 1, both sides equal 1.
Inductive step: suppose sum_{i=1}^m (2i - 1) = m^2 for some m >= 1.
Then sum_{i=1}^{m+1} (2i - 1) = m^2 - 1 + 2(m + %d) = (m + 1)^2. This completes the induction."""
EXPANSION = """||x - y||_2^2 = ||x||_2^2 + ||y||_2^2 - 2 y^T x and ||x + y||_2^2 = %s.
So ||x + y||_2^2 + ||x - y||_2^2 = 2||x||_2^2 + 2||y||_2^2."""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the wheel's content and its command. The dependencies are this process's."""
    folder = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    subprocess.run([*pip, "install", *offline, "--target", folder, ROOT], check=True)
    return str(folder)


@pytest.fixture(scope="module")
def followed(tmp_path_factory, installed):
    if not shutil.which("sh"):
        pytest.skip("needs sh")
    home = tmp_path_factory.mktemp("instructor")
    environment = {**os.environ, "INSTALLED": installed, "PYTHONPATH": installed}
    run = subprocess.run(
        ["sh", "-c", LEANSIDE + SCRIPT], cwd=home, env=environment, capture_output=True, text=True
    )
    return home / "my-course", run


def test_each_command_ends_as_the_guide_says(followed):
    _, run = followed
    commands = re.findall(r"^ *leanside .*$", SCRIPT, re.MULTILINE)
    expected = [line[-1] if "# exit status" in line else "0" for line in commands]
    assert re.findall(r"\[exit status (\d)]", run.stdout) == expected, run.stdout + run.stderr
    assert "It is false when" in run.stderr


def test_three_problems_have_rubrics_and_proved_lemmas(followed):
    problems = load_course(followed[0]).problems
    assert sorted(problems) == ["odd-sum", "parallelogram", "two-odds"]
    for problem in problems.values():
        lemmas = [*problem.side_lemmas, *(i for each in problem.strategies for i in each.items)]
        assert len(problem.strategies[0].items) > 1
        assert {proof.lemma for proof in problem.library} == {each.lemma for each in lemmas}


@pytest.mark.parametrize(
    ("problem", "text", "verdict"),
    [
        ("two-odds", "Clearly a + b is even.", "incomplete"),
        ("odd-sum", INDUCTION % 1, "complete"),
        ("odd-sum", INDUCTION % 2, "flawed"),
        ("parallelogram", EXPANSION % "||x||_2^2 + ||y||_2^2 + 2 y^T x", "complete"),
        ("parallelogram", EXPANSION % "||x||_2^2 + ||y||_2^2", "flawed"),
    ],
)
def test_new_proofs_get_their_verdicts(checker, followed, problem, text, verdict):
    report = checker.check(text, problem=load_course(followed[0]).problems[problem])
    assert report.verdict == verdict
    assert all(result.shown for result in report.rubric) == (verdict == "complete")


def test_the_course_is_listed(leanside, followed):
    rows = json.loads(leanside("problems", "--course", followed[0], "--json").out)
    assert {row["id"]: row["title"] for row in rows}["two-odds"] == "The sum of two odd integers"


def test_a_solution_with_an_error_writes_nothing(leanside, tmp_path):
    (tmp_path / "slip.txt").write_text("n = 2k + 1 for some integer k. So 3n = 6k + 1.")
    leanside("course", "init", tmp_path)
    statement = "Let n be an odd integer. Show that 3n is odd."
    options = ["--statement", statement, "--solution", tmp_path / "slip.txt", "--course", tmp_path]
    run = leanside("problem", "new", "triple", *options)
    assert (run.status, load_course(tmp_path).problems) == (1, {})
    assert "6k + 1" in run.out
    assert leanside("course", "init", tmp_path).status == 2
