"""A symbolization key, and formulas and situations read aloud with it.

{"L(x,y)": "x loves y", "a": "Amos"},  ¬L(a, a)  ->  "Amos does not love Amos"
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from leanside.errors import InputError
from leanside.logic.formula import BINARY, QUANTIFIERS, Formula, Symbol, atom, symbol_of, term
from leanside.logic.situations import Situation
from leanside.logic.words import agree, deny

_ENTRY = re.compile(r"\s*([^\W\d_]\w*'*)\s*(?:\((\s*\w+\s*(?:,\s*\w+\s*)*)\))?\s*")
_COMPACT_ENTRY = re.compile(r"\s*([A-Z])([w-z]{1,4})\s*")


class _Meaning(NamedTuple):
    places: tuple[str, ...]
    words: str


class Key:
    """Predicates and letters start with a capital; names and functions do not."""

    def __init__(self, entries: Mapping[str, str] | None = None) -> None:
        self._meanings: dict[Symbol, _Meaning] = {}
        for entry, words in (entries or {}).items():
            if entry == "domain":
                continue
            if found := _COMPACT_ENTRY.fullmatch(entry):
                places = tuple(found[2])
            elif found := _ENTRY.fullmatch(entry):
                places = tuple(re.findall(r"\w+", found[2] or ""))
            else:
                raise InputError(f'A key entry looks like "L(x,y)" or "a", not "{entry}".')
            symbol = Symbol("atom" if found[1][0].isupper() else "term", found[1], len(places))
            self._meanings[symbol] = _Meaning(places, words)

    @property
    def symbols(self) -> list[Symbol]:
        return list(self._meanings)

    def sentence(self, formula: Formula) -> str:
        words = self._read(formula)
        return f"{words[0].upper()}{words[1:]}." if self._meanings else f"{words}."

    def describe(self, situation: Situation) -> str:
        listed = ", ".join(f"#{number}" for number in range(1, situation.size + 1))
        count = "is one thing" if situation.size == 1 else f"are {situation.size} things"
        facts = [f"{self._read(term(name))} is #{n}" for name, n in situation.names.items()]
        for name, rows in situation.functions.items():
            facts += [f"{self._read(term(name, *_things(row[:-1])))} is #{row[-1]}" for row in rows]
        for name, rows in situation.predicates.items():
            facts += [self._read(atom(name, *_things(row))) for row in rows]
        if used := ", ".join(situation.predicates):
            facts.append(f"no {'other ' * any(situation.predicates.values())}case of {used} holds")
        return "; ".join([f"there {count} ({listed})", *facts]) + "."

    def _read(self, formula: Formula) -> str:
        op, parts, name = formula
        if op in ("atom", "term"):
            return self._apply(formula)
        if op in QUANTIFIERS:
            body = self._read(parts[0])
            return f"for every {name}, {body}" if op == "∀" else f"for some {name}, {body}"
        if op == "¬":
            inner = parts[0]
            if inner.op == "=" or symbol_of(inner) in self._meanings:
                return self._apply(inner, denied=True)
            return f"it is not the case that {self._part(inner)}"
        texts = [self._part(part) for part in parts]
        match op:
            case "=":
                return self._apply(formula)
            case "∧":
                return " and ".join(texts)
            case "∨":
                return " or ".join(texts)
            case "⊕":
                return f"either {texts[0]} or {texts[1]}, but not both"
            case "→":
                condition = self._read(parts[0]) if parts[0].op in ("∧", "∨") else texts[0]
                return f"if {condition}, then {texts[1]}"
            case "↔":
                return f"{texts[0]} if and only if {texts[1]}"
            case _:
                return "true" if op == "⊤" else "false"

    def _part(self, formula: Formula) -> str:
        """English has no brackets, and a reading must not hide a mistake of scope."""
        denies_compound = formula.op == "¬" and formula.parts[0].op not in ("atom", "=")
        compound = denies_compound or formula.op in (*BINARY, *QUANTIFIERS)
        return f"({self._read(formula)})" if compound else self._read(formula)

    def _apply(self, formula: Formula, denied: bool = False) -> str:
        same = _Meaning(("x", "y"), "x is y") if formula.op == "=" else None
        meaning = self._meanings.get(symbol_of(formula), same)
        if meaning is None:
            return str(formula)
        values = dict(zip(meaning.places, map(self._read, formula.parts), strict=True))
        words = deny(meaning.words, meaning.places) if denied else meaning.words
        return re.sub(r"\w+", lambda word: values.get(word[0], word[0]), agree(words, values))


def _things(row: tuple[int, ...]) -> list[Formula]:
    return [term(f"#{number}") for number in row]
