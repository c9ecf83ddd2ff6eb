"""A client for all proofs, and a session for each, which keeps its budget and its accounts."""

import base64
import json
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import TYPE_CHECKING, Any, Self

from leanside.errors import SetupError
from leanside.lean import Cancelled
from leanside.lean.storage import Storage
from leanside.llm.config import ModelConfig, Stage, load_config
from leanside.llm.faults import EndpointError, MalformedError, ModelError
from leanside.llm.prompts import Prompt, block
from leanside.llm.schemas import Shape, parse_reply, strict_schema
from leanside.llm.store import Completion, ReplyStore
from leanside.proof.report import ModelUsage
from leanside.settings import Engine, Settings

if TYPE_CHECKING:
    from leanside.llm.transport import Transport

_USUAL_TOKEN = 3  # characters, for text with formulas in it
_LONGEST_TOKEN = 10  # no tokenizer averages this many, so a lower count means a cut prompt
_IMAGE_TOKENS = 1000

_ENDINGS = {
    "length": "The model's reply was cut off at the token limit.",
    "refusal": "The model declined to answer.",
    "content_filter": "The server's content filter stopped the reply.",
}


class Client:
    """May be shared by threads. Nothing is loaded or sent until a session asks."""

    def __init__(self, config: ModelConfig, settings: Settings) -> None:
        self.config, self._api_key = config, settings.api_key
        folder = Storage(settings.cache_dir).results / "model-v1"
        self.store = ReplyStore(folder) if settings.cache else None
        self._transport: Transport | None = None
        self._lock = threading.Lock()

    @classmethod
    def configured(cls, settings: Settings) -> Self | None:
        """None unless a model has been named: a key alone sends nobody's work anywhere."""
        if settings.engine == Engine.BUILTIN:
            return None
        config = load_config(settings)
        if any(map(config.model_for, Stage)):
            return cls(config, settings)
        if settings.engine == Engine.MODEL:
            raise SetupError("The model engine needs a model. Name one in LEANSIDE_MODEL.")
        return None

    @property
    def identity(self) -> str:
        """The models and limits that may change a report, to keep with a grade."""
        stages = ", ".join(f"{stage}={self.config.model_for(stage) or ''}" for stage in Stage)
        return f"{stages}, attempts={self.config.attempts}, tokens={self.config.tokens_per_proof}"

    def session(self, cancel: threading.Event | None = None) -> "Session":
        return Session(self, cancel or threading.Event())

    def close(self) -> None:
        with self._lock:
            transport, self._transport = self._transport, None
        if transport:
            transport.close()

    def send(self, body: dict[str, Any], cancel: threading.Event) -> Completion:
        from leanside.llm.transport import Transport

        with self._lock:
            transport = self._transport = self._transport or Transport(self.config, self._api_key)
        completion = transport.send(body, cancel)
        if self._api_key and len(self._api_key) >= 16:  # a shorter one is a placeholder: "ollama"
            completion.text = completion.text.replace(self._api_key, "[key]")
        return completion


class Session:
    """The requests for one proof, from any thread. Once the endpoint fails, it sends no more."""

    def __init__(self, client: Client, cancel: threading.Event) -> None:
        self.config = client.config
        self._client, self._cancel = client, cancel
        self._lock = threading.Lock()
        self._counts = Counter[str]()
        self._models: dict[str, None] = {}
        self._failures: dict[str, None] = {}
        self._outage: EndpointError | None = None
        self._spent = (
            0  # stored replies count too, so that a second check stops where the first did
        )

    @property
    def failures(self) -> tuple[str, ...]:
        return tuple(self._failures)

    @property
    def usage(self) -> ModelUsage | None:
        return ModelUsage(models=tuple(self._models), **self._counts) if self._models else None

    def serves(self, *stages: Stage) -> bool:
        return all(map(self.config.model_for, stages))

    def ask(self, stage: Stage, prompt: Prompt, shape: type[Shape]) -> Shape:
        """A reply of this shape. A model that ignores the schema is told so once."""
        with self._noting_failure():
            reply = self._complete(stage, *self._request(prompt, shape))
            try:
                return parse_reply(reply, shape)
            except MalformedError as error:
                again = prompt.followed_by(reply, block("format", "again", detail=error.detail))
                return parse_reply(self._complete(stage, *self._request(again, shape)), shape)

    def look(self, prompt: str, jpeg: bytes) -> str:
        """The plain-text reply to a question about an image."""
        url = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
        parts = [{"type": "text", "text": prompt}, {"type": "image_url", "image_url": {"url": url}}]
        body = {"messages": [{"role": "user", "content": parts}]}
        with self._noting_failure():
            return self._complete(Stage.VISION, body, len(prompt) + _IMAGE_TOKENS * _USUAL_TOKEN)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except ModelError as error:
            self._failures[str(error)] = None
            if isinstance(error, EndpointError):
                self._outage = error
            raise

    def _request(self, prompt: Prompt, shape: type[Shape]) -> tuple[dict[str, Any], int]:
        """The body and its size. The prompt repeats the schema, which some models never see."""
        schema = strict_schema(shape)
        form = block("format", "schema", schema=json.dumps(schema, separators=(",", ":")))
        turns = zip(cycle(("user", "assistant")), prompt.turns, strict=False)
        messages = [("system", f"{prompt.system}\n\n{form}"), *turns]
        body: dict[str, Any] = {"messages": [{"role": r, "content": c} for r, c in messages]}
        if self.config.send_schema:
            named = {"name": shape.__name__, "schema": schema, "strict": True}
            body["response_format"] = {"type": "json_schema", "json_schema": named}
        return body, sum(len(content) for _, content in messages)

    def _complete(self, stage: Stage, request: dict[str, Any], characters: int) -> str:
        if self._cancel.is_set():
            raise Cancelled("The check was cancelled.")
        config, estimate = self.config, characters // _USUAL_TOKEN
        if (model := config.model_for(stage)) is None:
            raise ModelError(f"No model is named for the {stage} stage.")
        room = min(config.reply_tokens, (config.context_tokens or 10**9) - estimate)
        if room < min(config.reply_tokens, 256):
            raise ModelError("The request is too long for the model's context.")
        usual = "max_tokens" if config.base_url else "max_completion_tokens"
        body = {"model": model, **request, config.token_field or usual: room}
        if config.temperature is not None:
            body["temperature"] = config.temperature
        self._reserve(estimate + room)
        used = 0
        try:
            completion = self._stored_or_sent(body)
            used = completion.input_tokens + completion.output_tokens
            used = used or estimate + len(completion.text) // _USUAL_TOKEN
        finally:
            with self._lock:
                self._spent += used - estimate - room
        if completion.ending in _ENDINGS:
            raise ModelError(_ENDINGS[completion.ending])
        if stage is not Stage.VISION and 0 < completion.input_tokens < characters / _LONGEST_TOKEN:
            raise ModelError("The server cut the request short to fit the model's context.")
        return completion.text

    def _reserve(self, tokens: int) -> None:
        with self._lock:
            if self._spent + tokens > self.config.tokens_per_proof:
                raise ModelError("The tokens allowed for one proof are used up.")
            self._spent += tokens

    def _stored_or_sent(self, body: dict[str, Any]) -> Completion:
        store, key = self._client.store, (self.config.base_url, body)
        if completion := store and store.get(key):
            self._count(body["model"], stored_replies=1)
            return completion
        if self._outage:
            raise self._outage
        self._count(body["model"], requests=1)
        completion = self._client.send(body, self._cancel)
        tokens = completion.model_dump(include={"input_tokens", "output_tokens"})
        self._count(body["model"], **tokens)
        if store and completion.text and completion.ending not in _ENDINGS:
            store.put(key, completion)
        return completion

    def _count(self, model: str, **amounts: int) -> None:
        with self._lock:
            self._models[model] = None
            self._counts.update(amounts)
