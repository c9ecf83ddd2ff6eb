"""Parses the tokens of one formula with the grammar in `formula.lark`.

`0 < x <= 1` becomes a CHAIN of two LINKs. Every token is consumed, or `MalformedError` says where
reading stopped. Nothing is repaired.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

import lark
from lark.lexer import Lexer

from leanside.notation.grammar import reach
from leanside.notation.grammar.building import MalformedError, check_size, node, ungrouped
from leanside.notation.grammar.enclosed import enclosed
from leanside.notation.grammar.factors import Factor, Script
from leanside.notation.grammar.quantifiers import bracket_quantifiers, quantified
from leanside.notation.tokens import GROUP, Kind, Token, at, outermost
from leanside.proof.expr import BLANK, Expr, Head, Name, Node, Number

_TAKING_A_MODULUS = ("=", "==", "≡", "≢", "≠")
_MOST_NODES = 100_000
_MOST_NODES_IN_BRACKETS = 2_000

_TERMINALS = {
    "∧": "_AND",
    "∨": "_OR",
    "⇒": "_IMPLIES",
    "⇐": "_IMPLIED",
    "⇔": "_IFF",
    "∪": "UNION",
    "∖": "UNION",
    "∩": "INTERSECTION",
}
_SET_OPERATIONS = {"∪": Head.UNION, "∩": Head.INTERSECTION, "∖": Head.SET_MINUS}


def parse(tokens: Sequence[Token]) -> Expr:
    """One formula, from tokens whose bars are settled."""
    outer = [(index, token) for index, token in outermost(tokens) if token.is_sign(":", "→")]
    if [token.text for _, token in outer] == [":", "→"] and tokens[0].kind is Kind.NAME:
        (colon, _), (arrow, _) = outer
        if colon + 1 < arrow < len(tokens) - 1:
            sides = tokens[:colon], tokens[colon + 1 : arrow], tokens[arrow + 1 :]
            return node(Head.MAPS, [parse(side) for side in sides])
    parser = _parser().parse_interactive()
    try:
        for terminal in _terminals(bracket_quantifiers(_bracket_modulus(_of_a_term(tokens)))):
            parser.feed_token(terminal)
        expr: Expr = parser.feed_token(lark.Token("$END", ""))
    except lark.UnexpectedToken as error:
        raise _unexpected(error.token, tokens) from None
    check_size(expr, _MOST_NODES)
    return expr


def _of_a_term(tokens: Sequence[Token]) -> Sequence[Token]:
    """`1 (mod 4)`, with no relation, is `1 mod 4`: it ends a congruence begun in words."""
    at_mod = next((index for index, token in enumerate(tokens) if token.kind is Kind.MOD), 0)
    bracketed = at_mod > 1 and tokens[at_mod - 1].text == "(" and tokens[-1].text == ")"
    if not bracketed or any(token.kind is Kind.RELATION for token in tokens):
        return tokens
    return [*tokens[: at_mod - 1], *tokens[at_mod:-1]]


def _bracket_modulus(tokens: Sequence[Token]) -> list[Token]:
    """`a = b mod m` is `a = b (mod m)`, while in `a mod m = b mod m` it is an operation."""
    done: list[Token] = []
    related = congruent = operation = unclosed = False
    outer = {index for index, _ in outermost(tokens)}
    for index, token in enumerate(tokens):
        if unclosed and token.kind in (Kind.CONNECTIVE, Kind.RELATION):
            done.append(done[-1].read_as(Kind.CLOSE, ")"))
            unclosed = False
        if token.kind is Kind.CONNECTIVE:
            related = congruent = operation = False
        congruent |= token.is_sign("≡", "≢")
        related |= token.kind is Kind.RELATION
        if token.kind is Kind.MOD and index in outer:
            operation |= not related
            if (token.text == "mod" or congruent) and not (operation or unclosed):
                done.append(token.read_as(Kind.OPEN, "("))
                unclosed = True
        done.append(token)
    return [*done, done[-1].read_as(Kind.CLOSE, ")")] if unclosed else done


def _terminals(tokens: Sequence[Token]) -> Iterator[lark.Token]:
    for index, token in enumerate(tokens):
        terminal = token.kind.name
        if token.kind in (Kind.CONNECTIVE, Kind.SET_OPERATOR):
            terminal = _TERMINALS[token.text]
        elif token.kind in (Kind.FUNCTION, Kind.BIG):
            terminal = "OPERATOR"
        elif token.text == "(" and at(tokens, index + 1).kind is Kind.MOD:
            terminal = "_MOD_OPEN"
        elif token.kind is Kind.MOD and at(tokens, index - 1).text == "(":
            continue
        yield lark.Token(terminal, token)


def _unexpected(terminal: lark.Token, tokens: Sequence[Token]) -> MalformedError:
    if terminal.type == "$END":
        unclosed = sum((t.kind is Kind.OPEN) - (t.kind is Kind.CLOSE) for t in tokens) > 0
        reason = "a bracket is never closed" if unclosed else "the formula stops too early"
        return MalformedError(tokens[-1].span, reason)
    token: Token = terminal.value
    reasons = {
        Kind.UNKNOWN: f"“{token.text}” is not a sign that can be read",
        Kind.WORD: f"the word “{token.text}” is inside a formula",
        Kind.BAR: "this bar has no partner",
        Kind.CLOSE: "this bracket closes nothing, or comes too early",
    }
    return MalformedError(token.span, reasons.get(token.kind, "this sign is out of place"))


class _NoLexer(Lexer):
    """Tokens are fed to the parser one by one."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[lark.Token]:
        return iter(())


@cache
def _parser() -> lark.Lark:
    grammar = files(__package__).joinpath("formula.lark").read_text(encoding="utf-8")
    return lark.Lark(
        grammar, parser="lalr", lexer=_NoLexer, transformer=_Builder(), maybe_placeholders=False
    )


def _own(children: list[Any]) -> list[Any]:
    """The children of a rule, with our tokens in place of Lark's."""
    return [child.value if isinstance(child, lark.Token) else child for child in children]


@lark.v_args(wrapper=lambda method, _rule, children, _meta: method(*_own(children)))
class _Builder(lark.Transformer[lark.Token, Expr]):
    """One method for each rule of the grammar."""

    def iff(self, left: Expr, right: Expr) -> Expr:
        return node(Head.IFF, [left, right])

    def implies(self, premise: Expr, conclusion: Expr) -> Expr:
        return node(Head.IMPLIES, [premise, conclusion])

    def implied(self, conclusion: Expr, premise: Expr) -> Expr:
        return node(Head.IMPLIES, [premise, conclusion])

    def disjunction(self, *statements: Expr) -> Expr:
        return node(Head.OR, statements)

    def conjunction(self, *statements: Expr) -> Expr:
        return node(Head.AND, statements)

    def negated(self, sign: Token, statement: Expr) -> Expr:
        return node(Head.NOT, [statement], also=sign.span)

    def said(self, subject: Expr, notion: Token) -> Expr:
        return node(Head.SAID, [subject], notion.text.lower(), notion.span)

    def quantified(self, sign: Token, binder: Factor, body: Factor | None = None) -> Expr:
        return quantified(sign, binder.value(), body.value() if body else BLANK)

    def chain(self, *items: Expr | Token | list[Expr]) -> Expr:
        return _chain([BLANK, *items] if isinstance(items[0], Token) else items)

    def modulus(self, modulus: Expr, closing: Token) -> list[Expr]:
        return [replace(modulus, span=modulus.span.joined(closing.span))]

    def modulo(self, number: Expr, _sign: Token, modulus: Expr) -> Expr:
        return node(Head.MODULO, [number, modulus])

    def set_operation(self, left: Expr, sign: Token, right: Expr) -> Expr:
        return node(_SET_OPERATIONS[sign.text], [left, right])

    def sum(self, *items: Expr | Token) -> Expr:
        return reach.total(items)

    def product(self, *items: reach.Item) -> Expr:
        return reach.product(items)

    def factor(self, base: Factor | Token, *scripts: Script | Token) -> Factor:
        marks = (Script(s.text, None, s.span) if isinstance(s, Token) else s for s in scripts)
        if isinstance(base, Token):
            return Factor(base, tuple(marks), base.glued)
        return Factor(base.base, tuple(marks), base.glued, base.invisible)

    def script(self, sign: Token, *items: Token | Factor) -> Script:
        *signs, atom = items
        assert isinstance(atom, Factor)
        written = atom.value()
        value = written if atom.invisible else ungrouped(written)
        value = reach.total([*(s for s in signs if isinstance(s, Token)), value])
        return Script(sign.text, value, sign.span.joined(written.span))

    def leaf(self, token: Token) -> Factor:
        return Factor(_leaf(token), glued=token.glued)

    def fraction(self, sign: Token, upper: Factor, lower: Factor) -> Factor:
        sides = [ungrouped(upper.value()), ungrouped(lower.value())]
        span = sign.span.joined(lower.value().span)
        if sign.text == "binom":
            return Factor(node(Head.FUNCTION, sides, "binom", span), glued=sign.glued)
        return Factor(node(Head.DIVIDE, sides, also=span), glued=sign.glued)

    def bracketed(self, opening: Token, *rest: Expr | Token) -> Factor:
        *content, closing = rest
        assert isinstance(closing, Token)
        expr = enclosed(opening, content, closing)
        check_size(expr, _MOST_NODES_IN_BRACKETS)
        return Factor(expr, glued=opening.glued, invisible=opening.text == GROUP)


def _leaf(token: Token) -> Expr:
    if token.kind is Kind.NAME:
        return Name(token.text, token.span)
    if token.kind is Kind.NUMBER:
        return Number(Fraction(token.text), token.span)
    if token.kind is Kind.DOTS:
        return Node(Head.ELLIPSIS, span=token.span)
    if token.text == "integer":
        return node(Head.SAID, [node(Head.SAID, [], "integer", token.span)], "anything")
    return Node(Head.REFERENCE, word=token.text, span=token.span)


def _chain(items: Sequence[Expr | Token | list[Expr]]) -> Expr:
    """Sides, relations and moduli as written. A modulus serves the links before it."""
    left, relation = items[0], None
    assert not isinstance(left, Token | list)
    links: list[Node] = []
    served = 0
    for item in items[1:]:
        if isinstance(item, Token):
            relation = item
        elif isinstance(item, list):
            links[served:] = _with_modulus(links[served:], item[0])
            served = len(links)
        elif relation:
            span = relation.span.joined(item.span if links or left == BLANK else left.span)
            links.append(Node(Head.LINK, (left, item), relation.text, span.joined(item.span)))
            left = item
    return node(Head.CHAIN, [replace(link, word=_relation(link)) for link in links])


def _with_modulus(links: list[Node], modulus: Expr) -> list[Node]:
    """An "=" that comes before a ≡ is exact. Any other may be meant as a congruence."""
    if links[-1].word not in _TAKING_A_MODULUS:
        raise MalformedError(modulus.span, "a modulus goes with = or ≡")
    served = []
    for number, link in enumerate(links):
        exact = link.word == "=" and any(later.word == "≡" for later in links[number:])
        if link.word in _TAKING_A_MODULUS and not exact:
            span = link.span.joined(modulus.span) if link is links[-1] else link.span
            link = Node(Head.LINK, (*link.args, modulus), link.word, span)
        served.append(link)
    return served


def _relation(link: Node) -> str:
    if link.word == "==":
        return "≡" if len(link.args) == 3 else "="
    return link.word
