"""The little English morphology that the logic course needs."""

import re
from collections.abc import Collection, Mapping

BE = frozenset({"is", "are", "am", "be"})
DO = frozenset({"do", "does"})
AUXILIARIES = BE | DO | {"was", "were", "did", "will", "can", "must", "should", "would"}

_SINGULAR = {"has": "have", "people": "person", "men": "man", "women": "woman", "mice": "mouse"}
_SINGULAR |= {"children": "child", "geese": "goose", "wolves": "wolf", "buses": "bus"}
_SINGULAR |= {"movies": "movie", "cookies": "cookie", "uses": "use", "aches": "ache"}

_IRREGULAR = (
    "become:became begin:began break:broke bring:brought buy:bought catch:caught come:came do:did "
    "drink:drank drive:drove eat:ate fall:fell find:found fly:flew get:got give:gave go:went "
    "grow:grew have:had know:knew leave:left lose:lost make:made meet:met pay:paid ring:rang "
    "run:ran say:said see:saw sell:sold sing:sang sleep:slept speak:spoke steal:stole stop:stopped "
    "take:took tell:told think:thought win:won write:wrote"
)
_PAST = dict(pair.split(":") for pair in _IRREGULAR.split())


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


def past(verb: str) -> str:
    return _PAST.get(verb) or re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"


def is_past(word: str) -> bool:
    return word in _PAST.values() or bool(re.search(r"..[^e]ed$", word))


def agree(clause: str, subjects: Mapping[str, str]) -> str:
    """Make the verb of "x is late" fit the words that will stand for x."""
    place, verb, rest = (*clause.split(maxsplit=2), "", "")[:3]
    subject = subjects.get(place, "")
    noun = subject.rpartition(" ")[2]
    if subject not in ("I", "you", "we") and not (noun.islower() and has_s(noun)):
        return clause
    forms = {"is": "am"} if subject == "I" else {"is": "are", "was": "were"}
    plain = forms.get(verb) or (verb if verb == "was" else without_s(verb))
    return f"{place} {plain} {rest}".strip()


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
