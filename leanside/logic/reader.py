"""The one formula reader.

    "AxEy(Lxy v ~Px)"  ->  ∀x ∃y (L(x, y) ∨ ¬P(x))

It descends over characters, with no tokenizer, because what a letter is depends on where it stands:
`v` is "or" in `pvq`, a variable in `∀v P(v)` and part of a name in `Loves(a, b)`.
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from typing import TypeVar

from leanside.errors import InputError
from leanside.logic.formula import (
    CHAINS,
    FALSE,
    TRUE,
    Formula,
    Op,
    Symbol,
    atom,
    implies,
    negation,
    substitute,
    term,
)
from leanside.logic.spellings import standardise

MAX_LENGTH = 5_000
MAX_DEPTH = 60

LOOSEST_FIRST: tuple[Op, ...] = ("↔", "→", "⊕", "∨", "∧")
VARIABLE = re.compile(r"[u-z](?:_?\d)?'*")

_CLOSER = {"(": ")", "[": "]", "{": "}"}
_CONSTANTS = dict.fromkeys(("T", "1", "true", "True", "TRUE"), TRUE) | dict.fromkeys(
    ("F", "0", "false", "False", "FALSE"), FALSE
)
_WORD = re.compile(r"[^\W_]\w*'*")
_LETTER = r"(?:[A-Za-uw-z](?:_?\d+)?|[01]|True|False)"
_LETTERS_WITH_OR = re.compile(rf"({_LETTER})v(?:{_LETTER}v)*{_LETTER}?")
_COMPACT_WITH_OR = re.compile(r"([A-Z][a-uw-z]{1,3})v(?:[A-Z]\w*)?")
_COMPACT = re.compile(r"[A-Z][a-z]{1,4}")
_BOUND = re.compile(r"[u-z](?:_?\d+)?'*(?=[u-z]*(?![a-z]))|[a-z][a-z\d_]*'*|[^\W\d_]\d*(?!\w)")
_ANOTHER_BOUND = re.compile(r",?\s*([u-z](?:_?\d+)?'*)(?![a-t\d]|\s*(?:[=≠∧∨→↔⊕)]|$))")
_LETTER_QUANTIFIER = re.compile(r"[AE](?=[u-z]\d*\s*(?!V\s)(?:[(\[{¬∀∃A-Z]|[a-z]\s*[=≠]))")
_BRACKETED_QUANTIFIER = re.compile(r"\(\s*[∀∃]\s*[a-z]\d*\s*\)")

_Read = TypeVar("_Read")


class FormulaError(InputError):
    """A syntax error. Its message shows the text with a caret under `offset`."""

    def __init__(self, problem: str, text: str, offset: int) -> None:
        start = max(0, offset - 60)
        excerpt = re.sub(r"\s", " ", text[start : offset + 30])
        super().__init__(f"{problem}\n  {excerpt}\n  {' ' * (offset - start)}^")
        self.problem = problem
        self.offset = offset


def read_formula(text: str, known: Collection[Symbol] = ()) -> Formula:
    """Read first-order logic. The `known` symbols settle whether `Wet` is a letter or W(e, t)."""
    return _Reader(text, known, LOOSEST_FIRST, first_order=True).whole()


def read_proposition(text: str, precedence: tuple[Op, ...] = LOOSEST_FIRST) -> Formula:
    """Read propositional logic, where every word is a letter."""
    return _Reader(text, (), precedence, first_order=False).whole()


class _Reader:
    def __init__(
        self, text: str, known: Collection[Symbol], precedence: tuple[Op, ...], first_order: bool
    ) -> None:
        if len(text) > MAX_LENGTH:
            raise FormulaError(f"A formula may have {MAX_LENGTH:,} characters.", text, MAX_LENGTH)
        self.typed = unicodedata.normalize("NFC", text)
        self.text = standardise(self.typed).rstrip().removesuffix(".")
        self.known = known
        self.precedence = precedence
        self.first_order = first_order
        self.at = 0
        self.depth = 0
        self.bound: list[str] = []

    def whole(self) -> Formula:
        formula = self.formula()
        if self.peek() in _CLOSER.values():
            raise self.error("This bracket closes nothing.")
        if self.peek():
            raise self.error("A connective such as ∧, ∨ or → is needed here.")
        return formula

    def formula(self, level: int = 0) -> Formula:
        if level == len(self.precedence):
            return self.deeper(self.operand)
        op = self.precedence[level]
        parts = [self.formula(level + 1)]
        while self.take(op) or (op == "∨" and (self.take("v") or self.take("V"))):
            if op in CHAINS:
                parts.append(self.formula(level + 1))
            else:
                parts.append(self.deeper(lambda: self.formula(level)))
        return Formula(op, tuple(parts)) if len(parts) > 1 else parts[0]

    def operand(self) -> Formula:
        if self.take("¬"):
            return negation(self.deeper(self.operand))
        if self.take("⊤"):
            return TRUE
        if self.take("⊥"):
            return FALSE
        if self.first_order and (found := self.quantified() or self.equation()):
            return found
        if self.peek() in _CLOSER:
            return self.bracketed(self.formula)
        return self.atom()

    def quantified(self) -> Formula | None:
        bracketed = bool(_BRACKETED_QUANTIFIER.match(self.text, self.at)) and self.take("(")
        sign = self.peek()
        if sign not in ("∀", "∃") and not self.at_letter_quantifier():
            return None
        self.at += 1
        unique = sign == "∃" and self.typed.startswith("!", self.at) and self.take("¬")
        variables = [self.word(_BOUND, "A variable is needed after the quantifier.")]
        while not unique and (another := _ANOTHER_BOUND.match(self.text, self.at)):
            variables.append(another[1])
            self.at = another.end()
        if bracketed:
            self.take(")")
        self.bound += variables
        if len(self.bound) > MAX_DEPTH:
            raise self.too_deep()
        # After a dot, colon or comma the quantifier reaches as far as it can.
        wide = any(self.take(mark) for mark in ".:,")
        body = self.formula() if wide else self.deeper(self.operand)
        del self.bound[-len(variables) :]
        if unique:
            body = self.only(variables[0], body)
        for variable in reversed(variables):
            body = Formula("∀" if sign in "∀A" else "∃", (body,), variable)
        return body

    def at_letter_quantifier(self) -> bool:
        """Whether this is `Ax` or `Ex` for a quantifier, and not a predicate as in `Ex(a)`."""
        if not _LETTER_QUANTIFIER.match(self.text, self.at):
            return False
        return not self.terms_at(self.at + 2)

    def terms_at(self, offset: int) -> bool:
        """Whether a bracket that could hold terms or a formula holds terms."""
        start, self.at = self.at, offset
        terms = self.attempt(self.arguments)
        self.at = start
        return bool(terms) and not any(each.name[0].isupper() for each in terms or ())

    def only(self, variable: str, body: Formula) -> Formula:
        if len(str(body)) > MAX_LENGTH:
            raise self.too_deep()
        other = variable + "'" * (1 + str(body).count("'"))
        same = Formula("=", (term(other), term(variable)))
        unique = implies(substitute(body, {variable: term(other)}), same)
        return Formula("∧", (body, Formula("∀", (unique,), other)))

    def equation(self) -> Formula | None:
        start = self.at
        left = self.attempt(self.term)
        if left and self.take("="):
            return Formula("=", (left, self.term()))
        if left and self.take("≠"):
            return negation(Formula("=", (left, self.term())))
        self.at = start
        return None

    def atom(self) -> Formula:
        start = self.at
        word = self.word(_WORD, self.missing_formula())
        joined = _LETTERS_WITH_OR.fullmatch(word)
        if self.first_order:
            joined = joined or _COMPACT_WITH_OR.fullmatch(word)
            # In `qv(r ∧ q)` the bracket holds a formula; in `Gov(x)` it holds a term.
            ends_in_or = joined and word.endswith("v")
            if self.terms_at(self.at) if ends_in_or else self.peek() in _CLOSER:
                return atom(word, *self.arguments())
        if Symbol("atom", word, 0) in self.known:
            return atom(word)
        if joined and not (self.first_order and self.uses_bound_v(word)):
            word = joined[1]
            self.at = start + len(word)
        if word in _CONSTANTS and Symbol("atom", word, 0) not in self.known:
            return _CONSTANTS[word]
        if word[0].isdigit():
            self.at = start
            raise self.error("A number is not a formula.")
        if self.first_order and self.is_compact(word):
            return atom(word[0], *map(term, word[1:]))
        return atom(word)

    def uses_bound_v(self, word: str) -> bool:
        return "v" in self.bound and bool(_COMPACT.fullmatch(word))

    def is_compact(self, word: str) -> bool:
        """Whether `word` is a predicate and its terms, like `Lxy`, and not a word, like `Rain`."""
        if not _COMPACT.fullmatch(word):
            return False
        if len(word) <= 3 or Symbol("atom", word[0], len(word) - 1) in self.known:
            return True
        return any(letter in self.bound for letter in word[1:]) or set(word[1:]) <= set("abcdexyz")

    def term(self) -> Formula:
        name = self.word(_WORD, "A name or a variable is needed here.")
        return term(name, *self.deeper(self.arguments)) if self.peek() == "(" else term(name)

    def arguments(self) -> list[Formula]:
        def listed() -> list[Formula]:
            terms = [self.term()]
            while self.take(","):
                terms.append(self.term())
            return terms

        return self.bracketed(listed) if self.peek() in _CLOSER else []

    def bracketed(self, read: Callable[[], _Read]) -> _Read:
        start, closer = self.at, _CLOSER[self.peek()]
        self.at += 1
        inside = read()
        if self.take(closer):
            return inside
        if not self.peek():
            self.at = start
            raise self.error("This bracket is never closed.")
        if self.peek() in _CLOSER.values():
            raise self.error(f"This bracket does not match: {closer} is needed.")
        raise self.error(f"Something is missing here: perhaps a connective, or {closer}.")

    def missing_formula(self) -> str:
        found = self.peek()
        if not found:
            return "The formula stops too soon." if self.text.strip() else "The formula is empty."
        if found in "∀∃":
            return "Propositional logic has no quantifiers."
        return "A letter, a negation or an opening bracket is needed here."

    def peek(self) -> str:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.text[self.at : self.at + 1]

    def take(self, symbol: str) -> bool:
        found = self.peek() == symbol
        self.at += found
        return found

    def word(self, pattern: re.Pattern[str], problem: str) -> str:
        self.peek()
        found = pattern.match(self.text, self.at)
        if not found:
            raise self.error(problem)
        self.at = found.end()
        return found[0]

    def attempt(self, read: Callable[[], _Read]) -> _Read | None:
        start = self.at
        try:
            return read()
        except FormulaError:
            self.at = start
            return None

    def deeper(self, read: Callable[[], _Read]) -> _Read:
        if self.depth >= MAX_DEPTH:
            raise self.too_deep()
        self.depth += 1
        try:
            return read()
        finally:
            self.depth -= 1

    def too_deep(self) -> FormulaError:
        return self.error(f"A formula may nest {MAX_DEPTH} deep.")

    def error(self, problem: str) -> FormulaError:
        return FormulaError(problem, self.typed, self.at)
