import LeanSide.Real.Cauchy

/-!
# The completion of the rationals is a field

A point of the `Completion` is a Cauchy sequence, up to a null sequence. The ring laws hold term
by term. A non-zero point has an inverse, because its terms stay away from zero.
-/

open Lean.Grind

noncomputable section

namespace Real.Construction

/-- A Cauchy sequence of rationals. -/
structure Sequence where
  /-- The terms. -/
  term : Nat → Rat
  isCauchy : IsCauchy term

/-- Two sequences name the same point when their difference is null. -/
instance Sequence.setoid : Setoid Sequence where
  r f g := IsNull fun n => f.term n - g.term n
  iseqv.refl _ := .of_eventually_zero (.of_forall (by grind))
  iseqv.symm h := h.neg.congr (by grind)
  iseqv.trans h k := (h.add k).congr (by grind)

/-- Cauchy sequences of rationals, up to null sequences. -/
def Completion : Type := Quotient Sequence.setoid

namespace Completion

/-- The limit of a Cauchy sequence. -/
def lim (f : Sequence) : Completion := Quotient.mk _ f

@[induction_eliminator]
theorem induction {P : Completion → Prop} (lim : ∀ f, P (lim f)) : ∀ x, P x := Quotient.ind lim

variable {f g : Sequence}

theorem lim_eq_lim : lim f = lim g ↔ IsNull fun n => f.term n - g.term n :=
  ⟨Quotient.exact, Quotient.sound (s := Sequence.setoid)⟩

theorem lim_congr (h : ∀ n, f.term n = g.term n) : lim f = lim g :=
  lim_eq_lim.2 (.of_eventually_zero (.of_forall (by grind)))

/-- A rational, as a constant sequence. -/
def ofRat (q : Rat) : Completion := lim ⟨fun _ => q, .const q⟩

instance : Neg Completion where
  neg := Quotient.lift (fun f => lim ⟨_, f.isCauchy.neg⟩) fun _ _ h =>
    lim_eq_lim.2 ((IsNull.neg h).congr (by grind))

instance : Add Completion where
  add := Quotient.lift₂ (fun f g => lim ⟨_, f.isCauchy.add g.isCauchy⟩) fun _ _ _ _ h k =>
    lim_eq_lim.2 ((IsNull.add h k).congr (by grind))

instance : Mul Completion where
  mul := Quotient.lift₂ (fun f g => lim ⟨_, f.isCauchy.mul g.isCauchy⟩) fun f _ _ g h k =>
    lim_eq_lim.2
      (((f.isCauchy.isBounded.mul_null k).add (g.isCauchy.isBounded.mul_null h)).congr (by grind))

/-- Powers by repeated multiplication. -/
def npow (x : Completion) : Nat → Completion
  | 0 => ofRat 1
  | n + 1 => npow x n * x

instance commRing : CommRing Completion where
  sub x y := x + -y
  natCast := ⟨fun n => ofRat n⟩
  intCast := ⟨fun n => ofRat n⟩
  ofNat n := ⟨ofRat n⟩
  nsmul := ⟨fun n x => ofRat n * x⟩
  zsmul := ⟨fun n x => ofRat n * x⟩
  npow := ⟨npow⟩
  add_zero := by rintro ⟨_⟩; exact lim_congr fun _ => Rat.add_zero _
  add_comm := by rintro ⟨_⟩ ⟨_⟩; exact lim_congr fun _ => Rat.add_comm ..
  add_assoc := by rintro ⟨_⟩ ⟨_⟩ ⟨_⟩; exact lim_congr fun _ => Rat.add_assoc ..
  mul_comm := by rintro ⟨_⟩ ⟨_⟩; exact lim_congr fun _ => Rat.mul_comm ..
  mul_assoc := by rintro ⟨_⟩ ⟨_⟩ ⟨_⟩; exact lim_congr fun _ => Rat.mul_assoc ..
  mul_one := by rintro ⟨_⟩; exact lim_congr fun _ => Rat.mul_one _
  one_mul := by rintro ⟨_⟩; exact lim_congr fun _ => Rat.one_mul _
  zero_mul := by rintro ⟨_⟩; exact lim_congr fun _ => Rat.zero_mul _
  mul_zero := by rintro ⟨_⟩; exact lim_congr fun _ => Rat.mul_zero _
  left_distrib := by rintro ⟨_⟩ ⟨_⟩ ⟨_⟩; exact lim_congr fun _ => Rat.mul_add ..
  right_distrib := by rintro ⟨_⟩ ⟨_⟩ ⟨_⟩; exact lim_congr fun _ => Rat.add_mul ..
  neg_add_cancel := by rintro ⟨_⟩; exact lim_congr fun _ => Rat.neg_add_cancel _
  neg_zsmul n := by rintro ⟨_⟩; exact lim_congr fun _ => by simp [Rat.neg_mul]
  sub_eq_add_neg _ _ := rfl
  pow_zero _ := rfl
  pow_succ _ _ := rfl
  ofNat_succ n := lim_congr fun _ => Rat.natCast_add n 1
  intCast_neg n := lim_congr fun _ => Rat.intCast_neg n

theorem lim_eq_zero : lim f = 0 ↔ IsNull f.term :=
  lim_eq_lim.trans ⟨(·.congr fun _ => by simp; grind), (·.congr fun _ => by simp; grind)⟩

theorem exists_inv {x : Completion} (h : x ≠ 0) : ∃ y, x * y = 1 := by
  induction x with | lim f
  have apart := mt lim_eq_zero.2 h
  refine ⟨lim ⟨_, f.isCauchy.inv apart⟩, lim_eq_lim.2 (.of_eventually_zero ?_)⟩
  exact (f.isCauchy.apart apart).1.mono fun n h => by simp [Rat.mul_inv_cancel _ h, Rat.sub_self]

theorem one_ne_zero : (1 : Completion) ≠ 0 := fun h => by
  obtain ⟨_, small⟩ := (lim_eq_zero.1 h 1 (by decide)).exists
  exact Rat.lt_irrefl small.2

open Classical in
instance : Inv Completion := ⟨fun x => if h : x = 0 then 0 else (exists_inv h).choose⟩

theorem inv_zero : (0 : Completion)⁻¹ = 0 := dif_pos rfl

theorem mul_inv_cancel {x : Completion} (h : x ≠ 0) : x * x⁻¹ = 1 := by
  simpa only [Inv.inv, dif_neg h] using (exists_inv h).choose_spec

theorem inv_inv (x : Completion) : x⁻¹⁻¹ = x := by
  by_cases h : x = 0
  · rw [h, inv_zero, inv_zero]
  · have := mul_inv_cancel h
    have := @mul_inv_cancel x⁻¹ fun _ => one_ne_zero (by grind)
    grind

instance field : Field Completion where
  div x y := x * y⁻¹
  zpow := ⟨fun x n => match n with | .ofNat n => npow x n | .negSucc n => (npow x (n + 1))⁻¹⟩
  div_eq_mul_inv _ _ := rfl
  zero_ne_one := one_ne_zero.symm
  inv_zero := inv_zero
  mul_inv_cancel := mul_inv_cancel
  zpow_zero _ := rfl
  zpow_succ _ _ := rfl
  zpow_neg _
    | 0 => (mul_inv_cancel one_ne_zero).symm.trans (Semiring.one_mul _)
    | (_ + 1 : Nat) => rfl
    | .negSucc _ => (inv_inv _).symm

end Completion

end Real.Construction
