import LeanSide.Sum.Order

/-!
# Finite sequences: monotone chains, products, and sums in closed form
-/

variable {a b : Int} {f g : Int → ℝ} {r : ℝ}

/-- A transitive relation that holds between neighbours holds between any two terms in order. -/
theorem chain (R : ℝ → ℝ → Prop) (trans : ∀ x y z, R x y → R y z → R x z) (f : Int → ℝ) (a b : Int)
    (h : ∀ i, a ≤ i ∧ i + 1 ≤ b → R (f i) (f (i + 1))) (i j : Int)
    (order : a ≤ i ∧ i < j ∧ j ≤ b) : R (f i) (f j) := by
  induction j using Int.range_induction (i + 2) with
  | empty j e => exact (by omega : i + 1 = j) ▸ h i (by omega)
  | last j e ih =>
    refine trans _ _ _ (ih (by omega)) ?_
    simpa only [Int.sub_add_cancel] using h (j - 1) (by omega)

theorem prod_le_prod (h : ∀ i, a ≤ i ∧ i ≤ b → 0 ≤ f i ∧ f i ≤ g i) : prod a b f ≤ prod a b g := by
  induction b using Int.range_induction a with
  | empty b e => rw [prod_empty e, prod_empty e]; exact le_rfl
  | last b e ih =>
    have earlier := ih fun i _ => h i (by omega)
    rw [prod_last e, prod_last e]
    exact mul_le_mul earlier (h b (by omega)).2 (h b (by omega)).1
      (le_trans (prod_nonneg fun i _ => (h i (by omega)).1) earlier)

theorem prod_eq_one (h : ∀ i, a ≤ i ∧ i ≤ b → f i = 1) : prod a b f = 1 := by
  induction b using Int.range_induction a with
  | empty b e => exact prod_empty e
  | last b e ih => rw [prod_last e, ih fun i _ => h i (by omega), h b (by omega), mul_one]

theorem prod_telescope (range : a ≤ b + 1) (h : ∀ i, a ≤ i ∧ i ≤ b → f i * g i = g (i + 1)) :
    prod a b f * g a = g (b + 1) := by
  induction b using Int.range_induction a with
  | empty b e => rw [prod_empty e, one_mul, show b + 1 = a by omega]
  | last b e ih =>
    rw [prod_last e, mul_comm _ (f b), mul_assoc, ih (by omega) fun i _ => h i (by omega),
      Int.sub_add_cancel, h b (by omega)]

/-- A sum whose terms are the differences of `g`. -/
theorem sum_closed_form (range : a ≤ b + 1) (h : ∀ i, a ≤ i ∧ i ≤ b → f i = g (i + 1) - g i) :
    sum a b f = g (b + 1) - g a := (sum_congr h).trans (sum_telescope range)
