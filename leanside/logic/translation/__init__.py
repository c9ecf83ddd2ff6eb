"""Translation exercises: judge a first-order formula against the gold answers of a sentence.

judge("Ax(Sx -> ~Kx)", "¬∃x (S(x) ∧ K(x))").status  ->  "correct"
judge("Ax(Kx -> Sx)", "∀x (S(x) → K(x))").mistake   ->  "conditional-reversed"
"""
