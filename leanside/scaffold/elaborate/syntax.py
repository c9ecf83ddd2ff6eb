"""Small questions about expressions as they were written."""

from fractions import Fraction

from leanside.proof.expr import Expr, Head, Name, Node, Number, has_head, names_in, walk

LIST = "list"  # the `word` of the BIG node that stands for x_1, …, x_n


def is_blank(expr: Expr) -> bool:
    return has_head(expr, Head.BLANK)


def is_list(expr: Expr) -> bool:
    return isinstance(expr, Node) and expr.head == Head.BIG and expr.word == LIST


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def ungrouped(expr: Expr) -> Expr:
    while isinstance(expr, Node) and expr.head == Head.GROUP:
        expr = expr.args[0]
    return expr


def items(expr: Expr) -> tuple[Expr, ...]:
    """The members of a bare list such as `a, b`; anything else is a list of one."""
    match expr:
        case Node(Head.TUPLE, members, ""):
            return tuple(item for member in members for item in items(member))
    return (expr,)


def links(expr: Expr) -> tuple[Node, ...]:
    parts = expr.args if isinstance(expr, Node) and expr.head == Head.CHAIN else (expr,)
    return tuple(part for part in parts if isinstance(part, Node) and part.head == Head.LINK)


def index_names(expr: Expr) -> list[str]:
    """The letters that occur in subscripts."""
    subscripts = (p for p in walk(expr) if isinstance(p, Node) and p.head == Head.SUBSCRIPT)
    found = (name for node in subscripts for index in node.args[1:] for name in names_in(index))
    return list(dict.fromkeys(found))


def stands_alone(letter: str, expr: Expr) -> bool:
    """Whether a letter occurs without a subscript."""
    bases = [p.args[0] for p in walk(expr) if isinstance(p, Node) and p.head == Head.SUBSCRIPT]
    return sum(part == Name(letter) for part in walk(expr)) > bases.count(Name(letter))


def said_words(expr: Expr) -> set[str]:
    return {part.word for part in walk(expr) if isinstance(part, Node)}


def numbered_letter(expr: Expr) -> str | None:
    """`v_1` as the name of a letter of its own."""
    match expr:
        case Node(Head.SUBSCRIPT, (Name(letter), Number(value))):
            return f"{letter}_{value}"
        case Node(Head.SUBSCRIPT, (Name(letter), Name(word))) if len(word) > 1 and word.isalpha():
            return f"{letter}_{word}"
    return None


def spelled(expr: Expr) -> str:
    """The name under which `x` or `v_1` is looked up; anything else has none."""
    return expr.text if isinstance(expr, Name) else numbered_letter(expr) or ""


def unused_letter(taken: set[str], preferred: str) -> str:
    letters = (letter + "'" * primes for primes in range(len(taken) + 1) for letter in preferred)
    return next(letter for letter in letters if letter not in taken)
