"""Quantifiers, for the grammar's meanings to call.

A binder is a conjunction of conditions, with a `#named` marker for each letter that it binds.
"""

from dataclasses import replace
from itertools import pairwise

from leanside.preprocess.clause import phrase, require
from leanside.preprocess.phrases import all_of, as_integer, combined, fill, one_of, suited
from leanside.preprocess.trees import (
    BOUNDS,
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
    listing,
    members,
    mentions,
    node,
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
    has_head,
    names_in,
    rewritten,
    substituted,
    walk,
)

_CONSTANTS = frozenset("ℕℤℚℝI")
_IT = (node(Head.REFERENCE, word="it"), said("#owner"))
_THEY = ("#they", "#both", "#one_of_them")


def subjects_of(condition: Expr) -> list[Expr]:
    """The letters that a condition could introduce: x in "x ∈ A", "0 < x < 1" or "x is odd"."""
    candidates: list[Expr] = []
    if has_head(condition, Head.NOT, Head.AND):
        return [name for part in args_of(condition) for name in subjects_of(part)]
    if is_said(condition, "#maximal"):  # "let xₖ be the largest entry" chooses k
        return []
    if has_head(condition, Head.OR):  # "r is 0, 1 or 2"
        first, *others = map(subjects_of, args_of(condition))
        return [name for name in first if all(name in other for other in others)]
    if has_head(condition, Head.EITHER):
        return subjects_of(args_of(condition)[0])
    if is_said(condition, "coprime", "distinct", "consecutive", "orthonormal"):
        return [thing for thing in args_of(condition) if _is_nameable(thing)]
    if has_head(condition, Head.SAID, Head.MAPS):
        candidates = list(args_of(condition)[:1])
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


@phrase
def named(*things: Expr) -> Expr:
    names = members(listing(things))
    require(len(set(names)) == len(names) and all(map(_is_nameable, names)))
    return conjunction(said("#named", name) for name in names)


@phrase
def introduced(relation: Expr) -> Expr:
    """ "x ∈ A" as a binder."""
    parts = conjuncts(relation)
    names = [name for part in parts for name in subjects_of(part)]
    require(all(subjects_of(part) for part in parts) and not any(map(is_application, names)))
    return conjunction([named(*names), relation])


@phrase
def described(binder: Expr, *predicates: Expr) -> Expr:
    """ "odd integers m, n > 0": the binder, with the predicates said of its letters."""
    names, condition = binding(binder)
    return conjunction([named(*names), fill(listing(names), *predicates), condition])


@phrase
def each_introduced(binder: Expr) -> Expr:
    """ "a symmetric matrix A" as a term: its letters, marked with what is said of them."""
    names, condition = binding(binder)
    return listing(said("#introduced", name, condition) for name in names)


def binding(binder: Expr) -> tuple[list[Expr], Expr]:
    """The letters of a binder, and its condition."""
    parts = conjuncts(binder)
    names = [args_of(part)[0] for part in parts if is_said(part, "#named")]
    return names, conjunction(part for part in parts if not is_said(part, "#named", "#arbitrary"))


@phrase
def for_all(binder: Expr, body: Expr) -> Expr:
    return _scoped(Head.FOR_ALL, binder, body)


@phrase
def there_is(binder: Expr, body: Expr = BLANK) -> Expr:
    if has_head(body, Head.FOR_ALL) and _is_said_of_all(binder, body):
        return node(Head.FOR_ALL, *args_of(body)[:2], there_is(binder, args_of(body)[2]))
    return _scoped(Head.EXISTS, binder, body)


def _is_said_of_all(binder: Expr, statement: Expr) -> bool:
    """In "every n is 2k or 2k + 1 for some k", the witness is named last and depends on n."""
    witnesses, (letters, _, body) = binding(binder)[0], args_of(statement)
    return (
        0 < letters.span.end <= body.span.end <= witnesses[0].span.start
        and letters.span.start <= body.span.start
    )


@phrase
def holds_for_all(statement: Expr, sort: Expr) -> Expr:
    """ "the claim holds for all values up to k", which are integers unless more is said."""
    letter = Name("#s")
    condition = rewritten(fill(letter, sort), as_integer)
    return for_all(conjunction([named(letter), condition]), said("holds_for", statement, letter))


@phrase
def exactly_one(binder: Expr, body: Expr = BLANK) -> Expr:
    names, condition = binding(binder)
    return node(Head.EXISTS, node(Head.TUPLE, *names), condition, body, word="unique")


def _scoped(head: Head, binder: Expr, body: Expr) -> Expr:
    """The quantifier over the conjuncts that need it; the others stand beside it."""
    names, condition = binding(binder)
    if head is Head.EXISTS and body == BLANK:
        own = {letter for name in names for letter in free_letters(name)} | _CONSTANTS
        told = [
            part
            for part in conjuncts(condition)
            if equation_sides(part) and not free_letters(part) <= own
        ]
        condition, body = (
            conjunction(p for p in conjuncts(condition) if p not in told),
            conjunction(told),
        )
    parts = conjuncts(body)
    needed = [n for n, part in enumerate(parts) if mentions(part, names)] or range(len(parts))
    first, last = (needed[0], needed[-1] + 1) if parts else (0, 0)
    inner = node(head, node(Head.TUPLE, *names), condition, conjunction(parts[first:last]))
    if len(parts) > last - first:
        inner = replace(inner, span=conjunction(parts[first:last]).span)
    return conjunction([*parts[:first], inner, *parts[last:]])


@phrase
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
                require(all(_may_be_witness(name, argument, statement) for name in names[1:]))
                statement = there_is(argument, statement)
            case "#eventually":
                start = Name("#start")
                late = conjunction([named(argument), related(argument, "≥", start)])
                threshold = conjunction([named(start), said("integer", start)])
                statement = there_is(threshold, for_all(late, statement))
            case "#if":
                statement = implies(argument, statement)
            case word:
                statement = said(word, statement, argument)
    return statement


def _may_be_witness(name: Expr, binder: Expr, statement: Expr) -> bool:
    """In "y = bx for some x ∈ A, and y ∉ B" or "…, and b ∣ c", a new claim starts at "and"."""
    if any(equation_sides(part)[:1] == (name,) for part in conjuncts(statement)):
        return False
    about = [part for part in conjuncts(binding(binder)[1]) if name in subjects_of(part)]
    return not about or word_of(next(iter(args_of(about[0])))) not in ("∣", "∤", "∉", "≡", "⊆")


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


@phrase
def implies(premise: Expr, conclusion: Expr) -> Expr:
    return _connected(Head.IMPLIES, premise, conclusion)


@phrase
def equivalent(*statements: Expr) -> Expr:
    """A chain of "if and only if": one IFF for each link."""
    pairs = pairwise(statements)
    links = [_connected(Head.IFF, left, right) for left, right in pairs]
    return links[0] if len(links) == 1 else said("#equivalences", *links)


def _connected(head: Head, left: Expr, right: Expr) -> Expr:
    """In "x > 1 ⇒ x² > 1 for all x", the quantifier covers both sides."""
    if has_head(left, Head.FOR_ALL) and (pointing := _about_indefinites(left, right)):
        names, condition, body = args_of(left)
        return node(Head.FOR_ALL, names, condition, _connected(head, body, pointing))
    if has_head(right, Head.FOR_ALL):
        names, condition, body = args_of(right)
        if mentions(left, args_of(names)):
            return node(Head.FOR_ALL, names, condition, _connected(head, left, body))
    if head is Head.IMPLIES and has_head(left, Head.EXISTS) and not word_of(left):
        names, condition, body = args_of(left)
        if mentions(right, args_of(names)) and body != BLANK:  # "if a = 2c for some c, then c > 0"
            return node(Head.FOR_ALL, names, condition, node(head, body, right))
    return node(head, left, right)


def _about_indefinites(general: Expr, later: Expr) -> Expr | None:
    """In "an integer is even iff its square is", the second half is about the same integer."""
    names = args_of(args_of(general)[0])
    if not all(letter_of(name).startswith("#") for name in names):
        return None
    if len(names) == 1:
        settled = rewritten(later, lambda part: names[0] if part in _IT else part)
    elif plural := next((p for p in walk(later) if is_said(p, *_THEY)), None):
        joined = one_of if is_said(plural, "#one_of_them") else all_of
        settled = conjunction(
            joined(*(substituted(part, plural, name) for name in names))
            for part in conjuncts(later)
        )
    else:
        settled = rewritten(
            later, lambda p: combined(*args_of(p), listing(names)) if is_said(p, "#their") else p
        )
    return settled if settled != later else None


@phrase
def bound(binder: Expr) -> Expr:
    return listing(binding(binder)[0])


def indices_of(term: Expr) -> list[Expr]:
    names = (part for part in dict.fromkeys(walk(term)) if isinstance(part, Name))
    indices: list[Expr] = [name for name in names if is_index(name, term)]
    require(indices)
    return indices


@phrase
def each_index(subject: Expr, statement: Expr) -> Expr:
    """ "each xᵢ is positive": the statement for all values of the subject's subscripts."""
    return for_all(named(*indices_of(subject)), statement)


@phrase
def some_index(subject: Expr, statement: Expr) -> Expr:
    return there_is(named(*indices_of(subject)), statement)


@phrase
def restricted(binder: Expr, *restrictions: Expr) -> Expr:
    """ "x such that …": each restriction is about the letters bound."""
    names, _ = binding(binder)
    require(all(mentions(part, names) for each in restrictions for part in conjuncts(each)))
    return conjunction([binder, *restrictions])


@phrase
def belonging(binder: Expr, *statements: Expr) -> Expr:
    """A list in which each item brings in a bound letter, or speaks only of bound letters."""
    names = binding(binder)[0] or [name for each in statements for name in subjects_of(each)]
    letters = {letter for name in names for letter in free_letters(name)} | _CONSTANTS
    seen = free_letters(statements[0])
    for statement in statements[1:]:
        used = free_letters(statement)
        bounded = (
            has_head(statement, Head.CHAIN)
            and not equation_sides(statement)
            and any(name in names for name in subjects_of(statement))
        )
        require(len(args_of(statement)) < 3 or not equation_sides(statement))
        require(used <= letters or (used & letters) - seen or bounded)
        seen |= used
    return conjunction(statements)


@phrase
def apart(*binders: Expr) -> Expr:
    """Several binders as one. In "for any x, x ∈ A", the second x is no binder."""
    names = [name for binder in binders for name in binding(binder)[0]]
    require(len(names) == len(set(names)))
    return conjunction(binders)


@phrase
def generic(binder: Expr, definition: Expr) -> Expr:
    """In "f is injective if f(a) = f(b) implies a = b", a and b are any elements."""
    others = sorted(free_letters(definition) - free_letters(binder) - _CONSTANTS)
    if not others or not has_head(definition, Head.IMPLIES):
        return definition
    return for_all(named(*map(Name, others)), definition)


@phrase
def defining(sort: Expr, attribute: Expr, definition: Expr) -> Expr:
    """ "a function is injective if f(a) = f(b) implies a = b": the definition names the thing."""
    applied = [Name(letter_of(part)) for part in walk(definition) if is_application(part)]
    letters = [
        Name(letter) for letter in names_in(definition) if letter in free_letters(definition)
    ]
    if is_said(sort, "function"):
        letters = applied
    elif is_said(sort, "matrix", "square_matrix", "set"):
        letters = [name for name in letters if letter_of(name).isupper()]
    require(letters and not any(has_head(part, Head.REFERENCE) for part in walk(definition)))
    binder = described(named(letters[0]), suited(sort, attribute))
    return for_all(binder, equivalent(fill(letters[0], attribute), generic(binder, definition)))


@phrase
def conditioned(binder: Expr) -> Expr:
    """A plain "for x" binds nothing: it is the "for" of "the formula for x"."""
    require(binding(binder)[1] != BLANK)
    return binder


@phrase
def only_about(binder: Expr, *statements: Expr) -> Expr:
    """ "for some p, q, q ≠ 0": conditions on nothing but the letters bound."""
    letters = {letter for name in binding(binder)[0] for letter in free_letters(name)}
    require(all(free_letters(statement) <= letters | _CONSTANTS for statement in statements))
    return conjunction(statements)


@phrase
def bounding(equation: Expr, bounds: Expr) -> Expr:
    """The "0 ≤ r < 3" of "n = 3q + r, 0 ≤ r < 3"."""
    links = [word_of(link) for link in args_of(bounds)]
    require(has_head(bounds, Head.CHAIN) and len(links) == 2 and set(links) <= BOUNDS)
    left, right = equation_sides(equation) or (BLANK, BLANK)
    letters = subjects_of(bounds)
    require(mentions(right, letters) and not mentions(left, letters))
    return bounds


@phrase
def each_using(witnesses: Expr, *statements: Expr) -> Expr:
    """ "b = am, c = an for some m, n": a list in which each item has a witness of its own."""
    (binder,) = args_of(witnesses)
    unused = {letter_of(name) for name in binding(binder)[0] or subjects_of(binder)}
    for statement in statements:
        require(unused & free_letters(statement))
        unused -= free_letters(statement)
    return conjunction(statements)
