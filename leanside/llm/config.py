"""Which model serves each stage, and within what limits: the settings and the config file."""

import tomllib
from enum import StrEnum, auto
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from leanside.errors import SetupError
from leanside.settings import Settings

FORMAT_VERSION = 1


class Stage(StrEnum):
    VISION = auto()
    PREPROCESS = auto()
    SCAFFOLD = auto()
    PROVE = auto()
    INFORMALIZE = auto()
    LOGIC = auto()


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ModelConfig(_Table):
    """The `[model]` table. docs/models.md explains each key."""

    name: str | None = None
    base_url: str | None = Field(default=None, repr=False)
    stages: dict[Stage, str] = {}
    attempts: int = Field(default=3, ge=1, le=10)
    retries: int = Field(default=3, ge=0, le=10)
    timeout: float = Field(default=120, gt=0)
    concurrency: int = Field(default=4, ge=1)
    tokens_per_proof: int = Field(default=100_000, ge=1)
    reply_tokens: int = Field(default=6000, ge=1)
    context_tokens: int | None = Field(default=None, ge=1)
    token_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    send_schema: bool = True

    def model_for(self, stage: Stage) -> str | None:
        """An empty name switches a stage off."""
        return self.stages.get(stage, self.name) or None


class _File(_Table):
    version: int = FORMAT_VERSION
    model: ModelConfig = ModelConfig()


def load_config(settings: Settings) -> ModelConfig:
    """The config file's table, with what the settings say laid over it."""
    path = settings.config or platformdirs.user_config_path("leanside") / "config.toml"
    config = _read(Path(path)) if settings.config or path.exists() else ModelConfig()
    given = {"name": settings.model, "base_url": settings.base_url}
    return config.model_copy(update={key: value for key, value in given.items() if value})


def _read(path: Path) -> ModelConfig:
    try:
        data = path.read_bytes()
        wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        text = data.decode("utf-16" if wide else "utf-8-sig")
        fields = tomllib.loads("\n".join(text.replace("\xa0", " ").splitlines()))
    except (OSError, ValueError) as error:
        raise SetupError(f"The config file {path} cannot be read: {error}") from error
    if isinstance(version := fields.get("version"), int) and version > FORMAT_VERSION:
        raise SetupError(f"The config file {path} is for a newer version of LeanSide.")
    try:
        return _File.model_validate(fields).model
    except ValidationError as error:
        # Neither the value nor the cause is shown: someone may have put a key there.
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise SetupError(f"In the config file {path}, {place}: {fault['msg']}.") from None
