import LeanSide.Int.Divisibility

/-!
# Proofs by checking finitely many cases

Whether `d` divides a polynomial depends only on the residues of its variables modulo any multiple
`m` of `d`. So a claim such as `n ^ 2 % 3 = 0 → ¬n % 3 = 0 → False` is proved by computation:

    Int.Residues.impossible 3 1 [n] [⟨.pow (.var 0) 2, 3, true⟩, ⟨.var 0, 3, false⟩] rfl (by decide)
-/

namespace Int

/-- The divisors of a numeral `±n` are found by trying everything from `-n` to `n`. -/
theorem forall_dvd (n : Nat) (P : Int → Prop) {a d : Int}
    (h : a ≠ 0 ∧ a.natAbs = n ∧ ∀ k : Fin (2 * n + 1), a % (k - n) = 0 → P (k - n))
    (dvd : d ∣ a) : P d := by
  have := Nat.le_of_dvd (by omega) (natAbs_dvd_natAbs.2 dvd)
  have tried := h.2.2 ⟨(d + n).toNat, by omega⟩
  rw [show ((d + n).toNat : Int) - n = d by omega] at tried
  exact tried (emod_eq_zero_of_dvd dvd)

namespace Residues

/-- A polynomial in numbered variables. -/
inductive Polynomial where
  | num (k : Int)
  | var (i : Nat)
  | add (p q : Polynomial)
  | mul (p q : Polynomial)
  | pow (p : Polynomial) (k : Nat)

/-- The value at a list of integers. -/
def Polynomial.eval (values : List Int) : Polynomial → Int
  | num k => k
  | var i => values.getD i 0
  | add p q => p.eval values + q.eval values
  | mul p q => p.eval values * q.eval values
  | pow p k => p.eval values ^ k

theorem Polynomial.eval_modEq (m : Int) (values : List Int) :
    ∀ p : Polynomial, ModEq m (p.eval (values.map (· % m))) (p.eval values)
  | num k => .refl k
  | var i => by
    simp only [eval, List.getD_eq_getElem?_getD, List.getElem?_map]
    cases values[i]? with
    | none => exact .refl 0
    | some x => exact mod_modEq x m
  | add p q => (p.eval_modEq m values).add (q.eval_modEq m values)
  | mul p q => (p.eval_modEq m values).mul (q.eval_modEq m values)
  | pow p k => (p.eval_modEq m values).pow k

/-- That `divisor` does, or does not, divide a polynomial. -/
structure Condition where
  polynomial : Polynomial
  divisor : Int
  divides : Bool

/-- The conditions cannot all hold at `values`. -/
def Impossible (values : List Int) : List Condition → Prop
  | [] => False
  | ⟨p, d, true⟩ :: rest => p.eval values % d = 0 → Impossible values rest
  | ⟨p, d, false⟩ :: rest => ¬p.eval values % d = 0 → Impossible values rest

/-- Some condition whose divisor divides `m` fails at `values`. -/
def someFails (m : Int) (values : List Int) (conditions : List Condition) : Bool :=
  conditions.any fun c =>
    (c.polynomial.eval values % c.divisor == 0) != c.divides && m % c.divisor == 0

/-- `test` passes on every list of `n` residues modulo `m`. -/
def allResidues (m : Nat) (test : List Int → Bool) : Nat → Bool
  | 0 => test []
  | n + 1 => (List.range m).all fun r => allResidues m (fun rest => test (r :: rest)) n

theorem allResidues_spec {m : Nat} (hm : 0 < m) (values : List Int) {test : List Int → Bool}
    (h : allResidues m test values.length) : test (values.map (· % (m : Int))) := by
  induction values generalizing test with
  | nil => exact h
  | cons x rest ih =>
    have := emod_nonneg x (b := m) (by omega)
    have := emod_lt_of_pos x (b := m) (by omega)
    have passed := ih (List.all_eq_true.1 h (x % m).toNat (List.mem_range.2 (by omega)))
    rwa [toNat_of_nonneg ‹_›] at passed

theorem impossible_of_someFails {m : Int} {values : List Int} {conditions : List Condition}
    (h : someFails m (values.map (· % m)) conditions) : Impossible values conditions := by
  induction conditions with
  | nil => contradiction
  | cons c rest ih =>
    obtain ⟨p, d, divides⟩ := c
    have same (dvd : m % d = 0) : p.eval (values.map (· % m)) % d = p.eval values % d :=
      modEq_iff_emod_eq.1 (Int.dvd_trans (dvd_of_emod_eq_zero dvd) (p.eval_modEq m values))
    rw [someFails, List.any_cons, Bool.or_eq_true] at h
    cases divides <;> exact fun holds => ih (h.resolve_left (by grind))

/-- Conditions that fail for all residues fail for all integers. -/
theorem impossible (m n : Nat) (values : List Int) (conditions : List Condition)
    (length : values.length = n) (h : 0 < m ∧ allResidues m (someFails m · conditions) n) :
    Impossible values conditions :=
  impossible_of_someFails (allResidues_spec h.1 values (length ▸ h.2))

end Residues

end Int
