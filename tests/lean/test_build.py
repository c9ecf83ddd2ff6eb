"""Finding Lean, and building a small project with it."""

import os
import shutil
from collections import namedtuple
from dataclasses import replace

import pytest

from leanside.errors import SetupError
from leanside.lean.build import plan_build
from leanside.lean.storage import COMPLETE
from leanside.lean.toolchain import ensure_toolchain, find_toolchain
from leanside.resources import data_folder
from leanside.settings import Settings


@pytest.fixture
def bare(monkeypatch, tmp_path):
    """The settings of a machine that has no Lean."""
    monkeypatch.setenv("PATH", str(tmp_path / "nowhere"))
    monkeypatch.setenv("ELAN_HOME", str(tmp_path / "elan"))
    return Settings(lean=None, cache_dir=tmp_path / "cache", auto_install=False)


def fake_lean(folder, version):
    (folder / "bin").mkdir(parents=True)
    (folder / "bin/lean").write_text(f"#!/bin/sh\necho 'Lean (version {version}, Release)'")
    (folder / "bin/lean").chmod(0o755)
    return folder


@pytest.mark.parametrize(
    ("version", "accepted"),
    [
        ("4.33.0", True),
        ("4.33.2", True),
        ("4.33.0-rc1", False),
        ("4.34.0", False),
        ("4.3.3", False),
    ],
)
def test_versions_on_the_path(bare, monkeypatch, tmp_path, version, accepted):
    monkeypatch.setenv("PATH", str(fake_lean(tmp_path / "lean", version) / "bin"))
    assert (find_toolchain(bare) is not None) == accepted


def test_elan_toolchains_are_found(bare, tmp_path):
    for version in ("4.32.0", "4.33.0", "4.33.1"):
        fake_lean(tmp_path / f"elan/toolchains/leanprover--lean4---v{version}", version)
    assert find_toolchain(bare).version == "4.33.1"


def test_a_wrong_setting_is_an_error_and_not_a_download(bare, tmp_path):
    with pytest.raises(SetupError, match="no working bin/lean"):
        ensure_toolchain(replace(bare, lean=tmp_path))
    with pytest.raises(SetupError, match=r"points to Lean 4\.9\.0"):
        ensure_toolchain(replace(bare, lean=fake_lean(tmp_path / "old", "4.9.0")))


def test_an_interrupted_install_is_not_used(bare):
    fake_lean(bare.cache_dir / "lean", "4.33.0")
    with pytest.raises(SetupError, match="was not found"):
        ensure_toolchain(bare)


def test_disk_space_is_checked_before_downloading(bare, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(10**9))
    with pytest.raises(SetupError, match=r"needs 5 GB .* 1\.0 GB is free"):
        ensure_toolchain(replace(bare, auto_install=True))


def test_a_path_that_would_break_the_compiler_is_refused_before_downloading(bare, tmp_path):
    with pytest.raises(SetupError, match="has a space"):
        ensure_toolchain(replace(bare, auto_install=True, cache_dir=tmp_path / "my cache"))


def test_builds_are_incremental_and_recover(pool, tmp_path):
    real, project = pool.prepare(), tmp_path / "project"
    (project / "LeanSide").mkdir(parents=True)
    shutil.copy(data_folder("lean_project") / "lakefile.toml", project)
    (project / "Worker.lean").touch()
    (project / "LeanSide/Base.lean").write_text("def one := 1")

    def build(claim):
        (project / "LeanSide.lean").write_text(f"import LeanSide.Base\nexample : {claim} := rfl")
        plan = plan_build(Settings(cache_dir=tmp_path), real.toolchain, project)
        replace(plan, worker=real.worker).ensure()
        return plan.library.folder

    def compiled_at(folder):
        return (folder / ".lake/build/lib/lean/LeanSide/Base.olean").stat().st_mtime_ns

    with pytest.raises(SetupError, match=r"LeanSide\.lean:2:"):
        build("one = 2")
    (failed,) = (tmp_path / "builds-v1").iterdir()
    first = build("one = 1")
    assert compiled_at(first) == compiled_at(failed)

    # As an interruption leaves it, with the failed build long forgotten.
    (first / COMPLETE).unlink()
    (first / ".lake/build/lib/lean/LeanSide.olean").unlink()
    os.utime(failed, (0, 0))
    assert build("one = 1") == first
    assert (first / ".lake/build/lib/lean/LeanSide.olean").exists()
    assert not failed.exists()
