r"""The student's own macros, replaced by what they stand for.

After `\newcommand{\sq}[1]{#1^2}`, `\sq{x}` is `{x}^2`. The tokens of a macro's body take the span
of its use, so that a step points at the line that the student wrote.
"""

from typing import NamedTuple

from leanside.errors import InputError
from leanside.notation.limits import MAX_CHARACTERS
from leanside.notation.scan.commands import DEFINITIONS
from leanside.notation.tokens import EDGE, Kind, Token


class _Macro(NamedTuple):
    arity: int
    body: list[Token]


def expand_macros(tokens: list[Token]) -> list[Token]:
    if not any(token.text in DEFINITIONS for token in tokens):
        return tokens
    macros: dict[str, _Macro] = {}
    pending, done, produced = tokens[::-1], [], 0
    while pending:
        token = pending.pop()
        if token.text in DEFINITIONS:
            name, macro = _definition(token, pending)
            macros[name] = macro
        elif token.kind is Kind.COMMAND and token.text in macros:
            expansion = _use(token, macros[token.text], pending)
            produced += len(expansion) + 1
            if produced > MAX_CHARACTERS:
                raise InputError(f"The macros expand past the limit of {MAX_CHARACTERS:,} signs.")
            pending += reversed(expansion)
        else:
            done.append(token)
    return done


def _definition(command: Token, pending: list[Token]) -> tuple[str, _Macro]:
    if pending and pending[-1].text == "*":
        pending.pop()
    name = next((t.text for t in _argument(pending) if t.text.startswith("\\")), "")
    arity = 0
    while pending and pending[-1].text != "{" and pending[-1].kind is not Kind.BREAK:
        token = pending.pop()
        if token.text.isdigit() and len(token.text) == 1:
            arity = int(token.text)
    body = _argument(pending)
    if command.text == r"\DeclareMathOperator":
        return name, _Macro(0, [command.read_as(Kind.COMMAND, r"\operatorname"), *body])
    return name, _Macro(arity, body[1:-1])


def _use(use: Token, macro: _Macro, pending: list[Token]) -> list[Token]:
    arguments = {str(number + 1): _argument(pending) for number in range(macro.arity)}
    for argument in arguments.values():
        use = use.through(argument[-1]) if argument else use
    expansion: list[Token] = []
    for previous, token in zip([EDGE, *macro.body], macro.body, strict=False):
        if previous.text == "#" and token.text in arguments and len(expansion) <= MAX_CHARACTERS:
            expansion[-1:] = arguments[token.text]
        else:
            expansion.append(token._replace(span=use.span))
    return [first._replace(space=use.space) for first in expansion[:1]] + expansion[1:]


def _argument(pending: list[Token]) -> list[Token]:
    """One token, or a group with its braces."""
    taken: list[Token] = []
    depth = 0
    while pending and (depth > 0 or not taken):
        taken.append(pending.pop())
        depth += {"{": 1, "}": -1}.get(taken[-1].text, 0)
    return taken
