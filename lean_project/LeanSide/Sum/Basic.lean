import LeanSide.Sum.Defs

/-!
# The algebra of finite sums and products

Linearity, changes of range, sums with one surviving term, and changes of order.
-/

variable {a b c d k : Int} {f g : Int → ℝ}

theorem sum_congr (h : ∀ i, a ≤ i ∧ i ≤ b → f i = g i) : sum a b f = sum a b g := by
  induction b using Int.range_induction a with
  | empty b e => rw [sum_empty e, sum_empty e]
  | last b e ih => rw [sum_last e, sum_last e, ih fun i _ => h i (by omega), h b (by omega)]

/-! ## Linearity -/

theorem sum_const_zero : sum a b (fun _ => 0) = 0 := sum_eq_zero fun _ _ => rfl

theorem sum_add_distrib : sum a b (fun i => f i + g i) = sum a b f + sum a b g := by
  induction b using Int.range_induction a with
  | empty b e => simp only [sum_empty e, add_zero]
  | last b e ih => simp only [sum_last e, ih, add_assoc, add_left_comm]

theorem mul_sum {r : ℝ} : r * sum a b f = sum a b fun i => r * f i := by
  induction b using Int.range_induction a with
  | empty b e => simp only [sum_empty e, mul_zero]
  | last b e ih => simp only [sum_last e, mul_add, ih]

theorem sum_mul {r : ℝ} : sum a b f * r = sum a b fun i => f i * r := by
  simp only [mul_comm _ r, mul_sum]

theorem sum_div {r : ℝ} : sum a b f / r = sum a b fun i => f i / r := by
  simp only [div_eq_mul_inv, sum_mul]

theorem sum_neg_distrib : sum a b (fun i => -f i) = -sum a b f := by
  simpa only [neg_mul, one_mul] using (mul_sum (r := -1)).symm

theorem sum_sub_distrib : sum a b (fun i => f i - g i) = sum a b f - sum a b g := by
  simp only [sub_eq_add_neg, sum_add_distrib, sum_neg_distrib]

/-! ## Changing the range -/

theorem sum_self : sum a a f = f a := by
  rw [sum_last (by omega), sum_empty (by omega), zero_add]

/-- The last term on its own, however the index before it is written. -/
theorem sum_last' (c : Int) (h : a ≤ b ∧ c + 1 = b) : sum a b f = sum a c f + f b := by
  rw [sum_last h.1, show b - 1 = c by omega]

theorem sum_split (c d : Int) (h : a ≤ d ∧ c + 1 = d ∧ c ≤ b) :
    sum a b f = sum a c f + sum d b f := by
  induction b using Int.range_induction d with
  | empty b e => rw [sum_empty e, add_zero, show b = c by omega]
  | last b e ih => rw [sum_last e, sum_last (by omega), ih (by omega), add_assoc]

/-- The first term on its own, however the index after it is written. -/
theorem sum_first (c : Int) (h : a ≤ b ∧ a + 1 = c) : sum a b f = f a + sum c b f := by
  rw [sum_split a c (by omega), sum_self]

theorem sum_bounds (c d : Int) (h : a = c ∧ b = d) : sum a b f = sum c d f := by rw [h.1, h.2]

theorem sum_shift (k c d : Int) (h : c + k = a ∧ d + k = b) :
    sum a b f = sum c d fun i => f (i + k) := by
  obtain ⟨rfl, rfl⟩ := h
  induction d using Int.range_induction c with
  | empty d e => rw [sum_empty e, sum_empty (by omega)]
  | last d e ih => rw [sum_last e, sum_last' (d - 1 + k) (by omega), ih]

theorem sum_reflect (k c d : Int) (h : k - d = a ∧ k - c = b) :
    sum a b f = sum c d fun i => f (k - i) := by
  obtain ⟨rfl, rfl⟩ := h
  induction d using Int.range_induction c with
  | empty d e => rw [sum_empty e, sum_empty (by omega)]
  | last d e ih => rw [sum_last e, sum_first (k - (d - 1)) (by omega), ih, add_comm]

/-- A sum over part of a range, as a sum over all of it. -/
theorem sum_extend (c d : Int) (h : c ≤ a ∧ b ≤ d) :
    sum a b f = sum c d fun i => if a ≤ i ∧ i ≤ b then f i else 0 := by
  by_cases e : b < a
  · rw [sum_empty e, sum_eq_zero fun i _ => if_neg (by omega)]
  rw [sum_split (a := c) (a - 1) a (by omega), sum_split (b := d) b (b + 1) (by omega),
    sum_eq_zero (a := c) fun i _ => if_neg (by omega),
    sum_eq_zero (b := d) fun i _ => if_neg (by omega), zero_add, add_zero]
  exact sum_congr fun i hi => (if_pos hi).symm

/-! ## Sums with a closed form -/

theorem sum_telescope (h : a ≤ b + 1) : sum a b (fun i => f (i + 1) - f i) = f (b + 1) - f a := by
  induction b using Int.range_induction a with
  | empty b e => rw [sum_empty e, show b + 1 = a by omega, sub_self]
  | last b e ih => rw [sum_last e, ih (by omega), Int.sub_add_cancel]; grind

theorem sum_const {r : ℝ} (h : a ≤ b + 1) : sum a b (fun _ => r) = ((b + 1 - a : Int) : ℝ) * r := by
  rw [Int.cast_sub, sub_mul, ← sum_telescope (f := fun i => (i : ℝ) * r) h]
  exact sum_congr fun i _ => by rw [Int.cast_add, Int.cast_one]; grind

theorem sum_eq_single (k : Int) (hk : a ≤ k ∧ k ≤ b) (h : ∀ i, a ≤ i ∧ i ≤ b → i ≠ k → f i = 0) :
    sum a b f = f k := by
  rw [← sum_self (a := k) (f := f), sum_extend (a := k) a b hk]
  refine sum_congr fun i hi => ?_
  split
  · rfl
  · exact h i hi (by omega)

theorem sum_ite_eq :
    sum a b (fun i => if i = k then f i else 0) = if a ≤ k ∧ k ≤ b then f k else 0 := by
  split
  next hk => rw [sum_eq_single k hk fun _ _ h => if_neg h, if_pos rfl]
  next => exact sum_eq_zero fun _ _ => if_neg (by omega)

/-! ## Double sums -/

theorem sum_comm {F : Int → Int → ℝ} :
    sum a b (fun i => sum c d fun j => F i j) = sum c d fun j => sum a b fun i => F i j := by
  induction b using Int.range_induction a with
  | empty b e => simp only [sum_empty e, sum_const_zero]
  | last b e ih => simp only [sum_last e, sum_add_distrib, ih]

theorem sum_mul_sum : sum a b f * sum c d g = sum a b fun i => sum c d fun j => f i * g j := by
  rw [sum_mul]
  simp only [mul_sum]

/-- The square of a sum is the sum of the squares, plus twice the cross terms. -/
theorem sq_sum : sum a b f ^ 2 = sum a b (fun i => f i ^ 2) +
    2 * sum a b fun i => sum a b fun j => if i < j then f i * f j else 0 := by
  have halves (i j : Int) : f i * f j = (if j = i then f j ^ 2 else 0) +
      ((if i < j then f i * f j else 0) + if j < i then f j * f i else 0) := by grind
  rw [pow_two, sum_mul_sum, sum_congr fun i _ => sum_congr fun j _ => halves i j]
  simp only [sum_add_distrib, sum_ite_eq]
  rw [sum_congr fun i hi => if_pos hi, sum_comm (F := fun i j => if j < i then f j * f i else 0)]
  grind

/-! ## Products -/

theorem prod_congr (h : ∀ i, a ≤ i ∧ i ≤ b → f i = g i) : prod a b f = prod a b g := by
  induction b using Int.range_induction a with
  | empty b e => rw [prod_empty e, prod_empty e]
  | last b e ih => rw [prod_last e, prod_last e, ih fun i _ => h i (by omega), h b (by omega)]

theorem prod_bounds (c d : Int) (h : a = c ∧ b = d) : prod a b f = prod c d f := by rw [h.1, h.2]

theorem prod_last' (c : Int) (h : a ≤ b ∧ c + 1 = b) : prod a b f = prod a c f * f b := by
  rw [prod_last h.1, show b - 1 = c by omega]

theorem prod_first (c : Int) (h : a ≤ b ∧ a + 1 = c) : prod a b f = f a * prod c b f := by
  induction b using Int.range_induction c with
  | empty b e =>
    rw [prod_empty e, prod_last h.1, prod_empty (by omega), show b = a by omega, mul_comm]
  | last b e ih => rw [prod_last e, prod_last h.1, ih (by omega), mul_assoc]

theorem prod_mul_distrib : prod a b (fun i => f i * g i) = prod a b f * prod a b g := by
  induction b using Int.range_induction a with
  | empty b e => simp only [prod_empty e, mul_one]
  | last b e ih => simp only [prod_last e, ih, mul_assoc, mul_left_comm]
