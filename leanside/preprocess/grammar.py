"""Load the grammar of mathematical English from `english/*.grammar`.

A rule is a name and a colon, then one indented line for each way to say it:

    property:
        divisible by <term>  =>  divides(term, _)

In a pattern, `a/b` is either word, `term+s` and `add+ing` allow the ending, `<name>` is a rule
(`<name2>` is the same rule under a second name), `<NAME>` is a class of tokens, `[…]` is optional,
`{…}` repeats, `(…|…)` chooses, `'('` is a quoted mark, `!<name>` says that the rule does not come
next, and `@2` makes a reading less likely.
A line `name = pattern` is an abbreviation, which unlike a rule may match no token.
What follows `=>` is the meaning (see `meanings`); without one, the parts' meanings are passed up.
"""

from __future__ import annotations

import ast
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from threading import Lock

# Classes that test a place and take no token.
POSITIONS = frozenset({"START", "BREAK", "END", "AFTER_FORMULA"})

_SYMBOL = re.compile(r"'[^' ]+'(?!/)|[\[\](){}|]|[^\s\[\](){}|]+")
_LOADING = Lock()
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True, slots=True)
class Words:
    spellings: frozenset[str]


@dataclass(frozen=True, slots=True)
class Slot:
    """A rule or a class of tokens, and the name by which the meaning refers to it."""

    target: str
    name: str


@dataclass(frozen=True, slots=True)
class Group:
    options: tuple[Pattern, ...]
    optional: bool
    repeated: bool


@dataclass(frozen=True, slots=True)
class Penalty:
    cost: int


@dataclass(frozen=True, slots=True)
class Unless:
    """A rule that must not match from here."""

    target: str


Element = Words | Slot | Group | Penalty | Unless
Pattern = tuple[Element, ...]


@dataclass(frozen=True, slots=True)
class Wording:
    pattern: Pattern
    meaning: ast.expr | None


class Grammar:
    """The rules, indexed by the tokens that can start them. No rule matches nothing."""

    def __init__(self, source: str) -> None:
        self.rules = _rules(source)
        self.vocabulary = frozenset(
            word
            for wordings in self.rules.values()
            for wording in wordings
            for element in elements(wording.pattern)
            if isinstance(element, Words)
            for word in element.spellings
        )
        self._index: dict[str, dict[str, list[int]]] = {}
        self.wordings = lru_cache(maxsize=1 << 13)(self._wordings)

    def _wordings(self, rule: str, keys: frozenset[str]) -> list[Wording]:
        """The rule's wordings that can start with a token of these keys, in their written order."""
        index = self._starts(rule)
        numbers = {number for key in keys for number in index.get(key, ())}
        return [self.rules[rule][number] for number in sorted(numbers)]

    def _starts(self, rule: str) -> dict[str, list[int]]:
        if rule not in self._index:
            index = defaultdict(list)
            for number, wording in enumerate(self.rules[rule]):
                for key in self._first(wording.pattern)[0]:
                    index[key].append(number)
            self._index[rule] = dict(index)
        return self._index[rule]

    def _first(self, pattern: Pattern) -> tuple[set[str], bool]:
        """The keys that can start a pattern, and whether it can match nothing."""
        keys: set[str] = set()
        for element in pattern:
            match element:
                case Words(spellings):
                    return keys | spellings, False
                case Slot(target) if target not in POSITIONS:
                    return keys.union([target] if target.isupper() else self._starts(target)), False
                case Group(options, optional):
                    firsts = [self._first(option) for option in options]
                    keys.update(*(first for first, _ in firsts))
                    if not optional and not any(empty for _, empty in firsts):
                        return keys, False
        return keys, True


def english() -> Grammar:
    with _LOADING:  # threads that start together would each build their own
        return _loaded()


@cache
def _loaded() -> Grammar:
    folder = files(__package__) / "english"
    paths = sorted((p for p in folder.iterdir() if p.name.endswith(".grammar")), key=str)
    return Grammar("\n".join(path.read_text("utf-8") for path in paths))


def elements(pattern: Pattern) -> Iterator[Element]:
    for element in pattern:
        if isinstance(element, Group):
            for option in element.options:
                yield from elements(option)
        else:
            yield element


def _rules(source: str) -> dict[str, list[Wording]]:
    rules: dict[str, list[Wording]] = {}
    uncommented = re.sub(r"(?m)^ *#.*\n", "", source)
    for line in _expanded(re.sub(r"\n {8,}", " ", uncommented)).splitlines():
        if line.startswith(" "):
            pattern, _, meaning = line.partition(" => ")
            tree = ast.parse(meaning.strip(), mode="eval").body if meaning else None
            options = _options(deque(_SYMBOL.findall(pattern)), closer=None)
            rules[next(reversed(rules))] += [Wording(option, tree) for option in options]
        elif line:
            name = line.removesuffix(":")
            if name in rules:
                raise ValueError(f"the grammar defines {name} twice")
            rules[name] = []
    return rules


def _expanded(source: str) -> str:
    """The source with each abbreviation, `name = pattern`, written out where it is used."""
    for line, name, pattern in re.findall(r"(?m)^((\w+) = (.*))$", source):
        source = source.replace(line, "").replace(f"<{name}>", f"( {pattern} )")
    return source


def _options(symbols: deque[str], closer: str | None) -> tuple[Pattern, ...]:
    options: list[list[Element]] = [[]]
    while (symbol := symbols.popleft() if symbols else None) != closer:
        if symbol is None or symbol in _CLOSERS.values():
            raise ValueError(f"unbalanced brackets in the grammar, after {options}")
        if symbol == "|":
            options.append([])
        elif symbol in _CLOSERS:
            inner = _options(symbols, _CLOSERS[symbol])
            options[-1].append(Group(inner, optional=symbol != "(", repeated=symbol == "{"))
        else:
            options[-1].append(_element(symbol))
    return tuple(map(tuple, options))


def _element(symbol: str) -> Element:
    if symbol.startswith("!<"):
        return Unless(symbol[2:-1])
    if re.search(r"/<\w|\w>/", symbol):
        return Group(tuple((_element(word),) for word in symbol.split("/")), False, False)
    if symbol.startswith("<"):
        return Slot(symbol[1:-1].rstrip("0123456789"), symbol[1:-1])
    if symbol.startswith("@"):
        return Penalty(int(symbol[1:]))
    return Words(frozenset(form for word in symbol.split("/") for form in _forms(word)))


def _forms(word: str) -> Iterator[str]:
    if word.startswith("'"):
        yield word[1:-1]
        return
    stem, *endings = word.split("+")
    yield stem
    for ending in endings:
        if ending == "s" and re.search("[^aeou]y$", stem):
            yield stem[:-1] + "ies"
        else:
            yield (stem.removesuffix("e") if ending[0] in "ei" else stem) + ending
