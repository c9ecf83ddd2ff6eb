import LeanSide.Matrix.Invertible

/-!
# The spectral theorem

Let `μ` be the supremum of the Rayleigh quotient of a symmetric `A`. Then `μI - A` is semidefinite.
Were it invertible, its form would stay above a positive multiple of `‖x‖²`, and `μ` would not be
the least upper bound. So `μ` is an eigenvalue. The others are found in the same way, among the
vectors that are orthogonal to the eigenvectors so far.

## Main statements

* `Symmetric.exists_eigenbasis`: an orthonormal basis of eigenvectors, largest eigenvalue first.
* `Symmetric.exists_diagonalization`: `A = U Λ Uᵀ`.
* `Symmetric.posSemidef_of_eigenvalues`, `Symmetric.posDef_of_eigenvalues`.
* `Symmetric.exists_sqrt`: a symmetric semidefinite matrix has such a square root.
-/

namespace Mat

variable {n : Int} {A P : Mat n n} {μ : ℝ}

/-! ## The largest eigenvalue -/

theorem abs_inner_mul_le (A : Mat n n) (x : Mat n 1) :
    abs (inner x (A ⬝ x)) ≤ frobenius A * inner x x :=
  calc abs (inner x (A ⬝ x))
    _ ≤ norm2 x * norm2 (A ⬝ x) := abs_inner_le_norm2_mul _ _
    _ ≤ norm2 x * (frobenius A * norm2 x) :=
      mul_le_mul_of_nonneg_left (norm2_mul_le A x) (norm2_nonneg x)
    _ = frobenius A * inner x x := by rw [← norm2_sq, pow_two, mul_left_comm]

/-- The form of an invertible semidefinite matrix stays above a positive multiple of `‖x‖²`. -/
theorem Symmetric.coercive (h : Symmetric A) (nonneg : ∀ x : Mat n 1, 0 ≤ inner x (A ⬝ x))
    (invertible : Invertible A) : ∃ t, 0 < t ∧ ∀ x : Mat n 1, t * inner x x ≤ inner x (A ⬝ x) := by
  have pos : 0 < frobenius (inv A) + 1 := add_pos_of_nonneg_of_pos (frobenius_nonneg _) zero_lt_one
  obtain ⟨t, ht, unit⟩ : ∃ t, 0 < t ∧ t * (frobenius (inv A) + 1) = 1 :=
    ⟨_, inv_pos.2 pos, inv_mul_cancel₀ (ne_of_gt pos)⟩
  refine ⟨t, ht, fun x => ?_⟩
  have undo : A ⬝ (inv A ⬝ x) = x := by rw [← Mat.mul_assoc, invertible.mul_inv, Mat.one_mul]
  have square := nonneg (x - t • (inv A ⬝ x))
  simp only [Mat.mul_sub, mul_smul, undo, inner_sub, sub_inner, inner_smul, smul_inner] at square
  rw [← h.mul_inner (x := inv A ⬝ x), undo, inner_comm (A := inv A ⬝ x)] at square
  have small : inner x (inv A ⬝ x) ≤ (frobenius (inv A) + 1) * inner x x := by
    have := le_trans (le_abs_self _) (abs_inner_mul_le (inv A) x)
    have := inner_self_nonneg x
    clear nonneg square unit
    grind
  have scaled := mul_le_mul_of_nonneg_left small (le_of_lt ht)
  rw [← mul_assoc, unit, one_mul] at scaled
  have := mul_le_mul_of_nonneg_left scaled (le_of_lt ht)
  clear nonneg small scaled unit
  grind

/-- The least `μ` with `xᵀ A x ≤ μ ‖x‖²` for all `x`. -/
theorem exists_least_bound (A : Mat n n) {z : Mat n 1} (ne : z ≠ 0) :
    ∃ μ, (∀ x : Mat n 1, inner x (A ⬝ x) ≤ μ * inner x x) ∧
      ∀ ν, (∀ x : Mat n 1, inner x (A ⬝ x) ≤ ν * inner x x) → μ ≤ ν := by
  let quotient (q : ℝ) := ∃ x : Mat n 1, x ≠ 0 ∧ q = inner x (A ⬝ x) / inner x x
  have above (ν : ℝ) (h : ∀ x : Mat n 1, inner x (A ⬝ x) ≤ ν * inner x x) (q : ℝ) :
      quotient q → q ≤ ν := fun ⟨x, ne, e⟩ => e ▸ (div_le_iff₀ (inner_self_pos ne)).2 (h x)
  obtain ⟨μ, upper, least⟩ := Real.exists_lub quotient ⟨_, z, ne, rfl⟩
    ⟨_, above _ fun x => le_trans (le_abs_self _) (abs_inner_mul_le A x)⟩
  refine ⟨μ, fun x => ?_, fun ν h => least ν (above ν h)⟩
  by_cases zero : x = 0
  · simp only [zero, Mat.mul_zero, inner_zero, mul_zero, le_refl]
  · exact (div_le_iff₀ (inner_self_pos zero)).1 (upper _ ⟨x, zero, rfl⟩)

theorem Symmetric.exists_top_eigenvalue (h : Symmetric A) {z : Mat n 1} (ne : z ≠ 0) :
    ∃ μ, Eigenvalue A μ ∧ ∀ x : Mat n 1, inner x (A ⬝ x) ≤ μ * inner x x := by
  obtain ⟨μ, upper, least⟩ := exists_least_bound A ne
  refine ⟨μ, Classical.byContradiction fun none => ?_, upper⟩
  have gap (x : Mat n 1) : (μ • one n - A) ⬝ x = μ • x - A ⬝ x := by
    rw [Mat.sub_mul, smul_mul, Mat.one_mul]
  have symmetric : Symmetric (μ • one n - A) := by
    rw [Symmetric, transpose_sub, transpose_smul, transpose_one, h]
  have invertible : Invertible (μ • one n - A) := invertible_of_injective fun x zero =>
    Classical.byContradiction fun ne => none ⟨x, ne, (Mat.sub_eq_zero.1 (gap x ▸ zero)).symm⟩
  obtain ⟨t, pos, margin⟩ := symmetric.coercive
    (fun x => by rw [gap, inner_sub, inner_smul]; exact sub_nonneg.2 (upper x)) invertible
  have : μ ≤ μ - t := least _ fun x => by
    have := margin x
    rw [gap, inner_sub, inner_smul] at this
    clear upper least margin gap
    grind
  clear upper least margin gap
  grind

/-- The same within the range of a projection that commutes with `A`. Adding a large multiple of
the projection keeps the top eigenvector out of its kernel. -/
theorem Symmetric.exists_top_eigenpair_within (h : Symmetric A) (hP : Projection P) (ne : P ≠ 0)
    (commute : P ⬝ A = A ⬝ P) : ∃ μ y, Eigenpair A μ y ∧ P ⬝ y = y ∧
      ∀ x : Mat n 1, P ⬝ x = x → inner x (A ⬝ x) ≤ μ * inner x x := by
  obtain ⟨z, nonzero, inside⟩ : ∃ z : Mat n 1, z ≠ 0 ∧ P ⬝ z = z :=
    Classical.byContradiction fun none => ne <| ext_of_mul fun x =>
      Classical.byContradiction fun ne =>
        none ⟨P ⬝ x, by rwa [Mat.zero_mul] at ne, by rw [← Mat.mul_assoc, hP.idempotent]⟩
  obtain ⟨c, large⟩ : ∃ c, c = frobenius A + 1 := ⟨_, rfl⟩
  have symmetric : Symmetric (A ⬝ P + c • P) := by
    rw [Symmetric, transpose_add, transpose_mul, transpose_smul, hP.symmetric, h, commute]
  have within {x : Mat n 1} (hx : P ⬝ x = x) : (A ⬝ P + c • P) ⬝ x = A ⬝ x + c • x := by
    rw [Mat.add_mul, Mat.mul_assoc, smul_mul, hx]
  obtain ⟨μ, ⟨y, hy, eigen⟩, upper⟩ := symmetric.exists_top_eigenvalue nonzero
  have bound (x : Mat n 1) (hx : P ⬝ x = x) : inner x (A ⬝ x) + c * inner x x ≤ μ * inner x x := by
    simpa only [within hx, inner_add, inner_smul] using upper x
  have positive : μ ≠ 0 := by
    have := bound z inside
    have := (abs_le.1 (abs_inner_mul_le A z)).1
    have := inner_self_pos nonzero
    subst large
    rintro rfl
    clear upper bound within
    grind
  have fixed : P ⬝ y = y := by
    have : μ • (P ⬝ y) = μ • y := by
      rw [← mul_smul, ← eigen, ← Mat.mul_assoc, Mat.mul_add, mul_smul, ← Mat.mul_assoc, commute,
        Mat.mul_assoc (A := A), hP.idempotent]
    exact ext fun i _ j _ => mul_left_cancel₀ positive (congrArg (·.get i j) this)
  refine ⟨μ - c, y, ⟨hy, ext fun i _ j _ => ?_⟩, fixed, fun x hx => ?_⟩
  · have entry : (A ⬝ y).get i j + c * y.get i j = μ * y.get i j :=
      congrArg (·.get i j) ((within fixed).symm.trans eigen)
    rw [get_smul]
    clear upper bound within large
    grind
  · have := bound x hx
    clear upper bound within large
    grind

/-! ## Bases of eigenvectors -/

theorem Symmetric.complement_comm {a b : Int} {l : Int → ℝ} {v : Int → Mat n 1} (h : Symmetric A)
    (eigen : ∀ i, a ≤ i ∧ i ≤ b → A ⬝ v i = l i • v i) :
    complement a b v ⬝ A = A ⬝ complement a b v :=
  ext_of_mul fun x => by
    rw [Mat.mul_assoc, Mat.mul_assoc, complement_mul, complement_mul, Mat.mul_sub, Mat.mul_sum]
    refine congrArg _ (Mat.sum_congr fun i hi => ?_)
    rw [← h.mul_inner, mul_smul, eigen i hi, smul_inner, smul_smul, mul_comm]

/-- The `k` largest eigenvalues of `A`, in order, with orthonormal eigenvectors. -/
structure TopEigenpairs (A : Mat n n) (k : Int) (l : Int → ℝ) (v : Int → Mat n 1) : Prop where
  orthonormal : Orthonormal 1 k v
  eigen : ∀ i, 1 ≤ i ∧ i ≤ k → A ⬝ v i = l i • v i
  sorted : ∀ i j, 1 ≤ i ∧ i ≤ j ∧ j ≤ k → l j ≤ l i
  top : ∀ i, 1 ≤ i ∧ i ≤ k → ∀ x : Mat n 1, (∀ j, 1 ≤ j ∧ j ≤ k → inner (v j) x = 0) →
    inner x (A ⬝ x) ≤ l i * inner x x

theorem TopEigenpairs.extend {k : Int} {l v} (old : TopEigenpairs A k l v) (h : Symmetric A)
    (hk : 0 ≤ k ∧ k < n) : ∃ l v, TopEigenpairs A (k + 1) l v := by
  have room : complement 1 k v ≠ 0 := fun zero => by
    have := old.orthonormal.trace_complement (by omega) (by omega)
    rw [zero, trace_zero, eq_comm, Int.cast_eq_zero] at this
    omega
  obtain ⟨μ, y, pair, fixed, top⟩ :=
    h.exists_top_eigenpair_within old.orthonormal.projection room (h.complement_comm old.eigen)
  have new (i : Int) (hi : 1 ≤ i ∧ i ≤ k) : inner (v i) y = 0 :=
    fixed ▸ old.orthonormal.inner_complement hi
  have below (i : Int) (hi : 1 ≤ i ∧ i ≤ k) : μ ≤ l i := le_of_mul_le_mul_right
    (by simpa only [pair.2, inner_smul] using old.top i hi y new) pair.inner_self_pos
  refine ⟨fun i => if i = k + 1 then μ else l i, _, old.orthonormal.extend pair.1 new,
    fun i hi => ?_, fun i j order => ?_, fun i hi x hx => ?_⟩
  · split
    · rw [mul_smul, pair.2, smul_smul, smul_smul, mul_comm]
    · exact old.eigen i (by omega)
  · split <;> split
    · exact le_rfl
    · exact below i (by omega)
    · omega
    · exact old.sorted i j (by omega)
  · have earlier (j : Int) (hj : 1 ≤ j ∧ j ≤ k) : inner (v j) x = 0 := by
      rw [← hx j (by omega), if_neg (by omega)]
    split
    · exact top x (complement_mul_of_orthogonal earlier)
    · exact old.top i (by omega) x earlier

theorem Symmetric.exists_topEigenpairs (h : Symmetric A) (k : Int) (hk : k ≤ n) :
    ∃ l v, TopEigenpairs A k l v := by
  induction k using Int.range_induction 1 with
  | empty k e => exact ⟨fun _ => 0, fun _ => 0, fun _ _ _ => by omega, fun _ _ => by omega,
      fun _ _ _ => by omega, fun _ _ => by omega⟩
  | last k e ih =>
    obtain ⟨l, v, old⟩ := ih (by omega)
    simpa only [Int.sub_add_cancel] using old.extend h (by omega)

/-- **The spectral theorem.** -/
theorem Symmetric.exists_eigenbasis (h : Symmetric A) : ∃ (l : Int → ℝ) (v : Int → Mat n 1),
    Orthonormal 1 n v ∧ (∀ i, 1 ≤ i ∧ i ≤ n → Eigenpair A (l i) (v i)) ∧
      ∀ i j, 1 ≤ i ∧ i ≤ j ∧ j ≤ n → l j ≤ l i :=
  have ⟨l, v, all⟩ := h.exists_topEigenpairs n (by omega)
  ⟨l, v, all.orthonormal, fun i hi => ⟨all.orthonormal.ne_zero hi, all.eigen i hi⟩, all.sorted⟩

/-- **The spectral theorem**, as a factorization. -/
theorem Symmetric.exists_diagonalization (h : Symmetric A) : ∃ (l : Int → ℝ) (U : Mat n n),
    Orthogonal U ∧ A = U ⬝ diag n l ⬝ Uᵀ ∧ (∀ i, 1 ≤ i ∧ i ≤ n → Eigenpair A (l i) (column U i)) ∧
      ∀ i j, 1 ≤ i ∧ i ≤ j ∧ j ≤ n → l j ≤ l i := by
  obtain ⟨l, v, orthonormal, pairs, sorted⟩ := h.exists_eigenbasis
  have outer (d : Int → ℝ) : ofColumns n n v ⬝ diag n d ⬝ (ofColumns n n v)ᵀ =
      Mat.sum 1 n fun k => d k • (v k ⬝ (v k)ᵀ) := by
    rw [Mat.mul_assoc]
    refine ext fun i _ j _ => sum_congr fun k hk => ?_
    rw [get_diag_mul, get_smul, get_mul, sum_self]
    simp only [get_transpose, get_ofColumns, if_pos hk, mul_left_comm]
  have right : ofColumns n n v ⬝ (ofColumns n n v)ᵀ = one n := by
    have := outer fun _ => 1
    rw [← one, Mat.mul_one] at this
    simp only [this, one_smul, orthonormal.sum_outer (by omega)]
  refine ⟨l, ofColumns n n v, ⟨mul_eq_one_comm right, right⟩, ?_, fun i hi => ?_, sorted⟩
  · exact outer l ▸ orthonormal.eq_sum_outer (by omega) fun i hi => (pairs i hi).2
  · rw [column_eq_mul, ofColumns_mul_basis hi]
    exact pairs i hi

/-! ## Consequences -/

/-- **The Rayleigh bound**, from above. -/
theorem Symmetric.quadratic_le (h : Symmetric A) (bound : ∀ l, Eigenvalue A l → l ≤ μ)
    (x : Mat n 1) : inner x (A ⬝ x) ≤ μ * inner x x := by
  obtain ⟨l, v, orthonormal, pairs, _⟩ := h.exists_eigenbasis
  rw [orthonormal.quadratic (by omega) fun i hi => (pairs i hi).2,
    orthonormal.parseval (by omega) x, mul_sum]
  exact sum_le_sum fun i hi => mul_le_mul_of_nonneg_right (bound _ ⟨_, pairs i hi⟩) (sq_nonneg _)

theorem Symmetric.exists_bottom_eigenvalue (h : Symmetric A) {z : Mat n 1} (ne : z ≠ 0) :
    ∃ μ, Eigenvalue A μ ∧ ∀ x : Mat n 1, μ * inner x x ≤ inner x (A ⬝ x) := by
  obtain ⟨l, v, orthonormal, pairs, sorted⟩ := h.exists_eigenbasis
  obtain ⟨k, hk, _⟩ := vector_exists_get_ne ne
  refine ⟨l n, ⟨_, pairs n (by omega)⟩, fun x => ?_⟩
  rw [orthonormal.quadratic (by omega) fun i hi => (pairs i hi).2,
    orthonormal.parseval (by omega) x, mul_sum]
  exact sum_le_sum fun i hi => mul_le_mul_of_nonneg_right (sorted i n (by omega)) (sq_nonneg _)

/-- **The Rayleigh bound**, from below. -/
theorem Symmetric.le_quadratic (h : Symmetric A) (bound : ∀ l, Eigenvalue A l → μ ≤ l)
    (x : Mat n 1) : μ * inner x x ≤ inner x (A ⬝ x) := by
  by_cases zero : x = 0
  · simp only [zero, Mat.mul_zero, inner_zero, mul_zero, le_refl]
  obtain ⟨least, eigenvalue, lower⟩ := h.exists_bottom_eigenvalue zero
  exact le_trans (mul_le_mul_of_nonneg_right (bound _ eigenvalue) (inner_self_nonneg x)) (lower x)

theorem Symmetric.posSemidef_of_eigenvalues (h : Symmetric A)
    (nonneg : ∀ l, Eigenvalue A l → 0 ≤ l) : PosSemidef A := fun x => by
  simpa only [zero_mul, Mat.mul_assoc, inner] using h.le_quadratic nonneg x

theorem Symmetric.posDef_of_eigenvalues (h : Symmetric A) (pos : ∀ l, Eigenvalue A l → 0 < l) :
    PosDef A := fun x ne => by
  obtain ⟨least, eigenvalue, lower⟩ := h.exists_bottom_eigenvalue ne
  rw [Mat.mul_assoc]
  exact lt_of_lt_of_le (mul_pos (pos _ eigenvalue) (inner_self_pos ne)) (lower x)

theorem Symmetric.exists_sqrt (h : Symmetric A) (psd : PosSemidef A) :
    ∃ B : Mat n n, Symmetric B ∧ PosSemidef B ∧ A = B ⬝ B := by
  obtain ⟨l, v, orthonormal, pairs, _⟩ := h.exists_eigenbasis
  let B := Mat.sum 1 n fun i => Real.sqrt (l i) • (v i ⬝ (v i)ᵀ)
  have acts (x : Mat n 1) :
      B ⬝ x = Mat.sum 1 n fun i => (Real.sqrt (l i) * inner (v i) x) • v i := by
    simp only [B, Mat.sum_mul, smul_mul, outer_mul, smul_smul]
  refine ⟨B, ?_, fun x => ?_, ext_of_mul fun x => ?_⟩
  · simp only [B, Symmetric, transpose_sum, transpose_smul, transpose_mul, transpose_transpose]
  · rw [Mat.mul_assoc, ← inner, acts, inner_sum]
    refine sum_nonneg fun i _ => ?_
    rw [inner_smul, inner_comm, mul_assoc]
    exact mul_nonneg (Real.sqrt_nonneg _) (mul_self_nonneg _)
  · rw [orthonormal.eq_sum_outer (by omega) fun i hi => (pairs i hi).2, Mat.sum_mul,
      Mat.mul_assoc (A := B), acts (B ⬝ x)]
    refine Mat.sum_congr fun i hi => ?_
    rw [acts, orthonormal.coefficient hi, ← mul_assoc,
      Real.mul_self_sqrt (psd.eigenvalue_nonneg ⟨_, pairs i hi⟩), smul_mul, outer_mul, smul_smul]

end Mat
