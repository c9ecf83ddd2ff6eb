"""Finds the size of the type, and sorts ink into lines, each with its baseline."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from leanside.intake.engines.blots import Blot, find_blots
from leanside.intake.engines.printed.stacks import AXIS, Node, Stack, is_dot
from leanside.intake.pages.sheet import Sheet
from leanside.intake.transcript import Box

_SLOPES = (0.0, *(sign * step / 500 for step in range(1, 16) for sign in (1, -1)))


@dataclass(frozen=True)
class TextLine:
    nodes: Sequence[Node]
    unit: float
    intercept: float
    slope: float = 0.0

    @property
    def box(self) -> Box:
        return Box.around(node.box for node in self.nodes)

    def baseline(self, x: float) -> float:
        return self.intercept + self.slope * x

    def extent(self, box: Box) -> tuple[float, float]:
        """How far the box's bottom and top are above the baseline, in units."""
        baseline = self.baseline(box.x)
        return (baseline - box.bottom) / self.unit, (baseline - box.top) / self.unit


def text_blots(sheet: Sheet) -> list[Blot]:
    """The ink in and around the writing, and not the edge of the paper or the desk under it."""
    area = Box.around(patch.box for patch in sheet.patches)
    reach = 2 * float(np.median([patch.height for patch in sheet.patches]))
    blots = [b for b in find_blots(sheet.grey) if b.box.height < 4 * reach]
    for _ in range(3):  # the patches may miss a line, or its end
        near = [
            blot
            for blot in blots
            if min(blot.box.shared_width(area), blot.box.shared_height(area)) > -reach
        ]
        area = Box.around([area, *(blot.box for blot in near)])
    return near


def find_unit(blots: list[Blot]) -> float:
    """The height of a small x, or 0 if there are too few letters to tell."""
    heights = np.array([b.box.height for b in blots if 0.55 < b.box.width / b.box.height < 1.7])
    heights = heights[heights > 6]
    if len(heights) < 3:
        return 0

    def like(height: float) -> list[int]:
        return list(heights[abs(heights - height) <= max(0.05 * height, 1)])

    commonest = max(np.unique(heights), key=lambda height: len(like(height)))
    # Where there are few words, digits and capitals outnumber the small letters.
    smaller = max((like(commonest * share) for share in (0.62, 0.66, 0.7)), key=len)
    return float(np.mean(smaller if len(smaller) > len(like(commonest)) / 2 else like(commonest)))


def better_unit(lines: list[TextLine]) -> float:
    """Once baselines are known, scripts can no longer be mistaken for small letters."""
    unit = min(line.unit for line in lines)
    heights = [
        node.box.height
        for line in lines
        for node in line.nodes
        if abs(line.extent(node.box)[0]) < 0.12 and 0.7 < node.box.height / unit < 1.2
    ]
    return float(np.median(heights)) if len(heights) > 4 else unit


def fit_line(nodes: Sequence[Node], unit: float) -> TextLine:
    """The baseline on which most of the ink stands, hangs like a p, or is centred like a plus."""
    boxes = np.array([node.box for node in nodes], float)
    x, tops, bottoms = boxes[:, ::2].mean(axis=1), boxes[:, 1], boxes[:, 3]
    axes = np.array([node.axis if isinstance(node, Stack) else node.box.y for node in nodes])
    heights = (bottoms - tops) / unit
    is_blot = np.array([isinstance(node, Blot) for node in nodes])
    proposals = np.concatenate([bottoms, tops + unit, axes + AXIS * unit])
    weights = np.concatenate(
        [
            is_blot * np.where((heights > 0.85) & (heights < 1.8), 1.0, 0.3),
            is_blot * 0.6 * ((heights > 1.3) & (heights < 1.65)),
            np.where(~is_blot | (heights > 2), 0.9, np.where(heights < 0.3, 0.3, 0.1)),
        ]
    ) * np.tile(np.clip((boxes[:, 2] - boxes[:, 0]) / unit, 0.5, 1.2), 3)
    best = (0.0, 0.0, 0.0)
    for slope in _SLOPES if np.ptp(x) > 15 * unit else _SLOPES[:1]:
        intercepts = proposals - slope * np.tile(x, 3)
        distances = abs(intercepts[:, None] - intercepts) / (0.1 * unit + 1)
        support = np.maximum(1 - distances**2, 0) @ weights
        # The page is level already, so a slope must explain much more, or it will fit subscripts.
        score = support.max() * (0.8 - abs(slope) if slope else 1)
        if score > best[0]:
            best = (score, intercepts[support.argmax()], slope)
    return TextLine(nodes, unit, float(best[1]), best[2])


def find_lines(nodes: list[Node], unit: float) -> list[TextLine]:
    """Large groups found lines. Scripts, dots and far-off remarks then join the nearest."""
    lines: list[TextLine] = []
    for group in sorted(_chains(nodes, unit), key=lambda g: -sum(node.box.width for node in g)):
        box = Box.around(node.box for node in group)
        offsets = [abs(sum(line.extent(box)) / 2 - 0.7) for line in lines]
        offsets = [
            0 if _on_tall_bracket(box, line) else o for o, line in zip(offsets, lines, strict=True)
        ]
        if offsets and min(offsets) < 1.65:
            index = offsets.index(min(offsets))
            lines[index] = replace(lines[index], nodes=[*lines[index].nodes, *group])
        elif not all(is_dot(node, unit) for node in group):
            lines.append(fit_line(group, unit))
    middle = Box.around(node.box for node in nodes).x if nodes else 0
    fitted = [_at_own_size(fit_line(line.nodes, unit)) for line in lines]
    return sorted(fitted, key=lambda line: line.baseline(middle))


def _on_tall_bracket(box: Box, line: TextLine) -> bool:
    """An exponent there is far above the line that it belongs to."""
    return box.height < 2 * line.unit and any(
        node.box.height > 3 * line.unit
        and -0.2 * line.unit < box.left - node.box.right < 0.8 * line.unit
        and node.box.shared_height(box) > 0
        for node in line.nodes
    )


def _chains(nodes: list[Node], unit: float) -> list[list[Node]]:
    """Runs of neighbours that are on a level with each other."""
    chains: list[list[Node]] = []
    cores: list[Box] = []  # the last letter of each chain
    for node in sorted(nodes, key=lambda node: node.box.left):
        box = node.box
        if isinstance(node, Stack) or box.height > 2 * unit:
            axis = node.axis if isinstance(node, Stack) else box.y
            box = box._replace(top=round(axis - unit / 2), bottom=round(axis + unit / 2))
        fits = [
            core.shared_height(box)
            / min(core.height, box.height)
            * (box.left - core.right < 8 * unit)
            for core in cores
        ]
        if fits and max(fits) > 0.6:
            index = fits.index(max(fits))
            chains[index].append(node)
            cores[index] = (
                box if box.height > 0.9 * unit else cores[index]._replace(right=box.right)
            )
        else:
            chains.append([node])
            cores.append(box)
    return chains


def _at_own_size(line: TextLine) -> TextLine:
    """A title is set larger than the text."""
    extents = [line.extent(node.box) for node in line.nodes]
    tops = sorted(top for bottom, top in extents if abs(bottom) < 0.15 and top > 0.7)
    if len(tops) < 5 or not (1.12 < tops[0] < 1.45 or tops[len(tops) // 2] > 1.8):
        return line
    return fit_line(line.nodes, line.unit * tops[0]) if tops[-1] > 1.8 else line


def is_regular(lines: list[TextLine]) -> bool:
    """Whether letters stand on their baselines, and are of one height, as only print is."""
    letters = [
        (abs(line.extent(node.box)[0]), node.box.height / line.unit, 0.05 + 1 / line.unit)
        for line in lines
        for node in line.nodes
        if isinstance(node, Blot) and 0.85 < node.box.height / line.unit < 1.8
    ]
    standing = [drift <= slack for drift, _, slack in letters]
    even = [abs(height - 1) <= slack for _, height, slack in letters if height < 1.3]
    return sum(standing) > 0.6 * len(standing) and sum(even) > 0.68 * len(even)
