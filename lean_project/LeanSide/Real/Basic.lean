import LeanSide.Real.Construction

/-!
# The type `ℝ`

`ℝ` is the carrier of an opaque complete ordered field, so no proof can depend on how the reals
were constructed. This file gives its instances, and the laws of a field under their usual names.

## Main statements

* `Real.exists_lub`: the least upper bound property.
-/

open Lean.Grind Std

noncomputable section

instance : Nonempty Real.Model := Real.Model.nonempty

/-- The complete ordered field behind `ℝ`. -/
opaque Real.model : Real.Model

/-- The real numbers. -/
def Real : Type := Real.model.carrier

@[inherit_doc] notation "ℝ" => Real

namespace Real

instance instField : Field ℝ := model.field
instance : LE ℝ := model.le
instance : LT ℝ := model.lt
instance : IsLinearOrder ℝ := model.isLinearOrder
instance : LawfulOrderLT ℝ := model.lawfulOrderLT
instance : OrderedRing ℝ := model.orderedRing

-- `grind` recognises a cast only if it is the ring's own.
instance : NatCast ℝ := Semiring.natCast
instance : IntCast ℝ := Ring.intCast
instance : Inhabited ℝ := ⟨0⟩

/-- A non-empty set of reals that is bounded above has a least upper bound. -/
theorem exists_lub (S : ℝ → Prop) (nonempty : ∃ x, S x) (bounded : ∃ b, ∀ x, S x → x ≤ b) :
    ∃ s, (∀ x, S x → x ≤ s) ∧ ∀ b, (∀ x, S x → x ≤ b) → s ≤ b :=
  model.exists_lub S nonempty bounded

end Real

attribute [irreducible] Real

instance : DecidableEq ℝ := fun _ _ => Classical.propDecidable _
instance : DecidableLE ℝ := fun _ _ => Classical.propDecidable _
instance : DecidableLT ℝ := fun _ _ => Classical.propDecidable _

variable {a b c d : ℝ}

/-! ## Ring laws -/

theorem add_comm (a b : ℝ) : a + b = b + a := by grind
theorem add_assoc (a b c : ℝ) : a + b + c = a + (b + c) := by grind
theorem add_left_comm (a b c : ℝ) : a + (b + c) = b + (a + c) := by grind
theorem mul_comm (a b : ℝ) : a * b = b * a := by grind
theorem mul_assoc (a b c : ℝ) : a * b * c = a * (b * c) := by grind
theorem mul_left_comm (a b c : ℝ) : a * (b * c) = b * (a * c) := by grind
theorem mul_add (a b c : ℝ) : a * (b + c) = a * b + a * c := by grind
theorem add_mul (a b c : ℝ) : (a + b) * c = a * c + b * c := by grind
theorem mul_sub (a b c : ℝ) : a * (b - c) = a * b - a * c := by grind
theorem sub_mul (a b c : ℝ) : (a - b) * c = a * c - b * c := by grind
theorem sub_eq_add_neg (a b : ℝ) : a - b = a + -b := by grind
theorem neg_add (a b : ℝ) : -(a + b) = -a + -b := by grind
theorem neg_sub (a b : ℝ) : -(a - b) = b - a := by grind
theorem neg_mul (a b : ℝ) : -a * b = -(a * b) := by grind
theorem mul_neg (a b : ℝ) : a * -b = -(a * b) := by grind
theorem sub_eq_zero : a - b = 0 ↔ a = b := by grind
@[simp] theorem add_zero (a : ℝ) : a + 0 = a := by grind
@[simp] theorem zero_add (a : ℝ) : 0 + a = a := by grind
@[simp] theorem sub_zero (a : ℝ) : a - 0 = a := by grind
@[simp] theorem sub_self (a : ℝ) : a - a = 0 := by grind
@[simp] theorem neg_zero : -(0 : ℝ) = 0 := by grind
@[simp] theorem neg_neg (a : ℝ) : - -a = a := by grind
@[simp] theorem mul_one (a : ℝ) : a * 1 = a := by grind
@[simp] theorem one_mul (a : ℝ) : 1 * a = a := by grind
@[simp] theorem mul_zero (a : ℝ) : a * 0 = 0 := by grind
@[simp] theorem zero_mul (a : ℝ) : 0 * a = 0 := by grind

/-! ## Inverses and division -/

theorem one_ne_zero : (1 : ℝ) ≠ 0 := by grind
theorem mul_eq_zero : a * b = 0 ↔ a = 0 ∨ b = 0 := ⟨Field.of_mul_eq_zero, by grind⟩
theorem mul_ne_zero (ha : a ≠ 0) (hb : b ≠ 0) : a * b ≠ 0 := by simp [mul_eq_zero, ha, hb]
theorem mul_left_cancel₀ (ha : a ≠ 0) (h : a * b = a * c) : b = c := by grind
theorem mul_right_cancel₀ (hb : b ≠ 0) (h : a * b = c * b) : a = c := by grind
theorem mul_inv_cancel₀ (h : a ≠ 0) : a * a⁻¹ = 1 := Field.mul_inv_cancel h
theorem inv_mul_cancel₀ (h : a ≠ 0) : a⁻¹ * a = 1 := Field.inv_mul_cancel h
theorem inv_zero : (0 : ℝ)⁻¹ = 0 := Field.inv_zero
theorem inv_one : (1 : ℝ)⁻¹ = 1 := Field.inv_one
theorem inv_inv (a : ℝ) : a⁻¹⁻¹ = a := Field.inv_inv a
theorem inv_neg : (-a)⁻¹ = -a⁻¹ := Field.inv_neg a
theorem mul_inv (a b : ℝ) : (a * b)⁻¹ = a⁻¹ * b⁻¹ := Field.inv_mul a b
theorem inv_ne_zero (h : a ≠ 0) : a⁻¹ ≠ 0 := mt Field.inv_eq_zero_iff.1 h
theorem div_eq_mul_inv (a b : ℝ) : a / b = a * b⁻¹ := Field.div_eq_mul_inv a b
theorem one_div (a : ℝ) : 1 / a = a⁻¹ := by grind
theorem div_one (a : ℝ) : a / 1 = a := by grind
theorem div_zero (a : ℝ) : a / 0 = 0 := Field.div_zero
theorem zero_div (a : ℝ) : 0 / a = 0 := by grind
theorem div_self (h : a ≠ 0) : a / a = 1 := by grind
theorem add_div (a b c : ℝ) : (a + b) / c = a / c + b / c := by grind
theorem div_mul_cancel₀ (a : ℝ) (h : b ≠ 0) : a / b * b = a := by grind
theorem div_eq_iff (h : b ≠ 0) : a / b = c ↔ a = c * b := by grind
theorem eq_div_iff (h : b ≠ 0) : c = a / b ↔ c * b = a := by grind
theorem div_eq_div_iff (hb : b ≠ 0) (hd : d ≠ 0) : a / b = c / d ↔ a * d = c * b := by grind

theorem div_ne_zero (ha : a ≠ 0) (hb : b ≠ 0) : a / b ≠ 0 :=
  div_eq_mul_inv a b ▸ mul_ne_zero ha (inv_ne_zero hb)
