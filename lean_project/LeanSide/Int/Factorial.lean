import LeanSide.Int.Gcd

/-!
# Factorials and binomial coefficients

Binomial coefficients are defined by Pascal's rule; `choose_mul_factorial_mul_factorial` is the
formula `n! / (k! (n - k)!)`.
-/

namespace Int

variable {k m n : Int}

theorem factorial_zero : factorial 0 = 1 := rfl

theorem factorial_add_one (hn : 0 ≤ n) : factorial (n + 1) = (n + 1) * factorial n := by
  obtain ⟨k, rfl⟩ := eq_ofNat_of_zero_le hn
  rfl

theorem factorial_pos (n : Int) : 0 < factorial n := by
  unfold factorial
  induction n.toNat with
  | zero => decide
  | succ k ih => exact Int.mul_pos (by omega) ih

theorem factorial_dvd_factorial (hm : 0 ≤ m) (h : m ≤ n) : factorial m ∣ factorial n := by
  refine le_induction m (factorial m ∣ factorial ·) (Int.dvd_refl _) (fun k hk ih => ?_) n h
  exact factorial_add_one (n := k) (by omega) ▸ dvd_mul_of_dvd_right ih

theorem factorial_le (hm : 0 ≤ m) (h : m ≤ n) : factorial m ≤ factorial n :=
  le_of_dvd (factorial_pos n) (factorial_dvd_factorial hm h)

theorem dvd_factorial (hk : 0 < k) (h : k ≤ n) : k ∣ factorial n := by
  refine Int.dvd_trans ⟨factorial (k - 1), ?_⟩ (factorial_dvd_factorial (m := k) (by omega) h)
  simpa using factorial_add_one (n := k - 1) (by omega)

theorem self_le_factorial (n : Int) : n ≤ factorial n := by
  have positive := factorial_pos n
  by_cases hn : 0 < n
  · exact le_of_dvd positive (dvd_factorial hn (Int.le_refl n))
  · omega

/-- Euclid's theorem: there are infinitely many primes. -/
theorem exists_infinite_primes (n : Int) : ∃ p, Prime p ∧ n < p := by
  obtain ⟨p, hp, dvd⟩ :=
    exists_prime_and_dvd (n := factorial n + 1) (by have := factorial_pos n; omega)
  refine ⟨p, hp, Int.not_le.1 fun le => hp.not_dvd_one ?_⟩
  exact (Int.dvd_add_right (dvd_factorial (by have := hp.1; omega) le)).1 dvd

/-! ## Binomial coefficients -/

/-- Pascal's rule. -/
theorem choose_add_one (hn : 0 ≤ n) (k : Int) :
    choose (n + 1) k = choose n (k - 1) + choose n k := by
  obtain ⟨m, rfl⟩ := eq_ofNat_of_zero_le hn
  rfl

theorem choose_zero_left (k : Int) : choose 0 k = if k = 0 then 1 else 0 := rfl

theorem choose_eq_zero (hn : 0 ≤ n) (h : k < 0 ∨ n < k) : choose n k = 0 := by
  refine le_induction 0 (fun n => ∀ k, k < 0 ∨ n < k → choose n k = 0) ?_ ?_ n hn k h
  · intro k h
    rw [choose_zero_left]; omega
  · intro n hn ih k h
    rw [choose_add_one hn, ih _ (by omega), ih _ (by omega)]; rfl

theorem choose_zero_right (hn : 0 ≤ n) : choose n 0 = 1 := by
  refine le_induction 0 (choose · 0 = 1) rfl (fun n hn ih => ?_) n hn
  rw [choose_add_one hn, choose_eq_zero hn (by omega), ih]; rfl

theorem choose_self (hn : 0 ≤ n) : choose n n = 1 := by
  refine le_induction 0 (fun n => choose n n = 1) rfl (fun n hn ih => ?_) n hn
  rw [choose_add_one hn, Int.add_sub_cancel, ih, choose_eq_zero hn (by omega)]; rfl

theorem choose_mul_factorial_mul_factorial (hk : 0 ≤ k) (h : k ≤ n) :
    choose n k * factorial k * factorial (n - k) = factorial n := by
  refine le_induction 0 (fun n => ∀ k, 0 ≤ k → k ≤ n →
    choose n k * factorial k * factorial (n - k) = factorial n) ?_ ?_ n (by omega) k hk h
  · intro k _ _
    obtain rfl : k = 0 := by omega
    rfl
  · intro n hn ih k _ _
    obtain rfl | rfl | inside : k = 0 ∨ k = n + 1 ∨ 0 < k ∧ k ≤ n := by omega
    · simp [choose_zero_right (n := n + 1) (by omega), factorial_zero]
    · simp [choose_self (n := n + 1) (by omega), factorial_zero]
    · have left := ih (k - 1) (by omega) (by omega)
      have right := ih k (by omega) (by omega)
      have lower := factorial_add_one (n := k - 1) (by omega)
      have upper := factorial_add_one (n := n - k) (by omega)
      rw [show n - (k - 1) = n + 1 - k by omega] at left
      rw [show n - k + 1 = n + 1 - k by omega] at upper
      rw [Int.sub_add_cancel] at lower
      rw [choose_add_one hn, factorial_add_one hn]
      grind

theorem choose_pos (hk : 0 ≤ k) (h : k ≤ n) : 0 < choose n k := by
  have positive := choose_mul_factorial_mul_factorial hk h ▸ factorial_pos n
  exact Int.pos_of_mul_pos_left (Int.pos_of_mul_pos_left positive (factorial_pos _))
    (factorial_pos k)

theorem choose_symm (hk : 0 ≤ k) (h : k ≤ n) : choose n (n - k) = choose n k := by
  have left := choose_mul_factorial_mul_factorial (k := n - k) (n := n) (by omega) (by omega)
  have right := choose_mul_factorial_mul_factorial hk h
  rw [Int.sub_sub_self] at left
  refine Int.eq_of_mul_eq_mul_right
    (Int.ne_of_gt (Int.mul_pos (factorial_pos k) (factorial_pos (n - k)))) ?_
  grind

theorem choose_one_right (hn : 0 ≤ n) : choose n 1 = n := by
  refine le_induction 0 (fun n => choose n 1 = n) rfl (fun n hn ih => ?_) n hn
  rw [choose_add_one hn, Int.sub_self, choose_zero_right hn, ih, Int.add_comm]

theorem two_mul_choose_two (hn : 0 ≤ n) : 2 * choose n 2 = n * (n - 1) := by
  refine le_induction 0 (fun n => 2 * choose n 2 = n * (n - 1)) rfl (fun n hn ih => ?_) n hn
  rw [choose_add_one hn, show (2 : Int) - 1 = 1 from rfl, choose_one_right hn]
  grind

end Int
