"""A file as it was handed in: its bytes, its limits, and its kind, which its content tells."""

import os
import re
from enum import Enum, auto
from typing import NamedTuple

from leanside.errors import InputError
from leanside.intake.text import display_name, read_bytes

MAX_PAGES = 30
MAX_MEGAPIXELS = 50
MAX_MEGABYTES = 25
MAX_TEXT_MEGABYTES = 1
MAX_PILE_MEGABYTES = 1000
"""For a file that holds many students' proofs."""


class Upload(NamedTuple):
    name: str
    data: bytes


Source = Upload | str | os.PathLike[str]
"""An upload, a path, or `-` for standard input."""


class Format(Enum):
    TEXT = auto()
    WORD = auto()
    PDF = auto()
    IMAGE = auto()


_SIGNATURES = {
    Format.PDF: re.compile(rb"(?:\xef\xbb\xbf)?\s{0,1000}%PDF-"),
    Format.WORD: re.compile(rb"PK\x03\x04"),
    Format.IMAGE: re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF....WEBP|BM....\0\0\0\0"
        rb"|\0...ftyp(?:hei[cxms]|hev[cx]|mif1|msf1|avif)",
        re.DOTALL,
    ),
}


def format_of(upload: Upload) -> Format:
    return next(
        (kind for kind, sign in _SIGNATURES.items() if sign.match(upload.data)), Format.TEXT
    )


def load(source: Source, max_megabytes: int = MAX_MEGABYTES) -> Upload:
    if isinstance(source, Upload):
        return within(max_megabytes, source)
    path = os.fspath(source)
    return Upload(display_name(path), read_bytes(path, max_megabytes))


def within(max_megabytes: int, upload: Upload) -> Upload:
    if len(upload.data) > max_megabytes * 10**6:
        raise InputError(f"{upload.name} is over the limit of {max_megabytes} MB.")
    return upload
