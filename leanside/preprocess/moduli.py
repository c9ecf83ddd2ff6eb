"""Give each bare ≡ its modulus, which students write once for several congruences."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from leanside.preprocess.tokens import Token
from leanside.preprocess.trees import args_of, word_of
from leanside.proof.expr import Expr, Head, Node, has_head, rewritten, walk


def with_moduli(tokens: Sequence[Token]) -> list[Token]:
    """The modulus is the next one in the same sentence, or else the last one before."""
    stated = {at: modulus for at in range(len(tokens)) if (modulus := _modulus(tokens, at))}
    filled = list(tokens)
    for at, token in enumerate(tokens if stated else ()):
        if token.is_("congruent") or (token.expr and any(map(_is_bare, walk(token.expr)))):
            stop = next((n for n in range(at, len(tokens)) if tokens[n].is_(".")), len(tokens))
            ahead = next((n for n in stated if at <= n < stop), None)
            nearest = max((n for n in stated if n < at), default=min(stated))
            modulus = stated[nearest if ahead is None else ahead]
            if token.expr is None:  # the word stands for its modulus, as the class CONGRUENT
                filled[at] = replace(token, keys=token.keys | {"CONGRUENT"}, expr=modulus)
            else:
                filled[at] = replace(token, expr=rewritten(token.expr, partial(_filled, modulus)))
    return filled


def _modulus(tokens: Sequence[Token], at: int) -> Expr | None:
    expr = tokens[at].expr
    if expr is None:
        return None
    if at and tokens[at - 1].is_("mod") and tokens[at].is_("TERM"):
        return expr
    if has_head(expr, Head.MODULO):
        return args_of(expr)[1]
    links = (part for part in walk(expr) if has_head(part, Head.LINK))
    return next((args_of(link)[2] for link in links if len(args_of(link)) > 2), None)


def _is_bare(part: Expr) -> bool:
    if not has_head(part, Head.LINK) or word_of(part) not in ("≡", "≢"):
        return False
    return len(args_of(part)) == 2 and not has_head(args_of(part)[1], Head.MODULO)


def _filled(modulus: Expr, part: Expr) -> Expr:
    if isinstance(part, Node) and _is_bare(part):
        return replace(part, args=(*part.args, modulus))
    return part
