"""Simple English clauses as atoms: a subject, and everything else as one predicate.

    "the bald eagle does not chase the cat"  ->  ¬ChaseTheCat(the_bald_eagle)

A clause whose logic lies in a word that is not read here ("most", "might") is refused.
"""

import re
from collections.abc import Sequence

from leanside.logic.formula import Formula, atom, chain, implies, negation, term
from leanside.logic.words import AUXILIARIES, BE, DO, has_s, is_past, past, with_s, without_s

Words = Sequence[str]

X = term("x")


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ARTICLES = _words("a an")
_DETERMINERS = _words("the this that these those my our your his her its their")
_ANYONE = _words("someone somebody something anyone anybody anything")
_EVERYONE = _words("everyone everybody everything")
_NO_ONE = _words("nobody nothing")
_ANAPHORS = _words("it they he she")
_SPEAKERS = _words("i you we")
_RELATIVES = _words("who that which")
_ANY_NOUN = _words("thing person one")
_WEATHER = _words("rain rains rained raining snow snows snowed snowing sunny cloudy windy foggy")
_UNREAD = (
    _ANYONE
    | _EVERYONE
    | _NO_ONE
    | _words(
        "if then unless only when whenever because since so therefore although while until except "
        "and or but nor either neither not never no none all every each any some most many few "
        "several both exactly least may might could probably usually often sometimes rarely seldom "
        "perhaps maybe hardly who which that whether it them they him he she there ,"
    )
)


class Unread(Exception):
    """The sentence is not in a form that the built-in reader knows."""


class Clauses:
    """Reads the clauses of one passage, and collects the key to the symbols that it makes up."""

    def __init__(self) -> None:
        self.key: dict[str, str] = {}
        self.subject: Formula | None = None
        """What a pronoun would refer to."""
        self.general = False
        """Whether the sentence so far speaks of just anything."""
        self._verb = ""

    def start_sentence(self) -> None:
        self.subject, self.general, self._verb = None, False, ""

    def clause(self, words: Words, *, condition: bool, continuing: bool) -> Formula:
        """A `continuing` clause follows "and" or "or", so it may leave out its subject."""
        if len(words) == 1 and len(words[0]) == 1 and words[0].isalpha():
            return self._letter(words[0])
        if continuing and self.subject and self._is_bare(words):
            return self._continue(words, self.subject)
        first = words[0].lower() if words else ""
        if first in _ANYONE | ARTICLES and condition and not self.general:
            return self._about_anything(words)
        if first == "it" and (self.subject is None or _WEATHER & set(words)):
            return self._predicate(words[1:], None)
        if first in _ANAPHORS:
            self.subject = X if self.general else self.subject
            if self.subject is None:
                raise Unread
            return self._predicate(words[1:], self.subject)
        cut = self._verb_at(words)
        self.subject = self._name(words[:cut])
        return self._predicate(words[cut:], self.subject)

    def generalisation(self, words: Words) -> tuple[Formula | None, Words, bool] | None:
        """For "all cats purr" and its kin: the restriction, the rest, and whether it is denied."""
        first = words[0].lower()
        if first in _EVERYONE | _NO_ONE | _ANYONE - _words("someone somebody something"):
            noun: Words = ["thing"]
            rest = words[1:]
        else:
            marked = first in ("all", "every", "each", "any", "no")
            words = words[marked:]
            cut = self._verb_at(words)
            noun, rest = [word.lower() for word in words[:cut]], words[cut:]
            plural = has_s(noun[-1]) and not has_s(rest[0]) and rest[0] not in ("is", "was")
            # "Charles ran" and "dogs ran" look alike, and neither is a law about its kind.
            plural = plural and not is_past(rest[0]) and rest[0] != "did"
            if noun[0] in _DETERMINERS | ARTICLES or not (marked or plural):
                return None
        self.subject, self.general = X, True
        restrictions = self._kind(noun)
        if rest and rest[0] in _RELATIVES:
            cut = self._second_verb_at(rest)
            restrictions.append(self._predicate(rest[1:cut], X))
            rest = rest[cut:]
        denied = first == "no" or first in _NO_ONE
        return chain("∧", restrictions) if restrictions else None, rest, denied

    def _letter(self, letter: str) -> Formula:
        name = f"Holds_{letter}"
        self.key.setdefault(name, letter)
        return atom(name)

    def _about_anything(self, words: Words) -> Formula:
        self.subject, self.general = X, True
        cut = 1 if words[0].lower() in _ANYONE else self._verb_at(words)
        kind = self._kind(words[1:cut]) if cut > 1 else []
        return chain("∧", [*kind, self._predicate(words[cut:], X)])

    def _kind(self, noun: Words) -> list[Formula]:
        """Big, red things are big and red, but a fake gun need not be a gun."""
        if without_s(noun[-1]) not in _ANY_NOUN:
            return [self._predicate(["is", "a", *noun], X)]
        described = " ".join(noun[:-1]).split(",")
        return [self._predicate(["is", *each.split()], X) for each in described if each.strip()]

    def about_subject(self, words: Words) -> Formula:
        return self._predicate(words, self.subject)

    def _is_bare(self, words: Words) -> bool:
        first = words[0] if words else ""
        starts_clause = _DETERMINERS | _ANAPHORS | _SPEAKERS | _ANYONE
        has_subject = AUXILIARIES & set(words[1:]) and first not in AUXILIARIES
        return first.islower() and first not in starts_clause and not has_subject

    def _continue(self, words: Words, subject: Formula) -> Formula:
        """After "is big and", "not red" shares the verb and "chases the cat" has its own."""
        first = words[0]
        if first in AUXILIARIES or (has_s(first) and self._verb != "are"):
            return self._predicate(words, subject)
        one_quality = len(set(words) - {*ARTICLES, "not", "very"}) == 1
        if self._verb in BE and one_quality:
            return self._predicate([self._verb, *words], subject)
        raise Unread

    def _verb_at(self, words: Words) -> int:
        """Where the subject ends: before an auxiliary, or else the likeliest verb."""
        first = words[0].lower() if words else ""
        start = 2 if first in _DETERMINERS | ARTICLES else 1
        if len(words) <= start:
            raise Unread
        if first in _SPEAKERS:
            return 1
        # The subject is over by the next determiner, which starts an object.
        stop = next(
            (i for i in range(start, len(words)) if words[i] in _DETERMINERS | ARTICLES), len(words)
        )
        places = range(start, min(stop + 1, len(words)))
        for index in places:
            if words[index] in AUXILIARIES | _RELATIVES:
                return index
        for index in places:
            previous, word = words[index - 1].lower(), words[index]
            if word.islower() and (has_s(word) or is_past(word) or has_s(previous)):
                # In "green things need water" the word with an s is the subject.
                return index + (without_s(word) in _ANY_NOUN and index + 1 < len(words))
        return next((index for index in places if words[index].islower()), start)

    def _second_verb_at(self, words: Words) -> int:
        if len(words) == 3:
            return 2
        for test in (AUXILIARIES.__contains__, has_s):
            if found := [index for index in range(2, len(words)) if test(words[index])]:
                return found[-1]
        raise Unread

    def _name(self, words: Words) -> Formula:
        lowered = [word.lower() for word in words]
        if _UNREAD & set(lowered) or lowered[0] in ARTICLES:
            raise Unread
        name = _identifier("_".join(lowered))
        name += "_" * (len(name) <= 2 or name in ("domain", "forall", "exists", "iff", "xor"))
        common = lowered[0] in _DETERMINERS | {"you", "we"}
        self.key.setdefault(name, " ".join([lowered[0], *words[1:]] if common else words))
        return term(name)

    def _predicate(self, words: Words, subject: Formula | None) -> Formula:
        if not words:
            raise Unread
        verb, *rest = words
        denied = verb in AUXILIARIES and rest[:1] == ["not"]
        self._verb = verb
        rest = rest[denied:]
        if verb in DO | {"will"} and rest:
            verb, *rest = rest
        elif verb == "did" and rest and rest[0] not in _DETERMINERS | ARTICLES:
            verb, rest = past(rest[0]), rest[1:]
        if _UNREAD & {verb, *rest} or (verb in ("must", "should") and denied):
            raise Unread
        if verb in BE:
            stem, said = "is", "is"
            if rest and rest[0] in ARTICLES:
                rest = _one_of(rest[1:])
            elif rest and words[0] == "are" and has_s(rest[-1]) and len(rest) <= 2:
                rest = _one_of(rest)
        elif verb in AUXILIARIES or is_past(verb):
            stem = said = "was" if verb == "were" else verb
        else:
            stem = without_s(verb)
            said = with_s(stem)
        name = _identifier("".join(word.capitalize() for word in (stem, *rest)))
        if subject is None:
            name = f"It_{name}"
            self.key.setdefault(name, " ".join(["it", said, *rest]))
        else:
            self.key.setdefault(f"{name}(x)", " ".join(["x", said, *rest]))
        claim = atom(name, subject) if subject else atom(name)
        return negation(claim) if denied else claim


def for_all(restriction: Formula | None, claim: Formula) -> Formula:
    return Formula("∀", (implies(restriction, claim) if restriction else claim,), X.name)


def _one_of(noun: Words) -> list[str]:
    if not noun:
        raise Unread
    return ["an" if noun[0][0] in "aeiou" else "a", *noun[:-1], without_s(noun[-1])]


def _identifier(text: str) -> str:
    if not text[0].isalpha():
        raise Unread
    return re.sub(r"\W", "_", text)
