import LeanSide.Int.Induction
import LeanSide.Real

/-!
# Inequalities with a name

## Main statements

* `Real.two_mul_sqrt_le_add`: the inequality of the arithmetic and geometric means.
* `one_add_mul_le_zpow`: Bernoulli's inequality.
-/

open Real

theorem Real.two_mul_sqrt_le_add {a b : ℝ} (ha : 0 ≤ a) (hb : 0 ≤ b) :
    2 * sqrt (a * b) ≤ a + b := calc
  2 * sqrt (a * b) = 2 * sqrt a * sqrt b := by rw [sqrt_mul ha, mul_assoc]
  _ ≤ sqrt a ^ 2 + sqrt b ^ 2 := two_mul_le_add_sq _ _
  _ = a + b := by rw [sq_sqrt ha, sq_sqrt hb]

theorem one_add_mul_le_zpow {x : ℝ} {n : Int} (hx : -1 ≤ x) (hn : 0 ≤ n) :
    1 + (n : ℝ) * x ≤ zpow (1 + x) n := by
  refine Int.le_induction 0 (fun n => 1 + (n : ℝ) * x ≤ zpow (1 + x) n) ?_ (fun k hk ih => ?_) n hn
  · rw [zpow_zero, Int.cast_zero]; grind
  · have scaled := mul_le_mul_of_nonneg_right ih (show 0 ≤ 1 + x by grind)
    have dropped := mul_nonneg (Int.cast_nonneg hk) (sq_nonneg x)
    rw [zpow_add_one _ hk, Int.cast_add, Int.cast_one]
    grind
