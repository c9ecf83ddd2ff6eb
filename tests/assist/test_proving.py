"""A scripted model writes tactic blocks for what the built-in prover leaves open."""

import pytest

from leanside.assist.library import relevant_lemmas
from leanside.assist.prover import MOST_LINES
from leanside.notation.to_text import text
from leanside.prove import prover
from leanside.prove.theorems import lean_names
from tests.scripted import task_of

PROBLEM = "Let n be an odd integer. Show that n^2 + 2 is odd."
HARD = "n^2 = 4k^2 + 4k + 1"
PROOF = (
    f"Write n = 2k + 1 for some integer k. Then {HARD}. So n^2 + 2 = 2(2k^2 + 2k + 1) + 1. "
    "So n^2 + 2 is odd."
)


@pytest.fixture
def blind_to(monkeypatch):
    """Whatever the built-in prover learns later, these tests need a claim that it cannot prove."""

    def blind(*claims):
        draft = prover.draft

        def weaker(goal, rules):
            return None if text(goal.claim).replace(" ", "") in claims else draft(goal, rules)

        monkeypatch.setattr(prover, "draft", weaker)

    return blind


def test_lean_errors_go_back_until_the_step_is_proved(aided, model, blind_to):
    blind_to("n²=4k²+4k+1")
    requests = model(Tactics=[{"tactics": "exact nonesuch"}, {"tactics": "by\n  grind"}])
    report = aided.check(PROOF, statement=PROBLEM)
    assert report.verdict == "complete"
    assert [notice.code for notice in report.notices] == ["proved-with-model"]
    assert "nonesuch" in requests[1]["messages"][-1]["content"]
    assert "Write n" not in str(requests)


@pytest.mark.parametrize(
    "tactics",
    [
        "sorry",
        "exact sorryAx _ false",
        "native_decide",
        "grind\n\naxiom anything : False",
        "skip\n" * MOST_LINES + "grind",
    ],
)
def test_a_cheap_trick_proves_nothing(aided, model, blind_to, tactics):
    blind_to("n²=4k²+4k+1")
    requests = model(Tactics={"tactics": tactics})
    report = aided.check(PROOF, statement=PROBLEM)
    assert (report.verdict, report.steps[1].status) == ("unsure", "unverified")
    assert len(requests) == 3


@pytest.mark.parametrize(
    "proof",
    ["So x + 2 > 2.", "We have x + 3 > 3. So x + 2 > 2.", "We have x^2 >= 0. So x + 2 > 2."],
)
def test_the_model_may_not_do_the_students_work(aided, model, blind_to, proof):
    blind_to("x+2>2", "x+3>3")
    requests = model(Tactics={"tactics": "grind"})
    report = aided.check(proof, statement="Let x > 0 be a real number. Show that x + 2 > 2.")
    assert "Tactics" in map(task_of, requests)
    assert report.verdict != "complete"


def test_the_model_may_assemble_the_students_steps(aided, model, blind_to):
    blind_to("x+2>1")
    requests = model(Tactics={"tactics": "grind"})
    statement = "Let x and y be real numbers with x = y^2. Show that x + 2 > 1."
    report = aided.check("We have y^2 >= 0. So x >= 0. So x + 2 > 1.", statement=statement)
    assert "Assemble it" in requests[0]["messages"][0]["content"]
    assert report.verdict == "complete"


def test_an_absurd_supposition_does_not_prove_a_step(aided, model, blind_to):
    blind_to("x+1>x")
    model(Tactics={"tactics": "exfalso\ngrind"})
    proof = "Suppose for contradiction that x < 0. Then x + 1 > x."
    report = aided.check(proof, statement="Let x > 0 be a real number. Show that x >= 0.")
    assert report.steps[1].status == "unverified"


def test_a_forbidden_theorem_is_neither_shown_nor_accepted(aided, model, blind_to):
    blind_to("x²≥0")
    requests = model(Tactics={"tactics": "exact sq_nonneg _"})
    problem = aided.problems["odd-square"].model_copy(
        update={
            "statement": "Let x and y be real numbers. Show that x^2 + y^2 >= 0.",
            "strategies": (),
            "side_lemmas": (),
        }
    )
    assert aided.check("We have x^2 >= 0.", problem=problem).steps[0].status == "verified"
    requests.clear()
    strict = problem.model_copy(update={"forbidden": frozenset({"square_nonnegative"})})
    assert aided.check("We have x^2 >= 0.", problem=strict).steps[0].status == "unverified"
    assert "\nsq_nonneg " not in requests[0]["messages"][1]["content"]


def test_an_unknown_name_brings_the_lemmas_that_were_meant(aided, model, blind_to):
    blind_to("n²=4k²+4k+1")
    requests = model(Tactics={"tactics": "exact sum_nonnegative"})
    aided.check(PROOF, statement=PROBLEM)
    assert "\nsum_nonneg " in requests[1]["messages"][-1]["content"]


def test_the_lemmas_shown_fit_the_goal():
    goal = "∀ a b : ℤ, Even a → Even (a * b)"
    assert any(line.startswith("Int.even_mul ") for line in relevant_lemmas(goal, ()))
    shown = relevant_lemmas(goal, lean_names(["parity_of_product"]))
    assert not any(line.startswith("Int.even_mul ") for line in shown)
