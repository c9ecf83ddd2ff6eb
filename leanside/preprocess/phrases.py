"""The operations that put phrases together into statements, for the grammar's meanings to call.

A predicate ("is even") is a statement with a hole for its subject. A noun phrase that stands for
no one thing ("an odd number") is a marker, which becomes a quantifier once it is known whether
the phrase is a subject ("any odd number") or an object ("some odd number"). Markers are SAID nodes
whose word starts with `#`; none is left in a finished unit.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations, pairwise

from leanside.preprocess.clause import phrase, require
from leanside.preprocess.trees import (
    args_of,
    conjunction,
    conjuncts,
    is_dotted,
    is_said,
    listing,
    members,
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

HOLE = said("#hole")  # takes each of several subjects in turn
GROUP_HOLE = said("#group")  # takes all the subjects at once: "a and b are coprime"
TOGETHER = ("#commute", "#inverses", "#independent", "#jointly", "#alike", "#all", "#not_all")

_INDEFINITES = ("#a", "#plural", "#any", "#some", "#no", "#introduced")
_QUANTIFIER = {"#any": Head.FOR_ALL, "#some": Head.EXISTS, "#no": Head.EXISTS}
_PLURALS = (
    *("entries", "diagonal_entries", "eigenvalues", "columns"),
    *("terms", "other_terms", "cross_terms"),
)
_INTEGER_WORDS = frozenset(
    {"even", "odd", "prime", "composite", "divides", "multiple", "consecutive", "perfect_square"}
    | {"congruent", "remainder", "same_parity", "coprime"}
)
_EACH = said("#each")  # in what is said of several subjects together, each one of them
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
            require(len(args_of(part)) in (1, len(things)))
            return args_of(part)[number % len(args_of(part))]
        if isinstance(part, Node) and GROUP_HOLE in part.args:
            spliced = (new for arg in part.args for new in (things if arg == GROUP_HOLE else [arg]))
            return replace(part, args=tuple(spliced))
        return things[number] if part == HOLE else part

    predicate = rewritten(predicate, partial(_of_all, things))
    return conjunction(rewritten(predicate, partial(for_one, n)) for n in range(len(things)))


def _of_all(things: tuple[Expr, ...], part: Expr) -> Expr:
    """Spell out what is said of several subjects together, if they are known yet."""
    if not is_said(part, *TOGETHER) or GROUP_HOLE not in args_of(part):
        return part
    if len(things) == 1 and is_said(part, "#not_all") and not is_said(things[0], "#they", "#both"):
        return node(Head.NOT, substituted(args_of(part)[0], _EACH, things[0]))
    if len(things) == 1:
        return part
    return together(word_of(part), args_of(part)[:-1], things)


def together(word: str, before: Sequence[Expr], things: Sequence[Expr]) -> Expr:
    """ "commute", "have the same norm", "not both zero" and "whose sum", of these things."""
    require(len(things) > 1)
    if word == "#commute":
        pairs = [(grouped(a), grouped(b)) for a, b in combinations(things, 2)]
        both = [(node(Head.MULTIPLY, a, b), node(Head.MULTIPLY, b, a)) for a, b in pairs]
        return conjunction(related(left, "=", right) for left, right in both)
    if word == "#inverses":
        orders = (listing(things), listing(things[::-1]))
        products = [combined(node(Head.MULTIPLY), order) for order in orders]
        return conjunction(related(product, "=", said("identity")) for product in products)
    if word == "#independent":
        return _independent(things)
    if word == "#jointly":
        return combined(before[0], listing(things))
    each = [substituted(before[0], _EACH, thing) for thing in things]
    if word == "#alike":
        return conjunction(related(a, "=", b) for a, b in pairwise(each))
    return conjunction(each) if word == "#all" else node(Head.NOT, conjunction(each))


def _independent(vectors: Sequence[Expr]) -> Expr:
    weights, zero = [Name(f"#weight{n}") for n in range(len(vectors))], Number(Fraction(0))
    scaled = (node(Head.MULTIPLY, w, grouped(v)) for w, v in zip(weights, vectors, strict=True))
    vanishes = related(combined(node(Head.ADD), listing(scaled)), "=", zero)
    condition = conjunction([*(said("real", weight) for weight in weights), vanishes])
    trivial = conjunction(related(weight, "=", zero) for weight in weights)
    return node(Head.FOR_ALL, node(Head.TUPLE, *weights), condition, trivial)


@phrase
def alike_in(measure: Expr) -> Expr:
    return said("#alike", substituted(measure, HOLE, _EACH), GROUP_HOLE)


@phrase
def not_all(*predicates: Expr) -> Expr:
    return said("#not_all", substituted(conjunction(predicates), HOLE, _EACH), GROUP_HOLE)


@phrase
def all_or_all(first: Expr, second: Expr) -> Expr:
    """ "both even or both odd"."""
    return one_of(*(said("#all", *args_of(not_all(each))) for each in (first, second)))


@phrase
def every(subject: Expr, *predicates: Expr) -> Expr:
    """Like `fill`. In "the entries are 0 or 1", the "or" is chosen for each entry by itself."""
    predicate = conjunction(predicates)
    filled = fill(subject, predicate)
    is_plural = is_said(subject, *_PLURALS) or is_dotted(subject)
    is_compound = any(has_head(part, Head.OR, Head.NOT) for part in walk(predicate))
    if is_plural and is_compound and GROUP_HOLE not in walk(predicate):
        return said("each", subject, filled)
    return filled


@phrase
def say(subject: Expr, predicate: Expr) -> Expr:
    """A whole sentence. An indefinite subject speaks of everything of its kind."""
    if is_said(subject, "#or"):
        return one_of(*(say(thing, predicate) for thing in args_of(subject)))
    if is_said(subject, "#not_both"):
        return node(Head.NOT, say(listing(args_of(subject)), predicate))
    if is_said(subject, "#none"):
        return say(args_of(subject)[0], node(Head.NOT, predicate))
    if is_said(subject, "#nor"):
        return conjunction(node(Head.NOT, say(thing, predicate)) for thing in args_of(subject))
    predicate = substituted(predicate, said("#owner"), HOLE)
    return _quantified(every(subject, predicate), indefinite=Head.FOR_ALL)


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
    parts = conjuncts(substituted(conjunction(predicates), said("#owner"), HOLE))
    words = {word_of(inner) for part in parts for inner in walk(part)}
    rest = [part for part in parts if not is_said(part, "#number", "#thing")]
    if not words.isdisjoint({"even", "odd"}):
        rest = [said("two_apart", GROUP_HOLE) if is_said(p, "consecutive") else p for p in rest]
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
def each_of(things: Expr, measure: Expr) -> Expr:
    """ "the squares of a and b"."""
    require(len(members(things)) > 1)
    return listing(substituted(measure, HOLE, thing) for thing in members(things))


@phrase
def held(thing: Expr, *descriptions: Expr) -> Expr:
    """In "A has λ as an eigenvalue", the subject is what would follow "eigenvalue of"."""
    return substituted(fill(thing, *descriptions), said("#object"), HOLE)


@phrase
def or_its_matrix(*matrix: Expr) -> Expr:
    return matrix[0] if matrix else said("the_matrix")


@phrase
def one_among(things: Expr, predicate: Expr) -> Expr:
    """ "of any two consecutive integers, one is even"."""
    options = (fill(thing, predicate) for thing in members(things))
    return _quantified(one_of(*options), indefinite=Head.FOR_ALL)


@phrase
def lying_between(ends: Expr, sort: Expr) -> Expr:
    """ "between two distinct rationals there is a rational"."""
    require(len(members(ends)) == 2)
    (a, b), inside = members(ends), Name("#between")
    orders = (
        conjunction([related(low, "<", inside), related(inside, "<", high)])
        for low, high in ((a, b), (b, a))
    )
    found = node(Head.EXISTS, node(Head.TUPLE, inside), fill(inside, sort), one_of(*orders))
    return _quantified(found, indefinite=Head.FOR_ALL)


@phrase
def average(things: Expr) -> Expr:
    count = Number(Fraction(len(members(things))))
    return node(Head.DIVIDE, combined(node(Head.ADD), things), count)


@phrase
def combined(operation: Expr, things: Expr) -> Expr:
    """ "the sum of a, b and c". `operation` is a node of the wanted head."""
    assert isinstance(operation, Node)
    require(len(members(things)) > 1)
    if operation.head is Head.FUNCTION:
        return node(Head.FUNCTION, *members(things), word=operation.word)
    if operation.head is Head.COMPOSE:  # "of f and g" names them in either order
        orders = (members(things), members(things)[::-1])
        return node(Head.EITHER, *(reduce(partial(node, Head.COMPOSE), o) for o in orders))
    operands = owned_by_first(members(things))
    return reduce(lambda a, b: node(operation.head, grouped(a), grouped(b)), operands)


def owned_by_first(things: Sequence[Expr]) -> list[Expr]:
    """In "a number plus its reciprocal", "its" is that number's."""
    first, *others = things
    if not is_said(first, *_INDEFINITES):
        return list(things)
    return [first, *(substituted(other, said("#owner"), first) for other in others)]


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
def side_of(square: Expr) -> Expr:
    """The n of "n × n"."""
    _, rows, columns = args_of(shape(square))
    require(rows == columns)
    return rows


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
        head = _QUANTIFIER.get(word, indefinite)
        names = node(Head.TUPLE, *(args_of(marker)[0] for marker in group))
        condition = conjunction(rewritten(args_of(marker)[1], _unmarked) for marker in group)
        inverted = (name for name in names.args if inverse(name) in walk(body))
        if word != "#introduced" and any(is_said(p, "matrix") for p in conjuncts(condition)):
            # "The inverse of a symmetric matrix" is that of one which has an inverse.
            condition = conjunction([condition, *(said("invertible", it) for it in inverted)])
        if word == "#introduced" and head is Head.EXISTS:  # the letter may be in use already
            body = said("#where", body, suited(condition, body))
            continue
        body = node(head, names, suited(condition, body), body)
        body = node(Head.NOT, body) if word == "#no" else body
    return conjunction([*facts, body])


def inverse(thing: Expr) -> Expr:
    return node(Head.POWER, thing, node(Head.NEGATE, Number(Fraction(1))))


@phrase
def suited(condition: Expr, statement: Expr) -> Expr:
    """In "a number is even if …", the number is an integer."""
    if _INTEGER_WORDS.isdisjoint(map(word_of, walk(statement))):
        return condition
    return rewritten(condition, as_integer)


def as_integer(part: Expr) -> Expr:
    """A plain "number" as an integer."""
    return said("integer", *args_of(part)) if is_said(part, "#real") else part


def _unmarked(part: Expr) -> Expr:
    return args_of(part)[0] if is_said(part, *_INDEFINITES, "#described") else part
