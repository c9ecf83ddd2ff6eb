"""Formulas: from the student's text to expressions, and from terms to Lean and back to text."""
