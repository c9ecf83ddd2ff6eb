"""Banks, tables of answers, and what is made of them."""

from pathlib import Path

import pytest

from leanside import logic
from leanside.errors import InputError
from leanside.intake import Upload
from leanside.tables import load_table

TABLE = load_table(Path(__file__).parent / "answers.csv")
BANK = logic.load_bank()
QUESTION = '[[question]]\nid = "a"\npremise = "p v p"\ntarget = "p"\n'
SENTENCE = '[[sentence]]\nid = "b"\nenglish = "Al sings."\ngold = "S(a)"\n'


@pytest.fixture(scope="module")
def acts():
    return logic.grade_answers(logic.read_answers(TABLE), BANK)


def test_every_bundled_gold_answer_is_correct():
    for task in BANK.tasks.values():
        if isinstance(task, logic.Sentence):
            assert task.judge(task.gold[0]).status == "correct"


def test_a_course_folder_holds_a_bank(tmp_path):
    (tmp_path / "logic").mkdir()
    (tmp_path / "course.toml").write_text("not a bank")
    (tmp_path / "logic" / "week1.toml").write_text(f"version = 1\n{QUESTION}{SENTENCE}", "utf-16")
    assert list(logic.load_bank(tmp_path).tasks) == ["week1/a", "week1/b"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"version = 2\n{QUESTION}", "Upgrade LeanSide"),
        (QUESTION, "version"),
        (f"version = 1\n{QUESTION}{QUESTION}", "Two tasks"),
        (f"version = 1\n{QUESTION}hnit = 1", "question 1, hnit: there is no such field"),
        (f"version = 1\n{QUESTION.replace('p v p', 'q')}", "not equivalent"),
        (f'version = 1\nkey = {{ a = "Al" }}\n{SENTENCE}', "key has no S"),
        (f'version = 1\naxioms = ["P", "~P"]\n{SENTENCE}', "contradict"),
        ("version = ", "not valid TOML"),
    ],
)
def test_a_faulty_bank_is_refused(text, words, tmp_path):
    (tmp_path / "bank.toml").write_text(text)
    with pytest.raises(InputError, match=words):
        logic.load_bank(tmp_path / "bank.toml")


def answers_in(text):
    return logic.read_answers(Upload("answers.csv", text.encode()))


def test_a_table_reads_the_same_however_it_was_saved():
    plain = answers_in('student,task,answer\nal,picnic/1,"L(a,b)"\n')
    saved = "Week 3\r\n\r\n Task ;Student ID;Answer;\r\n;;;\r\npicnic/1; al ;L(a,b);\r\n"
    assert answers_in(saved) == plain
    assert answers_in("student,task,answer\nZoe\u0308,picnic/1,R")[0].student == "Zoë"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("student,task,answer\nal,picnic/1,L(a,b)", "line 2 has more cells"),
        ("student,task,answer\n,picnic/1,R", "line 2 has no student"),
        ('student,task,answer\nal,picnic/1,"R\nbo,picnic/1,W', "quotes"),
        ("who,what\nal,R", "header"),
    ],
)
def test_a_faulty_table_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        answers_in(text)


def test_grading_adds_what_a_submission_leaves_out(acts):
    assert [act.grade.status for act in acts[:6]] == ["incorrect", "correct"] * 2 + ["correct"] * 2
    assert {act.grade.status for act in acts[6:]} == {"missing"}
    assert len(acts) == 3 * 8 + 12 + 10


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("1. Identity: ~~p\n2. Double Negation: p", "correct"),
        ("Identity: ~~p", "incomplete"),
        ("Identity: p", "incorrect"),
        ("p", "ill-formed"),
    ],
)
def test_grading_a_proof(answer, status):
    assert logic.grade(BANK.task("laws-easy/1"), answer).status == status


def test_the_export_names_nobody(acts):
    rows = logic.anonymise(acts)
    assert [row.unique_id for row in rows] == list(range(1, 37))
    assert {row.subject_id for row in rows} == {1, 2}
    assert {row.submission_id for row in rows} == {1, 2, 3, 4}
    assert {row.instructor_id for row in rows} == {1, None}
    assert "example.org" not in str(rows)


def test_hardest_counts_first_tries(acts):
    [hard] = logic.hardest(acts)
    assert (hard.task, hard.attempts, hard.incorrect) == ("picnic/4", 2, 2)
    [wrong] = hard.wrong_answers
    assert (wrong.answer, wrong.count, wrong.mistake) == ("W -> K", 2, "conditional-reversed")
