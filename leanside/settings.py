"""What can be configured, and the environment variables that configure it.

`Settings()` reads the environment; a keyword overrides it, as in `Settings(workers=2)`.
"""

import os
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path

import platformdirs

from leanside.errors import SetupError

_SWITCHES = {"on": True, "1": True, "true": True, "off": False, "0": False, "false": False}


class Engine(StrEnum):
    """How much is left to a language model, if one is named."""

    BUILTIN = auto()  # nothing
    AUTO = auto()  # what the built-in engines could not do
    MODEL = auto()  # also every sentence with words in it, and the wording of errors


def _text(variable: str) -> str | None:
    return os.environ.get(variable, "").strip() or None


def _path(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None


def _count(variable: str, default: int) -> int:
    value = os.environ.get(variable, "").strip()
    if not value:
        return default
    if not value.isdecimal() or int(value) < 1:
        raise SetupError(f"{variable} must be a whole number, 1 or more, but it is {value!r}.")
    return int(value)


def _switch(variable: str) -> bool:
    value = os.environ.get(variable, "").strip().lower() or "on"
    if value not in _SWITCHES:
        raise SetupError(f"{variable} must be 'on' or 'off', but it is {value!r}.")
    return _SWITCHES[value]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _cache_dir() -> Path:
    return _path("LEANSIDE_CACHE_DIR") or platformdirs.user_cache_path("leanside")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How LeanSide runs on this machine. No setting changes what counts as a proof."""

    lean: Path | None = field(default_factory=lambda: _path("LEANSIDE_LEAN"))
    """The folder of the Lean toolchain to use, which holds `bin/lean`."""

    workers: int = field(default_factory=lambda: _count("LEANSIDE_WORKERS", _cores()))
    """The most Lean processes to run at once."""

    cache: bool = field(default_factory=lambda: _switch("LEANSIDE_CACHE"))
    """Whether Lean's answers are stored on disk and reused."""

    cache_dir: Path = field(default_factory=_cache_dir)
    """Where Lean, the built library and the stored answers are kept."""

    timeout: float = field(default_factory=lambda: _count("LEANSIDE_TIMEOUT", 180))
    """The seconds after which a worker that has not answered is taken to be hung."""

    memory_mb: int = field(default_factory=lambda: _count("LEANSIDE_MEMORY_MB", 3000))
    """The private memory that one worker may use."""

    auto_install: bool = field(default_factory=lambda: _switch("LEANSIDE_AUTO_INSTALL"))
    """Whether Lean is downloaded when no matching toolchain is found."""

    engine: str = field(default_factory=lambda: (_text("LEANSIDE_ENGINE") or Engine.AUTO).lower())
    """`builtin`, `auto` or `model`. With no model named, `auto` is the same as `builtin`."""

    model: str | None = field(default_factory=lambda: _text("LEANSIDE_MODEL"))
    """The language model for each stage that has none of its own in the config file."""

    base_url: str | None = field(default_factory=lambda: _text("OPENAI_BASE_URL"), repr=False)
    """The address of an OpenAI-compatible server."""

    api_key: str | None = field(default_factory=lambda: _text("OPENAI_API_KEY"), repr=False)

    config: Path | None = field(default_factory=lambda: _path("LEANSIDE_CONFIG"))
    """The config file, if it is not `config.toml` in the user's config folder."""

    def __post_init__(self) -> None:
        if self.engine not in list(Engine):
            raise SetupError(f"The engine is one of {', '.join(Engine)}, not {self.engine!r}.")
