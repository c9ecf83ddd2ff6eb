import LeanSide.Matrix.Norms

/-!
# A matrix as a vector

`vec A` stacks the columns of `A`. It is linear, and keeps inner products (`inner_vec`), so the
Frobenius norm of `A` is the 2-norm of `vec A`.
-/

/-- A sum of `m * n` terms, taken in `n` blocks of `m`. -/
theorem sum_blocks {m n : Int} {f : Int → ℝ} (hm : 0 < m) :
    sum 1 (m * n) f = sum 1 n fun j => sum 1 m fun i => f (i + m * (j - 1)) := by
  induction n using Int.range_induction 1 with
  | empty n e =>
    have := Int.mul_nonpos_of_nonneg_of_nonpos (a := m) (b := n) (by omega) (by omega)
    rw [sum_empty e, sum_empty (by omega)]
  | last n e ih =>
    have earlier := Int.mul_nonneg (a := m) (b := n - 1) (by omega) (by omega)
    have whole : m * n = m + m * (n - 1) := by rw [Int.mul_sub]; omega
    rw [sum_last e, ← ih, sum_split (m * (n - 1)) (1 + m * (n - 1)) (by omega)]
    exact congrArg _ (sum_shift _ 1 m (by omega))

namespace Mat

variable {m n i j k : Int} {A B : Mat m n} {c : ℝ}

/-- The columns of `A`, one below another. -/
noncomputable def vec (A : Mat m n) : Mat (m * n) 1 :=
  of (m * n) 1 fun k _ => A.get ((k - 1) % m + 1) ((k - 1) / m + 1)

theorem get_vec : (vec A).get k j =
    if (1 ≤ k ∧ k ≤ m * n) ∧ 1 ≤ j ∧ j ≤ 1 then A.get ((k - 1) % m + 1) ((k - 1) / m + 1) else 0 :=
  rfl

theorem get_vec_block (hi : 1 ≤ i ∧ i ≤ m) (hj : 1 ≤ j ∧ j ≤ n) :
    (vec A).get (i + m * (j - 1)) 1 = A.get i j := by
  have low := Int.mul_nonneg (a := m) (b := j - 1) (by omega) (by omega)
  have high := Int.mul_le_mul_of_nonneg_left (c := m) hj.2 (by omega)
  have block : m * j = m + m * (j - 1) := by rw [Int.mul_sub]; omega
  have ⟨column, row⟩ := (Int.ediv_emod_unique (a := i + m * (j - 1) - 1) (b := m) (r := i - 1)
    (q := j - 1) (by omega)).2 (by omega)
  rw [get_vec, if_pos (by omega), column, row, Int.sub_add_cancel, Int.sub_add_cancel]

theorem vec_zero : vec (0 : Mat m n) = 0 :=
  vector_ext fun _ _ => by rw [get_vec, if_pos (by omega)]; rfl

theorem vec_add : vec (A + B) = vec A + vec B :=
  vector_ext fun _ h => by simp only [get_add, get_vec, h, Int.le_refl, and_self, if_true]

theorem vec_smul : vec (c • A) = c • vec A :=
  vector_ext fun _ h => by simp only [get_smul, get_vec, h, Int.le_refl, and_self, if_true]

theorem inner_vec : trace ((vec A)ᵀ ⬝ vec B) = inner A B := by
  rw [← inner_def, inner_eq_sum, inner_eq_sum]
  simp only [sum_self]
  by_cases rows : 0 < m
  · rw [sum_blocks rows, sum_comm]
    exact sum_congr fun i hi => sum_congr fun j hj => by
      rw [get_vec_block hi hj, get_vec_block hi hj]
  · rw [sum_empty (b := m) (by omega)]
    exact sum_eq_zero fun _ _ => by
      rw [get_vec, A.get_eq_zero _ _ (by omega), ite_self, zero_mul]

end Mat
