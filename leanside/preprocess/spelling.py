"""Bring words to the spellings that the grammar uses: shorthand, contractions and slips."""

from functools import cache, lru_cache
from importlib.resources import files

from leanside.preprocess.grammar import english

_SHORTEST_CORRECTED = 4  # shorter words are one slip away from too many others
_SHORTEST_WITH_TWO_SLIPS = 9
_TELLING_ADVERBS = frozenset(
    """approximately roughly nearly hardly barely scarcely rarely usually mostly probably possibly
    likely unlikely uniquely infinitely finitely linearly uniformly absolutely eventually locally
    properly solely falsely wrongly incorrectly asymptotically oppositely inversely""".split()  # noqa: SIM905
)


@cache
def respellings() -> dict[tuple[str, ...], tuple[str, ...]]:
    """The table in `english/spellings.txt`: each phrase, and what the grammar calls it."""
    table = {}
    source = (files(__package__) / "english" / "spellings.txt").read_text("utf-8")
    for line in source.splitlines():
        if line and not line.startswith("#"):
            standard, _, variants = line.partition("<-")
            for variant in variants.split("|"):
                table[tuple(variant.split())] = tuple(standard.split())
    return table


@cache
def known_words() -> frozenset[str]:
    return english().vocabulary.union(*respellings(), *respellings().values())


@lru_cache(maxsize=4096)
def corrections(word: str) -> tuple[str, ...]:
    """The known words that an unknown one may be a slip for, all equally near.

    The first letter must be right, so that "asymmetric" is never taken for "symmetric".
    """
    if word in known_words() or word in _TELLING_ADVERBS or len(word) < _SHORTEST_CORRECTED:
        return ()
    allowed = 2 if len(word) >= _SHORTEST_WITH_TWO_SLIPS else 1
    candidates = sorted(known for known in known_words() if known[0] == word[0])
    for slips in range(1, allowed + 1):
        if near := tuple(known for known in candidates if _within(word, known, slips)):
            return near
    return ()


def _within(first: str, second: str, slips: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped turn one word into the other."""
    if abs(len(first) - len(second)) > slips:
        return False
    same = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if same is None:
        return True
    first, second = first[same:], second[same:]
    repairs = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    if first[:2] == second[1::-1]:
        repairs.append((first[2:], second[2:]))
    return slips > 0 and any(_within(a, b, slips - 1) for a, b in repairs)


def is_idle_adverb(word: str) -> bool:
    """Whether an unknown word is an adverb of manner or attitude, such as "luckily"."""
    if not word.endswith("ly") or word in known_words() or word in _TELLING_ADVERBS:
        return False
    return not any(near.endswith("ly") for near in corrections(word))
