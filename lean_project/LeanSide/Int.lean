import LeanSide.Int.Factorial
import LeanSide.Int.Power
import LeanSide.Int.Residues

/-!
# The integers

The number theory of a first course on proofs. There is no separate type of natural numbers:
they are integers with a hypothesis `0 ≤ n`.
-/
