/-!
# The steps by which a script takes a statement apart

Each lemma proves or denies one connective, or opens one that was assumed.
-/

namespace Evaluate

variable {α : Type} {p q : Prop} {P : α → Prop}

theorem not_and_left (h : ¬p) : ¬(p ∧ q) := fun both => h both.1
theorem not_and_right (h : ¬q) : ¬(p ∧ q) := fun both => h both.2
theorem not_or (hp : ¬p) (hq : ¬q) : ¬(p ∨ q) := fun either => either.elim hp hq
theorem implies_left (h : ¬p) : p → q := fun hp => absurd hp h
theorem implies_right (h : q) : p → q := fun _ => h
theorem not_implies (hp : p) (hq : ¬q) : ¬(p → q) := fun h => hq (h hp)
theorem not_iff_left (hp : ¬p) (hq : q) : ¬(p ↔ q) := fun h => hp (h.2 hq)
theorem not_iff_right (hp : p) (hq : ¬q) : ¬(p ↔ q) := fun h => hq (h.1 hp)
theorem not_forall (x : α) (h : ¬P x) : ¬∀ x, P x := fun every => h (every x)

/-- Check the listed values one by one, and then all the others. -/
theorem forall_of_cases : ∀ values : List α,
    values.foldr (P · ∧ ·) (∀ x, x ∉ values → P x) → ∀ x, P x := by
  suffices ∀ (values : List α) (rest : Prop),
      values.foldr (P · ∧ ·) rest → rest ∧ ∀ x ∈ values, P x by grind
  intro values
  induction values <;> grind

end Evaluate
