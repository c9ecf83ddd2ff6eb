"""What statements say, taken apart into sayings, and the search for one saying among others.

    "for every i, a = b ≤ c"   says   a = b,  b ≤ c,  and so   a ≤ c

A rubric lemma's own letters stand for whichever letters the student chose.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from leanside.notation.forms import Form, Grain, difference, form, joined, letter
from leanside.notation.shapes import arguments
from leanside.proof.terms import App, Lambda, Term, Var, conjuncts, substitute
from leanside.proof.tree import Line

_MOST_OPERANDS = 7  # in a sum or product whose letters are matched in every order
_MOST_MATCHES = 8

Bindings = Mapping[Form, Form]


@dataclass(frozen=True, slots=True)
class Saying:
    """One relation or property that a statement asserts."""

    term: Term
    premises: tuple[Term, ...] = ()
    letters: tuple[Var, ...] = ()  # "for every"
    witnesses: tuple[Var, ...] = ()  # "for some"
    line: Line | None = None

    @property
    def sides(self) -> tuple[Term, ...]:
        """Of an equation or inequality, the smaller first."""
        return arguments(self.term, "eq", "le", "lt") or arguments(self.term, "ge", "gt")[::-1]

    @property
    def is_equation(self) -> bool:
        return bool(arguments(self.term, "eq"))

    def is_trivial(self, grain: Grain) -> bool:
        return len({form(side, grain) for side in self.sides}) == 1

    def with_values(self, values: Mapping[Var, Term]) -> Saying:
        premises = tuple(substitute(premise, values) for premise in self.premises)
        return replace(self, term=substitute(self.term, values), premises=premises)


@dataclass(frozen=True, slots=True)
class Match:
    sayings: tuple[Saying, ...]  # several where it takes a chain
    bindings: Bindings


def sayings(term: Term, line: Line | None = None) -> list[Saying]:
    return list(_taken_apart(Saying(term, line=line)))


def _taken_apart(whole: Saying) -> Iterator[Saying]:
    def given(premise: Term, conclusion: Term) -> Saying:
        return replace(whole, term=conclusion, premises=(*whole.premises, *conjuncts(premise)))

    match whole.term:
        case App("forall", (Lambda(var, body),)):
            pieces = [replace(whole, term=body, letters=(*whole.letters, var))]
        case App("exists", (Lambda(var, body),)):
            pieces = [replace(whole, term=body, witnesses=(*whole.witnesses, var))]
        case App("implies", (premise, conclusion)):
            pieces = [given(premise, conclusion)]
        case App("iff", (left, right)):
            pieces = [given(left, right), given(right, left)]
        case App("and", parts):
            pieces = [replace(whole, term=part) for part in parts]
        case _:
            pieces = []
            yield whole
    for piece in pieces:
        yield from _taken_apart(piece)


class Board:
    """Sayings at one grain, with the chains that their equations and inequalities make."""

    def __init__(self, said: Iterable[Saying], grain: Grain) -> None:
        self._grain = grain
        self._said = list(said)
        self._links: dict[Form, list[tuple[Form, Saying]]] = defaultdict(list)
        for saying in self._said:
            if saying.sides:
                left, right = (form(side, grain) for side in saying.sides)
                self._links[left].append((right, saying))
                if saying.is_equation:
                    self._links[right].append((left, saying))

    def find(self, wanted: Saying) -> Iterator[Match]:
        """The ways in which `wanted` is said, outright first."""
        matcher = _Matcher(
            frozenset(map(letter, wanted.letters)), frozenset(map(letter, wanted.witnesses))
        )
        pattern = self._outright(wanted)[0]
        for saying in self._said:
            for target in self._outright(saying):
                for found in islice(matcher.match(pattern, target, {}), _MOST_MATCHES):
                    yield Match((saying,), found)
        if wanted.sides and not wanted.is_trivial(self._grain):
            yield from self._chains(wanted, matcher)

    def _outright(self, saying: Saying) -> list[Form]:
        grain, sides = self._grain, saying.sides
        if not sides:
            return [form(saying.term, grain)]
        relation = "eq" if saying.is_equation else "le"
        if not grain.expands or saying.is_trivial(grain):
            return [joined(relation, (form(side, grain) for side in sides))]
        orders = [sides, sides[::-1]] if saying.is_equation else [sides]
        return [Form(relation, (difference(*order, grain),)) for order in orders]

    def _chains(self, wanted: Saying, matcher: _Matcher) -> Iterator[Match]:
        left, right = (form(side, self._grain) for side in wanted.sides)
        for start in list(self._links):
            for partial in islice(matcher.match(left, start, {}), _MOST_MATCHES):
                for end, path in self._reachable(start, equations_only=wanted.is_equation):
                    if wanted.is_equation or not all(link.is_equation for link in path):
                        for found in islice(matcher.match(right, end, partial), 1):
                            yield Match(path, found)

    def _reachable(
        self, start: Form, *, equations_only: bool
    ) -> Iterator[tuple[Form, tuple[Saying, ...]]]:
        paths: dict[Form, tuple[Saying, ...]] = {start: ()}
        queue = [start]
        for here in queue:
            for there, link in self._links.get(here, ()):
                if there not in paths and (link.is_equation or not equations_only):
                    paths[there] = (*paths[here], link)
                    queue.append(there)
                    yield there, paths[there]


@dataclass(frozen=True, slots=True)
class _Matcher:
    letters: frozenset[Form]  # each stands for a letter
    witnesses: frozenset[Form]  # each stands for any expression

    def match(self, pattern: Form, target: Form, bindings: Bindings) -> Iterator[Bindings]:
        if pattern in bindings or not self._is_open(pattern):
            if bindings.get(pattern, pattern) == target:
                yield bindings
        elif not pattern.parts:
            if pattern in self.witnesses or target.head.startswith("$"):
                yield {**bindings, pattern: target}
        elif pattern.head == target.head and pattern.unordered:
            if len(target.parts) <= _MOST_OPERANDS:
                rigid_first = sorted(pattern.parts, key=lambda p: (self._is_open(p), not p.parts))
                yield from self._any_order(rigid_first, target, bindings)
        elif pattern.head == target.head and len(pattern.parts) == len(target.parts):
            yield from self._in_order(pattern.parts, target.parts, bindings)

    def _is_open(self, pattern: Form) -> bool:
        return any(part in self.letters or part in self.witnesses for part in pattern.within())

    def _in_order(
        self, patterns: Sequence[Form], targets: Sequence[Form], bindings: Bindings
    ) -> Iterator[Bindings]:
        if not patterns:
            yield bindings
            return
        for found in self.match(patterns[0], targets[0], bindings):
            yield from self._in_order(patterns[1:], targets[1:], found)

    def _any_order(
        self, patterns: Sequence[Form], target: Form, bindings: Bindings
    ) -> Iterator[Bindings]:
        """The last pattern takes all the operands that are left."""
        first, *rest = patterns
        if not rest:
            if target.parts:
                yield from self.match(
                    first, target if target.parts[1:] else target.parts[0], bindings
                )
            return
        for position, operand in enumerate(target.parts):
            if operand not in target.parts[:position]:
                others = Form(target.head, target.parts[:position] + target.parts[position + 1 :])
                for found in self.match(first, operand, bindings):
                    yield from self._any_order(rest, others, found)
