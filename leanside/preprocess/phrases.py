"""The operations that put phrases together into statements, for the grammar's meanings to call.

A predicate ("is even") is a statement with a hole for its subject. A noun phrase that stands for
no one thing ("an odd number") is a marker, which becomes a quantifier once it is known whether
the phrase is a subject ("any odd number") or an object ("some odd number"). Markers are SAID nodes
whose word starts with `#`; none is left in a finished unit.
"""

from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce

from leanside.preprocess.clause import phrase, require
from leanside.preprocess.trees import (
    args_of,
    conjunction,
    conjuncts,
    has_head,
    is_said,
    listing,
    members,
    node,
    related,
    rewritten,
    said,
    substituted,
    word_of,
)
from leanside.proof.expr import Expr, Head, Name, Node, Number, walk

HOLE = said("#hole")  # takes each of several subjects in turn
GROUP_HOLE = said("#group")  # takes all the subjects at once: "a and b are coprime"

_INDEFINITES = ("#a", "#plural", "#any", "#some", "#no")
_INTEGER_WORDS = frozenset(
    {"even", "odd", "prime", "composite", "divides", "multiple", "consecutive", "perfect_square"}
)
_MOST_THINGS = 10
_TYPE_WORDS = frozenset({"integer", "natural", "rational", "real"})


# Subjects and predicates


@phrase
def several(*things: Expr) -> Expr:
    return listing(things)


@phrase
def all_of(*parts: Expr) -> Expr:
    return conjunction(parts)


@phrase
def one_of(*parts: Expr) -> Expr:
    return parts[0] if len(parts) == 1 else node(Head.OR, *parts)


@phrase
def fill(subject: Expr, *predicates: Expr) -> Expr:
    """Say the predicates of each thing that the subject lists."""
    things = members(subject)
    predicate = conjunction(predicates)

    def for_one(number: int, part: Expr) -> Expr:
        if is_said(part, "#respectively"):
            require(len(args_of(part)) == len(things))
            return args_of(part)[number]
        if isinstance(part, Node) and GROUP_HOLE in part.args:
            spliced = (new for arg in part.args for new in (things if arg == GROUP_HOLE else [arg]))
            return replace(part, args=tuple(spliced))
        if is_said(part, "#previous_one"):
            require(len(things) > 1)
            return things[max(number - 1, 0) if number else 1]
        return things[number] if part == HOLE else part

    return conjunction(rewritten(predicate, partial(for_one, n)) for n in range(len(things)))


@phrase
def say(subject: Expr, predicate: Expr) -> Expr:
    """A whole sentence. An indefinite subject speaks of everything of its kind."""
    if is_said(subject, "#or"):
        return one_of(*(say(thing, predicate) for thing in args_of(subject)))
    if is_said(subject, "#not_both"):
        return node(Head.NOT, say(listing(args_of(subject)), predicate))
    if is_said(subject, "#nor"):
        return conjunction(node(Head.NOT, say(thing, predicate)) for thing in args_of(subject))
    predicate = substituted(predicate, said("#owner"), HOLE)
    return _quantified(fill(subject, predicate), indefinite=Head.FOR_ALL)


@phrase
def close(predicate: Expr) -> Expr:
    """A finished predicate. An indefinite object speaks of something of its kind."""
    for part in walk(predicate):
        if is_said(part, "#or"):
            return one_of(*(close(substituted(predicate, part, it)) for it in args_of(part)))
    return _quantified(predicate, indefinite=Head.EXISTS)


@phrase
def each_object(things: Expr, predicate: Expr) -> Expr:
    """ "divides a and b": the predicate once for each thing, in the place of `#object`."""
    return conjunction(substituted(predicate, said("#object"), it) for it in members(things))


@phrase
def respectively(things: Expr) -> Expr:
    return said("#respectively", *members(things))


# Noun phrases


@phrase
def kind(*predicates: Expr) -> Expr:
    """Adjectives and a noun. A plain "number" is an integer if it is odd, and otherwise real."""
    parts = conjuncts(conjunction(predicates))
    words = {word_of(inner) for part in parts for inner in walk(part)}
    rest = [part for part in parts if not is_said(part, "#number", "#thing")]
    if "#number" in words and words.isdisjoint(_TYPE_WORDS):
        rest.insert(0, said("#real" if words.isdisjoint(_INTEGER_WORDS) else "integer", HOLE))
    return conjunction(rest)


@phrase
def some_of(determiner: Expr, count: Expr, predicate: Expr) -> Expr:
    """ "two odd numbers": that many things, under letters that are chosen later."""
    require(isinstance(count, Number) and 0 < count.value <= _MOST_THINGS)
    assert isinstance(count, Number)
    names = [Name(f"#{predicate.span.start}.{n}", predicate.span) for n in range(int(count.value))]
    condition = fill(listing(names), predicate)
    return listing(said(word_of(determiner), name, condition) for name in names)


@phrase
def combined(operation: Expr, things: Expr) -> Expr:
    """ "the sum of a, b and c". `operation` is a node of the wanted head."""
    assert isinstance(operation, Node)
    require(len(members(things)) > 1)
    if operation.head is Head.FUNCTION:
        return node(Head.FUNCTION, *members(things), word=operation.word)
    return reduce(lambda a, b: node(operation.head, grouped(a), grouped(b)), members(things))


@phrase
def grouped(term: Expr) -> Expr:
    return node(Head.GROUP, term, word="()") if has_head(term, Head.ADD, Head.SUBTRACT) else term


@phrase
def shape(term: Expr) -> Expr:
    """ "m × n", said of a matrix."""
    term = args_of(term)[0] if has_head(term, Head.GROUP) else term
    require(has_head(term, Head.CROSS))
    return said("matrix", HOLE, *args_of(term))


@phrase
def same(measure: Expr, other: Expr) -> Expr:
    """ "has the same norm as y"."""
    return related(measure, "=", substituted(measure, HOLE, other))


@phrase
def run_product(length: Expr) -> Expr:
    """ "the product of three consecutive integers"."""
    assert isinstance(length, Number)
    first = said(
        "#a", Name(f"#{length.span.start}"), said("integer", Name(f"#{length.span.start}"))
    )
    later = (node(Head.ADD, first, Number(Fraction(n))) for n in range(1, int(length.value)))
    return reduce(lambda a, b: node(Head.MULTIPLY, a, grouped(b)), later, first)


def _quantified(body: Expr, indefinite: Head) -> Expr:
    markers = list(dict.fromkeys(p for p in walk(body) if is_said(p, *_INDEFINITES, "#described")))
    if not markers:
        return body
    body = rewritten(body, _unmarked)
    groups: dict[str, list[Expr]] = {}
    for marker in markers:
        groups.setdefault(word_of(marker), []).append(marker)
    facts = [rewritten(args_of(marker)[1], _unmarked) for marker in groups.pop("#described", [])]
    for word, group in reversed(groups.items()):
        require(word != "#plural" or indefinite is Head.FOR_ALL)  # "is a product of primes"
        head = {"#a": indefinite, "#plural": Head.FOR_ALL, "#any": Head.FOR_ALL}.get(
            word, Head.EXISTS
        )
        names = node(Head.TUPLE, *(args_of(marker)[0] for marker in group))
        condition = conjunction(rewritten(args_of(marker)[1], _unmarked) for marker in group)
        body = node(head, names, suited(condition, body), body)
        body = node(Head.NOT, body) if word == "#no" else body
    return conjunction([*facts, body])


@phrase
def suited(condition: Expr, statement: Expr) -> Expr:
    """In "a number is even if …", the number is an integer."""
    if _INTEGER_WORDS.isdisjoint(map(word_of, walk(statement))):
        return condition
    return rewritten(condition, _as_integer)


def _as_integer(part: Expr) -> Expr:
    return said("integer", *args_of(part)) if is_said(part, "#real") else part


def _unmarked(part: Expr) -> Expr:
    return args_of(part)[0] if is_said(part, *_INDEFINITES, "#described") else part
