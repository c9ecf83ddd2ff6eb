import LeanSide.Matrix.Orthonormal

/-!
# Square matrices with a trivial kernel

Gram-Schmidt turns the columns of such a matrix into an orthonormal basis that lies in its range.

## Main statements

* `invertible_of_injective`: if `A x = 0` only for `x = 0`, then `A` is invertible.
* `mul_eq_one_comm`: a one-sided inverse of a square matrix is two-sided.
* `orthogonal_of_transpose_mul`: `QᵀQ = I` is enough for a square `Q` to be orthogonal.
-/

namespace Mat

variable {m n : Int} {A B : Mat n n}

/-- **Gram-Schmidt**, for the first `k` columns. The `i`th vector is `M (w i)`. -/
theorem exists_orthonormal_mul {M : Mat m n} (injective : ∀ x : Mat n 1, M ⬝ x = 0 → x = 0)
    (k : Int) (hk : k ≤ n) : ∃ w : Int → Mat n 1, (Orthonormal 1 k fun i => M ⬝ w i) ∧
      ∀ i, 1 ≤ i ∧ i ≤ k → ∀ j, k < j → (w i).get j 1 = 0 := by
  induction k using Int.range_induction 1 with
  | empty k e => exact ⟨fun _ => 0, fun _ _ _ => by omega, fun _ _ => by omega⟩
  | last k e ih =>
    obtain ⟨w, orthonormal, triangular⟩ := ih (by omega)
    let z := basis n k - Mat.sum 1 (k - 1) fun i => inner (M ⬝ w i) (M ⬝ basis n k) • w i
    have residual : M ⬝ z = complement 1 (k - 1) (fun i => M ⬝ w i) ⬝ (M ⬝ basis n k) := by
      simp only [z, complement_mul, Mat.mul_sub, Mat.mul_sum, mul_smul]
    have tail (j : Int) (hj : k ≤ j) : z.get j 1 = (basis n k).get j 1 := by
      rw [get_sub, get_sum, sum_eq_zero fun i hi => by
        rw [get_smul, triangular i hi j (by omega), mul_zero], sub_zero]
    have ne : M ⬝ z ≠ 0 := fun zero => one_ne_zero <| by
      have entry := tail k (by omega)
      rwa [injective z zero, get_zero, get_basis, if_pos (by omega), eq_comm] at entry
    have extended := orthonormal.extend ne fun i hi => residual ▸ orthonormal.inner_complement hi
    refine ⟨fun i => if i = k then (norm2 (M ⬝ z))⁻¹ • z else w i, ?_, fun i hi j hj => ?_⟩
    · simpa only [Int.sub_add_cancel, apply_ite (M ⬝ ·), mul_smul] using extended
    · dsimp only
      split
      · rw [get_smul, tail j (by omega), get_basis, if_neg (by omega), mul_zero]
      · exact triangular i (by omega) j (by omega)

theorem invertible_of_injective (injective : ∀ x : Mat n 1, A ⬝ x = 0 → x = 0) : Invertible A := by
  obtain ⟨w, orthonormal, _⟩ := exists_orthonormal_mul injective n (by omega)
  have right : A ⬝ (Mat.sum 1 n fun i => w i ⬝ (A ⬝ w i)ᵀ) = one n := by
    simpa only [Mat.mul_sum, Mat.mul_assoc] using orthonormal.sum_outer (by omega)
  refine ⟨_, right, ext_of_mul fun x => Mat.sub_eq_zero.1 (injective _ ?_)⟩
  simp only [Mat.mul_sub, ← Mat.mul_assoc, right, Mat.one_mul, Mat.sub_eq_zero]

theorem mul_eq_one_comm (h : A ⬝ B = one n) : B ⬝ A = one n := by
  have invertible : Invertible B := invertible_of_injective fun x zero => by
    rw [← Mat.one_mul (A := x), ← h, Mat.mul_assoc, zero, Mat.mul_zero]
  have : A = inv B := by
    rw [← Mat.mul_one (A := A), ← invertible.mul_inv, ← Mat.mul_assoc, h, Mat.one_mul]
  rw [this, invertible.mul_inv]

theorem orthogonal_of_transpose_mul (h : Aᵀ ⬝ A = one n) : Orthogonal A := ⟨h, mul_eq_one_comm h⟩

theorem inv_eq_of_right_inverse (h : A ⬝ B = one n) : Invertible A ∧ inv A = B :=
  ⟨⟨B, h, mul_eq_one_comm h⟩, inv_eq_of_mul_eq_one h (mul_eq_one_comm h)⟩

theorem PosDef.invertible (h : PosDef A) : Invertible A :=
  invertible_of_injective fun x zero => Classical.byContradiction fun ne =>
    ne_of_gt (h x ne) (by rw [Mat.mul_assoc, zero, Mat.mul_zero, trace_zero])

end Mat
