"""The client for language models on an OpenAI-compatible server.

    session = Client.configured(settings).session()      # one a proof
    answer = session.ask(Stage.PROVE, prompt("prove", …), Tactics)

A reply is valid under its schema, or else `ModelError` is raised. It is never trusted further than
that: what a model may decide is limited in `leanside.assist`. See docs/models.md.
"""

from leanside.llm.client import Client, Session
from leanside.llm.config import Stage
from leanside.llm.faults import ModelError
from leanside.llm.prompts import Prompt, prompt
from leanside.llm.schemas import Answer

__all__ = ["Answer", "Client", "ModelError", "Prompt", "Session", "Stage", "prompt"]
