"""Intake: from the file that a student hands in to the text of a proof.

    b"\\xff\\xfeL\\x00e\\x00t\\x00"  ->  "Let"

Afterwards there is a string, and every span in the report counts its code points.
"""
