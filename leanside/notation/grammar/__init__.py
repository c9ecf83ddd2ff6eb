"""From stretches of mathematical tokens to expressions."""
