"""Where a server keeps its data and how it is reached. `Site()` reads the environment."""

import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

import platformdirs
from filelock import FileLock

from leanside.errors import SetupError

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _data_dir() -> Path:
    named = _variable("LEANSIDE_DATA_DIR")
    return Path(named).expanduser().absolute() if named else platformdirs.user_data_path("leanside")


def _lease() -> int:
    seconds = _variable("LEANSIDE_LEASE_SECONDS") or "30"
    if not seconds.isdecimal() or int(seconds) < 1:
        raise SetupError(f"LEANSIDE_LEASE_SECONDS must be 1 or more, but it is {seconds!r}.")
    return int(seconds)


@dataclass(frozen=True, kw_only=True)
class Site:
    class_mode: bool = False
    """Whether people log in. Otherwise there is one user, on this machine."""

    url: str = field(default_factory=lambda: _variable("LEANSIDE_URL"))
    """The address that a class types into its browsers."""

    data_dir: Path = field(default_factory=_data_dir)
    database_url: str = field(default_factory=lambda: _variable("LEANSIDE_DATABASE_URL"))
    broker_url: str = field(default_factory=lambda: _variable("LEANSIDE_BROKER_URL"))

    courses: tuple[Path, ...] = ()
    """Course folders whose problems every user may practise on."""

    lease_seconds: int = field(default_factory=_lease)
    """How long a worker may be silent before its job goes to another."""

    def __post_init__(self) -> None:
        _require_scheme("The site's address", self.url, "https", "http")
        _require_scheme("LEANSIDE_DATABASE_URL", self.database_url, "postgresql", "postgres")
        _require_scheme("LEANSIDE_BROKER_URL", self.broker_url, "redis", "rediss")
        if urlsplit(self.url).path.strip("/"):
            raise SetupError(
                "LeanSide needs a host name of its own: leave the path out of its URL."
            )
        if self.broker_url and not self.database_url:
            raise SetupError("Workers on Redis share a database: set LEANSIDE_DATABASE_URL too.")

    @property
    def https(self) -> bool:
        return self.class_mode and self.url.startswith("https:")

    @property
    def hosts(self) -> list[str]:
        """The names that the server answers to. Any other may be a rebound name of another site."""
        public = urlsplit(self.url).hostname if self.class_mode else None
        return [f"[{host}]" if ":" in host else host for host in (*LOOPBACK, public) if host]

    def database(self) -> dict[str, object]:
        if not self.database_url:
            return {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": self.data_dir / "leanside.sqlite3",
                "CONN_MAX_AGE": None,
                "OPTIONS": {
                    "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
                    "transaction_mode": "IMMEDIATE",
                    "timeout": 60,
                },
            }
        parts = urlsplit(self.database_url)
        options = (option.partition("=") for option in parts.query.split("&") if option)
        return {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": unquote(parts.path.lstrip("/")),
            "USER": unquote(parts.username or ""),
            "PASSWORD": unquote(parts.password or ""),
            "HOST": unquote(parts.hostname or ""),
            "PORT": parts.port or "",
            "CONN_MAX_AGE": 600,
            "CONN_HEALTH_CHECKS": True,
            "OPTIONS": {name: unquote(value) for name, _, value in options},
        }

    def lock(self) -> FileLock:
        """Keeps two commands that start at once from setting up the same data folder."""
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"Could not make {self.data_dir}: {error.strerror}.") from error
        return FileLock(self.data_dir / "setup.lock")

    def secret_key(self) -> str:
        if key := _variable("LEANSIDE_SECRET_KEY"):
            return key
        file = self.data_dir / "secret-key"
        with self.lock():
            file.touch(mode=0o600)
            if not file.read_text():
                file.write_text(secrets.token_urlsafe(50))
            return file.read_text()


def _require_scheme(subject: str, url: str, *schemes: str) -> None:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        sound = False
    if url and not sound:
        raise SetupError(f"{subject} must be a URL that begins with {schemes[0]}://.")
