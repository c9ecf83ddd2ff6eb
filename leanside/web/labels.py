"""The words and signs for each status, so that nothing is told by colour alone."""

from typing import NamedTuple


class Label(NamedTuple):
    sign: str
    words: str
    tone: str  # good, bad, open or plain


LABELS = {
    # Steps
    "verified": Label("✓", "Verified", "good"),
    "declared": Label("•", "Noted", "good"),
    "refuted": Label("✕", "Does not hold", "bad"),
    "ill_formed": Label("✕", "No meaning as written", "bad"),
    "unjustified": Label("✕", "Not justified", "bad"),
    "unverified": Label("?", "Not confirmed", "open"),
    "unreadable": Label("?", "Not understood", "open"),
    "read": Label("•", "Read", "plain"),
    "unchecked": Label("○", "Unchecked", "plain"),
    # Proofs
    "complete": Label("✓", "Complete", "good"),
    "incomplete": Label("…", "Not finished", "open"),
    "unsure": Label("?", "Not all confirmed", "open"),
    "flawed": Label("✕", "Has a mistake", "bad"),
    # Feedback
    "step_error": Label("!", "About this step", "bad"),
    "large_jump": Label("↷", "Large jump", "open"),
    "continuation_error": Label("→", "What remains", "open"),
    "continuation_hint": Label("→", "Nearly there", "open"),
    "suggestion": Label("✎", "Suggestion", "plain"),
    # Logic
    "correct": Label("✓", "Correct", "good"),
    "incorrect": Label("✕", "Incorrect", "bad"),
    "ill-formed": Label("✕", "Not a formula", "bad"),
    "not-a-sentence": Label("✕", "Not a sentence", "bad"),
    "undetermined": Label("?", "Not confirmed", "open"),
    "missing": Label("○", "No answer", "plain"),
    # Progress
    "begun": Label("✎", "Begun", "plain"),
    "solved": Label("✓", "Solved", "good"),
    "submitted": Label("✓", "Submitted", "good"),
}

ACTIONS = {
    "assertion": "Claim",
    "introduce": "Introduces",
    "state_goal": "States the goal",
    "strategy": "Plan",
    "repeat_known": "Recalls",
    "conclude": "Concludes",
}
