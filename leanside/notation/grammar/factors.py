"""One factor of a product, and what its scripts, primes and accents mean."""

import unicodedata
from dataclasses import dataclass, replace

from leanside.notation.grammar.building import MalformedError, node, parts
from leanside.notation.tokens import Token
from leanside.proof.expr import Expr, Head, Name, Node, Number, has_head
from leanside.proof.span import Span

_NORM_ORDERS = {"1": "1", "2": "2", "∞": "inf", "F": "F", "f": "F", "fro": "F"}
_MOST_SCRIPTS = 5
_OVERLINE = "\u0304"


@dataclass(frozen=True, slots=True)
class Script:
    sign: str  # _ or ^, or a postfix such as ! or ', which has no value
    value: Expr | None
    span: Span


@dataclass(frozen=True, slots=True)
class Factor:
    base: Expr | Token  # a token is a function or a big operator that has no argument yet
    scripts: tuple[Script, ...] = ()
    glued: bool = False
    invisible: bool = False  # the base was in braces that only group

    def script(self, sign: str) -> Expr | None:
        return next((script.value for script in self.scripts if script.sign == sign), None)

    def value(self) -> Expr:
        if isinstance(self.base, Token):
            raise MalformedError(self.base.span, f"“{self.base.text}” is applied to nothing")
        if len(self.scripts) > _MOST_SCRIPTS:
            raise MalformedError(self.scripts[-1].span, "there are too many scripts in a row")
        expr = self.base
        for script in _in_order(self.scripts):
            expr = _apply(expr, script)
        return expr


def _in_order(scripts: tuple[Script, ...]) -> list[Script]:
    """`x^2_i` is `x_i^2`, and `2^2^n` is `2^(2^n)`."""
    ordered = sorted(scripts, key=lambda script: script.sign in ("^", "!"))
    if len(ordered) > 1 and ordered[-1].sign == ordered[-2].sign == "^":
        lower, upper = ordered[-2:]
        if isinstance(lower.value, Number) and upper.value and not _is_transpose(upper.value):
            tower = node(Head.POWER, [lower.value, upper.value])
            return [*ordered[:-2], Script("^", tower, lower.span.joined(upper.span))]
    return ordered


def _is_transpose(exponent: Expr) -> bool:
    return exponent in (Name("T"), Name("⊤"))


def _apply(base: Expr, script: Script) -> Expr:
    if script.value is None:
        return _postfix(base, script)
    if script.sign == "_":
        return _subscript(base, script.value, script.span)
    if _is_transpose(script.value):
        return node(Head.TRANSPOSE, [base], also=script.span)
    return node(Head.POWER, [base, script.value], also=script.span)


def _spelling(expr: Expr) -> str:
    if isinstance(expr, Node):
        return "".join(getattr(letter, "text", "?") for letter in parts(expr, Head.JUXTAPOSE))
    return expr.text if isinstance(expr, Name) else str(expr.value)


def _subscript(base: Expr, index: Expr, span: Span) -> Expr:
    if inside := parts(base, Head.NORM, "") or parts(base, Head.ABSOLUTE):
        if _spelling(index) not in _NORM_ORDERS:
            raise MalformedError(span, "the norms that can be read are 1, 2, ∞ and F")
        return node(Head.NORM, inside, _NORM_ORDERS[_spelling(index)], base.span.joined(span))
    if has_head(base, Head.INNER) and _spelling(index) == "F":
        return replace(base, span=base.span.joined(span))
    if isinstance(base, Name) and _spelling(index) in ("max", "min"):
        return Name(f"{base.text}_{_spelling(index)}", base.span.joined(span))
    return node(Head.SUBSCRIPT, [base, *(parts(index, Head.TUPLE) or [index])], also=span)


def _postfix(base: Expr, script: Script) -> Expr:
    sign, span = script.sign, base.span.joined(script.span)
    if sign == "!":
        return node(Head.FACTORIAL, [base], also=span)
    if sign == _OVERLINE and not (isinstance(base, Name) and base.text.islower()):
        return node(Head.COMPLEMENT, [base], also=span)
    if isinstance(base, Name):
        return Name(unicodedata.normalize("NFC", base.text + sign), span)
    if (indexed := parts(base, Head.SUBSCRIPT)) and isinstance(indexed[0], Name):
        return node(Head.SUBSCRIPT, [_postfix(indexed[0], script), *indexed[1:]], also=span)
    if sign == "'":
        readings = [node(head, [base], also=span) for head in (Head.TRANSPOSE, Head.COMPLEMENT)]
        return node(Head.EITHER, readings)
    raise MalformedError(script.span, "this mark can only go on a letter")
