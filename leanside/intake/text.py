"""Reading text as editors save it: in UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending.

Apart from a byte order mark, no character is added or removed, so offsets into the result are
offsets into the file's text.
"""

import codecs
import logging
import sys
from pathlib import Path

from leanside.errors import InputError

STDIN = "-"

_log = logging.getLogger(__name__)

# UTF-32 comes first, because its little-endian mark starts like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}

_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Word document, or one with a password",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "a compressed file",
}

_CONTROLS = frozenset(map(chr, range(32))) - frozenset("\t\n\v\f\r")


def display_name(file: str) -> str:
    return "Standard input" if file == STDIN else file


def read_bytes(file: str, max_megabytes: int) -> bytes:
    """The content of `file`, or of standard input if it is `-`."""
    limit = max_megabytes * 10**6
    try:
        if file == STDIN:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"Could not read {file}: {error.strerror}.") from error
    if len(data) > limit:
        raise InputError(f"{display_name(file)} is over the limit of {max_megabytes} MB.")
    return data


def decode_text(data: bytes, name: str) -> str:
    """The text in `data`. Raises `InputError`, naming `name`, if it is empty or is not text."""
    data = _narrow(data, name)
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        text = _decode_legacy(data, name, error)
    _refuse_binary(text, name)
    if not text.strip():
        raise InputError(f"{name} is empty.")
    # A carriage return alone ends a line on old Macs; before a line feed it is only white space.
    return "\r\n".join(part.replace("\r", "\n") for part in text.split("\r\n"))


def split_lines(data: bytes, name: str) -> list[bytes]:
    """The lines of `data`, each ready for `decode_text`, so that a bad one spoils no other."""
    data = _narrow(data, name)
    if not data.strip():
        raise InputError(f"{name} is empty.")
    return data.splitlines()


def _narrow(data: bytes, name: str) -> bytes:
    """Turn UTF-16 and UTF-32 into UTF-8, and drop the byte order mark."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}, not plain text. Save it as text and try again.")
    encoding = _wide_encoding(data)
    try:
        return data.decode(encoding).encode() if encoding else data.removeprefix(codecs.BOM_UTF8)
    except UnicodeError as error:
        raise _not_text(name) from error


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of each ASCII character.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4 > 2 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_legacy(data: bytes, name: str, failure: UnicodeDecodeError) -> str:
    line = data.count(b"\n", 0, failure.start) + 1
    damaged = InputError(f"{name} has a damaged character on line {line}. Save it again as UTF-8.")
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError as error:
        _refuse_binary(data.decode("latin-1"), name)
        raise damaged from error
    _refuse_binary(text, name)
    # If other characters are good UTF-8, Windows-1252 would garble every one of them.
    if not data.decode(errors="ignore").isascii():
        raise damaged
    _log.warning("%s is not UTF-8, so it was read as Windows-1252. Check its symbols.", name)
    return text


def _refuse_binary(text: str, name: str) -> None:
    if "\0" in text or sum(character in _CONTROLS for character in text) > len(text) / 20:
        raise _not_text(name)


def _not_text(name: str) -> InputError:
    return InputError(f"{name} is not a text file. Save the proof as plain text and try again.")
