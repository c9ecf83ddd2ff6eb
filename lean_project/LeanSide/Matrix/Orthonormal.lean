import LeanSide.Matrix.Properties

/-!
# Orthonormal families

For orthonormal `vᵢ`, the matrix `I - ∑ vᵢ vᵢᵀ` is symmetric and idempotent, so its trace is the sum
of the squares of its entries. With `n` vectors in `ℝⁿ` that trace is `0`, and so is the matrix.

## Main statements

* `Orthonormal.sum_outer`: `n` orthonormal vectors in `ℝⁿ` have `∑ vᵢ vᵢᵀ = I`.
* `Orthonormal.expansion`, `Orthonormal.parseval`: `x = ∑ ⟨vᵢ, x⟩ vᵢ` and `‖x‖² = ∑ ⟨vᵢ, x⟩²`.
* `Orthonormal.eq_sum_outer`, `Orthonormal.quadratic`: for eigenvectors, `A = ∑ λᵢ vᵢ vᵢᵀ` and
  `xᵀ A x = ∑ λᵢ ⟨vᵢ, x⟩²`.
-/

namespace Mat

variable {m n p a b k : Int} {X Y Z : Mat m n} {A P : Mat n n} {x y : Mat n 1}
  {v : Int → Mat n 1} {c : ℝ} {l : Int → ℝ}

/-! ## The inner product is bilinear -/

protected theorem sub_zero : X - 0 = X := ext fun _ _ _ _ => sub_zero _
theorem smul_zero : c • (0 : Mat m n) = 0 := ext fun _ _ _ _ => mul_zero _

protected theorem mul_sub {W : Mat p m} : W ⬝ (X - Y) = W ⬝ X - W ⬝ Y := by
  simp only [sub_eq_add_smul, Mat.mul_add, mul_smul]

protected theorem sub_mul {W : Mat n p} : (X - Y) ⬝ W = X ⬝ W - Y ⬝ W := by
  simp only [sub_eq_add_smul, Mat.add_mul, smul_mul]

protected theorem sum_eq_zero {F : Int → Mat m n} (h : ∀ i, a ≤ i ∧ i ≤ b → F i = 0) :
    Mat.sum a b F = 0 := ext fun _ _ _ _ => sum_eq_zero fun i hi => h i hi ▸ rfl

theorem inner_zero : inner X 0 = 0 := by rw [inner, Mat.mul_zero, trace_zero]

theorem inner_add : inner X (Y + Z) = inner X Y + inner X Z := by
  simp only [inner, Mat.mul_add, trace_add]

theorem inner_sub : inner X (Y - Z) = inner X Y - inner X Z := by
  simp only [inner, Mat.mul_sub, trace_sub]

theorem inner_smul : inner X (c • Y) = c * inner X Y := by rw [inner, mul_smul, trace_smul, inner]

theorem sub_inner : inner (X - Y) Z = inner X Z - inner Y Z := by
  simp only [inner_comm (B := Z), inner_sub]

theorem smul_inner : inner (c • X) Y = c * inner X Y := by rw [inner_comm, inner_smul, inner_comm]

theorem inner_sum {F : Int → Mat m n} :
    inner X (Mat.sum a b F) = sum a b fun i => inner X (F i) := by
  simp only [inner, Mat.mul_sum, trace_sum]

theorem Symmetric.mul_inner (h : Symmetric A) : inner (A ⬝ x) y = inner x (A ⬝ y) := by
  rw [inner, transpose_mul, h, Mat.mul_assoc, inner]

theorem inner_self_pos (h : X ≠ 0) : 0 < inner X X :=
  frobenius_sq X ▸ sq_pos_of_ne_zero (mt (frobenius_eq_zero X).1 h)

theorem outer_mul {u : Mat m 1} : u ⬝ xᵀ ⬝ y = inner x y • u := by
  rw [Mat.mul_assoc]
  exact vector_ext fun _ _ => by rw [get_mul, sum_self, get_smul, inner, trace_eq_get, mul_comm]

/-- Matrices that agree on every vector are equal. -/
theorem ext_of_mul (h : ∀ x : Mat n 1, X ⬝ x = Y ⬝ x) : X = Y :=
  ext fun i _ j _ => by rw [← get_mul_basis, h, get_mul_basis]

theorem trace_one (h : 0 ≤ n) : trace (one n) = n := by
  rw [one, trace_diag, sum_const (by omega), mul_one, Int.add_sub_cancel]

/-! ## Projections -/

/-- `P` is an orthogonal projection. -/
structure Projection (P : Mat n n) : Prop where
  symmetric : Symmetric P
  idempotent : P ⬝ P = P

theorem Projection.eq_zero_of_trace (h : Projection P) (zero : trace P = 0) : P = 0 :=
  Classical.byContradiction fun ne => ne_of_gt (inner_self_pos ne) <| by
    rw [inner, h.symmetric, h.idempotent, zero]

/-- `I - ∑ vᵢ vᵢᵀ`, which projects on what is orthogonal to the orthonormal `v a, …, v b`. -/
noncomputable def complement (a b : Int) (v : Int → Mat n 1) : Mat n n :=
  one n - Mat.sum a b fun i => v i ⬝ (v i)ᵀ

theorem complement_mul : complement a b v ⬝ x = x - Mat.sum a b fun i => inner (v i) x • v i := by
  simp only [complement, Mat.sub_mul, Mat.one_mul, Mat.sum_mul, outer_mul]

theorem symmetric_complement : Symmetric (complement a b v) := by
  simp only [Symmetric, complement, transpose_sub, transpose_one, transpose_sum, transpose_mul,
    transpose_transpose]

theorem complement_mul_of_orthogonal (h : ∀ i, a ≤ i ∧ i ≤ b → inner (v i) x = 0) :
    complement a b v ⬝ x = x := by
  rw [complement_mul, Mat.sum_eq_zero fun i hi => by rw [h i hi, zero_smul], Mat.sub_zero]

namespace Orthonormal

theorem inner_self (h : Orthonormal a b v) (hk : a ≤ k ∧ k ≤ b) : inner (v k) (v k) = 1 :=
  (h k k hk hk).trans (if_pos rfl)

theorem ne_zero (h : Orthonormal a b v) (hk : a ≤ k ∧ k ≤ b) : v k ≠ 0 :=
  fun zero => one_ne_zero (by rw [← h.inner_self hk, zero, inner_zero])

/-- The coefficients of a combination are its inner products with the vectors. -/
theorem coefficient (h : Orthonormal a b v) (hk : a ≤ k ∧ k ≤ b) :
    inner (v k) (Mat.sum a b fun i => l i • v i) = l k := by
  rw [inner_sum, sum_eq_single k hk fun i hi ne => by
    rw [inner_smul, h k i hk hi, if_neg ne.symm, mul_zero], inner_smul, h.inner_self hk, mul_one]

theorem inner_complement (h : Orthonormal a b v) (hk : a ≤ k ∧ k ≤ b) :
    inner (v k) (complement a b v ⬝ x) = 0 := by
  rw [complement_mul, inner_sub, h.coefficient hk, sub_self]

theorem projection (h : Orthonormal a b v) : Projection (complement a b v) where
  symmetric := symmetric_complement
  idempotent := ext_of_mul fun _ => by
    rw [Mat.mul_assoc, complement_mul_of_orthogonal fun _ => h.inner_complement]

theorem trace_complement (h : Orthonormal a b v) (hn : 0 ≤ n) (range : a ≤ b + 1) :
    trace (complement a b v) = ((n - (b + 1 - a) : Int) : ℝ) := by
  rw [complement, trace_sub, trace_one hn, trace_sum,
    sum_congr fun i hi => trace_mul_comm.trans (h.inner_self hi), sum_const range, mul_one,
    ← Int.cast_sub]

/-- A non-zero vector that is orthogonal to a family joins it, once scaled to length `1`. -/
theorem extend (h : Orthonormal a b v) (ne : y ≠ 0) (hy : ∀ i, a ≤ i ∧ i ≤ b → inner (v i) y = 0) :
    Orthonormal a (b + 1) fun i => if i = b + 1 then (norm2 y)⁻¹ • y else v i := by
  intro i j hi hj
  dsimp only
  by_cases ei : i = b + 1 <;> by_cases ej : j = b + 1
  · have length : norm2 y ≠ 0 := mt (norm2_eq_zero y).1 ne
    rw [if_pos ei, if_pos ej, if_pos (by omega), inner_smul, smul_inner, ← norm2_sq]
    clear h hy
    grind
  · rw [if_pos ei, if_neg ej, if_neg (by omega), smul_inner, inner_comm, hy j (by omega), mul_zero]
  · rw [if_neg ei, if_pos ej, if_neg (by omega), inner_smul, hy i (by omega), mul_zero]
  · rw [if_neg ei, if_neg ej, h i j (by omega) (by omega)]

/-! ## Orthonormal bases -/

theorem sum_outer (h : Orthonormal a b v) (count : b + 1 - a = n) :
    (Mat.sum a b fun i => v i ⬝ (v i)ᵀ) = one n := by
  by_cases hn : 0 ≤ n
  · refine (Mat.sub_eq_zero.1 (h.projection.eq_zero_of_trace ?_)).symm
    rw [h.trace_complement hn (by omega), count, Int.sub_self, Int.cast_zero]
  · exact ext fun _ _ => by omega

theorem expansion (h : Orthonormal a b v) (count : b + 1 - a = n) (x : Mat n 1) :
    x = Mat.sum a b fun i => inner (v i) x • v i := by
  simpa only [Mat.sum_mul, outer_mul, Mat.one_mul] using (congrArg (· ⬝ x) (h.sum_outer count)).symm

theorem inner_eq_sum (h : Orthonormal a b v) (count : b + 1 - a = n) (x y : Mat n 1) :
    inner x y = sum a b fun i => inner (v i) x * inner (v i) y := by
  conv => lhs; rw [h.expansion count y]
  rw [inner_sum]
  exact sum_congr fun _ _ => by rw [inner_smul, inner_comm (A := x), mul_comm]

theorem parseval (h : Orthonormal a b v) (count : b + 1 - a = n) (x : Mat n 1) :
    inner x x = sum a b fun i => inner (v i) x ^ 2 := by
  simp only [h.inner_eq_sum count x x, pow_two]

theorem eq_sum_outer (h : Orthonormal a b v) (count : b + 1 - a = n)
    (eigen : ∀ i, a ≤ i ∧ i ≤ b → A ⬝ v i = l i • v i) :
    A = Mat.sum a b fun i => l i • (v i ⬝ (v i)ᵀ) :=
  calc A
    _ = A ⬝ Mat.sum a b fun i => v i ⬝ (v i)ᵀ := by rw [h.sum_outer count, Mat.mul_one]
    _ = _ := Mat.mul_sum.trans <| Mat.sum_congr fun i hi => by
      rw [← Mat.mul_assoc, eigen i hi, smul_mul]

theorem quadratic (h : Orthonormal a b v) (count : b + 1 - a = n)
    (eigen : ∀ i, a ≤ i ∧ i ≤ b → A ⬝ v i = l i • v i) (x : Mat n 1) :
    inner x (A ⬝ x) = sum a b fun i => l i * inner (v i) x ^ 2 := by
  rw [h.eq_sum_outer count eigen, Mat.sum_mul, inner_sum]
  refine sum_congr fun _ _ => ?_
  rw [smul_mul, outer_mul, inner_smul, inner_smul, inner_comm (A := x), pow_two]

/-- An orthonormal basis of eigenvectors has all the eigenvalues. -/
theorem exists_eq_of_eigenvalue (h : Orthonormal a b v) (count : b + 1 - a = n)
    (eigen : ∀ i, a ≤ i ∧ i ≤ b → A ⬝ v i = l i • v i) (e : Eigenvalue A c) :
    ∃ i, (a ≤ i ∧ i ≤ b) ∧ c = l i := by
  obtain ⟨x, pair⟩ := e
  obtain ⟨i, hi, ne⟩ :=
    exists_ne_zero_of_sum_ne_zero (h.parseval count x ▸ ne_of_gt pair.inner_self_pos)
  refine ⟨i, hi, mul_right_cancel₀ (b := inner (v i) x) (mt sq_eq_zero_iff.2 ne) ?_⟩
  rw [← inner_smul, ← pair.2, h.eq_sum_outer count eigen, Mat.sum_mul]
  simp only [smul_mul, outer_mul, smul_smul, h.coefficient hi]

end Orthonormal

/-- Unit eigenvectors of a symmetric matrix, for distinct eigenvalues, are orthonormal. -/
theorem Symmetric.orthonormal (h : Symmetric A)
    (eigen : ∀ i, a ≤ i ∧ i ≤ b → A ⬝ v i = l i • v i)
    (unit : ∀ i, a ≤ i ∧ i ≤ b → inner (v i) (v i) = 1)
    (distinct : ∀ i, a ≤ i ∧ i ≤ b → ∀ j, i + 1 ≤ j ∧ j ≤ b → l i ≠ l j) : Orthonormal a b v := by
  have pair (i : Int) (hi : a ≤ i ∧ i ≤ b) : Eigenpair A (l i) (v i) :=
    ⟨fun zero => one_ne_zero (by rw [← unit i hi, zero, inner_zero]), eigen i hi⟩
  intro i j hi hj
  rcases Int.lt_trichotomy i j with less | rfl | greater
  · rw [if_neg (by omega), h.inner_eq_zero (pair i hi) (pair j hj) (distinct i hi j (by omega))]
  · rw [if_pos rfl, unit i hi]
  · rw [if_neg (by omega),
      h.inner_eq_zero (pair i hi) (pair j hj) (distinct j hj i (by omega)).symm]

end Mat
