import LeanSide.Matrix.Norms

/-!
# Symmetric, semidefinite and orthogonal matrices; eigenvectors

Most statements here are also exercises, so a problem may forbid them by name.
-/

namespace Mat

variable {m n i j : Int} {A : Mat n n} {v w : Mat n 1} {l l' : ℝ}

/-! ## Symmetric and diagonal matrices -/

theorem Symmetric.get_comm (h : Symmetric A) (i j : Int) : A.get i j = A.get j i :=
  congrArg (·.get j i) h

theorem symmetric_transpose_mul_self (Q : Mat m n) : Symmetric (Qᵀ ⬝ Q) := transpose_mul

theorem Diagonal.eq_diag (h : Diagonal A) : A = diag n fun i => A.get i i :=
  ext fun i hi j _ => by
    rw [get_diag]
    by_cases e : i = j
    · rw [if_pos ⟨e, hi⟩, ← e]
    · rw [if_neg (by omega), h i j e]

theorem Diagonal.symmetric (h : Diagonal A) : Symmetric A := h.eq_diag ▸ transpose_diag

/-! ## Semidefinite matrices -/

theorem posSemidef_transpose_mul_self (Q : Mat m n) : PosSemidef (Qᵀ ⬝ Q) := fun x => by
  simpa only [inner, transpose_mul, Mat.mul_assoc] using inner_self_nonneg (Q ⬝ x)

theorem PosSemidef.diag_nonneg (h : PosSemidef A) (i : Int) : 0 ≤ A.get i i := by
  rw [get_eq_trace, ← Mat.mul_assoc]
  exact h _

theorem PosDef.posSemidef (h : PosDef A) : PosSemidef A := fun x =>
  Classical.byCases (fun zero : x = 0 => by rw [zero, Mat.mul_zero, trace_zero]; exact le_rfl)
    fun ne => le_of_lt (h x ne)

/-! ## Orthogonal matrices -/

theorem Orthogonal.invertible (h : Orthogonal A) : Invertible A := ⟨Aᵀ, h.2, h.1⟩
theorem Orthogonal.inv_eq (h : Orthogonal A) : inv A = Aᵀ := inv_eq_of_mul_eq_one h.2 h.1

/-! ## Eigenvectors -/

theorem Eigenpair.inner_self_pos (h : Eigenpair A l v) : 0 < inner v v :=
  norm2_sq v ▸ sq_pos_of_ne_zero (mt (norm2_eq_zero v).1 h.1)

theorem Eigenpair.quadratic (h : Eigenpair A l v) : trace (vᵀ ⬝ A ⬝ v) = l * inner v v := by
  rw [Mat.mul_assoc, h.2, mul_smul, trace_smul, inner]

theorem PosSemidef.eigenvalue_nonneg (h : PosSemidef A) (e : Eigenvalue A l) : 0 ≤ l :=
  have ⟨v, pair⟩ := e
  le_of_mul_le_mul_right (by rw [zero_mul, ← pair.quadratic]; exact h v) pair.inner_self_pos

theorem PosDef.eigenvalue_pos (h : PosDef A) (e : Eigenvalue A l) : 0 < l :=
  have ⟨v, pair⟩ := e
  lt_of_mul_lt_mul_right (by rw [zero_mul, ← pair.quadratic]; exact h v pair.1)
    (inner_self_nonneg v)

/-- Eigenvectors of a symmetric matrix with different eigenvalues are orthogonal. -/
theorem Symmetric.inner_eq_zero (h : Symmetric A) (hv : Eigenpair A l v) (hw : Eigenpair A l' w)
    (ne : l ≠ l') : inner v w = 0 :=
  Classical.byContradiction fun nonzero => ne <| mul_right_cancel₀ nonzero <|
    calc l * inner v w
      _ = trace ((A ⬝ v)ᵀ ⬝ w) := by rw [hv.2, transpose_smul, smul_mul, trace_smul, inner]
      _ = trace (vᵀ ⬝ (A ⬝ w)) := by rw [transpose_mul, h, Mat.mul_assoc]
      _ = l' * inner v w := by rw [hw.2, mul_smul, trace_smul, inner]

end Mat
