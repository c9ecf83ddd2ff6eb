"""Expressions and pieces as compact text that shows their structure, for tests and debugging."""

from collections.abc import Iterable

from leanside.notation.pieces import BadFormula, Break, Formula, Label, Mark, Piece, Word
from leanside.proof.expr import Expr, Head, Name, Number

_INFIX = {
    Head.ADD: " + ",
    Head.SUBTRACT: " - ",
    Head.MULTIPLY: " * ",
    Head.DIVIDE: " / ",
    Head.POWER: "^",
    Head.JUXTAPOSE: " ",
}


def outline(expr: Expr) -> str:
    """`2k + 1` is `((2 k) + 1)`: every node shows its brackets."""
    if isinstance(expr, Name):
        return expr.text
    if isinstance(expr, Number):
        return str(expr.value)
    args = [outline(arg) for arg in expr.args]
    match expr.head:
        case head if head in _INFIX:
            return f"({_INFIX[head].join(args)})"
        case Head.CHAIN:
            return "; ".join(args)
        case Head.LINK:
            return " mod ".join([f"{args[0]} {expr.word} {args[1]}", *args[2:]])
        case Head.SUBSCRIPT:
            return f"{args[0]}_{','.join(args[1:])}"
        case Head.BLANK | Head.ELLIPSIS:
            return "_" if expr.head is Head.BLANK else "…"
        case Head.FUNCTION | Head.BIG:
            return f"{expr.word}({', '.join(args)})"
    word = "" if expr.word == "()" else expr.word
    return f"{expr.head}{word and ':'}{word}({', '.join(args)})"


def outline_pieces(pieces: Iterable[Piece]) -> str:
    return " ".join(map(_outline_piece, pieces))


def _outline_piece(piece: Piece) -> str:
    match piece:
        case Word(text) | Mark(text):
            return text
        case Label(text):
            return f"#{text}"
        case Break(kind):
            return f"<{kind}>"
        case Formula(expr):
            return f"«{outline(expr)}»"
        case BadFormula(reason=reason):
            return f"«bad: {reason}»"
