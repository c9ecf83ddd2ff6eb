"""The library's lemmas, as a model is shown them: those that share most with a goal."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from itertools import chain, zip_longest

from leanside.prove.theorems import named
from leanside.resources import data_folder

MOST_LEMMAS = 120

_DECLARATION = re.compile(
    r"^namespace (?P<opens>\S+)|^end (?P<closes>\S+)"
    r"|^(?:@\[[^\]]*\]\s*)?(?:protected )?(?:theorem|lemma) (?P<name>\S+)"
    r"(?P<rest>.*?)(?::=|\n\s*\|)",
    re.MULTILINE | re.DOTALL,
)
_TOKEN = re.compile(
    r"(?!fun\b|then\b|else\b|Int\b|Nat\b|Real\b|Mat\b)\b[A-Za-z]{3,}\d?|[∣∪∩⊆∘%/^•]"
)
_UNKNOWN = re.compile(r"[Uu]nknown (?:identifier|constant) [`'](\S+)[`']")
_INTERNAL = {"Evaluate", "Tactic", "Cauchy", "Completion", "Construction", "Model", "Rewrite"}


@dataclass(frozen=True, slots=True)
class _Lemma:
    name: str
    signature: str
    tokens: frozenset[str]

    def __str__(self) -> str:
        return f"{self.name} {self.signature}"

    @property
    def defines(self) -> str | None:
        """The notion that it unfolds, if it is named like `Mat.norm2_def`."""
        notion, _, suffix = self.name.rpartition(".")[2].rpartition("_")
        return notion if suffix == "def" else None


def relevant_lemmas(goal: str, forbidden: Collection[str], most: int = MOST_LEMMAS) -> list[str]:
    """The shortest lemmas that speak only of the goal's notions and of those that define them.

    Each notion gets an equal share, and so do the theorems that have a name. They come in the
    library's order, which reads like a book.
    """
    allowed = [lemma for lemma in _lemmas() if lemma.name not in forbidden]
    notions = set(_TOKEN.findall(goal))
    notions.update(*(lemma.tokens for lemma in allowed if lemma.defines in notions))
    ranked = sorted(allowed, key=lambda each: (len(each.tokens - notions), len(each.signature)))
    shares = ([lemma for lemma in ranked if notion in lemma.tokens] for notion in sorted(notions))
    basic = [lemma for lemma in ranked if not lemma.tokens]
    famous = [lemma for lemma in ranked if named([lemma.name]) and lemma.tokens <= notions]
    famous.sort(key=lambda each: -len(each.tokens))
    by_turns = filter(None, chain.from_iterable(zip_longest(basic, famous, *shares)))
    fitting = (lemma for lemma in by_turns if len(lemma.tokens - notions) <= 1)
    best = set(list(dict.fromkeys(fitting))[:most])
    return [str(lemma) for lemma in allowed if lemma in best]


def lemmas_meant(error: str, forbidden: Collection[str]) -> list[str]:
    """The lemmas whose names are nearest to those that Lean's error says it does not know."""
    allowed = {lemma.name: lemma for lemma in _lemmas() if lemma.name not in forbidden}
    near = (get_close_matches(name, allowed, 5) for name in _UNKNOWN.findall(error))
    return [str(allowed[name]) for names in near for name in names]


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
            spelled = signature.replace("⬝", " mul ").replace("ᵀ", " transpose ")
            yield _Lemma(name, signature, frozenset(_TOKEN.findall(spelled)))
        elif spaces[-1:] == [match["closes"]]:
            spaces.pop()
