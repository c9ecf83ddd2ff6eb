"""Prove the lemma of one step."""
