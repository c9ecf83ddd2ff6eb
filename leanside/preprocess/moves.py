"""Put a sentence's steps together: each clause gets its cues, its evidence and its reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from leanside.preprocess.clause import Clause, Item
from leanside.preprocess.steps import Step
from leanside.preprocess.tokens import Token, span_of
from leanside.preprocess.trees import args_of, is_node, is_said, word_of
from leanside.proof.span import Span
from leanside.proof.units import Cue, Evidence, Move, Topic

_PUNCTUATION = (",", ";", ":", ".", "—")
_TAKES_REASONS = (Move.ASSERT, Move.LET, Move.CONCLUDE, Move.GOAL, Move.SUPPOSE, Move.SIMILARLY)


def clauses_of(steps: Sequence[Step]) -> list[Clause]:
    """The main clauses, in the order of the text. A step that has none supports its neighbour."""
    clauses: list[Clause] = []
    waiting: list[Step] = []
    for step in steps:
        if not _has_main(step):
            trails = clauses and not waiting and not step.tokens[-1].is_(",", ":")
            if trails and not _leads_on(step):
                clauses[-1] = _supported(clauses[-1], _items(step), span_of(step.tokens))
            else:
                waiting.append(step)
            continue
        tokens = [token for part in (*waiting, step) for token in part.tokens]
        items = [item for part in waiting for item in _items(part)]
        for clause in _clauses(Step(tokens, (*items, *step.items), step.asides)):
            if _is_reason(clause) and clauses and clauses[-1].move is Move.ASSERT:
                clauses[-1] = _supported(clauses[-1], [clause], clause.span)
            else:
                clauses.append(clause.cued(Cue.ALL_CASES) if _sums_up(clauses[-1:]) else clause)
        waiting = []
    if waiting:
        tokens = [token for step in waiting for token in step.tokens]
        items = [item for step in waiting for item in _items(step)]
        clauses.append(_supported(Clause(Move.REMARK, span_of(tokens)), items, span_of(tokens)))
    return clauses


def with_late_reasons(sentences: Sequence[list[Clause]]) -> list[list[Clause]]:
    """Move "This is because …" under the claim of the sentence before."""
    result: list[list[Clause]] = []
    for clauses in sentences:
        claim = result[-1][-1] if result and result[-1] else None
        explains = clauses and all(Cue.REASON in c.cues and c.move is Move.ASSERT for c in clauses)
        if claim and claim.move is Move.ASSERT and explains:
            result[-1][-1] = replace(claim, reasons=(*claim.reasons, *clauses))
            clauses = []
        result.append(list(clauses))
    return result


def _sums_up(clauses: Sequence[Clause]) -> bool:
    """As in "the cases are exhaustive, so …", which speaks for the claim after it."""
    return any(c.move is Move.REMARK and Cue.ALL_CASES in c.cues for c in clauses)


def _leads_on(step: Step) -> bool:
    return Cue.THEREFORE in step.items or any(_label(item) for item in step.items)


def _is_main(item: Item) -> bool:
    return isinstance(item, Clause) and not _is_reason(item)


def _is_reason(clause: Clause) -> bool:
    """Whether it belongs under a claim. What cannot be read stays where it was written."""
    return Cue.REASON in clause.cues and clause.move is not Move.UNREAD


def _has_main(step: Step) -> bool:
    return any(map(_is_main, step.items))


def _items(step: Step) -> list[Item]:
    return [*step.items, *(item for aside in step.asides for item in _items(aside))]


def _label(item: Item) -> str:
    return word_of(args_of(item)[0]) if is_node(item) and is_said(item, "#label") else ""


def _clauses(step: Step) -> Iterator[Clause]:
    items = _spread(step.items, step.tokens)
    mains = [item for item in items if isinstance(item, Clause) and _is_main(item)]
    core = max((n for n, c in enumerate(mains) if c.move in _TAKES_REASONS), default=len(mains) - 1)
    support = [item for item in items if not _is_main(item)]
    opening = items[: items.index(mains[0])]
    if core and mains[0].move is not Move.PART:
        # "So, since x > 0, if …": the reason does not depend on what the head supposes.
        mains[0] = _supported(mains[0], opening, mains[0].span)
        support = [i for i in support if isinstance(i, Cue | Evidence) or i not in opening]
    mains[core] = _supported(mains[core], support, mains[core].span)
    later: list[Clause] = []
    for aside in step.asides:
        span = span_of(aside.tokens)
        inside = (n for n, c in enumerate(mains) if c.span.start < span.start < c.span.end)
        at = next((n for n in inside if is_said(mains[n].consequent, "#before_arrow")), core)
        if not _has_main(aside):
            mains[at] = _supported(mains[at], _spread(_items(aside), aside.tokens), span)
        elif (at != core or mains[at].move is Move.ASSERT) and _is_justification(aside):
            reasons = [c.cued(Cue.REASON) for c in _clauses(aside)]
            mains[at] = _supported(mains[at], reasons, span)
        else:
            later += _clauses(aside)
    yield from (*mains, *later)


def _is_justification(aside: Step) -> bool:
    """A claim in brackets is a reason, unless it is said to follow or defines a letter."""
    moves = {item.move for item in aside.items if isinstance(item, Clause)}
    return moves <= {Move.ASSERT, Move.LET} and Cue.THEREFORE not in aside.items


def _supported(clause: Clause, items: Sequence[Item], span: Span) -> Clause:
    reasons = tuple(item for item in items if isinstance(item, Clause))
    label = next(filter(None, map(_label, items)), "")
    return replace(
        clause,
        span=clause.span if reasons or label else clause.span.joined(span),
        cues=clause.cues.union(item for item in items if isinstance(item, Cue)),
        evidence=(*clause.evidence, *(item for item in items if isinstance(item, Evidence))),
        topic=clause.topic or next((item for item in items if isinstance(item, Topic)), None),
        reasons=(*clause.reasons, *reasons),
        label=label or clause.label,
    )


def _spread(items: Sequence[Item], tokens: Sequence[Token]) -> list[Item]:
    """The items, with each clause widened over the words that lead into it or end the step."""
    spans = sorted({item.span for item in items if isinstance(item, Clause)})
    words = [token.span for token in tokens if not token.is_(*_PUNCTUATION)]
    widened, reached = {}, 0
    for span in spans:
        start = next((word.start for word in words if word.start >= reached), span.start)
        reached = max(reached, span.end)
        end = words[-1].end if words and span == spans[-1] else span.end
        widened[span] = span.joined(Span(start, end))
    return [replace(i, span=widened[i.span]) if isinstance(i, Clause) else i for i in items]
