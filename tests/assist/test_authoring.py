"""A scripted model proves an instructor's lemma."""

import pytest

from leanside.course import Problem, load_course
from leanside.course.calibration import calibrate
from leanside.prove import prover

STATEMENT = "Let n be an odd integer. Show that (n + 1)^2 is even."
LEMMA = "$(n + 1)^2 = n^2 + 2n + 1$."


@pytest.fixture
def add(leanside, server, monkeypatch, tmp_path):
    monkeypatch.setattr(prover, "draft", lambda *_: None)  # so that automation proves nothing
    server.export(monkeypatch, tmp_path)
    folder = tmp_path / "course"
    leanside("course", "init", folder)
    (folder / "next.toml").write_text(f"format = 1\nstatement = '{STATEMENT}'")

    def add(*arguments):
        run = leanside("lemma", "add", "next", *arguments, "--course", folder)
        return run, load_course(folder).problems["next"]

    return add


def test_a_models_proof_is_kept_in_the_problems_file(add, model):
    model(Tactics={"tactics": "grind"})
    run, problem = add(LEMMA, "--item", "Expands")
    assert run.status == 0, run.err
    assert problem.strategies[0].items[0].lean_proof.endswith("grind")
    assert [proof.lemma for proof in problem.library] == [LEMMA]


def test_a_models_word_adds_no_lemma(add, model):
    requests = model(Tactics={"tactics": "sorry"})
    run, problem = add(LEMMA)
    assert (run.status, problem.side_lemmas) == (2, ())
    assert requests
    assert "no proof was found" in run.err


def test_a_false_lemma_is_refuted_before_a_model_is_asked(add, model):
    requests = model()
    run, _ = add("$(n + 1)^2 = n^2 + 1$.")
    assert ("It is false when" in run.err, requests) == (True, [])


def test_calibration_sends_no_students_step_to_a_model(aided, model, monkeypatch):
    monkeypatch.setattr(prover, "draft", lambda *_: None)
    requests, problem = model(), Problem(statement=STATEMENT)
    with aided.reasoning() as reasoner:
        (snag,) = calibrate(problem, {"ann": LEMMA}, reasoner).snags
    assert (snag.status, requests) == ("unverified", [])
