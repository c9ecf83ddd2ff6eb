"""Looking over this machine's Lean set-up without changing it."""

import os
import platform
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from leanside.errors import SetupError
from leanside.lean.build import plan_build
from leanside.lean.install import ELAN_ADVICE, LEAN_SERIES, obstacle_to_install
from leanside.lean.pool import Pool
from leanside.lean.protocol import Request
from leanside.lean.storage import Storage
from leanside.lean.toolchain import Toolchain, find_toolchain
from leanside.settings import Settings

_BUILD_GB = 1
_COMPILERS = ("clang", "cc")


@dataclass(frozen=True)
class Finding:
    """`missing` is mended by the next check; a `problem` needs the user."""

    state: Literal["ok", "note", "missing", "problem"]
    subject: str
    detail: str


def examine(settings: Settings) -> Iterator[Finding]:
    yield Finding("ok", "Python", f"{platform.python_version()} on {platform.platform()}")
    try:
        toolchain = find_toolchain(settings)
        if toolchain is None:
            yield _cache_folder(settings, _BUILD_GB)
            yield _no_lean(settings)
        else:
            yield from _examine_build(settings, toolchain)
    except SetupError as error:
        yield Finding("problem", "Lean", str(error))


def _examine_build(settings: Settings, toolchain: Toolchain) -> Iterator[Finding]:
    build = plan_build(settings, toolchain)
    built = build.library.is_built and build.worker.is_built
    yield _cache_folder(settings, 0 if built else _BUILD_GB)
    yield Finding("ok", "Lean", f"{toolchain.version} in {toolchain.root}")
    if toolchain.version == f"{LEAN_SERIES}.0":
        advice = f"crafted Lean input can fool this kernel; prefer a later {LEAN_SERIES} release"
        yield Finding("note", "Lean", advice)
    if not build.worker.is_built:
        yield _compiler(toolchain)
    for subject, target in (("Library", build.library), ("Worker", build.worker)):
        if target.is_built:
            yield Finding("ok", subject, f"built in {target.folder}")
        else:
            yield Finding("missing", subject, "not built yet")
    if built:
        yield _trial(settings)


def _cache_folder(settings: Settings, needed_gb: int) -> Finding:
    storage = Storage(settings.cache_dir)
    advice = "set LEANSIDE_CACHE_DIR to use another folder"
    parent = storage.nearest_existing
    if needed_gb and not (parent.is_dir() and os.access(parent, os.W_OK)):
        return Finding("problem", "Cache folder", f"cannot write to {storage.root}; {advice}")
    room = f"{storage.root}, {storage.free_gb:.1f} GB free"
    if storage.free_gb < needed_gb:
        return Finding("problem", "Cache folder", f"{room} of {needed_gb} GB needed; {advice}")
    return Finding("ok", "Cache folder", room)


def _no_lean(settings: Settings) -> Finding:
    if not settings.auto_install:
        return Finding("problem", "Lean", f"{LEAN_SERIES} was not found. {ELAN_ADVICE}")
    if obstacle := obstacle_to_install(Storage(settings.cache_dir)):
        return Finding("problem", "Lean", obstacle)
    detail = f"{LEAN_SERIES} will be installed from conda-forge (800 MB to download)"
    return Finding("missing", "Lean", detail)


def _compiler(toolchain: Toolchain) -> Finding:
    """Both elan's Lean and conda-forge's bring the compiler that links the worker."""
    for name in _COMPILERS:
        if found := shutil.which(name, path=toolchain.environment()["PATH"]):
            return Finding("ok", "C compiler", found)
    advice = "none found; install one, or unset LEANSIDE_LEAN to get a Lean that brings its own"
    return Finding("problem", "C compiler", advice)


def _trial(settings: Settings) -> Finding:
    with Pool(replace(settings, cache=False)) as pool:
        reply = pool.check(Request("∀ x : ℝ, x + x = 2 * x", "grind"))
    if reply.proved:
        return Finding(
            "ok", "Trial proof", f"accepted; up to {settings.workers} worker(s) will run"
        )
    return Finding("problem", "Trial proof", f"{reply.error}; try `leanside cache clear`")
