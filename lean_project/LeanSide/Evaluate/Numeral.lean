import LeanSide.Evaluate.Surd

/-!
# Deciding comparisons of explicit real numbers

A `Numeral` is the syntax tree of a real number with no variables, such as `|1 - √2| / 3`. Its
`value` unfolds to the expression that it was read from, and `compute` works it out as a surd. So
the kernel alone can settle `a ≤ b`, by running `Numeral.compare`.
-/

namespace Evaluate

/-- An explicit real number, as written. -/
inductive Numeral
  | nat (n : Nat)
  | int (n : Int)
  | neg (a : Numeral)
  | inv (a : Numeral)
  | abs (a : Numeral)
  | sqrt (a : Numeral)
  | add (a b : Numeral)
  | sub (a b : Numeral)
  | mul (a b : Numeral)
  | div (a b : Numeral)
  | max (a b : Numeral)
  | min (a b : Numeral)
  | pow (a : Numeral) (n : Nat)
  | zpow (a : Numeral) (n : Int)

namespace Surd

/-- A natural power of a surd. -/
def pow (a : Surd) : Nat → Surd
  | 0 => rational 1
  | n + 1 => mul (pow a n) a

theorem value_pow (a : Surd) (n : Nat) : value (pow a n) = value a ^ n := by
  induction n <;> simp [pow, value_rational, value_mul, pow_zero, pow_succ, *]

/-- An integer power of a surd. -/
def zpow (a : Surd) : Int → Option Surd
  | .ofNat n => some (pow a n)
  | .negSucc n => inv (pow a (n + 1))

theorem value_zpow {a b : Surd} : ∀ {n}, zpow a n = some b → value b = Real.zpow (value a) n
  | .ofNat n, h => by cases h; exact (value_pow a n).trans (zpow_natCast _ n).symm
  | .negSucc n, h => by
    rw [value_inv h, value_pow, ← zpow_natCast, ← zpow_neg]
    rfl

/-- How two surds compare, unless they are too close to tell. -/
def compare (a b : Surd) : Option Ordering :=
  let gap := add b (neg a)
  if gap.isEmpty then some .eq else if isPositive gap then some .lt
  else if isPositive (neg gap) then some .gt else none

theorem compare_spec {a b : Surd} {o : Ordering} (h : compare a b = some o) :
    (value a < value b ↔ o = .lt) ∧ (value a = value b ↔ o = .eq) := by
  have gap : value (add b (neg a)) = value b + -value a := by rw [value_add, value_neg]
  unfold compare at h
  generalize add b (neg a) = c at *
  have := @value_pos c
  have := @value_pos (neg c)
  have := value_neg c
  have : c.isEmpty → value c = 0 := fun h => by rw [List.isEmpty_iff.1 h, value]
  grind

/-- The larger of two surds if `larger`, else the smaller. -/
def pick (larger : Bool) (a b : Surd) : Option Surd :=
  (compare a b).map fun o => if (o == .lt) = larger then b else a

theorem value_pick {larger : Bool} {a b c : Surd} (h : pick larger a b = some c) :
    value c = if larger then max (value a) (value b) else min (value a) (value b) := by
  obtain ⟨o, compared, rfl⟩ := Option.map_eq_some_iff.1 h
  have := compare_spec compared
  grind

end Surd

namespace Numeral

/-- The real number that a numeral stands for. -/
noncomputable def value : Numeral → ℝ
  | nat n => OfNat.ofNat n
  | int n => n
  | neg a => -a.value
  | inv a => a.value⁻¹
  | abs a => _root_.abs a.value
  | sqrt a => Real.sqrt a.value
  | add a b => a.value + b.value
  | sub a b => a.value - b.value
  | mul a b => a.value * b.value
  | div a b => a.value / b.value
  | max a b => Max.max a.value b.value
  | min a b => Min.min a.value b.value
  | pow a n => a.value ^ n
  | zpow a n => Real.zpow a.value n

/-- Work a numeral out. This fails on nested roots. -/
def compute : Numeral → Option Surd
  | nat n => some (.rational n)
  | int n => some (.rational n)
  | neg a => a.compute.map .neg
  | inv a => a.compute.bind Surd.inv
  | abs a => a.compute.bind Surd.abs
  | sqrt a => a.compute.bind Surd.sqrt
  | add a b => a.compute.bind fun x => b.compute.map x.add
  | sub a b => a.compute.bind fun x => b.compute.map fun y => x.add y.neg
  | mul a b => a.compute.bind fun x => b.compute.map x.mul
  | div a b => a.compute.bind fun x => b.compute.bind fun y => y.inv.map x.mul
  | max a b => a.compute.bind fun x => b.compute.bind (Surd.pick true x)
  | min a b => a.compute.bind fun x => b.compute.bind (Surd.pick false x)
  | pow a n => a.compute.map (·.pow n)
  | zpow a n => a.compute.bind (·.zpow n)

open Surd in
theorem value_compute {a : Numeral} : ∀ {s : Surd}, a.compute = some s → s.value = a.value := by
  induction a <;> intro s h <;>
    simp only [compute, Option.bind_eq_some_iff, Option.map_eq_some_iff, Option.some.injEq] at h
  case nat n => rw [← h, value_rational, ofRat_natCast]; exact Int.cast_ofNat n
  case int n => rw [← h, value_rational, ofRat_intCast]; rfl
  case neg ih => obtain ⟨x, hx, rfl⟩ := h; rw [value_neg, ih hx]; rfl
  case inv ih => obtain ⟨x, hx, h⟩ := h; rw [value_inv h, ih hx]; rfl
  case abs ih => obtain ⟨x, hx, h⟩ := h; rw [value_abs h, ih hx]; rfl
  case sqrt ih => obtain ⟨x, hx, h⟩ := h; rw [value_sqrt h, ih hx]; rfl
  case pow ih => obtain ⟨x, hx, rfl⟩ := h; rw [value_pow, ih hx]; rfl
  case zpow ih => obtain ⟨x, hx, h⟩ := h; rw [value_zpow h, ih hx]; rfl
  case add l r => obtain ⟨x, hx, y, hy, rfl⟩ := h; rw [value_add, l hx, r hy]; rfl
  case mul l r => obtain ⟨x, hx, y, hy, rfl⟩ := h; rw [value_mul, l hx, r hy]; rfl
  case max l r => obtain ⟨x, hx, y, hy, h⟩ := h; rw [value_pick h, l hx, r hy]; rfl
  case min l r => obtain ⟨x, hx, y, hy, h⟩ := h; rw [value_pick h, l hx, r hy]; rfl
  case sub l r =>
    obtain ⟨x, hx, y, hy, rfl⟩ := h
    rw [value_add, value_neg, l hx, r hy, ← sub_eq_add_neg]; rfl
  case div l r =>
    obtain ⟨x, hx, y, hy, z, hz, rfl⟩ := h
    rw [value_mul, value_inv hz, l hx, r hy, ← div_eq_mul_inv]; rfl

/-- How two numerals compare, if both can be worked out. -/
def compare (a b : Numeral) : Option Ordering :=
  a.compute.bind fun x => b.compute.bind x.compare

variable (a b : Numeral) (o : Ordering)

theorem compare_spec (h : compare a b = some o) :
    (a.value < b.value ↔ o = .lt) ∧ (a.value = b.value ↔ o = .eq) := by
  simp only [compare, Option.bind_eq_some_iff] at h
  obtain ⟨x, hx, y, hy, h⟩ := h
  exact value_compute hx ▸ value_compute hy ▸ Surd.compare_spec h

theorem lt_eq (h : compare a b = some o) : (a.value < b.value) = (o = .lt) :=
  propext (compare_spec a b o h).1

theorem eq_eq (h : compare a b = some o) : (a.value = b.value) = (o = .eq) :=
  propext (compare_spec a b o h).2

theorem le_eq (h : compare a b = some o) : (a.value ≤ b.value) = ¬o = .gt := by
  have := compare_spec a b o h
  cases o <;> grind

end Numeral

end Evaluate
