import LeanSide.Int.Power
import LeanSide.Real

/-!
# Laws of powers, for the prover

`leanside/prove/arithmetic/powers.py` treats the integers and the reals alike. So each law has the
same name and the same premises in `RealPower` and in `IntPower`.
-/

namespace LeanSide.RealPower
open Real (zpow)
variable {a b : ℝ} {m n : Int}

theorem literal (k : Nat) (h : n = k) : zpow a n = a ^ k := h ▸ zpow_natCast a k
theorem pos (h : 0 < a) : 0 < zpow a n := zpow_pos h n
theorem nonneg (h : 0 ≤ a) : 0 ≤ zpow a n := zpow_nonneg h n
theorem ne_zero (h : a ≠ 0) : zpow a n ≠ 0 := zpow_ne_zero n h
theorem one : zpow 1 n = 1 := one_zpow n
theorem zero (h : 0 < n) : zpow 0 n = 0 := zero_zpow h
theorem neg : zpow a (-n) = 1 / zpow a n := by rw [zpow_neg, one_div]
theorem add (hm : 0 ≤ m) (hn : 0 ≤ n) : zpow a (m + n) = zpow a m * zpow a n := zpow_add a hm hn
theorem add_of_ne_zero (h : a ≠ 0) : zpow a (m + n) = zpow a m * zpow a n := zpow_add₀ h m n
theorem mul (_ : 0 ≤ m) (_ : 0 ≤ n) : zpow a (m * n) = zpow (zpow a m) n := zpow_mul a m n
theorem of_mul : zpow (a * b) n = zpow a n * zpow b n := mul_zpow a b n
theorem div : zpow (a / b) n = zpow a n / zpow b n := div_zpow a b n

theorem le_left (ha : 0 ≤ a) (h : a ≤ b) (hn : 0 ≤ n) : zpow a n ≤ zpow b n :=
  zpow_le_zpow_left₀ hn ha h

theorem lt_left (ha : 0 ≤ a) (h : a < b) (hn : 0 < n) : zpow a n < zpow b n :=
  zpow_lt_zpow_left₀ hn ha h

theorem le_right (ha : 1 ≤ a) (_ : 0 ≤ m) (h : m ≤ n) : zpow a m ≤ zpow a n :=
  zpow_le_zpow_right₀ ha h

theorem lt_right (ha : 1 < a) (_ : 0 ≤ m) (h : m < n) : zpow a m < zpow a n :=
  zpow_lt_zpow_right₀ ha h

theorem ge_right (ha : 0 ≤ a) (small : a ≤ 1) (hm : 0 ≤ m) (h : m ≤ n) : zpow a n ≤ zpow a m := calc
  zpow a n = zpow a m * zpow a (n - m) := by rw [← add hm (by omega)]; congr 1; omega
  _ ≤ zpow a m * 1 := mul_le_mul_of_nonneg_left (zpow_le_one₀ ha small (by omega)) (nonneg ha)
  _ = zpow a m := mul_one _

end LeanSide.RealPower

namespace LeanSide.IntPower
open Int (ipow)
variable {a b m n : Int}

theorem literal (k : Nat) (h : n = k) : ipow a n = a ^ k := h ▸ rfl
theorem pos (h : 0 < a) : 0 < ipow a n := Int.ipow_pos h n
theorem nonneg (h : 0 ≤ a) : 0 ≤ ipow a n := Int.ipow_nonneg h n
theorem ne_zero (h : a ≠ 0) : ipow a n ≠ 0 := Int.ipow_ne_zero h n
theorem one : ipow 1 n = 1 := Int.one_ipow n
theorem zero (h : 0 < n) : ipow 0 n = 0 := Int.zero_ipow h
theorem add (hm : 0 ≤ m) (hn : 0 ≤ n) : ipow a (m + n) = ipow a m * ipow a n := Int.ipow_add a hm hn
theorem mul (hm : 0 ≤ m) (hn : 0 ≤ n) : ipow a (m * n) = ipow (ipow a m) n := Int.ipow_mul a hm hn
theorem of_mul : ipow (a * b) n = ipow a n * ipow b n := Int.mul_ipow a b n

theorem le_left (ha : 0 ≤ a) (h : a ≤ b) (_ : 0 ≤ n) : ipow a n ≤ ipow b n :=
  Int.ipow_le_ipow_left ha h n

theorem lt_left (ha : 0 ≤ a) (h : a < b) (hn : 0 < n) : ipow a n < ipow b n := by
  have := pow_lt_pow_left₀ (Int.cast_lt.2 h) (Int.cast_nonneg ha) (n := n.toNat) (by omega)
  rwa [← Int.cast_pow, ← Int.cast_pow, Int.cast_lt] at this

theorem lt_right (ha : 1 < a) (hm : 0 ≤ m) (h : m < n) : ipow a m < ipow a n :=
  Int.ipow_lt_ipow_right ha hm h

theorem le_right (ha : 1 ≤ a) (hm : 0 ≤ m) (h : m ≤ n) : ipow a m ≤ ipow a n := by
  have := @lt_right a m n
  have := @one m
  have := @one n
  grind

end LeanSide.IntPower
