"""Intake: from the files that a student hands in to the text of a proof.

    transcript = transcribe(["page1.jpg", "page2.jpg"], statement=problem.statement)
    transcript.text, transcript.needs_confirming   # "Let n = 2k + 1. Then n^2 = …", True

Afterwards there is a string that the student can see, and every span counts its code points.
`typed/` converts documents, `pages/` makes photos and PDFs upright, and `engines/` reads those.
"""

from leanside.intake.front_matter import ProofText, proof_only
from leanside.intake.reading import page_images, split_pdf, transcribe
from leanside.intake.transcript import Box, Doubt, Line, Page, Transcript
from leanside.intake.uploads import Upload

__all__ = [
    "Box",
    "Doubt",
    "Line",
    "Page",
    "ProofText",
    "Transcript",
    "Upload",
    "page_images",
    "proof_only",
    "split_pdf",
    "transcribe",
]
