"""The little English morphology that the logic course needs."""

import re
from collections.abc import Collection

BE = frozenset({"is", "are", "am", "be"})
DO = frozenset({"do", "does"})
AUXILIARIES = BE | DO | {"was", "were", "did", "will", "can", "must", "should", "would"}

_SINGULAR = {"has": "have", "people": "person", "men": "man", "women": "woman", "mice": "mouse"}
_SINGULAR |= {"children": "child", "geese": "goose", "wolves": "wolf", "buses": "bus"}
_SINGULAR |= {"movies": "movie", "cookies": "cookie", "uses": "use", "aches": "ache"}


def without_s(word: str) -> str:
    """A noun's singular, or the plain form of a verb like "chases"."""
    if word in _SINGULAR:
        return _SINGULAR[word]
    if re.search(r"..[^aeiou]ies$", word):
        return word[:-3] + "y"
    if re.search(r"(ss|sh|ch|x|zz|[^h]o)es$", word):
        return word[:-2]
    return word[:-1] if re.search(r".[^sui']s$", word) else word


def with_s(word: str) -> str:
    if word == "have":
        return "has"
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search(r"(s|sh|ch|x|z|[^o]o)$", word) else "s")


def has_s(word: str) -> bool:
    return without_s(word) != word


def deny(clause: str, subjects: Collection[str]) -> str:
    """The negation of a clause. It goes inside only where that cannot change its scope."""
    subject, *rest = clause.split() or [""]
    plain = not {"and", "or", "not", "some", "every", "all", "no"} & set(rest)
    if subject in (*subjects, "it") and rest and plain:
        verb, *after = rest
        if verb in AUXILIARIES - {"must", "should", "does"}:
            return " ".join([subject, "cannot" if verb == "can" else f"{verb} not", *after])
        if has_s(verb):
            return " ".join([subject, "does not", without_s(verb), *after])
    return f"it is not the case that {clause}"
