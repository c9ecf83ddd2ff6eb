"""Hypotheses as laws, and the places in a normal form where a law applies.

    ∀ i, 1 ≤ i ≤ n → A vᵢ = λᵢ vᵢ      applies to  tr(xᵀ A vⱼ),  with i = j and the context xᵀ

A match needs no proof. The law is stated in the context that the match suggests, and both of its
sides are normalized; one of them then mentions the term that was matched.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from leanside.notation.notions import unfold
from leanside.proof.terms import (
    INT,
    PROP,
    REAL,
    App,
    Lambda,
    Term,
    Var,
    conjuncts,
    free_variables,
    instantiate,
    substitute,
    subterms,
)
from leanside.prove.linalg.rewriting import Proof, call
from leanside.prove.linalg.scope import Scope, margins
from leanside.prove.linalg.shapes import (
    Word,
    columns,
    flipped,
    is_matrix,
    joined,
    letters,
    mentions,
    real,
    rotations,
    rows,
)
from leanside.prove.linalg.surroundings import normal_form
from leanside.prove.linalg.traces import entry_word
from leanside.prove.linalg.words import expanded
from leanside.prove.polynomials import key, poly
from leanside.prove.shorthand import has_op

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

    def guards(self, values: Values) -> list[Term]:
        whole = (substitute(part, values) for part in self.path if isinstance(part, App))
        return [part for guard in whole for part in conjuncts(guard)]

    def instance(self, values: Values, guard: Proof) -> Proof:
        """Its proof, from that of the source, which is called `given0`."""
        proof = call("given0")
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
        case App("eq", (left, right)) if is_matrix(left) or left.type is REAL:
            yield Law(source, path, "eq", left, right)
        case App("le" | "lt" | "ge" | "gt" as op, sides) if sides[0].type is REAL:
            left, right = sides if op[0] == "l" else sides[::-1]
            yield Law(source, (*path, "le_of_lt") if op[1] == "t" else path, "le", left, right)
        case App(_, _, type_) if type_ is PROP and (definition := unfold(rest)):
            yield from _laws(source, definition, path)


def _is_about_indices(guard: Term) -> bool:
    match guard:
        case App("and" | "or" | "not", parts):
            return all(map(_is_about_indices, parts))
        case App("ne", sides):
            return margins(App("eq", sides, PROP)) is not None
    return margins(guard) is not None


def _match(pattern: Term, term: Term, values: Values) -> Values | None:
    if isinstance(pattern, Var) and pattern.name == "?":
        return {**values, pattern: term} if key(values.get(pattern, term)) == key(term) else None
    if all(var.name != "?" for var in free_variables(pattern)):
        return values if key(pattern) == key(term) else None
    if isinstance(pattern, App) and isinstance(term, App):
        if (pattern.op, pattern.type) == (term.op, term.type):
            return _match_all(pattern.args, term.args, values)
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


@lru_cache(maxsize=1 << 10)
def trigger_words(law: Law, *, eagerly: bool) -> tuple[Word, ...]:
    """The words that set off an equation of matrices.

    Unless `eagerly`, a definition is only unfolded, and no word is replaced by one that holds it.
    """
    scope = Scope.around(law.left, law.right)
    left, right = (list(_words(expanded(side, scope).result)) for side in (law.left, law.right))
    words = list(dict.fromkeys([*left, *right]))
    if eagerly:
        return tuple(word for word in words if word or len(words) == 1)
    for side, other in ((law.left, law.right), (law.right, law.left)):
        if isinstance(side, Var) and not mentions(other, side):
            return ((side,),)
    return tuple(word for word in words if word and not any(_holds(w, word) for w in words))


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


def word_matches(law: Law, trigger: Word, factor: Term) -> Iterator[tuple[Values, Word]]:
    """Values for the variables, and the rest of the cyclic word after the trigger."""
    for word in _readings(factor):
        values = _match_all(trigger, word[: len(trigger)], {})
        rest = word[len(trigger) :]
        if values is None or len(values) < len(law.variables):
            continue
        if trigger or (rows(rest[0]), columns(rest[-1])) == (columns(law.left), rows(law.left)):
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
