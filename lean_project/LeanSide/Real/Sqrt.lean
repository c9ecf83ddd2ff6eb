import LeanSide.Real.Abs

/-!
# Square roots

The root of `a ≥ 0` is the least upper bound of the numbers whose square is at most `a`.
The root of a negative number is `0`.
-/

namespace Real

variable {a b : ℝ}

/-- The witness for both halves of `exists_sqrt`: it lies strictly between `s` and the root. -/
private theorem step_towards_root {s : ℝ} (ha : 0 < a) (hs : 0 ≤ s) :
    ∃ t k l : ℝ, 0 ≤ t ∧ 0 < k ∧ 0 < l ∧ t - s = k * (a - s ^ 2) ∧ t ^ 2 - a = l * (s ^ 2 - a) := by
  obtain ⟨k, hk, inverse⟩ : ∃ k : ℝ, 0 < k ∧ k * (s + a + 1) = 1 :=
    ⟨_, inv_pos.2 (by grind), inv_mul_cancel₀ (by grind)⟩
  refine ⟨k * ((a + 1) * s + a), k, k ^ 2 * (a ^ 2 + a + 1), ?_, hk, ?_, by grind, by grind⟩
  · exact mul_nonneg (le_of_lt hk) (add_nonneg (mul_nonneg (by grind) hs) (le_of_lt ha))
  · exact mul_pos (pow_pos hk 2) (add_pos (add_pos (pow_pos ha 2) ha) zero_lt_one)

theorem exists_sqrt (h : 0 ≤ a) : ∃ s : ℝ, 0 ≤ s ∧ s ^ 2 = a := by
  by_cases zero : a = 0
  · exact ⟨0, le_rfl, by grind⟩
  have bound {t : ℝ} (ht : 0 ≤ t) (hat : a ≤ t ^ 2) (x : ℝ) (hx : x ^ 2 ≤ a) : x ≤ t :=
    le_of_sq_le_sq (le_trans hx hat) ht
  have small : (0 : ℝ) ^ 2 ≤ a := by rwa [pow_two, mul_zero]
  have large : a ≤ (a + 1) ^ 2 := by
    rw [show (a + 1) ^ 2 = a ^ 2 + 2 * a + 1 by grind]
    have := sq_nonneg a
    grind
  obtain ⟨s, upper, least⟩ := exists_lub (· ^ 2 ≤ a) ⟨0, small⟩ ⟨a + 1, bound (by grind) large⟩
  have hs : 0 ≤ s := upper 0 small
  obtain ⟨t, k, l, ht, hk, hl, moves, stays⟩ := step_towards_root (a := a) (by grind) hs
  refine ⟨s, hs, le_antisymm (not_lt.1 fun above => ?_) (not_lt.1 fun below => ?_)⟩
  · have : t - s < 0 := moves ▸ mul_neg_of_pos_of_neg hk (by clear moves stays; grind)
    have : s ≤ t := least t <| bound ht <| le_of_lt <| sub_pos.1 <|
      stays ▸ mul_pos hl (sub_pos.2 above)
    clear moves stays
    grind
  · have : s < t := sub_pos.1 (moves ▸ mul_pos hk (sub_pos.2 below))
    have : t ^ 2 - a < 0 := stays ▸ mul_neg_of_pos_of_neg hl (by clear moves stays; grind)
    clear moves stays
    have : t ≤ s := upper t (by grind)
    grind

/-- The non-negative square root of `a`, or `0` if `a` is negative. -/
noncomputable def sqrt (a : ℝ) : ℝ := if h : 0 ≤ a then (exists_sqrt h).choose else 0

theorem sqrt_nonneg (a : ℝ) : 0 ≤ sqrt a := by
  unfold sqrt
  split
  next h => exact (exists_sqrt h).choose_spec.1
  next => exact le_rfl

theorem sq_sqrt (h : 0 ≤ a) : sqrt a ^ 2 = a := by
  rw [sqrt, dif_pos h, (exists_sqrt h).choose_spec.2]

theorem sqrt_eq_zero_of_nonpos (h : a ≤ 0) : sqrt a = 0 := by
  by_cases nonneg : 0 ≤ a
  · rw [← sq_eq_zero_iff, sq_sqrt nonneg, le_antisymm h nonneg]
  · rw [sqrt, dif_neg nonneg]

attribute [irreducible] sqrt

theorem mul_self_sqrt (h : 0 ≤ a) : sqrt a * sqrt a = a := by rw [← pow_two, sq_sqrt h]

theorem sqrt_sq (h : 0 ≤ a) : sqrt (a ^ 2) = a :=
  (sq_eq_sq₀ (sqrt_nonneg _) h).1 (sq_sqrt (sq_nonneg a))

theorem sqrt_eq_of_sq_eq (hb : 0 ≤ b) (h : b ^ 2 = a) : sqrt a = b := h ▸ sqrt_sq hb
theorem sqrt_mul_self (h : 0 ≤ a) : sqrt (a * a) = a := by rw [← pow_two, sqrt_sq h]
theorem sqrt_sq_eq_abs (a : ℝ) : sqrt (a ^ 2) = abs a := sqrt_eq_of_sq_eq (abs_nonneg a) (sq_abs a)
theorem sqrt_mul_self_eq_abs (a : ℝ) : sqrt (a * a) = abs a := by rw [← pow_two, sqrt_sq_eq_abs]
@[simp] theorem sqrt_zero : sqrt 0 = 0 := sqrt_eq_zero_of_nonpos le_rfl
@[simp] theorem sqrt_one : sqrt 1 = 1 := sqrt_eq_of_sq_eq zero_le_one (one_pow 2)
theorem sqrt_eq_zero (h : 0 ≤ a) : sqrt a = 0 ↔ a = 0 := by rw [← sq_eq_zero_iff, sq_sqrt h]

theorem sqrt_inj (ha : 0 ≤ a) (hb : 0 ≤ b) : sqrt a = sqrt b ↔ a = b := by
  rw [← sq_eq_sq₀ (sqrt_nonneg a) (sqrt_nonneg b), sq_sqrt ha, sq_sqrt hb]

/-! ## Order -/

theorem sqrt_le_sqrt (h : a ≤ b) : sqrt a ≤ sqrt b := by
  obtain ha | ha := le_total 0 a
  · exact le_of_sq_le_sq (by rwa [sq_sqrt ha, sq_sqrt (le_trans ha h)]) (sqrt_nonneg b)
  · exact (sqrt_eq_zero_of_nonpos ha).symm ▸ sqrt_nonneg b

theorem sqrt_lt_sqrt (ha : 0 ≤ a) (h : a < b) : sqrt a < sqrt b :=
  lt_of_pow_lt_pow_left₀ 2 (sqrt_nonneg b) (by rwa [sq_sqrt ha, sq_sqrt (by grind)])

theorem sqrt_le_sqrt_iff (hb : 0 ≤ b) : sqrt a ≤ sqrt b ↔ a ≤ b :=
  ⟨fun h => not_lt.1 fun hba => not_lt.2 h (sqrt_lt_sqrt hb hba), sqrt_le_sqrt⟩

theorem sqrt_pos : 0 < sqrt a ↔ 0 < a := by
  rw [← not_le, ← not_le, ← sqrt_le_sqrt_iff (a := a) le_rfl, sqrt_zero]

theorem sqrt_le_left (hb : 0 ≤ b) : sqrt a ≤ b ↔ a ≤ b ^ 2 := by
  rw [← sqrt_le_sqrt_iff (sq_nonneg b), sqrt_sq hb]

theorem lt_sqrt (ha : 0 ≤ a) : a < sqrt b ↔ a ^ 2 < b := by rw [← not_le, sqrt_le_left ha, not_le]
theorem abs_le_sqrt (h : a ^ 2 ≤ b) : abs a ≤ sqrt b := sqrt_sq_eq_abs a ▸ sqrt_le_sqrt h
theorem le_sqrt_of_sq_le (h : a ^ 2 ≤ b) : a ≤ sqrt b := le_trans (le_abs_self a) (abs_le_sqrt h)

/-! ## Products and quotients -/

theorem sqrt_mul (ha : 0 ≤ a) (b : ℝ) : sqrt (a * b) = sqrt a * sqrt b := by
  obtain hb | hb := le_total 0 b
  · apply sqrt_eq_of_sq_eq (mul_nonneg (sqrt_nonneg a) (sqrt_nonneg b))
    rw [mul_pow, sq_sqrt ha, sq_sqrt hb]
  · rw [sqrt_eq_zero_of_nonpos hb, sqrt_eq_zero_of_nonpos (mul_nonpos_of_nonneg_of_nonpos ha hb),
      mul_zero]

theorem sqrt_mul' (a : ℝ) (hb : 0 ≤ b) : sqrt (a * b) = sqrt a * sqrt b := by
  rw [mul_comm, sqrt_mul hb, mul_comm]

theorem sqrt_inv (a : ℝ) : sqrt a⁻¹ = (sqrt a)⁻¹ := by
  obtain ha | ha := le_or_gt 0 a
  · exact sqrt_eq_of_sq_eq (inv_nonneg.2 (sqrt_nonneg a)) (by rw [inv_pow, sq_sqrt ha])
  · rw [sqrt_eq_zero_of_nonpos (le_of_lt ha), sqrt_eq_zero_of_nonpos (le_of_lt (inv_lt_zero.2 ha)),
      inv_zero]

theorem sqrt_div (ha : 0 ≤ a) (b : ℝ) : sqrt (a / b) = sqrt a / sqrt b := by
  simp only [div_eq_mul_inv, sqrt_mul ha, sqrt_inv]

end Real
