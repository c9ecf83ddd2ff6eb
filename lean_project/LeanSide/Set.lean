/-!
# Sets

A set is a property of the elements of a type. Every operation has a lemma `Set.mem_…` that says
who its members are; with `Set.ext_iff` and `Set.subset_def` they turn a claim about sets into logic.
-/

/-- A set of elements of `α`. -/
def Set (α : Type) : Type := α → Prop

/-- `{x | p x}`. -/
def setOf {α : Type} (p : α → Prop) : Set α := p

namespace Set

variable {α β : Type}

instance : Membership α (Set α) := ⟨fun A x => A x⟩
instance : HasSubset (Set α) := ⟨fun A B => ∀ x, x ∈ A → x ∈ B⟩
instance : Union (Set α) := ⟨fun A B => setOf fun x => x ∈ A ∨ x ∈ B⟩
instance : Inter (Set α) := ⟨fun A B => setOf fun x => x ∈ A ∧ x ∈ B⟩

/-- The set with no members. -/
def empty (α : Type) : Set α := setOf fun _ => False

/-- The set of all elements of `α`. -/
def univ (α : Type) : Set α := setOf fun _ => True

/-- `A \ B`. -/
def diff (A B : Set α) : Set α := setOf fun x => x ∈ A ∧ ¬x ∈ B

/-- The complement of `A` among all elements of `α`. -/
def compl (A : Set α) : Set α := setOf fun x => ¬x ∈ A

/-- The set of subsets of `A`. -/
def powerset (A : Set α) : Set (Set α) := setOf fun B => B ⊆ A

/-- `A × B`. -/
def prod (A : Set α) (B : Set β) : Set (α × β) := setOf fun p => p.1 ∈ A ∧ p.2 ∈ B

/-- `f(A)`. -/
def image (f : α → β) (A : Set α) : Set β := setOf fun y => ∃ x, x ∈ A ∧ f x = y

/-- `f⁻¹(B)`. -/
def preimage (f : α → β) (B : Set β) : Set α := setOf fun x => f x ∈ B

variable {A B : Set α} {C : Set β} {f : α → β} {x : α}

theorem subset_def : A ⊆ B ↔ ∀ x, x ∈ A → x ∈ B := Iff.rfl

theorem mem_setOf {p : α → Prop} : x ∈ setOf p ↔ p x := Iff.rfl

theorem mem_union : x ∈ A ∪ B ↔ x ∈ A ∨ x ∈ B := Iff.rfl

theorem mem_inter : x ∈ A ∩ B ↔ x ∈ A ∧ x ∈ B := Iff.rfl

theorem mem_empty : x ∈ empty α ↔ False := Iff.rfl

theorem mem_univ : x ∈ univ α ↔ True := Iff.rfl

theorem mem_diff : x ∈ diff A B ↔ x ∈ A ∧ ¬x ∈ B := Iff.rfl

theorem mem_compl : x ∈ compl A ↔ ¬x ∈ A := Iff.rfl

theorem mem_powerset : B ∈ powerset A ↔ B ⊆ A := Iff.rfl

theorem mem_prod {p : α × β} : p ∈ prod A C ↔ p.1 ∈ A ∧ p.2 ∈ C := Iff.rfl

theorem mem_image {y : β} : y ∈ image f A ↔ ∃ x, x ∈ A ∧ f x = y := Iff.rfl

theorem mem_preimage : x ∈ preimage f C ↔ f x ∈ C := Iff.rfl

/-- Extensionality: sets with the same members are equal. -/
@[ext] theorem ext (h : ∀ x, x ∈ A ↔ x ∈ B) : A = B := funext fun x => propext (h x)

/-- Double inclusion. -/
theorem Subset.antisymm (h : A ⊆ B) (h' : B ⊆ A) : A = B := ext fun x => ⟨h x, h' x⟩

theorem Subset.antisymm_iff : A = B ↔ A ⊆ B ∧ B ⊆ A :=
  ⟨fun h => h ▸ ⟨fun _ hx => hx, fun _ hx => hx⟩, fun h => Subset.antisymm h.1 h.2⟩

theorem Subset.trans {D : Set α} (h : A ⊆ B) (h' : B ⊆ D) : A ⊆ D := fun x hx => h' x (h x hx)

theorem mem_image_of_mem (f : α → β) (h : x ∈ A) : f x ∈ image f A := ⟨x, h, rfl⟩

end Set
