import LeanSide.Real.Cast

/-!
# The Archimedean property, floors and ceilings

## Main statements

* `exists_int_gt`: the integers are not bounded above in `ℝ`.
* `Real.floor_le` and `Real.lt_floor_add_one`, which characterise `Real.floor`.
-/

variable {a b : ℝ} {n : Int}

/-- A non-empty set of integers that is bounded above has a greatest member. -/
private theorem exists_greatest (S : Int → Prop) (nonempty : ∃ n, S n)
    (bounded : ∃ b : ℝ, ∀ n, S n → n ≤ b) : ∃ n, S n ∧ ¬S (n + 1) := by
  obtain ⟨s, upper, least⟩ := Real.exists_lub (fun x => ∃ n, S n ∧ x = n)
    (nonempty.elim fun n h => ⟨n, n, h, rfl⟩)
    (bounded.imp fun b h x ⟨n, hn, hx⟩ => hx ▸ h n hn)
  -- Were `S` closed under successors, `s - 1` would be a smaller upper bound.
  apply Classical.byContradiction fun closed => ?_
  have : s ≤ s - 1 := least _ fun x ⟨n, hn, hx⟩ => by
    have := upper _ ⟨n + 1, Classical.not_not.1 fun h => closed ⟨n, hn, h⟩, rfl⟩
    grind
  grind

/-- The Archimedean property. -/
theorem exists_int_gt (a : ℝ) : ∃ n : Int, a < n := Classical.byContradiction fun h => by
  have bounded (n : Int) (_ : True) : n ≤ a := not_lt.1 fun hn => h ⟨n, hn⟩
  simpa using exists_greatest (fun _ => True) ⟨0, trivial⟩ ⟨a, bounded⟩

theorem exists_int_lt (a : ℝ) : ∃ n : Int, n < a :=
  (exists_int_gt (-a)).elim fun n h => ⟨-n, by grind⟩

theorem exists_pos_int_gt (a : ℝ) : ∃ n : Int, 0 < n ∧ a < n :=
  (exists_int_gt (max 0 a)).imp fun _ h => ⟨Int.cast_pos.1 (by grind), by grind⟩

theorem exists_int_one_div_lt (h : 0 < a) : ∃ n : Int, 0 < n ∧ 1 / (n : ℝ) < a :=
  (exists_pos_int_gt (1 / a)).imp fun n ⟨pos, large⟩ =>
    ⟨pos, by rwa [div_lt_iff₀ (Int.cast_pos.2 pos), mul_comm, ← div_lt_iff₀ h]⟩

namespace Real

theorem exists_floor (a : ℝ) : ∃ n : Int, n ≤ a ∧ a < n + 1 := by
  simpa [not_le] using exists_greatest (fun n => n ≤ a) ((exists_int_lt a).imp fun _ => le_of_lt)
    ⟨a, fun _ h => h⟩

/-- The greatest integer that is at most `a`. -/
noncomputable def floor (a : ℝ) : Int := (exists_floor a).choose

theorem floor_le (a : ℝ) : floor a ≤ a := (exists_floor a).choose_spec.1
theorem lt_floor_add_one (a : ℝ) : a < floor a + 1 := (exists_floor a).choose_spec.2

grind_pattern floor_le => floor a
grind_pattern lt_floor_add_one => floor a

attribute [irreducible] floor

theorem le_floor : n ≤ floor a ↔ n ≤ a := by
  rw [← Int.lt_add_one_iff]
  constructor <;> intro h
  · exact le_trans (Int.cast_le.2 (Int.lt_add_one_iff.1 h)) (floor_le a)
  · exact Int.cast_lt.1 (by simpa using lt_of_le_of_lt h (lt_floor_add_one a))

theorem floor_lt : floor a < n ↔ a < n := by rw [← Int.not_le, le_floor, not_le]

theorem floor_eq_iff : floor a = n ↔ n ≤ a ∧ a < n + 1 := by
  rw [← le_floor, ← Int.cast_one, ← Int.cast_add, ← floor_lt]
  omega

theorem floor_intCast (n : Int) : floor n = n := floor_eq_iff.2 (by grind)
theorem floor_le_floor (h : a ≤ b) : floor a ≤ floor b := le_floor.2 (le_trans (floor_le a) h)
theorem floor_add_intCast (a : ℝ) (n : Int) : floor (a + n) = floor a + n :=
  floor_eq_iff.2 (by grind)

/-- The least integer that is at least `a`. -/
noncomputable def ceil (a : ℝ) : Int := -floor (-a)

theorem ceil_eq_neg_floor_neg (a : ℝ) : ceil a = -floor (-a) := rfl
theorem le_ceil (a : ℝ) : a ≤ ceil a := by unfold ceil; grind
theorem ceil_lt_add_one (a : ℝ) : ceil a < a + 1 := by unfold ceil; grind

theorem ceil_le : ceil a ≤ n ↔ a ≤ n := by
  rw [ceil, Int.neg_le_iff, le_floor]
  grind

grind_pattern le_ceil => ceil a
grind_pattern ceil_lt_add_one => ceil a

attribute [irreducible] ceil

theorem lt_ceil : n < ceil a ↔ n < a := by rw [← Int.not_le, ceil_le, not_le]

theorem ceil_eq_iff : ceil a = n ↔ n - 1 < a ∧ a ≤ n := by
  rw [← ceil_le, ← Int.cast_one, ← Int.cast_sub, ← lt_ceil]
  omega

theorem ceil_intCast (n : Int) : ceil n = n := ceil_eq_iff.2 (by grind)
theorem ceil_le_ceil (h : a ≤ b) : ceil a ≤ ceil b := ceil_le.2 (le_trans h (le_ceil b))

end Real
