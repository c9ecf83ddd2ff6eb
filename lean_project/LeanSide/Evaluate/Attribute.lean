import Lean.Meta.Tactic.Simp.RegisterCommand

/-- Lemmas and procedures that work out a statement about explicit values. -/
register_simp_attr evaluation
