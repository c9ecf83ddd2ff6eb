"""Reading and writing a course's files. None of this needs Lean."""

import pytest

from leanside import InputError
from leanside.course import (
    Problem,
    RubricItem,
    SideLemma,
    find_problem,
    load_course,
    load_problems,
    writing,
)

STATEMENT = r"Let $n$ be an integer. Show that $\frac{2n}{2} = n$."
PROBLEM = f"format = 1\nstatement = '{STATEMENT}'\n"
STRATEGY = "[[strategies]]\nname = 'A'\n[[strategies.items]]\nsentence = 'S'\nlemma = '$n = n$.'\n"


@pytest.fixture
def load(tmp_path):
    def load(problem=PROBLEM, course="format = 1\n"):
        (tmp_path / "course.toml").write_text(course, "utf-8")
        data = problem if isinstance(problem, bytes) else problem.encode()
        (tmp_path / "halves.toml").write_bytes(data)
        return load_course(tmp_path).problems["halves"]

    return load


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PROBLEM.replace("= 1", "= 2") + "later = true", "is in format 2.*Upgrade"),
        (PROBLEM.replace("format = 1", ""), "must begin with the line: format = 1"),
        ("format = 1\nstatment = 'x'", "statment: there is no such field"),
        ("format = 1", "statement: this is missing"),
        (PROBLEM.replace("'", '"'), "statement: a backslash was read as an escape"),
        ('format = 1\nstatement = "$\\sqrt{2}$"', "not valid TOML.*line 2.*single quotes"),
        (PROBLEM + STRATEGY + "points = -1", "strategies 1, items 1, points: .*greater than 0"),
        (PROBLEM + STRATEGY + "needs = [1]", "item 1 can only need items that come before it"),
        (PROBLEM + STRATEGY + STRATEGY, "two strategies are named 'A'"),
        (PROBLEM + "id = 'other'", "remove id"),
        ("", "is empty"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(load, text, message):
    with pytest.raises(InputError, match=f"halves.toml.*{message}"):
        load(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_problem(load, encoding):
    text = f"format = 1\nstatement = '''\n{STATEMENT}\nDo not use ε.\n'''\n"
    assert load(text.replace("\n", "\r\n").encode(encoding)) == load(text)


def test_a_file_pasted_from_a_web_page_is_the_same_problem(load):
    assert load(PROBLEM.replace(" ", "\xa0")) == load()


def test_hidden_files_and_subfolders_are_not_problems(load, tmp_path):
    load()
    (tmp_path / "._halves.toml").write_bytes(b"\0\5\26\7")
    (tmp_path / "logic").mkdir()
    (tmp_path / "logic" / "bank.toml").write_text("version = 1")
    assert list(load_course(tmp_path).problems) == ["halves"]


def test_a_folder_without_course_toml_is_refused(tmp_path):
    with pytest.raises(InputError, match="is not a course"):
        load_course(tmp_path)


def test_theorems_of_later_weeks_are_forbidden(load):
    course = "format = 1\n[theorems]\nbezout = 2\ncauchy_schwarz = 3\nspectral_theorem = 9\n"
    assert load(PROBLEM, course).forbidden == set()
    assert load(PROBLEM + "week = 2", course).forbidden == {"cauchy_schwarz", "spectral_theorem"}
    excepted = load(PROBLEM + "week = 2\ncitable = ['cauchy_schwarz']", course)
    assert excepted.forbidden == {"spectral_theorem"}


def test_a_problem_inherits_what_it_does_not_set(load):
    course = "format = 1\nmay_skip = {items = 1, share = 0.9}\n"
    allowance = load(PROBLEM + "may_skip = {share = 0.5}", course).may_skip
    assert (allowance.items, allowance.share) == (1, 0.5)


def test_the_revision_follows_what_a_report_depends_on(load):
    revision = load(PROBLEM + STRATEGY).revision
    assert load("# A note\n" + PROBLEM + "title = 'T'\n" + STRATEGY).revision == revision
    assert load(PROBLEM + STRATEGY + "points = 2").revision != revision
    assert load(PROBLEM + STRATEGY, "format = 1\nmay_skip.items = 0").revision != revision


def test_every_bundled_problem_survives_a_database():
    for problem in load_problems().values():
        stored = Problem.model_validate_json(problem.model_dump_json())
        assert (stored, stored.revision) == (problem, problem.revision)


def test_a_course_comes_before_the_bundled_ones(load, tmp_path):
    load()
    (tmp_path / "halves.toml").rename(tmp_path / "odd-square.toml")
    problems = load_problems(tmp_path)
    assert problems["odd-square"].statement == STATEMENT
    with pytest.raises(InputError, match="Did you mean bernoulli"):
        find_problem("bernouli", problems)


@pytest.mark.parametrize("lemma", [r"$x' \ne \frac12$", "it's '''odd'''", 'a\n"b"\n\\c', "a\x01b"])
@pytest.mark.parametrize("start", ["", "side_lemmas = []\n", STRATEGY])
def test_an_edit_keeps_comments_and_any_text(load, tmp_path, start, lemma):
    load(f"# Week one\n{PROBLEM}{start}")
    course = load_course(tmp_path)
    writing.save_side_lemma(course, "halves", SideLemma(lemma=lemma))
    writing.save_item(course, "halves", "A", RubricItem(sentence=lemma, lemma=lemma, points=0.5))
    problem = load_course(tmp_path).problems["halves"]
    assert problem.side_lemmas == (SideLemma(lemma=lemma),)
    assert problem.strategies[0].items[-1] == RubricItem(sentence=lemma, lemma=lemma, points=0.5)
    assert (tmp_path / "halves.toml").read_text("utf-8").startswith(f"# Week one\n{PROBLEM}")


@pytest.mark.parametrize("name", ["../escape", "course", "Halves", ".hidden", "a b", ""])
def test_a_new_problem_overwrites_nothing(load, tmp_path, name):
    load()
    with pytest.raises(InputError):
        writing.save_problem(load_course(tmp_path), Problem(id=name, statement=STATEMENT))
