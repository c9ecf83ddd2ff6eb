import LeanSide.Int.Defs

/-!
# Divisibility, congruence and parity

Core Lean has the basic facts on `a ∣ b` (`Int.dvd_trans`, `Int.dvd_add`, `Int.le_of_dvd`, …).
This file adds the division algorithm, the arithmetic of congruences, and parity.
-/

namespace Int

variable {a b c d m n : Int}

theorem abs_cases (a : Int) : Int.abs a = a ∧ 0 ≤ a ∨ Int.abs a = -a ∧ a < 0 := by
  unfold Int.abs; omega

grind_pattern abs_cases => Int.abs a

theorem abs_eq_natAbs (a : Int) : Int.abs a = a.natAbs := by unfold Int.abs; omega

protected theorem abs_mul (a b : Int) : Int.abs (a * b) = Int.abs a * Int.abs b := by
  simp only [abs_eq_natAbs, natAbs_mul, Int.natCast_mul]

/-- A divisor of a non-zero integer is no larger than it in size. -/
theorem abs_le_abs_of_dvd (h : a ∣ b) (hb : b ≠ 0) : Int.abs a ≤ Int.abs b := by
  have := Nat.le_of_dvd (by omega) (natAbs_dvd_natAbs.2 h)
  simp only [abs_eq_natAbs]; omega

/-- The same, in the form that linear arithmetic can use. -/
theorem bounds_of_dvd (h : a ∣ b) :
    b = 0 ∨ a ≠ 0 ∧ (-b ≤ a ∧ a ≤ b ∨ b ≤ a ∧ a ≤ -b) := by
  have := abs_le_abs_of_dvd h
  have : a = 0 → b = 0 := fun zero => Int.zero_dvd.1 (zero ▸ h)
  grind

/-- The division algorithm. -/
theorem exists_quotient_remainder (a : Int) (hm : 0 < m) :
    ∃ q r, a = m * q + r ∧ 0 ≤ r ∧ r < m :=
  ⟨a / m, a % m, (mul_ediv_add_emod a m).symm, emod_nonneg a (by omega), emod_lt_of_pos a hm⟩

theorem emod_bounds (a : Int) (hm : m ≠ 0) : 0 ≤ a % m ∧ (a % m < m ∨ a % m < -m) :=
  ⟨emod_nonneg a hm, by have := emod_lt a hm; omega⟩

/-! ## Congruence -/

theorem modEq_iff_emod_eq : ModEq m a b ↔ a % m = b % m := by
  rw [ModEq_def, dvd_iff_emod_eq_zero, ← emod_eq_emod_iff_emod_sub_eq_zero]

theorem modEq_zero_iff_dvd : ModEq m a 0 ↔ m ∣ a := by rw [ModEq_def, Int.sub_zero]

theorem mod_modEq (a m : Int) : ModEq m (a % m) a := dvd_emod_sub_self

namespace ModEq

protected theorem refl (a : Int) : ModEq m a a := modEq_iff_emod_eq.2 rfl

protected theorem symm (h : ModEq m a b) : ModEq m b a :=
  modEq_iff_emod_eq.2 (modEq_iff_emod_eq.1 h).symm

protected theorem trans (h : ModEq m a b) (h' : ModEq m b c) : ModEq m a c :=
  modEq_iff_emod_eq.2 ((modEq_iff_emod_eq.1 h).trans (modEq_iff_emod_eq.1 h'))

protected theorem add (h : ModEq m a b) (h' : ModEq m c d) : ModEq m (a + c) (b + d) := by
  rw [modEq_iff_emod_eq] at *
  rw [add_emod, h, h', ← add_emod]

protected theorem sub (h : ModEq m a b) (h' : ModEq m c d) : ModEq m (a - c) (b - d) := by
  rw [modEq_iff_emod_eq] at *
  rw [sub_emod, h, h', ← sub_emod]

protected theorem mul (h : ModEq m a b) (h' : ModEq m c d) : ModEq m (a * c) (b * d) := by
  rw [modEq_iff_emod_eq] at *
  rw [mul_emod, h, h', ← mul_emod]

protected theorem pow (k : Nat) (h : ModEq m a b) : ModEq m (a ^ k) (b ^ k) := by
  induction k with
  | zero => simpa only [Int.pow_zero] using ModEq.refl 1
  | succ k ih => simpa only [Int.pow_succ] using ih.mul h

protected theorem ipow (n : Int) (h : ModEq m a b) : ModEq m (ipow a n) (ipow b n) := h.pow _

end ModEq

/-! ## Parity -/

theorem even_iff_two_dvd : Even n ↔ 2 ∣ n := Iff.rfl

theorem even_iff : Even n ↔ n % 2 = 0 := by rw [even_iff_two_dvd]; omega

theorem odd_iff : Odd n ↔ n % 2 = 1 := ⟨fun ⟨_, _⟩ => by omega, fun _ => ⟨n / 2, by omega⟩⟩

theorem not_even_iff_odd : ¬Even n ↔ Odd n := by rw [even_iff, odd_iff]; omega

theorem not_odd_iff_even : ¬Odd n ↔ Even n := by rw [even_iff, odd_iff]; omega

theorem even_or_odd (n : Int) : Even n ∨ Odd n := by rw [even_iff, odd_iff]; omega

theorem even_add : Even (a + b) ↔ (Even a ↔ Even b) := by simp only [even_iff]; omega

theorem even_mul : Even (a * b) ↔ Even a ∨ Even b := by
  simp only [even_iff]
  rw [mul_emod]
  rcases emod_two_eq a with ha | ha <;> rcases emod_two_eq b with hb | hb <;> simp [ha, hb]

theorem odd_mul : Odd (a * b) ↔ Odd a ∧ Odd b := by
  simp only [← not_even_iff_odd, even_mul, not_or]

theorem even_pow {k : Nat} : Even (a ^ k) ↔ Even a ∧ k ≠ 0 := by
  induction k with
  | zero => simp [even_iff]
  | succ k ih => rw [Int.pow_succ, even_mul, ih]; grind

theorem even_mul_succ_self (n : Int) : Even (n * (n + 1)) := by
  rw [even_mul, even_iff, even_iff]; omega

end Int
