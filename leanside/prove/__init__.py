"""Prove the lemma of one step: search in Python, then have Lean check one short script.

    Prover(pool).prove(goal)   # "0 ≤ a, a ≤ b ⊢ a² ≤ b²" gives a `Lemma` of routine effort

Afterwards Lean has accepted the lemma, whose goal has only the hypotheses that the proof uses.
Importing a theory registers it. See docs/prover.md.
"""

from leanside.prove import arithmetic, discrete, linalg, logic, quantifiers  # noqa: F401
from leanside.prove.prover import Prover

__all__ = ["Prover"]
