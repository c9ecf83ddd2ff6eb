import LeanSide.Real.Order

/-!
# Powers

A literal exponent is a `Nat`, as in `a ^ 2`, which `grind` expands. Any other exponent is an
`Int`, as in `Real.zpow a n`, which `grind` treats as an atom. In both, `0 ^ 0 = 1`.

`Real.zpow_ofNat` and `Real.zpow_eq_pow_toNat` lead from the second kind to the first.
-/

open Lean.Grind

variable {a b : ℝ}

/-! ## Natural exponents -/

theorem pow_zero (a : ℝ) : a ^ 0 = 1 := Semiring.pow_zero a
theorem pow_succ (a : ℝ) (n : Nat) : a ^ (n + 1) = a ^ n * a := Semiring.pow_succ a n
theorem pow_one (a : ℝ) : a ^ 1 = a := by grind
theorem pow_two (a : ℝ) : a ^ 2 = a * a := by grind
theorem pow_add (a : ℝ) (m n : Nat) : a ^ (m + n) = a ^ m * a ^ n := Semiring.pow_add a m n
theorem one_pow (n : Nat) : (1 : ℝ) ^ n = 1 := by induction n <;> simp [pow_zero, pow_succ, *]
theorem pow_ne_zero (n : Nat) (h : a ≠ 0) : a ^ n ≠ 0 := mt (Field.of_pow_eq_zero a n) h

theorem mul_pow (a b : ℝ) (n : Nat) : (a * b) ^ n = a ^ n * b ^ n := by
  induction n <;> simp only [pow_zero, pow_succ] <;> grind

theorem pow_mul (a : ℝ) (m n : Nat) : a ^ (m * n) = (a ^ m) ^ n := by
  induction n <;> simp [pow_zero, Nat.mul_succ, pow_add, pow_one, *]

theorem inv_pow (a : ℝ) (n : Nat) : a⁻¹ ^ n = (a ^ n)⁻¹ := by
  induction n <;> simp [pow_zero, pow_succ, inv_one, mul_inv, *]

theorem div_pow (a b : ℝ) (n : Nat) : (a / b) ^ n = a ^ n / b ^ n := by
  simp only [div_eq_mul_inv, mul_pow, inv_pow]

theorem pow_nonneg (h : 0 ≤ a) : ∀ n : Nat, 0 ≤ a ^ n
  | 0 => pow_zero a ▸ zero_le_one
  | n + 1 => pow_succ a n ▸ mul_nonneg (pow_nonneg h n) h

theorem pow_pos (h : 0 < a) : ∀ n : Nat, 0 < a ^ n
  | 0 => pow_zero a ▸ zero_lt_one
  | n + 1 => pow_succ a n ▸ mul_pos (pow_pos h n) h

theorem pow_le_pow_left₀ (ha : 0 ≤ a) (h : a ≤ b) (n : Nat) : a ^ n ≤ b ^ n := by
  induction n with
  | zero => simp [pow_zero]
  | succ n ih => simpa only [pow_succ] using mul_le_mul ih h ha (pow_nonneg (le_trans ha h) n)

theorem pow_lt_pow_left₀ (h : a < b) (ha : 0 ≤ a) : ∀ {n : Nat}, n ≠ 0 → a ^ n < b ^ n
  | n + 1, _ => calc
    a ^ (n + 1) = a ^ n * a := pow_succ a n
    _ ≤ b ^ n * a := mul_le_mul_of_nonneg_right (pow_le_pow_left₀ ha (le_of_lt h) n) ha
    _ < b ^ n * b := mul_lt_mul_of_pos_left h (pow_pos (lt_of_le_of_lt ha h) n)
    _ = b ^ (n + 1) := (pow_succ b n).symm

theorem one_le_pow₀ (h : 1 ≤ a) {n : Nat} : 1 ≤ a ^ n :=
  one_pow n ▸ pow_le_pow_left₀ zero_le_one h n

theorem le_of_pow_le_pow_left₀ {n : Nat} (hn : n ≠ 0) (hb : 0 ≤ b) (h : a ^ n ≤ b ^ n) : a ≤ b :=
  not_lt.1 fun hba => not_lt.2 h (pow_lt_pow_left₀ hba hb hn)

theorem lt_of_pow_lt_pow_left₀ (n : Nat) (hb : 0 ≤ b) (h : a ^ n < b ^ n) : a < b :=
  not_le.1 fun hba => not_le.2 h (pow_le_pow_left₀ hb hba n)

/-! ## Squares -/

theorem sq_nonneg (a : ℝ) : 0 ≤ a ^ 2 := OrderedRing.sq_nonneg
theorem sq_pos_of_ne_zero (h : a ≠ 0) : 0 < a ^ 2 := OrderedRing.sq_pos h
theorem sq_eq_zero_iff : a ^ 2 = 0 ↔ a = 0 := ⟨Field.of_pow_eq_zero a 2, by grind⟩
theorem le_of_sq_le_sq (h : a ^ 2 ≤ b ^ 2) (hb : 0 ≤ b) : a ≤ b :=
  le_of_pow_le_pow_left₀ (by decide) hb h

theorem sq_le_sq₀ (ha : 0 ≤ a) (hb : 0 ≤ b) : a ^ 2 ≤ b ^ 2 ↔ a ≤ b :=
  ⟨(le_of_sq_le_sq · hb), (pow_le_pow_left₀ ha · 2)⟩

theorem sq_lt_sq₀ (ha : 0 ≤ a) (hb : 0 ≤ b) : a ^ 2 < b ^ 2 ↔ a < b := by
  rw [← not_le, sq_le_sq₀ hb ha, not_le]

theorem sq_eq_sq₀ (ha : 0 ≤ a) (hb : 0 ≤ b) : a ^ 2 = b ^ 2 ↔ a = b :=
  ⟨fun h => le_antisymm (le_of_sq_le_sq (le_of_eq h) hb) (le_of_sq_le_sq (le_of_eq h.symm) ha),
    fun h => h ▸ rfl⟩

theorem two_mul_le_add_sq (a b : ℝ) : 2 * a * b ≤ a ^ 2 + b ^ 2 := by
  have : a ^ 2 + b ^ 2 - 2 * a * b = (a - b) ^ 2 := by grind
  exact sub_nonneg.1 (this ▸ sq_nonneg _)

/-! ## Integer exponents -/

namespace Real

variable {m n : Int}

/-- `a` to the power `n`. A negative power of `0` is `0`. -/
noncomputable def zpow (a : ℝ) (n : Int) : ℝ := a ^ n

theorem zpow_natCast (a : ℝ) (n : Nat) : zpow a n = a ^ n := Field.zpow_natCast a n
theorem zpow_neg (a : ℝ) (n : Int) : zpow a (-n) = (zpow a n)⁻¹ := Field.zpow_neg a n
theorem zpow_zero (a : ℝ) : zpow a 0 = 1 := Field.zpow_zero a
theorem zpow_one (a : ℝ) : zpow a 1 = a := Field.zpow_one a
theorem zpow_two (a : ℝ) : zpow a 2 = a ^ 2 := zpow_natCast a 2

theorem zpow_ofNat (a : ℝ) (n : Nat) :
    zpow a (no_index (OfNat.ofNat n)) = a ^ (OfNat.ofNat n : Nat) := zpow_natCast a n

theorem zpow_add₀ (h : a ≠ 0) (m n : Int) : zpow a (m + n) = zpow a m * zpow a n :=
  Field.zpow_add h m n

attribute [irreducible] zpow

theorem zpow_eq_pow_toNat (a : ℝ) (hn : 0 ≤ n) : zpow a n = a ^ n.toNat := by
  rw [← zpow_natCast, Int.toNat_of_nonneg hn]

theorem zpow_add (a : ℝ) (hm : 0 ≤ m) (hn : 0 ≤ n) : zpow a (m + n) = zpow a m * zpow a n := by
  simp only [zpow_eq_pow_toNat, hm, hn, Int.add_nonneg, Int.toNat_add, pow_add]

theorem zpow_add_one (a : ℝ) (hn : 0 ≤ n) : zpow a (n + 1) = zpow a n * a := by
  rw [zpow_add a hn (by decide), zpow_one]

theorem zpow_add_one₀ (h : a ≠ 0) (n : Int) : zpow a (n + 1) = zpow a n * a := by
  rw [zpow_add₀ h, zpow_one]

theorem zpow_sub₀ (h : a ≠ 0) (m n : Int) : zpow a (m - n) = zpow a m / zpow a n := by
  rw [Int.sub_eq_add_neg, zpow_add₀ h, zpow_neg, div_eq_mul_inv]

theorem mul_zpow (a b : ℝ) (n : Int) : zpow (a * b) n = zpow a n * zpow b n := by
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg <;> simp only [zpow_neg, zpow_natCast, mul_pow, mul_inv]

theorem inv_zpow (a : ℝ) (n : Int) : zpow a⁻¹ n = (zpow a n)⁻¹ := by
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg <;> simp only [zpow_neg, zpow_natCast, inv_pow]

theorem div_zpow (a b : ℝ) (n : Int) : zpow (a / b) n = zpow a n / zpow b n := by
  simp only [div_eq_mul_inv, mul_zpow, inv_zpow]

theorem zpow_mul (a : ℝ) (m n : Int) : zpow a (m * n) = zpow (zpow a m) n := by
  obtain ⟨m, rfl | rfl⟩ := m.eq_nat_or_neg <;> obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg <;>
    simp only [Int.neg_mul, Int.mul_neg, ← Int.natCast_mul, zpow_neg, zpow_natCast, pow_mul,
      inv_pow]

theorem one_zpow (n : Int) : zpow 1 n = 1 := by
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg <;> simp only [zpow_neg, zpow_natCast, one_pow, inv_one]

theorem zero_zpow (hn : 0 < n) : zpow 0 n = 0 := by
  rw [← Int.sub_add_cancel n 1, zpow_add_one 0 (by omega), mul_zero]

theorem zpow_nonneg (h : 0 ≤ a) (n : Int) : 0 ≤ zpow a n := by
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg <;>
    simp only [zpow_neg, zpow_natCast, inv_nonneg, pow_nonneg h]

theorem zpow_pos (h : 0 < a) (n : Int) : 0 < zpow a n := by
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg <;>
    simp only [zpow_neg, zpow_natCast, inv_pos, pow_pos h]

theorem zpow_ne_zero (n : Int) (h : a ≠ 0) : zpow a n ≠ 0 := by
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg <;> simp only [zpow_neg, zpow_natCast]
  · exact pow_ne_zero n h
  · exact inv_ne_zero (pow_ne_zero n h)

theorem zpow_le_zpow_left₀ (hn : 0 ≤ n) (ha : 0 ≤ a) (h : a ≤ b) : zpow a n ≤ zpow b n := by
  simpa only [zpow_eq_pow_toNat _ hn] using pow_le_pow_left₀ ha h n.toNat

theorem zpow_lt_zpow_left₀ (hn : 0 < n) (ha : 0 ≤ a) (h : a < b) : zpow a n < zpow b n := by
  simp only [zpow_eq_pow_toNat _ (Int.le_of_lt hn)]
  exact pow_lt_pow_left₀ h ha (by omega)

theorem one_le_zpow₀ (h : 1 ≤ a) (hn : 0 ≤ n) : 1 ≤ zpow a n :=
  one_zpow n ▸ zpow_le_zpow_left₀ hn zero_le_one h

theorem one_lt_zpow₀ (h : 1 < a) (hn : 0 < n) : 1 < zpow a n :=
  one_zpow n ▸ zpow_lt_zpow_left₀ hn zero_le_one h

theorem zpow_le_one₀ (ha : 0 ≤ a) (h : a ≤ 1) (hn : 0 ≤ n) : zpow a n ≤ 1 :=
  one_zpow n ▸ zpow_le_zpow_left₀ hn ha h

theorem zpow_le_zpow_right₀ (ha : 1 ≤ a) (h : m ≤ n) : zpow a m ≤ zpow a n := by
  have pos : 0 < a := by grind
  have := one_le_zpow₀ ha (Int.sub_nonneg_of_le h)
  rwa [zpow_sub₀ (ne_of_gt pos), le_div_iff₀ (zpow_pos pos m), one_mul] at this

theorem zpow_lt_zpow_right₀ (ha : 1 < a) (h : m < n) : zpow a m < zpow a n := by
  have pos : 0 < a := by grind
  have := one_lt_zpow₀ ha (Int.sub_pos_of_lt h)
  rwa [zpow_sub₀ (ne_of_gt pos), lt_div_iff₀ (zpow_pos pos m), one_mul] at this

end Real

export Real (zpow_natCast zpow_ofNat zpow_neg zpow_zero zpow_one zpow_two zpow_add₀ zpow_add
  zpow_add_one zpow_add_one₀ zpow_sub₀ mul_zpow inv_zpow div_zpow zpow_mul one_zpow zero_zpow
  zpow_nonneg zpow_pos zpow_ne_zero zpow_le_zpow_left₀ zpow_lt_zpow_left₀ one_le_zpow₀ one_lt_zpow₀
  zpow_le_one₀ zpow_le_zpow_right₀ zpow_lt_zpow_right₀ zpow_eq_pow_toNat)
