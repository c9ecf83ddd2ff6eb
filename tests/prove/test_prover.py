"""What the prover promises its callers, beyond proving steps."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from leanside.lean import Reply, Request
from leanside.proof.goals import Effort, Relevance, Rules
from leanside.prove import Prover
from leanside.prove.prover import draft
from leanside.prove.theorems import THEOREMS, lean_names, named
from tests.prove.steps import goal

LETTERS = "x y z: real; a b k n p: int"


@pytest.fixture
def prove(pool):
    return lambda text, **rules: Prover(pool).prove(goal(LETTERS, text), Rules(**rules))


def used(lemma):
    return [hypothesis.relevance for hypothesis in lemma.goal.hypotheses]


def test_a_lemma_keeps_only_the_lines_that_it_uses(prove):
    lemma = prove("x < y; y < z; z < 5 |- x < z")
    assert lemma.goal == goal(LETTERS, "x < y; y < z |- x < z")


def test_a_cited_line_is_preferred_to_a_given_one(prove):
    assert used(prove("given x > 5; x > 3 |- x > 1")) == [Relevance.CITED]


def test_a_cited_identity_is_kept_although_it_needs_no_proof(prove):
    lemma = prove("4*k**2 + 2*k == 2*(2*k**2 + k) |- even(4*k**2 + 2*k)")
    assert used(lemma) == [Relevance.CITED]


def test_a_failed_line_is_the_last_resort(prove):
    assert used(prove("earlier x > 2; failed x**2 > 9 |- x**2 > 4")) == [Relevance.EARLIER]
    assert used(prove("earlier x > 2; failed x**2 > 9 |- x**2 > 8")) == [Relevance.FAILED]


def test_a_contradiction_proves_anything_only_on_request(prove):
    assert prove("x < 0; x > 0 |- x == y") is None
    assert prove("x < 0; x > 0 |- x == y", ex_falso=True)


def test_the_effort_allowed_is_a_limit(prove):
    assert prove("odd(n) |- odd(n**2)", effort=Effort.IMMEDIATE) is None
    assert prove("odd(n) |- odd(n**2)", effort=Effort.ROUTINE)


def test_a_theorem_is_reported_by_name_and_can_be_forbidden(prove):
    step = "prime(p); divides(p, a*b) |- divides(p, a) or divides(p, b)"
    assert named(prove(step).theorems)[0].name == "euclid_lemma"
    assert prove(step, forbidden=lean_names(["euclid_lemma"])) is None


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("bernoulli", "x >= -1; n >= 0 |- (1 + x)**n >= 1 + n*x"),
        ("bernoulli", "n >= 0 |- 2**n >= 1 + n"),
        ("am_gm", "x >= 0; y >= 0 |- sqrt(x*y) <= (x + y)/2"),
    ],
)
def test_a_cited_inequality_is_applied(prove, name, step):
    lemma = prove(step, cited=frozenset({name}), effort=Effort.ROUTINE)
    assert name in [theorem.name for theorem in named(lemma.theorems)]


def test_bernoulli_is_not_applied_unless_cited(prove):
    assert prove("x >= -1; n >= 0 |- (1 + x)**n >= 1 + n*x") is None


def test_nothing_is_proved_without_lean():
    class Refusing:
        def check(self, request):
            return Reply("failed")

    assert Prover(Refusing()).prove(goal(LETTERS, "|- x == x")) is None


def test_threads_find_the_same_scripts():
    steps = ["0 < x < y |- x**2 < y**2", "even(n**2) |- even(n)", "abs(x) < 1 |- x**2 < 1"]
    goals = [goal(LETTERS, step) for step in steps] * 4
    uncached = draft.__wrapped__
    with ThreadPoolExecutor(4) as threads:
        lemmas = list(threads.map(lambda each: uncached(each, Rules()), goals))
    assert all(lemmas)
    assert lemmas == [uncached(each, Rules()) for each in goals]


def test_every_named_theorem_is_in_the_library(pool):
    mentions = [f"have := @{name}" for name in sorted(lean_names(THEOREMS))]
    reply = pool.check(Request("True", "\n".join([*mentions, "trivial"])))
    assert reply.proved, reply.error
