"""Whole runs, with real Lean."""

import csv
import json
import os
import re
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest

import leanside
from leanside import InputError, Settings
from leanside.cli import main
from leanside.grading.paper import set_paper
from leanside.grading.run import Order, run
from leanside.grading.state import open_state

START = "n = 2t + 1 for some integer t. "
RIGHT = START + "Then n^2 = 4t^2 + 4t + 1 = 2(2t^2 + 2t) + 1. So n^2 is odd."
WRONG = START + "Then n^2 = 4t^2 + 1."
MARKUP = "<script>alert(1)</script> blorp."


@pytest.fixture
def command(monkeypatch, capsys):
    """Run the command line, and give its exit status and all that it wrote."""
    monkeypatch.setenv("LEANSIDE_CACHE", "off")
    monkeypatch.setenv("LEANSIDE_WORKERS", "1")

    def call(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["leanside", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        output = "".join(capsys.readouterr())
        assert stop.value.code == status, output
        return output

    return call


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))[1:]


def write_rows(path, *lines):
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(lines)
    return path


def test_an_export_becomes_a_gradebook_and_the_review_is_settled(command, source, tmp_path):
    export = {
        "ann_1_91_exam.txt": f"Problem 1\n{RIGHT}\nProblem 2\nK -> W",
        "bob_2_92_q1.txt": WRONG,
        "bob_2_93_q2.txt": "W -> K",
        "cy_3_94_exam.txt": f"Problem 1\n{MARKUP}",
        "di_4_95_q1.pdf": "%PDF-1.4 cut short",
    }
    people = [[name, id, "A", ""] for id, name in enumerate(["Ann", "Bob", "Cy", "Di", "Ed"], 1)]
    sheet = write_rows(tmp_path / "s.csv", ["Student", "ID", "Section", "Exam (9)"], *people)
    old = write_rows(tmp_path / "old.csv", ["id", "odd-square"], [1, 10], [2, 10])
    out = tmp_path / "out"
    grade = ["grade", source(export, "all.zip"), "--out", out, "--sheet", sheet, "--old", old]
    grade += ["--roster", sheet, "--problem", "odd-square=10", "--problem", "picnic/4"]

    assert "di_4_95_q1.pdf is a damaged PDF" in command(*grade)
    assert [",".join(row) for row in rows(out / "grades.csv")] == [
        "1,odd-square,complete,10,10,",
        "1,picnic/4,complete,1,1,",
        "2,odd-square,flawed,2,10,",
        "2,picnic/4,flawed,0,1,",
        "3,odd-square,unsure,0,10,unreadable-step",
        "3,picnic/4,missing,0,1,answer-not-found",
        "4,odd-square,error,,10,failed",
        "4,picnic/4,missing,0,1,",
        "5,odd-square,missing,0,10,",
        "5,picnic/4,missing,0,1,",
    ]
    assert [row[3] for row in rows(out / "canvas.csv")] == ["11", "2", "", "", "0"]
    (difference,) = rows(out / "differences.csv")
    assert difference[:4] == ["2", "odd-square", "10", "2"]
    assert "Not shown: Expands the square" in difference[5]
    for page in (out / "feedback/3.html", out / "summary.html"):
        assert "&lt;script&gt;" in page.read_text("utf-8")
        assert "<script" not in page.read_text("utf-8")
    results = json.loads((out / "gradescope/2.json").read_text("utf-8"))
    assert (results["score"], results["test_output_format"]) == (2, "text")
    record = json.loads((out / "grades.jsonl").read_text("utf-8").splitlines()[0])
    assert record["versions"]["problem"] == record["report"]["revision"]
    assert record["versions"]["lean"].startswith("4.")

    header = ["student", "problem", "decision"]
    write_rows(out / "review.csv", header, [3, "odd-square", 11])
    assert "from 0 to 10" in command(*grade, status=2)
    write_rows(out / "review.csv", header, [3, "odd-square", "2,5"], [3, "picnic/4", 0])
    for _ in range(2):  # the second time, from the list as the first rewrote it
        assert "Checked in this run: 0" in command(*grade)
        assert [row[3] for row in rows(out / "canvas.csv")] == ["11", "2", "2.5", "", "0"]


def test_after_lemma_add_just_the_affected_students_change(command, tmp_path):
    course, out = tmp_path / "course", tmp_path / "out"
    command("course", "init", course)
    (course / "powers.toml").write_text(
        "format = 1\nstatement = 'Let m be an integer with m >= 1. Show that 2^{m+1} > 2m.'"
    )
    leaning = "We have 2^m >= m + 1. So 2^{m+1} >= 2m + 2. So 2^{m+1} > 2m."
    table = write_rows(
        tmp_path / "t.csv",
        ["student", "problem", "text"],
        ["ann", "powers", leaning],
        ["bob", "powers", "We have m = m + 1."],
        ["cy", "odd-square", START],
    )
    grade = ["grade", table, "--course", course, "--out", out]
    command(*grade)
    before = rows(out / "grades.csv")
    assert before[0][2] == "unsure"

    proof = (
        "We use induction on j. Base case: 2^1 >= 1 + 1. "
        "Inductive step: suppose 2^i >= i + 1 for some i >= 1. "
        "Then 2^{i+1} = 2 * 2^i >= 2(i + 1) >= (i + 1) + 1."
    )
    lemma = "For every integer j >= 1, 2^j >= j + 1."
    command("lemma", "add", "powers", lemma, "--proof", proof, "--course", course)
    assert "Checked in this run: 2" in command(*grade)
    assert rows(out / "grades.csv") == [["ann", "powers", "complete", "10", "10", ""], *before[1:]]
    assert [row[0] for row in rows(out / "changes.csv")] == ["ann"]


def stored_reports(out):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{out}/state.sqlite?mode=ro", uri=True)) as database,
    ):
        return database.execute("SELECT count(*) FROM entries WHERE shelf = 'report'").fetchone()[0]
    return 0


def test_a_killed_run_resumes_with_nothing_lost_or_doubled(command, tmp_path):
    students = [[f"s{k}", f"{START}Then n + {k} = 2t + {k + 1}."] for k in range(1, 13)]
    table, out = write_rows(tmp_path / "t.csv", ["student", "text"], *students), tmp_path / "out"
    grade = ["grade", str(table), "--problem", "odd-square", "--out", str(out)]
    with subprocess.Popen(
        [sys.executable, "-m", "leanside", *grade],
        cwd=Path(leanside.__file__).parent.parent,
        env=os.environ,
    ) as first:
        while first.poll() is None and not stored_reports(out):
            time.sleep(0.005)
        helpers = psutil.Process(first.pid).children(recursive=True)
        first.kill()
    with open_state(out):  # which undoes a write that was cut short
        kept = stored_reports(out)
    assert 0 < kept < len(students)
    assert not (out / "grades.csv").exists()

    assert f"Checked in this run: {len(students) - kept}\n" in command(*grade)
    expected = [[id, "odd-square", "incomplete", "1", "5", ""] for id, _ in students]
    assert rows(out / "grades.csv") == expected
    assert stored_reports(out) == len(students)
    for helper in helpers:
        with suppress(psutil.NoSuchProcess):
            assert helper.status() == psutil.STATUS_ZOMBIE


def test_a_transcript_is_reviewed_until_it_is_confirmed(command, source, pdf, tmp_path):
    out = tmp_path / "out"
    grade = ["grade", source({"work.pdf": pdf(WRONG)}), "--student", "me", "--out", out]
    grade += ["--problem", "odd-square"]
    command(*grade)
    assert rows(out / "grades.csv")[0][5] == "unconfirmed-transcript"
    (draft,) = (out / "transcripts/drafts").iterdir()
    draft.rename(out / "transcripts/confirmed" / draft.name).write_text(RIGHT)
    command(*grade, "--roster", write_rows(tmp_path / "r.csv", ["id", "login"], [7, "me"]))
    assert rows(out / "grades.csv") == [["7", "odd-square", "complete", "5", "5", ""]]
    assert json.loads((out / "results.json").read_text("utf-8"))["score"] == 5


def test_a_model_learns_no_name_and_is_asked_again_after_an_outage(command, tmp_path, monkeypatch):
    heard = []

    class Refusing(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_error(401)

    text = "Zelda Quist\nI, Zelda Quist, say that n is blorpish.\nZelda"
    table = write_rows(tmp_path / "t.csv", ["id", "name", "text"], ["zq77", "Quist, Zelda", text])
    grade = ["grade", table, "--problem", "odd-square", "--out", tmp_path / "out"]
    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        monkeypatch.setenv("LEANSIDE_MODEL", "stand-in")
        monkeypatch.setenv("LEANSIDE_ENGINE", "auto")
        outputs = [command(*grade) for _ in range(2)]
        server.shutdown()
    assert all("Checked in this run: 1" in output for output in outputs)
    assert "blorpish" in "".join(heard)
    assert not re.search("Zelda|Quist|zq77", "".join(heard))
    record = json.loads((tmp_path / "out/grades.jsonl").read_text("utf-8"))
    assert "stand-in" in record["versions"]["models"]
    assert record["review"] == ["unreadable-step"]


def test_folders_that_must_not_be_written_to(source, tmp_path):
    work = source({"ann_odd-square.txt": RIGHT})

    def refused(out, message):
        with pytest.raises(InputError, match=message):
            run(Order(source=work, out=out, paper=set_paper()), Settings())

    refused(source({"grades.csv": "mine"}, "theirs"), "new or empty folder")
    with open_state(tmp_path / "out"):
        refused(tmp_path / "out", "Another run")
    with closing(sqlite3.connect(tmp_path / "out/state.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    refused(tmp_path / "out", "format 2")
