"""Settle the words that point back, such as "it", "they" and "so is", from the text before."""

from dataclasses import dataclass, field

from leanside.preprocess.phrases import combined, require
from leanside.preprocess.trees import (
    QUANTIFIERS,
    args_of,
    conjunction,
    conjuncts,
    has_head,
    is_said,
    listing,
    members,
    related,
    rewritten,
    sides,
    substituted,
    word_of,
)
from leanside.proof.expr import BLANK, Expr, Head, Node, walk

IT = Node(Head.REFERENCE, word="it")
_REMEMBERED = 6


@dataclass(slots=True)
class Pointers:
    """The statements made so far, in the order of the text."""

    statements: list[Expr] = field(default_factory=list)

    def hear(self, statement: Expr) -> None:
        self.statements.append(statement)

    def settled(self, expr: Expr) -> Expr:
        """The expression with each pointer replaced. Raises `NoReadingError` if one cannot be."""
        if has_head(expr, Head.AND):
            # In "n is odd and its square is odd", the pointer looks inside the sentence.
            local, parts = Pointers(self.statements[-_REMEMBERED:]), []
            for part in args_of(expr):
                parts.append(local.settled(part))
                local.hear(parts[-1])
            return Node(Head.AND, tuple(parts), span=expr.span)
        if has_head(expr, Head.IMPLIES):
            premise = self.settled(args_of(expr)[0])
            conclusion = Pointers([*self.statements[-_REMEMBERED:], premise]).settled(
                args_of(expr)[1]
            )
            return Node(Head.IMPLIES, (premise, conclusion), span=expr.span)
        return rewritten(self._each_of_them(expr), self._pointed_at)

    def _each_of_them(self, expr: Expr) -> Expr:
        they = next((part for part in walk(expr) if is_said(part, "#they")), None)
        if they is None:
            return expr
        things = self._things()
        if is_said(expr, "equal", "coprime", "orthogonal", "distinct", "same_parity", "disjoint"):
            return Node(Head.SAID, tuple(things), word_of(expr), expr.span)
        return conjunction(substituted(expr, they, thing) for thing in things)

    def _pointed_at(self, part: Expr) -> Expr:
        if part == IT:
            return (self.statements and _subject(self._last())) or part
        if not has_head(part, Head.SAID):
            return part
        match word_of(part):
            case "#subject" | "#owner":
                return _found(_subject(self._last()))
            case "#which":
                return _found(_nearest(self._last()))
            case "#their":
                return combined(args_of(part)[0], listing(self._things()))
            case "#likewise":
                last, subject = self._last(), _found(_subject(self._last()))
                require(has_head(last, Head.SAID, Head.NOT) or len(args_of(last)) == 1)
                return conjunction(
                    substituted(last, subject, it) for it in members(args_of(part)[0])
                )
            case "#last_line":
                last = self._whole()
                return args_of(last)[1] if has_head(last, Head.IFF) else last
            case "#equality":
                require(has_head(self._last(), Head.CHAIN))
                return related(sides(self._last())[0], "=", sides(self._last())[-1])
            case "#fraction":
                return self._latest(Head.DIVIDE)
            case "#numerator" | "#denominator":
                return args_of(self._latest(Head.DIVIDE))[word_of(part) == "#denominator"]
            case "#bracketed":
                return args_of(self._latest(Head.GROUP))[0]
        return part

    def _whole(self) -> Expr:
        require(self.statements)
        last = self.statements[-1]
        return args_of(last)[-1] if is_said(last, "#equivalences") else last

    def _last(self) -> Expr:
        return _core(self._whole())

    def _latest(self, head: Head) -> Expr:
        """The one part of that shape in the side that was written last."""
        for statement in map(_core, reversed(self.statements[-_REMEMBERED:])):
            place = sides(statement)[-1] if has_head(statement, Head.CHAIN) else statement
            if found := [part for part in walk(place) if has_head(part, head)]:
                return found[0]
        return _found(None)

    def _things(self) -> list[Expr]:
        """What "they" are: the subjects of the last statements, or else the sides of the last."""
        parts = [part for statement in self.statements[-2:] for part in conjuncts(statement)]
        last = self._last()
        if has_head(last, Head.SAID) and len(args_of(last)) > 1:
            return list(args_of(last))
        recent = conjuncts(self._whole()) if len(conjuncts(self._whole())) > 1 else parts
        things = list(dict.fromkeys(filter(None, (_subject(_core(part)) for part in recent))))
        if len(things) < 2 and has_head(last, Head.CHAIN):
            return [sides(last)[0], sides(last)[-1]]
        require(len(things) > 1)
        return things


def _found(expr: Expr | None) -> Expr:
    require(expr)
    assert expr
    return expr


def _core(statement: Expr) -> Expr:
    """The last thing that a statement says."""
    if has_head(statement, *QUANTIFIERS, Head.AND, Head.IMPLIES):
        return _core(next(arg for arg in reversed(args_of(statement)) if arg != BLANK))
    return statement


def _subject(statement: Expr) -> Expr | None:
    if has_head(statement, Head.NOT):
        return _subject(args_of(statement)[0])
    if has_head(statement, Head.CHAIN):
        return sides(statement)[word_of(args_of(statement)[0]) == "∣"]
    if has_head(statement, Head.SAID, Head.MAPS):
        return next(iter(args_of(statement)[is_said(statement, "divides") :]), None)
    return None if has_head(statement, Head.OR, Head.IFF, Head.REFERENCE) else statement


def _nearest(statement: Expr) -> Expr | None:
    """What "which" stands for: the last side, by its first name if the chain has equated them."""
    if not has_head(statement, Head.CHAIN):
        return _subject(statement)
    links = list(args_of(statement))
    nearest = args_of(links[-1])[1]
    while links and word_of(links[-1]) == "=":
        nearest = args_of(links.pop())[0]
    return nearest
