"""What a worker is asked and what it answers. `lean_project/Worker/Protocol.lean` mirrors this."""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Literal, Self

from leanside.errors import LeanSideError

DEFAULT_HEARTBEATS = 20_000

# Heartbeats do not cover parsing, so size has a limit of its own.
MAX_REQUEST_BYTES = 1_000_000

Status = Literal["proved", "failed", "limit", "refused", "crashed"]


class Cancelled(LeanSideError):
    """The caller withdrew a request, or closed the pool, before Lean answered."""


@dataclass(frozen=True)
class Declaration:
    """A named definition or lemma that a request needs. It may use the ones before it.

    For a `def`, `statement` is the type and `body` a term. For a `lemma`, `statement` is a closed
    proposition and `body` a tactic block.
    """

    kind: Literal["def", "lemma"]
    name: str
    statement: str
    body: str


@dataclass(frozen=True)
class Request:
    """A closed proposition and the tactic block (without `by`) that should prove it."""

    statement: str
    proof: str
    heartbeats: int = DEFAULT_HEARTBEATS
    """The budget in thousands, as in Lean's `maxHeartbeats`. The context has its own."""
    forbidden: frozenset[str] = frozenset()
    """Lemmas that the proof may not use, itself or through a lemma of the context."""
    context: tuple[Declaration, ...] = ()

    def encode(self) -> bytes:
        """One line of JSON, the same for equal requests."""
        fields = asdict(self) | {"forbidden": sorted(self.forbidden)}
        return json.dumps(fields, ensure_ascii=False).encode(errors="replace")

    @cached_property
    def digest(self) -> bytes:
        """A short key for the whole of it."""
        return hashlib.sha256(self.encode()).digest()


@dataclass(frozen=True)
class Reply:
    """Lean's answer. Every status but `crashed` is a function of the request.

    - `failed`: the statement does not elaborate, or the tactics do not prove it.
    - `limit`: the heartbeats or the recursion depth ran out.
    - `refused`: the request does not parse, or a guard stopped it.
    - `crashed`: the worker died, hung or outgrew its memory. This says nothing about the claim.
    """

    status: Status
    lemmas: frozenset[str] = frozenset()
    """The full names of the library's theorems and the context's lemmas in the proof term."""
    error: str = ""
    heartbeats: int = 0
    messages: tuple[str, ...] = ()

    @property
    def proved(self) -> bool:
        return self.status == "proved"

    def encode(self) -> bytes:
        return json.dumps(asdict(self) | {"lemmas": sorted(self.lemmas)}).encode()

    @classmethod
    def decode(cls, line: bytes) -> Self:
        fields = json.loads(line)
        return cls(
            status=fields["status"],
            lemmas=frozenset(fields["lemmas"]),
            error=fields["error"],
            heartbeats=fields["heartbeats"],
            messages=tuple(fields["messages"]),
        )
