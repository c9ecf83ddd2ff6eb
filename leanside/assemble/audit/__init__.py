"""Whether the student proved the goal, or the prover did.

Automation settles many course problems outright, so a proof that Lean accepts may still be no
proof. The audit follows the assembled proof down to the steps that reach a goal or a part of one,
and asks of each whether the student's own lines carried it.
"""
