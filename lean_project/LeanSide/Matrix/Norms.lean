import LeanSide.Matrix.Algebra
import LeanSide.Sum.Order

/-!
# Inner products and norms

The 2-norm of a vector is its Frobenius norm, so each fact about the two is proved once. They keep
separate names, because a problem about one may well allow the other.

## Main statements

* `abs_inner_le_frobenius_mul`, `abs_inner_le_norm2_mul`: the Cauchy-Schwarz inequality.
* `…_eq_zero`, `…_smul`, `…_add_le`: the three axioms of a norm, for each of the four norms.
-/

namespace Mat

open Real

variable {m n a b i : Int} {A B : Mat m n} {x y : Mat n 1} {c : ℝ}

/-! ## The inner product -/

theorem inner_eq_sum : inner A B = sum 1 m fun i => sum 1 n fun j => A.get i j * B.get i j :=
  sum_comm

theorem inner_comm : inner A B = inner B A := by simp only [inner_eq_sum, mul_comm]

theorem inner_self_eq_sum : inner A A = sum 1 m fun i => sum 1 n fun j => A.get i j ^ 2 := by
  simp only [inner_eq_sum, pow_two]

theorem inner_self_nonneg (A : Mat m n) : 0 ≤ inner A A :=
  sum_nonneg fun _ _ => sum_nonneg fun _ _ => mul_self_nonneg _

theorem inner_sq_le (A B : Mat m n) : inner A B ^ 2 ≤ inner A A * inner B B := by
  rw [inner_self_eq_sum, inner_self_eq_sum, inner_eq_sum]
  exact sum_sum_mul_sq_le_sq_mul_sq ..

/-! ## The Frobenius norm -/

theorem frobenius_eq_sqrt : frobenius A = sqrt (inner A A) := by rw [inner_self_eq_sum]; rfl
theorem frobenius_nonneg (A : Mat m n) : 0 ≤ frobenius A := sqrt_nonneg _

theorem frobenius_sq (A : Mat m n) : frobenius A ^ 2 = inner A A := by
  rw [frobenius_eq_sqrt, sq_sqrt (inner_self_nonneg A)]

theorem frobenius_transpose : frobenius Aᵀ = frobenius A := congrArg sqrt sum_comm

theorem abs_inner_le_frobenius_mul (A B : Mat m n) :
    abs (inner A B) ≤ frobenius A * frobenius B := by
  simp only [frobenius_eq_sqrt]
  exact abs_le_sqrt_mul_sqrt (inner_sq_le A B) (inner_self_nonneg A)

theorem frobenius_eq_zero (A : Mat m n) : frobenius A = 0 ↔ A = 0 := by
  have rows (i : Int) (_ : 1 ≤ i ∧ i ≤ m) : 0 ≤ sum 1 n fun j => A.get i j ^ 2 :=
    sum_nonneg fun _ _ => sq_nonneg _
  rw [frobenius, sqrt_eq_zero (sum_nonneg rows), sum_eq_zero_iff_of_nonneg rows]
  simp only [sum_eq_zero_iff_of_nonneg fun _ _ => sq_nonneg _, sq_eq_zero_iff]
  exact ⟨ext (B := 0), fun h _ _ _ _ => h ▸ rfl⟩

theorem frobenius_smul (c : ℝ) (A : Mat m n) : frobenius (c • A) = abs c * frobenius A := by
  simp only [frobenius, get_smul, mul_pow, ← mul_sum, sqrt_mul (sq_nonneg c), sqrt_sq_eq_abs]

theorem frobenius_add_le (A B : Mat m n) : frobenius (A + B) ≤ frobenius A + frobenius B := by
  refine le_of_sq_le_sq ?_ (add_nonneg (frobenius_nonneg A) (frobenius_nonneg B))
  have cross := le_trans (le_abs_self _) (abs_inner_le_frobenius_mul A B)
  calc frobenius (A + B) ^ 2
    _ = frobenius A ^ 2 + inner A B + (inner A B + frobenius B ^ 2) := by
      simp only [frobenius_sq, inner_eq_sum, get_add, ← sum_add_distrib]
      exact sum_congr fun _ _ => sum_congr fun _ _ => by clear cross; grind
    _ ≤ frobenius A ^ 2 + frobenius A * frobenius B +
        (frobenius A * frobenius B + frobenius B ^ 2) :=
      add_le_add (add_le_add le_rfl cross) (add_le_add cross le_rfl)
    _ = (frobenius A + frobenius B) ^ 2 := by clear cross; grind

/-- The triangle inequality for two terms gives it for any number. -/
theorem sum_le_of_add_le (N : Mat m n → ℝ) (zero : N 0 = 0)
    (triangle : ∀ A B, N (A + B) ≤ N A + N B) (F : Int → Mat m n) :
    N (Mat.sum a b F) ≤ sum a b fun k => N (F k) := by
  induction b using Int.range_induction a with
  | empty b e => rw [Mat.sum_empty e, sum_empty e, zero]; exact le_rfl
  | last b e ih =>
    rw [Mat.sum_last e, sum_last e]
    exact le_trans (triangle _ _) (add_le_add ih le_rfl)

theorem frobenius_sum_le (a b : Int) (F : Int → Mat m n) :
    frobenius (Mat.sum a b F) ≤ sum a b fun k => frobenius (F k) :=
  sum_le_of_add_le _ ((frobenius_eq_zero 0).2 rfl) frobenius_add_le F

theorem frobenius_mul_le {p : Int} (A : Mat m n) (B : Mat n p) :
    frobenius (A ⬝ B) ≤ frobenius A * frobenius B := by
  rw [← frobenius_transpose (A := B), frobenius, frobenius, frobenius,
    ← sqrt_mul (sum_nonneg fun _ _ => sum_nonneg fun _ _ => sq_nonneg _), sum_mul_sum]
  exact sqrt_le_sqrt (sum_le_sum fun _ _ => sum_le_sum fun _ _ => sum_mul_sq_le_sq_mul_sq ..)

/-! ## The 2-norm -/

theorem norm2_eq_frobenius : norm2 x = frobenius x := by simp only [norm2, frobenius, sum_self]
theorem norm2_eq_sqrt : norm2 x = sqrt (inner x x) := norm2_eq_frobenius.trans frobenius_eq_sqrt
theorem norm2_nonneg (x : Mat n 1) : 0 ≤ norm2 x := sqrt_nonneg _

theorem norm2_sq (x : Mat n 1) : norm2 x ^ 2 = inner x x := by
  rw [norm2_eq_frobenius, frobenius_sq]

theorem abs_inner_le_norm2_mul (x y : Mat n 1) : abs (inner x y) ≤ norm2 x * norm2 y := by
  simpa only [norm2_eq_frobenius] using abs_inner_le_frobenius_mul x y

theorem norm2_eq_zero (x : Mat n 1) : norm2 x = 0 ↔ x = 0 := by
  rw [norm2_eq_frobenius, frobenius_eq_zero]

theorem norm2_smul (c : ℝ) (x : Mat n 1) : norm2 (c • x) = abs c * norm2 x := by
  simp only [norm2_eq_frobenius, frobenius_smul]

theorem norm2_add_le (x y : Mat n 1) : norm2 (x + y) ≤ norm2 x + norm2 y := by
  simpa only [norm2_eq_frobenius] using frobenius_add_le x y

theorem norm2_sum_le (a b : Int) (v : Int → Mat n 1) :
    norm2 (Mat.sum a b v) ≤ sum a b fun k => norm2 (v k) :=
  sum_le_of_add_le _ ((norm2_eq_zero 0).2 rfl) norm2_add_le v

theorem norm2_mul_le (A : Mat m n) (x : Mat n 1) : norm2 (A ⬝ x) ≤ frobenius A * norm2 x := by
  simpa only [norm2_eq_frobenius] using frobenius_mul_le A x

theorem abs_get_le_norm2 (x : Mat n 1) (h : 1 ≤ i ∧ i ≤ n) : abs (x.get i 1) ≤ norm2 x :=
  abs_le_sqrt (single_le_sum (f := fun i => x.get i 1 ^ 2) (fun _ _ => sq_nonneg _) i h)

/-! ## The 1-norm -/

theorem norm1_nonneg (x : Mat n 1) : 0 ≤ norm1 x := sum_nonneg fun _ _ => abs_nonneg _

theorem abs_get_le_norm1 (x : Mat n 1) (h : 1 ≤ i ∧ i ≤ n) : abs (x.get i 1) ≤ norm1 x :=
  single_le_sum (f := fun i => abs (x.get i 1)) (fun _ _ => abs_nonneg _) i h

theorem norm1_eq_zero (x : Mat n 1) : norm1 x = 0 ↔ x = 0 := by
  simp only [norm1, sum_eq_zero_iff_of_nonneg fun _ _ => abs_nonneg _, abs_eq_zero]
  exact ⟨vector_ext (y := 0), fun h _ _ => h ▸ rfl⟩

theorem norm1_smul (c : ℝ) (x : Mat n 1) : norm1 (c • x) = abs c * norm1 x := by
  simp only [norm1, get_smul, abs_mul, mul_sum]

theorem norm1_add_le (x y : Mat n 1) : norm1 (x + y) ≤ norm1 x + norm1 y :=
  le_trans (sum_le_sum fun _ _ => abs_add_le _ _) (le_of_eq sum_add_distrib)

theorem norm1_sum_le (a b : Int) (v : Int → Mat n 1) :
    norm1 (Mat.sum a b v) ≤ sum a b fun k => norm1 (v k) :=
  sum_le_of_add_le _ ((norm1_eq_zero 0).2 rfl) norm1_add_le v

/-! ## The ∞-norm -/

theorem normInf_nonneg (x : Mat n 1) : 0 ≤ normInf x := maximum_nonneg fun _ _ => abs_nonneg _

theorem abs_get_le_normInf (x : Mat n 1) (h : 1 ≤ i ∧ i ≤ n) : abs (x.get i 1) ≤ normInf x :=
  le_maximum (fun i => abs (x.get i 1)) i h

theorem exists_eq_normInf (x : Mat n 1) (h : 1 ≤ n) :
    ∃ k, (1 ≤ k ∧ k ≤ n) ∧ normInf x = abs (x.get k 1) := exists_eq_maximum _ h

theorem normInf_le (hc : 0 ≤ c) (h : ∀ i, 1 ≤ i ∧ i ≤ n → abs (x.get i 1) ≤ c) : normInf x ≤ c :=
  if e : n < 1 then by rwa [normInf, maximum_empty e] else maximum_le (by omega) h

theorem normInf_eq_zero (x : Mat n 1) : normInf x = 0 ↔ x = 0 :=
  ⟨fun h => vector_ext fun _ hi =>
      abs_eq_zero.1 (le_antisymm (h ▸ abs_get_le_normInf x hi) (abs_nonneg _)),
    fun h => le_antisymm (normInf_le le_rfl fun _ _ => h ▸ le_of_eq abs_zero) (normInf_nonneg x)⟩

theorem normInf_smul (c : ℝ) (x : Mat n 1) : normInf (c • x) = abs c * normInf x := by
  by_cases e : n < 1
  · simp only [normInf, maximum_empty e, mul_zero]
  obtain ⟨k, hk, attained⟩ := exists_eq_normInf x (by omega)
  refine le_antisymm (maximum_le (by omega) fun i hi => ?_) ?_
  · rw [get_smul, abs_mul]
    exact mul_le_mul_of_nonneg_left (abs_get_le_normInf x hi) (abs_nonneg c)
  · rw [attained, ← abs_mul]
    exact abs_get_le_normInf (c • x) hk

theorem normInf_add_le (x y : Mat n 1) : normInf (x + y) ≤ normInf x + normInf y :=
  normInf_le (add_nonneg (normInf_nonneg x) (normInf_nonneg y)) fun _ hi =>
    le_trans (abs_add_le _ _) (add_le_add (abs_get_le_normInf x hi) (abs_get_le_normInf y hi))

theorem normInf_sum_le (a b : Int) (v : Int → Mat n 1) :
    normInf (Mat.sum a b v) ≤ sum a b fun k => normInf (v k) :=
  sum_le_of_add_le _ ((normInf_eq_zero 0).2 rfl) normInf_add_le v

end Mat
