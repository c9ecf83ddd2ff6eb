"""A page made ready for an engine: upright, level and clean, with its writing found."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np
from PIL import Image

from leanside.intake.pages import cleaning
from leanside.intake.pages.cleaning import INK, Pixels
from leanside.intake.pages.images import Scan
from leanside.intake.pages.networks import Patch, find_writing, read_strip
from leanside.intake.transcript import Box, Page, Row

_LEAST_INK = 60  # pixels
_LEAST_LEGIBLE = 2.5  # characters, in the samples
_SAMPLES = 4


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    page: Page
    grey: Pixels
    """The page's pixels, without shadows and rules."""

    patches: tuple[Patch, ...] = ()
    """Where the writing is. With none, there is nothing for an engine to read."""

    text_layer: tuple[Row, ...] = ()

    @property
    def is_blank(self) -> bool:
        return _is_blank(self.grey)

    def is_covered_by(self, boxes: Sequence[Box]) -> bool:
        """Whether these boxes hold all but a few specks of the ink."""
        ink = self.grey < INK
        total = ink.sum()
        for box in boxes:
            ink[max(box.top, 0) : box.bottom, max(box.left, 0) : box.right] = False
        return bool(ink.sum() <= 0.04 * total)


def prepare(scan: Scan, number: int) -> Sheet:
    image, grey = scan.image, np.asarray(scan.image.convert("L"))
    patches: list[Patch] = []
    if not scan.text_layer and not _is_blank(grey := cleaning.flatten(grey)):
        patches = find_writing(grey)
        angle = _turn(grey, patches)
        if angle:
            image = image.rotate(angle, Image.Resampling.BICUBIC, True, fillcolor=_paper(image))
            turned = Image.fromarray(grey).rotate(
                angle, Image.Resampling.BICUBIC, True, fillcolor=255
            )
            grey = np.asarray(turned)
        ruled, grey = grey, cleaning.without_rules(grey)
        if angle is None:
            patches = []
        elif angle or not np.array_equal(ruled, grey):
            patches = find_writing(grey)
    return Sheet(scan.name, _page(image, number), grey, tuple(patches), scan.text_layer)


def _is_blank(grey: Pixels) -> bool:
    return int((grey < INK).sum()) < _LEAST_INK


def _turn(grey: Pixels, patches: list[Patch]) -> float | None:
    """Degrees anticlockwise that set the writing upright, or None if no turn makes it legible."""
    if not patches:
        return None
    longest = sorted(patches, key=lambda patch: -max(patch.length, patch.height))
    first = longest[0].towards(0)
    along = first.slope + 90 * (first.height > 1.5 * first.length)
    lying = [patch.towards(along) for patch in longest[: max(len(longest) // 2, _SAMPLES)]]
    strips = [patch.cut_from(grey)[:, : 8 * round(patch.height + 1)] for patch in lying[:_SAMPLES]]
    upright, inverted = (
        sum(read_strip(np.ascontiguousarray(np.rot90(strip, turns))).legible() for strip in strips)
        for turns in (0, 2)
    )
    if max(upright, inverted) < _LEAST_LEGIBLE:
        return None
    angle = cleaning.skew(grey, median(patch.slope for patch in lying))
    square = 90 * round(angle / 90)
    # Turning blurs, so a page that is nearly level is left alone.
    return (square if abs(angle - square) < 0.25 else angle) + 180 * (inverted > 1.1 * upright)


def _paper(image: Image.Image) -> tuple[int, ...]:
    return tuple(int(band) for band in np.median(np.asarray(image)[::16, ::16], axis=(0, 1)))


def _page(image: Image.Image, number: int) -> Page:
    bare = Image.frombytes("RGB", image.size, image.tobytes())  # no location, comment or profile
    bare.save(jpeg := io.BytesIO(), "JPEG", quality=85)
    return Page(number, image.width, image.height, jpeg.getvalue())
