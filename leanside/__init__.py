"""Check proofs written in ordinary mathematical English, step by step, in Lean 4."""
