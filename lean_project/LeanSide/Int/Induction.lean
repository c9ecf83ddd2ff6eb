/-!
# Induction on the integers

Natural numbers are integers with a lower bound, so each principle starts from any integer `a`.
-/

namespace Int

/-- Ordinary induction, from `a` upwards. -/
theorem le_induction (a : Int) (P : Int → Prop) (base : P a)
    (step : ∀ k, a ≤ k → P k → P (k + 1)) : ∀ n, a ≤ n → P n := by
  intro n h
  obtain ⟨d, rfl⟩ := Int.le.dest h
  induction d with
  | zero => simpa using base
  | succ d ih =>
    rw [Int.natCast_succ, ← Int.add_assoc]
    exact step _ (by omega) (ih (by omega))

/-- Strong induction, from `a` upwards. -/
theorem strong_induction (a : Int) (P : Int → Prop)
    (step : ∀ k, a ≤ k → (∀ j, a ≤ j ∧ j < k → P j) → P k) : ∀ n, a ≤ n → P n := by
  intro n h
  refine step n h (le_induction a (fun n => ∀ j, a ≤ j ∧ j < n → P j) (by omega) ?_ n h)
  intro k hk ih j hj
  exact step j hj.1 fun i hi => ih i (by omega)

/-- Well-ordering: a property that holds somewhere, and only from `a` upwards, has a least
instance. -/
theorem exists_least_of_bdd (a : Int) (P : Int → Prop) (bounded : ∀ n, P n → a ≤ n)
    (nonempty : ∃ n, P n) : ∃ m, P m ∧ ∀ n, P n → m ≤ n := by
  obtain ⟨n, hn⟩ := nonempty
  refine Classical.byContradiction fun none => ?_
  refine strong_induction a (¬P ·) (fun k _ ih hk => none ⟨k, hk, fun j hj => ?_⟩) n
    (bounded n hn) hn
  exact Int.not_lt.1 fun lt => ih j ⟨bounded j hj, lt⟩ hj

theorem exists_greatest_of_bdd (a : Int) (P : Int → Prop) (bounded : ∀ n, P n → n ≤ a)
    (nonempty : ∃ n, P n) : ∃ m, P m ∧ ∀ n, P n → n ≤ m := by
  obtain ⟨n, hn⟩ := nonempty
  obtain ⟨m, hm, least⟩ := exists_least_of_bdd (-a) (fun n => P (-n))
    (fun n h => by have := bounded _ h; omega) ⟨-n, by simpa using hn⟩
  exact ⟨-m, hm, fun k hk => by have := least (-k) (by simpa using hk); omega⟩

end Int
