"""Opening image files, within the limits, as the camera meant them to be seen."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import pi_heif
from PIL import Image, ImageOps

from leanside.errors import InputError
from leanside.intake.transcript import Row
from leanside.intake.uploads import MAX_MEGAPIXELS, Upload

LONGEST_SIDE = 3000
"""Enough for the exponents on a full page of small print."""

# Pillow knows many more, and some of them start other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF", "GIF", "BMP")

pi_heif.register_heif_opener()


class Scan(NamedTuple):
    name: str
    image: Image.Image
    text_layer: tuple[Row, ...] = ()


def page_name(upload: Upload, index: int, pages: int) -> str:
    return upload.name if pages == 1 else f"Page {index + 1} of {upload.name}"


def count_pages(upload: Upload) -> int:
    with _opened(upload) as image:
        return sum(1 for _ in _frames(image, upload))


def scans(upload: Upload) -> Iterator[Scan]:
    pages = count_pages(upload)
    with _opened(upload) as image:
        for index in _frames(image, upload):
            picture = _on_white(ImageOps.exif_transpose(image))
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
            yield Scan(page_name(upload, index, pages), picture)


@contextmanager
def _opened(upload: Upload) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about sizes that are refused below, and bad metadata
            image = Image.open(io.BytesIO(upload.data), formats=_FORMATS)
        with image:
            yield image
    except Image.DecompressionBombError as error:
        raise _too_large(upload) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError) as error:
        raise InputError(f"{upload.name} is a damaged image. Save or take it again.") from error


def _frames(image: Image.Image, upload: Upload) -> Iterator[int]:
    """Only TIFF holds pages. Further frames of other formats are previews and depth maps."""
    for index in range(getattr(image, "n_frames", 1) if image.format == "TIFF" else 1):
        if image.format == "TIFF":
            image.seek(index)
        if image.width * image.height > MAX_MEGAPIXELS * 10**6:
            raise _too_large(upload)
        yield index


def _too_large(upload: Upload) -> InputError:
    return InputError(f"{upload.name} is over the limit of {MAX_MEGAPIXELS} megapixels.")


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits a pixel, which `convert` would clip to white
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
