import LeanSide.Int.Factorial
import LeanSide.Real
import LeanSide.Sum.Basic

/-!
# The binomial theorem

`add_zpow` is the theorem, and its cases in which a term is `1` follow it. `zpow_sub_zpow` factors
`aⁿ - bⁿ`.
-/

open Real
open Int (choose choose_add_one choose_eq_zero choose_self)

variable {n : Int}

theorem add_zpow (a b : ℝ) (hn : 0 ≤ n) :
    zpow (a + b) n = sum 0 n fun k => (choose n k : ℝ) * zpow a k * zpow b (n - k) := by
  refine Int.le_induction 0 (fun n =>
    zpow (a + b) n = sum 0 n fun k => (choose n k : ℝ) * zpow a k * zpow b (n - k)) ?_ ?_ n hn
  · simp only [sum_self, Int.sub_self, Real.zpow_zero, choose_self (Int.le_refl 0), Int.cast_one,
      mul_one]
  intro n hn ih
  have left : (sum 0 (n + 1) fun k => (choose n (k - 1) : ℝ) * zpow a k * zpow b (n + 1 - k)) =
      zpow (a + b) n * a := by
    rw [sum_first 1 (by omega), choose_eq_zero hn (by omega), Int.cast_zero, zero_mul,
      zero_mul, zero_add, sum_shift 1 0 n (by omega), ih, sum_mul]
    refine sum_congr fun k hk => ?_
    rw [Int.add_sub_cancel, zpow_add_one a hk.1, show n + 1 - (k + 1) = n - k by omega]
    clear ih; grind
  have right : (sum 0 (n + 1) fun k => (choose n k : ℝ) * zpow a k * zpow b (n + 1 - k)) =
      zpow (a + b) n * b := by
    rw [sum_last' n (by omega), choose_eq_zero hn (k := n + 1) (by omega), Int.cast_zero,
      zero_mul, zero_mul, add_zero, ih, sum_mul]
    refine sum_congr fun k hk => ?_
    rw [show n + 1 - k = n - k + 1 by omega, zpow_add_one b (by omega)]
    clear ih left; grind
  rw [zpow_add_one _ hn, mul_add, ← left, ← right, ← sum_add_distrib]
  exact sum_congr fun k _ => by
    rw [choose_add_one hn, Int.cast_add, add_mul, add_mul]

theorem add_one_zpow (a : ℝ) (hn : 0 ≤ n) :
    zpow (a + 1) n = sum 0 n fun k => (choose n k : ℝ) * zpow a k := by
  simpa only [one_zpow, mul_one] using add_zpow a 1 hn

theorem one_add_zpow (b : ℝ) (hn : 0 ≤ n) :
    zpow (1 + b) n = sum 0 n fun k => (choose n k : ℝ) * zpow b (n - k) := by
  simpa only [one_zpow, mul_one] using add_zpow 1 b hn

theorem sum_choose (hn : 0 ≤ n) : zpow (1 + 1) n = sum 0 n fun k => (choose n k : ℝ) := by
  simpa only [one_zpow, mul_one] using add_zpow 1 1 hn

/-- A difference of powers, with `a - b` taken out. -/
theorem zpow_sub_zpow (a b : ℝ) (hn : 0 ≤ n) : zpow a n - zpow b n =
    (a - b) * sum 0 (n - 1) fun k => zpow a k * zpow b (n - 1 - k) := by
  have ends := sum_telescope (a := 0) (b := n - 1) (f := fun k => zpow a k * zpow b (n - k))
    (by omega)
  simp only [Int.sub_add_cancel, Int.sub_self, Int.sub_zero, zpow_zero, mul_one, one_mul] at ends
  rw [← ends, mul_sum]
  refine sum_congr fun k hk => ?_
  rw [zpow_add_one a hk.1, show n - k = n - 1 - k + 1 by omega, zpow_add_one b (by omega),
    show n - (k + 1) = n - 1 - k by omega]
  clear ends; grind
