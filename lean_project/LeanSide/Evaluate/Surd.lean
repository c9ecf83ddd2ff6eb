import LeanSide.Real

/-!
# Exact arithmetic with square roots

A `Surd` is a sum `c₁ √r₁ + ⋯ + cₖ √rₖ` with rational coefficients. The kernel can compute with
surds, which it cannot do with reals.

Operations keep the radicands distinct and square-free, so that a surd is zero just when it has no
terms. Nothing here relies on that: an operation either gives the right answer or gives `none`.
-/

namespace Evaluate

/-- A rational as a real number. -/
noncomputable def ofRat (q : Rat) : ℝ := (q.num : ℝ) / ((q.den : Int) : ℝ)

theorem den_pos (q : Rat) : (0 : ℝ) < ((q.den : Int) : ℝ) :=
  Int.cast_pos.2 (Int.natCast_pos.2 q.den_pos)

theorem ofRat_eq {q : Rat} {n d : Int} (hd : d ≠ 0) (h : q.num * d = n * q.den) :
    ofRat q = (n : ℝ) / d := by
  rw [ofRat, div_eq_div_iff (ne_of_gt (den_pos q)) (Int.cast_ne_zero.2 hd), ← Int.cast_mul, h,
    Int.cast_mul]

theorem ofRat_mkRat (n : Int) {d : Nat} (hd : d ≠ 0) : ofRat (mkRat n d) = n / ((d : Int) : ℝ) :=
  ofRat_eq (by omega) ((Rat.mkRat_eq_iff (Rat.den_nz _) hd).1 (Rat.mkRat_self _))

@[simp] theorem ofRat_intCast (n : Int) : ofRat n = n := by simp [ofRat, div_one]
@[simp] theorem ofRat_zero : ofRat 0 = 0 := (ofRat_intCast 0).trans Int.cast_zero
@[simp] theorem ofRat_one : ofRat 1 = 1 := (ofRat_intCast 1).trans Int.cast_one
theorem ofRat_natCast (n : Nat) : ofRat n = ((n : Int) : ℝ) := ofRat_intCast n
theorem ofRat_neg (q : Rat) : ofRat (-q) = -ofRat q := by simp [ofRat, div_eq_mul_inv, neg_mul]

theorem ofRat_add (p q : Rat) : ofRat (p + q) = ofRat p + ofRat q := by
  rw [Rat.add_def', ofRat_mkRat _ (Nat.mul_ne_zero p.den_nz q.den_nz), ofRat, ofRat]
  have := ne_of_gt (den_pos p)
  have := ne_of_gt (den_pos q)
  simp only [Int.natCast_mul, Int.cast_add, Int.cast_mul]
  generalize ((p.den : Int) : ℝ) = a, ((q.den : Int) : ℝ) = b at *
  rw [div_eq_iff (mul_ne_zero ‹_› ‹_›)]
  grind

theorem ofRat_mul (p q : Rat) : ofRat (p * q) = ofRat p * ofRat q := by
  rw [Rat.mul_def', ofRat_mkRat _ (Nat.mul_ne_zero p.den_nz q.den_nz)]
  simp only [ofRat, Int.natCast_mul, Int.cast_mul, div_eq_mul_inv, mul_inv]
  grind

theorem ofRat_nonneg {q : Rat} : 0 ≤ ofRat q ↔ 0 ≤ q := by
  rw [ofRat, le_div_iff₀ (den_pos q), zero_mul, Int.cast_nonneg_iff, Rat.num_nonneg]

theorem ofRat_le {p q : Rat} : ofRat p ≤ ofRat q ↔ p ≤ q := by
  rw [← sub_nonneg, sub_eq_add_neg, ← ofRat_neg, ← ofRat_add, ofRat_nonneg]
  grind

theorem ofRat_pos {q : Rat} (h : 0 < q) : 0 < ofRat q := by
  rwa [← not_le, ← ofRat_zero, ofRat_le, Rat.not_le]

/-- The square root of a natural number. -/
noncomputable def root (r : Nat) : ℝ := Real.sqrt (ofRat r)

theorem root_nonneg (r : Nat) : 0 ≤ root r := Real.sqrt_nonneg _
theorem root_one : root 1 = 1 := by simp [root]
theorem sq_root (r : Nat) : root r ^ 2 = ofRat r := Real.sq_sqrt (ofRat_nonneg.2 Rat.natCast_nonneg)

theorem root_mul (r s : Nat) : root (r * s) = root r * root s := by
  rw [root, Rat.natCast_mul, ofRat_mul, Real.sqrt_mul (ofRat_nonneg.2 Rat.natCast_nonneg)]
  rfl

theorem root_square_mul (k r : Nat) : root (k * k * r) = ofRat k * root r := by
  rw [root_mul, root_mul, ← pow_two, sq_root]

/-- The terms `(c, r)` of a sum of multiples `c √r`. -/
abbrev Surd := List (Rat × Nat)

namespace Surd

/-- The real number that a surd stands for. -/
noncomputable def value : Surd → ℝ
  | [] => 0
  | (c, r) :: rest => ofRat c * root r + value rest

/-- Add `c √r`. -/
def insert (c : Rat) (r : Nat) : Surd → Surd
  | [] => if c = 0 then [] else [(c, r)]
  | (d, s) :: rest =>
    if r = s then (if c + d = 0 then rest else (c + d, s) :: rest) else (d, s) :: insert c r rest

theorem value_insert (c : Rat) (r : Nat) (a : Surd) :
    value (insert c r a) = ofRat c * root r + value a := by
  have := ofRat_zero
  fun_induction insert <;> grind [value, ofRat_add]

/-- A rational as a surd. -/
def rational (c : Rat) : Surd := insert c 1 []

theorem value_rational (c : Rat) : value (rational c) = ofRat c := by
  simp [rational, value_insert, value, root_one]

/-- The sum of two surds. -/
def add : Surd → Surd → Surd
  | [], b => b
  | (c, r) :: rest, b => insert c r (add rest b)

theorem value_add (a b : Surd) : value (add a b) = value a + value b := by
  fun_induction add <;> simp [value, value_insert, add_assoc, *]

/-- Multiply by `c √r`. -/
def scale (c : Rat) (r : Nat) : Surd → Surd
  | [] => []
  | (d, s) :: rest => insert (c * d * r.gcd s) (r / r.gcd s * (s / r.gcd s)) (scale c r rest)

theorem value_scale (c : Rat) (r : Nat) (a : Surd) :
    value (scale c r a) = ofRat c * root r * value a := by
  fun_induction scale with
  | case1 => simp [value]
  | case2 d s rest ih =>
    have common : root r * root s = ofRat (r.gcd s) * root (r / r.gcd s * (s / r.gcd s)) := by
      rw [← root_square_mul, ← root_mul, Nat.mul_mul_mul_comm,
        Nat.mul_div_cancel' (r.gcd_dvd_left s), Nat.mul_div_cancel' (r.gcd_dvd_right s)]
    simp only [value_insert, value, ofRat_mul, ih]
    grind

/-- The product of two surds. -/
def mul : Surd → Surd → Surd
  | [], _ => []
  | (c, r) :: rest, b => add (scale c r b) (mul rest b)

theorem value_mul (a b : Surd) : value (mul a b) = value a * value b := by
  fun_induction mul <;> simp [value, value_add, value_scale, add_mul, *]

/-- The negative of a surd. -/
def neg (a : Surd) : Surd := scale (-1) 1 a

theorem value_neg (a : Surd) : value (neg a) = -value a := by
  simp [neg, value_scale, ofRat_neg, root_one, neg_mul]

/-- The inverse, by the conjugate. This succeeds for surds of one or two terms. -/
def inv : Surd → Option Surd
  | [] => some []
  | first :: rest =>
    let conjugate := first :: neg rest
    let guess := scale ((mul (first :: rest) conjugate).headD (1, 1)).1⁻¹ 1 conjugate
    if mul (first :: rest) guess = [(1, 1)] then some guess else none

theorem value_inv {a b : Surd} (h : inv a = some b) : value b = (value a)⁻¹ := by
  match a with
  | [] => cases h; exact inv_zero.symm
  | first :: rest =>
    simp only [inv, Option.ite_none_right_eq_some, Option.some.injEq] at h
    apply Lean.Grind.Field.eq_inv_of_mul_eq_one
    rw [mul_comm, ← value_mul, ← h.2, h.1]
    simp [value, root_one]

/-! ## Roots -/

/-- The greatest `k ≤ bound` whose square divides `r`. -/
def squarePart (r : Nat) : Nat → Nat
  | 0 => 1
  | k + 1 => if r % ((k + 1) * (k + 1)) = 0 then k + 1 else squarePart r k

/-- The integer square root of `r`, if that is below `2 ^ bits`, found a bit at a time. -/
def floorRoot (r : Nat) : (bits : Nat) → (found : Nat := 0) → Nat
  | 0, found => found
  | bits + 1, found =>
    if (found + 2 ^ bits) ^ 2 ≤ r then floorRoot r bits (found + 2 ^ bits)
    else floorRoot r bits found

/-- `√r`, with small square factors taken out. -/
def ofRoot (r : Nat) : Surd :=
  let whole := floorRoot r 32
  let k := if whole * whole = r then whole else squarePart r (min whole 200)
  insert k (r / (k * k)) []

/-! ## Signs -/

/-- A rational just below `√r`, or just above it if `up`. -/
def approximate (r : Nat) (up : Bool) : Rat :=
  if r = 1 then 1 else mkRat (floorRoot (r * 4 ^ 24) 48 + up.toNat) (2 ^ 24)

/-- A rational that is at most the surd, and close to it. -/
def lower : Surd → Option Rat
  | [] => some 0
  | (c, r) :: rest =>
    let q := approximate r (c < 0)
    if 0 ≤ q ∧ (if c < 0 then r ≤ q * q else q * q ≤ r) then (lower rest).map (c * q + ·) else none

theorem mul_le_mul_root {c q : Rat} {r : Nat} (hq : 0 ≤ q)
    (h : if c < 0 then r ≤ q * q else q * q ≤ r) : ofRat c * ofRat q ≤ ofRat c * root r := by
  split at h <;> rw [← ofRat_le, ofRat_mul, ← pow_two, ← sq_root] at h
  next neg =>
    exact mul_le_mul_of_nonpos_left (le_of_sq_le_sq h (ofRat_nonneg.2 hq))
      (ofRat_zero ▸ ofRat_le.2 (Rat.le_of_lt neg))
  next nonneg =>
    exact mul_le_mul_of_nonneg_left (le_of_sq_le_sq h (root_nonneg r))
      (ofRat_nonneg.2 (Rat.not_lt.1 nonneg))

theorem lower_le : ∀ {a : Surd} {q : Rat}, lower a = some q → ofRat q ≤ value a
  | [], _, h => by cases h; simp [value]
  | (c, r) :: rest, _, h => by
    simp only [lower, Option.ite_none_right_eq_some, Option.map_eq_some_iff] at h
    obtain ⟨⟨nonneg, close⟩, q, others, rfl⟩ := h
    rw [ofRat_add, ofRat_mul]
    exact add_le_add (mul_le_mul_root nonneg close) (lower_le others)

/-- Whether the surd is seen to be positive. -/
def isPositive (a : Surd) : Bool := (lower a).any (0 < ·)

theorem value_pos {a : Surd} (h : isPositive a) : 0 < value a := by
  obtain ⟨q, bound, pos⟩ := (Option.any_eq_true _ _).1 h
  exact lt_of_lt_of_le (ofRat_pos (of_decide_eq_true pos)) (lower_le bound)

/-- Whether the surd is seen to be positive or zero. -/
def isNonneg (a : Surd) : Bool := a.isEmpty || isPositive a

theorem value_nonneg {a : Surd} (h : isNonneg a) : 0 ≤ value a := by
  obtain empty | pos := Bool.or_eq_true_iff.1 h
  · simp [List.isEmpty_iff.1 empty, value]
  · exact le_of_lt (value_pos pos)

/-- The absolute value of a surd. -/
def abs (a : Surd) : Option Surd :=
  if isNonneg a then some a else if isNonneg (neg a) then some (neg a) else none

theorem value_abs {a b : Surd} (h : abs a = some b) : value b = _root_.abs (value a) := by
  have := @value_nonneg a
  have := @value_nonneg (neg a)
  grind [abs, value_neg]

/-- The square root of a surd that is a non-negative rational. -/
def sqrt (a : Surd) : Option Surd :=
  let c := (a.headD (0, 1)).1
  let guess := scale (mkRat 1 c.den) 1 (ofRoot (c.num.toNat * c.den))
  if isNonneg guess ∧ mul guess guess = a then some guess else none

theorem value_sqrt {a b : Surd} (h : sqrt a = some b) : value b = Real.sqrt (value a) := by
  simp only [sqrt, Option.ite_none_right_eq_some, Option.some.injEq] at h
  obtain ⟨⟨nonneg, square⟩, same⟩ := h
  rw [same] at nonneg square
  exact (Real.sqrt_eq_of_sq_eq (value_nonneg nonneg) (by rw [pow_two, ← value_mul, square])).symm

end Surd

end Evaluate
