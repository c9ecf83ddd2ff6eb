"""Find the likeliest way to read a sentence as steps, giving up on as few words as possible."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from leanside.preprocess.clause import Clause, Item
from leanside.preprocess.obstacles import too_long, unread
from leanside.preprocess.parser import Parser, TooHardError
from leanside.preprocess.sentences import Aside, arrangements, sentences_of
from leanside.preprocess.tokens import Token
from leanside.preprocess.trees import sides
from leanside.proof.expr import Head, Name, has_head
from leanside.proof.units import Move

# Costs, on the scale of the grammar's penalties.
_STEP = 1
_NO_LINK = 6  # two clauses with nothing between them
_ACROSS_LINES = 3
_ACROSS_A_CAPITAL = 10
_UNREAD = 1000
_UNREAD_TOKEN = 20

_MOST_TOKENS = 250
_THRESHOLDS = (Name("δ"), Name("N"))


@dataclass(frozen=True, slots=True)
class Step:
    """A clause with the words that lead into it and trail it."""

    tokens: Sequence[Token]
    items: tuple[Item, ...]
    asides: tuple[Step, ...] = ()


class _Route(NamedTuple):
    cost: int
    start: int  # of its last step
    end: int
    items: tuple[Item, ...] | None  # None if that step cannot be read
    earlier: _Route | None


def read_steps(sentence: Sequence[Token], rule: str = "step") -> list[Step]:
    if len(sentence) > _MOST_TOKENS:
        return [Step(sentence, (too_long(sentence),))]
    attempts = []
    for tokens, asides in arrangements(sentence):
        cost, steps = _read(tokens, asides, rule)
        if cost < _UNREAD:
            return steps
        attempts.append(steps)
    return attempts[0]


def _read(tokens: Sequence[Token], asides: Sequence[Aside], rule: str) -> tuple[int, list[Step]]:
    parser = Parser(tokens)
    try:
        route = _best_route(parser, rule, recovering=False)
        route = route or _best_route(parser, rule, recovering=True)
    except (TooHardError, RecursionError):
        route = _Route(_UNREAD, 0, len(tokens), None, None)
    cost, steps = route.cost if route else 0, []
    pending = list(asides)
    while route and route.end:
        own = tokens[route.start : route.end]
        items = (unread(parser, route.start, route.end),) if route.items is None else route.items
        notes = [aside for aside in pending if aside.after > route.start]
        pending = pending[: len(pending) - len(notes)]
        steps.append(Step(own, items, tuple(step for note in notes for step in _aside(note))))
        route = route.earlier
    steps = [*(step for aside in pending for step in _aside(aside)), *reversed(steps)]
    inner = [*steps, *(aside for step in steps for aside in step.asides)]
    return cost + _UNREAD * any(_is_unread(step) for step in inner), steps


def _aside(aside: Aside) -> list[Step]:
    inside = [replace(aside.inside[0], gap=None), *aside.inside[1:]]
    steps = [step for part in sentences_of(inside) for step in read_steps(part, "aside")]
    if steps and aside.is_bracketed:
        steps[0] = replace(steps[0], tokens=[aside.tokens[0], *steps[0].tokens])
        steps[-1] = replace(steps[-1], tokens=[*steps[-1].tokens, aside.tokens[-1]])
    return steps


def _is_unread(step: Step) -> bool:
    return any(isinstance(item, Clause) and item.move is Move.UNREAD for item in step.items)


def _best_route(parser: Parser, rule: str, *, recovering: bool) -> _Route | None:
    """The cheapest steps that cover the sentence. `ready` holds routes by where they may go on."""
    length = len(parser.tokens)
    ready = {0: _Route(0, 0, 0, (), None)}
    ready |= dict.fromkeys(parser.readings("link", 0), ready[0]) if length > 1 else {}
    for start in range(length):
        if (before := ready.get(start)) is None:
            continue
        for end, cost, items in _steps_from(parser, rule, start, recovering=recovering):
            for resumed, toll in _links(parser, end, after_unread=items is None):
                total = before.cost + cost + toll
                if resumed not in ready or total < ready[resumed].cost:
                    ready[resumed] = _Route(total, start, end, items, before)
    return ready.get(length)


def _steps_from(
    parser: Parser, rule: str, start: int, *, recovering: bool
) -> Iterator[tuple[int, int, tuple[Item, ...] | None]]:
    tokens = parser.tokens
    split = start > 0 and tokens[start].is_("iff")  # the line before it would be asserted
    for end, (cost, items) in parser.readings(rule, start).items():
        crossings = sum(_crossing(tokens[at - 1], tokens[at]) for at in range(start + 1, end))
        yield end, _STEP + cost + crossings + _NO_LINK * split, items
    if recovering and (start == 0 or _may_break(parser, start)):
        gives_reason = tokens[start].is_("since", "because")
        rules = ("pick_up", "claim_after_reason") if gives_reason else ("pick_up",)
        for end in range(start + 1, len(tokens) + 1):
            picked_up = any(parser.readings(each, end) for each in rules)
            if end == len(tokens) or tokens[end].starts_line or picked_up:
                yield end, _UNREAD + _UNREAD_TOKEN * (end - start), None
                if end < len(tokens) and tokens[end].starts_line and tokens[end].expr:
                    break


def _may_break(parser: Parser, at: int) -> bool:
    """Whether the words from here on cannot change the meaning of those before."""
    near = (at, at - 1, max(at - 2, 0))
    return parser.tokens[at].starts_line or any(
        end >= at for start in near for end in parser.readings("break_off", start)
    )


def _crossing(before: Token, token: Token) -> int:
    if not token.starts_line or before.is_(",", ":", "."):
        return 0
    if token.capitalised:
        return _ACROSS_A_CAPITAL
    goes_on = token.is_("TAIL", "iff") or (token.is_("⇒") and _is_threshold(before))
    return _ACROSS_LINES if before.expr and not goes_on else 0


def _is_threshold(token: Token) -> bool:
    """Whether it is like |x − a| < δ or n ≥ N, which is a condition even on a line of its own."""
    if token.expr is None or not has_head(token.expr, Head.CHAIN) or token.is_("EQUATION"):
        return False
    return sides(token.expr)[-1] in _THRESHOLDS


def _links(parser: Parser, at: int, *, after_unread: bool) -> Iterator[tuple[int, int]]:
    """Where the next step may start, and at what cost."""
    tokens = parser.tokens
    if at == len(tokens):
        yield at, 0
        return
    yield from ((end, reading.cost) for end, reading in parser.readings("link", at).items())
    if tokens[at].gap or tokens[at - 1].is_(".", ":", "?") or tokens[at].is_("TAIL"):
        yield at, 0
    elif resumed := parser.readings("resumption", at):
        yield at, min(reading.cost for reading in resumed.values())
    elif not after_unread and tokens[at].capitalised and tokens[at - 1].is_("RELATION", "TAIL"):
        yield at, _NO_LINK
