"""Small ways to build and take apart expressions."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import TypeGuard

from leanside.proof.expr import BLANK, Expr, Head, Name, Node, Number, has_head, names_in, walk
from leanside.proof.span import NOWHERE, Span

QUANTIFIERS = (Head.FOR_ALL, Head.EXISTS)
BOUNDS = frozenset({"<", "≤", ">", "≥"})


def node(head: Head, *args: Expr, word: str = "") -> Node:
    """A node that spans its arguments."""
    spans = [arg.span for arg in args if arg.span != NOWHERE]
    return Node(head, args, word, reduce(Span.joined, spans) if spans else NOWHERE)


def said(word: str, *args: Expr) -> Node:
    return node(Head.SAID, *args, word=word)


def related(left: Expr, relation: str, *rest: Expr) -> Node:
    return node(Head.CHAIN, node(Head.LINK, left, *rest, word=relation))


def is_said(expr: Expr | None, *words: str) -> bool:
    return isinstance(expr, Node) and expr.head is Head.SAID and expr.word in words


def args_of(expr: Expr) -> tuple[Expr, ...]:
    return expr.args if isinstance(expr, Node) else ()


def word_of(expr: Expr) -> str:
    return expr.word if isinstance(expr, Node) else ""


def is_node(expr: object) -> TypeGuard[Expr]:
    return isinstance(expr, Name | Number | Node)


def conjuncts(expr: Expr | None) -> list[Expr]:
    if expr is None or expr == BLANK:
        return []
    if has_head(expr, Head.AND):
        return [part for arg in args_of(expr) for part in conjuncts(arg)]
    return [expr]


def conjunction(parts: Iterable[Expr]) -> Expr:
    """The parts joined by "and", without repeats; BLANK if there are none."""
    flat = list(dict.fromkeys(leaf for part in parts for leaf in conjuncts(part)))
    if len(flat) > 1:
        return node(Head.AND, *flat)
    return flat[0] if flat else BLANK


def members(expr: Expr) -> tuple[Expr, ...]:
    """The things that a plural subject lists. A list with dots in it is one thing."""
    listed = has_head(expr, Head.TUPLE) and not word_of(expr)
    return args_of(expr) if listed and not is_dotted(expr) else (expr,)


def is_dotted(expr: Expr) -> bool:
    """Whether it is a bare list such as x₁, …, xₙ."""
    listed = has_head(expr, Head.TUPLE) and not word_of(expr)
    return listed and any(has_head(arg, Head.ELLIPSIS) for arg in args_of(expr))


def listing(things: Iterable[Expr]) -> Expr:
    """One thing as it is, or several as a bare list."""
    flat = [member for thing in things for member in members(thing)]
    return flat[0] if len(flat) == 1 else node(Head.TUPLE, *flat)


def sides(chain: Expr) -> list[Expr]:
    links = args_of(chain)
    return [args_of(links[0])[0], *(args_of(link)[1] for link in links)]


def is_open_chain(expr: Expr | None) -> bool:
    """Whether it is a chain that lacks its left side, as in `= b`."""
    return expr is not None and has_head(expr, Head.CHAIN) and sides(expr)[0] == BLANK


def starting_with(left: Expr, chain: Expr) -> Node:
    """The chain with another left side."""
    first, *rest = args_of(chain)
    link = Node(Head.LINK, (left, *args_of(first)[1:]), word_of(first), first.span)
    return Node(Head.CHAIN, (link, *rest), span=chain.span)


def is_letter(expr: Expr) -> bool:
    """Whether it can be introduced by name: x, or x₁, or xᵢ."""
    if has_head(expr, Head.SUBSCRIPT):
        return isinstance(args_of(expr)[0], Name)
    return isinstance(expr, Name)


def is_application(expr: Expr) -> bool:
    """Whether it has the shape of f(x)."""
    match expr:
        case Node(Head.JUXTAPOSE, (function, Node(Head.GROUP | Head.TUPLE))):
            return is_letter(function)
    return False


def letter_of(expr: Expr) -> str:
    """What a name is known by: x for x, xᵢ and x(t), but x_1 for x₁."""
    match expr:
        case Name(text):
            return text
        case Node(Head.SUBSCRIPT, (Name(text), Number(index))):
            return f"{text}_{index}"
        case Node(Head.SUBSCRIPT | Head.JUXTAPOSE | Head.TUPLE, (first, *_)):
            return letter_of(first)
    return ""


def free_letters(expr: Expr | None) -> set[str]:
    if expr is None:
        return set()
    if has_head(expr, Head.TUPLE) and not word_of(expr) and len(members(expr)) == 1:
        return {name for arg in args_of(expr) for name in free_letters(arg)} | _stems(expr)
    inside = {letter for arg in args_of(expr) for letter in free_letters(arg)}
    if has_head(expr, *QUANTIFIERS):
        return inside - free_letters(args_of(expr)[0])
    if has_head(expr, Head.BIG) and args_of(expr):  # in a pointer to "the sum" it has no parts
        return inside - _indices(args_of(expr)[0])
    if has_head(expr, Head.SET_BUILDER):
        return inside - set(names_in(args_of(expr)[0])[:1])
    if has_head(expr, Head.SUBSCRIPT) and isinstance(args_of(expr)[-1], Number) and is_letter(expr):
        return {letter_of(expr)}
    return inside | {letter_of(expr)} if is_letter(expr) else inside


def _stems(dotted: Expr) -> set[str]:
    return set(names_in(dotted)[:1])


def _indices(below: Expr) -> set[str]:
    """The letters that a big operator binds, from what is written under it."""
    if has_head(below, Head.CHAIN):
        return set(names_in(sides(below)[len(args_of(below)) > 1]))
    return set(names_in(below)) or {"i", "j"}


def mentions(expr: Expr | None, names: Iterable[Expr]) -> bool:
    letters = free_letters(expr)
    return any(not letters.isdisjoint(_letters_in(name)) for name in names)


def _letters_in(name: Expr) -> Iterator[str]:
    yield letter_of(name)
    if has_head(name, Head.TUPLE):  # c₁, …, cₙ is mentioned as cᵢ too
        yield next((part.text for part in walk(name) if isinstance(part, Name)), "")


def equation_sides(expr: Expr) -> tuple[Expr, ...]:
    """The two ends of an equation; nothing if it is not one."""
    if has_head(expr, Head.CHAIN) and all(word_of(link) == "=" for link in args_of(expr)):
        return sides(expr)[0], sides(expr)[-1]
    return ()


def is_index(name: Expr, expr: Expr) -> bool:
    """Whether the letter appears in a subscript."""
    subscripts = (args_of(part)[1:] for part in walk(expr) if has_head(part, Head.SUBSCRIPT))
    return any(name in walk(index) for indices in subscripts for index in indices)
