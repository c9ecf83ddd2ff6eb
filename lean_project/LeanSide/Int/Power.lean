import LeanSide.Int.Divisibility

/-!
# Powers with an integer exponent

`Int.ipow a n` is `a ^ n` for `0 ≤ n`, so most lemmas ask for non-negative exponents.
-/

namespace Int

variable {a b m n : Int}

theorem ipow_natCast (a : Int) (k : Nat) : ipow a k = a ^ k := rfl

theorem ipow_zero (a : Int) : ipow a 0 = 1 := Int.pow_zero a

theorem ipow_one (a : Int) : ipow a 1 = a := Int.pow_one a

theorem one_ipow (n : Int) : ipow 1 n = 1 := Int.one_pow

theorem zero_ipow (hn : 0 < n) : ipow 0 n = 0 := Int.zero_pow (by omega)

theorem ipow_add (a : Int) (hm : 0 ≤ m) (hn : 0 ≤ n) : ipow a (m + n) = ipow a m * ipow a n := by
  simp only [ipow, toNat_add hm hn, Int.pow_add]

theorem ipow_add_one (a : Int) (hn : 0 ≤ n) : ipow a (n + 1) = ipow a n * a := by
  rw [ipow_add a hn (by decide), ipow_one]

theorem ipow_mul (a : Int) (hm : 0 ≤ m) (hn : 0 ≤ n) : ipow a (m * n) = ipow (ipow a m) n := by
  simp only [ipow, toNat_mul hm hn, Int.pow_mul]

theorem mul_ipow (a b n : Int) : ipow (a * b) n = ipow a n * ipow b n := Int.mul_pow

theorem ipow_pos (ha : 0 < a) (n : Int) : 0 < ipow a n := Int.pow_pos ha

theorem ipow_nonneg (ha : 0 ≤ a) (n : Int) : 0 ≤ ipow a n := Int.pow_nonneg ha

theorem ipow_ne_zero (ha : a ≠ 0) (n : Int) : ipow a n ≠ 0 := Int.pow_ne_zero ha

theorem ipow_lt_ipow_right (ha : 1 < a) (hm : 0 ≤ m) (h : m < n) : ipow a m < ipow a n :=
  Int.pow_lt_pow_of_lt ha (by omega)

theorem ipow_le_ipow_left (ha : 0 ≤ a) (h : a ≤ b) (n : Int) : ipow a n ≤ ipow b n := by
  unfold ipow
  induction n.toNat with
  | zero => simp
  | succ k ih =>
    rw [Int.pow_succ, Int.pow_succ]
    exact Int.mul_le_mul ih h ha (Int.pow_nonneg (by omega))

theorem ipow_dvd_ipow (a : Int) (hm : 0 ≤ m) (h : m ≤ n) : ipow a m ∣ ipow a n :=
  ⟨ipow a (n - m), by rw [← ipow_add a hm (by omega)]; congr 1; omega⟩

theorem dvd_ipow_self (a : Int) (hn : 0 < n) : a ∣ ipow a n := by
  simpa only [ipow_one] using ipow_dvd_ipow a (m := 1) (by decide) hn

theorem sub_dvd_ipow_sub_ipow (a b n : Int) : a - b ∣ ipow a n - ipow b n :=
  ModEq.ipow n (Int.dvd_refl (a - b))

theorem even_ipow : Even (ipow a n) ↔ Even a ∧ 0 < n := by
  rw [ipow, even_pow]; exact and_congr_right fun _ => by omega

theorem neg_one_ipow (hn : 0 ≤ n) : ipow (-1) n = 1 - 2 * (n % 2) := by
  rw [ipow, Int.neg_pow, Int.one_pow]
  rcases Nat.mod_two_eq_zero_or_one n.toNat with h | h <;> simp [h] <;> omega

end Int
