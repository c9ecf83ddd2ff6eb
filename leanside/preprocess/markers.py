"""Spell out the markers that had to wait for their subject, and drop those that only helped."""

from dataclasses import replace

from leanside.preprocess.binders import for_all, named, there_is
from leanside.preprocess.clause import require
from leanside.preprocess.phrases import grouped
from leanside.preprocess.relations import entry, index_in, largest, unknowns_of
from leanside.preprocess.trees import conjunction, free_letters, is_index, node, related, said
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

_USUALLY_INTEGERS = frozenset("abcdkmnpq")
_RUNNING = (Name("i"), Name("j"))


def unmarked(statement: Expr) -> Expr:
    return rewritten(rewritten(statement, _plain), _named_by_index)


def _named_by_index(part: Expr) -> Expr:
    """Spell out "k = argmaxᵢ |xᵢ|", "uᵢ are the columns of U" and "the entries of A are aᵢⱼ"."""
    match part:
        case Node(Head.CHAIN, (Node(Head.LINK, (Name() as k, best), "=" | "∈"),)):
            return _best_index(k, best) or part
        case Node(
            Head.LINK,
            (Node(Head.SUBSCRIPT, (Name(), Name() as i)) as name, Node(_, (matrix,), "columns")),
            "=",
        ):
            return replace(part, args=(name, said("column", matrix, i)))
        case Node(
            Head.LINK, (Node(_, (matrix,), "entries" | "diagonal_entries" as word), value), "="
        ):
            places = [i for i in _RUNNING if is_index(i, value) and i.text in free_letters(value)]
            if word == "diagonal_entries":
                places = places * 2 if len(places) == 1 else []
            if places and not has_head(value, Head.TUPLE):
                return replace(part, args=(entry(matrix, *places), value))
    return part


def _best_index(chosen: Name, best: Expr) -> Expr | None:
    match best:
        case Node(
            Head.SUBSCRIPT, (Node(Head.FUNCTION, (term,), "argmax" | "argmin" as word), over)
        ):
            extreme = node(Head.BIG, over, BLANK, term, word=word.removeprefix("arg"))
            return related(substituted(term, index_in(term), chosen), "=", extreme)
    return None


def _plain(part: Expr) -> Expr:
    if not isinstance(part, Node) or part.head is not Head.SAID:
        return conjunction([part]) if has_head(part, Head.AND) else part
    match part.word, part.args:
        case "#together", (statement, conditions):
            return conjunction([conditions, statement])
        case "#equivalences", links:
            return conjunction(links)
        case "#predication", (statement,):
            return statement
        case "#arbitrary" | "#named", _:
            return BLANK
        case "#real", (thing,):
            return said("real", thing)
        case "#square", (thing,):
            real = (
                has_head(thing, Head.POWER, Head.SAID)
                or not free_letters(thing) <= _USUALLY_INTEGERS
            )
            return said("nonnegative" if real else "perfect_square", thing)
        case "#contains", (whole, inside):
            is_set = any(letter[0].isupper() for letter in free_letters(inside))
            return related(inside, "⊆" if is_set else "∈", whole)
        case "#eigenpair", (Node(Head.TUPLE, (value, vector)), matrix):
            return said("eigenvector", vector, matrix, value)
        case "#solves", (value, equation):
            unknowns = unknowns_of(equation)
            require(len(unknowns) == 1)
            simple = isinstance(value, Name | Number)
            return substituted(
                equation, unknowns[0], value if simple else node(Head.GROUP, value, word="()")
            )
        case "#maximizes", (index, term):
            return _maximal(substituted(term, index_in(term), index))
        case "#free_of", (thing, letters):  # settled here, by looking at the formula
            is_written_out = not any(has_head(p, Head.REFERENCE, Head.SAID) for p in walk(thing))
            require(is_written_out and free_letters(thing).isdisjoint(free_letters(letters)))
            return related(thing, "=", thing)
        case "#maximal", (term,):
            return _maximal(term)
        case "#divides_combinations", (first, second, divisor):
            binder, combination = _combination(first, second)
            return for_all(binder, said("divides", divisor, combination))
        case "#combination", (thing, first, second):
            binder, combination = _combination(first, second)
            return there_is(binder, related(thing, "=", combination))
    return part


def _maximal(term: Expr) -> Expr:
    return related(term, "=", largest(substituted(term, index_in(term), Name("#index"))))


def _combination(*terms: Expr) -> tuple[Expr, Expr]:
    """Integer weights, as a binder, and the terms weighted by them."""
    weights = [Name(f"#weight{number}") for number in range(len(terms))]
    products = (node(Head.MULTIPLY, w, grouped(t)) for w, t in zip(weights, terms, strict=True))
    binder = conjunction([named(*weights), *(said("integer", weight) for weight in weights)])
    return binder, node(Head.ADD, *products)
