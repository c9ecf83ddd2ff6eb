import LeanSide.Matrix.Defs
import LeanSide.Sum.Basic

/-!
# Entries

Two matrices are equal when their entries are. This file gives the entries of each operation.
-/

namespace Mat

variable {m n p a b i j k : Int} {A B : Mat m n} {C : Mat n p} {c : ℝ} {d : Int → ℝ}

theorem ext (h : ∀ i, 1 ≤ i ∧ i ≤ m → ∀ j, 1 ≤ j ∧ j ≤ n → A.get i j = B.get i j) : A = B := by
  obtain ⟨f, hf⟩ := A
  obtain ⟨g, hg⟩ := B
  congr
  funext i j
  by_cases inside : (1 ≤ i ∧ i ≤ m) ∧ 1 ≤ j ∧ j ≤ n
  · exact h i inside.1 j inside.2
  · rw [hf i j inside, hg i j inside]

theorem vector_ext {x y : Mat n 1} (h : ∀ i, 1 ≤ i ∧ i ≤ n → x.get i 1 = y.get i 1) : x = y :=
  ext fun i hi j hj => (by omega : 1 = j) ▸ h i hi

theorem row_ext {x y : Mat 1 n} (h : ∀ j, 1 ≤ j ∧ j ≤ n → x.get 1 j = y.get 1 j) : x = y :=
  ext fun i hi => (by omega : 1 = i) ▸ h

theorem scalar_ext {S T : Mat 1 1} (h : S.get 1 1 = T.get 1 1) : S = T :=
  vector_ext fun i hi => (by omega : 1 = i) ▸ h

theorem exists_get_ne (h : A ≠ B) :
    ∃ i, (1 ≤ i ∧ i ≤ m) ∧ ∃ j, (1 ≤ j ∧ j ≤ n) ∧ A.get i j ≠ B.get i j :=
  Classical.byContradiction fun none =>
    h (ext fun i hi j hj => Classical.byContradiction fun ne => none ⟨i, hi, j, hj, ne⟩)

theorem vector_exists_get_ne {x y : Mat n 1} (h : x ≠ y) :
    ∃ i, (1 ≤ i ∧ i ≤ n) ∧ x.get i 1 ≠ y.get i 1 :=
  have ⟨i, hi, j, hj, ne⟩ := exists_get_ne h
  ⟨i, hi, by rwa [show j = 1 by omega] at ne⟩

theorem get_zero : (0 : Mat m n).get i j = 0 := rfl
theorem get_add : (A + B).get i j = A.get i j + B.get i j := rfl
theorem get_sub : (A - B).get i j = A.get i j - B.get i j := rfl
theorem get_neg : (-A).get i j = -A.get i j := rfl
theorem get_smul : (c • A).get i j = c * A.get i j := rfl
theorem get_transpose : Aᵀ.get i j = A.get j i := rfl
theorem get_mul : (A ⬝ C).get i j = sum 1 n fun k => A.get i k * C.get k j := rfl

theorem get_sum {F : Int → Mat m n} : (Mat.sum a b F).get i j = sum a b fun k => (F k).get i j :=
  rfl

theorem get_of {f : Int → Int → ℝ} :
    (of m n f).get i j = if (1 ≤ i ∧ i ≤ m) ∧ 1 ≤ j ∧ j ≤ n then f i j else 0 := rfl

theorem get_diag : (diag n d).get i j = if i = j ∧ 1 ≤ i ∧ i ≤ n then d i else 0 := by
  rw [diag, get_of]; grind

theorem get_one : (one n).get i j = if i = j ∧ 1 ≤ i ∧ i ≤ n then 1 else 0 := get_diag

theorem get_basis : (basis n k).get i j = if i = k ∧ j = 1 ∧ 1 ≤ i ∧ i ≤ n then 1 else 0 := by
  rw [basis, get_of]; grind

theorem get_ones : (ones n).get i j = if j = 1 ∧ 1 ≤ i ∧ i ≤ n then 1 else 0 := by
  rw [ones, get_of]; grind

theorem get_column : (column A k).get i j = if j = 1 then A.get i k else 0 := by
  have := A.get_eq_zero i k
  rw [column, get_of]; grind

theorem get_row : (row A k).get i j = if i = 1 then A.get k j else 0 := by
  have := A.get_eq_zero k j
  rw [row, get_of]; grind

theorem get_ofColumns {v : Int → Mat m 1} :
    (ofColumns m n v).get i j = if 1 ≤ j ∧ j ≤ n then (v j).get i 1 else 0 := by
  have := (v j).get_eq_zero i 1
  rw [ofColumns, get_of]; grind

/-- The number that a `1 × 1` matrix stands for. -/
theorem trace_eq_get {S : Mat 1 1} : trace S = S.get 1 1 := sum_self

theorem get_mul_basis : (A ⬝ basis n k).get i 1 = A.get i k := by
  by_cases hk : 1 ≤ k ∧ k ≤ n
  · rw [get_mul, sum_eq_single k hk fun j _ _ => by rw [get_basis, if_neg (by omega), mul_zero],
      get_basis, if_pos (by omega), mul_one]
  · rw [get_mul, sum_eq_zero fun j _ => by rw [get_basis, if_neg (by omega), mul_zero],
      A.get_eq_zero i k (by omega)]

theorem get_diag_mul : (diag m d ⬝ A).get i j = d i * A.get i j := by
  by_cases hi : 1 ≤ i ∧ i ≤ m
  · rw [get_mul, sum_eq_single i hi fun j _ _ => by rw [get_diag, if_neg (by omega), zero_mul],
      get_diag, if_pos ⟨rfl, hi⟩]
  · rw [get_eq_zero _ i j (by omega), A.get_eq_zero i j (by omega), mul_zero]

end Mat
