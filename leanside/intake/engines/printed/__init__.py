"""Reading print, where position alone tells a script or a fraction from the text around it.

    the ink of "n² + ½"  ->  a strip that shows "n2 + 1 2"  ->  "n^2 + \\frac{1}{2}"

The network reads only plain lines. So the layout is worked out first, each line is set again with
everything on one baseline, and what the network sees there is put back into the layout.
Lengths are measured in `unit`s: the height of a small x.
"""

from leanside.intake.engines.printed.lines import (
    better_unit,
    find_lines,
    find_unit,
    is_regular,
    text_blots,
)
from leanside.intake.engines.printed.stacks import find_stacks
from leanside.intake.engines.printed.strip import read_line
from leanside.intake.pages.flow import reflow
from leanside.intake.pages.sheet import Sheet
from leanside.intake.transcript import Row

_MOST_BLOTS = 8000


def read_print(sheet: Sheet, symbols: frozenset[str]) -> list[Row]:
    """The rows of the sheet, or none if it is not in print."""
    blots = text_blots(sheet)
    unit = find_unit(blots)
    if not unit or len(blots) > _MOST_BLOTS:
        return []
    specks = (0.1 * unit) ** 2
    blots = [blot for blot in blots if blot.mask.sum() > specks]
    lines = find_lines(find_stacks(blots, unit), unit)
    if not is_regular(lines):
        return []
    if abs(better_unit(lines) - unit) > 0.06 * unit:
        unit = better_unit(lines)
        lines = find_lines(find_stacks(blots, unit), unit)
    rows = [read_line(line, sheet.grey, symbols) for line in lines]
    return reflow([row for row in rows if row.text], sheet.page.height)
