import LeanSide.Real.Abs
import LeanSide.Set

/-!
# Limits, and greatest and least elements

The ε-δ and ε-N definitions. A sequence is a function on the integers.
-/

/-- `f x → L` as `x → a`. -/
def HasLimit (f : ℝ → ℝ) (a L : ℝ) : Prop :=
  ∀ ε : ℝ, 0 < ε → ∃ δ : ℝ, 0 < δ ∧ ∀ x, 0 < abs (x - a) ∧ abs (x - a) < δ → abs (f x - L) < ε

/-- `s n → L` as `n → ∞`. -/
def Converges (s : Int → ℝ) (L : ℝ) : Prop :=
  ∀ ε : ℝ, 0 < ε → ∃ N : Int, ∀ n, N ≤ n → abs (s n - L) < ε

/-- `f` is continuous at `a`. -/
def ContinuousAt (f : ℝ → ℝ) (a : ℝ) : Prop :=
  ∀ ε : ℝ, 0 < ε → ∃ δ : ℝ, 0 < δ ∧ ∀ x, abs (x - a) < δ → abs (f x - f a) < ε

/-- `m` is the greatest element of `S`. -/
def IsGreatest {α : Type} [LE α] (S : Set α) (m : α) : Prop := m ∈ S ∧ ∀ y, y ∈ S → y ≤ m

/-- `m` is the least element of `S`. -/
def IsLeast {α : Type} [LE α] (S : Set α) (m : α) : Prop := m ∈ S ∧ ∀ y, y ∈ S → m ≤ y

theorem HasLimit_def {f : ℝ → ℝ} {a L : ℝ} : HasLimit f a L ↔
    ∀ ε : ℝ, 0 < ε → ∃ δ : ℝ, 0 < δ ∧ ∀ x, 0 < abs (x - a) ∧ abs (x - a) < δ → abs (f x - L) < ε :=
  Iff.rfl

theorem Converges_def {s : Int → ℝ} {L : ℝ} :
    Converges s L ↔ ∀ ε : ℝ, 0 < ε → ∃ N : Int, ∀ n, N ≤ n → abs (s n - L) < ε := Iff.rfl

theorem ContinuousAt_def {f : ℝ → ℝ} {a : ℝ} : ContinuousAt f a ↔
    ∀ ε : ℝ, 0 < ε → ∃ δ : ℝ, 0 < δ ∧ ∀ x, abs (x - a) < δ → abs (f x - f a) < ε := Iff.rfl

theorem IsGreatest_def {α : Type} [LE α] {S : Set α} {m : α} :
    IsGreatest S m ↔ m ∈ S ∧ ∀ y, y ∈ S → y ≤ m := Iff.rfl

theorem IsLeast_def {α : Type} [LE α] {S : Set α} {m : α} :
    IsLeast S m ↔ m ∈ S ∧ ∀ y, y ∈ S → m ≤ y := Iff.rfl
