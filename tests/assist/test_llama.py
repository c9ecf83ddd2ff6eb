"""A real OpenAI-compatible server, with a model so small that what it says is nonsense."""

import io
import os
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from leanside import Checker, Settings
from leanside.assist.chain import Chain, Part
from leanside.assist.explainer import explained
from leanside.assist.prover import ModelProver
from leanside.assist.scaffolder import Scaffolder
from leanside.assist.source import Source
from leanside.assist.statements import restated
from leanside.assist.thought import ModelExtractor
from leanside.course import Problem
from leanside.course.setting import setting_of
from leanside.course.shelf import judge
from leanside.llm import Client, ModelError
from leanside.llm.health import examine_models
from leanside.proof.goals import Goal
from leanside.proof.report import Action
from leanside.proof.terms import FALSE
from tests.assist.llama import server_in, weights_in

PROBLEM = "Let n be an odd integer. Show that n + 1 is odd."
LOOSE = "Hopping along the number line lands on another odd one."
# What a server that took the request may still do wrong, with a model like this one.
NONSENSE = {
    "The model's reply was cut off at the token limit.",
    "The model's reply was not in the form asked for.",
}


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    home = Path(os.environ.get("LEANSIDE_TEST_LLAMA", "build/llama")).absolute()
    if not weights_in(home).exists():
        pytest.skip(f"llama.cpp is missing: python -m tests.assist.llama {home}")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folder = tmp_path_factory.mktemp("llama")
    (folder / "config.toml").write_text("[model]\nattempts = 1\ntemperature = 0\ntimeout = 600\n")
    options = f"--host 127.0.0.1 --port {port} --ctx-size 4096 --parallel 1".split()
    command = [server_in(home), "--model", weights_in(home), *options]
    command += ["--threads", str(min(Settings().workers, 4))]
    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as server,
    ):
        try:
            while not is_up(port):
                assert server.poll() is None, "llama-server stopped"
                time.sleep(0.2)
            url = f"http://127.0.0.1:{port}/v1"
            chosen = {"engine": "auto", "model": "smollm2", "base_url": url, "api_key": None}
            yield Settings(**chosen, config=folder / "config.toml", cache=False, workers=1)
        finally:
            server.kill()


def is_up(port):
    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
        return True
    return False


def brief(settings, tokens):
    """Each token costs a tenth of a second."""
    config = settings.config.with_name(f"{tokens}.toml")
    config.write_text(f"{settings.config.read_text()}reply_tokens = {tokens}")
    return replace(settings, config=config)


def test_every_stages_request_is_accepted(settings, checker):
    client, problem = Client.configured(brief(settings, 8)), Problem(statement=PROBLEM)
    setting, source = setting_of(problem), Source(LOOSE)
    part, plain = Part(source.whole, source.whole, Action.ASSERTION), setting.read(LOOSE)
    flawed = checker.check("So n + 1 is odd.", statement=PROBLEM)

    def prove(session):
        with checker.reasoning() as reasoner:
            outcome = judge(setting, plain, reasoner)
            prover = ModelProver(session, reasoner.pool, outcome, frozenset())
            assert prover.search(Goal((), FALSE), "step") is None

    stages = {
        "references": lambda s: Chain(s, PROBLEM, source).resolve([source.whole]),
        "actions": lambda s: Chain(s, PROBLEM, source).label([source.whole]),
        "units": lambda s: Chain(s, PROBLEM, source).split([part]),
        "scaffold": lambda s: Scaffolder(Chain(s, PROBLEM, source), setting, plain).read([part]),
        "statement": lambda s: restated(s, problem, "It could not be read."),
        "prove": prove,
        "informalize": lambda s: explained(s, flawed),
        "logic": lambda s: ModelExtractor(s).extract("Rain or shine, we walk.", None),
    }
    for name, stage in stages.items():
        session = client.session()
        with suppress(ModelError):
            stage(session)
        assert session.usage.output_tokens > 0, (name, session.failures)
        assert NONSENSE.issuperset(session.failures), name
    assert [finding.state for finding in examine_models(brief(settings, 32))] == ["ok"]


def test_its_nonsense_turns_nothing_green(settings):
    with Checker(brief(settings, 80)) as aided:
        report = aided.check(f"{LOOSE} So n + 1 is odd.", statement=PROBLEM)
    assert report.model_usage.requests > 0
    assert not any(step.status.green for step in report.steps)


def test_a_model_that_cannot_see_gives_a_plain_error(settings):
    Image.new("RGB", (32, 32), "white").save(jpeg := io.BytesIO(), "JPEG")
    with pytest.raises(ModelError, match="HTTP"):
        Client.configured(brief(settings, 8)).session().look("Copy this page.", jpeg.getvalue())
