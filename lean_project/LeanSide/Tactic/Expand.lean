import LeanSide.Real

/-!
# Expanding polynomials in the kernel

The definitions here use recursors, which the kernel unfolds many times faster than definitions by
pattern matching.

## Main statements

* `eq_of_expand`: expressions with the same expansion are equal in every commutative ring.
-/

namespace LeanSide
open Lean.Grind.CommRing (Context Poly)

/-- The product of two polynomials. -/
noncomputable def multiply (p q : Poly) : Poly :=
  p.rec (fun k => q.mulConst_k k) fun k m _ rest => (q.mulMon_k k m).combine_k rest

/-- A power of a polynomial. -/
noncomputable def raise (p : Poly) (k : Nat) : Poly :=
  p.rec (fun c => .num (c ^ k)) fun _ _ _ _ => k.rec (.num 1) fun _ => multiply p

/-- The polynomial that an expression denotes. -/
noncomputable def expand (e : Lean.Grind.CommRing.Expr) : Poly :=
  e.rec .num (fun k => .num k) .num .ofVar (fun _ p => p.mulConst_k (-1))
    (fun _ _ p q => p.combine_k q) (fun _ _ p q => p.combine_k (q.mulConst_k (-1)))
    (fun _ _ => multiply) fun _ k p => raise p k

variable {α : Type} [Lean.Grind.CommRing α] (atoms : Context α)

theorem denote_multiply (p q : Poly) :
    (multiply p q).denote atoms = p.denote atoms * q.denote atoms := by
  induction p with
  | num k =>
    show (q.mulConst_k k).denote atoms = _
    simp [Poly.denote_mulConst, Poly.denote]
  | add k m p rest =>
    show ((q.mulMon_k k m).combine_k (multiply p q)).denote atoms = _
    simp only [Poly.combine_k_eq_combine, Poly.mulMon_k_eq_mulMon, Poly.denote_combine,
      Poly.denote_mulMon, rest, Poly.denote, Lean.Grind.Ring.zsmul_eq_intCast_mul]
    grind

theorem denote_raise (p : Poly) (k : Nat) : (raise p k).denote atoms = p.denote atoms ^ k := by
  cases p with
  | num c => exact Lean.Grind.Ring.intCast_pow c k
  | add c m p =>
    induction k with
    | zero => exact Lean.Grind.Ring.intCast_one.trans (Lean.Grind.Semiring.pow_zero _).symm
    | succ k rest =>
      refine (denote_multiply atoms (.add c m p) (raise (.add c m p) k)).trans ?_
      rw [rest, Lean.Grind.Semiring.pow_succ, Lean.Grind.CommSemiring.mul_comm]

theorem denote_expand (e : Lean.Grind.CommRing.Expr) :
    (expand e).denote atoms = e.denote atoms := by
  have leaf := Lean.Grind.CommRing.Expr.denote_toPoly atoms
  induction e with
  | num k => exact leaf (.num k)
  | natCast k => exact leaf (.natCast k)
  | intCast k => exact leaf (.intCast k)
  | var x => exact leaf (.var x)
  | neg a ha =>
    show ((expand a).mulConst_k (-1)).denote atoms = -a.denote atoms
    simp [Poly.denote_mulConst, ha]; grind
  | add a b ha hb =>
    show ((expand a).combine_k (expand b)).denote atoms = a.denote atoms + b.denote atoms
    simp [Poly.denote_combine, ha, hb]
  | sub a b ha hb =>
    show ((expand a).combine_k ((expand b).mulConst_k (-1))).denote atoms =
      a.denote atoms - b.denote atoms
    simp [Poly.denote_combine, Poly.denote_mulConst, ha, hb]; grind
  | mul a b ha hb => exact (denote_multiply ..).trans (ha ▸ hb ▸ rfl)
  | pow a k ha => exact (denote_raise ..).trans (congrArg (· ^ k) ha)

theorem eq_of_expand (a b : Lean.Grind.CommRing.Expr) (h : (expand a).beq' (expand b) = true) :
    a.denote atoms = b.denote atoms := by
  rw [← denote_expand, ← denote_expand, (Poly.beq'_eq _ _).mp h]

theorem int_eq_of_expand (atoms : Context Int) (a b : Lean.Grind.CommRing.Expr)
    (h : (expand a).beq' (expand b) = true) : a.denote atoms = b.denote atoms :=
  eq_of_expand atoms a b h

theorem real_eq_of_expand (atoms : Context ℝ) (a b : Lean.Grind.CommRing.Expr)
    (h : (expand a).beq' (expand b) = true) : a.denote atoms = b.denote atoms :=
  eq_of_expand atoms a b h

end LeanSide
