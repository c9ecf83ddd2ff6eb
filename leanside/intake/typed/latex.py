"""The parts of a whole LaTeX document that are not on its page, or only head it."""

import re
from collections.abc import Iterator

from leanside.notation.limits import error_at
from leanside.proof.span import Span

# A backslash escapes the next character, so `\%` starts no comment and `\\%` does.
_COMMENT = re.compile(r"\\begin\{comment\}.*?\\end\{comment\}|\\.|%[^\r\n]*", re.DOTALL)
_BEGIN, _END = re.compile(r"\\begin\s*\{document\}"), re.compile(r"\\end\s*\{document\}")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command|DeclareMathOperator|def)\*?\s*"
    r"\{?\s*(?P<name>\\[A-Za-z]+)\s*\}?\s*(?:\[\d\]|(?:#\d)*)\s*(?P<default>\[[^\]]*\]\s*)?(?=\{)"
)
_OTHER_FILE = re.compile(r"\\(?:input|include|includegraphics|includepdf)(?![A-Za-z])")
_LAYOUT = re.compile(
    r"\\(?:thispagestyle|setlength|setcounter|addtolength)(?:\s*\{[^{}]*\}){1,2}"
    r"|\\(?:maketitle|tableofcontents|hrule|hrulefill|vfill|pagebreak)(?![A-Za-z])"
)


def is_document(text: str) -> bool:
    return _BEGIN.search(text) is not None


def comments(text: str) -> Iterator[Span]:
    for match in _COMMENT.finditer(text):
        if match[0].startswith(("%", r"\begin")):
            yield Span(*match.span())


def wrapping(text: str) -> Iterator[Span]:
    """All but the body of a document whose comments are blanked already."""
    if begin := _BEGIN.search(text):
        end = _END.search(text, begin.end())
        stop = end.start() if end else len(text)
        if other := _OTHER_FILE.search(text, begin.end(), stop):
            raise error_at(text, other.start(), "other files cannot be included. Hand in the PDF.")
        yield Span(0, begin.end())
        yield from (Span(*match.span()) for match in _LAYOUT.finditer(text, begin.end(), stop))
        yield Span(stop, len(text))


def macros_in_use(text: str, body: str) -> list[Span]:
    """The definitions in the preamble that `body` needs. The formula reader expands them."""
    begin = _BEGIN.search(text)
    preamble = text[: begin.start()] if begin else ""
    defined = {match["name"]: match for match in _DEFINITION.finditer(preamble)}
    wanted, used = set(_COMMAND.findall(body)), []
    while wanted:
        if match := defined.pop(wanted.pop(), None):
            if match["default"]:
                raise error_at(text, match.start(), "a macro's optional argument cannot be read.")
            used.append(Span(match.start(), _group_end(preamble, match.end())))
            wanted.update(_COMMAND.findall(text[match.end() : used[-1].end]))
    return used


def _group_end(text: str, start: int) -> int:
    depth = 0
    for brace in re.compile(r"\\.|[{}]").finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return brace.end()
    raise error_at(text, start, "this { is never closed.")
