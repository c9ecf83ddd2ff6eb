"""Find every way in which a rule of the grammar matches from a token, likeliest meaning only.

Lark parses formulas, but does not fit here: one token belongs to many classes (a misspelt word to
several words), a meaning can veto a parse, and recovering from an unreadable phrase needs the
partial parses. So this is a memoised top-down parser. It keeps one reading for each rule and
range: the one of least penalty, and among those the one written first in the grammar.
"""

from collections.abc import Sequence
from typing import NamedTuple

from leanside.preprocess.clause import Item, NoReadingError
from leanside.preprocess.grammar import (
    POSITIONS,
    Group,
    Pattern,
    Penalty,
    Slot,
    Unless,
    Words,
    english,
)
from leanside.preprocess.meanings import meaning_of
from leanside.preprocess.tokens import Token, span_of

_WORK_PER_TOKEN = 6000  # four times what the most ambiguous ordinary sentences need


class TooHardError(Exception):
    """The sentence can be grouped in too many ways to try them all."""


def matches(rule: str, tokens: Sequence[Token]) -> bool:
    """Whether the tokens, all of them, are one phrase of the rule."""
    try:
        return len(tokens) in Parser(tokens).readings(rule, 0)
    except (TooHardError, RecursionError):
        return False


class Reading(NamedTuple):
    cost: int
    items: tuple[Item, ...]


class _Progress(NamedTuple):
    cost: int
    slots: tuple[tuple[str, tuple[Item, ...]], ...]


_Frontier = dict[int, _Progress]  # by the position reached


class Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.matched: set[int] = set()  # the positions that some wording got past
        self._grammar = english()
        self._budget = _WORK_PER_TOKEN * (len(tokens) + 4)
        self._memo: dict[tuple[str, int], dict[int, Reading]] = {}

    def readings(self, rule: str, start: int) -> dict[int, Reading]:
        """The readings of `rule` that begin at `start`, by where they end."""
        if (rule, start) not in self._memo:
            self._memo[rule, start] = self._read(rule, start) if start < len(self.tokens) else {}
        return self._memo[rule, start]

    def _read(self, rule: str, start: int) -> dict[int, Reading]:
        best: dict[int, Reading] = {}
        for wording in self._grammar.wordings(rule, self.tokens[start].keys):
            for end, found in self._advance(wording.pattern, {start: _Progress(0, ())}).items():
                if end == start or (end in best and best[end].cost <= found.cost):
                    continue
                self._spend(end - start)
                span = span_of(self.tokens[start:end])
                try:
                    best[end] = Reading(found.cost, meaning_of(wording.meaning, found.slots, span))
                except NoReadingError:
                    continue
        return best

    def _advance(self, pattern: Pattern, frontier: _Frontier) -> _Frontier:
        for element in pattern:
            if not frontier:
                break
            match element:
                case Words(spellings):
                    frontier = {at + 1: p for at, p in frontier.items() if self._is(at, spellings)}
                case Slot():
                    frontier = self._fill(element, frontier)
                case Group():
                    frontier = self._choose(element, frontier)
                case Unless(rule):
                    frontier = {at: p for at, p in frontier.items() if not self.readings(rule, at)}
                case Penalty(cost):
                    frontier = {at: _Progress(p.cost + cost, p.slots) for at, p in frontier.items()}
        return frontier

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise TooHardError

    def _is(self, at: int, keys: frozenset[str]) -> bool:
        if at == len(self.tokens) or keys.isdisjoint(self.tokens[at].keys):
            return False
        self.matched.add(at)
        return True

    def _fill(self, slot: Slot, frontier: _Frontier) -> _Frontier:
        if slot.target in POSITIONS:
            return {at: p for at, p in frontier.items() if self._stands_at(slot.target, at)}
        reached: _Frontier = {}
        for at, before in frontier.items():
            fillings = self._fillings(slot.target, at)
            self._spend(len(fillings))
            for end, (cost, items) in fillings.items():
                if end not in reached or before.cost + cost < reached[end].cost:
                    reached[end] = _Progress(
                        before.cost + cost, (*before.slots, (slot.name, items))
                    )
        return reached

    def _fillings(self, target: str, at: int) -> dict[int, Reading]:
        if not target.isupper():
            return self.readings(target, at)
        if not self._is(at, frozenset({target})):
            return {}
        expr = self.tokens[at].expr
        return {at + 1: Reading(0, () if expr is None else (expr,))}

    def _stands_at(self, place: str, at: int) -> bool:
        if place == "AFTER_FORMULA":
            return at > 0 and self.tokens[at - 1].is_("RELATION", "TAIL")
        if place == "BREAK":
            return 0 < at < len(self.tokens) and self.tokens[at].gap is not None
        if at == (0 if place == "START" else len(self.tokens)):
            return True
        if not 0 < at < len(self.tokens):
            return False
        return self.tokens[at].starts_line or (
            place == "START" and self.tokens[at - 1].is_("LABEL", ".")
        )

    def _choose(self, group: Group, frontier: _Frontier) -> _Frontier:
        reached = dict(frontier) if group.optional else {}
        while frontier:
            improved: _Frontier = {}
            for option in group.options:
                for at, progress in self._advance(option, frontier).items():
                    if at not in reached or progress.cost < reached[at].cost:
                        reached[at] = improved[at] = progress
            frontier = improved if group.repeated else {}
        return reached
