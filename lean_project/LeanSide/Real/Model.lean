/-!
# Complete ordered fields

A `Real.Model` is everything that may be known about the real numbers: an ordered field, in the
classes that `grind` understands, in which bounded sets have least upper bounds.
-/

open Lean.Grind Std

/-- A complete ordered field. -/
structure Real.Model where
  /-- The numbers. -/
  carrier : Type
  [field : Field carrier]
  [le : LE carrier]
  [lt : LT carrier]
  [isLinearOrder : IsLinearOrder carrier]
  [lawfulOrderLT : LawfulOrderLT carrier]
  [orderedRing : OrderedRing carrier]
  /-- A non-empty set that is bounded above has a least upper bound. -/
  exists_lub (S : carrier → Prop) : (∃ x, S x) → (∃ b, ∀ x, S x → x ≤ b) →
    ∃ s, (∀ x, S x → x ≤ s) ∧ ∀ b, (∀ x, S x → x ≤ b) → s ≤ b
