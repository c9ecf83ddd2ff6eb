"""Settle "where …" and "for …", whose force depends on which letters are already in use.

n = 2k, where k ∈ ℤ        k is new: there is such a k
n² = 2m, where m = 2k²     m is new and is given outright: a definition
xᵢ ≥ 0 for 1 ≤ i ≤ n       for all such i
n² ≥ n for n = k           the instance k² ≥ k
"""

from dataclasses import dataclass
from itertools import pairwise

from leanside.preprocess.binders import binding, for_all, implies, named, subjects_of, there_is
from leanside.preprocess.letters import Letters
from leanside.preprocess.trees import (
    args_of,
    conjunction,
    conjuncts,
    equation_sides,
    free_letters,
    is_application,
    is_index,
    is_letter,
    is_said,
    letter_of,
    mentions,
    node,
    related,
    said,
    word_of,
)
from leanside.proof.expr import (
    Expr,
    Head,
    Name,
    Node,
    Number,
    has_head,
    rewritten,
    substituted,
    walk,
)


@dataclass(frozen=True, slots=True)
class Qualifiers:
    letters: Letters

    def definitions(self, statement: Expr) -> tuple[list[Expr], Expr]:
        """The definitions in a statement's "where", and the statement without them."""
        found: list[Expr] = []
        rest = []
        for part in conjuncts(statement):
            if is_said(part, "#where", "#for"):
                inner, body = self.definitions(args_of(part)[0])
                conditions = conjuncts(binding(args_of(part)[1])[1])
                own = [each for each in conditions if self._defines(each, conditions, body)]
                own = [conjunction([*_typings(each, conditions), each]) for each in own]
                own = [] if is_said(part, "#for") and _is_instance(conditions) else own
                others = [each for each in conditions if each not in conjuncts(conjunction(own))]
                if own or inner:
                    part = said("#where", body, conjunction(others)) if others else body
                found += [*own, *inner]
            rest.append(part)
        return found, conjunction(rest) if found else statement

    def _defines(self, condition: Expr, beside: list[Expr], statement: Expr) -> bool:
        match equation_sides(condition):
            case (name, value) if is_letter(name) or is_application(name):
                is_free = self.letters.is_new(name) or letter_of(name) in self.letters.defined
                unknown = self.letters.new_among(
                    s for c in beside if not equation_sides(c) for s in subjects_of(c)
                )
                depends = mentions(value, [name, *unknown]) or is_index(name, statement)
                return is_free and not (depends or _is_range(value) or self._lists_unknowns(value))
        return False

    def _lists_unknowns(self, value: Expr) -> bool:
        """In "A = UΛUᵀ with Λ = diag(λ₁, …, λₙ)", new λs are witnesses, and so Λ is one too."""
        entries = args_of(value) if word_of(value) == "diag" else ()
        return any(
            self.letters.is_new(entry) and self.letters.is_new(args_of(entry)[0])
            for entry in entries[:1]
            if has_head(entry, Head.SUBSCRIPT)
        )

    def flattened(self, statement: Expr) -> Expr:
        """What "let" says, with its "where" as more of the same: it names letters anyway."""
        parts = []
        for part in conjuncts(statement):
            if is_said(part, "#where"):
                inner, conditions = map(self.flattened, args_of(part))
                parts += [inner, *(said("#named", n) for n in self._new_in(conditions)), conditions]
            else:
                parts.append(part)
        return conjunction(parts)

    def settled(self, statement: Expr, *, supposed: bool, aimed_at: bool = False) -> Expr:
        def widen(part: Expr) -> Expr:
            """In "if x > 1, where x is real, then x > 0", the letter is bound in both halves."""
            match part:
                case Node(Head.IMPLIES, (Node(Head.SAID, (inner, given), "#where"), conclusion)):
                    premise = self._where(inner, given, supposed=True)
                    return implies(premise, conclusion)
            return part

        def settle(part: Expr) -> Expr:
            match part:
                case Node(Head.SAID, (inner, conditions), "#where") if aimed_at and (
                    general := self._generalised(inner, conditions)
                ):
                    return general
                case Node(Head.SAID, (inner, conditions), "#where"):
                    return self._where(inner, conditions, supposed=supposed)
                case Node(Head.SAID, (inner, binder), "#for_all"):
                    return for_all(binder, inner)
                case Node(Head.SAID, (inner, binder), "#for_one"):
                    return (there_is if supposed else for_all)(binder, inner)
                case Node(Head.SAID, (inner, binder), "#for"):
                    return self._for(inner, binder, supposed=supposed)
                case Node(Head.SAID, (subject, form), "#form"):
                    return self._form(subject, form)
            return part

        return rewritten(rewritten(statement, widen), settle)

    def _new_in(self, conditions: Expr) -> list[Expr]:
        return self.letters.new_among(subjects_of(conditions))

    def _generalised(self, goal: Expr, conditions: Expr) -> Expr | None:
        """ "Show that n² ≥ n, where n is an integer" is about every integer."""
        conditions = binding(conditions)[1]
        new = self._new_in(conditions)
        if not new or _expresses(goal, new):
            return None
        return for_all(conjunction([named(*new), conditions]), goal)

    def _where(self, statement: Expr, conditions: Expr, *, supposed: bool) -> Expr:
        conditions = binding(conditions)[1]
        new = self._new_in(conditions)
        if not new:
            # A witness from an earlier case is out of scope: it must be found again, with its type.
            settled = {*self.letters.declared, *self.letters.defined}
            if any(letter_of(name) not in settled for name in subjects_of(conditions)):
                return said("#together", statement, conditions)
            return conjunction([statement, conditions])
        binder = conjunction([named(*new), conditions])
        if all(is_index(name, statement) and letter_of(name) == "i" for name in new) and not (
            supposed or any(has_head(part, Head.SAID) for part in conjuncts(conditions))
        ):
            return for_all(binder, statement)
        return there_is(binder, statement)

    def _for(self, statement: Expr, binder: Expr, *, supposed: bool) -> Expr:
        names, condition = binding(binder)
        match equation_sides(condition):
            case (Name() as name, Node(Head.TUPLE, (*first, Node(Head.ELLIPSIS)))) if _counts(
                first
            ):
                onwards = [said("integer", name), related(name, "≥", first[0])]
                return for_all(conjunction([named(name), *onwards]), statement)
            case (Name() as name, value) if not _is_range(value):
                if not isinstance(value, Name | Number):
                    value = node(Head.GROUP, value, word="()")
                if has_head(statement, Head.REFERENCE):
                    return said("holds_for", statement, condition)
                return substituted(statement, name, value)
        free = all(letter_of(name) not in self.letters.declared for name in names)
        chosen = _expresses(statement, names) or (supposed and self.letters.new_among(names))
        recursive = any(
            is_index(name, statement) or _is_argument(name, statement) for name in names
        )
        if free and chosen and not recursive:
            return there_is(binder, statement)
        return for_all(binder, statement)

    def _form(self, subject: Expr, form: Expr) -> Expr:
        """In "n² has the form 2k + 1", k is any integer, even if the letter is in use."""
        fixed = {*self.letters.declared, *self.letters.defined}
        olds = [p for p in dict.fromkeys(walk(form)) if isinstance(p, Name) and p.text not in fixed]
        names = [
            old if self.letters.is_new(old) else Name(f"#{old.text}", old.span) for old in olds
        ]
        for old, new in zip(olds, names, strict=True):
            form = substituted(form, old, new)
        equation = related(subject, "=", form)
        if not names:
            return equation
        return there_is(
            conjunction([named(*names), *(said("integer", n) for n in names)]), equation
        )


def _is_instance(conditions: list[Expr]) -> bool:
    """Whether it is like "for n = k + 1", which picks an instance and defines nothing."""
    return any(equation_sides(each)[:1] == (Name("n"),) for each in conditions)


def _is_argument(name: Expr, statement: Expr) -> bool:
    """Whether an equation gives the value of a function at this letter, as T(n) = … does."""
    lefts = (side for part in conjuncts(statement) for side in equation_sides(part)[:1])
    return any(is_application(left) and mentions(left, [name]) for left in lefts)


def _typings(definition: Expr, conditions: list[Expr]) -> list[Expr]:
    """The "f : X → Y" that goes with a definition of f(x)."""
    letter = letter_of(equation_sides(definition)[0])
    return [c for c in conditions if has_head(c, Head.MAPS) and letter_of(args_of(c)[0]) == letter]


def _counts(values: list[Expr]) -> bool:
    """Whether they go up by one, as in "n = 0, 1, 2, …"."""
    numbers = [value.value for value in values if isinstance(value, Number)]
    steps = (later - earlier for earlier, later in pairwise(numbers))
    return len(numbers) == len(values) > 1 and all(step == 1 for step in steps)


def _is_range(value: Expr) -> bool:
    return has_head(value, Head.TUPLE) and not word_of(value)


def _expresses(statement: Expr, names: list[Expr]) -> bool:
    """Whether it writes something else in terms of these letters, as n = 2k does with k."""
    for part in conjuncts(statement):
        if has_head(part, Head.FOR_ALL) and _expresses(args_of(part)[2], names):
            return True
        if has_head(part, Head.OR) and _expresses(args_of(part)[0], names):
            return True
        both = equation_sides(part)
        known = [side for side in both if not mentions(side, names)]
        if len(known) == 1 and (free_letters(known[0]) or known[0] == both[0]):
            return True
    return False
