/-!
# Cauchy sequences of rationals

The raw material of the reals. A sequence is Cauchy when running ahead in it, however far, changes
it by a null sequence. With that definition, sums, products and inverses of Cauchy sequences are
Cauchy by algebra alone: null sequences are closed under sums and under bounded multiples.

## Main statements

* `IsCauchy.settles`: a Cauchy sequence ends up close to a single rational.
* `IsCauchy.trichotomy`: it is null, or ends up on one side of zero at a fixed distance.
-/

open Lean.Grind

namespace Real.Construction

/-- `P n` holds for all large `n`. -/
def Eventually (P : Nat → Prop) : Prop := ∃ N, ∀ n, N ≤ n → P n

section Eventually

variable {P Q : Nat → Prop}

theorem Eventually.of_forall (h : ∀ n, P n) : Eventually P := ⟨0, fun n _ => h n⟩
theorem Eventually.exists : Eventually P → ∃ n, P n := fun ⟨N, h⟩ => ⟨N, h N (Nat.le_refl N)⟩

theorem Eventually.mono : Eventually P → (∀ n, P n → Q n) → Eventually Q :=
  fun ⟨N, h⟩ imp => ⟨N, fun n hn => imp n (h n hn)⟩

theorem Eventually.and : Eventually P → Eventually Q → Eventually fun n => P n ∧ Q n :=
  fun ⟨M, hP⟩ ⟨N, hQ⟩ => ⟨M + N, fun n _ => ⟨hP n (by omega), hQ n (by omega)⟩⟩

end Eventually

/-- `|a| < ε`. -/
abbrev Within (ε a : Rat) : Prop := -ε < a ∧ a < ε

theorem Within.mul {a b x y : Rat} (ha : Within x a) (hb : Within y b) :
    Within (x * y) (a * b) := by
  have := @Rat.mul_pos (x - a) (y - b) (by grind) (by grind)
  have := @Rat.mul_pos (x + a) (y + b) (by grind) (by grind)
  have := @Rat.mul_pos (x - a) (y + b) (by grind) (by grind)
  have := @Rat.mul_pos (x + a) (y - b) (by grind) (by grind)
  grind

/-- The sequence tends to zero. -/
def IsNull (f : Nat → Rat) : Prop := ∀ ε, 0 < ε → Eventually fun n => Within ε (f n)

/-- The sequence has a bound. -/
def IsBounded (f : Nat → Rat) : Prop := ∃ B, 0 < B ∧ Eventually fun n => Within B (f n)

/-- The terms of the sequence draw arbitrarily close to each other. -/
def IsCauchy (f : Nat → Rat) : Prop :=
  ∀ ahead : Nat → Nat, (∀ n, n ≤ ahead n) → IsNull fun n => f (ahead n) - f n

variable {f g : Nat → Rat}

/-! ## Null and bounded sequences -/

theorem IsNull.of_eventually_zero (h : Eventually fun n => f n = 0) : IsNull f :=
  fun _ _ => h.mono (by grind)

theorem IsNull.congr_eventually (hf : IsNull f) (h : Eventually fun n => f n = g n) : IsNull g :=
  fun ε pos => ((hf ε pos).and h).mono (by grind)

theorem IsNull.congr (hf : IsNull f) (h : ∀ n, f n = g n) : IsNull g :=
  hf.congr_eventually (.of_forall h)

theorem IsNull.neg (hf : IsNull f) : IsNull fun n => -f n := fun ε pos => (hf ε pos).mono (by grind)

theorem IsNull.add (hf : IsNull f) (hg : IsNull g) : IsNull fun n => f n + g n :=
  fun ε _ => ((hf (ε / 2) (by grind)).and (hg (ε / 2) (by grind))).mono (by grind)

theorem IsBounded.mul_null : IsBounded f → IsNull g → IsNull fun n => f n * g n := by
  intro ⟨B, posB, hf⟩ hg ε pos
  refine (hf.and (hg (B⁻¹ * ε) (Rat.mul_pos (Rat.inv_pos.2 posB) pos))).mono fun n h => ?_
  rw [show ε = B * (B⁻¹ * ε) by grind]
  exact h.1.mul h.2

theorem IsBounded.ahead {ahead : Nat → Nat} (h : ∀ n, n ≤ ahead n) :
    IsBounded f → IsBounded fun n => f (ahead n) :=
  fun ⟨B, pos, N, hf⟩ => ⟨B, pos, N, fun n hn => hf _ (Nat.le_trans hn (h n))⟩

theorem exists_nat_gt (q : Rat) : ∃ n : Nat, q < n := by
  refine ⟨(q.floor + 1).toNat, ?_⟩
  rw [← Rat.intCast_natCast, ← Rat.floor_lt_iff]
  omega

theorem inv_succ_pos (n : Nat) : 0 < ((n : Rat) + 1)⁻¹ :=
  Rat.inv_pos.2 (by have := @Rat.natCast_nonneg n; grind)

theorem inv_lt_inv {a b : Rat} (ha : 0 < a) (h : a < b) : b⁻¹ < a⁻¹ := by
  have hb : 0 < b := by grind
  have pos := Rat.mul_pos (Rat.mul_pos (Rat.inv_pos.2 ha) (Rat.inv_pos.2 hb))
    (show 0 < b - a by grind)
  rw [show a⁻¹ * b⁻¹ * (b - a) = a⁻¹ - b⁻¹ by grind] at pos
  exact (Rat.lt_iff_sub_pos _ _).2 pos

theorem eventually_inv_succ_lt {ε : Rat} (pos : 0 < ε) :
    Eventually fun n => ((n : Rat) + 1)⁻¹ < ε :=
  (exists_nat_gt ε⁻¹).imp fun N large n hn => by
    have : (N : Rat) ≤ n := Rat.natCast_le_natCast.2 hn
    simpa [Rat.inv_inv] using inv_lt_inv (b := n + 1) (Rat.inv_pos.2 pos) (by grind)

/-! ## Cauchy sequences -/

theorem IsCauchy.settles (hf : IsCauchy f) {ε : Rat} (pos : 0 < ε) :
    ∃ q, Eventually fun n => Within ε (f n - q) := Classical.byContradiction fun h => by
  have strays (n : Nat) : ∃ m, n ≤ m ∧ ¬Within ε (f m - f n) :=
    Classical.byContradiction fun none => h ⟨f n, n, fun m hm => by grind⟩
  obtain ⟨ahead, far⟩ := Classical.axiomOfChoice strays
  obtain ⟨n, near⟩ := (hf ahead (fun n => (far n).1) ε pos).exists
  exact (far n).2 near

theorem IsCauchy.isBounded (hf : IsCauchy f) : IsBounded f := by
  obtain ⟨q, near⟩ := hf.settles (ε := 1) (by decide)
  exact ⟨max q (-q) + 1, by grind, near.mono (by grind)⟩

theorem IsCauchy.trichotomy (hf : IsCauchy f) : IsNull f ∨
    ∃ δ, 0 < δ ∧ ((Eventually fun n => δ < f n) ∨ Eventually fun n => f n < -δ) := by
  refine Classical.or_iff_not_imp_right.2 fun apart ε pos => ?_
  obtain ⟨q, near⟩ := hf.settles (ε := ε / 3) (by grind)
  have : ¬2 * ε / 3 ≤ q := fun _ => apart ⟨ε / 3, by grind, .inl (near.mono (by grind))⟩
  have : ¬q ≤ -2 * ε / 3 := fun _ => apart ⟨ε / 3, by grind, .inr (near.mono (by grind))⟩
  clear apart
  exact near.mono (by grind)

theorem IsCauchy.const (q : Rat) : IsCauchy fun _ => q :=
  fun _ _ => .of_eventually_zero (.of_forall (by grind))

theorem IsCauchy.neg (hf : IsCauchy f) : IsCauchy fun n => -f n :=
  fun ahead h => (hf ahead h).neg.congr (by grind)

theorem IsCauchy.add (hf : IsCauchy f) (hg : IsCauchy g) : IsCauchy fun n => f n + g n :=
  fun ahead h => ((hf ahead h).add (hg ahead h)).congr (by grind)

theorem IsCauchy.mul (hf : IsCauchy f) (hg : IsCauchy g) : IsCauchy fun n => f n * g n :=
  fun ahead h => (((hf.isBounded.ahead h).mul_null (hg ahead h)).add
    (hg.isBounded.mul_null (hf ahead h))).congr (by grind)

/-- A Cauchy sequence that is not null ends up non-zero, with bounded inverses. -/
theorem IsCauchy.apart (hf : IsCauchy f) (h : ¬IsNull f) :
    (Eventually fun n => f n ≠ 0) ∧ IsBounded fun n => (f n)⁻¹ := by
  obtain ⟨δ, pos, side⟩ := hf.trichotomy.resolve_left h
  have within {a : Rat} (h : δ < a) : Within δ⁻¹ a⁻¹ ∧ Within δ⁻¹ (-a⁻¹) := by
    have := inv_lt_inv pos h
    have := (@Rat.inv_pos a).2 (by grind)
    generalize a⁻¹ = x, δ⁻¹ = y at *
    grind
  obtain above | below := side
  · exact ⟨above.mono (by grind), δ⁻¹, Rat.inv_pos.2 pos, above.mono fun _ h => (within h).1⟩
  · refine ⟨below.mono (by grind), δ⁻¹, Rat.inv_pos.2 pos, below.mono fun n h => ?_⟩
    simpa only [Field.inv_neg, Rat.neg_neg] using (within (a := -f n) (by grind)).2

theorem IsCauchy.inv (hf : IsCauchy f) (h : ¬IsNull f) : IsCauchy fun n => (f n)⁻¹ := by
  intro ahead later
  obtain ⟨⟨N, nonzero⟩, bounded⟩ := hf.apart h
  refine ((bounded.ahead later).mul_null (bounded.mul_null (hf ahead later).neg)).congr_eventually
    ⟨N, fun n hn => ?_⟩
  have := nonzero n hn
  have := nonzero _ (Nat.le_trans hn (later n))
  grind

end Real.Construction
