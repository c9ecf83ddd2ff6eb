"""Settle the words that point back, such as "it", "they" and "so is", from the text before.

This is done here because units are reordered: a reason that follows its claim is put before it.
"""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from leanside.preprocess.binders import binding
from leanside.preprocess.clause import Clause, NoReadingError, require
from leanside.preprocess.phrases import HOLE, combined, one_of, say
from leanside.preprocess.splitting import chain_in, is_continuation, with_body
from leanside.preprocess.topics import core, factors, nearest, subject_of, summands, things_in
from leanside.preprocess.trees import (
    args_of,
    conjunction,
    conjuncts,
    has_head,
    is_letter,
    is_open_chain,
    is_said,
    listing,
    related,
    rewritten,
    said,
    sides,
    starting_with,
    substituted,
    word_of,
)
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, Number, walk
from leanside.proof.units import Cue, Move

_IT, _LEFT, _RIGHT = (Node(Head.REFERENCE, word=word) for word in ("it", "left", "right"))
_OF_SEVERAL = (
    "equal",
    "coprime",
    "orthogonal",
    "distinct",
    "same_parity",
    "disjoint",
    "consecutive",
    "orthonormal",
    "congruent",
)
_PLURAL_POINTERS = ("#they", "#both", "#one_of_them", "terms", "factors")
_REMEMBERED = 12
_Thing = TypeVar("_Thing")


@dataclass(slots=True)
class Pointers:
    declared: frozenset[str]
    statements: list[Expr] = field(default_factory=list)  # in the order of the text
    line: Expr | None = None  # the claim that a line such as "= b" would continue
    supposition: Expr | None = None  # the last one

    def resolved(self, clause: Clause) -> Clause:
        """The clause with each pointer replaced. Raises `NoReadingError` if one cannot be."""
        line = self.line
        early = [self.resolved(r) for r in clause.reasons if r.span.start < clause.span.start]
        self.line = line or self.line
        if clause.consequent is not None and clause.move is not Move.METHOD:
            clause = self._heard(clause, clause.consequent)
        line, heard = self.line, len(self.statements)
        late = [self.resolved(r) for r in clause.reasons if r.span.start >= clause.span.start]
        self.line = line
        del self.statements[heard:]
        return replace(clause, reasons=(*early, *late))

    def _heard(self, clause: Clause, claim: Expr) -> Clause:
        if clause.move is Move.REMARK:
            if not is_said(claim, "#approval"):  # a bare expression, which the next line continues
                self.statements.append(claim := self._settled(claim))
                self.line = Node(Head.CHAIN, (Node(Head.LINK, (claim, claim), "="),))
            return clause
        before = chain_in(self.line) if self.line and is_continuation(claim) else None
        if before and self.line:
            claim = _continuing(self.line, before, claim)
            clause = clause.cued(Cue.CONTINUES_CHAIN) if len(set(sides(before))) > 1 else clause
        claim = gist = self._settled(claim)
        while is_said(gist, "#where", "#for", "#for_all", "#substituted", "#for_any", "#such"):
            gist = args_of(gist)[0]
        if before and (now := chain_in(gist)):
            whole = Node(Head.CHAIN, (*args_of(before), *args_of(now)))
            gist = with_body(gist, whole) if has_head(gist, Head.FOR_ALL) else whole
        names, condition = binding(gist)
        if not is_said(gist, "false", "#arbitrary"):
            self.statements.append(names[-1] if condition == BLANK and names else condition)
        if clause.move is Move.SUPPOSE and (
            Cue.FOR_CONTRADICTION in clause.cues or not clause.is_head
        ):
            self.supposition = claim
        if chain_in(gist) and clause.move is not Move.GOAL:
            self.line = gist
        return replace(clause, consequent=claim)

    def _settled(self, expr: Expr) -> Expr:
        if isinstance(expr, Node) and expr.head in (Head.AND, Head.IMPLIES):
            # In "n is odd and its square is odd", the pointer looks inside the sentence.
            inside = replace(self, statements=self.statements[-_REMEMBERED:])
            parts: list[Expr] = []
            for part in expr.args:
                points = any(map(_is_pointer, walk(part))) and parts
                shared = points and _same_pointer(expr.args[len(parts) - 1], part)
                parts.append((self if shared else inside)._settled(part))
                inside.statements.append(parts[-1])
            return replace(expr, args=tuple(parts))
        if isinstance(expr, Node) and is_said(expr, "#where", "#for", "#for_all"):
            statement = self._settled(expr.args[0])
            inside = replace(self, statements=[*self.statements[-_REMEMBERED:], statement])
            return replace(expr, args=(statement, inside._settled(expr.args[1])))
        return rewritten(
            self._each_of_them(self._sides_of_last(self._inside_norm(expr))), self._pointed_at
        )

    def _inside_norm(self, expr: Expr) -> Expr:
        """In "‖v‖ = 1 since it is a unit vector", it is v."""
        subject = subject_of(self._last()) if self.statements else None
        norms = [part for part in walk(subject or BLANK) if has_head(part, Head.NORM)]
        if norms and is_said(expr, "unit_vector", "vector", "eigenvector"):
            return substituted(expr, _IT, args_of(norms[0])[0])
        return expr

    def _sides_of_last(self, expr: Expr) -> Expr:
        """In "the left side is even", the side is that of the equation just written."""
        described = args_of(expr)[0] if has_head(expr, Head.NOT) else expr
        chain = self.line and chain_in(self.line)
        if not chain or not has_head(described, Head.SAID) or is_said(described, "equal"):
            return expr
        first, last = sides(chain)[0], sides(chain)[-1]
        if {first, last} & {_LEFT, _RIGHT} or (is_letter(first) and isinstance(last, Number)):
            return expr
        return substituted(substituted(expr, _LEFT, first), _RIGHT, last)

    def _each_of_them(self, expr: Expr) -> Expr:
        they = next((part for part in walk(expr) if is_said(part, *_PLURAL_POINTERS)), None)
        if they is None or not (things := self._meant_by(they)):
            return expr
        told = args_of(expr)[0] if has_head(expr, Head.NOT) else expr
        if is_said(told, *_OF_SEVERAL) and they in args_of(told):
            rest = args_of(told)[1:]
            return substituted(
                expr, told, Node(Head.SAID, (*things, *rest), word_of(told), told.span)
            )
        each = [substituted(expr, they, thing) for thing in things]
        return one_of(*each) if is_said(they, "#one_of_them") else conjunction(each)

    def _meant_by(self, plural: Expr) -> list[Expr]:
        """Nothing if these are the terms of a long sum, which are the elaborator's to find."""
        if is_said(plural, "#one_of_them") and args_of(plural):
            return _found(self._meant_by(args_of(plural)[0]) or None)
        if is_said(plural, "terms", "factors"):
            chain = self.line and chain_in(self.line)
            ends = reversed(sides(chain)) if chain and not args_of(plural) else ()
            split = summands if is_said(plural, "terms") else factors
            return next((parts for end in ends if len(parts := split(end)) != 1), [])
        if is_said(plural, "#both") and not any(
            has_head(s, Head.AND) for s in self.statements[-1:]
        ):
            chain = self.line and chain_in(self.line)
            return [sides(chain)[0], sides(chain)[-1]] if chain else [_LEFT, _RIGHT]
        return things_in(self._recent())

    def _pointed_at(self, part: Expr) -> Expr:
        if part == _IT:
            return (subject_of(self._last()) if self.statements else None) or part
        match word_of(part) if has_head(part, Head.SAID) else "":
            case "#subject" | "#owner":
                return _found(subject_of(self._last()))
            case "#which":
                return _found(nearest(self._last()))
            case "#their":
                things = things_in(self._recent())
                if has_head(args_of(part)[0], Head.SUBTRACT) and things[0] in walk(things[-1]):
                    things.reverse()  # the difference of n and n + 1 is 1
                return combined(args_of(part)[0], listing(things))
            case "#term" | "#factor":
                parts = self._meant_by(said(word_of(part)[1:] + "s"))
                place = int(getattr(args_of(part)[0], "value", 0))
                require(parts and place <= len(parts))
                return parts[place - 1]
            case "#supposition":
                return _found(self.supposition)
            case "#likewise":
                return self._likewise(args_of(part)[0])
            case "#last_line" | "#first_line" | "#option":
                return self._earlier_line(part)
            case "#equality":
                chain = _found(chain_in(self.line) if self.line else None)
                return related(sides(chain)[0], "=", sides(chain)[-1])
            case "#optimum":
                return Name(_found(next((n for n in sorted(self.declared) if n[-1] == "*"), None)))
            case "#main_letter":
                require(len(self.declared) <= 1)
                return Name(min(self.declared, default="n"), part.span)
            case "#fraction":
                return self._latest(Head.DIVIDE)
            case "#numerator" | "#denominator":
                return args_of(self._latest(Head.DIVIDE))[word_of(part) == "#denominator"]
            case "#bracketed":
                return args_of(self._latest(Head.GROUP))[0]
            case "#composition":
                return self._latest(Head.COMPOSE)
            case "#sum":
                return self._latest(Head.BIG)
            case "#in_both":
                sets = [
                    args_of(args_of(p)[0])[1]
                    for s in self._recent()[-2:]
                    for p in conjuncts(s)
                    if _is_membership(p)
                ]
                require(len(sets) > 1)
                return conjunction(related(args_of(part)[0], "∈", each) for each in sets[-2:])
        return part

    def _likewise(self, things: Expr) -> Expr:
        last = self._last()
        require(has_head(last, Head.SAID, Head.NOT) or len(args_of(last)) == 1)
        subject = _found(subject_of(last))
        return say(things, substituted(last, subject, HOLE))

    def _earlier_line(self, pointer: Expr) -> Expr:
        earlier = list(reversed(self._recent()))
        match pointer:
            case Node(_, (Number(place),), "#option"):
                parts = (core(part) for statement in earlier for part in conjuncts(statement))
                options = next((args_of(part) for part in parts if has_head(part, Head.OR)), ())
                require(place <= len(options))
                return options[int(place) - 1]
            case Node(_, _, "#first_line"):
                chains = (args_of(s)[0] if is_said(s, "#equivalences") else s for s in earlier)
                return args_of(_found(next((c for c in chains if has_head(c, Head.IFF)), None)))[0]
        last = args_of(earlier[0])[-1] if is_said(earlier[0], "#equivalences") else earlier[0]
        return args_of(last)[1] if has_head(last, Head.IFF) else last

    def _recent(self) -> list[Expr]:
        require(self.statements)
        return self.statements[-_REMEMBERED:]

    def _last(self) -> Expr:
        return core(self._recent()[-1])

    def _latest(self, head: Head) -> Expr:
        """The outermost part of that shape in the last side that has one."""
        for statement in reversed(self.statements):
            for part in map(core, reversed(conjuncts(statement))):
                for side in reversed(sides(part)) if has_head(part, Head.CHAIN) else [part]:
                    if found := [each for each in walk(side) if has_head(each, head)]:
                        return found[0]
        raise NoReadingError


def _found(thing: _Thing | None) -> _Thing:
    if thing is None:
        raise NoReadingError
    return thing


def _is_pointer(part: Expr) -> bool:
    return part == _IT or is_said(part, "#subject", "#which", "#they", "#their")


def _same_pointer(first: Expr, second: Expr) -> bool:
    """As in "it is even and positive", where both parts came from one "it"."""
    return any(_is_pointer(part) and part in walk(first) for part in walk(second))


def _is_membership(part: Expr) -> bool:
    return has_head(part, Head.CHAIN) and word_of(args_of(part)[0]) == "∈"


def _continuing(line: Expr, chain: Expr, claim: Expr) -> Expr:
    """The claim with its blank left side filled in, under the quantifier of the line before."""
    end = sides(chain)[-1]
    filled = rewritten(
        claim, lambda part: starting_with(end, part) if is_open_chain(part) else part
    )
    inherits = has_head(line, Head.FOR_ALL) and has_head(filled, Head.CHAIN)
    return with_body(line, filled) if inherits else filled
