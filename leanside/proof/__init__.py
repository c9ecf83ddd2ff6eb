"""The immutable forms that the stages hand to each other.

`expr` is what the student wrote, `units` is that text cut into moves, `terms` is typed
mathematics, `tree` is a proof's scopes, `goals` is what the prover is asked and answers, and
`report` is what the user gets.
"""
