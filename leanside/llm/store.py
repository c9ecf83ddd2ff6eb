"""Models' replies on disk, by request, so that checking a proof again gives the same report."""

import hashlib
import json
import tempfile
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel


class Completion(BaseModel):
    text: str
    ending: str
    input_tokens: int
    output_tokens: int


class ReplyStore:
    """A store that is damaged or read-only costs a request, and nothing else."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, request: object) -> Completion | None:
        with suppress(OSError, ValueError):
            return Completion.model_validate_json(self._path(request).read_bytes())
        return None

    def put(self, request: object, completion: Completion) -> None:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(completion.model_dump_json().encode())
            Path(file.name).replace(self._path(request))

    def _path(self, request: object) -> Path:
        key = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
        return self._folder / f"{key}.json"
