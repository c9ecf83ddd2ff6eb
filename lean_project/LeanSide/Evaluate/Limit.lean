import LeanSide.Evaluate.Attribute
import LeanSide.Limit
import LeanSide.Real.Floor

/-!
# Limits of explicit functions and sequences

A function built from sums, products and absolute values is continuous, so its limit is its value.
The tactic `formula_is_continuous` follows the way in which it is built.
-/

namespace Evaluate

variable {f g : ℝ → ℝ} {a c L : ℝ}

theorem continuous_const : ContinuousAt (fun _ => c) a := fun _ _ => ⟨1, by grind⟩

theorem continuous_id : ContinuousAt (fun x => x) a := fun ε _ => ⟨ε, by grind⟩

/-- Both functions stay within `ε` of their values on one neighbourhood. -/
private theorem both_near (hf : ContinuousAt f a) (hg : ContinuousAt g a) {ε : ℝ} (h : 0 < ε) :
    ∃ δ : ℝ, 0 < δ ∧ ∀ x, abs (x - a) < δ → abs (f x - f a) < ε ∧ abs (g x - g a) < ε :=
  let ⟨δ, δpos, nearF⟩ := hf ε h
  let ⟨η, ηpos, nearG⟩ := hg ε h
  ⟨min δ η, lt_min δpos ηpos, fun x near =>
    ⟨nearF x (lt_of_lt_of_le near (min_le_left δ η)),
      nearG x (lt_of_lt_of_le near (min_le_right δ η))⟩⟩

theorem continuous_add (hf : ContinuousAt f a) (hg : ContinuousAt g a) :
    ContinuousAt (fun x => f x + g x) a := fun ε _ =>
  let ⟨δ, pos, near⟩ := both_near hf hg (ε := ε / 2) (by grind)
  ⟨δ, pos, fun x h => by have := near x h; simp only [abs_lt] at this ⊢; grind⟩

theorem continuous_neg (hf : ContinuousAt f a) : ContinuousAt (fun x => -f x) a := fun ε h =>
  let ⟨δ, pos, near⟩ := hf ε h
  ⟨δ, pos, fun x h => by have := near x h; simp only [abs_lt] at this ⊢; grind⟩

theorem continuous_sub (hf : ContinuousAt f a) (hg : ContinuousAt g a) :
    ContinuousAt (fun x => f x - g x) a := by
  rw [show (fun x => f x - g x) = fun x => f x + -g x from funext fun _ => by grind]
  exact continuous_add hf (continuous_neg hg)

theorem continuous_abs (hf : ContinuousAt f a) : ContinuousAt (fun x => abs (f x)) a := fun ε h =>
  let ⟨δ, pos, near⟩ := hf ε h
  ⟨δ, pos, fun x h => lt_of_le_of_lt (abs_abs_sub_abs_le _ _) (near x h)⟩

theorem continuous_mul (hf : ContinuousAt f a) (hg : ContinuousAt g a) :
    ContinuousAt (fun x => f x * g x) a := fun ε h => by
  have := abs_nonneg (f a)
  have := abs_nonneg (g a)
  have bound : 0 < abs (f a) + abs (g a) + 2 := by grind
  obtain ⟨η, ηpos, small, fits⟩ : ∃ η : ℝ, 0 < η ∧ η ≤ 1 ∧ η * (abs (f a) + abs (g a) + 2) ≤ ε :=
    ⟨_, lt_min zero_lt_one (div_pos h bound), min_le_left _ _,
      (le_div_iff₀ bound).1 (min_le_right _ _)⟩
  obtain ⟨δ, pos, near⟩ := both_near hf hg ηpos
  refine ⟨δ, pos, fun x hx => ?_⟩
  obtain ⟨nearF, nearG⟩ := near x hx
  have size : abs (g x) ≤ abs (g a) + 1 := by have := abs_sub_abs_le_abs_sub (g x) (g a); grind
  calc abs (f x * g x - f a * g a)
    _ = abs ((f x - f a) * g x + f a * (g x - g a)) := congrArg abs (by grind)
    _ ≤ abs (f x - f a) * abs (g x) + abs (f a) * abs (g x - g a) := by
      rw [← abs_mul, ← abs_mul]; exact abs_add_le _ _
    _ ≤ η * (abs (g a) + 1) + abs (f a) * η :=
      add_le_add (mul_le_mul (le_of_lt nearF) size (abs_nonneg _) (le_of_lt ηpos))
        (mul_le_mul_of_nonneg_left (le_of_lt nearG) (abs_nonneg _))
    _ < ε := by
      generalize abs (f a) = p, abs (g a) = q at fits
      clear near nearF nearG size hx
      grind

theorem continuous_div (hf : ContinuousAt f a) : ContinuousAt (fun x => f x / c) a := by
  rw [show (fun x => f x / c) = fun x => f x * c⁻¹ from funext fun _ => by grind]
  exact continuous_mul hf continuous_const

theorem continuous_pow (hf : ContinuousAt f a) : ∀ {n : Nat}, ContinuousAt (fun x => f x ^ n) a
  | 0 => by simp only [Lean.Grind.Semiring.pow_zero]; exact continuous_const
  | _ + 1 => by
    simp only [Lean.Grind.Semiring.pow_succ]
    exact continuous_mul (continuous_pow hf) hf

theorem continuousAt_iff (hf : ContinuousAt f a) : ContinuousAt f a ↔ True := iff_true_intro hf

theorem hasLimit_iff (hf : ContinuousAt f a) : HasLimit f a L ↔ f a = L := by
  refine ⟨fun limit => Classical.byContradiction fun ne => ?_, fun e ε h => ?_⟩
  · have gap : 0 < abs (f a - L) / 2 := by grind
    obtain ⟨δ, δpos, nearValue⟩ := hf _ gap
    obtain ⟨η, ηpos, nearLimit⟩ := limit _ gap
    obtain ⟨x, apart, inδ, inη⟩ : ∃ x, 0 < abs (x - a) ∧ abs (x - a) < δ ∧ abs (x - a) < η :=
      ⟨a + min δ η / 2, by clear nearValue nearLimit gap; grind⟩
    have := nearValue x inδ
    have := nearLimit x ⟨apart, inη⟩
    clear nearValue nearLimit apart inδ inη
    grind
  · obtain ⟨δ, pos, near⟩ := hf ε h
    exact ⟨δ, pos, fun x hx => e ▸ near x hx.2⟩

/-- Prove that an explicit function is continuous at a point. -/
macro "formula_is_continuous" : tactic => `(tactic| ((try dsimp only); repeat' with_reducible first
  | exact continuous_const | exact continuous_id | apply continuous_add | apply continuous_sub
  | apply continuous_neg | apply continuous_mul | apply continuous_div | apply continuous_pow
  | apply continuous_abs))

/-! ## Sequences -/

private theorem converges_iff {s : Int → ℝ} (known : Converges s c) : Converges s L ↔ c = L := by
  refine ⟨fun other => Classical.byContradiction fun ne => ?_, fun e => e ▸ known⟩
  have gap : 0 < abs (c - L) / 2 := by grind
  obtain ⟨M, nearC⟩ := known _ gap
  obtain ⟨N, nearL⟩ := other _ gap
  have := nearC (max M N) (by omega)
  have := nearL (max M N) (by omega)
  clear nearC nearL
  grind

@[evaluation] theorem converges_const : Converges (fun _ => c) L ↔ c = L :=
  converges_iff fun _ _ => ⟨0, by grind⟩

@[evaluation] theorem converges_div : Converges (fun n => c / (n : ℝ)) L ↔ 0 = L :=
  converges_iff fun ε h => by
    obtain ⟨N, large⟩ := exists_int_gt (abs c / ε)
    refine ⟨N, fun n later => ?_⟩
    have beyond : abs c / ε < n := lt_of_lt_of_le large (Int.cast_le.2 later)
    have pos : (0 : ℝ) < n := lt_of_le_of_lt (div_nonneg (abs_nonneg c) (le_of_lt h)) beyond
    rw [show c / (n : ℝ) - 0 = c / n by grind, abs_div, abs_of_pos pos, div_lt_iff₀ pos]
    have := (div_lt_iff₀ h).1 beyond
    clear beyond large
    grind

end Evaluate
