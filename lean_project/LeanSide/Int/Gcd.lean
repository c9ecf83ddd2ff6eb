import LeanSide.Int.Divisibility
import LeanSide.Int.Induction

/-!
# Greatest common divisors and primes

Bézout's identity comes from the Euclidean algorithm, and Euclid's lemma from Bézout's identity.
-/

namespace Int

variable {a b c d n p : Int}

theorem igcd_nonneg (a b : Int) : 0 ≤ igcd a b := natCast_nonneg _

theorem igcd_dvd_left (a b : Int) : igcd a b ∣ a := gcd_dvd_left a b

theorem igcd_dvd_right (a b : Int) : igcd a b ∣ b := gcd_dvd_right a b

theorem dvd_igcd (ha : d ∣ a) (hb : d ∣ b) : d ∣ igcd a b := dvd_coe_gcd ha hb

theorem igcd_comm (a b : Int) : igcd a b = igcd b a := congrArg Nat.cast (gcd_comm a b)

theorem igcd_eq_zero_iff : igcd a b = 0 ↔ a = 0 ∧ b = 0 := by
  rw [← gcd_eq_zero_iff, igcd]; omega

/-- The step of the Euclidean algorithm. -/
theorem igcd_emod (a b : Int) : igcd (a % b) b = igcd a b := by
  rw [igcd, emod_def, gcd_sub_mul_left_left, igcd]

/-- Bézout's identity. -/
theorem exists_bezout (a b : Int) : ∃ x y, igcd a b = a * x + b * y := by
  by_cases hb : b = 0
  · exact ⟨a.sign, 0, by simp [hb, igcd]⟩
  · obtain ⟨x, y, h⟩ := exists_bezout b (a % b)
    refine ⟨y, x - a / b * y, ?_⟩
    rw [← igcd_emod, igcd_comm, h, emod_def]
    grind
termination_by b.natAbs
decreasing_by have := emod_nonneg a hb; have := emod_lt a hb; omega

/-- A divisor of `b * c` that is coprime to `b` divides `c`. -/
theorem dvd_of_dvd_mul_of_igcd_one (h : a ∣ b * c) (coprime : igcd a b = 1) : a ∣ c := by
  obtain ⟨x, y, bezout⟩ := exists_bezout a b
  obtain ⟨k, hk⟩ := h
  exact ⟨x * c + y * k, by rw [coprime] at bezout; grind⟩

theorem ilcm_nonneg (a b : Int) : 0 ≤ ilcm a b := natCast_nonneg _

theorem dvd_ilcm_left (a b : Int) : a ∣ ilcm a b := dvd_lcm_left a b

theorem dvd_ilcm_right (a b : Int) : b ∣ ilcm a b := dvd_lcm_right a b

theorem ilcm_dvd (ha : a ∣ c) (hb : b ∣ c) : ilcm a b ∣ c := coe_lcm_dvd ha hb

theorem igcd_mul_ilcm (a b : Int) : igcd a b * ilcm a b = Int.abs (a * b) := by
  rw [igcd, ilcm, ← Int.natCast_mul, gcd_mul_lcm, abs_eq_natAbs, natAbs_mul]

/-! ## Primes -/

theorem Prime.two_le (hp : Prime p) : 2 ≤ p := hp.1

theorem Prime.eq_of_dvd (hp : Prime p) (h : d ∣ p) : d = 1 ∨ d = p ∨ d = -1 ∨ d = -p := by
  have positive := hp.2 d
  have negative := hp.2 (-d)
  have : d ≠ 0 := fun zero => by have := hp.1; have := Int.zero_dvd.1 (zero ▸ h); omega
  simp only [Int.neg_dvd, h, forall_const] at positive negative
  omega

theorem Prime.igcd_eq_one_or_dvd (hp : Prime p) (a : Int) : igcd p a = 1 ∨ p ∣ a := by
  have : igcd p a = 1 ∨ igcd p a = p := by
    have := hp.eq_of_dvd (igcd_dvd_left p a); have := igcd_nonneg p a; have := hp.1; omega
  exact this.imp_right fun (h : igcd p a = p) => h ▸ igcd_dvd_right p a

theorem Prime.dvd_or_exists_bezout (hp : Prime p) (a : Int) : p ∣ a ∨ ∃ x y, 1 = p * x + a * y :=
  (hp.igcd_eq_one_or_dvd a).symm.imp_right fun (h : igcd p a = 1) => h ▸ exists_bezout p a

/-- Euclid's lemma. -/
theorem Prime.dvd_mul (hp : Prime p) (h : p ∣ a * b) : p ∣ a ∨ p ∣ b :=
  (hp.igcd_eq_one_or_dvd a).symm.imp_right (dvd_of_dvd_mul_of_igcd_one h)

theorem Prime.not_dvd_one (hp : Prime p) : ¬p ∣ 1 := fun h => by
  have := le_of_dvd (by decide) h; have := hp.1; omega

theorem Prime.dvd_of_dvd_pow (hp : Prime p) {k : Nat} (h : p ∣ a ^ k) : p ∣ a := by
  induction k with
  | zero => exact absurd (Int.pow_zero a ▸ h) hp.not_dvd_one
  | succ k ih => exact (hp.dvd_mul (Int.pow_succ a k ▸ h)).elim ih id

theorem Prime.dvd_of_dvd_ipow (hp : Prime p) (h : p ∣ ipow a n) : p ∣ a := hp.dvd_of_dvd_pow h

/-- An integer from 2 upwards that is not prime is a product of two smaller ones. -/
theorem exists_mul_of_not_prime (hn : 2 ≤ n) (h : ¬Prime n) :
    ∃ a b, n = a * b ∧ 1 < a ∧ a < n ∧ 1 < b ∧ b < n := by
  simp only [Prime_def, hn, true_and, Classical.not_forall] at h
  obtain ⟨a, ha, ⟨b, rfl⟩, proper⟩ := h
  have hb : 0 < b := Int.pos_of_mul_pos_right (a := a) (by omega) (by omega)
  have : b ≠ 1 := fun one => by simp [one] at proper
  have : a * 2 ≤ a * b := Int.mul_le_mul_of_nonneg_left (by omega) (by omega)
  have : 2 * b ≤ a * b := Int.mul_le_mul_of_nonneg_right (by omega) (by omega)
  exact ⟨a, b, rfl, by omega⟩

theorem exists_prime_and_dvd (hn : 2 ≤ n) : ∃ p, Prime p ∧ p ∣ n := by
  refine strong_induction 2 (fun n => ∃ p, Prime p ∧ p ∣ n) (fun k hk ih => ?_) n hn
  by_cases prime : Prime k
  · exact ⟨k, prime, Int.dvd_refl k⟩
  · obtain ⟨a, b, rfl, _⟩ := exists_mul_of_not_prime hk prime
    obtain ⟨p, hp, dvd⟩ := ih a (by omega)
    exact ⟨p, hp, dvd_mul_of_dvd_left dvd⟩

/-- Trial division: for numerals, `decide` settles the hypothesis. -/
theorem prime_of_trial (bound : Nat)
    (h : 2 ≤ p ∧ p < bound * bound ∧ (List.range' 2 (bound - 2)).all (p % · ≠ 0)) : Prime p := by
  refine Classical.byContradiction fun composite => ?_
  obtain ⟨a, b, rfl, _⟩ := exists_mul_of_not_prime h.1 composite
  have large (d : Int) (hd : 1 < d) (dvd : d ∣ a * b) : bound ≤ d := Int.not_lt.1 fun lt => by
    have := List.all_eq_true.1 h.2.2 d.toNat (by rw [List.mem_range'_1]; omega)
    rw [toNat_of_nonneg (by omega), emod_eq_zero_of_dvd dvd] at this
    simp at this
  have := Int.mul_le_mul (large a (by omega) (Int.dvd_mul_right a b))
    (large b (by omega) (Int.dvd_mul_left a b)) (by omega) (by omega)
  omega

end Int
