import LeanSide.Real.Power

/-!
# Absolute value

`grind` splits on `abs_cases` wherever it meets `abs a`, so it decides linear facts unaided.
-/

variable {a b : ℝ}

/-- The absolute value of a real number. -/
noncomputable def abs (a : ℝ) : ℝ := if 0 ≤ a then a else -a

theorem abs_cases (a : ℝ) : abs a = a ∧ 0 ≤ a ∨ abs a = -a ∧ a < 0 := by unfold abs; grind

grind_pattern abs_cases => abs a

attribute [irreducible] abs

theorem abs_of_nonneg : 0 ≤ a → abs a = a := by grind
theorem abs_of_pos : 0 < a → abs a = a := by grind
theorem abs_of_nonpos : a ≤ 0 → abs a = -a := by grind
theorem abs_of_neg : a < 0 → abs a = -a := by grind
@[simp] theorem abs_zero : abs 0 = 0 := by grind
@[simp] theorem abs_one : abs 1 = 1 := by grind
@[simp] theorem abs_neg (a : ℝ) : abs (-a) = abs a := by grind
@[simp] theorem abs_abs (a : ℝ) : abs (abs a) = abs a := by grind
theorem abs_nonneg (a : ℝ) : 0 ≤ abs a := by grind
theorem abs_pos : 0 < abs a ↔ a ≠ 0 := by grind
theorem abs_eq_zero : abs a = 0 ↔ a = 0 := by grind
theorem abs_sub_comm (a b : ℝ) : abs (a - b) = abs (b - a) := by grind
theorem le_abs_self (a : ℝ) : a ≤ abs a := by grind
theorem neg_le_abs (a : ℝ) : -a ≤ abs a := by grind
theorem neg_abs_le (a : ℝ) : -abs a ≤ a := by grind
theorem abs_le : abs a ≤ b ↔ -b ≤ a ∧ a ≤ b := by grind
theorem abs_lt : abs a < b ↔ -b < a ∧ a < b := by grind

/-! ## Triangle inequalities -/

theorem abs_add_le (a b : ℝ) : abs (a + b) ≤ abs a + abs b := by grind
theorem abs_sub (a b : ℝ) : abs (a - b) ≤ abs a + abs b := by grind
theorem abs_sub_le (a b c : ℝ) : abs (a - c) ≤ abs (a - b) + abs (b - c) := by grind
theorem abs_sub_abs_le_abs_sub (a b : ℝ) : abs a - abs b ≤ abs (a - b) := by grind
theorem abs_abs_sub_abs_le (a b : ℝ) : abs (abs a - abs b) ≤ abs (a - b) := by grind

/-! ## Products and powers -/

theorem sq_abs (a : ℝ) : abs a ^ 2 = a ^ 2 := by grind
theorem abs_mul_abs_self (a : ℝ) : abs a * abs a = a * a := by grind
theorem abs_sq (a : ℝ) : abs (a ^ 2) = a ^ 2 := abs_of_nonneg (sq_nonneg a)

theorem abs_mul (a b : ℝ) : abs (a * b) = abs a * abs b := by
  rw [← sq_eq_sq₀ (abs_nonneg _) (mul_nonneg (abs_nonneg a) (abs_nonneg b))]
  simp only [mul_pow, sq_abs]

theorem abs_inv (a : ℝ) : abs a⁻¹ = (abs a)⁻¹ := by
  rw [← sq_eq_sq₀ (abs_nonneg _) (inv_nonneg.2 (abs_nonneg a))]
  simp only [inv_pow, sq_abs]

theorem abs_div (a b : ℝ) : abs (a / b) = abs a / abs b := by
  simp only [div_eq_mul_inv, abs_mul, abs_inv]

theorem abs_pow (a : ℝ) (n : Nat) : abs (a ^ n) = abs a ^ n := by
  induction n <;> simp [pow_zero, pow_succ, abs_mul, *]

theorem abs_zpow (a : ℝ) (n : Int) : abs (Real.zpow a n) = Real.zpow (abs a) n := by
  obtain ⟨n, rfl | rfl⟩ := n.eq_nat_or_neg <;> simp only [zpow_neg, zpow_natCast, abs_inv, abs_pow]

theorem sq_le_sq : a ^ 2 ≤ b ^ 2 ↔ abs a ≤ abs b := by
  rw [← sq_le_sq₀ (abs_nonneg a) (abs_nonneg b), sq_abs, sq_abs]

theorem sq_lt_sq : a ^ 2 < b ^ 2 ↔ abs a < abs b := by rw [← not_le, sq_le_sq, not_le]

theorem abs_le_of_sq_le_sq (h : a ^ 2 ≤ b ^ 2) (hb : 0 ≤ b) : abs a ≤ b :=
  le_of_sq_le_sq ((sq_abs a).symm ▸ h) hb
