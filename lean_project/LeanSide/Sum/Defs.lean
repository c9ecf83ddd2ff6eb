import LeanSide.Real

/-!
# Finite sums, products, maxima and minima

All four run over a closed range `a, …, b` of integers, which is empty when `b < a`. Each is
characterised by its value on the empty range and by what the last index adds, and is then sealed.

## Main definitions

* `sum a b f`, `prod a b f`, `maximum a b f`, `minimum a b f`.
* `Int.range_induction`: induction on the upper end of a range.
-/

noncomputable section

variable {a b : Int} {f : Int → ℝ}

/-- Induction on the upper end of a range that starts at `a`. -/
theorem Int.range_induction (a : Int) {motive : Int → Prop} (empty : ∀ b, b < a → motive b)
    (last : ∀ b, a ≤ b → motive (b - 1) → motive b) (b : Int) : motive b := by
  have bounded (n : Nat) : ∀ b, b < a + n → motive b := by
    induction n with
    | zero => exact fun b h => empty b (by omega)
    | succ n ih =>
      exact fun b h => if e : b < a then empty b e else last b (by omega) (ih _ (by omega))
  exact bounded (b + 1 - a).toNat b (by omega)

/-- Combine `start` with `f a, …, f b`, from the left. -/
def foldRange (op : ℝ → ℝ → ℝ) (start : ℝ) (a b : Int) (f : Int → ℝ) : ℝ :=
  if b < a then start else op (foldRange op start a (b - 1) f) (f b)
termination_by (b + 1 - a).toNat

theorem foldRange_empty {op start} (h : b < a) : foldRange op start a b f = start := by
  rw [foldRange, if_pos h]

theorem foldRange_last {op start} (h : a ≤ b) :
    foldRange op start a b f = op (foldRange op start a (b - 1) f) (f b) := by
  rw [foldRange, if_neg (by omega)]

/-- `f a + ⋯ + f b`, or `0` if the range is empty. -/
def sum (a b : Int) (f : Int → ℝ) : ℝ := foldRange (· + ·) 0 a b f

/-- `f a * ⋯ * f b`, or `1` if the range is empty. -/
def prod (a b : Int) (f : Int → ℝ) : ℝ := foldRange (· * ·) 1 a b f

/-- The largest of `f a, …, f b`, or `0` if the range is empty. -/
def maximum (a b : Int) (f : Int → ℝ) : ℝ := if b < a then 0 else foldRange max (f a) a b f

/-- The smallest of `f a, …, f b`, or `0` if the range is empty. -/
def minimum (a b : Int) (f : Int → ℝ) : ℝ := -maximum a b fun i => -f i

theorem sum_empty (h : b < a) : sum a b f = 0 := foldRange_empty h
theorem sum_last (h : a ≤ b) : sum a b f = sum a (b - 1) f + f b := foldRange_last h
theorem prod_empty (h : b < a) : prod a b f = 1 := foldRange_empty h
theorem prod_last (h : a ≤ b) : prod a b f = prod a (b - 1) f * f b := foldRange_last h
theorem maximum_empty (h : b < a) : maximum a b f = 0 := if_pos h

theorem maximum_self (a : Int) (f : Int → ℝ) : maximum a a f = f a := by
  rw [maximum, if_neg (by omega), foldRange_last (by omega), foldRange_empty (by omega),
    max_eq_left le_rfl]

theorem maximum_last (h : a < b) : maximum a b f = max (maximum a (b - 1) f) (f b) := by
  rw [maximum, maximum, if_neg (by omega), if_neg (by omega), foldRange_last (by omega)]

theorem minimum_def (a b : Int) (f : Int → ℝ) : minimum a b f = -maximum a b fun i => -f i := rfl

attribute [irreducible] sum prod maximum minimum

theorem sum_eq_zero (h : ∀ i, a ≤ i ∧ i ≤ b → f i = 0) : sum a b f = 0 := by
  induction b using Int.range_induction a with
  | empty b e => exact sum_empty e
  | last b e ih => rw [sum_last e, ih fun i _ => h i (by omega), h b (by omega), add_zero]
