import LeanSide.Real.Abs
import LeanSide.Real.Cast
import LeanSide.Real.Floor
import LeanSide.Real.Power
import LeanSide.Real.Sqrt

/-!
# The real numbers

`ℝ` is a complete ordered field, constructed from the rationals and then sealed. Lemmas carry
Mathlib's names, but are stated for `ℝ` alone.

Lean's functions are total, so `x / 0 = 0`, `Real.sqrt x = 0` for `x < 0`, and `0 ^ 0 = 1`.
Whoever states a claim must ask for non-zero divisors and non-negative radicands separately.
-/
