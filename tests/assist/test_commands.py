import json
from pathlib import Path

import pytest

from leanside import Settings, SetupError
from leanside.intake.choosing import transcribed
from leanside.llm.health import examine_models
from tests.scripted import failure

PAGE = Path(__file__).parents[1] / "intake" / "samples" / "odd.png"
ARGUMENTS = ("check", "--json", "--statement", "Show that 2 + 2 = 4.", "-")


def test_the_engine_option_rules_the_model(leanside, server, model, monkeypatch, tmp_path):
    server.export(monkeypatch, tmp_path)
    requests, proof = model(), b"We wobble along the line."
    run = leanside(*ARGUMENTS, "--engine", "builtin", stdin=proof)
    assert (json.loads(run.out)["model_usage"], requests) == (None, [])
    run = leanside(*ARGUMENTS, stdin=proof)
    assert json.loads(run.out)["model_usage"]["models"] == ["scripted"]
    monkeypatch.delenv("LEANSIDE_MODEL")
    run = leanside(*ARGUMENTS, "--engine", "model", stdin=proof)
    assert (run.status, "LEANSIDE_MODEL" in run.err) == (3, True)


def test_a_named_model_reads_pages_and_offline_reading_stands_in(server, model, tmp_path):
    settings = server.settings(tmp_path)
    requests = model(Image="<transcript>So $n \\neq 1$.</transcript>")
    assert transcribed([PAGE], "", settings).text.strip() == "So $n \\neq 1$."
    assert requests[0]["messages"][0]["content"][1]["image_url"]["url"].startswith(
        "data:image/jpeg"
    )
    model(Image=failure(400))
    with pytest.raises(SetupError, match="did not read the page"):
        transcribed([PAGE], "", settings, "vision")
    offline = transcribed([PAGE], "", settings)
    assert "odd" in offline.text
    assert "read offline" in offline.notices[-1]


def test_the_doctor_tries_each_model(server, model, tmp_path):
    settings = server.settings(tmp_path, '[model.stages]\nprove = "large"')
    model(Trial=[{"ready": True}, failure(404)])
    assert [(each.state, each.detail.split()[0]) for each in examine_models(settings)] == [
        ("ok", "scripted"),
        ("problem", "large:"),
    ]
    assert [each.state for each in examine_models(Settings(engine="builtin"))] == ["note"]


def test_a_model_can_add_no_sentence_to_a_passage(leanside, server, model, monkeypatch, tmp_path):
    server.export(monkeypatch, tmp_path)
    key = [{"symbol": "R", "meaning": "it rains"}, {"symbol": "W", "meaning": "we walk"}]
    model(Symbolised=[{"key": key, "formulas": f} for f in (["R → W", "R"], ["R → W"])])
    run = leanside("logic", "extend", "--no-lean", "-", stdin=b"Come rain, out we go?")
    assert "R → W" in run.out
    assert "Check each formula" in run.err
    assert "one for each sentence" in server.requests[1]["messages"][-1]["content"]
