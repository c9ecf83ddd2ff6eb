"""The library's lemmas, as a model is shown them: those that share most with a goal."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

from leanside.resources import data_folder

_DECLARATION = re.compile(
    r"^namespace (?P<opens>\S+)|^end (?P<closes>\S+)"
    r"|^(?:@\[[^\]]*\]\s*)?(?:protected )?(?:theorem|lemma) (?P<name>\S+)"
    r"(?P<rest>.*?)(?::=|\n\s*\|)",
    re.MULTILINE | re.DOTALL,
)
_TOKEN = re.compile(r"[A-Za-z]{3,}|[^\w\s(){}\[\]:,.]")
_INTERNAL = {"Evaluate", "Tactic", "Cauchy", "Completion", "Construction", "Model"}


@dataclass(frozen=True, slots=True)
class _Lemma:
    name: str
    signature: str
    tokens: frozenset[str]


def relevant_lemmas(goal: str, forbidden: Collection[str], most: int = 30) -> list[str]:
    """Rare words and signs that the goal shares count for a lemma, and all others against it."""
    lemmas, tokens = _lemmas(), frozenset(_TOKEN.findall(goal))
    counts = Counter(token for lemma in lemmas for token in lemma.tokens)

    def score(lemma: _Lemma) -> float:
        weights = ((t in tokens, math.log(len(lemmas) / counts[t])) for t in sorted(lemma.tokens))
        return sum(weight if shared else -weight / 2 for shared, weight in weights)

    allowed = (lemma for lemma in lemmas if lemma.name not in forbidden)
    best = sorted(allowed, key=score, reverse=True)[:most]
    return [f"{lemma.name} {lemma.signature}" for lemma in best]


@cache
def _lemmas() -> tuple[_Lemma, ...]:
    root = data_folder("lean_project") / "LeanSide"
    paths = sorted(root.rglob("*.lean"))
    public = (p for p in paths if _INTERNAL.isdisjoint(p.relative_to(root).with_suffix("").parts))
    return tuple(lemma for path in public for lemma in _declared(path.read_text("utf-8")))


def _declared(source: str) -> Iterator[_Lemma]:
    spaces: list[str] = []
    for match in _DECLARATION.finditer(source):
        if match["opens"]:
            spaces.append(match["opens"])
        elif match["name"]:
            name = ".".join([*spaces, match["name"]]).rpartition("_root_.")[2]
            signature = " ".join(match["rest"].split())
            yield _Lemma(name, signature, frozenset(_TOKEN.findall(signature)))
        elif spaces[-1:] == [match["closes"]]:
            spaces.pop()
