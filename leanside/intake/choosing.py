"""Transcribes with the configured vision model, and offline where there is none or it fails."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from leanside.errors import SetupError
from leanside.intake.engines import EngineName, choose_engine
from leanside.intake.reading import loaded, transcribe
from leanside.intake.transcript import Transcript
from leanside.intake.uploads import Source
from leanside.llm import Client, ModelError, Stage
from leanside.settings import Settings


def transcribed(
    sources: Sequence[Source], statement: str, settings: Settings, ocr: EngineName | None = None
) -> Transcript:
    """An `ocr` engine that is asked for by name is the only one tried."""
    uploads = loaded(sources)  # standard input can be read only once
    client = Client.configured(settings) if ocr in (None, EngineName.VISION) else None
    if not (client and client.config.model_for(Stage.VISION)):
        return transcribe(uploads, statement=statement, engine=choose_engine(ocr) if ocr else None)
    try:
        with closing(client):
            engine = choose_engine(EngineName.VISION, _Reader(client))
            return transcribe(uploads, statement=statement, engine=engine)
    except ModelError as error:
        if ocr:
            raise SetupError(f"The vision model did not read the page. {error}") from error
        offline = transcribe(uploads, statement=statement)
        notice = f"{error} The pages were read offline instead."
        return replace(offline, notices=(*offline.notices, notice))


class _Reader:
    """The budget of tokens is for checking a proof, so each page has a session of its own."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def look(self, prompt: str, jpeg: bytes) -> str:
        return self._client.session().look(prompt, jpeg)
