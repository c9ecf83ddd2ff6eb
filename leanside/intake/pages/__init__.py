"""Pages: from a photo or a PDF to upright sheets of black ink on white paper.

    sideways photo, ruled paper, a shadow  ->  Sheet(page, grey, patches of writing)

Nothing here decides what the writing says, except where a PDF says so itself.
"""
