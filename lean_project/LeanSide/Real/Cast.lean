import LeanSide.Real.Power

/-!
# Integers as reals

The cast from `Int` to `ℝ` is an injective, order-preserving ring homomorphism. The lemmas are
tagged for `norm_cast` and `push_cast`.
-/

open Lean.Grind

namespace Int

variable {m n : Int}

@[simp, norm_cast] theorem cast_zero : ((0 : Int) : ℝ) = 0 := Ring.intCast_zero
@[simp, norm_cast] theorem cast_one : ((1 : Int) : ℝ) = 1 := Ring.intCast_one

@[simp, norm_cast]
theorem cast_ofNat (n : Nat) : ((no_index (OfNat.ofNat n) : Int) : ℝ) = OfNat.ofNat n :=
  Ring.intCast_ofNat n

@[norm_cast] theorem cast_natCast (n : Nat) : ((n : Int) : ℝ) = n := Ring.intCast_natCast n
@[simp, norm_cast] theorem cast_neg (n : Int) : ((-n : Int) : ℝ) = -n := Ring.intCast_neg n

@[simp, norm_cast]
theorem cast_add (m n : Int) : ((m + n : Int) : ℝ) = m + n := Ring.intCast_add m n

@[simp, norm_cast]
theorem cast_sub (m n : Int) : ((m - n : Int) : ℝ) = m - n := Ring.intCast_sub m n

@[simp, norm_cast]
theorem cast_mul (m n : Int) : ((m * n : Int) : ℝ) = m * n := Ring.intCast_mul m n

@[simp, norm_cast]
theorem cast_pow (m : Int) (k : Nat) : ((m ^ k : Int) : ℝ) = (m : ℝ) ^ k := Ring.intCast_pow m k

attribute [push_cast] cast_zero cast_one cast_ofNat cast_neg cast_add cast_sub cast_mul cast_pow

@[norm_cast] theorem cast_le : (m : ℝ) ≤ n ↔ m ≤ n := by
  refine ⟨OrderedRing.le_of_intCast_le_intCast m n, fun h => ?_⟩
  rw [← _root_.sub_nonneg, ← cast_sub]
  exact OrderedRing.nonneg_intCast_of_nonneg _ (by omega)

@[norm_cast] theorem cast_lt : (m : ℝ) < n ↔ m < n := by
  rw [← _root_.not_le, cast_le, Int.not_le]

@[norm_cast] theorem cast_inj : (m : ℝ) = n ↔ m = n :=
  ⟨fun h => Int.le_antisymm (cast_le.1 (_root_.le_of_eq h)) (cast_le.1 (_root_.le_of_eq h.symm)),
    congrArg _⟩

theorem cast_nonneg_iff : (0 : ℝ) ≤ n ↔ 0 ≤ n := by rw [← cast_le, cast_zero]
theorem cast_nonneg (h : 0 ≤ n) : (0 : ℝ) ≤ n := cast_nonneg_iff.2 h
theorem cast_pos : (0 : ℝ) < n ↔ 0 < n := by rw [← cast_lt, cast_zero]
theorem cast_eq_zero : (n : ℝ) = 0 ↔ n = 0 := by rw [← cast_inj, cast_zero]
theorem cast_ne_zero : (n : ℝ) ≠ 0 ↔ n ≠ 0 := not_congr cast_eq_zero

/-- No integer lies strictly between `-1` and `0`, or between `0` and `1`. This is what `grind`
needs in order to carry a sign from `n` to its cast and back. -/
theorem cast_sign (n : Int) :
    (1 ≤ n ↔ (1 : ℝ) ≤ n) ∧ (1 ≤ n ↔ (0 : ℝ) < n) ∧ (0 ≤ n ↔ (0 : ℝ) ≤ n) ∧
      (0 ≤ n ↔ (-1 : ℝ) < n) := by
  refine ⟨by rw [← cast_le, cast_one], by rw [cast_pos]; omega, cast_nonneg_iff.symm, ?_⟩
  rw [← cast_one, ← cast_neg, cast_lt]
  omega

end Int
