import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from leanside.notation.notions import NOTIONS
from leanside.proof.goals import Counterexample, Goal, Hypothesis
from leanside.proof.terms import FALSE, for_all, free_variables
from leanside.prove.refute import Refuter, satisfiable, search
from leanside.prove.refute.domains import slot
from leanside.prove.refute.evaluator import CONNECTIVES
from leanside.prove.refute.expansion import MEMBERSHIP
from leanside.prove.refute.models import models_of
from leanside.prove.refute.operations import ENTRIES, OPERATIONS
from leanside.prove.refute.script import confirmation
from tests.prove.refute.claims import CLAIMS
from tests.prove.steps import goal

LETTERS = "m n i k: int; a b: real; x: vec(n); P: mat(m, n); A: mat(n, n); S T: set(X)"


def cases(wrong):
    return [pytest.param(claim.goal, id=claim.line) for claim in CLAIMS if claim.wrong == wrong]


def test_every_notion_can_be_evaluated():
    computed = {*CONNECTIVES, *OPERATIONS, *ENTRIES, *MEMBERSHIP}
    assert {name for name, notion in NOTIONS.items() if not notion.definition} <= computed
    assert computed <= set(NOTIONS)


@pytest.mark.parametrize("claim", cases(wrong=True))
def test_lean_confirms_a_counterexample(pool, claim):
    assert Refuter(pool).refute(claim)


@pytest.mark.parametrize("claim", cases(wrong=False))
def test_nothing_is_found_against_a_right_claim(claim):
    assert search(claim) is None


@pytest.mark.parametrize(
    ("text", "values", "sides"),
    [
        ("|- frobenius(a*P) == a*frobenius(P)", {"a": "−1", "P": "[1]"}, ("1", "−1")),
        ("|- norm1(x) <= norm2(x)", {"x": "(1, 1)"}, ("2", "√2")),
        ("a**2 == 2 |- a > 0", {"a": "−√2"}, ("−√2", "0")),
        ("|- forall(lambda k: even(k**2))", {"k": "1"}, None),
        ("|- subset(S | T, S)", {"S": "∅", "T": "{1}"}, ("{1}", "∅")),
        ("k > 5; b == 2*a |- a**2 == 2*a", {"a": "1", "b": "2"}, ("1", "2")),
        ("|- 1 + 1 == 3", {}, ("2", "3")),
    ],
)
def test_the_simplest_instance_is_shown_with_both_sides(pool, text, values, sides):
    found = Refuter(pool).refute(goal(LETTERS, text))
    assert (found.values, found.sides) == (tuple(values.items()), sides)


def test_the_failing_part_is_named_and_its_subject_worked_out(pool):
    found = Refuter(pool).refute(goal(LETTERS, "k > 2 |- k > 0 and even(k**2)"))
    assert found == Counterexample((("k", "3"),), None, "k² is even", (("k²", "9"),))


@pytest.mark.parametrize("value", [2, -1], ids=["meets the claim", "breaks a hypothesis"])
def test_lean_rejects_values_that_are_no_counterexample(pool, value):
    claim = goal(LETTERS, "a > 0 |- a > 1")
    forged = replace(search(claim), values={slot(claim.variables[0]): value})
    assert not pool.check(confirmation(forged)).proved


@pytest.mark.parametrize(
    ("hypotheses", "expected"),
    [
        ("symmetric(A); psd(A); eigenpair(A, a, x); a > 0", True),
        ("odd(k); divides(3, k); k > 20", True),
        ("odd(k); even(k**2)", False),
        ("psd(A); eigenpair(A, a, x); a < 0", False),
    ],
)
def test_satisfiable(hypotheses, expected):
    assert satisfiable(goal(LETTERS, f"{hypotheses} |- False")) is expected


def test_threads_that_share_models_find_what_one_thread_finds():
    def script(claim):
        instance = search(claim.goal)
        return instance and confirmation(instance).proof

    claims = CLAIMS[::6]
    alone = [script(claim) for claim in claims]
    models_of.cache_clear()
    with ThreadPoolExecutor(8) as threads:
        together = list(threads.map(script, [claim for claim in claims for _ in range(3)]))
    assert together == [found for found in alone for _ in range(3)]


def test_a_goal_that_binds_the_size_of_a_free_matrix_has_no_instances():
    body = goal(LETTERS, "|- trace(A) > 0").claim
    claim = Goal((Hypothesis(for_all(free_variables(body)[:1], body)),), FALSE)
    assert search(claim, thorough=True) is None
    assert not satisfiable(claim)


def test_a_thorough_search_ends_on_nested_maxima():
    claim = "|- max(max(a, b), 1) + max(max(b, 2), a) >= max(max(a + b, b + 2), 1 + a)"
    assert search(goal(LETTERS, claim), thorough=True) is None


def test_the_search_depends_on_neither_hash_seeds_nor_earlier_searches():
    program = """
import sys
from leanside.prove.refute import search
from leanside.prove.refute.script import confirmation
from tests.prove.refute.claims import CLAIMS
found = {c.line: search(c.goal) for c in CLAIMS[::5][:: int(sys.argv[1])]}
print(sorted((line, confirmation(i).proof) for line, i in found.items() if i))
"""
    first, second = (
        subprocess.run(
            [sys.executable, "-c", program, order],
            env={**os.environ, "PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed, order in (("1", "1"), ("2", "-1"))
    )
    assert first == second
