/-!
# Injective, surjective and bijective functions

A function's domain and codomain are whole types.
-/

variable {α β γ : Type}

/-- `f` takes no value twice. -/
def Injective (f : α → β) : Prop := ∀ a b, f a = f b → a = b

/-- `f` takes every value. -/
def Surjective (f : α → β) : Prop := ∀ y, ∃ x, f x = y

/-- `f` takes every value exactly once. -/
def Bijective (f : α → β) : Prop := Injective f ∧ Surjective f

variable {f : α → β} {g : β → γ}

theorem Injective_def : Injective f ↔ ∀ a b, f a = f b → a = b := Iff.rfl

theorem Surjective_def : Surjective f ↔ ∀ y, ∃ x, f x = y := Iff.rfl

theorem Bijective_def : Bijective f ↔ Injective f ∧ Surjective f := Iff.rfl

theorem Injective.comp (hg : Injective g) (hf : Injective f) : Injective (g ∘ f) :=
  fun a b h => hf a b (hg _ _ h)

theorem Injective.of_comp (h : Injective (g ∘ f)) : Injective f :=
  fun a b eq => h a b (congrArg g eq)

theorem Surjective.comp (hg : Surjective g) (hf : Surjective f) : Surjective (g ∘ f) := by
  intro z
  obtain ⟨y, rfl⟩ := hg z
  obtain ⟨x, rfl⟩ := hf y
  exact ⟨x, rfl⟩

theorem Surjective.of_comp (h : Surjective (g ∘ f)) : Surjective g :=
  fun z => (h z).elim fun x hx => ⟨f x, hx⟩

theorem Bijective.comp (hg : Bijective g) (hf : Bijective f) : Bijective (g ∘ f) :=
  ⟨hg.1.comp hf.1, hg.2.comp hf.2⟩
