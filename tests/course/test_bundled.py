"""The bundled courses. `leanside course test` checks them in full; this checks a fixed part."""

import pytest

from leanside.assemble.script import ASSEMBLY_HEARTBEATS
from leanside.course import load_problems
from leanside.course.examination import examine
from leanside.course.setting import setting_of
from leanside.lean import Request
from leanside.proof.report import FeedbackType

PROBLEMS = load_problems()
EXAMINED = ("odd-square", "bernoulli", "eigenvectors-orthogonal")


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problem_has_its_rubric_and_samples(name):
    problem, setting = PROBLEMS[name], setting_of(PROBLEMS[name])
    assert setting.unread == ()
    assert len(setting.rubric.routes) == len(problem.strategies) > 0
    assert all(all(item.hints) for route in setting.rubric.routes for item in route.items)
    assert {"complete", "flawed"} <= {sample.verdict for sample in problem.samples}


def test_lean_accepts_the_stored_proof_of_every_lemma(pool):
    for problem in PROBLEMS.values():
        lemmas = [*problem.side_lemmas, *(i for each in problem.strategies for i in each.items)]
        assert {proof.lemma for proof in problem.library} == {each.lemma for each in lemmas}
        for proof in problem.library:
            reply = pool.check(Request(proof.statement, proof.tactics, ASSEMBLY_HEARTBEATS))
            assert reply.proved, f"{problem.id}: run `leanside course test --update`"


@pytest.mark.parametrize("name", EXAMINED)
def test_samples_get_their_verdicts(checker, name):
    with checker.reasoning() as reasoner:
        assert examine(PROBLEMS[name], reasoner).faults == ()


def test_the_examined_samples_have_every_type_of_feedback():
    samples = (sample for name in EXAMINED for sample in PROBLEMS[name].samples)
    assert {kind for sample in samples for kind in sample.feedback} == set(FeedbackType)
