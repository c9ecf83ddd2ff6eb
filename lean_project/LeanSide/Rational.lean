import LeanSide.Int.Gcd
import LeanSide.Real.Floor
import LeanSide.Real.Sqrt

/-!
# Integers and rationals among the reals

"x is rational" is a property of a real number, not a separate type.
-/

/-- `x` is an integer. -/
def IsInteger (x : ℝ) : Prop := ∃ k : Int, x = (k : ℝ)

/-- `x` is a quotient of integers. -/
def IsRational (x : ℝ) : Prop := ∃ p q : Int, q ≠ 0 ∧ x = (p : ℝ) / (q : ℝ)

theorem IsInteger_def {x : ℝ} : IsInteger x ↔ ∃ k : Int, x = (k : ℝ) := Iff.rfl

theorem IsRational_def {x : ℝ} : IsRational x ↔ ∃ p q : Int, q ≠ 0 ∧ x = (p : ℝ) / (q : ℝ) :=
  Iff.rfl

variable {a b x y : ℝ}

namespace Int

theorem cast_ipow (a : Int) {n : Int} (hn : 0 ≤ n) : ((ipow a n : Int) : ℝ) = Real.zpow a n := by
  rw [ipow, cast_pow, Real.zpow_eq_pow_toNat _ hn]

theorem cast_abs (a : Int) : ((Int.abs a : Int) : ℝ) = abs (a : ℝ) := by
  simp only [Int.abs, abs, cast_nonneg_iff]
  split <;> simp

theorem neg_one_zpow (n : Int) : Real.zpow (-1) n = ((1 - 2 * (n % 2) : Int) : ℝ) := by
  have square : Real.zpow (-1) 2 = 1 := by rw [Real.zpow_two]; grind
  conv => lhs; rw [← mul_ediv_add_emod n 2]
  rw [Real.zpow_add₀ (by grind), Real.zpow_mul, square, Real.one_zpow]
  rcases emod_two_eq n with h | h <;> simp [h, Real.zpow_zero, Real.zpow_one]

end Int

/-! ## Closure -/

namespace IsInteger

theorem intCast (k : Int) : IsInteger k := ⟨k, rfl⟩

theorem add : IsInteger x → IsInteger y → IsInteger (x + y)
  | ⟨j, hj⟩, ⟨k, hk⟩ => ⟨j + k, by rw [Int.cast_add, hj, hk]⟩

theorem sub : IsInteger x → IsInteger y → IsInteger (x - y)
  | ⟨j, hj⟩, ⟨k, hk⟩ => ⟨j - k, by rw [Int.cast_sub, hj, hk]⟩

theorem mul : IsInteger x → IsInteger y → IsInteger (x * y)
  | ⟨j, hj⟩, ⟨k, hk⟩ => ⟨j * k, by rw [Int.cast_mul, hj, hk]⟩

theorem div_iff_dvd {a b : Int} (hb : b ≠ 0) : IsInteger ((a : ℝ) / (b : ℝ)) ↔ b ∣ a :=
  exists_congr fun k => by
    rw [div_eq_iff (Int.cast_ne_zero.2 hb), ← Int.cast_mul, Int.cast_inj, Int.mul_comm]

theorem isRational : IsInteger x → IsRational x
  | ⟨k, hk⟩ => ⟨k, 1, by decide, by rw [Int.cast_one, div_one, hk]⟩

end IsInteger

namespace IsRational

theorem intCast (k : Int) : IsRational k := (IsInteger.intCast k).isRational

theorem neg : IsRational x → IsRational (-x)
  | ⟨p, q, hq, h⟩ => ⟨-p, q, hq, by rw [h, Int.cast_neg]; grind⟩

theorem add : IsRational x → IsRational y → IsRational (x + y)
  | ⟨a, b, hb, hx⟩, ⟨c, d, hd, hy⟩ => ⟨a * d + c * b, b * d, Int.mul_ne_zero hb hd, by
    have := Int.cast_ne_zero.2 hb
    have := Int.cast_ne_zero.2 hd
    simp only [hx, hy, Int.cast_add, Int.cast_mul]; grind⟩

theorem sub (hx : IsRational x) (hy : IsRational y) : IsRational (x - y) :=
  sub_eq_add_neg x y ▸ hx.add hy.neg

theorem mul : IsRational x → IsRational y → IsRational (x * y)
  | ⟨a, b, hb, hx⟩, ⟨c, d, hd, hy⟩ => ⟨a * c, b * d, Int.mul_ne_zero hb hd, by
    simp only [hx, hy, Int.cast_mul]; grind⟩

/-- No hypothesis `x ≠ 0` is needed, because `0⁻¹ = 0`. -/
theorem inv : IsRational x → IsRational x⁻¹
  | ⟨p, q, _, h⟩ => by
    by_cases hp : p = 0
    · exact ⟨0, 1, by decide, by rw [h, hp, Int.cast_zero, zero_div, zero_div, inv_zero]⟩
    · exact ⟨q, p, hp, by rw [h]; grind⟩

theorem div (hx : IsRational x) (hy : IsRational y) : IsRational (x / y) :=
  div_eq_mul_inv x y ▸ hx.mul hy.inv

theorem pow (hx : IsRational x) : ∀ k : Nat, IsRational (x ^ k)
  | 0 => pow_zero x ▸ Int.cast_one ▸ intCast 1
  | k + 1 => pow_succ x k ▸ (hx.pow k).mul hx

theorem zpow (hx : IsRational x) (n : Int) : IsRational (Real.zpow x n) := by
  obtain ⟨k, rfl | rfl⟩ := n.eq_nat_or_neg
  · exact Real.zpow_natCast x k ▸ hx.pow k
  · exact Real.zpow_neg x k ▸ Real.zpow_natCast x k ▸ (hx.pow k).inv

/-- A linear equation with rational coefficients has a rational solution. -/
theorem of_linear (h : IsRational (a * x + b)) (ha : IsRational a) (hb : IsRational b)
    (nonzero : a ≠ 0) : IsRational x :=
  (show (a * x + b - b) / a = x by grind) ▸ (h.sub hb).div ha

/-! ## Lowest terms -/

theorem exists_pos_denominator : IsRational x → ∃ p q : Int, 0 < q ∧ x = (p : ℝ) / (q : ℝ)
  | ⟨p, q, _, h⟩ => by
    by_cases hq : 0 < q
    · exact ⟨p, q, hq, h⟩
    · exact ⟨-p, -q, by omega, by rw [h, Int.cast_neg, Int.cast_neg]; grind⟩

/-- Every rational number is a fraction in lowest terms. -/
theorem exists_lowest_terms (h : IsRational x) :
    ∃ p q : Int, 0 < q ∧ Int.igcd p q = 1 ∧ x = (p : ℝ) / (q : ℝ) := by
  obtain ⟨a, b, hb, rfl⟩ := h.exists_pos_denominator
  have positive : 0 < Int.gcd a b := Int.gcd_pos_iff.2 (by omega)
  have hq := Int.ediv_pos_of_pos_of_dvd hb (by omega) (Int.gcd_dvd_right a b)
  refine ⟨a / Int.gcd a b, b / Int.gcd a b, hq, ?_, ?_⟩
  · exact congrArg Nat.cast (Int.gcd_ediv_gcd_ediv_gcd positive)
  · rw [div_eq_div_iff (Int.cast_ne_zero.2 (by omega)) (Int.cast_ne_zero.2 (by omega)),
      ← Int.cast_mul, ← Int.cast_mul, ← Int.mul_ediv_assoc _ (Int.gcd_dvd_right a b),
      Int.mul_ediv_assoc' _ (Int.gcd_dvd_left a b)]

/-- Lowest terms, with the consequences that are usually taken for granted. -/
theorem exists_lowest_terms' (h : IsRational x) : ∃ p q : Int,
    0 < q ∧ Int.igcd p q = 1 ∧ x = (p : ℝ) / (q : ℝ) ∧ x * q = p ∧ (0 < x ↔ 0 < p) ∧
      (x = 0 ↔ p = 0) := by
  obtain ⟨p, q, hq, coprime, rfl⟩ := h.exists_lowest_terms
  have positive := Int.cast_pos.2 hq
  refine ⟨p, q, hq, coprime, rfl, div_mul_cancel₀ _ (ne_of_gt positive), ?_, ?_⟩
  · rw [lt_div_iff₀ positive, zero_mul, Int.cast_pos]
  · rw [div_eq_iff (ne_of_gt positive), zero_mul, Int.cast_eq_zero]

/-- A rational square root of an integer is an integer. -/
theorem isInteger_of_sq {n : Int} (h : IsRational x) (square : x ^ 2 = n) : IsInteger x := by
  obtain ⟨p, q, hq, coprime, rfl⟩ := h.exists_lowest_terms
  have nonzero : (q : ℝ) ≠ 0 := Int.cast_ne_zero.2 (by omega)
  have : p * p = q * (q * n) := Int.cast_inj.1 (by simp only [Int.cast_mul]; grind)
  obtain ⟨k, rfl⟩ := Int.dvd_of_dvd_mul_of_igcd_one ⟨_, this⟩ (Int.igcd_comm p q ▸ coprime)
  exact ⟨k, by rw [Int.cast_mul]; grind⟩

end IsRational

/-! ## The Archimedean property -/

/-- The Archimedean property, in each of the forms in which it is usually quoted. -/
theorem exists_int_div_lt (x : ℝ) {ε : ℝ} (hε : 0 < ε) : ∃ n : Int,
    0 < n ∧ x < n * ε ∧ x / ε < n ∧ x / n < ε ∧ x / (n + 1) < ε ∧ 0 < 1 / (n : ℝ) := by
  obtain ⟨n, hn, large⟩ := exists_pos_int_gt (x / ε)
  have positive := Int.cast_pos.2 hn
  have := (div_lt_iff₀ hε).1 large
  exact ⟨n, hn, this, large, (div_lt_iff₀ positive).2 (by grind),
    (div_lt_iff₀ (by grind)).2 (by grind), div_pos zero_lt_one positive⟩

/-- Between two real numbers there is a rational one. -/
theorem exists_rat_btwn (h : x < y) : ∃ r, IsRational r ∧ x < r ∧ r < y := by
  obtain ⟨q, hq, small⟩ := exists_int_one_div_lt (sub_pos.2 h)
  have positive := Int.cast_pos.2 hq
  rw [div_lt_iff₀ positive, sub_mul] at small
  refine ⟨_, ⟨Real.floor (x * q) + 1, q, by omega, rfl⟩, ?_⟩
  rw [lt_div_iff₀ positive, div_lt_iff₀ positive, Int.cast_add, Int.cast_one]
  grind

/-! ## Irrational square roots -/

/-- The root of an integer that lies strictly between two consecutive squares is irrational. -/
theorem irrational_sqrt_of_between (n k : Int) (hx : x = n)
    (h : 0 ≤ k ∧ k ^ 2 < n ∧ n < (k + 1) ^ 2) : ¬IsRational (Real.sqrt x) := fun rational => by
  have square : Real.sqrt x ^ 2 = n :=
    hx ▸ Real.sq_sqrt (hx ▸ Int.cast_nonneg (by have := Int.sq_nonneg k; omega))
  obtain ⟨m, hm⟩ := rational.isInteger_of_sq square
  have lower : (k : ℝ) < m := hm ▸ lt_of_pow_lt_pow_left₀ 2 (Real.sqrt_nonneg x) (by
    rw [square, ← Int.cast_pow, Int.cast_lt]; exact h.2.1)
  have upper : (m : ℝ) < (k + 1 : Int) := lt_of_pow_lt_pow_left₀ 2 (Int.cast_nonneg (by omega)) (by
    rw [← hm, square, ← Int.cast_pow, Int.cast_lt]; exact h.2.2)
  rw [Int.cast_lt] at lower upper
  omega

theorem Int.Prime.irrational_sqrt {p : Int} (hp : p.Prime) : ¬IsRational (Real.sqrt p) := by
  intro rational
  have two_le := hp.two_le
  have square := Real.sq_sqrt (Int.cast_nonneg (n := p) (by omega))
  obtain ⟨m, hm⟩ := rational.isInteger_of_sq square
  rw [hm, pow_two, ← Int.cast_mul, Int.cast_inj] at square
  have dvd : p ∣ m := (hp.dvd_mul (square ▸ Int.dvd_refl p)).elim id id
  have : p * p ∣ p * 1 := by simpa only [square, Int.mul_one] using Int.mul_dvd_mul dvd dvd
  exact hp.not_dvd_one (Int.dvd_of_mul_dvd_mul_left (by omega) this)

theorem irrational_sqrt_two : ¬IsRational (Real.sqrt 2) :=
  irrational_sqrt_of_between 2 1 (Int.cast_ofNat 2).symm (by decide)
