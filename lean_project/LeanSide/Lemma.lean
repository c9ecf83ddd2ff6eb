/-! # `lemma`

Mathlib's other word for `theorem`. The steps of a proof are printed with it.
-/

/-- `lemma name : statement := proof` declares a theorem. -/
macro "lemma " name:declId signature:declSig proof:declVal : command =>
  `(theorem $name $signature $proof)
