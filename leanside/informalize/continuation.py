"""The messages about a proof as a whole: its large jumps, what remains, and how to go on."""

from collections.abc import Iterable, Iterator, Mapping

from leanside.assemble import Ending, Outcome
from leanside.assemble.rubric import Item, Marking
from leanside.informalize.advice import hints_for, ways_in
from leanside.informalize.catalogue import METHODS, Message, Phrase, listed, sentences
from leanside.informalize.standing import open_goal, remaining, so_far, unused_givens
from leanside.notation.to_text import text
from leanside.proof.report import Feedback, FeedbackType, Status, Verdict
from leanside.proof.terms import FALSE, Term
from leanside.proof.tree import Assume, Have, Line


def on_the_whole(outcome: Outcome, steps: Mapping[int, int], hints: int) -> Iterator[Feedback]:
    """`steps` gives the number in the report of each unit."""
    statuses = {f.status for f in outcome.findings if f.line.unit is not None}
    if all(status.green for status in statuses):
        yield from _large_jumps(outcome, steps)
        yield from _ending(outcome, hints)
    elif outcome.verdict is Verdict.UNSURE and outcome.gaps and Status.UNREADABLE not in statuses:
        # A conclusion that was not verified is best explained by the part that is missing.
        yield _continuation(outcome, hints)


def _large_jumps(outcome: Outcome, steps: Mapping[int, int]) -> Iterator[Feedback]:
    said: dict[int, tuple[Message, str]] = {}
    for leap in outcome.leaps:
        if (unit := _unit_of(leap.step.line)) is not None:
            said[unit] = Message.LEAP, Message.LEAP(claim=_claimed(leap.step.claim))
    for jump in outcome.marking.jumps:
        if (unit := _unit_of(jump.step.line)) is not None:
            said[unit] = Message.SKIPPED_ITEMS, Message.SKIPPED_ITEMS(items=_items(jump.skipped))
    for unit, (message, words) in sorted(said.items(), key=lambda entry: steps[entry[0]]):
        kind = FeedbackType.LARGE_JUMP
        yield Feedback(type=kind, step=steps[unit], code=message.code, message=words)


def _unit_of(line: Line | None) -> int | None:
    """A chain is spoken of at its last link."""
    if isinstance(line, Have) and line.links:
        return line.links[-1].unit
    return line.unit if line else None


def _ending(outcome: Outcome, hints: int) -> Iterator[Feedback]:
    def whole(kind: FeedbackType, message: Message, **fields: str) -> Feedback:
        return Feedback(type=kind, code=message.code, message=message(**fields))

    marking = outcome.marking
    named = {item for jump in marking.jumps for item in jump.skipped}
    left = [item for item in marking.left if item not in named]
    match outcome.ending:
        case Ending.OPEN | Ending.LEFT_TO_PROVER:
            yield _continuation(outcome, hints)
        case Ending.NOT_CONFIRMED:
            yield whole(FeedbackType.CONTINUATION_ERROR, Message.ASSEMBLY_NOT_CONFIRMED)
        case Ending.OTHER_METHOD:
            assert outcome.proof.method
            method = METHODS[outcome.proof.method]
            yield whole(FeedbackType.CONTINUATION_ERROR, Message.OTHER_METHOD, method=method)
        case Ending.PROVED | Ending.FILLED_IN if left:
            yield whole(FeedbackType.SUGGESTION, Message.ITEMS_FILLED_IN, items=_items(left))
        case Ending.FILLED_IN:
            goal = text(outcome.proof.theorem.conclusion)
            yield whole(FeedbackType.SUGGESTION, Message.LAST_STEP_FILLED_IN, goal=goal)


def _continuation(outcome: Outcome, level: int) -> Feedback:
    marking, goal = outcome.marking, open_goal(outcome)
    shown = so_far(outcome)
    leaps = [leap.step for leap in outcome.leaps if leap.step.line]
    begun = bool(shown or leaps) or any(isinstance(f.line, Assume) for f in outcome.findings)
    item = marking.next_item
    within_reach = outcome.ending is Ending.LEFT_TO_PROVER
    if not begun:
        message = Message.NOT_STARTED
        words = message(goal=text(goal), way_on=ways_in(outcome.proof.theorem, marking.strategies))
    else:
        message = Message.NEEDS_DETAIL if leaps else Message.UNFINISHED
        words = message(
            claim=_claimed(leaps[0].claim) if leaps else "",
            so_far=shown or ("" if leaps else Phrase.SO_FAR_SET_UP()),
            remaining=sentences(remaining(outcome), unused_givens(outcome)),
            way_on=_way_on(marking),
        )
    hints = (tuple(filter(None, item.hints)) if item else ()) or hints_for(goal)
    return Feedback(
        type=FeedbackType.CONTINUATION_HINT if within_reach else FeedbackType.CONTINUATION_ERROR,
        code=message.code,
        message=sentences(words, *(Phrase.HINT(hint=hint) for hint in hints[:level])),
        hints=hints[:level],
        more_hints=len(hints) > level,
    )


def _way_on(marking: Marking) -> str:
    """Steps that earn no item may be partway through the first, so the second is named too."""
    if marking.next_item is None:
        return ""
    if marking.followed:
        return Phrase.NEXT_ITEM(strategy=marking.strategy, item=_items([marking.next_item]))
    first = _items(mark.item for mark in marking.marks[:2])
    return Phrase.FIRST_ITEMS(strategy=marking.strategy, item=first)


def _claimed(claim: Term) -> str:
    return Phrase.A_CONTRADICTION() if claim == FALSE else text(claim)


def _items(items: Iterable[Item]) -> str:
    return listed([f"“{item.sentence.rstrip('.')}”" for item in items])
