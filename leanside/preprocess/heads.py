"""Decide whether "for all x," or "if …," opens a scope, or is only part of one claim."""

from collections.abc import Sequence
from dataclasses import replace

from leanside.preprocess.binders import binding
from leanside.preprocess.clause import Clause
from leanside.preprocess.letters import Letters
from leanside.preprocess.splitting import is_continuation, parts_of
from leanside.preprocess.trees import (
    args_of,
    conjuncts,
    equation_sides,
    free_letters,
    is_application,
    is_index,
    is_letter,
    is_said,
    mentions,
    node,
    said,
    sides,
    word_of,
)
from leanside.proof.expr import Expr, Head, Node, Number, has_head
from leanside.proof.units import Cue, Move

_OPPOSITES = ({"odd", "even"}, {"rational", "irrational"})
_CLOSING = (Move.CONCLUDE, Move.REMARK)


def folded(
    clauses: Sequence[Clause],
    following: Sequence[Clause],
    letters: Letters,
    supposed: Sequence[Expr],
) -> list[Clause]:
    """A sentence's clauses, with the heads that open no scope moved into their claims."""
    result = _without_false_heads(clauses, supposed)
    for at in reversed(range(len(result))):
        head, governed = result[at], result[at + 1 :]
        claims = [clause for clause in governed if clause.move not in _CLOSING]
        if (
            head.is_head
            and head.move is Move.SUPPOSE
            and (
                _is_then_denied(head, governed, following) or _states_induction_step(head, governed)
            )
        ):
            result[at : at + 2] = _folded(head, governed[:1])
            continue
        if not head.is_head or not claims or any(c.move is not Move.ASSERT for c in claims):
            continue
        if head.move is Move.LET:
            folds = _is_one_thought(head, claims, following)
        else:
            general = at > 0 and result[at - 1].is_head and result[at - 1].move is Move.LET
            folds = _is_single(claims) and (
                _recalls(head, claims[0], following, letters)
                or _sums_up(result[at - general], head, claims[0], following, supposed)
            )
        if folds:
            result[at:] = _folded(head, governed)
    return result


def _is_then_denied(head: Clause, governed: Sequence[Clause], following: Sequence[Clause]) -> bool:
    """As in "if p were odd, p² would be odd; so p is even", which declares no contradiction."""
    claims = [*governed, *following][:2]
    if not governed or len(claims) < 2 or any(c.move is not Move.ASSERT for c in claims):
        return False
    premise, denial = head.consequent, claims[1].consequent
    if not premise or not denial or is_said(claims[0].consequent, "false"):
        return False
    opposite = {word_of(premise), word_of(denial)} in _OPPOSITES and args_of(premise) == args_of(
        denial
    )
    return Cue.THEREFORE in claims[1].cues and (opposite or denial == node(Head.NOT, premise))


def _is_instance(statement: Expr | None) -> bool:
    """Whether it is "P(k)" or "the claim for k"."""
    return statement is not None and (is_application(statement) or is_said(statement, "holds_for"))


def is_induction_step(statement: Expr | None) -> bool:
    match statement:
        case Node(Head.IMPLIES, (premise, conclusion)):
            return _is_instance(premise) and _is_instance(conclusion)
    return False


def _states_induction_step(head: Clause, governed: Sequence[Clause]) -> bool:
    """Whether it is "P(k) implies P(k + 1)", which sums up a step and does not start one."""
    claims = [clause.consequent for clause in governed[:1] if clause.move is Move.ASSERT]
    return _is_instance(head.consequent) and any(map(_is_instance, claims))


def _is_single(claims: Sequence[Clause]) -> bool:
    """Whether they are one claim, and not a calculation."""
    parts = [part for claim in claims if claim.consequent for part in parts_of(claim.consequent)]
    return len(claims) == 1 and not any(part.continues for part in parts)


def _folded(head: Clause, governed: Sequence[Clause]) -> list[Clause]:
    first, *rest = (_under(head, c, always=c is governed[0]) for c in governed)
    first = replace(first, reasons=(*head.reasons, *first.reasons), label=first.label or head.label)
    if first.extent.start < first.span.start and head.span.end <= first.extent.start:
        return [Clause(Move.REMARK, head.span), first, *rest]
    return [replace(first, span=head.span.joined(first.span)), *rest]


def _without_false_heads(clauses: Sequence[Clause], supposed: Sequence[Expr]) -> list[Clause]:
    """In "A ⇒ B ⇒ C" and "so a = b ⇒ C", an arrow means "therefore", and supposes nothing."""
    result: list[Clause] = []
    leads_on = False  # whether the clause before was followed by an arrow or by "then"
    for clause in clauses:
        arrow = is_said(clause.consequent, "#before_arrow")
        if clause.consequent and arrow:
            clause = replace(clause, consequent=args_of(clause.consequent)[0]).cued(Cue.ARROW)
            if leads_on or _is_derived(clause, supposed):
                clause = replace(
                    clause, move=Move.ASSERT, cues=clause.cues - {Cue.CONDITIONAL, Cue.ARROW}
                )
        result.append(clause)
        leads_on = arrow or (clause.is_head and clause.move is Move.SUPPOSE)
    return result


def _is_derived(clause: Clause, supposed: Sequence[Expr]) -> bool:
    assert clause.consequent
    premise = conjuncts(clause.consequent)[0]
    if _is_instance(premise):
        return False
    if premise in supposed:
        return not clause.cues & {Cue.THEREFORE, Cue.ALL_CASES}
    worked_out = equation_sides(premise) and len(args_of(premise)) > 1
    offered = equation_sides(premise) and Cue.THEREFORE in clause.cues
    membership = (
        has_head(premise, Head.CHAIN)
        and not is_letter(sides(premise)[0])
        and is_letter(sides(premise)[-1])
        and "ℤ" in free_letters(premise)
    )
    return bool(
        worked_out
        or offered
        or membership
        or clause.evidence
        or clause.reasons
        or is_continuation(premise)
        or has_head(premise, Head.EXISTS)
    )


def _binder(head: Clause) -> Expr:
    assert head.consequent
    marked = is_said(head.consequent, "#for_any", "#such")
    return args_of(head.consequent)[0] if marked else head.consequent


def _is_one_thought(head: Clause, claims: Sequence[Clause], following: Sequence[Clause]) -> bool:
    """Whether the letters of "for all x," are done with by the end of the sentence."""
    names, _ = binding(_binder(head))
    stated = [claim.consequent for claim in claims if claim.consequent]
    if is_said(head.consequent, "#such"):
        return False
    if any(is_index(name, claim) for name in names for claim in stated) and all(
        map(_is_index_letter, names)
    ):
        return True
    if any(has_head(c, Head.EXISTS) for c in stated[:-1]) or any(
        is_said(c, "false") for c in stated
    ):
        return False
    return not _goes_on(names, following)


def _is_index_letter(name: Expr) -> bool:
    return free_letters(name) <= set("ijklℓ")


def _goes_on(names: Sequence[Expr], following: Sequence[Clause]) -> bool:
    for clause in following:
        if clause.move is Move.PART or (clause.move is Move.LET and clause.is_head):
            return False
        claim, reasons = clause.consequent, (reason.consequent for reason in clause.reasons)
        if any(reason and mentions(reason, names) for reason in reasons):
            return True
        if claim and (mentions(claim, names) or is_continuation(claim)):
            return clause.move is not Move.LET or not mentions(conjuncts(claim)[0], names)
    return False


def _recalls(head: Clause, claim: Clause, following: Sequence[Clause], letters: Letters) -> bool:
    """Whether "if A then B" is a general fact, rather than the start of a case."""
    own = free_letters(head.consequent)
    used_later = any(own & free_letters(clause.consequent) for clause in following)
    tried = head.consequent and any(isinstance(s, Number) for s in equation_sides(head.consequent))
    general = bool(own) and not tried and all(map(letters.is_new, own)) and not used_later
    return not claim.reasons and (general or Cue.KNOWN in claim.cues | head.cues)


def _sums_up(
    opening: Clause,
    head: Clause,
    claim: Clause,
    following: Sequence[Clause],
    supposed: Sequence[Expr],
) -> bool:
    if is_said(claim.consequent, "false") or claim.reasons:
        return False
    is_last = all(clause.move in _CLOSING for clause in following)
    repeated = any(part in supposed for part in conjuncts(head.consequent))
    return bool(opening.cues & {Cue.THEREFORE, Cue.ALL_CASES}) and (repeated or is_last)


def _under(head: Clause, clause: Clause, *, always: bool = False) -> Clause:
    reasons = tuple(_under(head, reason) for reason in clause.reasons)
    claim, binder = clause.consequent, _binder(head)
    if claim is not None and clause.move is Move.ASSERT:
        if head.move is Move.SUPPOSE:
            claim = node(Head.IMPLIES, binder, claim)
        elif always or (mentions(claim, binding(binder)[0]) and not is_continuation(claim)):
            claim = said(
                "#for" if is_said(head.consequent, "#for_any") else "#for_all", claim, binder
            )
    return replace(clause, consequent=claim, reasons=reasons)
