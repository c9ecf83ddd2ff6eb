"""The steps in this folder against real Lean, and what the granularity rules rely on."""

from pathlib import Path

import pytest

from leanside.proof.goals import Effort, Rules
from leanside.prove import Prover
from leanside.prove.theorems import lean_names, named
from tests.prove.steps import fault, goal, read_steps

STEPS = [
    pytest.param(step, id=f"{path.stem}-{number}")
    for path in sorted(Path(__file__).parent.glob("*.steps"))
    for number, step in enumerate(read_steps(path), start=1)
]

LETTERS = "n i: int; a b: real; x y: vec(n); A B U: mat(n, n); v: fun(int, vec(n))"
THEOREMS = {
    "cauchy_schwarz": "|- abs(inner(x, y)) <= norm2(x)*norm2(y)",
    "triangle_inequality": "|- frobenius(A + B) <= frobenius(A) + frobenius(B)",
    "spectral_theorem": "symmetric(A); psd(A) |- exists(lambda B: A == B.T @ B)",
    "orthonormal_expansion": "orthonormal(1, n, v) "
    "|- x == sum(1, n, lambda i: inner(x, v(i))*v(i))",
    "invertible_matrix_theorem": "positive_definite(A) |- invertible(A)",
    "closed_form": "1 <= n |- sum(1, n, lambda i: i) == n*(n + 1)/2",
}
WHOLE_PROBLEMS = [
    "1 <= n |- norm_inf(x) <= norm2(x)",
    "|- norm2(x) <= norm1(x)",
    "|- frobenius(a*A) == abs(a)*frobenius(A)",
    "frobenius(A) == 0 |- A == zero_matrix(type=mat(n, n))",
    "psd(A); 1 <= i <= n |- A[i, i] >= 0",
    "symmetric(A); eigenpair(A, a, x); eigenpair(A, b, y); a != b |- inner(x, y) == 0",
]


@pytest.mark.parametrize("step", STEPS)
def test_step(step, pool):
    assert fault(step, Prover(pool).prove(step.goal)) is None, step.line


@pytest.mark.parametrize("name", THEOREMS)
def test_a_theorem_is_named_and_is_not_used_when_forbidden(name, pool):
    wanted, prover = goal(LETTERS, THEOREMS[name]), Prover(pool)
    lemma = prover.prove(wanted)
    assert lemma.effort > Effort.IMMEDIATE
    assert name in [theorem.name for theorem in named(lemma.theorems)]
    forbidden = lean_names([name])
    other = prover.prove(wanted, Rules(lemma.effort, forbidden=forbidden))
    assert other is None or other.theorems.isdisjoint(forbidden)


@pytest.mark.parametrize("text", WHOLE_PROBLEMS)
def test_a_whole_problem_is_not_immediate(text, pool):
    assert Prover(pool).prove(goal(LETTERS, text), Rules(Effort.IMMEDIATE)) is None
