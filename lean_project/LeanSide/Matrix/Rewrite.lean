import LeanSide.Matrix.Properties

/-!
# The steps of a normal form

The prover brings sums and matrix expressions into normal form outside Lean, and hands over a proof
made of these steps and of the library's equations. All terms are implicit: Lean reads them off the
left-hand side, which keeps such proofs short and quick to check.
-/

namespace Rewrite

open Mat

variable {a a' b b' c : ℝ} {m n l lo hi i j : Int} {f g : Int → ℝ} {A A' B B' : Mat m n}
  {C C' : Mat n l} {S S' : Mat n n}

/-! ## Rewriting the arguments of an operation -/

protected theorem add (h : a = a') (k : b = b') : a + b = a' + b' := h ▸ k ▸ rfl
protected theorem sub (h : a = a') (k : b = b') : a - b = a' - b' := h ▸ k ▸ rfl
protected theorem mul (h : a = a') (k : b = b') : a * b = a' * b' := h ▸ k ▸ rfl
protected theorem div (h : a = a') (k : b = b') : a / b = a' / b' := h ▸ k ▸ rfl
protected theorem max (h : a = a') (k : b = b') : max a b = max a' b' := h ▸ k ▸ rfl
protected theorem min (h : a = a') (k : b = b') : min a b = min a' b' := h ▸ k ▸ rfl
protected theorem neg (h : a = a') : -a = -a' := h ▸ rfl
protected theorem pow {k : Nat} (h : a = a') : a ^ k = a' ^ k := h ▸ rfl
protected theorem zpow (h : a = a') : Real.zpow a i = Real.zpow a' i := h ▸ rfl
protected theorem abs (h : a = a') : abs a = abs a' := h ▸ rfl
protected theorem sqrt (h : a = a') : Real.sqrt a = Real.sqrt a' := h ▸ rfl
protected theorem matadd (h : A = A') (k : B = B') : A + B = A' + B' := h ▸ k ▸ rfl
protected theorem matmul (h : A = A') (k : C = C') : A ⬝ C = A' ⬝ C' := h ▸ k ▸ rfl
protected theorem smul (h : A = A') : c • A = c • A' := h ▸ rfl
protected theorem transpose (h : A = A') : Aᵀ = A'ᵀ := h ▸ rfl
protected theorem inverse (h : S = S') : inv S = inv S' := h ▸ rfl
protected theorem trace (h : S = S') : trace S = trace S' := h ▸ rfl
protected theorem entry (h : A = A') : A.get i j = A'.get i j := h ▸ rfl

/-! ## Rewriting both sides of a relation -/

protected theorem eq (r : a = b) (h : a = a') (k : b = b') : a' = b' := h ▸ k ▸ r
protected theorem le (r : a ≤ b) (h : a = a') (k : b = b') : a' ≤ b' := h ▸ k ▸ r
protected theorem lt (r : a < b) (h : a = a') (k : b = b') : a' < b' := h ▸ k ▸ r

/-- An equation, solved for a term that occurs in it with the coefficient `1 / c`. -/
theorem solved (c : ℝ) (h : b = b') (k : a = a' + c * (b - b')) : a = a' := by
  rw [k, h, sub_self, mul_zero, add_zero]

/-! ## Indicators: `if p then 1 else 0`

Decidability is implicit, not an instance, so that it too is read off the term. -/

section

variable {p q r : Prop} {dp : Decidable p} {dq : Decidable q}

theorem ite_pos (h : p) : (if p then a else b) = a := if_pos h
theorem ite_neg (h : ¬p) : (if p then a else b) = b := if_neg h

theorem ite_split :
    (if p then a else b) = (if p then 1 else 0) * a + (1 - if p then 1 else 0) * b := by grind

theorem ite_zero : (if p then a else 0) = (if p then 1 else 0) * a := by grind

theorem indicator_sq : (if p then (1 : ℝ) else 0) ^ 2 = if p then 1 else 0 := by grind

theorem ite_iff (q : Prop) [Decidable q] (h : p ↔ q) :
    (if p then a else b) = if q then a else b := by grind

theorem indicator_not (q : Prop) [Decidable q] (h : p ↔ ¬q) :
    (if p then (1 : ℝ) else 0) = 1 - if q then 1 else 0 := by grind

theorem indicator_and (q r : Prop) [Decidable q] [Decidable r] (h : p ↔ q ∧ r) :
    (if p then (1 : ℝ) else 0) = (if q then 1 else 0) * if r then 1 else 0 := by grind

theorem indicator_or (q r : Prop) [Decidable q] [Decidable r] (h : p ↔ q ∨ r) :
    (if p then (1 : ℝ) else 0) =
      (if q then 1 else 0) + (1 - if q then 1 else 0) * if r then 1 else 0 := by grind

theorem indicator_cases (q r : Prop) [Decidable q] [Decidable r] (h : (p ↔ q ∨ r) ∧ ¬(q ∧ r)) :
    (if p then (1 : ℝ) else 0) = (if q then 1 else 0) + if r then 1 else 0 := by grind

theorem guarded_eq (h : p → a = b) : (if p then a else 0) = if p then b else 0 := by grind
theorem guarded_le (h : p → a ≤ b) : (if p then a else 0) ≤ if p then b else 0 := by grind
theorem ite_nonneg (h : 0 ≤ a) (k : 0 ≤ b) : 0 ≤ if p then a else b := by grind

end

/-! ## Sums -/

theorem sum_single (h : hi = lo) : sum lo hi f = f lo := h ▸ sum_self
theorem maximum_single (h : hi = lo) : maximum lo hi f = f lo := h ▸ maximum_self _ _

theorem prod_single (h : hi = lo) : prod lo hi f = f lo := by
  rw [prod_last (by omega), prod_empty (by omega), one_mul, h]

theorem sum_scaled (h : sum lo hi f = a) : sum lo hi (fun i => c * f i) = c * a := h ▸ mul_sum.symm

theorem sum_added (h : sum lo hi f = a) (k : sum lo hi g = b) :
    sum lo hi (fun i => f i + g i) = a + b := h ▸ k ▸ sum_add_distrib

theorem sum_one (h : lo ≤ hi + 1) : sum lo hi (fun _ => 1) = ((hi + 1 - lo : Int) : ℝ) :=
  (sum_const h).trans (mul_one _)

/-- A Kronecker delta leaves one term of a sum. -/
theorem sum_delta {p : Int → Prop} {dp : ∀ i, Decidable (p i)} (k : Int) (h : ∀ i, p i ↔ i = k) :
    sum lo hi (fun i => (if p i then 1 else 0) * f i) = if lo ≤ k ∧ k ≤ hi then f k else 0 :=
  (sum_congr fun i _ => by have := h i; clear h; grind).trans sum_ite_eq

/-! ## Inverses -/

theorem inv_flip : inv S = (inv Sᵀ)ᵀ := congrArg transpose inv_transpose.symm

theorem inv_symmetric (h : Sᵀ = S) : (inv S)ᵀ = inv S := by rw [← inv_transpose, h]

/-! ## Matrices that are given by their columns or their diagonal -/

theorem ofColumns_eq_sum {v : Int → Mat m 1} :
    ofColumns m n v = Mat.sum 1 n fun k => v k ⬝ (basis n k)ᵀ :=
  ext fun i _ j hj => by
    simp only [get_sum, get_mul, sum_self, get_transpose]
    rw [sum_eq_single j hj fun k _ _ => by rw [get_basis, if_neg (by omega), mul_zero],
      get_basis, if_pos (by omega), mul_one, get_ofColumns, if_pos hj]

theorem diag_eq_sum : diag n f = Mat.sum 1 n fun k => f k • (basis n k ⬝ (basis n k)ᵀ) := by
  simp only [← smul_mul, ← ofColumns_eq_sum]
  exact ext fun i _ j _ => by rw [get_ofColumns, get_smul, get_diag, get_basis]; grind

theorem sum_basis (n : Int) : (Mat.sum 1 n fun k => basis n k ⬝ (basis n k)ᵀ) = one n := by
  simp only [one, diag_eq_sum, one_smul]

theorem diagonal_of_ranges (h : ∀ i, 1 ≤ i ∧ i ≤ m → ∀ j, 1 ≤ j ∧ j ≤ n → i ≠ j → A.get i j = 0) :
    Diagonal A := fun i j ne =>
  if e : (1 ≤ i ∧ i ≤ m) ∧ 1 ≤ j ∧ j ≤ n then h i e.1 j e.2 ne else A.get_eq_zero i j e

/-! ## Squares and signs -/

theorem norm2_squared {x : Mat n 1} (h : norm2 x = a) : inner x x = a ^ 2 := h ▸ (norm2_sq x).symm

theorem norm2_square {x : Mat n 1} (h : norm2 x ^ 2 = a) : inner x x = a := norm2_sq x ▸ h

theorem zpow_succ (j : Int) (h : 0 ≤ j ∧ j + 1 = i) : Real.zpow a i = Real.zpow a j * a :=
  h.2 ▸ Real.zpow_add_one a h.1

theorem even_pow_nonneg {k : Nat} (half : Nat) (h : k = half * 2) : 0 ≤ a ^ k :=
  h ▸ pow_mul a half 2 ▸ sq_nonneg _

theorem mul_nonneg_of_eq (h : a = b) : 0 ≤ a * b := h ▸ mul_self_nonneg a

end Rewrite
