import LeanSide.Real.Cast

/-!
# Integers and rationals among the reals

"x is rational" is a property of a real number, not a separate type.
-/

/-- `x` is an integer. -/
def IsInteger (x : ℝ) : Prop := ∃ k : Int, x = (k : ℝ)

/-- `x` is a quotient of integers. -/
def IsRational (x : ℝ) : Prop := ∃ p q : Int, q ≠ 0 ∧ x = (p : ℝ) / (q : ℝ)

theorem IsInteger_def {x : ℝ} : IsInteger x ↔ ∃ k : Int, x = (k : ℝ) := Iff.rfl

theorem IsRational_def {x : ℝ} : IsRational x ↔ ∃ p q : Int, q ≠ 0 ∧ x = (p : ℝ) / (q : ℝ) :=
  Iff.rfl
