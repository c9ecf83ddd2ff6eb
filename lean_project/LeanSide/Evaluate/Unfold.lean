import LeanSide.Evaluate.Attribute
import LeanSide.Function
import LeanSide.Int.Defs
import LeanSide.Matrix.Stacking
import LeanSide.Rational
import LeanSide.Set
import LeanSide.Sum.Order

/-!
# Unfolding explicit values to numbers

The lemmas tagged here turn a statement about sums over explicit ranges, matrices of explicit size
and explicit sets into comparisons of numbers.
-/

namespace Evaluate

variable {a b m n : Int}

/-! ## Logic -/

attribute [evaluation] and_true true_and and_false false_and or_true true_or or_false false_or
  not_true_eq_false not_false_eq_true iff_true true_iff iff_false false_iff implies_true
  true_implies false_implies if_true if_false ne_eq ge_iff_le gt_iff_lt eq_iff_iff Prod.mk.injEq
  Function.comp_apply funext_iff

/-- Comparisons of numerals end in these, and a side condition has no `grind` to finish it. -/
@[evaluation] theorem lt_ne_eq : (Ordering.lt = .eq) = False := by simp
@[evaluation] theorem gt_ne_eq : (Ordering.gt = .eq) = False := by simp

/-! ## Ranges -/

/-- `P a ∧ ⋯ ∧ P b`. -/
def Throughout (a b : Int) (P : Int → Prop) : Prop := ∀ i, a ≤ i ∧ i ≤ b → P i

@[evaluation] theorem throughout_empty {P} (h : b < a) : Throughout a b P ↔ True := by
  grind [Throughout]

@[evaluation] theorem throughout_last {P} (h : a ≤ b) :
    Throughout a b P ↔ Throughout a (b - 1) P ∧ P b :=
  ⟨by grind [Throughout], fun ⟨earlier, last⟩ i _ =>
    if e : i = b then e ▸ last else earlier i (by omega)⟩

@[evaluation] theorem maximum_single {f} (h : a = b) : maximum a b f = f a := h ▸ maximum_self a f

attribute [evaluation] sum_empty sum_last prod_empty prod_last maximum_last minimum_def

/-! ## Integers -/

@[evaluation] theorem even_iff : Even n ↔ n % 2 = 0 := ⟨by grind [Even], fun _ => ⟨n / 2, by omega⟩⟩
@[evaluation] theorem odd_iff : Odd n ↔ n % 2 = 1 := ⟨by grind [Odd], fun _ => ⟨n / 2, by omega⟩⟩

@[evaluation] theorem prime_iff :
    n.Prime ↔ 2 ≤ n ∧ (List.range n.toNat).all fun d => d ≤ 1 ∨ ¬(d : Int) ∣ n := by
  simp only [Int.Prime_def, List.all_eq_true, List.mem_range, decide_eq_true_eq]
  refine and_congr_right fun _ => ⟨fun h d _ => by have := h d; grind, fun h d _ divides => ?_⟩
  have := Int.le_of_dvd (by omega) divides
  have := h d.toNat
  rw [Int.toNat_of_nonneg (by omega)] at this
  simp only [divides, not_true, or_false] at this
  omega

@[evaluation] theorem isInteger_iff {x : ℝ} : IsInteger x ↔ x = Real.floor x :=
  ⟨fun ⟨k, h⟩ => by rw [h, Real.floor_intCast], fun h => ⟨_, h⟩⟩

attribute [evaluation] Int.ModEq_def Real.ceil_eq_neg_floor_neg

/-! ## Sets -/

attribute [evaluation] Set.mem_setOf Set.mem_union Set.mem_inter Set.mem_empty Set.mem_univ
  Set.mem_diff Set.mem_compl Set.mem_powerset Set.mem_prod Set.mem_image Set.mem_preimage
  Set.subset_def Set.ext_iff

/-! ## Matrices -/

open Mat

@[evaluation] theorem matrix_eq_iff {A B : Mat m n} :
    A = B ↔ Throughout 1 m fun i => Throughout 1 n fun j => A.get i j = B.get i j :=
  ⟨fun h _ _ _ _ => h ▸ rfl, Mat.ext⟩

@[evaluation] theorem diagonal_iff {A : Mat m n} :
    Diagonal A ↔ Throughout 1 m fun i => Throughout 1 n fun j => i ≠ j → A.get i j = 0 :=
  ⟨fun h i _ j _ => h i j, fun h i j ne => Classical.byCases
    (fun inside : (1 ≤ i ∧ i ≤ m) ∧ 1 ≤ j ∧ j ≤ n => h i inside.1 j inside.2 ne) (A.get_eq_zero i j)⟩

@[evaluation] theorem pow_eq_one {A : Mat n n} (h : a = 0) : pow A a = one n := h ▸ rfl

@[evaluation] theorem pow_eq_mul {A : Mat n n} (h : 0 < a) : pow A a = pow A (a - 1) ⬝ A := by
  rw [Mat.pow, Mat.pow, if_pos (by omega), if_pos (by omega),
    show a.natAbs = (a - 1).natAbs + 1 by omega]
  rfl

@[evaluation ↓] theorem norm2_sq (x : Mat n 1) : norm2 x ^ 2 = sum 1 n fun i => x.get i 1 ^ 2 :=
  Real.sq_sqrt (sum_nonneg fun _ _ => sq_nonneg _)

@[evaluation] theorem sqrt_eq_one {x : ℝ} : Real.sqrt x = 1 ↔ x = 1 := by
  refine ⟨fun h => ?_, fun h => by rw [h, Real.sqrt_one]⟩
  have pos : 0 < x := Real.sqrt_pos.1 (h ▸ zero_lt_one)
  rw [← Real.sq_sqrt (le_of_lt pos), h, one_pow]

attribute [evaluation] get_zero get_add get_sub get_neg get_smul get_transpose get_mul Mat.get_sum
  get_of get_diag get_one get_basis get_ones get_column get_row get_ofColumns get_vec trace_def
  inner_def norm1_def norm2_def normInf_def frobenius_def Symmetric_def Orthogonal_def
  Eigenpair_def

/-! ## Small inverses -/

@[evaluation] theorem inv_one_by_one {A : Mat 1 1} (h : A.get 1 1 ≠ 0) :
    inv A = of 1 1 fun _ _ => (A.get 1 1)⁻¹ := by
  apply inv_eq_of_mul_eq_one <;> simp [evaluation] <;> grind

@[evaluation] theorem inv_two_by_two {A : Mat 2 2}
    (h : A.get 1 1 * A.get 2 2 - A.get 1 2 * A.get 2 1 ≠ 0) :
    inv A = (A.get 1 1 * A.get 2 2 - A.get 1 2 * A.get 2 1)⁻¹ •
      of 2 2 fun i j => if i = j then A.get (3 - i) (3 - j) else -A.get i j := by
  apply inv_eq_of_mul_eq_one <;> simp [evaluation] <;> grind

/-! ## Facts that a script offers to `grind` -/

theorem sq_sign (x : ℝ) : 0 ≤ x ^ 2 ∧ (x = 0 ∨ 0 < x ^ 2) :=
  ⟨sq_nonneg x, Classical.or_iff_not_imp_left.2 sq_pos_of_ne_zero⟩

theorem small_or_large (k : Int) :
    k = 0 ∨ k ^ 2 = 1 ∨ k ^ 2 = 4 ∨ k ^ 2 = 9 ∨ k ^ 2 = 16 ∨ 25 ≤ k ^ 2 := by
  have square : k ^ 2 = (k.natAbs * k.natAbs : Nat) := by rw [Int.natAbs_mul_self]; grind
  rw [square, ← Int.natAbs_eq_zero]
  match k.natAbs with
  | 0 | 1 | 2 | 3 | 4 => decide
  | n + 5 => have := Nat.mul_le_mul (Nat.le_add_left 5 n) (Nat.le_add_left 5 n); omega

end Evaluate
