"""What a statement is about, which is what "it", "which" and "they" then stand for."""

from collections.abc import Sequence
from fractions import Fraction

from leanside.preprocess.clause import require
from leanside.preprocess.trees import (
    BOUNDS,
    QUANTIFIERS,
    args_of,
    conjuncts,
    equation_sides,
    is_letter,
    is_said,
    node,
    said,
    sides,
    word_of,
)
from leanside.proof.expr import BLANK, Expr, Head, Node, Number, has_head, walk

_PLURALS = ("eigenvalues", "terms", "other_terms", "cross_terms", "factors", "entries", "columns")


def core(statement: Expr) -> Expr:
    """The last thing that a statement says."""
    if has_head(statement, *QUANTIFIERS, Head.AND, Head.IMPLIES):
        return core(next(arg for arg in reversed(args_of(statement)) if arg != BLANK))
    return core(args_of(statement)[0]) if is_said(statement, "#where", "#for") else statement


def subject_of(statement: Expr) -> Expr | None:
    if has_head(statement, Head.NOT, Head.EITHER):
        return subject_of(args_of(statement)[0])
    if has_head(statement, Head.OR):
        subjects = {subject_of(core(option)) for option in args_of(statement)}
        return subjects.pop() if len(subjects) == 1 else None
    if has_head(statement, Head.CHAIN):
        return sides(statement)[word_of(args_of(statement)[0]) in "∣∤"]
    if has_head(statement, Head.SAID, Head.MAPS):
        return next(iter(args_of(statement)[is_said(statement, "divides") :]), None)
    return None if has_head(statement, Head.IFF, Head.REFERENCE) else statement


def nearest(statement: Expr) -> Expr | None:
    """The last side of a chain, by its first name if the chain has equated the two."""
    if not has_head(statement, Head.CHAIN):
        return subject_of(statement)
    links = list(args_of(statement))
    is_bound = word_of(links[-1]) in BOUNDS and args_of(links[-1])[1] == Number(Fraction(0))
    if word_of(links[-1]) == "∈" or is_bound:
        return args_of(links[-1])[0]
    side = args_of(links[-1])[1]
    while links and word_of(links[-1]) == "=":
        side = args_of(links.pop())[0]
    return side


def things_in(statements: Sequence[Expr]) -> list[Expr]:
    """The subjects of the last statements, or else the sides or factors of the very last."""
    last = core(statements[-1])
    if is_said(subject := subject_of(last), *_PLURALS) and subject:
        return [subject]
    if pair := pair_in(last):
        return pair
    if is_said(last, "equal", "coprime", "consecutive", "distinct", "orthogonal", "same_parity"):
        return list(args_of(last))
    parts = list(args_of(last)) if has_head(last, Head.OR) else conjuncts(statements[-1])
    if len(parts) == 1:
        is_equation = bool(equation_sides(last))
        recent = [part for statement in statements[-2:] for part in conjuncts(statement)]
        parts = [part for part in recent if bool(equation_sides(core(part))) == is_equation]
    things = list(dict.fromkeys(filter(None, (subject_of(core(part)) for part in parts))))
    divisors = [divisor_in(core(part)) for part in parts]
    if len(things) == 1 < len(parts) and all(divisors):  # "4 ∣ n and 6 ∣ n"
        return list(filter(None, divisors))
    letters = [thing for thing in things if is_letter(thing)]
    if len(letters) > 1 and all(set(letters_in(thing)) <= set(letters) for thing in things):
        return letters  # after "A and B are symmetric and AB = BA", they are A and B
    if len(things) < 2 and has_head(last, Head.CHAIN):
        end = sides(last)[-1]
        if isinstance(end, Number) and word_of(sides(last)[0]) == "sum":
            return [said("terms", sides(last)[0])]
        pieces = max(factors(end), summands(end), key=len)
        return pieces if len(pieces) > 1 else [sides(last)[0], end]
    require(len(things) > 1)
    return things


def divisor_in(statement: Expr) -> Expr | None:
    if has_head(statement, Head.CHAIN) and word_of(args_of(statement)[0]) == "∣":
        return sides(statement)[0]
    return args_of(statement)[0] if is_said(statement, "divides") else None


def pair_in(statement: Expr) -> list[Expr]:
    """The two things of "λ₁ ≠ λ₂", of "uᵀv = 0" and of "d = gcd(a, b)"."""
    ends = sides(statement) if has_head(statement, Head.CHAIN) else []
    if len(ends) == 2 and all(map(is_letter, ends)) and word_of(args_of(statement)[0]) != "∈":
        return ends
    for side in ends:
        match side:
            case Node(Head.FUNCTION, (first, second), "gcd") | Node(Head.INNER, (first, second)):
                return [first, second]
            case Node(Head.JUXTAPOSE, (Node(Head.TRANSPOSE, (first,)), second)) if first != second:
                return [first, second]
    return []


def point_in(statement: Expr) -> Expr | None:
    """The vector that a statement tests: the v of "‖v‖ = 1", "vᵀAv = λ" and "v is feasible"."""
    for part in walk(statement):
        match part:
            case Node(Head.NORM, (v,)) | Node(Head.SAID, (v,), "feasible" | "unit_vector"):
                return v
            case Node(Head.JUXTAPOSE, (Node(Head.TRANSPOSE, (v,)), *_, last)) if last == v:
                return v
    ends = equation_sides(statement)
    return ends[0] if ends and all(map(is_letter, ends)) else None


def summands(side: Expr) -> list[Expr]:
    """The terms of a sum that is written out in full; none if it has dots or a Σ."""
    if any(has_head(part, Head.BIG, Head.ELLIPSIS) for part in walk(side)):
        return []
    if has_head(side, Head.ADD, Head.SUBTRACT):
        first, last = args_of(side)
        return [*summands(first), last if has_head(side, Head.ADD) else node(Head.NEGATE, last)]
    return [side]


def factors(side: Expr) -> list[Expr]:
    if has_head(side, Head.MULTIPLY):
        return [factor for part in args_of(side) for factor in factors(part)]
    return list(args_of(side)) if has_head(side, Head.JUXTAPOSE) else [side]


def is_shaped(expr: Expr, shape: Expr) -> bool:
    """Whether it is "the trace" or "the square". The shape has a hole, or no arguments."""
    if not isinstance(expr, Node) or not isinstance(shape, Node) or expr.head is not shape.head:
        return False
    pairs = zip(shape.args, expr.args, strict=False)
    return shape.word in ("", expr.word) and all(a == b or is_said(a, "#hole") for a, b in pairs)


def letters_in(expr: Expr) -> list[Expr]:
    """Its letters, each with its subscript, from left to right."""
    return [expr] if is_letter(expr) else [it for part in args_of(expr) for it in letters_in(part)]


def normed_in(expr: Expr) -> list[Expr]:
    return [args_of(part)[0] for part in walk(expr) if has_head(part, Head.NORM)]


def sums_in(expr: Expr) -> list[Expr]:
    """The outermost Σs, from left to right."""
    if has_head(expr, Head.BIG) and word_of(expr) == "sum":
        return [expr]
    return [each for part in args_of(expr) for each in sums_in(part)]
