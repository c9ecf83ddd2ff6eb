"""One chat request over the wire. This is the only layer that retries."""

import email.utils
import math
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import openai
from pydantic import BaseModel, ValidationError
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    stop_after_attempt,
    wait_random_exponential,
)

from leanside.lean import Cancelled
from leanside.llm.config import ModelConfig
from leanside.llm.faults import BusyError, EndpointError, ModelError
from leanside.llm.store import Completion

LONGEST_WAIT = 60  # seconds; a student should get the built-in result before then

_BACK_OFF = wait_random_exponential(multiplier=1, max=8)
_OVERFLOW = ("context_length", "context length", "context_size", "context size", "context window")


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Response(BaseModel):
    """The SDK does not validate, and a proxy may answer 200 with anything."""

    choices: list[_Choice]
    usage: _Usage | None = None


class Transport:
    def __init__(self, config: ModelConfig, api_key: str | None) -> None:
        if not (api_key or config.base_url):
            raise EndpointError("Set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own.")
        self._retries = config.retries
        self._slots = threading.BoundedSemaphore(config.concurrency)
        try:
            self._sdk = openai.OpenAI(
                api_key=api_key or "none",
                base_url=config.base_url or "https://api.openai.com/v1",
                timeout=config.timeout,
                max_retries=0,
            )
        except Exception:  # the HTTP library's own, which quote the address and its password
            raise EndpointError("The model server's address is not a valid URL.") from None

    def close(self) -> None:
        self._sdk.close()

    def send(self, body: Mapping[str, Any], cancel: threading.Event) -> Completion:
        def pause(seconds: float) -> None:
            if cancel.wait(seconds):
                raise Cancelled("The check was cancelled.")

        retrying = Retrying(
            sleep=pause,
            retry=retry_if_exception_type(BusyError),
            stop=stop_after_attempt(self._retries + 1),
            wait=_wait,
            reraise=True,
        )
        return retrying(self._once, body)

    def _once(self, body: Mapping[str, Any]) -> Completion:
        # Causes are cut off, and the server's words left out: they may quote the key or the proof.
        try:
            with self._slots:
                raw = self._sdk.chat.completions.with_raw_response.create(**body)
        except openai.APITimeoutError:
            raise EndpointError("The model server did not answer in time.") from None
        except openai.APIStatusError as error:
            response = error.response
            raise _fault(response.status_code, response.text.lower(), response.headers) from None
        except (openai.OpenAIError, ValueError):
            raise BusyError("The model server could not be reached.") from None
        return _completion(raw.text)


def _completion(text: str) -> Completion:
    try:
        response = _Response.model_validate_json(text)
        choice, usage = response.choices[0], response.usage or _Usage()
    except (ValidationError, IndexError):
        raise EndpointError("The model server's answer is not a chat completion.") from None
    return Completion(
        text=choice.message.content or "",
        ending="refusal" if choice.message.refusal else choice.finish_reason or "stop",
        input_tokens=usage.prompt_tokens or 0,
        output_tokens=usage.completion_tokens or 0,
    )


def _fault(status: int, body: str, headers: Mapping[str, str]) -> ModelError:
    if "insufficient_quota" in body:
        return EndpointError("The model account's quota is used up.")
    if status != 429 and any(sign in body for sign in _OVERFLOW):
        return ModelError("The request is too long for the model's context.")
    if status in (401, 403):
        return EndpointError(f"The model server refused the key (HTTP {status}).")
    if status == 404:
        return EndpointError("The model server knows no such model or address (HTTP 404).")
    if status in (408, 409, 429) or status >= 500:
        message, wait = f"The model server is busy or failing (HTTP {status}).", _asked(headers)
        hopeless = headers.get("x-should-retry") == "false" or (wait or 0) > LONGEST_WAIT
        return EndpointError(message) if hopeless else BusyError(message, wait)
    return ModelError(f"The model server rejected the request (HTTP {status}).{_advice(body)}")


def _advice(body: str) -> str:
    keys = {
        "max_tokens": "token_field",
        "max_completion_tokens": "token_field",
        "temperature": "temperature",
        "response_format": "send_schema",
    }
    key = next((key for field, key in keys.items() if field in body), None)
    return f" Try the config file's `{key}`." if key else ""


def _asked(headers: Mapping[str, str]) -> float | None:
    """The wait that the server asks for: milliseconds, seconds or a date."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) * unit):
                return max(seconds, 0)
    date = email.utils.parsedate_tz(headers.get("retry-after", ""))
    return max(email.utils.mktime_tz(date) - time.time(), 0) if date else None


def _wait(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.wait if isinstance(error, BusyError) else None
    return _BACK_OFF(state) if asked is None else asked
