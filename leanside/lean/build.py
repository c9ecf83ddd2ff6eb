"""Building the library and the worker into the user's cache, each in a folder named by its content.

A new build starts from the compiled modules of earlier ones, so Lake redoes only what changed.
"""

import json
import os
import shutil
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from leanside.errors import SetupError
from leanside.lean.sources import LAKEFILE, Module, Sources, read_sources
from leanside.lean.storage import COMPLETE, Storage, announce, remove_unused
from leanside.lean.toolchain import Toolchain, ensure_toolchain
from leanside.resources import data_folder
from leanside.settings import Settings

_MANIFEST = "modules.json"
_COMPILED = Path(".lake/build/lib/lean")
_GENERATED = Path(".lake/build/ir")
_KEEP_SECONDS = 14 * 24 * 3600
_MAX_LOG_LINES = 120


@dataclass(frozen=True)
class Target:
    """Something that Lake builds: its name there, and what it is built from."""

    name: str
    description: str
    sources: Sources
    folder: Path

    @property
    def is_built(self) -> bool:
        return (self.folder / COMPLETE).exists()


@dataclass(frozen=True)
class Build:
    """The library and the worker for one toolchain and one state of the sources."""

    toolchain: Toolchain
    storage: Storage
    library: Target
    worker: Target

    @property
    def identity(self) -> str:
        """Changes whenever anything does that could change one of Lean's answers."""
        return f"{self.library.folder.name} {self.worker.folder.name}"

    @property
    def executable(self) -> Path:
        return self.worker.folder / ".lake/build/bin/worker"

    def environment(self) -> dict[str, str]:
        """An environment in which `import LeanSide` works."""
        return self.toolchain.environment() | {"LEAN_PATH": str(self.library.folder / _COMPILED)}

    def ensure(self) -> None:
        """Build whatever is missing."""
        for target in (self.library, self.worker):
            if not target.is_built:
                with self.storage.exclusive():
                    # The process that we waited for may have built it.
                    if not target.is_built:
                        _build(target, self.toolchain)
                        _prune(self.storage.builds, keep=self)
            with suppress(OSError):  # A finished cache may be shared read-only.
                os.utime(target.folder / COMPLETE)


def plan_build(settings: Settings, toolchain: Toolchain, project: Path | None = None) -> Build:
    """Say where the build of `project` (by default, the bundled one) belongs. Builds nothing."""
    storage = Storage(settings.cache_dir)

    def target(name: str, root: str, description: str) -> Target:
        sources = read_sources(project or data_folder("lean_project"), root, repr(toolchain))
        folder = storage.builds / f"{name}-{sources.root.fingerprint}"
        return Target(name, description, sources, folder)

    library = target("LeanSide", "LeanSide", "the Lean library")
    return Build(toolchain, storage, library, target("worker", "Worker", "the Lean worker"))


def ensure_build(settings: Settings) -> Build:
    """Install and build whatever is missing."""
    build = plan_build(settings, ensure_toolchain(settings))
    build.ensure()
    return build


def _build(target: Target, toolchain: Toolchain) -> None:
    announce(f"Building {target.description}. This is done once, and can take a few minutes...")
    if not target.folder.exists():
        _lay_out(target)
    lake = subprocess.run(
        [toolchain.program("lake"), "build", "--quiet", "--log-level=error", target.name],
        cwd=target.folder,
        env=toolchain.environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if lake.returncode != 0:
        lines = [line for line in lake.stdout.splitlines() if not line.startswith("trace:")]
        log = "\n".join(lines[:_MAX_LOG_LINES])
        raise SetupError(f"Could not build {target.description} in {target.folder}:\n{log}")
    (target.folder / COMPLETE).touch()


def _lay_out(target: Target) -> None:
    """Write the sources and the reusable modules. The folder appears whole or not at all."""
    staging = target.folder.with_name("staging")
    shutil.rmtree(staging, ignore_errors=True)
    earlier = _compiled_modules(staging.parent)
    for module in target.sources.modules:
        (staging / module.path).parent.mkdir(parents=True, exist_ok=True)
        (staging / module.path).write_bytes(module.text)
        donors = (folder for folder, keys in earlier if _holds(folder, keys, module))
        if donor := next(donors, None):
            _copy_module(module, donor, staging)
    (staging / LAKEFILE).write_bytes(target.sources.lakefile)
    manifest = [module.fingerprint for module in target.sources.modules]
    (staging / _MANIFEST).write_text(json.dumps(manifest))
    staging.rename(target.folder)


def _compiled_modules(builds: Path) -> list[tuple[Path, set[str]]]:
    """Each earlier build, finished or not, with the fingerprints of its modules."""
    found = []
    for manifest in builds.glob(f"*/{_MANIFEST}"):
        with suppress(OSError, ValueError):
            found.append((manifest.parent, set(json.loads(manifest.read_text()))))
    return found


def _holds(folder: Path, fingerprints: set[str], module: Module) -> bool:
    # Lake writes a module's trace after its other files.
    trace = folder / _COMPILED / module.path.with_suffix(".trace")
    return module.fingerprint in fingerprints and trace.exists()


def _copy_module(module: Module, source: Path, destination: Path) -> None:
    for outputs in (_COMPILED, _GENERATED):
        folder = outputs / module.path.parent
        (destination / folder).mkdir(parents=True, exist_ok=True)
        for file in (source / folder).glob(f"{module.path.stem}.*"):
            shutil.copy2(file, destination / folder)


def _prune(builds: Path, keep: Build) -> None:
    """Remove the builds that nothing has used for two weeks."""
    current = {keep.library.folder, keep.worker.folder}
    remove_unused([folder for folder in set(builds.iterdir()) - current if _is_stale(folder)])


def _is_stale(folder: Path) -> bool:
    stamp = folder / COMPLETE if (folder / COMPLETE).exists() else folder
    return time.time() - stamp.stat().st_mtime > _KEEP_SECONDS
