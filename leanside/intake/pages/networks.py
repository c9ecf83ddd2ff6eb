"""The two neural networks that rapidocr ships: one finds writing, and one reads a strip of it.

The reader is run directly, because rapidocr gives only its best guess, and ranking readings takes
the odds of every character.
"""

import os
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from leanside.errors import SetupError
from leanside.intake.pages.cleaning import INK, Pixels
from leanside.intake.transcript import Box

STRIP_HEIGHT = 48
_FINDER_SIDE = 1280


class Patch(NamedTuple):
    """A piece of a line of writing: its corners clockwise from the top left."""

    corners: NDArray[np.float32]

    @property
    def box(self) -> Box:
        (left, top), (right, bottom) = self.corners.min(axis=0), self.corners.max(axis=0)
        return Box(max(int(left), 0), max(int(top), 0), int(right) + 1, int(bottom) + 1)

    @property
    def length(self) -> float:
        return float(np.linalg.norm(self.corners[1] - self.corners[0]))

    @property
    def height(self) -> float:
        return float(np.linalg.norm(self.corners[3] - self.corners[0]))

    @property
    def slope(self) -> float:
        """In degrees, clockwise."""
        across, down = self.corners[1] - self.corners[0]
        return float(np.degrees(np.arctan2(down, across)))

    def towards(self, slope: float) -> "Patch":
        """The same patch, with its corners counted so that it runs most nearly at this slope."""
        turns = round((slope - self.slope) / 90)
        return Patch(np.roll(self.corners, -turns, axis=0))

    def cut_from(self, grey: Pixels) -> Pixels:
        width, height = max(round(self.length), 1), max(round(self.height), 1)
        target = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
        mapping = cv2.getPerspectiveTransform(self.corners, target)
        return np.asarray(cv2.warpPerspective(grey, mapping, (width, height), borderValue=[255]))


class Odds(NamedTuple):
    """For each slice of a strip, left to right, how likely each character is. 0 is "none"."""

    slices: NDArray[np.float32]
    slice_width: float  # in the strip's own pixels

    def legible(self) -> float:
        """About how many characters are read with confidence."""
        best = self.slices.argmax(axis=1)
        return float((self.slices.max(axis=1)[best > 0] ** 4).sum())


def find_writing(grey: Pixels) -> list[Patch]:
    left, top, width, height = cv2.boundingRect((grey < INK).astype(np.uint8))
    if not width:
        return []
    grey = grey[top : top + height, left : left + width]
    scale = min(_FINDER_SIDE / max(grey.shape), 1.0)
    size = [max(round(side * scale), 1) for side in grey.shape[::-1]]
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    # The network wants sides that are multiples of 32, and room around the writing.
    below, beside = (32 + -side % 32 for side in small.shape)
    framed = np.pad(small, ((32, below), (32, beside)), constant_values=255)
    found = _finder()(cv2.cvtColor(framed, cv2.COLOR_GRAY2BGR)).boxes
    corners = [] if found is None else (found - 32) / scale + (left, top)
    return [Patch(np.asarray(four, np.float32)) for four in corners]


def read_strip(strip: Pixels) -> Odds:
    height, width = strip.shape
    scaled = int(np.clip(width * STRIP_HEIGHT / height, 8, 6000))
    image = cv2.resize(strip, (scaled, STRIP_HEIGHT), interpolation=cv2.INTER_AREA)
    batch = np.zeros((1, 3, STRIP_HEIGHT, max(scaled + -scaled % 8, 160)), np.float32)
    batch[..., :scaled] = image / 127.5 - 1
    reader = _reader()
    (slices,) = reader.run(None, {reader.get_inputs()[0].name: batch})[0]
    return Odds(slices, batch.shape[3] / len(slices) * width / scaled)


@cache
def alphabet() -> tuple[str, ...]:
    """The character of each column of `Odds.slices`."""
    return ("", *_reader().get_modelmeta().custom_metadata_map["character"].splitlines(), " ")


def threads() -> int:
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    return int(wanted) if wanted.isdecimal() and int(wanted) else min(os.cpu_count() or 1, 4)


def _model(name: str) -> str:
    """Naming the file keeps rapidocr from ever downloading one."""
    path = files("rapidocr") / "models" / f"PP-OCRv6_{name}_small.onnx"
    if not path.is_file():
        raise SetupError(f"The OCR model {path} is missing. Reinstall LeanSide's dependencies.")
    return str(path)


@cache
def _finder() -> Any:
    from rapidocr import RapidOCR

    options = {
        "Global.log_level": "critical",
        "Global.use_cls": False,
        "Global.use_rec": False,
        "Global.use_vertical_padding": False,
        "Det.model_path": _model("det"),
        "Det.limit_side_len": 32,
        "Det.box_thresh": 0.3,  # at the usual 0.5, a line full of formulas can be missed
        "EngineConfig.onnxruntime.intra_op_num_threads": threads(),
    }
    return RapidOCR(params=options)


@cache
def _reader() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads(), 3
    return onnxruntime.InferenceSession(_model("rec"), options, ["CPUExecutionProvider"])
