"""Settle "where …" and "for …", whose force depends on which letters are already in use.

n = 2k, where k ∈ ℤ        k is new: there is such a k
n² = 2m, where m = 2k²     m is new and is given outright: a definition
xᵢ ≥ 0 for 1 ≤ i ≤ n       for all such i
n² ≥ n for n = k           the instance k² ≥ k
"""

from collections.abc import Set
from dataclasses import dataclass

from leanside.preprocess.phrases import binding, for_all, named, subjects_of, there_is
from leanside.preprocess.trees import (
    args_of,
    conjunction,
    conjuncts,
    equation_sides,
    free_letters,
    has_head,
    is_application,
    is_index,
    is_letter,
    is_said,
    letter_of,
    mentions,
    node,
    rewritten,
    said,
    substituted,
)
from leanside.proof.expr import Expr, Head, Name, Node, Number, walk


@dataclass(frozen=True, slots=True)
class Qualifiers:
    declared: Set[str]  # by the problem
    in_use: Set[str]  # those too, and all that the proof has mentioned
    defined: Set[str]  # by the proof, which may define them again

    def definitions(self, statement: Expr) -> tuple[list[Expr], Expr]:
        """The definitions in a statement's "where", and the statement without them."""
        found: list[Expr] = []
        rest = []
        for part in conjuncts(statement):
            if is_said(part, "#where", "#for") and len(args_of(part)) == 2:
                inner, body = self.definitions(args_of(part)[0])
                conditions = conjuncts(binding(args_of(part)[1])[1])
                if own := [condition for condition in conditions if self._defines(condition)]:
                    others = [condition for condition in conditions if condition not in own]
                    found += own
                    part = said("#where", body, conjunction(others)) if others else body
                elif inner:
                    part = Node(Head.SAID, (body, args_of(part)[1]), "#where", part.span)
                found += inner
            rest.append(part)
        return found, conjunction(rest) if found else statement

    def flattened(self, statement: Expr) -> Expr:
        """What "let" says, with its "where" as more of the same: it names letters anyway."""
        parts = []
        for part in conjuncts(statement):
            if is_said(part, "#where"):
                inner, conditions = map(self.flattened, args_of(part))
                subjects = [name for each in conjuncts(conditions) for name in subjects_of(each)]
                new = [name for name in subjects if letter_of(name) not in self.in_use]
                parts += [*(said("#named", name) for name in new), inner, conditions]
            else:
                parts.append(part)
        return conjunction(parts)

    def _defines(self, condition: Expr) -> bool:
        match equation_sides(condition):
            case (name, value) if is_letter(name) or is_application(name):
                letter = letter_of(name)
                is_free = letter not in self.in_use or letter in self.defined
                return is_free and not mentions(value, [name]) and not _is_range(value)
        return False

    def settled(self, statement: Expr, *, supposed: bool) -> Expr:
        def settle(part: Expr) -> Expr:
            if is_said(part, "#where"):
                return self._where(*args_of(part))
            if is_said(part, "#for_all"):
                return for_all(*reversed(args_of(part)))
            if is_said(part, "#for") and len(args_of(part)) == 2:
                return self._for(*args_of(part), supposed=supposed)
            return self._form(*args_of(part)) if is_said(part, "#form") else part

        return rewritten(statement, settle)

    def _where(self, statement: Expr, conditions: Expr) -> Expr:
        subjects = [name for part in conjuncts(conditions) for name in subjects_of(part)]
        new = [name for name in dict.fromkeys(subjects) if letter_of(name) not in self.in_use]
        if not new:
            return (
                said("#together", statement, conditions)
                if self._may_be_new(subjects)
                else (conjunction([statement, conditions]))
            )
        binder = conjunction([named(*new), conditions])
        if all(is_index(name, statement) and letter_of(name) == "i" for name in new):
            return for_all(binder, statement)
        return there_is(binder, statement)

    def _may_be_new(self, names: list[Expr]) -> bool:
        """A letter from an earlier case is in use here, but no longer in scope."""
        return any(letter_of(name) not in {*self.declared, *self.defined} for name in names)

    def _for(self, statement: Expr, binder: Expr, *, supposed: bool) -> Expr:
        names, condition = binding(binder)
        match equation_sides(condition):
            case (Name() as name, value) if not _is_range(value):
                simple = isinstance(value, Name | Number)
                return substituted(
                    statement, name, value if simple else node(Head.GROUP, value, word="()")
                )
        free = all(letter_of(name) not in self.declared for name in names)
        indices = any(is_index(name, statement) for name in names)
        if (
            free
            and not indices
            and (_expresses(statement, names) or (supposed and self._new(names)))
        ):
            return there_is(binder, statement)
        return for_all(binder, statement)

    def _new(self, names: list[Expr]) -> bool:
        return all(letter_of(name) not in self.in_use for name in names)

    def _form(self, subject: Expr, form: Expr) -> Expr:
        """In "n² has the form 2k + 1", k is any integer, even if the letter is in use."""
        letters = [
            p
            for p in dict.fromkeys(walk(form))
            if isinstance(p, Name) and p.text not in self.declared
        ]
        names = [Name(n.text + "'" * (n.text in self.in_use), n.span) for n in letters]
        for old, new in zip(letters, names, strict=True):
            form = substituted(form, old, new)
        equation = node(Head.CHAIN, node(Head.LINK, subject, form, word="="))
        binder = (
            conjunction([named(*names), *(said("integer", name) for name in names)])
            if names
            else None
        )
        return there_is(binder, equation) if binder else equation


def _is_range(value: Expr) -> bool:
    return has_head(value, Head.TUPLE) and not isinstance(value, Name | Number) and not value.word


def _expresses(statement: Expr, names: list[Expr]) -> bool:
    """Whether it writes something else in terms of these letters, as n = 2k does with k."""
    for part in conjuncts(statement):
        both = equation_sides(part)
        known = [side for side in both if not mentions(side, names)]
        if (
            len(known) == 1
            and mentions(part, names)
            and (free_letters(known[0]) or known[0] == both[0])
        ):
            return True
    return False
