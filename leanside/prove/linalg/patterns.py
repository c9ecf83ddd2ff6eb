"""Hypotheses as laws, and the places in a normal form where a law applies.

    ∀ i, 1 ≤ i ≤ n → A vᵢ = λᵢ vᵢ      applies to  tr(xᵀ A vⱼ),  with i = j and the context xᵀ

A match needs no proof. The law is stated in the context that the match suggests, and both of its
sides are normalized; one of them then mentions the term that was matched.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from leanside.notation.notions import unfold
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    TRUE,
    App,
    Lambda,
    Num,
    Term,
    Var,
    conjuncts,
    free_variables,
    instantiate,
    substitute,
    subterms,
)
from leanside.prove.linalg.rewriting import Proof, call, given
from leanside.prove.linalg.scope import Binder, Scope, margins
from leanside.prove.linalg.shapes import (
    FIRST,
    Word,
    at,
    basis,
    columns,
    flipped,
    identity,
    inverse,
    is_matrix,
    is_sum,
    joined,
    letters,
    matmul,
    mentions,
    real,
    rotations,
    rows,
    total,
    transpose,
)
from leanside.prove.linalg.surroundings import normal_form
from leanside.prove.linalg.traces import entry_word
from leanside.prove.linalg.words import expanded
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import has_op, power

Values = Mapping[Var, Term]


@dataclass(frozen=True, slots=True)
class Law:
    """`left op right`, for all integers `variables` that meet the guards."""

    source: Term
    path: tuple[Term | str, ...]  # from the source to the relation: variables, guards, projections
    op: str  # eq or le
    left: Term
    right: Term

    @property
    def variables(self) -> list[Var]:
        return [part for part in self.path if isinstance(part, Var)]

    @property
    def strongest(self) -> tuple[str, Law]:
        """The relation as the source has it, which may be `lt`, and the way to that."""
        if self.path[-1:] == ("le_of_lt",):
            return "lt", replace(self, path=self.path[:-1])
        return self.op, self

    def matching(self, left: Term, right: Term) -> Values | None:
        """The values of all its variables that give it these sides."""
        values = _match_all((self.left, self.right), (left, right), {})
        return values if values is not None and len(values) == len(self.variables) else None

    def guards(self, values: Values) -> list[Term]:
        whole = (substitute(part, values) for part in self.path if isinstance(part, App))
        return [part for guard in whole for part in conjuncts(guard)]

    def instance(self, values: Values, guard: Proof) -> Proof:
        """Its proof, with the source as a premise."""
        proof = call("trivial") if self.source == TRUE else given(self.source)
        for part in self.path:
            if isinstance(part, str):
                proof = call(part, proof)
            else:
                proof = call(proof, values[part] if isinstance(part, Var) else guard)
        return proof


@lru_cache(maxsize=1 << 10)
def laws_in(source: Term) -> tuple[Law, ...]:
    return tuple(_laws(source, source, ()))


def _laws(source: Term, rest: Term, path: tuple[Term | str, ...]) -> Iterator[Law]:
    match rest:
        case App("forall", (Lambda(var) as predicate,)) if var.type is INT:
            slot = Var("?", INT, len(path))
            yield from _laws(source, instantiate(predicate, slot), (*path, slot))
        case App("implies", (guard, conclusion)) if _is_about_indices(guard):
            yield from _laws(source, conclusion, (*path, guard))
        case App("and", (first, second)):
            yield from _laws(source, first, (*path, "And.left"))
            yield from _laws(source, second, (*path, "And.right"))
        case App("invertible", (matrix,)):
            unit, undo = identity(rows(matrix)), inverse(matrix)
            yield Law(source, (*path, "Mat.Invertible.mul_inv"), "eq", matmul(matrix, undo), unit)
            yield Law(source, (*path, "Mat.Invertible.inv_mul"), "eq", matmul(undo, matrix), unit)
        case App("eq", (App("norm2", (x,)), Num() as length)):
            yield Law(source, path, "eq", real("norm2", x), length)
            squared = real("inner", x, x), power(length, 2)
            yield Law(source, (*path, "Rewrite.norm2_squared"), "eq", *squared)
        case App("eq", (App("pow", (App("norm2", (x,)), Num(2))), right)):
            yield Law(source, (*path, "Rewrite.norm2_square"), "eq", real("inner", x, x), right)
        case App("eq", (left, right)) if is_matrix(left) or left.type is REAL:
            yield Law(source, path, "eq", left, right)
        case App("le" | "lt" | "ge" | "gt" as op, sides) if sides[0].type is REAL:
            left, right = sides if op[0] == "l" else sides[::-1]
            yield Law(source, (*path, "le_of_lt") if op[1] == "t" else path, "le", left, right)
        case App(_, _, type_) if type_ is PROP and (definition := unfold(rest)):
            yield from _laws(source, definition, path)


def basis_law(size: Term) -> Law:
    """`∑ eₖeₖᵀ = I`, which turns sums of entries back into products of matrices."""
    index = Scope.around(size).unused
    unit = basis(size, index)
    outer = total(FIRST, size, index, matmul(unit, transpose(unit)))
    return Law(TRUE, ("(fun _ => Rewrite.sum_basis _)",), "eq", outer, identity(size))


def is_instance(law: Law, general: Law) -> bool:
    """Whether `general` says all that `law` does."""
    if law.op != general.op or (law.variables and law.guards({}) != general.guards({})):
        return False
    return _match_all((general.left, general.right), (law.left, law.right), {}) is not None


def _is_about_indices(guard: Term) -> bool:
    match guard:
        case App("and" | "or" | "not", parts):
            return all(map(_is_about_indices, parts))
        case App("ne", sides):
            return margins(App("eq", sides, PROP)) is not None
    return margins(guard) is not None


def _slots(term: Term) -> list[Var]:
    return [var for var in free_variables(term) if var.name == "?"]


def _match(pattern: Term, term: Term, values: Values) -> Values | None:
    if pattern.type is INT and len(slots := _slots(pattern)) == 1 and term.type is INT:
        rest = poly(pattern) - poly(slots[0])
        if not _slots(rest.term(INT)):
            value = (poly(term) - rest).term(INT) if rest else term
            agrees = key(values.get(slots[0], value)) == key(value)
            return {**values, slots[0]: value} if agrees else None
    if not _slots(pattern):
        return values if key(pattern) == key(term) else None
    if isinstance(pattern, App) and isinstance(term, App) and pattern.op == term.op:
        return _match_all(pattern.args, term.args, values) if pattern.type == term.type else None
    return None


def _match_all(patterns: Sequence[Term], terms: Sequence[Term], values: Values) -> Values | None:
    found: Values | None = values if len(patterns) == len(terms) else None
    for pattern, term in zip(patterns, terms, strict=False):
        found = None if found is None else _match(pattern, term, found)
    return found


def _readings(factor: Term) -> list[Word]:
    """The words whose trace a factor is."""
    match factor:
        case App("trace", (product,)):
            word = letters(product)
        case App("entry", (matrix, row, column)):
            word = entry_word(matrix, row, column)
        case _:
            return []
    return [*rotations(word), *rotations(flipped(word))]


class Trigger(NamedTuple):
    """A word that sets off an equation of matrices, once that is multiplied on either side."""

    word: Word
    before: Word = ()
    after: Word = ()


@lru_cache(maxsize=1 << 10)
def _law_words(law: Law) -> tuple[Word, ...]:
    scope = Scope.around(law.left, law.right)
    sides = (expanded(side, scope).result for side in (law.left, law.right))
    return tuple(dict.fromkeys(word for side in sides for word in _words(side)))


@lru_cache(maxsize=1 << 10)
def triggers(law: Law) -> tuple[Trigger, ...]:
    """A definition is only unfolded, and no word is replaced by one that holds it."""
    for side, other in ((law.left, law.right), (law.right, law.left)):
        if isinstance(side, Var) and not mentions(other, side):
            return (Trigger((side,)),)
    words = _law_words(law)
    return tuple(Trigger(w) for w in words if w and not any(_holds(each, w) for each in words))


def eager_triggers(law: Law, units: Sequence[Word]) -> Iterator[Trigger]:
    """Every word of the law, and what is left of it when one of `units` cancels an end."""
    words = _law_words(law)
    yield from (Trigger(word) for word in words if word or len(words) == 1)
    for word, unit in product(words, units):
        for cut in range(1, len(unit)) if word != unit else ():
            front, back = unit[:cut], unit[cut:]
            if word[: len(back)] == back and word != back:
                yield Trigger(word[len(back) :], before=front)
            if word[-len(front) :] == front and word != front:
                yield Trigger(word[: -len(front)], after=back)


def unit_words(laws: Sequence[Law]) -> list[Word]:
    """The words that a law equates with the identity, and their transposes."""
    found = [
        word
        for law in laws
        if is_matrix(law.left) and not law.variables and len(words := _law_words(law)) == 2
        for word in (words if () in words else ())
        if len(word) > 1
    ]
    return list(dict.fromkeys([*found, *map(flipped, found)]))


def _words(matrix: Term) -> Iterator[Word]:
    match matrix:
        case App("add", parts):
            for part in parts:
                yield from _words(part)
        case App("smul", (_, inner)):
            yield from _words(inner)
        case App("identity"):
            yield ()
        case _ if not has_op(matrix, "sum", "zero_matrix"):
            yield letters(matrix)


def _holds(longer: Word, word: Word) -> bool:
    starts = range(len(longer) - len(word) + 1)
    return len(longer) > len(word) and any(longer[k : k + len(word)] == word for k in starts)


def word_matches(law: Law, trigger: Trigger, factor: Term) -> Iterator[tuple[Values, Word]]:
    """Values for the variables, and what follows the law's sides in the cyclic word."""
    size = len(trigger.word)
    for word in _readings(factor):
        values = _match_all(trigger.word, word[:size], {})
        rest = (*trigger.after, *word[size:], *trigger.before)
        if values is None or len(values) < len(law.variables):
            continue
        if size or (rows(rest[0]), columns(rest[-1])) == (columns(law.left), rows(law.left)):
            yield values, rest


@lru_cache(maxsize=1 << 10)
def trigger_products(law: Law) -> tuple[tuple[Term, ...], ...]:
    """The products that set off a relation between numbers."""
    found = {}
    for side in (law.left, law.right):
        for monomial in poly(normal_form(side).result).terms:
            factors = tuple(atom.term for atom in monomial if mentions(atom.term, *law.variables))
            parts = (part for factor in factors for part in subterms(factor))
            if factors and not any(has_op(part, "cast", "ite", "sum") for part in parts):
                found[tuple(map(key, factors))] = factors
    return tuple(found.values())


def product_matches(
    trigger: Sequence[Term], factors: Sequence[Term], values: Values
) -> Iterator[tuple[Values, Sequence[Term]]]:
    """Values for the variables, and the factors that the trigger leaves over."""
    if not trigger:
        yield values, factors
        return
    for position, factor in enumerate(factors):
        if factor in factors[:position]:
            continue
        turned = (real("trace", joined(word)) for word in _readings(factor))
        for spelling in turned if has_op(factor, "trace") else (factor,):
            if (found := _match(trigger[0], spelling, values)) is not None:
                others = [*factors[:position], *factors[position + 1 :]]
                yield from product_matches(trigger[1:], others, found)


@lru_cache(maxsize=1 << 10)
def trigger_sums(law: Law) -> tuple[tuple[Binder, tuple[Term, ...]], ...]:
    """The single sums in a relation between numbers: each range, and the factors under it."""
    index = Var("?", INT, len(law.path))
    forms = (poly(normal_form(side).result) for side in (law.left, law.right))
    found = []
    for term in (atom.term for form in forms for atom in form.atoms):
        if isinstance(term, App) and is_sum(term) and mentions(term, *law.variables):
            low, high, function = term.args
            factors = tuple(atom.term for atom in poly(at(function, index)).leading)
            found.append((Binder(index, low, high), factors))
    return tuple(found)


@lru_cache(maxsize=1 << 10)
def outer_sum(law: Law) -> App | None:
    """The side of a law that has the form `∑ vᵢvᵢᵀ`."""
    for side in () if law.variables else (law.left, law.right):
        match side:
            case App("sum", (_, _, Lambda(_, App("matmul", (v, App("transpose", (w,))))))):
                if v == w and columns(v) == FIRST:
                    return side
    return None


def outer_match(vector: Term, factors: Sequence[Term], index: Var) -> Word | None:
    """The word `W` for which the factors multiply to `tr(v vᵀ W)`, if it is free of the index."""
    last, first_letter = key(vector), key(transpose(vector))
    ends = [[word for word in _readings(factor) if key(word[-1]) == last] for factor in factors]
    match ends:
        case [[word, *_]] if key(word[0]) == first_letter:
            context = word[1:-1]
        case [[first, *_], [second, *_]] if rows(first[0]) == rows(second[0]) == FIRST:
            context = (*flipped(second[:-1]), *first[:-1])
        case _:
            return None
    return None if not context or any(mentions(letter, index) for letter in context) else context
