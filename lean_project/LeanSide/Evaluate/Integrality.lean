import LeanSide.Evaluate.Numeral
import LeanSide.Rational

/-!
# The floor of an explicit real number, and whether it is rational
-/

namespace Evaluate

theorem isRational_ofRat (q : Rat) : IsRational (ofRat q) := .div (.intCast _) (.intCast _)

/-- Whether `r` is seen to lie strictly between two consecutive squares. -/
def betweenSquares (r : Nat) : Bool :=
  let k : Int := Surd.floorRoot r 32
  0 ≤ k ∧ k ^ 2 < r ∧ r < (k + 1) ^ 2

theorem irrational_add_root (d : Rat) {c : Rat} {r : Nat} (hc : c ≠ 0) (h : betweenSquares r) :
    ¬IsRational (ofRat c * root r + ofRat d) := fun rational => by
  have nonzero : ofRat c ≠ 0 := fun zero => hc <| Rat.le_antisymm
    (ofRat_le.1 (by simp [zero])) (ofRat_le.1 (by simp [zero]))
  have := (rational.sub (isRational_ofRat d)).div (isRational_ofRat c)
  rw [show (ofRat c * root r + ofRat d - ofRat d) / ofRat c = root r by grind] at this
  exact irrational_sqrt_of_between r _ (ofRat_natCast r) (of_decide_eq_true h) this

/-- Whether a surd with at most one root is rational. -/
def Surd.isRational (a : Surd) : Option Bool :=
  match a with
  | [] | [(_, 1)] => some true
  | [(c, r)] | [(_, 1), (c, r)] | [(c, r), (_, 1)] =>
    if c ≠ 0 ∧ betweenSquares r then some false else none
  | _ => none

theorem Surd.isRational_spec {a : Surd} {b : Bool} (h : a.isRational = some b) :
    IsRational a.value ↔ b := by
  unfold isRational at h
  split at h <;> simp only [Option.ite_none_right_eq_some, Option.some.injEq, reduceCtorEq] at h
  · simpa [← h, value] using isRational_ofRat 0
  · simpa [← h, value, root_one] using isRational_ofRat _
  · simpa [← h.2, value] using irrational_add_root 0 h.1.1 h.1.2
  · simpa [← h.2, value, root_one, add_comm] using irrational_add_root _ h.1.1 h.1.2
  · simpa [← h.2, value, root_one] using irrational_add_root _ h.1.1 h.1.2

namespace Numeral

/-- Whether a numeral is rational, if that can be worked out. -/
def isRational (a : Numeral) : Option Bool := a.compute.bind Surd.isRational

theorem isRational_eq (a : Numeral) (b : Bool) (h : a.isRational = some b) :
    IsRational a.value = (b = true) := by
  obtain ⟨s, computed, h⟩ := Option.bind_eq_some_iff.1 h
  exact value_compute computed ▸ propext (Surd.isRational_spec h)

/-- The floor of a numeral, if it can be worked out. -/
def floor (a : Numeral) : Option Int :=
  ((a.compute.bind Surd.lower).map Rat.floor).filter fun n =>
    (compare (int n) a).any (· != .gt) && compare a (int (n + 1)) == some .lt

theorem floor_eq (a : Numeral) (n : Int) (h : a.floor = some n) : Real.floor a.value = n := by
  simp only [floor, Option.filter_eq_some_iff, Bool.and_eq_true, Option.any_eq_true] at h
  obtain ⟨_, ⟨o, lower, not_gt⟩, upper⟩ := h
  have above := (lt_eq _ _ _ (eq_of_beq upper)).mpr rfl
  exact Real.floor_eq_iff.2
    ⟨(le_eq _ _ _ lower).mpr (by simpa using not_gt), by simpa [value] using above⟩

end Numeral

end Evaluate
