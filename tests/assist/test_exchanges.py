"""Replays what a capable model answered. The replies are model-written."""

import json
from pathlib import Path

import pytest

from leanside.assist import assistant
from leanside.proof.span import Span

EXCHANGES = sorted(Path(__file__).with_name("exchanges").glob("*.json"))


@pytest.mark.parametrize("path", EXCHANGES, ids=lambda path: path.stem)
def test_a_recorded_exchange(aided, model, monkeypatch, path):
    case = json.loads(path.read_text("utf-8"))

    def as_recorded(proof, source):
        """The replies are about these passages, however many the reader has learnt since."""
        starts = {passage: case["text"].index(passage) for passage in case["passages"]}
        return [source.stretch(Span(at, at + len(passage))) for passage, at in starts.items()]

    monkeypatch.setattr(assistant, "passages_of", as_recorded)
    model(**case["replies"])
    report = aided.check(case["text"], problem=case["problem"])
    assert report.verdict == case["verdict"]
    assert any(step.read_by_model for step in report.steps)
