import LeanSide.Real.Basic

/-!
# The order of the reals

How `≤` and `<` meet sums, products, inverses and quotients; `max` and `min`.
-/

open Lean.Grind

noncomputable section

variable {a b c d : ℝ}

/-! ## A linear order -/

@[simp] theorem le_refl (a : ℝ) : a ≤ a := by grind
theorem le_rfl : a ≤ a := le_refl a
theorem le_trans : a ≤ b → b ≤ c → a ≤ c := by grind
theorem le_antisymm : a ≤ b → b ≤ a → a = b := by grind
theorem le_total (a b : ℝ) : a ≤ b ∨ b ≤ a := by grind
theorem le_of_eq : a = b → a ≤ b := by grind
theorem le_of_lt : a < b → a ≤ b := by grind
theorem lt_irrefl (a : ℝ) : ¬a < a := by grind
theorem lt_trans : a < b → b < c → a < c := by grind
theorem lt_of_le_of_lt : a ≤ b → b < c → a < c := by grind
theorem lt_of_lt_of_le : a < b → b ≤ c → a < c := by grind
theorem lt_of_le_of_ne : a ≤ b → a ≠ b → a < b := by grind
theorem lt_trichotomy (a b : ℝ) : a < b ∨ a = b ∨ b < a := by grind
theorem le_or_gt (a b : ℝ) : a ≤ b ∨ b < a := by grind
theorem ne_of_lt : a < b → a ≠ b := by grind
theorem ne_of_gt : b < a → a ≠ b := by grind
theorem not_le : ¬a ≤ b ↔ b < a := by grind
theorem not_lt : ¬a < b ↔ b ≤ a := by grind
theorem zero_lt_one : (0 : ℝ) < 1 := by grind
theorem zero_le_one : (0 : ℝ) ≤ 1 := by grind

instance : @Trans ℝ ℝ ℝ (· ≤ ·) (· ≤ ·) (· ≤ ·) := ⟨le_trans⟩
instance : @Trans ℝ ℝ ℝ (· ≤ ·) (· < ·) (· < ·) := ⟨lt_of_le_of_lt⟩
instance : @Trans ℝ ℝ ℝ (· < ·) (· ≤ ·) (· < ·) := ⟨lt_of_lt_of_le⟩
instance : @Trans ℝ ℝ ℝ (· < ·) (· < ·) (· < ·) := ⟨lt_trans⟩

/-! ## Sums -/

theorem add_le_add : a ≤ b → c ≤ d → a + c ≤ b + d := by grind
theorem add_lt_add : a < b → c < d → a + c < b + d := by grind
theorem add_nonneg : 0 ≤ a → 0 ≤ b → 0 ≤ a + b := by grind
theorem add_pos : 0 < a → 0 < b → 0 < a + b := by grind
theorem add_pos_of_pos_of_nonneg : 0 < a → 0 ≤ b → 0 < a + b := by grind
theorem add_pos_of_nonneg_of_pos : 0 ≤ a → 0 < b → 0 < a + b := by grind
theorem neg_le_neg : a ≤ b → -b ≤ -a := by grind
theorem sub_nonneg : 0 ≤ a - b ↔ b ≤ a := by grind
theorem sub_pos : 0 < a - b ↔ b < a := by grind

/-! ## Products -/

theorem mul_nonneg : 0 ≤ a → 0 ≤ b → 0 ≤ a * b := OrderedRing.mul_nonneg
theorem mul_pos : 0 < a → 0 < b → 0 < a * b := OrderedRing.mul_pos
theorem mul_pos_of_neg_of_neg : a < 0 → b < 0 → 0 < a * b := OrderedRing.mul_pos_of_neg_of_neg
theorem mul_neg_of_pos_of_neg : 0 < a → b < 0 → a * b < 0 := OrderedRing.mul_neg_of_pos_of_neg
theorem mul_neg_of_neg_of_pos : a < 0 → 0 < b → a * b < 0 := OrderedRing.mul_neg_of_neg_of_pos
theorem mul_nonneg_iff : 0 ≤ a * b ↔ 0 ≤ a ∧ 0 ≤ b ∨ a ≤ 0 ∧ b ≤ 0 := OrderedRing.mul_nonneg_iff
theorem mul_pos_iff : 0 < a * b ↔ 0 < a ∧ 0 < b ∨ a < 0 ∧ b < 0 := OrderedRing.mul_pos_iff
theorem mul_self_nonneg (a : ℝ) : 0 ≤ a * a := mul_nonneg_iff.2 (by grind)

theorem mul_nonneg_of_nonpos_of_nonpos : a ≤ 0 → b ≤ 0 → 0 ≤ a * b :=
  OrderedRing.mul_nonneg_of_nonpos_of_nonpos

theorem mul_nonpos_of_nonneg_of_nonpos : 0 ≤ a → b ≤ 0 → a * b ≤ 0 :=
  OrderedRing.mul_nonpos_of_nonneg_of_nonpos

theorem mul_nonpos_of_nonpos_of_nonneg : a ≤ 0 → 0 ≤ b → a * b ≤ 0 :=
  OrderedRing.mul_nonpos_of_nonpos_of_nonneg

theorem mul_le_mul_of_nonneg_left : a ≤ b → 0 ≤ c → c * a ≤ c * b :=
  OrderedRing.mul_le_mul_of_nonneg_left

theorem mul_le_mul_of_nonneg_right : a ≤ b → 0 ≤ c → a * c ≤ b * c :=
  OrderedRing.mul_le_mul_of_nonneg_right

theorem mul_le_mul_of_nonpos_left : a ≤ b → c ≤ 0 → c * b ≤ c * a :=
  OrderedRing.mul_le_mul_of_nonpos_left

theorem mul_le_mul_of_nonpos_right : a ≤ b → c ≤ 0 → b * c ≤ a * c :=
  OrderedRing.mul_le_mul_of_nonpos_right

theorem mul_lt_mul_of_pos_left : a < b → 0 < c → c * a < c * b :=
  OrderedRing.mul_lt_mul_of_pos_left

theorem mul_lt_mul_of_pos_right : a < b → 0 < c → a * c < b * c :=
  OrderedRing.mul_lt_mul_of_pos_right

theorem mul_lt_mul_of_neg_left : a < b → c < 0 → c * b < c * a :=
  OrderedRing.mul_lt_mul_of_neg_left

theorem mul_lt_mul_of_neg_right : a < b → c < 0 → b * c < a * c :=
  OrderedRing.mul_lt_mul_of_neg_right

theorem mul_le_mul (hab : a ≤ b) (hcd : c ≤ d) (hc : 0 ≤ c) (hb : 0 ≤ b) : a * c ≤ b * d :=
  le_trans (mul_le_mul_of_nonneg_right hab hc) (mul_le_mul_of_nonneg_left hcd hb)

theorem mul_lt_mul'' (hab : a < b) (hcd : c < d) (ha : 0 ≤ a) (hc : 0 ≤ c) : a * c < b * d :=
  lt_of_le_of_lt (mul_le_mul_of_nonneg_right (le_of_lt hab) hc)
    (mul_lt_mul_of_pos_left hcd (lt_of_le_of_lt ha hab))

theorem le_of_mul_le_mul_left (h : c * a ≤ c * b) (hc : 0 < c) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_left hc).1 h

theorem le_of_mul_le_mul_right (h : a * c ≤ b * c) (hc : 0 < c) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_right hc).1 h

theorem lt_of_mul_lt_mul_left (h : c * a < c * b) (hc : 0 ≤ c) : a < b :=
  not_le.1 fun hba => not_le.2 h (mul_le_mul_of_nonneg_left hba hc)

theorem lt_of_mul_lt_mul_right (h : a * c < b * c) (hc : 0 ≤ c) : a < b :=
  not_le.1 fun hba => not_le.2 h (mul_le_mul_of_nonneg_right hba hc)

/-! ## Inverses and quotients -/

theorem inv_pos : 0 < a⁻¹ ↔ 0 < a := Field.IsOrdered.inv_pos_iff
theorem inv_nonneg : 0 ≤ a⁻¹ ↔ 0 ≤ a := Field.IsOrdered.inv_nonneg_iff
theorem inv_lt_zero : a⁻¹ < 0 ↔ a < 0 := Field.IsOrdered.inv_neg_iff

theorem div_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a / b :=
  div_eq_mul_inv a b ▸ mul_nonneg ha (inv_nonneg.2 hb)

theorem div_pos (ha : 0 < a) (hb : 0 < b) : 0 < a / b :=
  div_eq_mul_inv a b ▸ mul_pos ha (inv_pos.2 hb)

theorem le_div_iff₀ (hc : 0 < c) : a ≤ b / c ↔ a * c ≤ b :=
  div_eq_mul_inv b c ▸ Field.IsOrdered.le_mul_inv_iff_mul_le a b hc

theorem lt_div_iff₀ (hc : 0 < c) : a < b / c ↔ a * c < b :=
  div_eq_mul_inv b c ▸ Field.IsOrdered.lt_mul_inv_iff_mul_lt a b hc

theorem div_le_iff₀ (hc : 0 < c) : b / c ≤ a ↔ b ≤ a * c := by
  rw [← not_lt, lt_div_iff₀ hc, not_lt]

theorem div_lt_iff₀ (hc : 0 < c) : b / c < a ↔ b < a * c := by
  rw [← not_le, le_div_iff₀ hc, not_le]

theorem div_le_div_iff₀ (hb : 0 < b) (hd : 0 < d) : a / b ≤ c / d ↔ a * d ≤ c * b := by
  rw [le_div_iff₀ hd, Field.div_mul, div_le_iff₀ hb]

theorem div_lt_div_iff₀ (hb : 0 < b) (hd : 0 < d) : a / b < c / d ↔ a * d < c * b := by
  rw [lt_div_iff₀ hd, Field.div_mul, div_lt_iff₀ hb]

theorem div_le_div_of_nonneg_right (h : a ≤ b) (hc : 0 ≤ c) : a / c ≤ b / c := by
  simpa only [div_eq_mul_inv] using mul_le_mul_of_nonneg_right h (inv_nonneg.2 hc)

theorem div_lt_div_of_pos_right (h : a < b) (hc : 0 < c) : a / c < b / c := by
  simpa only [div_eq_mul_inv] using mul_lt_mul_of_pos_right h (inv_pos.2 hc)

theorem div_le_div_of_nonneg_left (ha : 0 ≤ a) (hc : 0 < c) (h : c ≤ b) : a / b ≤ a / c :=
  (div_le_div_iff₀ (lt_of_lt_of_le hc h) hc).2 (mul_le_mul_of_nonneg_left h ha)

theorem div_lt_div_of_pos_left (ha : 0 < a) (hc : 0 < c) (h : c < b) : a / b < a / c :=
  (div_lt_div_iff₀ (lt_trans hc h) hc).2 (mul_lt_mul_of_pos_left h ha)

theorem inv_anti₀ (ha : 0 < a) (h : a ≤ b) : b⁻¹ ≤ a⁻¹ := by
  simpa only [one_div] using div_le_div_of_nonneg_left zero_le_one ha h

theorem inv_strictAnti₀ (ha : 0 < a) (h : a < b) : b⁻¹ < a⁻¹ := by
  simpa only [one_div] using div_lt_div_of_pos_left zero_lt_one ha h

/-! ## The larger and the smaller of two numbers -/

instance : Max ℝ := ⟨fun a b => if a ≤ b then b else a⟩
instance : Min ℝ := ⟨fun a b => if a ≤ b then a else b⟩

@[grind =] theorem max_def (a b : ℝ) : max a b = if a ≤ b then b else a := rfl
@[grind =] theorem min_def (a b : ℝ) : min a b = if a ≤ b then a else b := rfl
theorem le_max_left (a b : ℝ) : a ≤ max a b := by grind
theorem le_max_right (a b : ℝ) : b ≤ max a b := by grind
theorem max_le : a ≤ c → b ≤ c → max a b ≤ c := by grind
theorem max_eq_left : b ≤ a → max a b = a := by grind
theorem max_eq_right : a ≤ b → max a b = b := by grind
theorem max_comm (a b : ℝ) : max a b = max b a := by grind
theorem min_le_left (a b : ℝ) : min a b ≤ a := by grind
theorem min_le_right (a b : ℝ) : min a b ≤ b := by grind
theorem le_min : c ≤ a → c ≤ b → c ≤ min a b := by grind
theorem lt_min : c < a → c < b → c < min a b := by grind
theorem min_eq_left : a ≤ b → min a b = a := by grind
theorem min_eq_right : b ≤ a → min a b = b := by grind
theorem min_comm (a b : ℝ) : min a b = min b a := by grind
