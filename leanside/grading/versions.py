"""What made a grade. A stored report is reused only while all of this is the same."""

import hashlib
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from leanside.lean.build import ensure_build
from leanside.llm.client import Client
from leanside.resources import data_folder
from leanside.settings import Settings

_PACKAGE = Path(__file__).resolve().parent.parent
_NOT_JUDGING = {"cli", "web", "grading", "data"}


class Versions(NamedTuple):
    leanside: str
    code: str  # a hash, since a checkout changes while its version number does not
    lean: str
    library: str
    models: str  # empty if the built-in engines work alone


def current_versions(settings: Settings) -> Versions:
    build = ensure_build(settings)
    try:
        release = version("leanside")
    except PackageNotFoundError:
        release = "checkout"
    library = digest(build.identity)[:16]
    return Versions(release, _code(), build.toolchain.version, library, _models(settings))


def digest(*parts: str | bytes) -> str:
    whole = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="replace") if isinstance(part, str) else part
        whole.update(hashlib.sha256(data).digest())
    return whole.hexdigest()


def _models(settings: Settings) -> str:
    client = Client.configured(settings)
    return f"{settings.engine} {client.identity}" if client else ""


@cache
def _code() -> str:
    files = sorted(file for kind in ("*.py", "*.lark") for file in _PACKAGE.rglob(kind))
    judging = (file for file in files if file.relative_to(_PACKAGE).parts[0] not in _NOT_JUDGING)
    prompts = sorted(data_folder("prompts").rglob("*.j2"))
    return digest(*(file.read_bytes() for file in (*judging, *prompts)))[:16]
