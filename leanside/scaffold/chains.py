"""What a chain says about its two ends: from `a = b ≤ c < d`, that `a < d`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from leanside.proof.expr import Expr, Head, Node

_TRANSITIVE = frozenset({"=", "≤", "<", "≥", ">", "≡", "⊆", "⊇"})
_COMPOSED = {
    ("≤", "<"): "<",
    ("<", "≤"): "<",
    ("≥", ">"): ">",
    (">", "≥"): ">",
    ("∈", "⊆"): "∈",
}


def ends_joined(links: Sequence[Expr]) -> Expr | None:
    """The relation between the ends of consecutive links, if they imply one."""
    first, last = links[0], links[-1]
    nodes = [link for link in links if isinstance(link, Node)]
    if len(nodes) < len(links) or not isinstance(first, Node) or not isinstance(last, Node):
        return None
    if quantified := next((node for node in nodes if node.head is Head.FOR_ALL), None):
        inner = ends_joined([n.args[-1] if n.head is Head.FOR_ALL else n for n in nodes])
        return inner and replace(quantified, args=(*quantified.args[:-1], inner))
    if all(node.head is Head.IFF for node in nodes):
        return replace(first, args=(first.args[0], last.args[1]))
    if all(node.head is Head.CHAIN for node in nodes):
        inner = _relation([link for node in nodes for link in node.args if isinstance(link, Node)])
        return inner and replace(first, args=(inner,))
    return None


def _relation(links: list[Node]) -> Node | None:
    word = reduce(_compose, (link.word for link in links))
    moduli = {link.args[2:] for link in links if link.args[2:]}
    if not word or len(moduli) > 1:
        return None
    ends = (links[0].args[0], links[-1].args[1], *next(iter(moduli), ()))
    return Node(Head.LINK, ends, word, links[0].span.joined(links[-1].span))


def _compose(first: str, second: str) -> str:
    if "=" in (first, second):
        return second if first == "=" else first
    if first == second and first in _TRANSITIVE:
        return first
    return _COMPOSED.get((first, second), "")
