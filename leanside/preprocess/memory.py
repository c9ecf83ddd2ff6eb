"""What a reader remembers of the text so far, and what each pointer therefore stands for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from leanside.preprocess.binders import some_index
from leanside.preprocess.clause import NoReadingError, require
from leanside.preprocess.phrases import HOLE, TOGETHER, combined, one_of, say, together
from leanside.preprocess.relations import index_in
from leanside.preprocess.splitting import chain_in
from leanside.preprocess.topics import (
    core,
    divisor_in,
    factors,
    is_shaped,
    letters_in,
    nearest,
    normed_in,
    pair_in,
    point_in,
    subject_of,
    summands,
    sums_in,
    things_in,
)
from leanside.preprocess.trees import (
    args_of,
    conjunction,
    conjuncts,
    equation_sides,
    free_letters,
    is_letter,
    is_said,
    listing,
    related,
    said,
    sides,
    word_of,
)
from leanside.proof.expr import (
    BLANK,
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

IT, _LEFT, _RIGHT = (Node(Head.REFERENCE, word=word) for word in ("it", "left", "right"))
_RESULT = Node(Head.REFERENCE, word="result")
_PLURALS = ("#they", "#both", "#one_of_them", "#denominators", "#leading_terms", "terms", "factors")
_OF_A_SUM = ("terms", "other_terms", "cross_terms", "term_count")
_SINGULARS = (
    *("#subject", "#owner", "#which", "#their", "#likewise", "#left", "#right", "#in_both"),
    *(
        "#term",
        "#term_of",
        "#term_at",
        "#factor",
        "#sum",
        "#latest",
        "#this",
        "#numerator",
        "#denominator",
        "#bracketed",
    ),
    *(
        "#last_line",
        "#first_line",
        "#option",
        "#supposition",
        "#equality",
        "#optimum",
        "#main_letter",
        "#modulus",
        "#the",
    ),
)
_SURE = (
    "#which",
    "#likewise",
    "#numerator",
    "#denominator",
    "#modulus",
    "#last_line",
    "#option",
    "#supposition",
)
_OF_SEVERAL = (
    *("equal", "coprime", "orthogonal", "orthonormal", "distinct", "same_parity", "disjoint"),
    *("consecutive", "congruent", "#divides_combinations"),
)
_OF_MAPS = ("surjective", "bijective", "injective")
_OF_STRUCTURES = (*_OF_MAPS, "symmetric", "psd", "positive_definite", "invertible", "diagonal")
_OF_VECTORS = ("unit_vector", "vector", "eigenvector")
_NEARBY, _REMEMBERED = 4, 30
_Thing = TypeVar("_Thing")


def is_pointer(part: Expr) -> bool:
    return part == IT or is_said(part, *_PLURALS, *_SINGULARS, *_OF_A_SUM)


@dataclass(frozen=True, slots=True)
class Memory:
    declared: frozenset[str]  # the problem's letters
    statements: tuple[Expr, ...] = ()  # in the order of the text
    line: Expr | None = None  # the claim that a line such as "= b" would continue
    shown: Expr | None = None  # the chain whose sides are "the left side" and "the right side"
    supposition: Expr | None = None

    def hearing(self, statement: Expr) -> Memory:
        return replace(self, statements=(*self.statements[-_REMEMBERED:], statement))

    def must_guess(self, statement: Expr) -> bool:
        """Whether a pointer in the statement could fairly be read in another way."""
        last = core(self.statements[-1]) if self.statements else BLANK
        one_subject = has_head(last, Head.SAID, Head.NOT) or bool(equation_sides(last))
        return any(
            is_pointer(part) and not is_said(part, *_SURE) and not (part == IT and one_subject)
            for part in walk(statement)
        )

    def spelled_out(self, statement: Expr) -> Expr:
        """One simple statement, with its pointers replaced."""
        return rewritten(self._for_each(statement), partial(self._meaning, statement))

    def _for_each(self, statement: Expr) -> Expr:
        plural = next((part for part in walk(statement) if is_said(part, *_PLURALS)), None)
        if plural is None or not (things := self._members(plural)):
            return statement
        if is_said(statement, "equal") and is_said(plural, "#they") and self._about_members():
            things = [_LEFT, _RIGHT]
        elif is_said(statement, "equal") and is_said(plural, "#they") and self._equated():
            things = self._equated()
        told = args_of(statement)[0] if has_head(statement, Head.NOT) else statement
        if is_said(told, *TOGETHER) and args_of(told)[-1] == plural:
            return substituted(statement, told, together(word_of(told), args_of(told)[:-1], things))
        if isinstance(told, Node) and is_said(told, *_OF_SEVERAL) and plural in told.args:
            return substituted(statement, told, replace(told, args=(*things, *told.args[1:])))
        each = [substituted(statement, plural, thing) for thing in things]
        return one_of(*each) if is_said(plural, "#one_of_them") else conjunction(each)

    def _equated(self) -> list[Expr]:
        """In "a = 1 and b = 1, so they agree", they are a and b; so too in "x = a and x = b"."""
        parts = [part for statement in self.statements[-2:] for part in conjuncts(statement)]
        ends = zip(*filter(None, map(equation_sides, parts[-2:])), strict=True)
        return next((list(pair) for pair in ends if len(set(pair)) == 2), [])

    def _about_members(self) -> bool:
        """Whether the last statement compared two sets by their elements."""
        return any(
            word_of(part) in ("∈", "⊆") for last in self.statements[-1:] for part in walk(last)
        )

    def _members(self, plural: Expr) -> list[Expr]:
        """Nothing if these are the terms of a long sum, which are the elaborator's to find."""
        chain, earlier = self.line and chain_in(self.line), reversed(self.statements[-_NEARBY:])
        if is_said(plural, "#one_of_them") and args_of(plural):
            return _found(self._members(args_of(plural)[0]) or None)
        if is_said(plural, "#leading_terms"):  # so many of them, or all but the last
            counts = [int(count.value) for count in args_of(plural) if isinstance(count, Number)]
            return _found(self._members(said("terms"))[: next(iter(counts), -1)] or None)
        if is_said(plural, "#denominators"):
            below = ([args_of(p)[1] for p in walk(s) if has_head(p, Head.DIVIDE)] for s in earlier)
            return _found(next(filter(None, below), None))
        if is_said(plural, "terms", "factors"):
            split = summands if is_said(plural, "terms") else factors
            nearby = replace(self, statements=self.statements[-_NEARBY:])._sides()
            ends = [*(reversed(sides(chain)) if chain else ()), *nearby]
            found = (parts for end in ends if len(parts := split(end)) != 1)
            return [] if args_of(plural) else next(found, [])
        if not self.statements and len(self.declared) == 2:
            return [Name(letter) for letter in sorted(self.declared)]
        if is_said(plural, "#both") and self.statements and (pair := pair_in(self._last())):
            return pair
        if is_said(plural, "#both") and not any(
            has_head(s, Head.AND) for s in self.statements[-1:]
        ):
            return [sides(self.shown)[0], sides(self.shown)[-1]] if self.shown else [_LEFT, _RIGHT]
        require(self.statements)
        return things_in(self.statements)

    def _meaning(self, statement: Expr, part: Expr) -> Expr:
        if part == IT:
            return self._fitting(statement, self._it(statement)) or part
        if not isinstance(part, Node) or part.head is not Head.SAID:
            return part
        match part.word, part.args:
            case "#subject" | "#owner", _:
                return _found(self._fitting(statement, self._it(statement)))
            case "#which", _:
                return _found(nearest(self._last()))
            case "#their", (operation,):
                of_sets = has_head(operation, Head.UNION, Head.INTERSECTION) and self._sets()
                things = of_sets or self._members(said("#they"))
                if has_head(operation, Head.SUBTRACT) and things[0] in walk(things[-1]):
                    things.reverse()  # the difference of n and n + 1 is 1
                return combined(operation, listing(things))
            case "#likewise", (things,):
                last = self._last()
                if has_head(last, Head.OR) and not subject_of(last):  # "one factor is even"
                    last = args_of(last)[0]
                require(has_head(last, Head.SAID, Head.NOT) or len(args_of(last)) == 1)
                require(not equation_sides(last) or not free_letters(equation_sides(last)[1]))
                return say(things, substituted(last, _found(subject_of(last)), HOLE))
            case "#term_of", (thing,):
                body = args_of(self._latest(Head.BIG))[2]
                summand = substituted(body, index_in(body), Name("#i"))
                return some_index(summand, related(summand, "=", thing))
            case "#term_at", (equation,):
                (index, value), body = equation_sides(equation), args_of(self._latest(Head.BIG))[2]
                require(index in walk(body))
                return substituted(body, index, value)
            case "#in_both", (thing,):
                return conjunction(related(thing, "∈", each) for each in _found(self._sets()))
        return self._piece(statement, part) or self._line(part) or part

    def _it(self, statement: Expr) -> Expr | None:
        if not self.statements:
            return None
        last = self._last()
        subject = subject_of(last)
        dividing = is_said(statement, "divides") and is_pointer(args_of(statement)[0])
        if dividing or is_said(statement, "#divides_combinations"):
            divisions = (core(s) for s in reversed(self.statements[-2:]))
            return next(filter(None, map(divisor_in, divisions)), subject)
        if any(is_said(part, "feasible", "objective") for part in walk(statement)):
            points = filter(None, map(point_in, reversed(self.statements[-_NEARBY:])))
            return next(points, subject)
        if is_said(statement, "symmetric") and subject and has_head(subject, Head.TRANSPOSE):
            return args_of(subject)[0]
        return subject

    def _fitting(self, statement: Expr, subject: Expr | None) -> Expr | None:
        """In "xᵀAx > 0, so it is definite", it is no number. Types choose among what is offered."""
        told = args_of(statement)[0] if has_head(statement, Head.NOT) else statement
        if not subject or is_letter(subject) or not is_said(told, *_OF_STRUCTURES, *_OF_VECTORS):
            return subject
        recent = self.statements[: -_NEARBY - 1 : -1]
        if is_said(told, *_OF_STRUCTURES):
            likelier = [subject, _RESULT]
        else:
            likelier = [*normed_in(subject), subject, *(v for s in recent for v in normed_in(s))]
        letters = (letter for each in recent for letter in letters_in(each))
        options = list(dict.fromkeys([*likelier, *letters]))
        return options[0] if is_letter(options[0]) else said("whichever", *options)

    def _piece(self, statement: Expr, pointer: Node) -> Expr | None:
        """A pointer to part of an earlier formula."""
        match pointer.word, pointer.args:
            case "#left" | "#right", _:
                ends = [sides(self.shown)[0], sides(self.shown)[-1]] if self.shown else [_LEFT]
                of_sets = any(word_of(part) in ("∈", "∉", "⊆") for part in walk(statement))
                if of_sets or is_said(statement, "equal") or {_LEFT, _RIGHT} & {*ends}:
                    ends = [_LEFT, _RIGHT]
                return ends[pointer.word == "#right"]
            case "#term" | "#factor", (Number(place),):
                parts = self._members(said(f"{pointer.word[1:]}s"))
                require(parts and place <= len(parts))
                return parts[int(place) - 1]
            case "#sum", (Number(place),):
                sums = next(filter(None, map(sums_in, self._sides())), [])
                require(sums and place <= len(sums))
                return sums[int(place) - 1]
            case "#the", (shape,):
                recent = replace(self, statements=self.statements[-_NEARBY:])._sides()
                pieces = (part for side in recent for part in walk(side))
                return next((part for part in pieces if is_shaped(part, shape)), _RESULT)
            case "#this", shapes:
                return self._shaped_like(shapes) or self._it(statement) or IT
            case word, () if word in _OF_A_SUM:
                recent = replace(self, statements=self.statements[-1:])._sides()
                written = [p for side in recent for p in walk(side) if word_of(p) == "sum"]
                return replace(pointer, args=tuple(written[:1]))
            case "#latest", (Node(head),):
                return self._latest(head)
            case "#numerator" | "#denominator", _:
                return args_of(self._latest(Head.DIVIDE))[pointer.word == "#denominator"]
            case "#bracketed", _:
                return args_of(self._latest(Head.GROUP))[0]
            case "#modulus", _:
                earlier = (part for last in reversed(self.statements) for part in walk(last))
                return _found(next(filter(None, map(_modulus, earlier)), None))
            case "#optimum", _:
                return Name(_found(next((n for n in sorted(self.declared) if n[-1] == "*"), None)))
            case "#main_letter", _:
                require(len(self.declared) <= 1)
                return Name(min(self.declared, default="n"), pointer.span)
        return None

    def _shaped_like(self, shapes: tuple[Expr, ...]) -> Expr | None:
        """The nearest side, or expression written by itself, that is a sum or product or such."""
        heads = [shape.head for shape in shapes if isinstance(shape, Node)]
        chains = filter(None, map(chain_in, reversed(self.statements[-_NEARBY:])))
        candidates = [*(end for chain in chains for end in sides(chain)), *self.statements[::-1]]
        return next((each for each in candidates if has_head(each, *heads)), None)

    def _line(self, pointer: Node) -> Expr | None:
        """A pointer to an earlier statement."""
        earlier = list(reversed(self.statements))
        match pointer.word, pointer.args:
            case "#option", (Number(place),):
                parts = (core(part) for statement in earlier for part in conjuncts(statement))
                options = next((args_of(part) for part in parts if has_head(part, Head.OR)), ())
                require(place <= len(options))
                return options[int(place) - 1]
            case "#first_line", _:
                chains = (args_of(s)[0] if is_said(s, "#equivalences") else s for s in earlier)
                return args_of(_found(next((c for c in chains if has_head(c, Head.IFF)), None)))[0]
            case "#last_line", _:
                last = _found(next(iter(earlier), None))
                last = args_of(last)[-1] if is_said(last, "#equivalences") else last
                return args_of(last)[1] if has_head(last, Head.IFF) else last
            case "#supposition", _:
                return _found(self.supposition)
            case "#equality", _:
                chain = _found(self.line and chain_in(self.line))
                return related(sides(chain)[0], "=", sides(chain)[-1])
        return None

    def _sets(self) -> list[Expr] | None:
        """The last two sets that one and the same thing was said to be in."""
        parts = [core(part) for statement in self.statements for part in conjuncts(statement)]
        chains = [p for p in parts if [word_of(link) for link in args_of(p)] == ["∈"]]
        sets = [sides(chain)[1] for chain in chains if sides(chain)[0] == sides(chains[-1])[0]]
        latest = list(dict.fromkeys(reversed(sets)))[:2]
        return latest[::-1] if len(latest) == 2 else None

    def _last(self) -> Expr:
        require(self.statements)
        return core(self.statements[-1])

    def _sides(self) -> list[Expr]:
        """The expressions that have been written, latest first."""
        parts = (core(p) for s in reversed(self.statements) for p in reversed(conjuncts(s)))
        return [
            side
            for part in parts
            for side in (reversed(sides(part)) if has_head(part, Head.CHAIN) else [part])
        ]

    def _latest(self, head: Head) -> Expr:
        shaped = (part for side in self._sides() for part in walk(side) if has_head(part, head))
        return _found(next(shaped, None))


def _found(thing: _Thing | None) -> _Thing:
    if thing is None:
        raise NoReadingError
    return thing


def _modulus(part: Expr) -> Expr | None:
    is_remainder = is_said(part, "remainder") or has_head(part, Head.MODULO)
    return args_of(part)[1] if is_remainder else None
