import LeanSide.Sum.Basic

/-!
# Inequalities between finite sums; maxima and minima

## Main statements

* `sum_le_sum`, `sum_lt_sum`: inequalities add up.
* `single_le_sum`: a sum of non-negative terms is at least each of them.
* `sum_mul_sq_le_sq_mul_sq`: the Cauchy-Schwarz inequality.
* `le_maximum`, `exists_eq_maximum`: the maximum is an upper bound that is attained.
-/

variable {a b c d : Int} {f g : Int → ℝ} {r : ℝ}

theorem sum_le_sum (h : ∀ i, a ≤ i ∧ i ≤ b → f i ≤ g i) : sum a b f ≤ sum a b g := by
  induction b using Int.range_induction a with
  | empty b e => rw [sum_empty e, sum_empty e]; exact le_rfl
  | last b e ih =>
    rw [sum_last e, sum_last e]
    exact add_le_add (ih fun i _ => h i (by omega)) (h b (by omega))

theorem sum_nonneg (h : ∀ i, a ≤ i ∧ i ≤ b → 0 ≤ f i) : 0 ≤ sum a b f :=
  le_trans (le_of_eq sum_const_zero.symm) (sum_le_sum h)

theorem single_le_sum (h : ∀ i, a ≤ i ∧ i ≤ b → 0 ≤ f i) (k : Int) (hk : a ≤ k ∧ k ≤ b) :
    f k ≤ sum a b f := by
  rw [← sum_self (a := k) (f := f), sum_extend a b hk]
  refine sum_le_sum fun i hi => ?_
  split
  · exact le_rfl
  · exact h i hi

theorem sum_lt_sum (h : ∀ i, a ≤ i ∧ i ≤ b → f i ≤ g i) (k : Int) (hk : a ≤ k ∧ k ≤ b)
    (strict : f k < g k) : sum a b f < sum a b g := by
  rw [← sub_pos, ← sum_sub_distrib]
  exact lt_of_lt_of_le (sub_pos.2 strict) (single_le_sum (fun i hi => sub_nonneg.2 (h i hi)) k hk)

theorem sum_lt_sum_of_nonempty (e : a ≤ b) (h : ∀ i, a ≤ i ∧ i ≤ b → f i < g i) :
    sum a b f < sum a b g :=
  sum_lt_sum (fun i hi => le_of_lt (h i hi)) a (by omega) (h a (by omega))

theorem sum_pos (e : a ≤ b) (h : ∀ i, a ≤ i ∧ i ≤ b → 0 < f i) : 0 < sum a b f :=
  lt_of_le_of_lt (le_of_eq sum_const_zero.symm) (sum_lt_sum_of_nonempty e h)

theorem sum_eq_zero_iff_of_nonneg (h : ∀ i, a ≤ i ∧ i ≤ b → 0 ≤ f i) :
    sum a b f = 0 ↔ ∀ i, a ≤ i ∧ i ≤ b → f i = 0 :=
  ⟨fun zero i hi => le_antisymm (zero ▸ single_le_sum h i hi) (h i hi), sum_eq_zero⟩

theorem exists_ne_zero_of_sum_ne_zero (h : sum a b f ≠ 0) : ∃ i, (a ≤ i ∧ i ≤ b) ∧ f i ≠ 0 :=
  Classical.byContradiction fun none =>
    h (sum_eq_zero fun i hi => Classical.byContradiction fun ne => none ⟨i, hi, ne⟩)

theorem abs_sum_le_sum_abs : abs (sum a b f) ≤ sum a b fun i => abs (f i) := by
  induction b using Int.range_induction a with
  | empty b e => simp only [sum_empty e, abs_zero, le_refl]
  | last b e ih =>
    simp only [sum_last e]
    exact le_trans (abs_add_le _ _) (add_le_add ih le_rfl)

theorem prod_nonneg (h : ∀ i, a ≤ i ∧ i ≤ b → 0 ≤ f i) : 0 ≤ prod a b f := by
  induction b using Int.range_induction a with
  | empty b e => rw [prod_empty e]; exact zero_le_one
  | last b e ih =>
    rw [prod_last e]
    exact mul_nonneg (ih fun i _ => h i (by omega)) (h b (by omega))

theorem prod_pos (h : ∀ i, a ≤ i ∧ i ≤ b → 0 < f i) : 0 < prod a b f := by
  induction b using Int.range_induction a with
  | empty b e => rw [prod_empty e]; exact zero_lt_one
  | last b e ih => rw [prod_last e]; exact mul_pos (ih fun i _ => h i (by omega)) (h b (by omega))

/-! ## Cauchy-Schwarz -/

/-- A quadratic that is never negative has no positive discriminant. -/
theorem sq_le_mul_of_quadratic_nonneg {p q r : ℝ} (h : ∀ t, 0 ≤ p * t ^ 2 + 2 * q * t + r)
    (hp : 0 ≤ p) : q ^ 2 ≤ p * r := by
  by_cases flat : p = 0
  · by_cases hq : q = 0
    · rw [flat, hq, pow_two, zero_mul, zero_mul]; exact le_rfl
    have below := h (-(r + 1) / (2 * q))
    rw [show p * _ + 2 * q * (-(r + 1) / (2 * q)) + r = -1 by clear h below; grind] at below
    clear h
    grind
  have vertex := mul_nonneg hp (h (-q / p))
  rwa [show p * (p * (-q / p) ^ 2 + 2 * q * (-q / p) + r) = p * r - q ^ 2 by clear h vertex; grind,
    sub_nonneg] at vertex

theorem sum_mul_sq_le_sq_mul_sq (a b : Int) (f g : Int → ℝ) :
    sum a b (fun i => f i * g i) ^ 2 ≤ sum a b (fun i => f i ^ 2) * sum a b fun i => g i ^ 2 := by
  refine sq_le_mul_of_quadratic_nonneg (fun t => ?_) (sum_nonneg fun _ _ => sq_nonneg _)
  simp only [mul_sum, sum_mul, ← sum_add_distrib]
  exact sum_nonneg fun i _ => le_trans (sq_nonneg (f i * t + g i)) (le_of_eq (by grind))

theorem sum_sum_mul_sq_le_sq_mul_sq (a b c d : Int) (F G : Int → Int → ℝ) :
    sum a b (fun i => sum c d fun j => F i j * G i j) ^ 2 ≤
      sum a b (fun i => sum c d fun j => F i j ^ 2) *
        sum a b fun i => sum c d fun j => G i j ^ 2 := by
  refine sq_le_mul_of_quadratic_nonneg (fun t => ?_)
    (sum_nonneg fun _ _ => sum_nonneg fun _ _ => sq_nonneg _)
  simp only [mul_sum, sum_mul, ← sum_add_distrib]
  exact sum_nonneg fun i _ => sum_nonneg fun j _ =>
    le_trans (sq_nonneg (F i j * t + G i j)) (le_of_eq (by grind))

/-- Cauchy-Schwarz with roots, from Cauchy-Schwarz with squares. -/
theorem abs_le_sqrt_mul_sqrt {p q r : ℝ} (h : q ^ 2 ≤ p * r) (hp : 0 ≤ p) :
    abs q ≤ Real.sqrt p * Real.sqrt r :=
  Real.sqrt_mul hp r ▸ Real.abs_le_sqrt h

theorem abs_sum_mul_le_sqrt_mul_sqrt (a b : Int) (f g : Int → ℝ) :
    abs (sum a b fun i => f i * g i) ≤
      Real.sqrt (sum a b fun i => f i ^ 2) * Real.sqrt (sum a b fun i => g i ^ 2) :=
  abs_le_sqrt_mul_sqrt (sum_mul_sq_le_sq_mul_sq a b f g) (sum_nonneg fun _ _ => sq_nonneg _)

theorem abs_sum_sum_mul_le_sqrt_mul_sqrt (a b c d : Int) (F G : Int → Int → ℝ) :
    abs (sum a b fun i => sum c d fun j => F i j * G i j) ≤
      Real.sqrt (sum a b fun i => sum c d fun j => F i j ^ 2) *
        Real.sqrt (sum a b fun i => sum c d fun j => G i j ^ 2) :=
  abs_le_sqrt_mul_sqrt (sum_sum_mul_sq_le_sq_mul_sq a b c d F G)
    (sum_nonneg fun _ _ => sum_nonneg fun _ _ => sq_nonneg _)

/-! ## Maxima and minima -/

theorem le_maximum (f : Int → ℝ) (k : Int) (hk : a ≤ k ∧ k ≤ b) : f k ≤ maximum a b f := by
  induction b using Int.range_induction (a + 1) with
  | empty b e => rw [show b = a by omega, show k = a by omega, maximum_self]; exact le_rfl
  | last b e ih =>
    rw [maximum_last (by omega)]
    by_cases top : k = b
    · exact top ▸ le_max_right _ _
    · exact le_trans (ih (by omega)) (le_max_left _ _)

theorem exists_eq_maximum (f : Int → ℝ) (h : a ≤ b) :
    ∃ k, (a ≤ k ∧ k ≤ b) ∧ maximum a b f = f k := by
  induction b using Int.range_induction (a + 1) with
  | empty b e => exact ⟨a, by omega, by rw [show b = a by omega, maximum_self]⟩
  | last b e ih =>
    obtain ⟨k, hk, attained⟩ := ih (by omega)
    rw [maximum_last (by omega), attained]
    obtain le | le := le_total (f k) (f b)
    · exact ⟨b, by omega, max_eq_right le⟩
    · exact ⟨k, by omega, max_eq_left le⟩

theorem maximum_le (e : a ≤ b) (h : ∀ i, a ≤ i ∧ i ≤ b → f i ≤ r) : maximum a b f ≤ r :=
  have ⟨k, hk, attained⟩ := exists_eq_maximum f e
  attained ▸ h k hk

theorem maximum_nonneg (h : ∀ i, a ≤ i ∧ i ≤ b → 0 ≤ f i) : 0 ≤ maximum a b f :=
  if e : b < a then le_of_eq (maximum_empty e).symm
  else le_trans (h a (by omega)) (le_maximum f a (by omega))

theorem maximum_le_maximum (h : ∀ i, a ≤ i ∧ i ≤ b → f i ≤ g i) : maximum a b f ≤ maximum a b g :=
  if e : b < a then by rw [maximum_empty e, maximum_empty e]; exact le_rfl
  else maximum_le (by omega) fun i hi => le_trans (h i hi) (le_maximum g i hi)

theorem maximum_congr (h : ∀ i, a ≤ i ∧ i ≤ b → f i = g i) : maximum a b f = maximum a b g :=
  le_antisymm (maximum_le_maximum fun i hi => le_of_eq (h i hi))
    (maximum_le_maximum fun i hi => le_of_eq (h i hi).symm)

theorem maximum_last' (c : Int) (h : a < b ∧ c + 1 = b) :
    maximum a b f = max (maximum a c f) (f b) := by
  rw [maximum_last h.1, show b - 1 = c by omega]

theorem minimum_le (f : Int → ℝ) (k : Int) (hk : a ≤ k ∧ k ≤ b) : minimum a b f ≤ f k := by
  simpa only [minimum_def, neg_neg] using neg_le_neg (le_maximum (fun i => -f i) k hk)

theorem exists_eq_minimum (f : Int → ℝ) (h : a ≤ b) :
    ∃ k, (a ≤ k ∧ k ≤ b) ∧ minimum a b f = f k :=
  have ⟨k, hk, attained⟩ := exists_eq_maximum (fun i => -f i) h
  ⟨k, hk, by rw [minimum_def, attained, neg_neg]⟩
