import LeanSide.Sum.Defs

/-!
# Vectors and matrices

`Mat m n` is the type of real `m × n` matrices. Rows and columns are numbered from `1`, and an
entry outside the bounds is `0`, so most laws about entries need no side condition. A vector is an
`n × 1` matrix, and the number that a `1 × 1` matrix such as `xᵀ A x` stands for is its trace.

Each notion that is defined by a formula comes with a lemma `…_def` that unfolds it.
-/

noncomputable section

/-- A real matrix with `m` rows and `n` columns. -/
structure Mat (m n : Int) where
  /-- The entry in a given row and column. -/
  get : Int → Int → ℝ
  get_eq_zero : ∀ i j, ¬((1 ≤ i ∧ i ≤ m) ∧ 1 ≤ j ∧ j ≤ n) → get i j = 0

namespace Mat

variable {m n p : Int}

/-! ## Building matrices -/

/-- The matrix whose entry in row `i` and column `j` is `f i j`. -/
def of (m n : Int) (f : Int → Int → ℝ) : Mat m n :=
  ⟨fun i j => if (1 ≤ i ∧ i ≤ m) ∧ 1 ≤ j ∧ j ≤ n then f i j else 0, fun _ _ h => if_neg h⟩

/-- The diagonal matrix with entries `d 1, …, d n`. -/
def diag (n : Int) (d : Int → ℝ) : Mat n n := of n n fun i j => if i = j then d i else 0

/-- The identity matrix. -/
def one (n : Int) : Mat n n := diag n fun _ => 1

/-- The standard basis vector `eₖ`. -/
def basis (n k : Int) : Mat n 1 := of n 1 fun i _ => if i = k then 1 else 0

/-- The vector whose entries are all `1`. -/
def ones (n : Int) : Mat n 1 := of n 1 fun _ _ => 1

/-- Column `j` of a matrix. -/
def column (A : Mat m n) (j : Int) : Mat m 1 := of m 1 fun i _ => A.get i j

/-- Row `i` of a matrix, as a `1 × n` matrix. -/
def row (A : Mat m n) (i : Int) : Mat 1 n := of 1 n fun _ j => A.get i j

/-- The matrix with columns `v 1, …, v n`. -/
def ofColumns (m n : Int) (v : Int → Mat m 1) : Mat m n := of m n fun i j => (v j).get i 1

/-! ## Operations -/

instance : OfNat (Mat m n) 0 := ⟨⟨fun _ _ => 0, fun _ _ _ => rfl⟩⟩
instance : Inhabited (Mat m n) := ⟨0⟩

instance : Add (Mat m n) where
  add A B := ⟨fun i j => A.get i j + B.get i j, fun i j h => by simp [get_eq_zero _ i j h]⟩

instance : Sub (Mat m n) where
  sub A B := ⟨fun i j => A.get i j - B.get i j, fun i j h => by simp [get_eq_zero _ i j h]⟩

instance : Neg (Mat m n) where
  neg A := ⟨fun i j => -A.get i j, fun i j h => by simp [get_eq_zero _ i j h]⟩

instance : SMul ℝ (Mat m n) where
  smul c A := ⟨fun i j => c * A.get i j, fun i j h => by simp [get_eq_zero _ i j h]⟩

/-- The matrix product. -/
def mul (A : Mat m n) (B : Mat n p) : Mat m p where
  get i j := sum 1 n fun k => A.get i k * B.get k j
  get_eq_zero i j h := sum_eq_zero fun k _ => mul_eq_zero.2 <|
    if hi : 1 ≤ i ∧ i ≤ m then .inr (B.get_eq_zero k j (by omega))
    else .inl (A.get_eq_zero i k (by omega))

/-- The transpose. -/
def transpose (A : Mat m n) : Mat n m :=
  ⟨fun i j => A.get j i, fun i j h => A.get_eq_zero j i (mt And.symm h)⟩

@[inherit_doc] scoped infixl:70 " ⬝ " => Mat.mul
@[inherit_doc] scoped postfix:max "ᵀ" => Mat.transpose

/-- `A a + ⋯ + A b`, or the zero matrix if the range is empty. -/
protected def sum (a b : Int) (A : Int → Mat m n) : Mat m n where
  get i j := sum a b fun k => (A k).get i j
  get_eq_zero i j h := sum_eq_zero fun k _ => (A k).get_eq_zero i j h

/-- The sum of the diagonal entries. -/
def trace (A : Mat n n) : ℝ := sum 1 n fun i => A.get i i

/-- The dot product of vectors, and the Frobenius inner product of matrices. -/
def inner (A B : Mat m n) : ℝ := trace (Aᵀ ⬝ B)

/-- `A` has a two-sided inverse. -/
def Invertible (A : Mat n n) : Prop := ∃ B, A ⬝ B = one n ∧ B ⬝ A = one n

open Classical in
/-- The inverse of `A`, or the zero matrix if there is none. -/
def inv (A : Mat n n) : Mat n n := if h : Invertible A then h.choose else 0

/-- The product of `k` copies of `A`, or of `-k` copies of its inverse if `k` is negative. -/
def pow (A : Mat n n) (k : Int) : Mat n n :=
  Nat.repeat (· ⬝ if 0 ≤ k then A else inv A) k.natAbs (one n)

/-! ## Norms -/

/-- The sum of the absolute values of the entries. -/
def norm1 (x : Mat n 1) : ℝ := sum 1 n fun i => abs (x.get i 1)

/-- The Euclidean length. -/
def norm2 (x : Mat n 1) : ℝ := Real.sqrt (sum 1 n fun i => x.get i 1 ^ 2)

/-- The largest absolute value of an entry. -/
def normInf (x : Mat n 1) : ℝ := maximum 1 n fun i => abs (x.get i 1)

/-- The root of the sum of the squares of all entries. -/
def frobenius (A : Mat m n) : ℝ := Real.sqrt (sum 1 m fun i => sum 1 n fun j => A.get i j ^ 2)

/-! ## Properties -/

/-- `A` is its own transpose. -/
def Symmetric (A : Mat n n) : Prop := Aᵀ = A

/-- The quadratic form of `A` is never negative. Symmetry is not part of this. -/
def PosSemidef (A : Mat n n) : Prop := ∀ x : Mat n 1, 0 ≤ trace (xᵀ ⬝ A ⬝ x)

/-- The quadratic form of `A` is positive away from `0`. Symmetry is not part of this. -/
def PosDef (A : Mat n n) : Prop := ∀ x : Mat n 1, x ≠ 0 → 0 < trace (xᵀ ⬝ A ⬝ x)

/-- The transpose of `Q` is its inverse. -/
def Orthogonal (Q : Mat n n) : Prop := Qᵀ ⬝ Q = one n ∧ Q ⬝ Qᵀ = one n

/-- The entries off the diagonal are `0`. -/
def Diagonal (A : Mat m n) : Prop := ∀ i j, i ≠ j → A.get i j = 0

/-- `v` is an eigenvector of `A` with eigenvalue `l`. -/
def Eigenpair (A : Mat n n) (l : ℝ) (v : Mat n 1) : Prop := v ≠ 0 ∧ A ⬝ v = l • v

/-- `l` is a real eigenvalue of `A`. -/
def Eigenvalue (A : Mat n n) (l : ℝ) : Prop := ∃ v, Eigenpair A l v

/-- `v a, …, v b` have length `1` and are orthogonal to one another. -/
def Orthonormal (a b : Int) (v : Int → Mat m n) : Prop :=
  ∀ i j, a ≤ i ∧ i ≤ b → a ≤ j ∧ j ≤ b → inner (v i) (v j) = if i = j then 1 else 0

/-! ## Unfolding -/

theorem trace_def (A : Mat n n) : trace A = sum 1 n fun i => A.get i i := rfl
theorem inner_def (A B : Mat m n) : inner A B = trace (Aᵀ ⬝ B) := rfl
theorem norm1_def (x : Mat n 1) : norm1 x = sum 1 n fun i => abs (x.get i 1) := rfl
theorem norm2_def (x : Mat n 1) : norm2 x = Real.sqrt (sum 1 n fun i => x.get i 1 ^ 2) := rfl
theorem normInf_def (x : Mat n 1) : normInf x = maximum 1 n fun i => abs (x.get i 1) := rfl

theorem frobenius_def (A : Mat m n) :
    frobenius A = Real.sqrt (sum 1 m fun i => sum 1 n fun j => A.get i j ^ 2) := rfl

theorem Invertible_def (A : Mat n n) : Invertible A ↔ ∃ B, A ⬝ B = one n ∧ B ⬝ A = one n := .rfl
theorem Symmetric_def (A : Mat n n) : Symmetric A ↔ Aᵀ = A := .rfl
theorem PosSemidef_def (A : Mat n n) : PosSemidef A ↔ ∀ x : Mat n 1, 0 ≤ trace (xᵀ ⬝ A ⬝ x) := .rfl

theorem PosDef_def (A : Mat n n) : PosDef A ↔ ∀ x : Mat n 1, x ≠ 0 → 0 < trace (xᵀ ⬝ A ⬝ x) := .rfl

theorem Orthogonal_def (Q : Mat n n) : Orthogonal Q ↔ Qᵀ ⬝ Q = one n ∧ Q ⬝ Qᵀ = one n := .rfl
theorem Diagonal_def (A : Mat m n) : Diagonal A ↔ ∀ i j, i ≠ j → A.get i j = 0 := .rfl

theorem Eigenpair_def (A : Mat n n) (l : ℝ) (v : Mat n 1) :
    Eigenpair A l v ↔ v ≠ 0 ∧ A ⬝ v = l • v := .rfl

theorem Eigenvalue_def (A : Mat n n) (l : ℝ) : Eigenvalue A l ↔ ∃ v, Eigenpair A l v := .rfl

theorem Orthonormal_def (a b : Int) (v : Int → Mat m n) :
    Orthonormal a b v ↔
      ∀ i j, a ≤ i ∧ i ≤ b → a ≤ j ∧ j ≤ b → inner (v i) (v j) = if i = j then 1 else 0 := .rfl

end Mat
