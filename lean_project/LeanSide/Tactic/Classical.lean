/-!
# Classical decidability

Any statement may be the condition of an `if`. Instances that compute still come first.
-/

noncomputable instance (priority := low) LeanSide.decidable (p : Prop) : Decidable p :=
  Classical.propDecidable p
