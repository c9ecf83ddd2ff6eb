import LeanSide.Int
import LeanSide.Real

/-!
# The lemmas behind the prover's own facts

Each is stated in the very shape in which `leanside/prove` uses it. Those on signs hold for the
integers and the reals alike.
-/

namespace LeanSide
open Lean.Grind Std

/-! ## Naming witnesses -/

theorem name_witness {α : Type} (any : α) (p : α → Prop) : ∃ c, (∃ x, p x) → p c :=
  Classical.byCases (fun ⟨c, h⟩ => ⟨c, fun _ => h⟩) fun none => ⟨any, fun h => absurd h none⟩

theorem name_counterexample {α : Type} (any : α) (p : α → Prop) : ∃ c, p c → ∀ x, p x :=
  (name_witness any (¬p ·)).imp fun _ h holds x =>
    Classical.byContradiction fun fails => h ⟨x, fails⟩ holds

/-! ## Signs of products -/

variable {α : Type} [CommRing α] {a b : α}

theorem multiple_eq_zero (h : a = 0) : b * a = 0 := by grind

variable [LE α] [LT α] [IsLinearOrder α] [LawfulOrderLT α] [OrderedRing α]

theorem product_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a * b := OrderedRing.mul_nonneg ha hb

omit [LawfulOrderLT α] in
theorem product_pos (ha : 0 < a) (hb : 0 < b) : 0 < a * b := OrderedRing.mul_pos ha hb

theorem square_nonneg : 0 ≤ a ^ 2 := OrderedRing.sq_nonneg

theorem product_ne_zero (ha : a ≠ 0) (hb : b ≠ 0) : a * b ≠ 0 := fun zero => by
  have positive := product_pos (OrderedRing.sq_pos ha) (OrderedRing.sq_pos hb)
  have vanishes : a ^ 2 * b ^ 2 = 0 := by grind
  exact Std.lt_irrefl (vanishes ▸ positive)

theorem cancel_factor (ha : a ≠ 0) (h : a * b = 0) : b = 0 :=
  Classical.byContradiction fun hb => product_ne_zero ha hb h

/-! ## Primes -/

theorem prime_factors {p a b : Int} (hp : p.Prime) (h : p = a * b) :
    a = 1 ∨ a = -1 ∨ b = 1 ∨ b = -1 := by
  have nonzero : p ≠ 0 := by have := hp.two_le; omega
  rcases hp.eq_of_dvd ⟨b, h⟩ with one | rfl | minus | rfl
  · exact .inl one
  · have := cancel_factor (b := b - 1) nonzero (by grind); omega
  · exact .inr (.inl minus)
  · have := cancel_factor (b := b + 1) nonzero (by grind); omega

/-! ## Reciprocals -/

theorem one_div_mul (a b : ℝ) : 1 / (a * b) = 1 / a * (1 / b) := by simp only [one_div, mul_inv]

theorem one_div_div (a b : ℝ) : 1 / (a / b) = b / a := by grind

theorem one_div_pow (a : ℝ) (k : Nat) : 1 / a ^ k = (1 / a) ^ k := by simp only [one_div, inv_pow]

theorem one_div_pos {a : ℝ} (h : 0 < a) : 0 < 1 / a := one_div a ▸ inv_pos.2 h

theorem one_div_neg {a : ℝ} (h : a < 0) : 1 / a < 0 := one_div a ▸ inv_lt_zero.2 h

theorem mul_one_div {a : ℝ} (h : a ≠ 0) : a * (1 / a) = 1 := by grind

end LeanSide
