import LeanSide.Evaluate.Limit
import LeanSide.Evaluate.Logic
import LeanSide.Evaluate.Recurrence
import LeanSide.Evaluate.Tactic
import LeanSide.Evaluate.Unfold

/-!
# Confirming counterexamples

A counterexample is found outside Lean. To confirm it, a script puts the values in and walks down
the logic of each statement with the lemmas of `Evaluate.Logic`. The tactic `evaluate` settles what
is left: it unfolds sums, matrices and sets to numbers, and has the kernel compare those exactly.
-/
