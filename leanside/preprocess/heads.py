"""Decide whether "for all x," or "if …," opens a scope, or is only part of one claim."""

from collections.abc import Sequence, Set
from dataclasses import replace

from leanside.preprocess.clause import Clause
from leanside.preprocess.phrases import binding
from leanside.preprocess.trees import (
    args_of,
    conjuncts,
    free_letters,
    has_head,
    is_index,
    is_said,
    mentions,
    node,
    said,
)
from leanside.proof.expr import Expr, Head, walk
from leanside.proof.units import Cue, Move

_CLOSING = (Move.CONCLUDE, Move.REMARK)


def folded(
    clauses: Sequence[Clause],
    following: Sequence[Clause],
    in_use: Set[str],
    supposed: Sequence[Expr],
) -> list[Clause]:
    """A sentence's clauses, with the heads that open no scope moved into their claims."""
    result = _without_false_heads(clauses, supposed)
    for at in reversed(range(len(result))):
        head, governed = result[at], result[at + 1 :]
        claims = [clause for clause in governed if clause.move not in _CLOSING]
        if not head.is_head or not claims or any(c.move is not Move.ASSERT for c in claims):
            continue
        assert head.consequent
        if head.move is Move.LET:
            folds = _is_one_thought(head.consequent, claims, following)
        else:
            folds = len(claims) == 1 and _is_cited(head, claims[0], following, in_use, supposed)
        if folds:
            first, *rest = (_under(head, clause) for clause in governed)
            span = first.span if first.reasons else head.span.joined(first.span)
            before = [replace(head, move=Move.REMARK, consequent=None, reasons=())] * bool(
                first.reasons
            )
            first = replace(first, span=span, reasons=(*head.reasons, *first.reasons))
            result[at:] = [*before, first, *rest]
    return result


def _without_false_heads(clauses: Sequence[Clause], supposed: Sequence[Expr]) -> list[Clause]:
    """In "A ⇒ B ⇒ C" and "so a = b ⇒ C", an arrow means "therefore", and supposes nothing."""
    result: list[Clause] = []
    after_arrow = False
    for clause in clauses:
        if clause.consequent and is_said(clause.consequent, "#before_arrow"):
            (premise,) = args_of(clause.consequent)
            derived = Cue.THEREFORE in clause.cues and has_head(premise, Head.CHAIN)
            clause = replace(clause, consequent=premise)
            if (
                after_arrow
                or (derived and premise not in supposed)
                or len(args_of(premise)) > 1 == has_head(premise, Head.CHAIN)
            ):
                clause = replace(clause, move=Move.ASSERT, cues=clause.cues - {Cue.CONDITIONAL})
            after_arrow = True
        else:
            after_arrow = clause.move is Move.SUPPOSE and clause.is_head
        result.append(clause)
    return result


def _binder(head: Expr) -> Expr:
    return args_of(head)[0] if is_said(head, "#for", "#such") else head


def _is_one_thought(head: Expr, claims: Sequence[Clause], following: Sequence[Clause]) -> bool:
    """Whether the letters of "for all x," are done with by the end of the sentence."""
    names, _ = binding(_binder(head))
    stated = [claim.consequent for claim in claims if claim.consequent]
    if is_said(head, "#such"):
        return False
    if any(is_index(name, claim) for name in names for claim in stated):
        return True
    chooses = any(has_head(part, Head.EXISTS) for claim in stated[:-1] for part in walk(claim))
    absurd = any(is_said(claim, "false") for claim in stated)
    onward = next((c for c in following if c.move is not Move.REMARK), None)
    renamed = onward is None or onward.is_head or onward.move is Move.PART
    continued = not renamed and any(
        mentions(c.consequent, names)
        or any(
            part == node(Head.BLANK)
            for link in walk(c.consequent)
            if has_head(link, Head.LINK)
            for part in args_of(link)
        )
        for c in following
        if c.consequent
    )
    return not (chooses or absurd or continued)


def _is_cited(
    head: Clause,
    claim: Clause,
    following: Sequence[Clause],
    in_use: Set[str],
    supposed: Sequence[Expr],
) -> bool:
    """Whether "if A then B" recalls a general fact or sums up, rather than starts a case."""
    if is_said(claim.consequent, "false") or claim.reasons:
        return False
    letters = free_letters(head.consequent)
    goes_on = any(clause.move not in _CLOSING for clause in following)
    general = Cue.KNOWN in claim.cues | head.cues or (
        bool(letters)
        and letters.isdisjoint(in_use)
        and not any(letters & free_letters(c.consequent) for c in following)
    )
    repeated = all(part in supposed for part in conjuncts(head.consequent))
    return general or (
        bool(head.cues & {Cue.THEREFORE, Cue.ALL_CASES}) and (repeated or not goes_on)
    )


def _under(head: Clause, clause: Clause) -> Clause:
    assert head.consequent
    reasons = tuple(_under(head, reason) for reason in clause.reasons)
    claim = clause.consequent
    if claim is None or clause.move is not Move.ASSERT:
        return replace(clause, reasons=reasons)
    if head.move is Move.SUPPOSE:
        claim = node(Head.IMPLIES, head.consequent, claim)
    elif Cue.REASON not in clause.cues or mentions(claim, binding(_binder(head.consequent))[0]):
        word = "#for" if is_said(head.consequent, "#for") else "#for_all"
        claim = said(word, claim, _binder(head.consequent))
    return replace(clause, consequent=claim, reasons=reasons)
