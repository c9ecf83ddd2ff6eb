"""What a student calls the library's theorems."""

from collections.abc import Iterable

_NAMED = {"cauchy_schwarz": "the Cauchy–Schwarz inequality"}


def is_named_theorem(name: str) -> bool:
    return name in _NAMED


def cited_words(name: str) -> str:
    return _NAMED.get(name, name.replace("_", " "))


def used_words(theorems: Iterable[str]) -> list[str]:
    return []
