"""Typed documents, turned into text with LaTeX for their mathematics.

    <p>So n<sup>2</sup> is odd.</p>  ->  "So n^{2} is odd."

What a reader of the document sees is kept or the document is refused: nothing is left out silently.
"""
