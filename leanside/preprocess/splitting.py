"""Split a claim into its smallest parts: one for each conjunct, and for each link of a chain."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from leanside.preprocess.trees import (
    args_of,
    conjuncts,
    is_open_chain,
    is_said,
    mentions,
    sides,
    starting_with,
)
from leanside.proof.expr import Expr, Head, Node, has_head
from leanside.proof.span import NOWHERE, Span


class Part(NamedTuple):
    claim: Expr
    span: Span
    continues: bool = False


def parts_of(claim: Expr) -> Iterator[Part]:
    for conjunct in conjuncts(claim):
        if is_said(conjunct, "#equivalences"):
            yield from _linked(list(args_of(conjunct)), list(args_of(conjunct)))
        elif _is_plain_chain(conjunct):
            links = list(args_of(conjunct))
            yield from _linked([Node(Head.CHAIN, (link,), span=link.span) for link in links], links)
        elif has_head(conjunct, Head.FOR_ALL) and (
            _is_plain_chain(args_of(conjunct)[2]) or is_said(args_of(conjunct)[2], "#equivalences")
        ):
            parts = list(parts_of(args_of(conjunct)[2]))
            yield from (part._replace(claim=with_body(conjunct, part.claim)) for part in parts)
        elif has_head(conjunct, Head.EXISTS) and _is_plain_chain(args_of(conjunct)[2]):
            yield from _around_witness(conjunct)
        else:
            yield Part(conjunct, conjunct.span)


def with_body(quantified: Expr, body: Expr) -> Expr:
    assert isinstance(quantified, Node)
    return replace(quantified, args=(*quantified.args[:2], body))


def _is_plain_chain(expr: Expr) -> bool:
    """Whether it is a chain that has no dots for a side."""
    return has_head(expr, Head.CHAIN) and not any(has_head(s, Head.ELLIPSIS) for s in sides(expr))


def _linked(claims: list[Expr], links: list[Expr]) -> Iterator[Part]:
    """Each link but the first starts at its relation, where the link before it ends."""
    reached = None
    for claim, link in zip(claims, links, strict=True):
        end = args_of(link)[1].span.end if link is not links[-1] else link.span.end
        span = Span(link.span.start if reached is None else reached, end)
        yield Part(claim, span if span.start < span.end else NOWHERE, reached is not None)
        reached = end


def _around_witness(claim: Expr) -> Iterator[Part]:
    """In "a = b = 2m for some m", the first link stands by itself and the claim is a = 2m."""
    names, _, chain = args_of(claim)
    links = list(args_of(chain))
    first = next((n for n, link in enumerate(links) if mentions(link, args_of(names))), 0)
    if first == 0 or any(link.word != "=" for link in links if isinstance(link, Node)):
        yield Part(claim, claim.span)
        return
    yield from parts_of(Node(Head.CHAIN, tuple(links[:first])))
    rest = starting_with(sides(chain)[0], Node(Head.CHAIN, tuple(links[first:]), span=chain.span))
    start = args_of(links[first - 1])[1].span.end
    yield Part(with_body(claim, rest), Span(start, max(start, claim.span.end)))


def chain_in(claim: Expr) -> Expr | None:
    """The chain that a claim ends with, under its quantifiers."""
    if has_head(claim, Head.FOR_ALL, Head.EXISTS, Head.AND):
        return chain_in(args_of(claim)[-1])
    if is_said(claim, "#where", "#for", "#for_all", "#together") or has_head(claim, Head.EITHER):
        return chain_in(args_of(claim)[0])
    return claim if has_head(claim, Head.CHAIN) else None


def is_continuation(claim: Expr) -> bool:
    return is_open_chain(chain_in(next(iter(conjuncts(claim)), claim)))
