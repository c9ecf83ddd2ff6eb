"""Notions that are said in words. Each topic has a table, from the word to what it means."""

from contextlib import suppress
from dataclasses import replace

from leanside.notation.notions import NOTIONS, build
from leanside.proof.expr import Expr, Head, Node
from leanside.proof.terms import (
    FALSE,
    INT,
    TRUE,
    Arrow,
    Matrix,
    Term,
    Type,
    Var,
    conjunction,
    substitute,
)
from leanside.scaffold.elaborate import matrix_words, number_words, set_words
from leanside.scaffold.elaborate.coercion import as_matrix, as_square, shape_of
from leanside.scaffold.elaborate.conditions import needs
from leanside.scaffold.elaborate.context import Context, Rule
from leanside.scaffold.elaborate.errors import ElaborationError, Unclear
from leanside.scaffold.elaborate.maps import applied
from leanside.scaffold.elaborate.plurals import distributed
from leanside.scaffold.elaborate.references import instance_of_claim
from leanside.scaffold.elaborate.vocabulary import PHRASES, PROPERTIES, phrase

__all__ = ["RULES", "matrix_words", "number_words", "set_words"]


def _said(ctx: Context, node: Node, _: Type | None) -> Term:
    match node.args:
        case (Node(Head.SAID, options, "whichever"), *others):
            return _first_that_fits(ctx, [replace(node, args=(it, *others)) for it in options])
    if node.word in PHRASES:
        return PHRASES[node.word](ctx, node)
    if node.word in PROPERTIES:
        arities, meaning = PROPERTIES[node.word]
        if len(node.args) in arities:
            return distributed(
                ctx, node.args, lambda row: meaning(ctx, node.span, *map(ctx.term, row))
            )
    elif (defined := ctx.env.lookup(node.word)) and len(node.args) == 1:
        predicate = ctx.env.values.get(defined, defined)
        return distributed(ctx, node.args, lambda row: _applied(ctx, predicate, row[0]))
    elif node.word in NOTIONS:
        return distributed(ctx, node.args, lambda row: build(node.word, *map(ctx.term, row)))
    words = node.word.strip("#").replace("_", " ")
    raise Unclear(f"LeanSide cannot tell what “{words}” means here; write a formula.", node.span)


def _first_that_fits(ctx: Context, statements: list[Node]) -> Term:
    """What is said of "it", of the likeliest thing that it can be said of."""
    for statement in statements:
        with suppress(ElaborationError):
            return ctx.statement(statement)
        ctx.guessed = True
    raise Unclear("It is not clear what “it” refers to.", statements[0].span)


@phrase("whichever")
def _likeliest(ctx: Context, node: Node) -> Term:
    ctx.guessed = True
    return ctx.term(node.args[0])


def _applied(ctx: Context, predicate: Term, subject: Expr) -> Term:
    """Say of a subject an adjective that a course defines, for matrices of any size."""
    assert isinstance(predicate.type, Arrow)
    term, wanted = ctx.term(subject), predicate.type.domain
    if isinstance(wanted, Matrix):
        fit = as_square if wanted.rows == wanted.columns else as_matrix
        shape = shape_of(term := fit(ctx, term, subject.span))
        pairs = ((wanted.rows, shape.rows), (wanted.columns, shape.columns))
        predicate = substitute(predicate, {v: size for v, size in pairs if isinstance(v, Var)})
    return applied(ctx, predicate, [ctx.quote(term, subject.span)], subject.span)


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
