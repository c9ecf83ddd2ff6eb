"""What the prover knows of a first course on proofs: number theory, rationals, sets, functions.

    n² even ⊢ n even                      divisibility.py, residues.py
    a ≡ b, c ≡ d (mod m) ⊢ ac ≡ bd        witnesses.py, ideal.py
    x, x + y rational ⊢ y rational        rationals.py

Importing a module registers its rules. They only propose facts, each with a Lean proof, so a fault
here can lose a proof but never make one.
"""

from leanside.prove.discrete import (
    counting,
    divisibility,
    existence,
    gcd,
    primes,
    rationals,
    residues,
    sets,
    witnesses,
)

__all__ = [
    "counting",
    "divisibility",
    "existence",
    "gcd",
    "primes",
    "rationals",
    "residues",
    "sets",
    "witnesses",
]
