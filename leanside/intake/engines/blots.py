"""Connected patches of ink, and what can be measured on one."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from leanside.intake.pages.cleaning import INK, Pixels
from leanside.intake.transcript import Box


@dataclass(frozen=True, eq=False)
class Blot:
    box: Box
    mask: NDArray[np.bool_]

    @property
    def fill(self) -> float:
        return float(self.mask.mean())

    @property
    def is_bar(self) -> bool:
        return self.box.width > 3.5 * self.box.height and self.fill > 0.55

    @property
    def is_upright_bar(self) -> bool:
        return self.box.height > 7 * self.box.width and self.fill > 0.6

    @property
    def holes(self) -> int:
        count, _ = cv2.connectedComponents(
            np.pad(~self.mask, 1, constant_values=True).astype(np.uint8), connectivity=4
        )
        return int(count) - 2

    def row(self, share: float) -> NDArray[np.bool_]:
        """The pixels at this share of the way down."""
        return np.asarray(self.mask[round(share * (self.box.height - 1))])

    def column(self, share: float) -> NDArray[np.bool_]:
        return np.asarray(self.mask[:, round(share * (self.box.width - 1))])

    def has_rule(self, start: float, stop: float) -> bool:
        """Whether a level stroke crosses most of the blot, between these shares of the way down."""
        rows = self.mask[int(start * self.box.height) : int(stop * self.box.height) + 1]
        return bool(rows.mean(axis=1).max() > 0.8)

    def cut_at_rule(self) -> "tuple[Blot, list[Blot]] | None":
        """The level stroke that crosses the whole blot, and the pieces that are left without it."""
        rows = np.flatnonzero(self.mask.mean(axis=1) > 0.92).tolist()
        if not rows:
            return None
        start, stop = rows[0], rows[-1] + 1
        box = self.box._replace(top=self.box.top + start, bottom=self.box.top + stop)
        rest = self.mask.astype(np.uint8)
        rest[start:stop] = 0
        pieces = _components(rest, rest > 0, self.box.left, self.box.top)
        return Blot(box, self.mask[start:stop]), pieces


def strokes(pixels: NDArray[np.bool_]) -> int:
    """How many strokes a row or column of pixels crosses."""
    return int((np.diff(pixels.astype(int), prepend=0) == 1).sum())


def find_blots(grey: Pixels) -> list[Blot]:
    return _components(_whole_letters(grey), grey < 190, 0, 0)


def _components(ink: Pixels, dark: NDArray[np.bool_], left: int, top: int) -> list[Blot]:
    """Those that are dark somewhere. `left` and `top` say where on the page `ink` is."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(ink)
    wanted = set(np.unique(labels[dark]).tolist())
    return [
        Blot(
            Box(left + x, top + y, left + x + width, top + y + height),
            labels[y : y + height, x : x + width] == label,
        )
        for label, (x, y, width, height, area) in enumerate(boxes.tolist())
        if label in wanted and area > 1
    ]


def _whole_letters(grey: Pixels) -> Pixels:
    """The ink, down to the shade at which hairlines stop falling apart."""
    inks = [(grey < shade).astype(np.uint8) for shade in (INK, 195, 215, 230)]
    counts = []
    for ink in inks:
        _, labels = cv2.connectedComponents(ink)
        counts.append(len(np.unique(labels[grey < INK])))
        if len(counts) > 1 and counts[-1] > 0.96 * counts[-2]:
            return inks[len(counts) - 2]
    return inks[-1]


def merged(blots: Sequence[Blot]) -> Blot:
    box = Box.around(blot.box for blot in blots)
    mask = np.zeros((box.height, box.width), bool)
    for blot in blots:
        top, left = blot.box.top - box.top, blot.box.left - box.left
        mask[top : top + blot.box.height, left : left + blot.box.width] |= blot.mask
    return Blot(box, mask)
