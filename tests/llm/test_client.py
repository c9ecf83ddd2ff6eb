import email.utils
import json
import logging
import pickle
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from leanside import Cancelled, Settings, SetupError
from leanside.assist.chain import Units
from leanside.llm import Answer, Client, ModelError, Prompt, Stage
from leanside.llm.config import load_config
from leanside.llm.schemas import parse_reply, strict_schema
from tests.scripted import KEY, Response, Server, completion, failure

QUESTION = Prompt("Answer.", ("Well?",))
GOOD = {"text": "fine"}


class Note(Answer):
    text: str


class Waits(threading.Event):
    """A way to cancel that records each pause and does not make it."""

    def __init__(self):
        super().__init__()
        self.pauses = []

    def wait(self, timeout=None):
        self.pauses.append(timeout)
        return self.is_set()


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def session(server, tmp_path):
    def start(config="", cancel=None, **changes):
        client = Client.configured(server.settings(tmp_path, config, **changes))
        return client.session(cancel or Waits())

    return start


def ask(session, stage=Stage.PROVE, question=QUESTION):
    return session.ask(stage, question, Note).text


def test_a_request_has_a_strict_schema_that_the_prompt_repeats(server, session):
    server.play(GOOD)
    asking = session()
    assert ask(asking) == "fine"
    (request,) = server.requests
    assert request["response_format"]["json_schema"]["strict"]
    assert '"required":["text"]' in request["messages"][0]["content"]
    assert request["max_tokens"] == 6000
    assert "temperature" not in request
    assert (asking.usage.requests, asking.usage.input_tokens) == (1, 1000)


def test_the_config_file_shapes_the_request(server, session):
    server.play(GOOD)
    config = 'token_field = "max_completion_tokens"\ntemperature = 0\nsend_schema = false\n'
    asking = session(config + '[model.stages]\nprove = "large"\nvision = ""')
    ask(asking)
    ask(asking, Stage.SCAFFOLD)
    assert [request["model"] for request in server.requests] == ["large", "scripted"]
    assert set(server.requests[0]) == {"model", "messages", "max_completion_tokens", "temperature"}
    assert not asking.serves(Stage.VISION)


def test_nested_schemas_are_written_out_and_closed():
    text = json.dumps(strict_schema(Units))
    assert "$ref" not in text
    assert text.count('"additionalProperties": false') == text.count('"type": "object"') == 3


@pytest.mark.parametrize(
    ("headers", "pause"), [({"retry_after": "7"}, 7), ({"retry_after_ms": "250"}, 0.25)]
)
def test_retry_after_is_obeyed(server, session, headers, pause):
    server.play(failure(429, **headers), GOOD)
    assert ask(session(cancel=(waits := Waits()))) == "fine"
    assert waits.pauses == [pause]


def test_retry_after_may_be_a_date(server, session):
    server.play(failure(503, retry_after=email.utils.formatdate(time.time() + 50)), GOOD)
    ask(session(cancel=(waits := Waits())))
    assert 10 < waits.pauses[0] <= 50


@pytest.mark.parametrize(
    ("reply", "requests", "message"),
    [
        (failure(500), 4, "busy or failing"),
        (failure(429, retry_after="3600"), 1, "busy or failing"),
        (failure(500, x_should_retry="false"), 1, "busy or failing"),
        (failure(429, code="insufficient_quota"), 1, "quota is used up"),
        (failure(401, f"Incorrect API key: {KEY}"), 1, "refused the key"),
        (failure(404), 1, "no such model"),
        (Response(200, "<html>Sign in</html>"), 1, "not a chat completion"),
        (Response(200, {"choices": []}), 1, "not a chat completion"),
    ],
)
def test_a_failed_endpoint_is_left_alone(server, session, caplog, reply, requests, message):
    caplog.set_level(logging.DEBUG)
    server.play(reply)
    asking = session()
    for _ in range(2):
        with pytest.raises(ModelError, match=message) as caught:
            ask(asking)
    assert len(server.requests) == requests
    assert KEY not in "".join([*traceback.format_exception(caught.value), caplog.text])


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (completion(None, refusal="No."), "declined"),
        (completion(GOOD, "content_filter"), "content filter"),
        (completion('{"text": "fi', "length"), "cut off"),
        (completion(None, "length"), "cut off"),
        (completion(GOOD, prompt_tokens=2), "cut the request short"),
        (failure(400, code="context_length_exceeded"), "too long for the model's context"),
        (failure(500, "exceed_context_size_error"), "too long for the model's context"),
        (failure(400, "Unsupported parameter: 'max_tokens'"), "`token_field`"),
    ],
)
def test_one_bad_reply_costs_one_request(server, session, reply, message):
    server.play(reply, GOOD)
    asking = session()
    with pytest.raises(ModelError, match=message):
        ask(asking)
    assert ask(asking) == "fine"
    assert len(server.requests) == 2


def test_a_server_that_hangs_or_is_gone(server, session, tmp_path):
    released = threading.Event()
    server.script = lambda _: released.wait() and GOOD
    with pytest.raises(ModelError, match="did not answer in time"):
        ask(session("timeout = 0.05"))
    released.set()
    with Server() as brief:
        settings = brief.settings(tmp_path)
    with pytest.raises(ModelError, match="could not be reached"):
        ask(Client.configured(settings).session(Waits()))


def test_an_ignored_schema_is_pointed_out_once(server, session):
    server.play("Sure! Here you go.", GOOD)
    assert ask(session()) == "fine"
    assert "does not fit the schema" in server.requests[1]["messages"][-1]["content"]
    server.play({"text": 3})
    with pytest.raises(ModelError, match="not in the form asked for"):
        ask(session())
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("raw", "meant"),
    [
        (r"a \neq b", r"a \neq b"),
        (
            r"\frac{1}{2} \\times \beta \rho \times \sqrt{2}",
            r"\frac{1}{2} \times \beta \rho \times \sqrt{2}",
        ),
        (r"\{x\} \|x\| \underline{x} \u2264", r"\{x\} \|x\| \underline{x} ≤"),
        (r"\u000crac{a}{b} x \notin A", r"\frac{a}{b} x \notin A"),
        (r"intro h\nexact h\nnorm_cast\n\tgrind", "intro h\nexact h\nnorm_cast\n\tgrind"),
        (r"say \"so\" \\\\", 'say "so" \\\\'),
    ],
)
def test_latex_survives_json(raw, meant):
    reply = f'<think>{{hm}}</think>```json\n{{"text": "{raw}"}}\n```'
    assert parse_reply(reply, Note).text == meant


def test_a_control_character_is_refused():
    with pytest.raises(ModelError):
        parse_reply(r'{"text": "\u0007lpha"}', Note)


def test_a_request_past_the_context_is_not_sent(server, session):
    with pytest.raises(ModelError, match="too long"):
        ask(session("context_tokens = 1000"), question=Prompt("x" * 3000, ("Well?",)))
    assert server.requests == []


def test_tokens_are_capped_for_each_proof(server, session):
    server.play(GOOD)
    asking = session("tokens_per_proof = 2000\nreply_tokens = 500")
    assert [ask(asking), ask(asking)] == ["fine", "fine"]
    with pytest.raises(ModelError, match="tokens allowed for one proof"):
        ask(asking)


def test_concurrency_is_capped_across_proofs(server, tmp_path):
    inside, most, pair = [], [], threading.Barrier(2, timeout=60)

    def script(_):
        inside.append(1)
        pair.wait()
        most.append(len(inside))
        pair.wait()
        inside.pop()
        return GOOD

    server.script = script
    client = Client.configured(server.settings(tmp_path, "concurrency = 2"))
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(lambda _: ask(client.session()), range(6))) == ["fine"] * 6
    assert max(most) == 2


def test_replies_are_stored_and_failures_are_not(server, session, tmp_path):
    server.play(completion("{", "length"), {"text": f"my key is {KEY}"}, GOOD)
    stored = {"cache": True, "cache_dir": tmp_path / "cache"}
    with pytest.raises(ModelError):
        ask(session(**stored))
    assert ask(session(**stored)) == ask(again := session(**stored)) == "my key is [key]"
    assert (again.usage.requests, again.usage.stored_replies) == (0, 1)
    (file,) = (tmp_path / "cache").rglob("*.json")
    file.write_text("damaged")
    assert ask(session(**stored)) == "fine"


def test_a_cancelled_check_stops_retrying(server, session):
    cancel = threading.Event()
    server.script = lambda _: cancel.set() or failure(503, retry_after="50")
    with pytest.raises(Cancelled):
        ask(session(cancel=cancel))


def test_a_key_alone_sends_nothing(server, tmp_path):
    assert Client.configured(server.settings(tmp_path, model=None)) is None
    assert Client.configured(server.settings(tmp_path, engine="builtin")) is None
    with pytest.raises(SetupError, match="LEANSIDE_MODEL"):
        Client.configured(server.settings(tmp_path, model=None, engine="model"))


def test_settings_can_be_pickled_and_hide_the_key():
    settings = Settings(api_key=KEY)
    assert pickle.loads(pickle.dumps(settings)) == settings
    assert KEY not in repr(settings)
    with pytest.raises(SetupError, match="builtin, auto, model"):
        replace(settings, engine="gpt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_config_file_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "c.toml").write_bytes('[model]\r\nname = "é"\r\n'.encode(encoding))
    assert load_config(Settings(config=tmp_path / "c.toml", model=None)).name == "é"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2\nnew = 1", "newer version"),
        ("[model", "cannot be read"),
        (f'[model]\napi_key = "{KEY}"', "model.api_key"),
        ('[model.stages]\nproof = "m"', "'prove'"),
    ],
)
def test_a_faulty_config_file_is_explained(tmp_path, text, message):
    (tmp_path / "c.toml").write_text(text)
    with pytest.raises(SetupError, match=message) as caught:
        load_config(Settings(config=tmp_path / "c.toml"))
    assert KEY not in str(caught.value)
