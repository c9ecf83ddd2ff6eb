"""The student's steps behind a fact, and what the prover had to add to them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from leanside.assemble.facts import Assumed, Chosen, Fact
from leanside.notation.forms import DEFINITIONS
from leanside.notation.sayings import Board, sayings
from leanside.notation.shapes import (
    is_bound,
    opened,
    same,
)
from leanside.proof.goals import Effort, Lemma
from leanside.proof.terms import (
    TRUE,
    Term,
    conjuncts,
)
from leanside.proof.tree import Assume, Define, Have, Obtain, Role, Theorem

SMALL_WORK = 2  # what a step may leave to the prover and still be evident from the givens


def arrivals(fact: Fact) -> Iterator[Fact]:
    """The steps at which the parts of the goal are first reached."""
    if fact.joins and not has_role(fact, Role.CHAIN):
        sources = fact.joins
    elif fact.lemma:
        sources = _restated(fact)
    else:
        sources = fact.sources[isinstance(fact.derivation, Chosen) :]
    if fact.lemma and not sources:
        yield fact
    for source in sources:
        yield from arrivals(source)


def _restated(fact: Fact) -> tuple[Fact, ...]:
    """The statements of the goal that a step only puts in other words."""
    assert fact.lemma
    written = tuple(source for source in fact.sources if own_steps(source) or is_written(source))
    aims = all(has_role(source, Role.AIM) for source in written)
    return (
        written
        if aims and not fact.is_shortcut and cost(fact.lemma) <= (Effort.IMMEDIATE, 1)
        else ()
    )


def own_steps(fact: Fact) -> list[Fact]:
    """The student's lines behind a fact that say something other than it and the givens."""
    return [
        source
        for source in fact.ancestry()
        if is_written(source) and not same(source.claim, fact.claim)
    ]


def real_steps(fact: Fact, theorem: Theorem) -> list[Fact]:
    """Of `own_steps`, those that do more than spell out a definition, a given or the goal."""
    known = (*theorem.hypotheses, fact.claim, opened(fact.claim))
    steps = (step for step in own_steps(fact) if not has_role(step, Role.CHAIN))
    return [step for step in steps if says_something(step.claim, known)]


def says_something(claim: Term, known: Iterable[Term]) -> bool:
    """Whether a claim is more than a definition, or one of `known` in other words."""
    board = Board([saying for term in known for saying in sayings(term)], DEFINITIONS)
    return not all(
        saying.term == TRUE or saying.is_trivial(DEFINITIONS) or any(board.find(saying))
        for saying in sayings(claim)
    )


def is_written(fact: Fact) -> bool:
    line = fact.line
    derived = isinstance(line, Assume) and not isinstance(fact.derivation, Assumed)
    return (
        derived
        or isinstance(line, Obtain)
        or (isinstance(line, Have) and line.role is not Role.REPEAT)
    )


def has_role(fact: Fact, role: Role) -> bool:
    return isinstance(fact.line, Have) and fact.line.role is role


def is_given(fact: Fact) -> bool:
    """Whether it is a hypothesis or supposition that says more than a bound on a letter."""
    repeated = isinstance(fact.line, Have) and fact.line.role is Role.REPEAT
    supposed = isinstance(fact.derivation, Assumed) and not isinstance(fact.line, Obtain | Define)
    return (repeated or supposed) and not all(map(is_bound, conjuncts(fact.claim)))


def is_small(fact: Fact) -> bool:
    return fact.lemma is not None and cost(fact.lemma) <= (Effort.IMMEDIATE, SMALL_WORK)


def cost(lemma: Lemma) -> tuple[Effort, int]:
    return lemma.effort, lemma.work
