"""The operations that put phrases together into statements, for the grammar's meanings to call.

A predicate ("is even") is a statement with a hole for its subject. A noun phrase that stands for
no one thing ("an odd number") is a marker, which becomes a quantifier once it is known whether
the phrase is a subject ("any odd number") or an object ("some odd number"). Markers are SAID nodes
whose word starts with `#`; none is left in a finished unit.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from leanside.preprocess.trees import (
    BOUNDS,
    args_of,
    conjunction,
    conjuncts,
    equation_sides,
    free_letters,
    is_index,
    has_head,
    is_application,
    is_letter,
    is_said,
    listing,
    members,
    mentions,
    node,
    related,
    rewritten,
    said,
    sides,
    starting_with,
    substituted,
    word_of,
)
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, Number, walk

HOLE = said("#hole")  # takes each of several subjects in turn
GROUP_HOLE = said("#group")  # takes all the subjects at once: "a and b are coprime"

_INDEFINITES = ("#a", "#any", "#some", "#no")
_INTEGER_WORDS = frozenset(
    {"even", "odd", "prime", "composite", "divides", "multiple", "consecutive", "perfect_square"}
)
_TYPE_WORDS = frozenset({"integer", "natural", "rational", "real"})

PHRASES: dict[str, Callable[..., Expr]] = {}


class NoReadingError(Exception):
    """The words fit a pattern, but their meanings do not go together."""


def _phrase(build: Callable[..., Expr]) -> Callable[..., Expr]:
    PHRASES[build.__name__] = build
    return build


def require(condition: object) -> None:
    if not condition:
        raise NoReadingError


# Subjects and predicates


@_phrase
def several(*things: Expr) -> Expr:
    return listing(things)


@_phrase
def all_of(*parts: Expr) -> Expr:
    return conjunction(parts)


@_phrase
def one_of(*parts: Expr) -> Expr:
    return parts[0] if len(parts) == 1 else node(Head.OR, *parts)


@_phrase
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
        return things[number] if part == HOLE else part

    return conjunction(
        rewritten(predicate, lambda part, n=number: for_one(n, part))  # type: ignore[misc]
        for number in range(len(things))
    )


@_phrase
def say(subject: Expr, predicate: Expr) -> Expr:
    """A whole sentence. An indefinite subject speaks of everything of its kind."""
    if is_said(subject, "#or"):
        return one_of(*(say(thing, predicate) for thing in args_of(subject)))
    if is_said(subject, "#nor"):
        return conjunction(node(Head.NOT, say(thing, predicate)) for thing in args_of(subject))
    return _quantified(fill(subject, predicate), indefinite=Head.FOR_ALL)


@_phrase
def close(predicate: Expr) -> Expr:
    """A finished predicate. An indefinite object speaks of something of its kind."""
    for part in walk(predicate):
        if is_said(part, "#or"):
            return one_of(*(close(substituted(predicate, part, it)) for it in args_of(part)))
    return _quantified(predicate, indefinite=Head.EXISTS)


@_phrase
def each_object(things: Expr, predicate: Expr) -> Expr:
    """ "divides a and b": the predicate once for each thing, in the place of `#object`."""
    return conjunction(substituted(predicate, said("#object"), it) for it in members(things))


@_phrase
def respectively(things: Expr) -> Expr:
    return said("#respectively", *members(things))


@_phrase
def compared(chain: Expr) -> Expr:
    """The things that a chain compares, as a list."""
    require(has_head(chain, Head.CHAIN))
    return node(Head.TUPLE, *sides(chain))


@_phrase
def left_of(relation: Expr) -> Expr:
    subjects = [subject for part in conjuncts(relation) for subject in subjects_of(part)]
    if subjects:
        return listing(subjects)
    require(has_head(relation, Head.CHAIN))
    return sides(relation)[0]


@_phrase
def continued(left: Expr, chain: Expr) -> Expr:
    return starting_with(left, chain)


@_phrase
def joined(first: Expr, chain: Expr) -> Expr:
    """One chain from two, where the second starts at the end of the first."""
    require(has_head(first, Head.CHAIN) and has_head(chain, Head.CHAIN))
    return node(Head.CHAIN, *args_of(first), *args_of(starting_with(sides(first)[-1], chain)))


@_phrase
def first_side(chain: Expr) -> Expr:
    require(has_head(chain, Head.CHAIN))
    return sides(chain)[0]


@_phrase
def shared(*parts: Expr) -> Expr:
    """ "a, b ∈ ℤ": the last part is a relation, which holds of the terms before it too."""
    *terms, chain = parts
    require(has_head(chain, Head.CHAIN))
    subject = listing([*terms, sides(chain)[0]])
    return conjunction(starting_with(thing, chain) for thing in members(subject))


@_phrase
def or_values(chain: Expr, *values: Expr) -> Expr:
    """ "x = 0 or 1". A modulus after the last value covers them all."""
    require(has_head(chain, Head.CHAIN) and len(args_of(chain)) == 1)
    link = args_of(chain)[0]
    left, right, *modulus = args_of(link)
    options = [option for value in (right, *values) for option in members(value)]
    if has_head(options[-1], Head.MODULO) and word_of(link) in "≡=":
        options[-1], *modulus = args_of(options[-1])
    relation = "≡" if modulus and word_of(link) == "=" else word_of(link)
    require(relation not in "≠∉∤≢")
    return one_of(*(related(left, relation, option, *modulus) for option in options))


@_phrase
def modulo(statement: Expr, modulus: Expr) -> Expr:
    def congruent(part: Expr) -> Expr:
        if has_head(part, Head.LINK) and word_of(part) in "≡=" and len(args_of(part)) == 2:
            return Node(Head.LINK, (*args_of(part), modulus), "≡", part.span)
        return part

    changed = rewritten(statement, congruent)
    require(changed != statement)
    return changed


# Noun phrases


@_phrase
def kind(*predicates: Expr) -> Expr:
    """Adjectives and a noun. A plain "number" is an integer if it is odd, and otherwise real."""
    parts = conjuncts(conjunction(predicates))
    words = {word_of(inner) for part in parts for inner in walk(part)}
    rest = [part for part in parts if not is_said(part, "#number", "#thing")]
    if "#number" in words and words.isdisjoint(_TYPE_WORDS):
        rest.insert(0, said("real" if words.isdisjoint(_INTEGER_WORDS) else "integer", HOLE))
    return conjunction(rest)


@_phrase
def some_of(determiner: Expr, count: Expr, predicate: Expr) -> Expr:
    """ "two odd numbers": that many things, under letters that are chosen later."""
    assert isinstance(count, Number)
    names = [Name(f"#{predicate.span.start}.{n}", predicate.span) for n in range(int(count.value))]
    condition = fill(listing(names), predicate)
    return listing(said(word_of(determiner), name, condition) for name in names)


@_phrase
def combined(operation: Expr, things: Expr) -> Expr:
    """ "the sum of a, b and c". `operation` is a node of the wanted head."""
    assert isinstance(operation, Node)
    require(len(members(things)) > 1)
    return reduce(lambda a, b: node(operation.head, grouped(a), grouped(b)), members(things))


@_phrase
def grouped(term: Expr) -> Expr:
    return node(Head.GROUP, term, word="()") if has_head(term, Head.ADD, Head.SUBTRACT) else term


@_phrase
def shape(term: Expr) -> Expr:
    """ "m × n", said of a matrix."""
    term = args_of(term)[0] if has_head(term, Head.GROUP) else term
    require(has_head(term, Head.CROSS))
    return said("matrix", HOLE, *args_of(term))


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
        head = {"#a": indefinite, "#any": Head.FOR_ALL}.get(word, Head.EXISTS)
        names = node(Head.TUPLE, *(args_of(marker)[0] for marker in group))
        condition = conjunction(rewritten(args_of(marker)[1], _unmarked) for marker in group)
        body = node(head, names, condition, body)
        body = node(Head.NOT, body) if word == "#no" else body
    return conjunction([*facts, body])


def _unmarked(part: Expr) -> Expr:
    return args_of(part)[0] if is_said(part, *_INDEFINITES, "#described") else part


# Quantifiers. A binder is a conjunction of conditions, with a `#named` marker for each letter.


def subjects_of(condition: Expr) -> list[Expr]:
    """The letters that a condition could introduce: x in "x ∈ A", "0 < x < 1" or "x is odd"."""
    candidates: list[Expr] = []
    if has_head(condition, Head.NOT):
        return subjects_of(args_of(condition)[0])
    if has_head(condition, Head.SAID, Head.MAPS):
        subject = 1 if is_said(condition, "divides") else 0
        candidates = list(args_of(condition)[subject : subject + 1])
    elif has_head(condition, Head.CHAIN):
        candidates = sides(condition)[:1]
        if all(word_of(link) in BOUNDS for link in args_of(condition)):
            between = len(args_of(condition)) > 1 or not is_letter(candidates[0])
            candidates = (sides(condition)[1:-1] or sides(condition)[1:]) if between else candidates
            candidates = candidates if _is_bound(condition) else []
    things = [thing for candidate in candidates for thing in members(candidate)]
    return [thing for thing in things if _is_nameable(thing)]


def _is_bound(chain: Expr) -> bool:
    first = sides(chain)[0]
    if any(has_head(side, Head.ELLIPSIS) for side in sides(chain)):
        return False
    return len(args_of(chain)) > 1 or is_letter(first) or not free_letters(first)


def _is_nameable(expr: Expr) -> bool:
    if has_head(expr, Head.TUPLE) and not word_of(expr):
        return is_letter(args_of(expr)[0])
    return is_letter(expr) or is_application(expr)


@_phrase
def named(*things: Expr) -> Expr:
    names = members(listing(things))
    require(len(set(names)) == len(names) and all(map(_is_nameable, names)))
    return conjunction(said("#named", name) for name in names)


@_phrase
def introduced(relation: Expr) -> Expr:
    """ "x ∈ A" as a binder."""
    parts = conjuncts(relation)
    names = [name for part in parts for name in subjects_of(part)]
    require(all(subjects_of(part) for part in parts) and not any(map(is_application, names)))
    return conjunction([named(*names), relation])


@_phrase
def described(binder: Expr, *predicates: Expr) -> Expr:
    """ "odd integers m, n > 0": the binder, with the predicates said of its letters."""
    names, condition = binding(binder)
    return conjunction([named(*names), fill(listing(names), *predicates), condition])


def binding(binder: Expr) -> tuple[list[Expr], Expr]:
    """The letters of a binder, and its condition."""
    parts = conjuncts(binder)
    names = [args_of(part)[0] for part in parts if is_said(part, "#named")]
    return names, conjunction(part for part in parts if not is_said(part, "#named", "#arbitrary"))


@_phrase
def for_all(binder: Expr, body: Expr) -> Expr:
    return _scoped(Head.FOR_ALL, binder, body)


@_phrase
def there_is(binder: Expr, body: Expr = BLANK) -> Expr:
    return _scoped(Head.EXISTS, binder, body)


@_phrase
def exactly_one(binder: Expr, body: Expr = BLANK) -> Expr:
    names, condition = binding(binder)
    return node(Head.EXISTS, node(Head.TUPLE, *names), condition, body, word="unique")


def _scoped(head: Head, binder: Expr, body: Expr) -> Expr:
    """The quantifier over the conjuncts that need it; the others stand beside it."""
    names, condition = binding(binder)
    parts = conjuncts(body)
    needed = [n for n, part in enumerate(parts) if mentions(part, names)] or range(len(parts))
    first, last = (needed[0], needed[-1] + 1) if parts else (0, 0)
    inner = node(head, node(Head.TUPLE, *names), condition, conjunction(parts[first:last]))
    if len(parts) > last - first:
        inner = replace(inner, span=conjunction(parts[first:last]).span)
    return conjunction([*parts[:first], inner, *parts[last:]])


@_phrase
def qualified(statement: Expr, *qualifiers: Expr) -> Expr:
    """A statement and the phrases after it: "for all i", "if x > 0", "where k is odd"."""
    for qualifier in qualifiers:
        (argument,) = args_of(qualifier)
        names, _ = binding(argument)
        # In "A for all i and y > 0", y is not a second bound letter.
        require(
            len(names) < 2
            or all(mentions(statement, [name]) for name in names[1:])
            or _in_use(argument)
        )
        match word_of(qualifier):
            case "#all":
                statement = for_all(argument, statement)
            case "#some":
                statement = there_is(argument, statement)
            case "#if":
                statement = implies(argument, statement)
            case word:
                statement = said(word, statement, argument)
    return statement


def _in_use(binder: Expr) -> bool:
    """Whether each letter of a binder is of the same kind as the first, or bound up with it."""
    (first, *others), condition = binding(binder)
    parts = conjuncts(condition)
    own = [part for part in parts if mentions(part, [first])]
    return all(
        substituted(part, other, first) in own or part in own
        for other in others
        for part in parts
        if mentions(part, [other])
    )


@_phrase
def implies(premise: Expr, conclusion: Expr) -> Expr:
    return _connected(Head.IMPLIES, premise, conclusion)


@_phrase
def equivalent(*statements: Expr) -> Expr:
    """A chain of "if and only if": one IFF for each link."""
    pairs = zip(statements, statements[1:], strict=False)
    links = [_connected(Head.IFF, left, right) for left, right in pairs]
    return links[0] if len(links) == 1 else said("#equivalences", *links)


def _connected(head: Head, left: Expr, right: Expr) -> Expr:
    """In "x > 1 ⇒ x² > 1 for all x", the quantifier covers both sides."""
    if has_head(right, Head.FOR_ALL):
        names, condition, body = args_of(right)
        if mentions(left, args_of(names)):
            return node(Head.FOR_ALL, names, condition, _connected(head, left, body))
    return node(head, left, right)


@_phrase
def bound(binder: Expr) -> Expr:
    return listing(binding(binder)[0])


@_phrase
def each_index(subject: Expr, statement: Expr) -> Expr:
    """ "each xᵢ is positive": the statement for all values of the subject's subscripts."""
    letters = dict.fromkeys(part for part in walk(subject) if isinstance(part, Name))
    indices = [letter for letter in letters if is_index(letter, subject)]
    require(indices)
    return for_all(named(*indices), statement)


@_phrase
def form_of(form: Expr, *qualifiers: Expr) -> Expr:
    if not qualifiers:
        return said("#form", HOLE, form)
    return qualified(related(HOLE, "=", form), *qualifiers)


@_phrase
def congruent_to(first: Expr, *others: Expr) -> Expr:
    require(has_head((first, *others)[-1], Head.MODULO))
    return or_values(related(HOLE, "≡", first), *others)


@_phrase
def sum_of(*terms: Expr) -> Expr:
    return reduce(lambda a, b: node(Head.ADD, a, b), terms)


@_phrase
def entry(matrix: Expr, *places: Expr) -> Expr:
    indices = args_of(places[0]) if has_head(places[0], Head.TUPLE) else places
    whole = matrix if isinstance(matrix, Name) else node(Head.GROUP, matrix, word="()")
    return node(Head.SUBSCRIPT, whole, *indices)


@_phrase
def all_ones(*entries: Expr) -> Expr:
    require(all(isinstance(value, Number) and value.value == 1 for value in entries))
    return Name("𝟏")


@_phrase
def closed_under(member: Expr, *results: Expr) -> Expr:
    """`member` is a predicate, and `results` are terms in s and t."""
    letters = [Name("s"), Name("t")]
    binder = conjunction([named(*letters), fill(listing(letters), member)])
    return for_all(binder, fill(listing(results), member))


@_phrase
def piecewise(equation: Expr, condition: Expr, otherwise: Expr) -> Expr:
    left, value = equation_sides(equation) or (BLANK, BLANK)
    if has_head(otherwise, Head.CHAIN):
        require(sides(otherwise)[0] == left)
        otherwise = sides(otherwise)[-1]
    return related(left, "=", node(Head.PIECEWISE, value, condition, otherwise, BLANK))
