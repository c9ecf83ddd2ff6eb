"""Undoes what a typesetter did to a page: wrapped lines, hyphens and the page number."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

from leanside.intake.transcript import Box, Row


def reflow(rows: list[Row], page_height: int) -> list[Row]:
    """The rows, each with the ending that its author typed."""
    placed = [(row, row.box) for row in rows if row.box]
    if len(placed) < 2:
        return rows
    height = median(box.height for _, box in placed)
    (_, above), (last, foot) = placed[-2:]
    at_foot = foot.top > 0.75 * page_height and foot.top - above.bottom > 1.5 * height
    if last.text.isdecimal() and at_foot:
        placed.pop()
    margins = Box.around(box for _, box in placed)
    flowed = []
    for (row, box), (following, below) in pairwise(placed):
        if _is_wrapped(row, box, following, below, margins, height):
            flowed.append(_run_on(row, following))
        else:
            flowed.append(
                replace(row, ending="\n\n") if below.top - box.bottom > 2 * height else row
            )
    return [*flowed, placed[-1][0]]


def _is_wrapped(
    row: Row, box: Box, following: Row, below: Box, margins: Box, height: float
) -> bool:
    """Whether the next line's first word had no room on this one."""
    word = below.width * (len(following.text.split()[0]) + 1) / len(following.text)
    is_full = box.right + word > margins.right and box.width > 25 * height
    starts_left = below.left < box.left + height / 2 or below.left < margins.left + height / 2
    # A line that opens with a capital may well start a sentence, so its break is kept.
    runs_on = (
        not following.text[0].isupper() or row.text[-1] in ",=+-<>≤≥" or row.text[-2:].isalpha()
    )
    return is_full and starts_left and runs_on and below.top - box.bottom < height


def _run_on(row: Row, following: Row) -> Row:
    stem, rest = row.text[-3:-1], following.text[:2]
    if row.text.endswith("-") and (stem + rest).isalpha() and rest.islower():
        doubts = tuple(doubt for doubt in row.doubts if doubt.span.end < len(row.text))
        return replace(row, text=row.text[:-1], doubts=doubts, ending="")
    return replace(row, ending=" ")
