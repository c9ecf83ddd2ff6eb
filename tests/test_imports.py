"""Imports point one way, and the command line starts without the heavy libraries."""

import ast
import subprocess
import sys
from pathlib import Path

import leanside

PACKAGE = Path(leanside.__file__).parent

# A part may import from its own layer and from those below it.
LAYERS = [
    {"__main__", "cli", "web"},
    {"__init__", "assist", "checker", "crew", "grading", "logic"},
    {"preprocess", "scaffold", "prove", "assemble", "informalize", "course"},
    {"records", "tables"},
    {"intake"},
    {"notation", "lean", "llm"},
    {"proof"},
    {"errors", "memory", "resources", "settings"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        for package, _, rest in (name.partition(".") for name in names):
            if package == "leanside":
                part = rest.partition(".")[0]
                yield part if part in DEPTH else "__init__"


def test_imports_point_down():
    upward = []
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert part in DEPTH, f"give leanside/{part} a layer in this test"
        upward += [(path, other) for other in imported_parts(path) if DEPTH[other] < DEPTH[part]]
    assert upward == []


def test_help_loads_nothing_heavy():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "leanside", "--help"],
        cwd=PACKAGE.parent,
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"pydantic", "lark", "z3", "rattler", "psutil", "django", "openai"}
