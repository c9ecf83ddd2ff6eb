"""The state of reading LaTeX: what is still to come, what has been put out, and in which mode."""

from collections.abc import Iterator
from contextlib import contextmanager

from leanside.errors import InputError
from leanside.notation.limits import MAX_NESTING, error_at, too_deep
from leanside.notation.pieces import Gap
from leanside.notation.tokens import EDGE, GROUP, Kind, Mode, Space, Token, at, span_of
from leanside.proof.span import Span

_CLOSERS = {"(": ")", "{": "}"}


class Cursor:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.pending = tokens[::-1]
        self.out: list[Token] = []
        self.last = EDGE
        self.mode = Mode.PROSE
        self.region = 0
        self.in_table = False
        self.asides: list[Token] = []  # tags and notes, which wait for the end of their row
        self.emphasis_start = 0
        self._space = Space.NONE  # the widest space passed since the last token put out
        self._depth = -1  # the text as a whole is not nested

    @property
    def maths_mode(self) -> Mode:
        return Mode.INLINE if self.mode is Mode.PROSE else self.mode

    def error(self, token: Token, problem: str) -> InputError:
        return error_at(self.text, token.span.start, problem)

    def peek(self, ahead: int = 0) -> Token:
        return at(self.pending, len(self.pending) - 1 - ahead)

    def take(self) -> Token:
        if self.pending:
            self.last = self.pending.pop()
            # Spaces typed inside `$…$` do not show, however many there are.
            self.widen(min(self.last.space, Space.SOME) if self.region else self.last.space)
        return self.last

    def take_characters(self, count: int) -> Token:
        """Take the next token, but leave for later all but the start of a run or a number."""
        token = self.take()
        splits = token.kind is Kind.LETTERS or (token.text.isdigit() and token.text.isascii())
        if splits and len(token.text) > count:
            start, end = token.span
            middle = min(start + count, end)
            rest = Token(token.kind, token.text[count:], Span(middle, end), Space.NONE)
            self.pending.append(rest)
            self.last = token._replace(text=token.text[:count], span=Span(start, middle))
        return self.last

    def skip_star(self) -> None:
        if self.peek().text == "*" and self.peek().glued:
            self.take()

    def raw_argument(self) -> str:
        """The text of the group that comes next, if one does."""
        return self._raw("{", "}")

    def raw_option(self) -> str:
        return self._raw("[", "]")

    def _raw(self, opening: str, closing: str) -> str:
        if self.peek().text != opening:
            return ""
        opener, depth, parts = self.take(), 1, list[str]()
        while self.pending:
            token = self.take()
            depth += (token.text == opening) - (token.text == closing)
            if depth == 0:
                return "".join(parts)
            parts.append(token.text)
        raise self.error(opener, f"this {opening} is never closed.")

    def widen(self, space: Space) -> None:
        self._space = max(self._space, space)

    def emit(self, token: Token) -> None:
        self.out.append(Token(*token[:3], self._space, self.mode, self.region))
        self._space = Space.NONE

    def withdraw(self, start: int) -> list[Token]:
        taken = self.out[start:]
        del self.out[start:]
        return taken

    def replay(self, command: Token, tokens: list[Token]) -> None:
        """Put out what a command left of its argument, so that the spans cover the command."""
        if tokens:
            tokens = [tokens[0].through(command), *tokens[1:]]
            tokens[-1] = tokens[-1].through(self.last)
            self.out += [token._replace(region=self.region) for token in tokens]

    def enclose(self, bracket: str, opener: Token, tokens: list[Token]) -> None:
        """Put the tokens out in brackets. The space before the first moves to the bracket."""
        after, self._space = self._space, tokens[0].space if tokens else self._space
        self.emit(opener.read_as(Kind.OPEN, bracket))
        self.out += tokens
        self.emit(self.last.read_as(Kind.CLOSE, _CLOSERS.get(bracket, bracket)))
        self._space = Space.NONE if bracket == GROUP else after

    def set_aside(self, note: list[Token]) -> None:
        if note:
            bracket = note[0]._replace(kind=Kind.MARK, span=span_of(note), space=Space.SOME)
            is_label = note[0].text == "(" and note[-1].text == ")"
            inside = [note[0]._replace(space=Space.SOME), *note[1:]]
            opening, closing = bracket._replace(text="("), bracket._replace(text=")")
            self.asides += inside if is_label else [opening, *inside, closing]

    def flush_asides(self) -> None:
        ends_sentence = bool(self.out) and self.out[-1].text in (".", ",")
        position = len(self.out) - ends_sentence
        self.out[position:position] = self.asides
        self.asides = []

    def start_emphasis(self) -> None:
        self.emphasis_start = len(self.out)

    def end_emphasis(self, start: int) -> None:
        """Emphasised words that open a line are a heading, unless their sentence runs on."""
        following = self.peek()
        runs_on = following.text[0].islower() or following.text in (".", ":", ",")
        ends = following.kind is Kind.BREAK or not runs_on
        opens_line = at(self.out, start - 1).kind is Kind.BREAK and len(self.out) > start
        if opens_line and (ends or self.out[-1].text in (".", ":")):
            self.emit(self.last.read_as(Kind.BREAK, Gap.HEADING_END))

    @contextmanager
    def nested(self, opener: Token) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise too_deep(self.text, opener.span.start)
        yield
        self._depth -= 1

    @contextmanager
    def in_mode(self, mode: Mode, in_table: bool | None = None) -> Iterator[None]:
        saved = self.mode, self.in_table
        self.mode, self.in_table = mode, self.in_table if in_table is None else in_table
        yield
        self.mode, self.in_table = saved

    @contextmanager
    def maths(self, opener: Token, mode: Mode) -> Iterator[None]:
        """Inside `$…$` or a display, which stands on lines of its own."""
        outer = self.region
        own_lines = mode is Mode.DISPLAY and not outer
        if own_lines:
            self.emit(opener.read_as(Kind.BREAK, Gap.LINE))
        self.region = opener.span.start + 1
        with self.in_mode(mode):
            yield
        self.region = outer
        if not outer:
            self.flush_asides()
        if own_lines:
            self.emit(self.last.read_as(Kind.BREAK, Gap.LINE))
