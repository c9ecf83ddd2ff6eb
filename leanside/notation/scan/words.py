"""Decides whether each run of letters is a word or mathematics.

In "so a = by for a fixed y", `so`, `for`, the second `a` and `fixed` become WORDs, and the rest
NAMEs of one letter each. Afterwards no LETTERS are left. The evidence is the run's neighbours and
which letters the text uses as variables; without evidence, a run is a word.
"""

from collections.abc import Iterator

from leanside.notation import english
from leanside.notation.scan import symbols
from leanside.notation.tokens import (
    ATOMS,
    OPERAND_ENDS,
    OPERAND_STARTS,
    OPERATORS,
    Kind,
    Mode,
    Space,
    Token,
    at,
)
from leanside.proof.span import Span

_VOWELS = frozenset("aeiouAEIOU")
_ORDINALS = ("th", "st", "nd", "rd")
_INFINITY = ("inf", "infty", "infinity", "oo")
_SIDES = {"lhs": "left", "rhs": "right"}
_UNBRACKETED_FUNCTIONS = frozenset({"sqrt", "tr", "det", "sin", "cos", "log", "ln", "lim"})
_LONGEST_PRODUCT = 4


def sort_letters(tokens: list[Token], declared: frozenset[str]) -> list[Token]:
    variables = _variables(tokens) | {name[:1] for name in declared}
    done: list[Token] = []
    for index, token in enumerate(tokens):
        if token.kind is Kind.LETTERS:
            done += _Run(done, tokens, index, variables).read()
        else:
            done.append(token)
    return done


def _variables(tokens: list[Token]) -> set[str]:
    """The letters that are plainly variables somewhere in the text."""
    found: set[str] = set()
    for index, token in enumerate(tokens):
        if token.kind not in (Kind.LETTERS, Kind.NAME) or len(token.text) > 2:
            continue
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        operand = before.kind in OPERATORS or after.kind in OPERATORS or after.kind is Kind.SCRIPT
        if token.text in ("a", "A", "I"):
            plain = operand or token.mode is not Mode.PROSE or after.kind is Kind.SEPARATOR
        else:
            plain = len(token.text) == 1 or (
                operand and token.text.lower() not in english.SHORT_WORDS
            )
        if plain:
            found.update(token.text)
    return found


def _is_plainly_word(token: Token) -> bool:
    if token.kind is not Kind.LETTERS:
        return token.kind is Kind.WORD
    lower = token.text.lower()
    if token.text in symbols.GREEK or lower in _SIDES or lower in symbols.FUNCTIONS:
        return False
    long = len(lower) > 3 and not _VOWELS.isdisjoint(lower)
    return long or lower in english.SHORT_WORDS or not lower.isascii()


class _Run:
    """A run of letters, with the tokens before it already decided."""

    def __init__(self, done: list[Token], tokens: list[Token], index: int, variables: set[str]):
        self.token = tokens[index]
        self.text, self.lower = self.token.text, self.token.text.lower()
        self.before, self.before_that = at(done, len(done) - 1), at(done, len(done) - 2)
        self.after, self.after_that = at(tokens, index + 1), at(tokens, index + 2)
        self.third = at(tokens, index + 3)
        self.variables = variables

    def read(self) -> list[Token]:
        if self.text.endswith("'s") and self._is_plural_of_maths():
            return [*_names(self._part(0, -2)), self._part(-2).read_as(Kind.WORD)]
        if self._is_ordinal():
            return [*_names(self._part(0, -2)), self._part(-2).read_as(Kind.WORD)]
        if special := self._special():
            return [special]
        if not self.text.isascii() or "'" in self.text or not self._is_maths():
            return [self.token.read_as(Kind.WORD)]
        if len(self.text) == 3 and self.text[1] == "x" and _is_shape(self.text):
            rows, cross, columns = _names(self.token)
            return [rows, cross.read_as(Kind.TIMES, "×"), columns]
        return list(self._split())

    def _part(self, start: int, end: int | None = None) -> Token:
        first, last, _ = slice(start, end).indices(len(self.text))
        return _slice(self.token, first, last)

    def _is_plural_of_maths(self) -> bool:
        stem = self.text[:-2]
        return len(stem) < 3 and stem.isascii() and stem.lower() not in english.SHORT_WORDS

    def _is_ordinal(self) -> bool:
        if self.token.mode is not Mode.PROSE:
            return False
        if self.text in _ORDINALS and self.token.glued and not self._operator_after():
            digits = self.before.kind is Kind.NUMBER and self.before_that.kind not in OPERATORS
            attached = self.before.kind in OPERAND_ENDS or self.before.text == "-"
            return digits or (attached and self.text == "th")
        return len(self.text) == 3 and self.text[0] in "ijklmnr" and self.text[1:] == "th"

    def _special(self) -> Token | None:
        """A run that spells one thing: a Greek letter, infinity, a side, a function."""
        if self.text in symbols.GREEK and not (self._is_greek_word() or self._is_product()):
            return self.token.read_as(Kind.NAME, symbols.GREEK[self.text])
        if self.lower in _INFINITY and self._is_infinity():
            return self.token.read_as(Kind.NAME, "∞")
        if self.lower == "top" and self.token.mode is not Mode.PROSE:
            return self.token.read_as(Kind.NAME, "⊤")
        if self.lower in ("emptyset", "nullset"):
            return self.token.read_as(Kind.NAME, "∅")
        if self.lower in symbols.BIG_OPERATORS and self._is_applied():
            return self.token.read_as(Kind.BIG, self.lower)
        if self.lower in symbols.FUNCTIONS and self._is_applied():
            return self.token.read_as(Kind.FUNCTION, symbols.FUNCTIONS[self.lower])
        return None

    def _is_product(self) -> bool:
        """Between dollars, μ would have its backslash: `$mu$` is m times u if there is an m."""
        in_latex = self.token.mode is not Mode.PROSE
        return in_latex and self.text in ("mu", "nu") and self.text[0] in self.variables

    def _is_greek_word(self) -> bool:
        """As in "an epsilon-delta proof"."""
        if self.before.text == "-" and self.before_that.is_word("epsilon", "eps"):
            return True
        hyphened = self.after.text == "-" and self.after.glued and self.after_that.is_word("delta")
        return hyphened and _is_plainly_word(self.third)

    def _is_infinity(self) -> bool:
        if self.lower == "inf" and (self.after.kind is Kind.SCRIPT or self.after.text in "({"):
            return False
        return self._operator_before() or self._glued_before() or self.token.mode is not Mode.PROSE

    def _is_applied(self) -> bool:
        after = self.after
        if self.before.text == "group" and after.text == "group":
            return False  # the subscript in λ_max
        if after.kind is Kind.SCRIPT or (after.glued and after.kind in OPERAND_STARTS):
            return True
        if self.token.mode is not Mode.PROSE:
            return True
        if not self._operand_at(after, self.after_that) or self.before.is_word("the", "a", "this"):
            return False
        if self.lower in _UNBRACKETED_FUNCTIONS or self._operator_before():
            return True
        indexed = after.kind is Kind.BAR or self.after_that.kind is Kind.SCRIPT
        return self.lower in symbols.BIG_OPERATORS and (indexed or after.text == "{")

    def _is_maths(self) -> bool:
        if self.token.mode is not Mode.PROSE:
            return not self._is_word_in_maths()
        if self.text in ("a", "A", "I"):
            return self._is_letter_not_word()
        if len(self.text) == 1:
            return True
        if self.lower in _SIDES or self.lower == "mod":
            return False
        if self.after.kind is Kind.SCRIPT and self.after.glued:
            return len(self.text) <= _LONGEST_PRODUCT or self._holds_a_name()
        if self._holds_a_name():
            return True
        if self.lower in english.SHORT_WORDS:
            return self._is_word_used_as_product()
        return self._is_unknown_run_a_product()

    def _is_word_in_maths(self) -> bool:
        """Words typed between dollars without `\\text`."""
        if self.lower in _SIDES or self.lower == "mod":
            return True
        if self.token.glued or self._holds_a_name() or not _is_plainly_word(self.token):
            return False
        return not (self._operator_before() or self._operator_after() or self._glued_after())

    def _holds_a_name(self) -> bool:
        """As in `lambdav`, `xsqrt(2)`: a spelled name with one variable stuck to it."""
        return any(
            (name in symbols.GREEK and len(name) > 4) or name == "sqrt"
            for letter, name in ((self.text[0], self.text[1:]), (self.text[-1], self.text[:-1]))
            if letter in self.variables and letter != "s"
        )

    def _split(self) -> Iterator[Token]:
        if not self._holds_a_name():
            yield from _names(self.token)
            return
        cut = 1 if self.text[1:] in symbols.GREEK or self.text[1:] == "sqrt" else -1
        for part in (self._part(0, cut), self._part(cut)):
            kind = Kind.FUNCTION if part.text == "sqrt" else Kind.NAME
            yield part.read_as(kind, symbols.GREEK.get(part.text))

    def _is_letter_not_word(self) -> bool:
        after, word = self.after, self.after.text.lower()
        if self._glued_before() or self._glued_after():
            return True
        if after.kind is Kind.BREAK and after.text == "line" and self.text == "a":
            return not self.before.is_word(*english.BEFORE_AN_ARTICLE)  # a hard-wrapped line
        if not _is_plainly_word(after) and word not in symbols.FUNCTIONS:
            return not self._is_article_before_maths()
        if word in symbols.FUNCTIONS and self.after_that.kind is Kind.OPEN:
            return True
        if self.text == "I":
            return self._operator_before() or word in english.AFTER_THE_MATRIX_I
        if word in ("first", "squared") and self.before.kind is not Kind.WORD:
            return not _is_plainly_word(self.after_that) or self._follows_letters(self.after_that)
        if word in english.AFTER_A_LETTER:
            return True
        if word.endswith("s") and not word.endswith(english.NOUN_ENDINGS):
            return True
        if word[0] in "aeio" and word not in ("one", "eigenvector", "integer", "int"):
            return True
        starts_sentence = self.before.kind in (Kind.BREAK, Kind.MARK, Kind.LABEL, Kind.SEPARATOR)
        if self.text == "A" and not ((starts_sentence and self.before.text != ",") or self._item()):
            return True
        if self._operator_before():
            return self.before.kind is not Kind.RELATION
        return word in english.PROPERTIES and self._property_ends_phrase()

    def _follows_letters(self, word: Token) -> bool:
        return word.text in english.AFTER_A_LETTER or word.text in english.SINGULAR_VERBS

    def _item(self) -> bool:
        return self.before.text == "(" and self.after.text.lower() not in english.PROPERTIES

    def _property_ends_phrase(self) -> bool:
        """As in "with a positive and b odd", but not "is a prime." or "a positive integer"."""
        if self.before.is_word("is", "be", "not", "also", "of", "by", "as", "times", "plus", "but"):
            return False
        following = self.after_that
        if not _is_plainly_word(following):
            return following.kind not in (Kind.LETTERS, Kind.NAME) and (
                self.text == "A" or not _is_plainly_word(self.third) or following.text != ","
            )
        return following.is_word("and", "or", "with", "implies", "means", "gives", "so", "we")

    def _is_article_before_maths(self) -> bool:
        """As in "there is a k such that" and "a 2x2 matrix"."""
        if self.text != "a" or self.after.kind not in (Kind.LETTERS, Kind.NAME, Kind.NUMBER):
            return False
        if self.after.region != self.token.region or self.after.kind is Kind.NUMBER:
            return True
        return self.before.is_word(*english.BEFORE_AN_ARTICLE) and (
            _is_plainly_word(self.after_that)
            or self.after_that.is_sign("∈", ">", "≥", "_")
            or (self.after_that.is_sign("-") and _is_plainly_word(self.third))
        )

    def _is_word_used_as_product(self) -> bool:
        """As in `c = by`, `(as)t` and `2an`."""
        if len(self.text) > 3 or self.lower in english.NEVER_PRODUCTS:
            return self._glued_before() and self._glued_after() and self._letters_in_use()
        if not self._letters_in_use():
            ends = self.after.kind is not Kind.LETTERS or self.after.is_word("for", "and", "with")
            squeezed = self._operator_before() and self.before_that.kind in OPERAND_ENDS and ends
            placed = squeezed or self._is_bracketed_factor()
            return placed and self.text.islower() and len(self.text) == 2
        if self._glued_before() or self._glued_after() or self._is_bracketed_factor():
            return True
        if self._operator_before() and self.before_that.kind in OPERAND_ENDS:
            continues = self.after.text.lower() not in english.AFTER_A_LETTER
            return not (_is_plainly_word(self.after) and continues)
        return self._operator_after() and (self.after.text != "-" or not self.after_that.glued)

    def _is_bracketed_factor(self) -> bool:
        following = self.after_that
        factor = following.glued and following.kind in (Kind.LETTERS, Kind.SCRIPT, Kind.OPEN)
        attached = factor or following.kind in OPERATORS or self.before.glued
        return self.before.text == "(" and self.after.text == ")" and attached

    def _is_unknown_run_a_product(self) -> bool:
        text, in_use = self.text, self._letters_in_use()
        beside_sign = self._operator_before() or self._operator_after()
        glued = self._glued_before() or self._glued_after()
        if len(text) > _LONGEST_PRODUCT or (len(text) == 4 and not _VOWELS.isdisjoint(text[1:])):
            return in_use and len(text) < 7 and (glued or (beside_sign and not self._among_words()))
        if len(text) == 3 and text[1] == "x" and _is_shape(text):
            return True
        if beside_sign or glued or self._is_bracketed_factor():
            return (
                in_use
                or len(text) == 2
                or (text.isupper() and glued)
                or _VOWELS.isdisjoint(text[1:])
            )
        if self.lower in english.WORD_OR_PRODUCT:
            clause = self._operand_at(self.after, self.after_that) or self.after.is_word(
                "of", "it", "its", "it's", "the", "we", "they", "all", "each", "both", "this"
            )
            return (in_use or self.before.kind is Kind.BAR) and text.islower() and not clause
        if text.isupper() and self.after.text == ":":
            return False
        if text.isupper() and len(text) < 4 and self.variables.issuperset(text.replace("A", "")):
            return True  # a lone A is not always seen to be a variable
        return in_use or (len(text) == 2 and not text.isupper() and not _VOWELS & set(text[1:]))

    def _among_words(self) -> bool:
        return self.before.kind is Kind.WORD or _is_plainly_word(self.after)

    def _letters_in_use(self) -> bool:
        return self.variables.issuperset(self.text)

    def _operand_at(self, token: Token, following: Token) -> bool:
        if token.kind is Kind.OPEN:
            return not _is_plainly_word(following) or following.text in symbols.BIG_OPERATORS
        if token.kind is Kind.LETTERS:
            article = token.text == "a" and _is_plainly_word(following)
            return not _is_plainly_word(token) and not article
        return token.kind in OPERAND_STARTS

    def _operator_before(self) -> bool:
        hyphen = self.before.text == "-" and self.before_that.kind in (Kind.WORD, Kind.BREAK)
        return self.before.kind in OPERATORS | {Kind.FUNCTION} and not hyphen

    def _operator_after(self) -> bool:
        if self.after.text == "-" and _is_plainly_word(self.after_that):
            return len(self.after_that.text) == 2 and not self.after.glued
        return self.after.kind in OPERATORS or (self.after.kind is Kind.BAR and self.after.glued)

    def _glued_before(self) -> bool:
        attached = self.before.kind in OPERAND_ENDS and self.before.kind is not Kind.DOTS
        return self.token.glued and attached and self.before.region == self.token.region

    def _glued_after(self) -> bool:
        attached = self.after.kind in ATOMS | {Kind.SCRIPT, Kind.FUNCTION, Kind.BAR, Kind.OPEN}
        same_region = self.after.region == self.token.region
        return self.after.glued and attached and self.after.kind is not Kind.DOTS and same_region


def _is_shape(text: str) -> bool:
    return text[0] in "mnrpkd" and text[2] in "mnrpkd"


def _slice(token: Token, first: int, last: int) -> Token:
    start, end = token.span
    if end - start >= len(token.text):  # not so for a run that came out of a macro
        end = end if last == len(token.text) else end - len(token.text) + last
        start = start if first == 0 else token.span.end - len(token.text) + first
    space = token.space if first == 0 else Space.NONE
    return token._replace(text=token.text[first:last], span=Span(start, end), space=space)


def _names(run: Token) -> list[Token]:
    return [_slice(run, i, i + 1).read_as(Kind.NAME) for i in range(len(run.text))]
