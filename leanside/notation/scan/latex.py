r"""Obeys LaTeX and Markdown, so that only their meaning is left.

`$\frac12 \vec{x}$ \text{by}` becomes FRACTION (1) (2) LETTERS LETTERS. Afterwards no COMMAND is
left, each token knows its mode, and every argument lies in brackets. Text with no LaTeX in it goes
through here too: a keyboard `x_ij` needs its argument found just as much.
"""

from collections.abc import Callable

from leanside.notation.pieces import Gap
from leanside.notation.scan import commands, symbols
from leanside.notation.scan.cursor import Cursor
from leanside.notation.scan.lexer import EMPHASIS_END, EMPHASIS_START
from leanside.notation.tokens import (
    EDGE,
    GROUP,
    OPERAND_ENDS,
    Kind,
    Mode,
    Space,
    Token,
    at,
    grouped,
)

_SUBSPACES = {"N": "null", "R": "range"}  # as in 𝒩(A)
_INFIX = {"over": "frac", "choose": "binom"}
_INDEX_LETTERS = frozenset("ijkl")
_WHOLE_SCRIPTS = frozenset({"inf", "infty", "infinity", "oo", "max", "min", "top", "fro", "op"})


def obey(text: str, tokens: list[Token]) -> list[Token]:
    reader = _Reader(text, tokens)
    reader.read_until("")
    return reader.out


class _Reader(Cursor):
    def read_until(self, closer: str, opener: Token = EDGE) -> Token:
        """Read up to and including the closer, which is returned."""
        with self.nested(opener):
            while self.pending:
                token = self.take()
                if token.kind is Kind.COMMAND and token.text == closer:
                    return token
                if closer == "$$" and token.text == "$" == self.peek().text:
                    return self.take()
                if closer == "$" and token.kind is Kind.BREAK and token.text == Gap.PARAGRAPH:
                    break
                self._read(token)
        if closer in ("}", "$", "$$"):
            raise self.error(opener, f"this {closer.replace('}', '{')} is never closed.")
        return self.last

    def _read(self, token: Token) -> None:
        if token.kind is Kind.COMMAND:
            _HANDLERS.get(token.text, _Reader._sign)(self, token)
        elif token.kind is Kind.SCRIPT:
            self._script(token)
        elif token.kind is Kind.BREAK and self.region:
            self.widen(Space.SOME)
        else:
            self.emit(token)

    def _argument(self, mode: Mode | None = None) -> list[Token]:
        """Read a group or a single sign, and hand its tokens back instead of emitting them."""
        while self.pending and self.peek().kind is Kind.BREAK and self.region:
            self.take()
        start = len(self.out)
        if not self.pending or self.peek().text in ("$", "}", r"\]", r"\)", r"\end"):
            return []
        with self.in_mode(mode or self.maths_mode), self.nested(self.peek()):
            if self.peek().text == "{":
                self.read_until("}", self.take())
            else:
                self._read(self.take_characters(1))
        return self.withdraw(start)

    def _group(self, command: Token) -> None:
        self.enclose(GROUP, command, self._argument())

    def _sign(self, token: Token) -> None:
        name = token.text[1:]
        if token.text in symbols.SIGNS:
            self.emit(token.read_as(*symbols.SIGNS[token.text]))
        elif name in symbols.GREEK:
            self.emit(token.read_as(Kind.NAME, symbols.GREEK[name]))
        elif name == "arg" and self.peek().text in (r"\max", r"\min"):
            self.emit(token.read_as(Kind.FUNCTION, name + self.take().text[1:]))
        elif name.lower() in symbols.FUNCTIONS:
            self.emit(token.read_as(Kind.FUNCTION, symbols.FUNCTIONS[name.lower()]))
        elif not self.region and len(name) == 1 and at(self.out, len(self.out) - 1).text.isupper():
            self.emit(token.read_as(Kind.SET_OPERATOR, "∖"))  # A\B
            self.emit(token.read_as(Kind.NAME, name))
        else:
            self.emit(token.read_as(Kind.UNKNOWN))

    def _script(self, sign: Token) -> None:
        self.emit(sign)
        following = self.peek()
        if following.kind is Kind.LETTERS:
            run = self.take_characters(self._script_length(sign, following))
            self.enclose(GROUP, run, [run._replace(mode=self.maths_mode, region=self.region)])
        elif following.text == "{" or following.kind is Kind.COMMAND:
            self._group(following)

    def _script_length(self, sign: Token, run: Token) -> int:
        """How many of the letters after `_` or `^` belong to it: `P_ij`, `x_iy_i`, `x^Ty`."""
        letters = run.text.partition("'")[0]
        is_shape = len(letters) == 3 and letters[1] == "x" and letters.islower()
        if letters.lower() in _WHOLE_SCRIPTS or letters in symbols.GREEK or is_shape:
            return len(letters)
        if sign.text == "^":
            return 1
        after = self.peek(1)
        if after.text == "_" and after.glued:
            letters = letters[:-1]
        if self.region and not _INDEX_LETTERS.issuperset(letters):
            return 1
        same_case = (i for i, c in enumerate(letters) if c.isupper() != letters[0].isupper())
        return max(next(same_case, len(letters)), 1)

    def _brace(self, brace: Token) -> None:
        """Braces show a set in plain text, and are invisible in LaTeX."""
        start, previous = len(self.out), at(self.out, len(self.out) - 1)
        if self.peek().text in commands.FONT_SWITCHES:
            self.read_until("}", brace)
            self.end_emphasis(start)
            return
        self.read_until("}", brace)
        inside = self.withdraw(start)
        if previous.text in ("sqrt", "√") and previous.kind is not Kind.OPEN:
            self.enclose(GROUP, brace, inside)
        elif not self.region or previous.text == "∈":
            self.enclose("{", brace, inside)
        elif bar := next((i for i, t in enumerate(inside) if t.is_sign(*_INFIX)), 0):
            self.out += [
                brace.read_as(Kind.FRACTION, _INFIX[inside[bar].text]),
                *grouped(inside[:bar]),
            ]
            self.enclose(GROUP, inside[bar], inside[bar + 1 :])
        else:
            self.out += inside

    def _stray_brace(self, brace: Token) -> None:
        raise self.error(brace, "this } closes nothing.")

    def _dollar(self, dollar: Token) -> None:
        doubled = self.peek().text == "$" and self.peek().glued
        if doubled:
            self.take()
        with self.maths(dollar, Mode.DISPLAY if doubled else Mode.INLINE):
            self.read_until("$$" if doubled else "$", dollar)

    def _delimited(self, opener: Token) -> None:
        displayed = opener.text == r"\["
        with self.maths(opener, Mode.DISPLAY if displayed else Mode.INLINE):
            self.read_until(r"\]" if displayed else r"\)", opener)

    def _begin(self, begin: Token) -> None:
        name = self.raw_argument().rstrip("*")
        if name in commands.TAKES_COLUMNS:
            self.raw_argument()
        bracketed = at(self.out, len(self.out) - 1)
        if name == "array" and bracketed.kind is not Kind.OPEN:
            name = "aligned"
        if name in commands.MATRICES or name in commands.CASES:
            self._table(begin, name)
        elif name in commands.DISPLAYS:
            with self.maths(begin, Mode.DISPLAY):
                self.read_until(r"\end", begin)
                self.raw_argument()
        else:
            self.emit(begin.read_as(Kind.BREAK, Gap.PARAGRAPH))
            if name in commands.HEADED:
                self.emit(begin.read_as(Kind.WORD, name.capitalize()).through(self.last))
                self.emit(self.last.read_as(Kind.SEPARATOR, ":"))
            elif name in ("enumerate", "itemize"):
                self.raw_option()

    def _table(self, begin: Token, name: str) -> None:
        start = len(self.out)
        with self.in_mode(self.maths_mode, in_table=True):
            self.read_until(r"\end", begin)
        self.raw_argument()
        cells = self.withdraw(start)
        if name == "vmatrix":
            self.emit(begin.read_as(Kind.FUNCTION, "det"))
        self.enclose("cases" if name in commands.CASES else "matrix", begin, cells)

    def _end(self, end: Token) -> None:
        self.raw_argument()
        self.emit(end.read_as(Kind.BREAK, Gap.PARAGRAPH))

    def _ampersand(self, token: Token) -> None:
        if self.in_table:
            self.emit(token.read_as(Kind.SEPARATOR))
        elif self.region:
            self.widen(Space.WIDE)
        else:
            self.emit(token.read_as(Kind.MARK))

    def _line_end(self, token: Token) -> None:
        if self.peek().text == "[" and self.peek().glued and self.peek(2).kind is Kind.LETTERS:
            self.raw_option()
        if self.in_table:
            self.emit(token.read_as(Kind.SEPARATOR, "row"))
        else:
            self.flush_asides()
            self.emit(token.read_as(Kind.BREAK, Gap.LINE))
            if self.peek().kind is Kind.BREAK and self.peek().text == Gap.LINE and self.pending:
                self.take()

    def _item(self, item: Token) -> None:
        self.emit(item.read_as(Kind.BREAK, Gap.ITEM))
        if self.peek().text == "[":
            self.take()
            while self.pending and self.peek().text != "]":
                self._read(self.take())
            self.emit(self.take().read_as(Kind.BREAK, Gap.HEADING_END))

    def _sized(self, size: Token) -> None:
        """`\\left` and its kind, which say which way a bar or an angle faces."""
        if self.peek().text == ".":
            self.take()
            return
        left = size.text in commands.LEFT
        kind, sign = symbols.SIGNS.get(self.peek().text, (Kind.UNKNOWN, ""))
        if sign in ("|", "‖"):
            sign += "(" if left else ")"
        elif sign in ("<", ">"):
            kind, sign = (Kind.OPEN, "⟨") if left else (Kind.CLOSE, "⟩")
        if kind in (Kind.BAR, Kind.OPEN, Kind.CLOSE) and self.peek().text not in ("{", "}"):
            self.emit(size.read_as(kind, sign).through(self.take()))

    def _text(self, command: Token) -> None:
        self.skip_star()
        start = len(self.out)
        self.out += self._argument(Mode.PROSE)
        if command.text in commands.SECTIONS:
            self.emit(self.last.read_as(Kind.BREAK, Gap.HEADING_END))
        elif command.text in commands.EMPHASIS:
            self.end_emphasis(start)

    def _intertext(self, command: Token) -> None:
        self._line_end(command)
        self._text(command)
        self._line_end(self.last)

    def _decoration(self, command: Token) -> None:
        with self.in_mode(self.mode, in_table=command.text == r"\substack"):
            inside = self._argument()
        if command.text in commands.BOLD and [t.text for t in inside] == ["1"]:
            inside = [inside[0].read_as(Kind.NAME, "𝟏")]
        self.replay(command, [t.read_as(t.kind, ",") if t.is_sign("row") else t for t in inside])

    def _upright(self, command: Token) -> None:
        self.skip_star()
        inside = self._argument()
        name = "".join(token.text for token in inside)
        if name.lower() in symbols.BIG_OPERATORS:
            inside = [command.read_as(Kind.BIG, name.lower())]
        elif name.lower() in symbols.FUNCTIONS or (
            command.text == r"\operatorname" and name.isalpha() and name != "mod"
        ):
            inside = [command.read_as(Kind.FUNCTION, symbols.FUNCTIONS.get(name.lower(), name))]
        elif len(name) > 1:
            inside = [token._replace(mode=Mode.PROSE) for token in inside]
        self.replay(command, inside)

    def _alphabet(self, command: Token) -> None:
        inside = self._argument()
        space = _SUBSPACES.get("".join(token.text for token in inside))
        if space and command.text == r"\mathcal" and self.peek().text in ("(", r"\left"):
            self.replay(command, [inside[0].read_as(Kind.FUNCTION, space)])
            return
        table = {"P": "𝒫", "1": "𝟏"}
        if command.text not in (r"\mathcal", r"\mathscr"):
            table |= symbols.BLACKBOARD
        self.replay(
            command, [t.read_as(Kind.NAME, table[t.text]) if t.text in table else t for t in inside]
        )

    def _accent(self, command: Token) -> None:
        inside = self._argument()
        if len(inside) == 1 and len(inside[0].text) == 1:
            self.replay(command, inside)
        else:
            self.enclose(GROUP, command, inside)
        self.emit(self.last.read_as(Kind.POSTFIX, symbols.ACCENTS[command.text]))

    def _fraction(self, command: Token) -> None:
        self.emit(command.read_as(Kind.FRACTION, commands.FRACTIONS[command.text]))
        self._group(command)
        self._group(command)

    def _root(self, command: Token) -> None:
        if self.peek().text == "[" and self.raw_option() != "2":
            self.emit(command.read_as(Kind.UNKNOWN).through(self.last))
        self.emit(command.read_as(Kind.FUNCTION, "sqrt"))
        if self.peek().kind is Kind.NUMBER:
            self.enclose(GROUP, command, [self.take()])
        elif self.peek().text != "(":
            self._group(command)

    def _modulus(self, command: Token) -> None:
        mod = command.read_as(Kind.MOD, "mod")
        modulus = [self.take()] if self.peek().kind is Kind.NUMBER else self._argument()
        self.enclose("(", command, [mod, *modulus])

    def _bracketing(self, command: Token) -> None:
        self.skip_star()
        opening, closing = commands.BRACKETING[command.text]
        self.emit(command.read_as(*symbols.SIGNS[opening]))
        self.out += self._argument()
        if opening == "⟨" and self.peek().text == "{":
            self.emit(self.last.read_as(Kind.SEPARATOR, ","))
            self.out += self._argument()
        self.emit(self.last.read_as(*symbols.SIGNS[closing]))

    def _not(self, command: Token) -> None:
        _, sign = symbols.SIGNS.get(self.peek().text, (Kind.UNKNOWN, ""))
        if sign in symbols.NEGATED:
            self.emit(command.read_as(Kind.RELATION, symbols.NEGATED[sign]).through(self.take()))
        else:
            self.emit(command.read_as(Kind.UNKNOWN))

    def _label(self, command: Token) -> None:
        self.skip_star()
        first = self.peek(1)
        if command.text == r"\tag" and first.kind is Kind.LETTERS and len(first.text) > 1:
            self.set_aside(self._argument(Mode.PROSE))  # a reason, not a name
            return
        name = self.raw_argument().strip("()$ ")
        name = symbols.SIGNS.get(name, (Kind.LABEL, name))[1]
        label = command.read_as(Kind.LABEL, f"({name})").through(self.last)
        if self.region and command.text in (r"\tag", r"\label"):
            self.asides.append(label._replace(space=Space.SOME))
        else:
            self.emit(label)

    def _stacked(self, command: Token) -> None:
        r"""`\underset{i}{\max}` is a subscript; `\overset{IH}{=}` is a sign and an aside."""
        note, base = self._argument(), self._argument()
        self.replay(command, base)
        if base and base[-1].kind is Kind.BIG:
            self.emit(command.read_as(Kind.SCRIPT, "_" if command.text == r"\underset" else "^"))
            self.enclose(GROUP, command, note)
        else:
            self.set_aside([token._replace(mode=Mode.PROSE) for token in note])

    def _underbrace(self, command: Token) -> None:
        """The note under the brace claims something of what is above it, so it is kept."""
        inside = self._argument()
        self.enclose(GROUP, command, inside)
        if self.peek().kind is Kind.SCRIPT:
            self.take()
            note = self._argument()
            claims = bool(note) and note[0].kind is Kind.RELATION
            self.set_aside(inside + note if claims else note)

    def _tilde(self, tilde: Token) -> None:
        previous = at(self.out, len(self.out) - 1)
        spaces = self.region or (tilde.glued and previous.kind in OPERAND_ENDS | {Kind.LETTERS})
        if spaces or (tilde.glued and previous.text == "."):
            self.widen(Space.SOME)
        else:
            self.emit(tilde.read_as(Kind.UNKNOWN))

    def _backslash(self, token: Token) -> None:
        if self.region or token.glued:
            self.widen(Space.SOME)
        else:
            self.emit(token.read_as(Kind.SET_OPERATOR, "∖"))

    def _ignored_with_argument(self, command: Token) -> None:
        self.skip_star()
        self.raw_option()
        self.raw_argument()
        if command.text == r"\hspace":
            self.widen(Space.WIDE)


_Handler = Callable[[_Reader, Token], object]
_HANDLED: list[tuple[frozenset[str] | set[str], _Handler]] = [
    (commands.IGNORED | commands.FONT_SWITCHES | {r"\]", r"\)"}, lambda reader, _: None),
    (commands.IGNORED_WITH_ARGUMENT | {r"\hspace", r"\textcolor"}, _Reader._ignored_with_argument),
    (commands.THIN_SPACES, lambda reader, _: reader.widen(Space.SOME)),
    (commands.WIDE_SPACES, lambda reader, _: reader.widen(Space.WIDE)),
    (commands.LINE_ENDS, _Reader._line_end),
    (commands.LEFT | commands.RIGHT, _Reader._sized),
    (commands.TEXT | commands.EMPHASIS | commands.SECTIONS, _Reader._text),
    (commands.DECORATIONS, _Reader._decoration),
    (commands.UPRIGHT, _Reader._upright),
    (commands.ALPHABETS, _Reader._alphabet),
    (commands.LABELS, _Reader._label),
    (set(commands.FRACTIONS), _Reader._fraction),
    (set(commands.BRACKETING), _Reader._bracketing),
    (set(symbols.ACCENTS), _Reader._accent),
    ({"{"}, _Reader._brace),
    ({"}"}, _Reader._stray_brace),
    ({"$"}, _Reader._dollar),
    ({"&"}, _Reader._ampersand),
    ({"~"}, _Reader._tilde),
    ({"\\ "}, _Reader._backslash),
    ({r"\[", r"\("}, _Reader._delimited),
    ({r"\begin"}, _Reader._begin),
    ({r"\end"}, _Reader._end),
    ({r"\item"}, _Reader._item),
    ({r"\par"}, lambda reader, par: reader.emit(par.read_as(Kind.BREAK, Gap.PARAGRAPH))),
    ({r"\intertext", r"\shortintertext"}, _Reader._intertext),
    ({r"\sqrt"}, _Reader._root),
    ({r"\pmod"}, _Reader._modulus),
    ({r"\not"}, _Reader._not),
    ({r"\underset", r"\overset", r"\stackrel"}, _Reader._stacked),
    ({r"\underbrace", r"\overbrace"}, _Reader._underbrace),
    ({EMPHASIS_START}, lambda reader, _: reader.start_emphasis()),
    ({EMPHASIS_END}, lambda reader, _: reader.end_emphasis(reader.emphasis_start)),
]
_HANDLERS = {command: handler for names, handler in _HANDLED for command in names}
