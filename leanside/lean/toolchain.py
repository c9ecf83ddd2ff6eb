"""Finding Lean: the configured folder, else a matching one on this machine, else our own copy."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from leanside.errors import SetupError
from leanside.lean.install import ELAN_ADVICE, LEAN_SERIES, install_lean
from leanside.lean.storage import COMPLETE, Storage
from leanside.settings import Settings

# All that Lean's processes inherit. In particular, they never see a key or a password.
_INHERITED = ("SYSTEMROOT", "TMPDIR", "TEMP", "SDKROOT")


@dataclass(frozen=True)
class Toolchain:
    root: Path
    version: str

    def program(self, name: str) -> Path:
        return self.root / "bin" / name

    def environment(self) -> dict[str, str]:
        """A clean environment, in which the toolchain's own C compiler comes first."""
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        path = os.pathsep.join([str(self.root / "bin"), os.defpath])
        return inherited | {"PATH": path, "LEAN_SYSROOT": str(self.root)}


def find_toolchain(settings: Settings) -> Toolchain | None:
    """The toolchain to use, if one is already on this machine."""
    if settings.lean is not None:
        return _configured(settings.lean)
    toolchains = map(_inspect, _likely_folders(Storage(settings.cache_dir)))
    return next((found for found in toolchains if found and _matches(found)), None)


def ensure_toolchain(settings: Settings) -> Toolchain:
    """The toolchain to use, installed first if there is none."""
    if found := find_toolchain(settings):
        return found
    if not settings.auto_install:
        raise SetupError(
            f"Lean {LEAN_SERIES} was not found, and LEANSIDE_AUTO_INSTALL is off. {ELAN_ADVICE}"
        )
    storage = Storage(settings.cache_dir)
    with storage.exclusive():
        if found := find_toolchain(settings):
            return found
        install_lean(storage)
    if found := find_toolchain(settings):
        return found
    raise SetupError(f"Lean was installed in {storage.toolchain} but does not run. {ELAN_ADVICE}")


def _configured(folder: Path) -> Toolchain:
    found = _inspect(folder)
    if found is None:
        raise SetupError(f"LEANSIDE_LEAN is {folder}, but that folder has no working bin/lean.")
    if not _matches(found):
        raise SetupError(
            f"LEANSIDE_LEAN points to Lean {found.version}, but LeanSide needs {LEAN_SERIES}.x. "
            "Unset it to let LeanSide find or install the right version."
        )
    return found


def _likely_folders(storage: Storage) -> Iterator[Path]:
    if lean := shutil.which("lean"):
        programs = Path(lean).resolve().parent
        # Running elan's stand-in for `lean` could start a download of some other version.
        if not shutil.which("elan", path=programs):
            yield programs.parent
    elan = Path(os.environ.get("ELAN_HOME") or "~/.elan").expanduser()
    yield from sorted(elan.glob(f"toolchains/*v{LEAN_SERIES}.*"), reverse=True)
    if (storage.toolchain / COMPLETE).exists():
        yield storage.toolchain


def _inspect(folder: Path) -> Toolchain | None:
    try:
        banner = subprocess.check_output(
            [folder / "bin" / "lean", "--version"], stderr=subprocess.DEVNULL, timeout=120
        )
    except (OSError, subprocess.SubprocessError):
        return None
    version = re.search(r"version ([^\s,]+)", banner.decode(errors="replace"))
    return Toolchain(folder.resolve(), version[1]) if version else None


def _matches(toolchain: Toolchain) -> bool:
    series, _, patch = toolchain.version.rpartition(".")
    return series == LEAN_SERIES and patch.isdecimal()
