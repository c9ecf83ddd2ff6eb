"""Notions that are said in words. Each topic has a table, from the word to what it means."""

from leanside.notation.notions import NOTIONS, build
from leanside.proof.expr import Head, Node
from leanside.proof.terms import FALSE, INT, TRUE, Term, Type, conjunction
from leanside.scaffold.elaborate import matrix_words, number_words, set_words
from leanside.scaffold.elaborate.conditions import needs
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import Unclear
from leanside.scaffold.elaborate.plurals import distributed
from leanside.scaffold.elaborate.references import instance_of_claim
from leanside.scaffold.elaborate.vocabulary import PHRASES, PROPERTIES, phrase

__all__ = ["RULES", "matrix_words", "number_words", "set_words"]


def _said(ctx: Context, node: Node, _: Type | None) -> Term:
    if node.word in PHRASES:
        return PHRASES[node.word](ctx, node)
    if node.word in PROPERTIES:
        arities, meaning = PROPERTIES[node.word]
        if len(node.args) in arities:
            return distributed(
                ctx, node.args, lambda row: meaning(ctx, node.span, *map(ctx.term, row))
            )
    elif node.word in NOTIONS:  # one that a course has added
        return distributed(ctx, node.args, lambda row: build(node.word, *map(ctx.term, row)))
    words = node.word.strip("#").replace("_", " ")
    raise Unclear(f"LeanSide cannot tell what “{words}” means here; write a formula.", node.span)


@phrase("false")
def _false(_: Context, __: Node) -> Term:
    return FALSE


@phrase("arbitrary", "fixed")
def _arbitrary(ctx: Context, node: Node) -> Term:
    for subject in node.args:
        ctx.term(subject)
    return TRUE


@phrase("defined")
def _defined(ctx: Context, node: Node) -> Term:
    return conjunction(need.term for arg in node.args for need in needs(ctx.term(arg), ctx.env))


@phrase("anything")
def _anything(ctx: Context, node: Node) -> Term:
    """The word "integer" in "2·(integer)"."""
    var = ctx.new_variable("k", (node, node.span), lasting=True, type_=INT)
    ctx.owed.append((var, TRUE))
    return var


@phrase("holds_for")
def _holds_for(ctx: Context, node: Node) -> Term:
    statement, instance = node.args
    if isinstance(statement, Node) and statement.word in {"claim", "hypothesis", "previous"}:
        return distributed(ctx, [instance], lambda row: instance_of_claim(ctx, row[0], node.span))
    raise Unclear("It is not clear which statement is meant; write it out.", node.span)


RULES: dict[Head, Rule] = {Head.SAID: _said}
