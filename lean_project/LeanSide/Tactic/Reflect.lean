import LeanSide.Tactic.Expand

/-!
# Ring identities by reflection

`Formula` is the syntax of arithmetic with division by constants. Two formulas have the same value
if their polynomials agree once the denominators are cleared, which the kernel can compute.

## Main statements

* `Formula.eq_of_agree`: formulas that `agree` are equal as real numbers.
-/

namespace LeanSide
open Lean.Grind.CommRing (Context)

/-- A product that `grind` does not look into, so that what it is given is linear. -/
def times {α : Type} [Mul α] (a b : α) : α := a * b

/-- An inverse that `grind` does not look into. -/
noncomputable def reciprocal (a : ℝ) : ℝ := a⁻¹

theorem div_eq_mul_reciprocal (a b : ℝ) : a / b = a * reciprocal b := div_eq_mul_inv a b

/-- Arithmetic on numbered atoms. -/
inductive Formula
  | num (k : Int)
  | atom (i : Nat)
  | neg (a : Formula)
  | add (a b : Formula)
  | sub (a b : Formula)
  | mul (a b : Formula)
  | div (a b : Formula)
  | pow (a : Formula) (k : Nat)
  deriving Inhabited

namespace Formula

/-- The value, given those of the atoms. -/
noncomputable def value (atoms : Context ℝ) : Formula → ℝ
  | num k => Lean.Grind.CommRing.denoteInt k
  | atom i => atoms.get i
  | neg a => -a.value atoms
  | add a b => a.value atoms + b.value atoms
  | sub a b => a.value atoms - b.value atoms
  | mul a b => a.value atoms * b.value atoms
  | div a b => a.value atoms / b.value atoms
  | pow a k => a.value atoms ^ k

/-- Whether there is a division. -/
def divides : Formula → Bool
  | num _ | atom _ => false
  | neg a | pow a _ => a.divides
  | add a b | sub a b | mul a b => a.divides || b.divides
  | div .. => true

/-- The same syntax in the form of `grind`, for a formula with no division. -/
def toRing : Formula → Lean.Grind.CommRing.Expr
  | num k => .num k
  | atom i => .var i
  | neg a => .neg a.toRing
  | add a b => .add a.toRing b.toRing
  | sub a b => .sub a.toRing b.toRing
  | mul a b | div a b => .mul a.toRing b.toRing
  | pow a k => .pow a.toRing k

/-- Numerator and denominator. Both are zero if a divisor is not a constant other than zero. -/
def fraction : Formula → Lean.Grind.CommRing.Expr × Int
  | num k => (.num k, 1)
  | atom i => (.var i, 1)
  | neg a => match a.fraction with | (p, d) => (.neg p, d)
  | add a b => match a.fraction, b.fraction with
    | (p, d), (q, e) => (.add (.mul (.num e) p) (.mul (.num d) q), d * e)
  | sub a b => match a.fraction, b.fraction with
    | (p, d), (q, e) => (.sub (.mul (.num e) p) (.mul (.num d) q), d * e)
  | mul a b => match a.fraction, b.fraction with | (p, d), (q, e) => (.mul p q, d * e)
  | div a b => match a.fraction, b.fraction with
    | (p, d), (q, e) => match q.toPoly with
      | .num k => if k = 0 then (.num 0, 0) else (.mul (.num e) p, d * k)
      | _ => (.num 0, 0)
  | pow a k => match a.fraction with | (p, d) => (.pow p k, d ^ k)

private theorem denote_num (atoms : Context ℝ) (k : Int) :
    (Lean.Grind.CommRing.Expr.num k).denote atoms = (k : ℝ) :=
  Lean.Grind.CommRing.denoteInt_eq k

theorem value_mul_denominator (atoms : Context ℝ) (a : Formula) :
    a.value atoms * (a.fraction.2 : ℝ) = a.fraction.1.denote atoms := by
  induction a with
  | div a b left right =>
    have divisor := b.fraction.1.denote_toPoly atoms
    simp only [fraction, value]
    split
    next k constant =>
      have nonzero := @Int.cast_eq_zero k
      simp only [constant, Lean.Grind.CommRing.Poly.denote] at divisor
      split <;> simp only [Lean.Grind.CommRing.Expr.denote, Lean.Grind.CommRing.denoteInt_eq] at *
        <;> grind
    next => simp [denote_num]
  | pow a k base => simp only [fraction, value, Int.cast_pow, ← mul_pow, base]; rfl
  | _ =>
    simp only [fraction, value, Lean.Grind.CommRing.Expr.denote, Lean.Grind.CommRing.denoteInt_eq,
      Lean.Grind.CommRing.Var.denote] at *
    grind

/-- Whether two formulas are equal by the laws of a ring with rational coefficients. -/
noncomputable def agree (a b : Formula) : Bool :=
  match (sub a b).fraction with
  | (p, d) => d != 0 && (expand p).beq' (expand (.num 0))

theorem eq_of_agree (atoms : Context ℝ) (a b : Formula) (h : agree a b = true) :
    a.value atoms = b.value atoms := by
  simp only [agree, Bool.and_eq_true, bne_iff_ne] at h
  have cleared := value_mul_denominator atoms (sub a b)
  rw [eq_of_expand atoms _ _ h.2, denote_num, Int.cast_zero] at cleared
  exact sub_eq_zero.1 ((mul_eq_zero.1 cleared).resolve_right (Int.cast_ne_zero.2 h.1))

end Formula
end LeanSide
