import LeanSide.Matrix.Entries

/-!
# Matrix algebra

The laws of sums, products, transposes, traces, inverses and powers.
-/

namespace Mat

variable {m n p q a b i j k : Int} {A B : Mat m n} {C D : Mat n p} {E : Mat p q} {S T : Mat n n}
  {c c' : ℝ} {d e : Int → ℝ}

/-! ## Sums and scalar multiples -/

protected theorem add_comm : A + B = B + A := ext fun _ _ _ _ => add_comm _ _

protected theorem add_assoc {C : Mat m n} : A + B + C = A + (B + C) :=
  ext fun _ _ _ _ => add_assoc _ _ _

protected theorem add_zero : A + 0 = A := ext fun _ _ _ _ => add_zero _
protected theorem zero_add : 0 + A = A := ext fun _ _ _ _ => zero_add _
theorem one_smul : (1 : ℝ) • A = A := ext fun _ _ _ _ => one_mul _
theorem zero_smul : (0 : ℝ) • A = 0 := ext fun _ _ _ _ => zero_mul _
theorem smul_smul : c • c' • A = (c * c') • A := ext fun _ _ _ _ => (mul_assoc _ _ _).symm
theorem smul_add : c • (A + B) = c • A + c • B := ext fun _ _ _ _ => mul_add _ _ _
theorem add_smul : (c + c') • A = c • A + c' • A := ext fun _ _ _ _ => add_mul _ _ _

theorem neg_eq_smul : -A = (-1 : ℝ) • A :=
  ext fun _ _ _ _ => by rw [get_smul, neg_mul, one_mul, get_neg]

theorem sub_eq_add_smul : A - B = A + (-1 : ℝ) • B :=
  neg_eq_smul (A := B) ▸ ext fun _ _ _ _ => sub_eq_add_neg _ _

protected theorem sub_eq_zero : A - B = 0 ↔ A = B :=
  ⟨fun h => ext fun i _ j _ => sub_eq_zero.1 (congrArg (·.get i j) h),
    fun h => h ▸ ext fun _ _ _ _ => sub_self _⟩

protected theorem sum_congr {F G : Int → Mat m n} (h : ∀ i, a ≤ i ∧ i ≤ b → F i = G i) :
    Mat.sum a b F = Mat.sum a b G :=
  ext fun i _ j _ => sum_congr fun k hk => congrArg (·.get i j) (h k hk)

protected theorem sum_empty {F : Int → Mat m n} (h : b < a) : Mat.sum a b F = 0 :=
  ext fun _ _ _ _ => sum_empty h

protected theorem sum_last {F : Int → Mat m n} (h : a ≤ b) :
    Mat.sum a b F = Mat.sum a (b - 1) F + F b := ext fun _ _ _ _ => sum_last h

/-! ## Transposes -/

theorem transpose_transpose : Aᵀᵀ = A := rfl
theorem transpose_zero : (0 : Mat m n)ᵀ = 0 := rfl
theorem transpose_add : (A + B)ᵀ = Aᵀ + Bᵀ := rfl
theorem transpose_sub : (A - B)ᵀ = Aᵀ - Bᵀ := rfl
theorem transpose_smul : (c • A)ᵀ = c • Aᵀ := rfl

theorem transpose_sum {F : Int → Mat m n} : (Mat.sum a b F)ᵀ = Mat.sum a b fun k => (F k)ᵀ := rfl

theorem transpose_mul : (A ⬝ C)ᵀ = Cᵀ ⬝ Aᵀ :=
  ext fun _ _ _ _ => sum_congr fun _ _ => mul_comm _ _

theorem transpose_diag : (diag n d)ᵀ = diag n d :=
  ext fun i _ j _ => by rw [get_transpose, get_diag, get_diag]; grind

theorem transpose_one : (one n)ᵀ = one n := transpose_diag

/-! ## Products -/

protected theorem mul_assoc : A ⬝ C ⬝ E = A ⬝ (C ⬝ E) :=
  ext fun _ _ _ _ => by simp only [get_mul, mul_sum, sum_mul, mul_assoc]; exact sum_comm

protected theorem add_mul : (A + B) ⬝ C = A ⬝ C + B ⬝ C :=
  ext fun _ _ _ _ => by simp only [get_mul, get_add, add_mul, sum_add_distrib]

protected theorem mul_add : A ⬝ (C + D) = A ⬝ C + A ⬝ D :=
  ext fun _ _ _ _ => by simp only [get_mul, get_add, mul_add, sum_add_distrib]

theorem smul_mul : (c • A) ⬝ C = c • (A ⬝ C) :=
  ext fun _ _ _ _ => by simp only [get_mul, get_smul, mul_sum, mul_assoc]

theorem mul_smul : A ⬝ (c • C) = c • (A ⬝ C) :=
  ext fun _ _ _ _ => by simp only [get_mul, get_smul, mul_sum, mul_left_comm]

protected theorem sum_mul {F : Int → Mat m n} : Mat.sum a b F ⬝ C = Mat.sum a b fun k => F k ⬝ C :=
  ext fun _ _ _ _ => by simp only [get_mul, get_sum, sum_mul]; exact sum_comm

protected theorem mul_sum {F : Int → Mat n p} : A ⬝ Mat.sum a b F = Mat.sum a b fun k => A ⬝ F k :=
  ext fun _ _ _ _ => by simp only [get_mul, get_sum, mul_sum]; exact sum_comm

protected theorem zero_mul : (0 : Mat m n) ⬝ C = 0 :=
  ext fun _ _ _ _ => sum_eq_zero fun _ _ => zero_mul _

protected theorem mul_zero : A ⬝ (0 : Mat n p) = 0 :=
  ext fun _ _ _ _ => sum_eq_zero fun _ _ => mul_zero _

protected theorem one_mul : one m ⬝ A = A := ext fun _ _ _ _ => get_diag_mul.trans (one_mul _)

protected theorem mul_one : A ⬝ one n = A := by
  simpa only [transpose_mul, transpose_one, transpose_transpose] using
    congrArg transpose (Mat.one_mul (A := Aᵀ))

theorem diag_mul_diag : diag n d ⬝ diag n e = diag n fun i => d i * e i :=
  ext fun i _ j _ => by rw [get_diag_mul, get_diag, get_diag]; split <;> simp

/-! ## Traces -/

theorem trace_zero : trace (0 : Mat n n) = 0 := sum_const_zero
theorem trace_add : trace (S + T) = trace S + trace T := sum_add_distrib
theorem trace_sub : trace (S - T) = trace S - trace T := sum_sub_distrib
theorem trace_smul : trace (c • S) = c * trace S := mul_sum.symm
theorem trace_transpose : trace Sᵀ = trace S := rfl

theorem trace_diag : trace (diag n d) = sum 1 n d :=
  sum_congr fun _ h => get_diag.trans (if_pos ⟨rfl, h⟩)

theorem trace_sum {F : Int → Mat n n} : trace (Mat.sum a b F) = sum a b fun k => trace (F k) :=
  sum_comm

theorem trace_mul_comm {B : Mat n m} : trace (A ⬝ B) = trace (B ⬝ A) :=
  sum_comm.trans (sum_congr fun _ _ => sum_congr fun _ _ => mul_comm _ _)

/-- `1 × 1` matrices multiply as numbers do. -/
theorem trace_mul_scalar {S T : Mat 1 1} : trace (S ⬝ T) = trace S * trace T := by
  simp only [trace_eq_get, get_mul, sum_self]

/-! ## Basis vectors, rows and columns -/

theorem column_eq_mul : column A k = A ⬝ basis n k :=
  vector_ext fun _ _ => by rw [get_mul_basis, get_column, if_pos rfl]

theorem row_eq_mul : row A k = (basis m k)ᵀ ⬝ A := by
  have : row A k = (column Aᵀ k)ᵀ := ext fun _ _ _ _ => by
    rw [get_transpose, get_row, get_column, get_transpose]
  rw [this, column_eq_mul, transpose_mul, transpose_transpose]

theorem vector_get_eq_trace {x : Mat n 1} : x.get i 1 = trace ((basis n i)ᵀ ⬝ x) := by
  rw [← row_eq_mul, trace_eq_get, get_row, if_pos rfl]

theorem get_eq_trace : A.get i j = trace ((basis m i)ᵀ ⬝ (A ⬝ basis n j)) := by
  rw [← vector_get_eq_trace, get_mul_basis]

theorem ofColumns_mul_basis {v : Int → Mat m 1} (h : 1 ≤ k ∧ k ≤ n) :
    ofColumns m n v ⬝ basis n k = v k :=
  vector_ext fun _ _ => by rw [get_mul_basis, get_ofColumns, if_pos h]

/-! ## Inverses -/

theorem Invertible.mul_inv (h : Invertible S) : S ⬝ inv S = one n := by
  rw [inv, dif_pos h]; exact h.choose_spec.1

theorem Invertible.inv_mul (h : Invertible S) : inv S ⬝ S = one n := by
  rw [inv, dif_pos h]; exact h.choose_spec.2

theorem inv_eq_of_mul_eq_one (right : S ⬝ T = one n) (left : T ⬝ S = one n) : inv S = T :=
  calc inv S
    _ = inv S ⬝ (S ⬝ T) := by rw [right, Mat.mul_one]
    _ = T := by rw [← Mat.mul_assoc, Invertible.inv_mul ⟨T, right, left⟩, Mat.one_mul]

theorem Invertible.transpose (h : Invertible S) : Invertible Sᵀ :=
  ⟨(inv S)ᵀ, by simp only [← transpose_mul, h.mul_inv, h.inv_mul, transpose_one, and_self]⟩

theorem inv_transpose : inv Sᵀ = (inv S)ᵀ := by
  by_cases h : Invertible S
  · apply inv_eq_of_mul_eq_one <;> simp only [← transpose_mul, h.mul_inv, h.inv_mul, transpose_one]
  · rw [inv, inv, dif_neg h, dif_neg fun h' : Invertible Sᵀ => h h'.transpose, transpose_zero]

/-! ## Powers -/

protected theorem pow_zero : pow S 0 = one n := rfl

protected theorem pow_succ (l : Int) (h : 0 ≤ l ∧ l + 1 = k) : pow S k = pow S l ⬝ S := by
  rw [pow, pow, show k.natAbs = l.natAbs + 1 by omega, if_pos h.1, if_pos (by omega)]
  rfl

protected theorem pow_neg_one : pow S (-1) = inv S := Mat.one_mul

protected theorem pow_succ' (l : Int) (h : 0 ≤ l ∧ l + 1 = k) : pow S k = S ⬝ pow S l := by
  obtain ⟨hl, rfl⟩ := h
  induction l using Int.range_induction 1 with
  | empty l e =>
    rw [show l = 0 by omega, Mat.pow_succ 0 (by omega), Mat.pow_zero, Mat.one_mul, Mat.mul_one]
  | last l e ih =>
    rw [Int.sub_add_cancel] at ih
    rw [Mat.pow_succ l (by omega)]
    conv => lhs; rw [ih (by omega), Mat.mul_assoc, ← Mat.pow_succ (k := l) (l - 1) (by omega)]

end Mat
