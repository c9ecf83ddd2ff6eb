"""From a grey photograph to black ink on white paper, with its lines level."""

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

INK = 165
"""On a flattened page, whatever is darker than this was written."""

_FAINT = 225


def flatten(grey: Pixels) -> Pixels:
    """Divide out shadows and the paper's tint, and make pencil as dark as ink."""
    shrink = min(1.0, 800 / max(grey.shape))
    size = [max(round(side * shrink), 1) for side in grey.shape[::-1]]
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    detail = small.astype(np.float32) - cv2.medianBlur(small, 21)
    if (detail**3).sum() > 0:  # light writing on a dark screen or board
        grey, small = ~grey, np.invert(small.astype(np.uint8))
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((21, 21))), (5, 5))
    flat = np.minimum(grey / np.maximum(cv2.resize(paper, grey.shape[::-1]), np.float32(40)), 1)
    marked = flat[flat < 0.8]
    darkest = min(float(np.percentile(marked, 10)), 0.6) if marked.size else 0.0
    stretched: Pixels = (np.clip((flat - darkest) / (0.95 - darkest), 0, 1) * 255).astype(np.uint8)
    return stretched


def without_rules(grey: Pixels) -> Pixels:
    """Erase the lines of ruled or squared paper, but not the strokes that cross them."""
    return np.ascontiguousarray(_without_level_rules(_without_level_rules(grey).T).T)


def _without_level_rules(grey: Pixels) -> Pixels:
    grey = np.ascontiguousarray(grey)
    width = grey.shape[1]
    thickness = max(grey.shape) // 400 * 2 + 3
    thick = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((thickness, 1)))
    faint = cv2.dilate((grey < _FAINT).astype(np.uint8), np.ones((3, 1)))
    runs = cv2.morphologyEx(faint, cv2.MORPH_OPEN, np.ones((1, max(grey.shape) // 30 * 2 + 1)))
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(runs)
    widths = boxes[:, cv2.CC_STAT_WIDTH]
    long = widths > max(width / 2, max(grey.shape) / 4)
    long[0] = False
    if long.sum() < 4:  # on plain paper, so long a line may be the bar of a fraction
        long &= widths > 0.8 * width
    on_rule = long[labels]
    if not on_rule.any():
        return grey
    # A minus sign that lies along a rule shows only by being darker than it.
    shade = np.median(cv2.erode(grey, np.ones((thickness, 1)))[on_rule])
    written = cv2.dilate((grey < 0.7 * shade).astype(np.uint8), np.ones((3, 3)))
    return np.where(on_rule & (written == 0), thick, grey).astype(np.uint8)


def skew(grey: Pixels, guess: float) -> float:
    """The angle near `guess`, in degrees clockwise, at which the ink falls into sharpest rows."""
    rows, columns = np.nonzero(grey < INK)
    step = len(rows) // 40_000 + 1
    rows, columns = rows[::step], columns[::step]

    def sharpness(angle: float) -> float:
        heights = rows * np.cos(np.radians(angle)) - columns * np.sin(np.radians(angle))
        counts = np.bincount(np.rint(heights - heights.min()).astype(int))
        return float((np.convolve(counts, [1, 2, 1]).astype(float) ** 2).sum())

    angles = [round(guess, 1) + tenths / 10 for tenths in range(-20, 21)]
    return max(angles, key=sharpness) if len(rows) else 0.0
