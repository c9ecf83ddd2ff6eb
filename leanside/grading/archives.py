"""The files of a folder or a zip archive. Nothing is ever unpacked onto the disk."""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from leanside.errors import InputError
from leanside.grading.submissions import File, LeftOver
from leanside.intake.text import read_bytes
from leanside.intake.uploads import MAX_MEGABYTES

MAX_FILES = 100_000
MAX_UNPACKED_GIGABYTES = 20

_LITTER = re.compile(r"(?i)(?:^|/)(?:\.(?!\.?/)|~\$|__MACOSX/|thumbs\.db$|desktop\.ini$)|~$")
_ESCAPING = re.compile(r"^(?:/|[A-Za-z]:)|(?:^|/)\.\.(?:/|$)")
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_LINK = "It is a link or a device, not a file."

Listing = list[File | LeftOver]


def list_folder(folder: Path, skip: Path | None = None) -> Listing:
    """`skip` is where the results go, in case that is inside."""
    listing = list(islice(_walk(folder, "", skip and skip.resolve()), MAX_FILES + 1))
    if len(listing) > MAX_FILES:
        raise InputError(f"{folder} has over {MAX_FILES:,} files.")
    return listing


def _walk(folder: Path, prefix: str, skip: Path | None) -> Iterator[File | LeftOver]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield LeftOver(prefix or str(folder), f"It could not be read: {error.strerror}.")
        return
    for path in paths:
        name = prefix + _composed(os.fsencode(path.name).decode(errors="backslashreplace"))
        if _LITTER.search(f"{name}/" if path.is_dir() else name) or path.resolve() == skip:
            continue
        # A link could put any file of this machine on a student's page.
        if path.is_symlink() or not (path.is_dir() or path.is_file()):
            yield LeftOver(name, _LINK)
        elif path.is_dir():
            yield from _walk(path, f"{name}/", skip)
        else:
            yield File(name, partial(_read_file, path, name))


def _read_file(path: Path, name: str) -> bytes:
    try:
        return read_bytes(str(path), MAX_MEGABYTES)
    except InputError as error:
        raise InputError(str(error).replace(str(path), name)) from error


@contextmanager
def list_archive(path: Path) -> Iterator[Listing]:
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise InputError(f"{path.name} is a damaged zip archive. Download it again.") from error
    with archive:
        members = [member for member in archive.infolist() if not _name(member).endswith("/")]
        if len(members) > MAX_FILES:
            raise InputError(f"{path.name} has over {MAX_FILES:,} files.")
        # A member over its own limit is refused unread, so it cannot spoil the others.
        sizes = (m.file_size for m in members if m.file_size <= MAX_MEGABYTES * 10**6)
        if sum(sizes) > MAX_UNPACKED_GIGABYTES * 10**9:
            raise InputError(f"{path.name} unpacks to over {MAX_UNPACKED_GIGABYTES} GB.")
        yield [_listed(archive, m) for m in members if not _LITTER.search(_name(m))]


def _listed(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> File | LeftOver:
    name = _name(member)
    if _ESCAPING.search(name):
        return LeftOver(name, "Its path leads outside the archive.")
    if stat.S_ISLNK(member.external_attr >> 16):
        return LeftOver(name, _LINK)
    return File(name, partial(_read_member, archive, member))


def _name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return re.sub(r"(?:^|(?<=/))(?:\./)+", "", _composed(name).replace("\\", "/")) or "/"


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    name = _name(member)
    if member.file_size > MAX_MEGABYTES * 10**6:
        raise InputError(f"{name} is over the limit of {MAX_MEGABYTES} MB.")
    if member.flag_bits & _ENCRYPTED:
        raise InputError(f"{name} needs a password. Unpack the archive and grade the folder.")
    # zipfile bounds what it unpacks at once only for these two methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} is packed in an unusual way. Unpack it and grade the folder.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError) as error:
        raise InputError(f"{name} is damaged in the archive.") from error
