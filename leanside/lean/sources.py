"""The Lean modules that a build target needs, each with a fingerprint of all it depends on."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from leanside.errors import SetupError

LAKEFILE = "lakefile.toml"

_IMPORT = re.compile(rb"^(?:public +)?(?:meta +)?import +(?:all +)?([\w.]+)", re.MULTILINE)


def fingerprint(*parts: bytes) -> str:
    digests = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(digests).hexdigest()[:32]


@dataclass(frozen=True)
class Module:
    name: str
    text: bytes
    fingerprint: str
    """Covers the toolchain, the lakefile, the text and, in turn, every import."""

    @property
    def path(self) -> Path:
        return _path_of(self.name)


@dataclass(frozen=True)
class Sources:
    """A snapshot, so that an edit made during a build cannot be stored under the wrong key."""

    root: Module
    modules: tuple[Module, ...]
    lakefile: bytes


def read_sources(project: Path, root: str, toolchain: str) -> Sources:
    """Read the module `root` and all that it imports from `project`."""
    lakefile = _read(project / LAKEFILE)
    modules: dict[str, Module] = {}

    def visit(name: str, importers: tuple[str, ...]) -> Module:
        if name in importers:
            raise SetupError(f"Lean modules import each other: {' -> '.join((*importers, name))}")
        if name not in modules:
            text = _read(project / _path_of(name))
            imports = [
                visit(imported, (*importers, name)).fingerprint.encode()
                for imported in map(bytes.decode, _IMPORT.findall(text))
                if imported.partition(".")[0] == root
            ]
            key = fingerprint(toolchain.encode(), lakefile, text, *imports)
            modules[name] = Module(name, text, key)
        return modules[name]

    return Sources(visit(root, ()), tuple(modules.values()), lakefile)


def _path_of(module: str) -> Path:
    return Path(*module.split(".")).with_suffix(".lean")


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise SetupError(f"Could not read the Lean source {path}: {error.strerror}.") from error
