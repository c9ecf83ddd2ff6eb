"""Keeps a model's "for all t, if A, then B" one claim.

In a student's text such words may open a scope that later sentences go on in, so the reader often
leaves it open. A model is told to bind its letters within the sentence, so its supposition must
not be left hanging over the student's next steps.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from leanside.proof.expr import BLANK, Expr, Head, Node
from leanside.proof.units import Cue, Move, Unit


def with_laws_closed(units: Sequence[Unit], by_model: Callable[[Unit], bool]) -> tuple[Unit, ...]:
    kept: dict[int, Unit] = {}
    for _, group in groupby(enumerate(units), key=lambda entry: entry[1].sentence):
        sentence = list(group)
        heads = list(takewhile(_is_head, (unit for _, unit in sentence)))
        claims = sentence[len(heads) :]
        general = heads and Cue.ARBITRARY in heads[0].cues and by_model(heads[0])
        if general and claims and all(unit.move is Move.ASSERT for _, unit in claims):
            sentence = [(at, _under(heads, unit)) for at, unit in claims]
        kept.update(sentence)
    moved = {old: new for new, old in enumerate(kept)}
    return tuple(
        replace(unit, antecedents=tuple(moved[at] for at in unit.antecedents if at in moved))
        for unit in kept.values()
    )


def _is_head(unit: Unit) -> bool:
    return unit.move in (Move.LET, Move.SUPPOSE) and Cue.CONDITIONAL in unit.cues


def _under(heads: Sequence[Unit], unit: Unit) -> Unit:
    claim: Expr = unit.consequent or BLANK
    for head in reversed(heads):
        span, condition = head.span.joined(unit.span), head.consequent or BLANK
        if head.move is Move.LET:
            names = Node(Head.TUPLE, head.names, span=head.span)
            claim = Node(Head.FOR_ALL, (names, condition, claim), span=span)
        else:
            claim = Node(Head.IMPLIES, (condition, claim), span=span)
    return replace(unit, consequent=claim, cues=unit.cues - {Cue.CONTINUES_CHAIN})
