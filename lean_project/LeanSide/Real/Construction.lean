import LeanSide.Real.Completion
import LeanSide.Real.Model

/-!
# The completion of the rationals is a complete ordered field

One limit is below another when the terms end up a fixed distance apart. The least upper bound of
a set is the limit of rational upper bounds that exceed it by less and less.

## Main statements

* `Real.Model.nonempty`: a complete ordered field exists.
-/

open Lean.Grind Std

noncomputable section

namespace Real.Construction.Completion

/-- The terms of `f` end up a fixed distance below those of `g`. -/
def Below (f g : Sequence) : Prop := ∃ δ, 0 < δ ∧ Eventually fun n => f.term n + δ < g.term n

variable {f g : Sequence} {x y z : Completion} {p q : Rat}

theorem Below.congr {f' g' : Sequence} (hf : f ≈ f') (hg : g ≈ g') : Below f g → Below f' g' :=
  fun ⟨δ, _, gap⟩ => ⟨δ / 3, by grind,
    (gap.and ((hf (δ / 3) (by grind)).and (hg (δ / 3) (by grind)))).mono (by grind)⟩

instance : LT Completion where
  lt := Quotient.lift₂ Below fun _ _ _ _ hf hg =>
    propext ⟨.congr hf hg, .congr (Setoid.symm hf) (Setoid.symm hg)⟩

instance : LE Completion := ⟨fun x y => ¬y < x⟩

/-! ## An ordered field -/

theorem lt_irrefl (x : Completion) : ¬x < x := by
  induction x
  exact fun ⟨_, _, gap⟩ => gap.exists.elim (by grind)

theorem lt_trans : x < y → y < z → x < z := by
  induction x; induction y; induction z
  exact fun ⟨δ, pos, left⟩ ⟨_, _, right⟩ => ⟨δ, pos, (left.and right).mono (by grind)⟩

theorem lt_trichotomy (x y : Completion) : x < y ∨ x = y ∨ y < x := by
  induction x with | lim f
  induction y with | lim g
  obtain null | ⟨δ, pos, above | below⟩ := (f.isCauchy.add g.isCauchy.neg).trichotomy
  · exact .inr (.inl (lim_eq_lim.2 (null.congr (by grind))))
  · exact .inr (.inr ⟨δ, pos, above.mono (by grind)⟩)
  · exact .inl ⟨δ, pos, below.mono (by grind)⟩

instance : IsLinearOrder Completion where
  le_refl := lt_irrefl
  le_trans x y z left right h := by
    obtain below | rfl | above := lt_trichotomy x y
    · exact right (lt_trans h below)
    · exact right h
    · exact left above
  le_antisymm x y left right := ((lt_trichotomy x y).resolve_left right).resolve_right left
  le_total x y := Classical.not_and_iff_not_or_not.1 fun h => lt_irrefl y (lt_trans h.1 h.2)

instance : LawfulOrderLT Completion where
  lt_iff x _ := ⟨fun h => ⟨fun k => lt_irrefl x (lt_trans h k), not_not_intro h⟩,
    fun h => Classical.not_not.1 h.2⟩

theorem ofRat_lt_ofRat : ofRat p < ofRat q ↔ p < q :=
  ⟨fun ⟨_, _, gap⟩ => gap.exists.elim (by grind),
    fun _ => ⟨(q - p) / 2, by grind, .of_forall (by grind)⟩⟩

theorem add_lt_add_iff_right : x + z < y + z ↔ x < y := by
  induction x; induction y; induction z
  constructor <;> exact fun ⟨δ, pos, gap⟩ => ⟨δ, pos, gap.mono (by grind)⟩

theorem mul_lt_mul_of_pos_left : x < y → 0 < z → z * x < z * y := by
  induction x with | lim f
  induction y with | lim g
  induction z with | lim h
  intro ⟨δ, hδ, gap⟩ ⟨ε, hε, pos⟩
  refine ⟨ε * δ, Rat.mul_pos hε hδ, (gap.and pos).mono fun n ⟨gap, pos⟩ => ?_⟩
  have pos : 0 + ε < h.term n := pos
  have := @Rat.mul_pos (h.term n) (g.term n - f.term n - δ) (by grind) (by grind)
  have := @Rat.mul_pos (h.term n - ε) δ (by grind) hδ
  grind

instance : OrderedRing Completion where
  add_le_left_iff _ := not_congr add_lt_add_iff_right.symm
  zero_lt_one := ofRat_lt_ofRat.2 (by decide)
  mul_lt_mul_of_pos_left := mul_lt_mul_of_pos_left
  mul_lt_mul_of_pos_right h pos := by
    simpa only [CommSemiring.mul_comm] using mul_lt_mul_of_pos_left h pos

/-! ## Least upper bounds -/

theorem exists_rat_btwn : x < y → ∃ q, x < ofRat q ∧ ofRat q < y := by
  induction x with | lim f
  induction y with | lim g
  intro ⟨δ, _, gap⟩
  obtain ⟨q, near⟩ := f.isCauchy.settles (ε := δ / 4) (by grind)
  exact ⟨q + δ / 2, ⟨δ / 4, by grind, near.mono (by grind)⟩,
    ⟨δ / 4, by grind, (gap.and near).mono (by grind)⟩⟩

/-- A property of rationals that holds from some point on, but not everywhere, sets in within a
step of any length `ε`. -/
theorem exists_threshold {U : Rat → Prop} (upward : ∀ p q, p ≤ q → U p → U q) (low : ¬U p)
    (high : U q) {ε : Rat} (pos : 0 < ε) : ∃ r, U r ∧ ¬U (r - ε) := by
  obtain ⟨n, far⟩ := exists_nat_gt ((q - p) / ε)
  have reached : U (p + n * ε) := upward q _ (by have := (Rat.div_lt_iff pos).1 far; grind) high
  clear far upward
  induction n with
  | zero => exact absurd reached (by simpa [Rat.add_zero] using low)
  | succ n ih =>
    by_cases earlier : U (p + n * ε)
    · exact ih earlier
    · exact ⟨_, reached, by rwa [show p + (n + 1 : Nat) * ε - ε = p + n * ε by grind]⟩

/-- Such a property sets in at a point of the completion. -/
theorem exists_cut {U : Rat → Prop} (upward : ∀ p q, p ≤ q → U p → U q) (low : ¬U p)
    (high : U q) : ∃ s, (∀ r, s < ofRat r → U r) ∧ ∀ r, ofRat r < s → ¬U r := by
  obtain ⟨f, hf⟩ :=
    Classical.axiomOfChoice fun n => exists_threshold upward low high (inv_succ_pos n)
  have close (m n : Nat) : f m - ((m : Rat) + 1)⁻¹ < f n :=
    Rat.not_le.1 fun h => (hf m).2 (upward _ _ h (hf n).1)
  have isCauchy : IsCauchy f := fun ahead later ε pos =>
    (eventually_inv_succ_lt pos).imp fun N small n hn => by
      have := And.intro (close n (ahead n)) (close (ahead n) n)
      have := And.intro (small n hn) (small _ (Nat.le_trans hn (later n)))
      clear close small hf upward later
      grind
  refine ⟨lim ⟨f, isCauchy⟩, fun r ⟨δ, _, gap⟩ => ?_, fun r ⟨δ, pos, gap⟩ holds => ?_⟩
  · obtain ⟨n, (below : f n + δ < r)⟩ := gap.exists
    exact upward _ _ (by grind) (hf n).1
  · obtain ⟨n, (above : r + δ < f n), small⟩ := (gap.and (eventually_inv_succ_lt pos)).exists
    exact (hf n).2 (upward _ _ (by grind) holds)

theorem exists_lub (S : Completion → Prop) : (∃ x, S x) → (∃ b, ∀ x, S x → x ≤ b) →
    ∃ s, (∀ x, S x → x ≤ s) ∧ ∀ b, (∀ x, S x → x ≤ b) → s ≤ b := by
  intro ⟨a, member⟩ ⟨b, bound⟩
  obtain ⟨p, _, low⟩ := exists_rat_btwn (show a - 1 < a by grind)
  obtain ⟨q, high, _⟩ := exists_rat_btwn (show b < b + 1 by grind)
  obtain ⟨s, above, below⟩ := exists_cut (U := fun r => ∀ x, S x → x ≤ ofRat r)
    (fun p q h upper x hx => Std.le_trans (upper x hx) (mt ofRat_lt_ofRat.1 (Rat.not_lt.2 h)))
    (fun upper => upper a member low) (fun x hx h => bound x hx (lt_trans high h))
  refine ⟨s, fun x hx h => ?_, fun b bound h => ?_⟩ <;>
    obtain ⟨r, left, right⟩ := exists_rat_btwn h
  · exact above r left x hx right
  · exact below r right fun x hx h => bound x hx (lt_trans left h)

end Real.Construction.Completion

/-- A complete ordered field exists. -/
theorem Real.Model.nonempty : Nonempty Real.Model :=
  ⟨{ carrier := Construction.Completion, exists_lub := Construction.Completion.exists_lub }⟩
