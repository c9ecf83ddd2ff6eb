"""Characters to tokens. This is the only module that applies regular expressions to a proof.

`x² <= 1` becomes LETTERS SCRIPT OPEN NUMBER CLOSE RELATION NUMBER. Afterwards every sign has one
spelling, and every token knows its span and the space before it. LaTeX is not yet obeyed.
"""

import re
import unicodedata
from collections.abc import Iterator

from leanside.notation.pieces import Gap
from leanside.notation.scan import symbols
from leanside.notation.tokens import Kind, Space, Token, grouped
from leanside.proof.span import Span

EMPHASIS_START, EMPHASIS_END = "<em>", "</em>"

_LETTER = "A-Za-zÀ-ÖÙ-öø-ɏЀ-ӿ"
# Inside a word: a combining accent, or LaTeX's. Hats, bars and dots belong to formulas.
_ACCENT = r"""(?:[\u0300\u0301\u0308\u030b\u030c\u0327]|\\['"`](?:[A-Za-z]|\{[A-Za-z]\}))"""
_LATEX_ACCENT = re.compile(r"""\\(['"`])\{?([A-Za-z])\}?""")
_COMBINING = {"'": "\u0301", '"': "\u0308", "`": "\u0300"}
_LONG_SIGNS = sorted(
    (sign for sign in symbols.SIGNS if len(sign) > 1 and not sign[0].isalpha()),
    key=len,
    reverse=True,
)
_LONG_SIGN = "|".join(
    re.escape(sign) for sign in _LONG_SIGNS if sign[0] not in "\\|‖" and sign not in ("/\\", "!|")
)
_BEFORE_A_SET = r"\\(?=\{[^{}\\$]{1,40}\})"  # the backslash of Z\{0}, typed without LaTeX
_TOKEN = re.compile(
    rf"""(?P<newline>(?:\r\n?|[\n\u2028\u2029\f])(?:[^\S\r\n]*(?:\r\n?|\n))*)
    |(?P<space>[^\S\r\n]+)
    |(?P<invisible>[\u200b-\u200f\u2060-\u2064\ufeff\ufe0f\u00ad\u20d7\u20d1]|`(?!`)|```)
    |(?P<dotted>(?i:i\.\ ?e|e\.g|s\.t|w\.l\.o\.g|q\.e\.d|i\.h|w\.t\.s|p\.s\.d|w\.r\.t|[lr]\.h\.s)
        (?![{_LETTER}])\.?)
    |(?P<slashed>(?i:w/o?)(?=\ [a-z$]))
    |(?P<ending>(?<=[.\ ])//(?=\s*\Z))
    |(?P<hyphen>(?<=[a-z]{{2}})--(?=[A-Za-z]{{2}}))
    |(?P<dash>(?<=\ )(?:--|<--?(?=\ [A-Za-z]{{2}})|//)(?=\ ))
    |(?P<sign>{_LONG_SIGN}|(?<![\w)])!\||(?<=\ )(?:/\\|\\/)(?=\ )|{_BEFORE_A_SET})
    |(?P<accented>(?=[{_LETTER}]{{0,30}}+{_ACCENT})(?:[{_LETTER}]|{_ACCENT}){{4,60}}+(?:['’]s)?)
    |(?P<command>\\[A-Za-z]+|\\[^\r\n]|[$&{{}}~])
    |(?P<number>[0-9]{{1,200}}(?:\.[0-9]{{1,200}})?|(?<=[\ (=])\.[0-9]{{1,200}})
    |(?P<letters>[{_LETTER}]+(?:['’](?:t|s|re|ve|ll|d|m)(?![{_LETTER}^_(]))?)
    |(?P<subscript>[{"".join(symbols.SUBSCRIPTS)}]+(?:,[{"".join(symbols.SUBSCRIPTS)}]+)*)
    |(?P<superscript>[{"".join(symbols.SUPERSCRIPTS)}]+)
    |(?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_SCRIPT_PART = re.compile(r"[0-9]{1,200}|.")
_LOOKS_LIKE_LATEX = re.compile(r"\\[A-Za-z]{2}")
# In `n % 2` and `50%` the sign starts no comment.
_COMMENT = re.compile(r"(?:(?<![^\n])%|(?<![0-9])%(?! ?(?:[0-9]|[a-z]\b)))[^\n]*")
_EMPHASIS = re.compile(
    r"(?<![^\s(\"“])(\*{1,3}|_{1,2})(?=[A-Za-z($])[^\n*]{1,200}?(?<=\S)(\1)(?![\w(*^])"
)
_HEADING = re.compile(r"^ {0,3}(#{1,6}) [^\n]*()$", re.MULTILINE)
_RULE = re.compile(r"^ {0,3}(?:-{3,}|={4,}|_{3,}|\*{3,}) *$", re.MULTILINE)
_WIDE_SPACES = frozenset("\t\u2003\u2001")


def lex(text: str) -> list[Token]:
    markup = _markup(text)
    has_comments = _LOOKS_LIKE_LATEX.search(text) is not None
    tokens: list[Token] = []
    position, space = 0, Space.SOME
    while position < len(text):
        if position in markup:
            end, command = markup.pop(position)
            if command:
                tokens.append(Token(Kind.COMMAND, command, Span(position, end), space))
            position = end
        elif has_comments and text[position] == "%" and (note := _COMMENT.match(text, position)):
            position = note.end()
        else:
            match = _TOKEN.match(text, position)
            assert match is not None
            position = match.end()
            if match.lastgroup == "space":
                wide = len(match[0]) > 2 or not _WIDE_SPACES.isdisjoint(match[0])
                space = Space.WIDE if wide else Space.SOME
            elif match.lastgroup != "invisible":
                first, *rest = _tokens(match)
                tokens += [first._replace(space=space), *rest]
                space = Space.SOME if match.lastgroup == "newline" else Space.NONE
    return tokens


def _markup(text: str) -> dict[int, tuple[int, str]]:
    """Where each piece of Markdown starts: its end, and the command that it stands for."""
    found = {rule.start(): (rule.end(), "") for rule in _RULE.finditer(text)}
    for match in (*_HEADING.finditer(text), *_EMPHASIS.finditer(text)):
        found[match.start(1)] = (match.end(1), EMPHASIS_START)
        found[match.start(2)] = (match.end(2), EMPHASIS_END)
    return found


def _tokens(match: re.Match[str]) -> list[Token]:
    text, span = match[0], Span(*match.span())
    match match.lastgroup:
        case "newline":
            lines = max(text.count("\n"), text.count("\r"))
            return [Token(Kind.BREAK, Gap.PARAGRAPH if lines > 1 else Gap.LINE, span)]
        case "dotted":
            return [Token(Kind.WORD, text.replace(" ", ""), span)]
        case "slashed":
            return [Token(Kind.WORD, "with" if len(text) == 2 else "without", span)]
        case "ending":
            return [Token(Kind.WORD, "qed", span)]
        case "hyphen":
            return [Token(Kind.PLUS, "-", span)]
        case "dash":
            return [Token(Kind.MARK, "—", span)]
        case "command":
            return [Token(Kind.COMMAND, text, span)]
        case "number":
            return [Token(Kind.NUMBER, text, span)]
        case "letters":
            return [Token(Kind.LETTERS, text.replace("’", "'"), span)]
        case "accented":
            combined = _LATEX_ACCENT.sub(lambda mark: mark[2] + _COMBINING[mark[1]], text)
            word = unicodedata.normalize("NFC", combined).replace("’", "'")
            return [Token(Kind.LETTERS, word, span)]
        case "subscript":
            return _script("_", "".join(symbols.SUBSCRIPTS.get(c, c) for c in text), span)
        case "superscript":
            return _script("^", "".join(symbols.SUPERSCRIPTS[c] for c in text), span)
    return list(_symbol(text, span))


def _script(sign: str, plain: str, span: Span) -> list[Token]:
    inside = []
    for part in _SCRIPT_PART.finditer(plain):
        where = Span(span.start + part.start(), span.start + part.end())
        kind = Kind.NUMBER if part[0].isdigit() else Kind.NAME
        inside.append(Token(*symbols.SIGNS.get(part[0], (kind, part[0])), where, Space.NONE))
    return [Token(Kind.SCRIPT, sign, span), *grouped(inside)]


def _symbol(text: str, span: Span) -> Iterator[Token]:
    plain = unicodedata.normalize("NFKC", text)
    numerator, slash, denominator = plain.partition("⁄")
    if text in symbols.SIGNS:
        yield Token(*symbols.SIGNS[text], span)
    elif text in symbols.ACCENTS:
        yield Token(Kind.POSTFIX, symbols.ACCENTS[text], span)
    elif slash and denominator:
        yield Token(Kind.FRACTION, "frac", span)
        yield from grouped([Token(Kind.NUMBER, numerator, span)])
        yield from grouped([Token(Kind.NUMBER, denominator, span)])
    elif plain in symbols.GREEK or text in symbols.GREEK:
        yield Token(Kind.NAME, symbols.GREEK.get(text) or symbols.GREEK[plain], span)
    elif plain.isascii() and plain.isdigit():
        yield Token(Kind.NUMBER, plain, span)
    elif plain.isascii() and plain.isalpha():
        yield Token(Kind.NAME if len(plain) == 1 else Kind.LETTERS, plain, span)
    elif unicodedata.category(text[0]) in ("Sm", "Mn"):
        yield Token(Kind.UNKNOWN, text, span)
    else:
        yield Token(Kind.WORD if text.isalpha() else Kind.MARK, text, span)
