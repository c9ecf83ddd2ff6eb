import LeanSide.Matrix.Algebra

/-!
# The laws of matrix powers
-/

namespace Mat

variable {m n j k : Int} {S : Mat n n} {X : Mat n m}

/-- What commutes with a matrix commutes with a product of copies of it. -/
private theorem mul_repeat {T : Mat n n} (h : S ⬝ T = T ⬝ S) (count : Nat) :
    S ⬝ Nat.repeat (· ⬝ T) count (one n) = Nat.repeat (· ⬝ T) count (one n) ⬝ S := by
  induction count with
  | zero => exact Mat.mul_one.trans Mat.one_mul.symm
  | succ count ih => rw [Nat.repeat, ← Mat.mul_assoc, ih, Mat.mul_assoc, h, Mat.mul_assoc]

theorem mul_inv_comm : S ⬝ inv S = inv S ⬝ S := by
  by_cases h : Invertible S
  · rw [h.mul_inv, h.inv_mul]
  · rw [inv, dif_neg h, Mat.mul_zero, Mat.zero_mul]

theorem mul_pow_comm : S ⬝ pow S k = pow S k ⬝ S :=
  mul_repeat (by split; rfl; exact mul_inv_comm) _

theorem mul_pow_mul_comm : S ⬝ (pow S k ⬝ X) = pow S k ⬝ (S ⬝ X) := by
  rw [← Mat.mul_assoc, mul_pow_comm, Mat.mul_assoc]

theorem pow_transpose : pow Sᵀ k = (pow S k)ᵀ := by
  have (T : Mat n n) (count : Nat) :
      Nat.repeat (· ⬝ Tᵀ) count (one n) = (Nat.repeat (· ⬝ T) count (one n))ᵀ := by
    induction count with
    | zero => exact transpose_one.symm
    | succ count ih => rw [Nat.repeat, Nat.repeat, ih, ← transpose_mul, mul_repeat rfl]
  rw [pow, pow, inv_transpose, ← apply_ite transpose, this]

protected theorem pow_add {l : Int} (j k : Int) (h : 0 ≤ j ∧ 0 ≤ k ∧ j + k = l) :
    pow S l = pow S j ⬝ pow S k := by
  obtain ⟨hj, hk, rfl⟩ := h
  induction k using Int.range_induction 1 with
  | empty k e => rw [show k = 0 by omega, Int.add_zero, Mat.pow_zero, Mat.mul_one]
  | last k e ih =>
    rw [Mat.pow_succ (j + (k - 1)) (by omega), ih (by omega), Mat.mul_assoc,
      ← Mat.pow_succ (k := k) (k - 1) (by omega)]

theorem pow_eq_one (h : k = 0) : pow S k = one n := h ▸ rfl

end Mat
