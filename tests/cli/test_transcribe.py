import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/intake/samples"


def test_the_text_alone(leanside):
    run = leanside("transcribe", SAMPLES / "odd.png", "--problem", "odd-square")
    assert (run.status, run.out.splitlines()[-1]) == (0, "So n^2 is odd.")
    assert "draft" in run.err


def test_lines_and_boxes_as_json(leanside):
    data = json.loads(leanside("transcribe", SAMPLES / "odd.pdf", "--json").out)
    line = data["lines"][0]
    assert data["text"][slice(*line["span"])].startswith("Since n is odd")
    assert line["box"][2] < data["pages"][line["page"] - 1]["width"]


@pytest.mark.parametrize(("name", "unconfirmed"), [("odd.png", True), ("odd.docx", False)])
def test_a_report_carries_the_text_that_its_spans_count(leanside, name, unconfirmed):
    report = json.loads(leanside("check", "odd-square", SAMPLES / name, "--json").out)
    assert (report["verdict"], report["unconfirmed_transcript"]) == ("complete", unconfirmed)
    for step in report["steps"]:
        assert report["transcript"][slice(*step["span"])] == step["text"]


def at_a_terminal(keys, folder, *options):
    """Check a PDF, with an editor that spoils the proof."""
    pty = pytest.importorskip("pty")
    spoil = "import sys; open(sys.argv[1], 'a').write('So 1 = 2.')"
    environment = {"VISUAL": shlex.join([sys.executable, "-c", spoil]), "TMPDIR": str(folder)}
    keyboard, terminal = pty.openpty()
    os.write(keyboard, keys)
    command = ["-m", "leanside", "check", "odd-square", SAMPLES / "odd.pdf", "--json", *options]
    try:
        return subprocess.run(
            [sys.executable, *command],
            stdin=terminal,
            stdout=subprocess.PIPE,
            stderr=terminal,
            env=os.environ | environment,
            cwd=ROOT,
            timeout=300,
        )
    finally:
        os.close(keyboard)
        os.close(terminal)


def test_the_edited_text_is_what_is_checked(tmp_path):
    report = json.loads(at_a_terminal(b"e\ny\n", tmp_path).stdout)
    assert (report["verdict"], report["unconfirmed_transcript"]) == ("flawed", False)
    assert [file.read_text("utf-8") for file in tmp_path.glob("proof-*")] == [report["transcript"]]


def test_yes_asks_nothing_and_confirms_nothing(tmp_path):
    assert json.loads(at_a_terminal(b"q\n", tmp_path, "--yes").stdout)["unconfirmed_transcript"]


def test_quitting_keeps_the_text(tmp_path):
    run = at_a_terminal(b"q\n", tmp_path)
    assert (run.returncode, run.stdout) == (2, b"")
    assert "is odd" in next(tmp_path.glob("proof-*")).read_text("utf-8")
