"""Tries the configured models with a request that holds nobody's work."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from leanside.errors import SetupError
from leanside.lean.health import Finding
from leanside.llm.client import Client
from leanside.llm.config import Stage
from leanside.llm.faults import ModelError
from leanside.llm.prompts import prompt
from leanside.llm.schemas import Answer
from leanside.settings import Settings


class Trial(Answer):
    ready: bool


def examine_models(settings: Settings) -> Iterator[Finding]:
    try:
        client = Client.configured(replace(settings, cache=False))
    except SetupError as error:
        yield Finding("problem", "Model", str(error))
        return
    if client is None:
        yield Finding("note", "Model", "none is in use, so no proof leaves this machine")
        return
    served: dict[str, list[Stage]] = {}
    for stage in Stage:
        if model := client.config.model_for(stage):
            served.setdefault(model, []).append(stage)
    with closing(client):
        for model, stages in served.items():
            try:
                client.session().ask(stages[0], prompt("trial"), Trial)
                yield Finding("ok", "Model", f"{model} answers, for: {', '.join(stages)}")
            except ModelError as error:
                yield Finding("problem", "Model", f"{model}: {error}")
