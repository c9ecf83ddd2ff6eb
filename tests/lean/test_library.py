"""The library assumes nothing."""

import re
import subprocess
from pathlib import Path

from leanside.resources import data_folder

PROJECT = data_folder("lean_project")
MODULES = sorted((PROJECT / "LeanSide").rglob("*.lean"))


def test_every_declaration_rests_on_the_standard_axioms(pool):
    build = pool.prepare()
    audit = subprocess.check_output(
        [build.toolchain.program("lean"), Path(__file__).with_name("Audit.lean")],
        env=build.environment(),
        encoding="utf-8",
    )
    *offenders, summary = audit.splitlines()
    assert offenders == []
    assert int(summary.removeprefix("audited ")) > 100


def test_every_module_is_imported_and_so_audited(pool):
    built = {PROJECT / module.path for module in pool.prepare().library.sources.modules}
    assert set(MODULES) - built == set()


def test_no_module_steps_round_the_kernel():
    loopholes = re.compile(r"\b(sorry|skipKernelTC|implemented_by|extern|unsafe|native_decide)\b")
    comments = re.compile(r"/-.*?-/|--[^\n]*", re.DOTALL)
    for module in MODULES:
        assert not loopholes.findall(comments.sub("", module.read_text("utf-8"))), module
