"""Settle the words that point back, such as "it", "they" and "so is", from the text before.

This is done here because units are reordered: a reason that follows its claim is put before it.
"""

from dataclasses import replace

from leanside.preprocess.binders import binding
from leanside.preprocess.clause import Clause
from leanside.preprocess.memory import Memory, is_pointer
from leanside.preprocess.splitting import chain_in, is_continuation, with_body
from leanside.preprocess.trees import (
    args_of,
    conjuncts,
    equation_sides,
    is_open_chain,
    is_said,
    related,
    said,
    sides,
    starting_with,
)
from leanside.proof.expr import BLANK, Expr, Head, Node, Number, has_head, rewritten, walk
from leanside.proof.units import Cue, Move

_QUALIFIED = ("#where", "#for", "#for_all", "#for_one")
_WRAPPED = (*_QUALIFIED, "#substituted", "#for_any", "#such")


class Pointers:
    def __init__(self, declared: frozenset[str]) -> None:
        self.memory = Memory(declared)
        self.unproved = False  # whether the last statement was only put forward, as a goal is

    def resolved(self, clause: Clause) -> Clause:
        """The clause with each pointer replaced. Raises `NoReadingError` if one cannot be."""
        line = self.memory.line
        early = [self.resolved(r) for r in clause.reasons if r.span.start < clause.span.start]
        if line and clause.consequent and is_continuation(clause.consequent):
            self.memory = replace(self.memory, line=line)
        clause = self._heard(clause)
        memory = self.memory
        late = [self.resolved(r) for r in clause.reasons if r.span.start >= clause.span.start]
        self.memory = memory
        return replace(clause, reasons=(*early, *late))

    def _heard(self, clause: Clause) -> Clause:
        claim = clause.consequent
        if clause.move in (Move.PART, Move.CASE):
            self.memory = replace(self.memory, shown=None)
        if claim is None or clause.move is Move.METHOD:
            return clause
        if is_said(claim, "#approval"):
            if not self.unproved:
                return clause
            clause, claim = replace(clause, move=Move.ASSERT), said("#last_line")
        if clause.move is Move.REMARK:  # a bare expression, which the next line continues
            self.memory = replace(self.memory.hearing(claim), line=related(claim, "=", claim))
            return clause
        line = self.memory.line
        before = chain_in(line) if line and is_continuation(claim) else None
        if line and before:
            claim = _continuing(line, before, claim)
            clause = clause.cued(Cue.CONTINUES_CHAIN) if len(set(sides(before))) > 1 else clause
        clause = clause.cued(Cue.GUESSED) if self.memory.must_guess(claim) else clause
        claim = _settled(claim, self.memory)
        self._remember(clause, _gist(claim, before))
        return replace(clause, consequent=claim)

    def _remember(self, clause: Clause, gist: Expr) -> None:
        memory = self.memory
        self.unproved = (
            clause.move is Move.GOAL or has_head(gist, Head.IFF) or is_said(gist, "#equivalences")
        )
        if is_said(gist, "false"):  # what comes next is about what was supposed
            self.memory = memory.hearing(memory.supposition) if memory.supposition else memory
            return
        names, condition = binding(gist)
        if not is_said(gist, "#arbitrary") and not (clause.is_head and _is_value(gist)):
            memory = memory.hearing(names[-1] if condition == BLANK and names else condition)
        if clause.move is Move.SUPPOSE and (not clause.is_head or not memory.supposition):
            memory = replace(memory, supposition=gist)
        chain = chain_in(gist)
        if chain and clause.move is not Move.GOAL:
            memory = replace(memory, line=gist)
        displays = chain and Cue.REASON not in clause.cues and not _lists_equations(gist)
        if clause.move is not Move.ASSERT or displays:
            memory = replace(
                memory, shown=chain if clause.move in (Move.ASSERT, Move.GOAL) else None
            )
        self.memory = memory


def _lists_equations(statement: Expr) -> bool:
    """After "a = b and c = d", "the left side" is that of neither."""
    return sum(bool(equation_sides(part)) for part in conjuncts(statement)) > 1


def _is_value(statement: Expr) -> bool:
    """In "for x = 0 it equals 1", it is not x."""
    return any(isinstance(side, Number) for side in equation_sides(statement)[1:])


def _gist(claim: Expr, before: Expr | None) -> Expr:
    """The claim without its qualifiers, and joined to the chain that it continues."""
    while is_said(claim, *_WRAPPED):
        claim = args_of(claim)[0]
    if before and (chain := chain_in(claim)):
        whole = Node(Head.CHAIN, (*args_of(before), *args_of(chain)))
        return with_body(claim, whole) if has_head(claim, Head.FOR_ALL) else whole
    return claim


def _settled(expr: Expr, memory: Memory) -> Expr:
    """In "n is odd and its square is odd", a pointer looks inside its own sentence too."""
    if not isinstance(expr, Node) or not any(map(is_pointer, walk(expr))):
        return expr
    if expr.head not in (Head.AND, Head.IMPLIES) and not is_said(expr, *_QUALIFIED):
        return memory.spelled_out(expr)
    parts: list[Expr] = []
    inside = memory
    for before, part in zip((BLANK, *expr.args), expr.args, strict=False):
        # In "it is even and positive", both parts came from one "it".
        shared = any(is_pointer(p) and p in walk(before) for p in walk(part))
        parts.append(_settled(part, memory if shared else inside))
        inside = (
            inside if expr.head is Head.IMPLIES and _is_value(part) else inside.hearing(parts[-1])
        )
    return replace(expr, args=tuple(parts))


def _continuing(line: Expr, chain: Expr, claim: Expr) -> Expr:
    """The claim with its blank left side filled in, under the quantifier of the line before."""
    end = sides(chain)[-1]
    filled = rewritten(
        claim, lambda part: starting_with(end, part) if is_open_chain(part) else part
    )
    inherits = has_head(line, Head.FOR_ALL) and has_head(filled, Head.CHAIN)
    return with_body(line, filled) if inherits else filled
