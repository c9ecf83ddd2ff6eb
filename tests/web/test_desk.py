"""A student's work through the API, with real Lean behind it."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from leanside.proof.report import Step
from leanside.web import readings
from leanside.web.models import Grade, ScanFile, Submission
from tests.web.school import BEGUN, LEAPING, RIGHT, WRONG


def practise(school):
    return school.student.api("POST", "/sheets", exercise="odd-square")["id"]


def test_an_error_is_placed_in_its_cell_with_an_example(school):
    cells = ["As 𝑛 is odd, $n = 2t + 1$ for some integer $t$.", "", *WRONG[1:]]
    result = school.verify(practise(school), cells)
    assert result["verdict"] == "flawed"
    for step in result["steps"]:
        cell, start, end = step["place"]
        assert cells[cell][start:end] == step["text"]
    [wrong] = [step for step in result["steps"] if step["status"] == "refuted"]
    assert wrong["place"][0] == 2
    assert wrong["feedback"][0]["example"]["values"]
    assert wrong["lean"] in result["lean"]


def test_steps_arrive_before_the_report(school, monkeypatch):
    student, check, seen = school.student, school.worker.checker.check, []
    attempt = student.api("POST", f"/sheets/{practise(school)}/attempts", cells=BEGUN)

    def watched(*args, on_step, **options):
        def look(step):
            on_step(step)
            seen.append(student.api("GET", f"/attempts/{attempt['id']}"))

        return check(*args, on_step=look, **options)

    monkeypatch.setattr(school.worker.checker, "check", watched)
    school.work()
    assert (seen[0]["state"], seen[0]["verdict"]) == ("running", None)
    assert [step["status"] for step in seen[0]["steps"]] == ["verified"]


def test_a_rejected_reading_is_unchecked_until_the_step_changes(school):
    student, sheet = school.student, practise(school)
    first = school.verify(sheet, RIGHT)
    assert first["verdict"] == "complete"
    student.api("POST", f"/attempts/{first['id']}/readings", steps=[0], meant=True)
    after = student.api("POST", f"/attempts/{first['id']}/readings", steps=[1], meant=False)
    assert (after["verdict"], after["steps"][1]["status"]) == ("unsure", "unchecked")
    student.api("POST", f"/attempts/{first['id']}/readings", 400, steps=[99], meant=True)

    reworded = school.verify(sheet, ["As $n$ is odd, $n = 2k + 1$ for some integer $k$."])
    assert [step["meant"] for step in reworded["steps"]] == [True, None]
    assert student.api("GET", f"/attempts/{first['id']}")["cells"] == RIGHT


def test_model_readings_and_far_ones_are_asked_about_first():
    def step(text, reading, **more):
        return Step(
            span=(0, 1), text=text, action="assertion", status="verified", reading=reading, **more
        )

    steps = [
        step("So $n^2 \\ge 0$", "n² ≥ 0"),
        step("Squaring both sides", "n² = (2t + 1)²"),
        step("$x = y$", "x = y", read_by_model=True),
    ]
    assert readings.doubtful(steps) == [2, 1]


@pytest.mark.parametrize(("mode", "hints"), [("practice", 1), ("homework", 1), ("exam", 0)])
def test_hints_come_only_on_request(school, mode, hints):
    student, result = (
        school.student,
        school.verify(school.student.sheet(school.set_task(mode=mode)), BEGUN),
    )
    assert "Square your expression" not in json.dumps(result)
    answer = student.api("POST", f"/attempts/{result['id']}/hints", 200 if hints else 400)
    assert ("Square your expression" in json.dumps(answer)) == bool(hints)


def test_the_mode_decides_what_a_check_gives_away(school):
    task, student = school.set_task(mode="practice", show_rubric=True), school.student
    practice = school.verify(student.sheet(task), LEAPING)
    assert "Expands the square" in json.dumps(practice["steps"][-1]["feedback"])
    assert "theorem problem" in practice["lean"]

    school.course.assignments.update(mode="homework")
    homework = student.api("GET", f"/attempts/{practice['id']}")
    assert [item["type"] for item in homework["steps"][-1]["feedback"]] == ["large_jump"]
    assert [item["shown"] for item in homework["rubric"]] == [True, False, False]
    assert "Expands the square" not in json.dumps(homework)
    assert homework["lean"] == ""
    assert all(step["lean"].endswith(":= by …") for step in homework["steps"])
    student.api("POST", f"/attempts/{practice['id']}/hints")
    student.api("POST", f"/attempts/{practice['id']}/hints", 400)

    school.course.assignments.update(show_rubric=False)
    assert student.api("GET", f"/attempts/{practice['id']}")["rubric"] == []


def test_an_exam_shows_readings_and_nothing_else(school):
    task, student = school.set_task(mode="exam", show_rubric=True), school.student
    sheet = student.sheet(task)
    result = school.verify(sheet, [*WRONG, "The wombat flies."])
    assert [step["status"] for step in result["steps"]] == ["read"] * 4 + ["unreadable"]
    assert result["steps"][2]["reading"] == "n² = 4t² + 1"
    told = json.dumps([result, student.api("GET", f"/sheets/{sheet}")])
    assert not [w for w in ("flawed", "refuted", "verified", "does not hold", "lemma") if w in told]


def test_practice_is_no_way_round_a_set_problem(school):
    student, task = school.student, school.set_task()
    retyped = task.problem.revision.statement.replace("$", "").upper()
    assert student.api("POST", "/sheets", exercise="odd-square")["mode"] == "homework"
    assert student.api("POST", "/sheets", statement=retyped)["mode"] == "homework"
    assert student.api("POST", "/sheets", exercise="bernoulli")["mode"] == "practice"

    school.set_task("rational-sum", "exam", due=timezone.now() + timedelta(hours=1))
    assert student.api("POST", "/sheets", statement="Show that $1 < 2$.")["mode"] == "exam"


def test_work_can_be_submitted_while_its_check_is_queued(school):
    student = school.student
    sheet = student.sheet(school.set_task())
    queued = student.api("POST", f"/sheets/{sheet}/attempts", cells=RIGHT)
    receipt = student.api("POST", f"/sheets/{sheet}/submissions", cells=RIGHT)
    assert receipt["attempt"] == queued["id"]
    assert student.api("POST", f"/sheets/{sheet}/submissions", cells=RIGHT) == receipt
    assert receipt["receipt"] in student.page(f"/receipts/{receipt['receipt']}/")

    school.verify(sheet, BEGUN)  # which must not cancel the submitted check
    grade = Grade.objects.get()
    assert grade.points == 5
    assert grade.reasons == ["unconfirmed-reading"]

    student.api("POST", f"/sheets/{sheet}/submissions", cells=BEGUN)
    assert Submission.objects.get(current=True).attempt.cells == BEGUN


@pytest.mark.parametrize(
    ("cells", "refusal"),
    [([" "], "nothing written"), (["x" * 50_001], "50,000"), (["x"] * 501, "500 steps")],
)
def test_bad_input_is_refused_in_words(school, cells, refusal):
    answer = school.student.api("POST", f"/sheets/{practise(school)}/attempts", 400, cells=cells)
    assert refusal in answer["detail"]


def test_a_draft_keeps_odd_characters_as_far_as_a_database_can(school):
    sheet = practise(school)
    school.student.api("PUT", f"/sheets/{sheet}/draft", cells=["a\0b\ud800", "𝑛 ≥ 0"])
    assert school.student.api("GET", f"/sheets/{sheet}")["cells"] == ["a\ufffdb\ufffd", "𝑛 ≥ 0"]


def test_an_upload_is_transcribed_or_refused_and_then_dropped(school):
    def upload(name, data):
        path = f"/api/v1/sheets/{practise(school)}/scans"
        scan = school.student.post(path, {"files": SimpleUploadedFile(name, data)}).json()
        school.work()
        return school.student.api("GET", f"/scans/{scan['id']}")

    assert upload("proof.txt", BEGUN[0].encode("utf-16"))["text"] == BEGUN[0]
    broken = upload("photo.png", b"\x89PNG and no more")
    assert broken["state"] == "failed"
    assert "photo.png" in broken["error"]
    assert not ScanFile.objects.exists()


def test_the_api_describes_itself(school):
    paths = school.student.api("GET", "/openapi.json")["paths"]
    assert set(paths["/api/v1/sheets/{sheet}/submissions"]) == {"post"}
