"""Sets aside what stands around a proof: a name, a title, the problem copied out, a preamble.

    "Ann Lee\\nHomework 3\\nLet n = 2k."  ->  "       \\n          \\nLet n = 2k."

Characters are blanked and never removed, so spans still count the text that the student sees.
Only what is known to assert nothing goes. In doubt a line stays, and is checked like any other.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from leanside.errors import InputError
from leanside.intake.headings import is_heading, label_length
from leanside.intake.typed import latex
from leanside.notation.limits import check_length
from leanside.proof.span import Span

_UNSEEN = "\u200b"  # unlike a space, it leaves a comment's line from ending a paragraph
# A terminal's colour code, or a sign such as ≠ that was saved as two characters.
_ARTEFACT = re.compile(r"\x1b\[[0-9;]*m|(?P<negated>.\u0338)")
_MOST_LINES = 12
_ASKING = frozenset({"show", "prove"})


class ProofText(NamedTuple):
    text: str
    set_aside: tuple[Span, ...]  # the headings and the copied problem, which a reader would see


def proof_only(text: str, statement: str = "") -> ProofText:
    """`text`, at the same length, with only the proof of `statement` left in it."""
    check_length(text)
    macros: list[Span] = []
    source = text = _ARTEFACT.sub(_as_seen, text)
    if latex.is_document(text):
        source = _blank(text, latex.comments(text), _UNSEEN)
        text = _blank(source, latex.wrapping(source))
        macros = latex.macros_in_use(source, text)
        if _is_empty(text):
            raise InputError("The LaTeX document has nothing after \\begin{document}.")
    aside = list(_headings(text))
    if copy := _copied_problem(_restore(_blank(text, aside), source, macros), statement):
        aside.append(copy)
        aside += _headings(_blank(text, aside))
    if _is_empty(_blank(text, aside)):
        aside = []  # with no proof below them, they head nothing
    return ProofText(_restore(_blank(text, aside), source, macros), tuple(sorted(aside)))


def _as_seen(artefact: re.Match[str]) -> str:
    seen = unicodedata.normalize("NFC", artefact["negated"] or "")
    return seen.ljust(len(artefact[0]), _UNSEEN)


def _is_empty(text: str) -> bool:
    return not text.replace(_UNSEEN, "").strip()


def _blank(text: str, spans: Iterable[Span], filler: str = " ") -> str:
    characters = list(text)
    for span in spans:
        characters[span.start : span.end] = (c if c in "\r\n" else filler for c in span.of(text))
    return "".join(characters)


def _restore(text: str, source: str, spans: Iterable[Span]) -> str:
    for span in spans:
        text = text[: span.start] + span.of(source) + text[span.end :]
    return text


def _headings(text: str) -> Iterator[Span]:
    lines = re.finditer(r"[^\s\u200b][^\r\n]*", text)
    for _, line in zip(range(_MOST_LINES), lines, strict=False):
        written = line[0].rstrip(" \t" + _UNSEEN)
        if not is_heading(written):
            if length := label_length(written):
                yield Span(line.start(), line.start() + length)
            return
        yield Span(line.start(), line.start() + len(written))


def _copied_problem(text: str, statement: str) -> Span | None:
    """Where the text opens with the problem: the same words and formulas, however typed."""
    if not any(word in text.lower() for word in _ASKING) or not (wanted := _task(statement)):
        return None
    found = _content(text)
    same = 0
    while same < min(len(found), len(wanted)) and found[same].key == wanted[same].key:
        same += 1
    # Instructions after the task ("Do not use…") may be left out, but no sentence may be cut.
    asked = next(i for i, item in enumerate(wanted) if item.key in _ASKING)
    ends = [i for i in range(asked, same) if wanted[i].ends_sentence and found[i].ends_sentence]
    return _balanced(text, Span(found[0].span.start, found[ends[-1]].span.end)) if ends else None


class _Item(NamedTuple):
    key: str
    span: Span
    ends_sentence: bool = False


@lru_cache(maxsize=256)
def _task(statement: str) -> tuple[_Item, ...]:
    """Nothing, unless the statement asks for a proof: a copy of a bare claim would assert it."""
    items = _content(statement)
    return tuple(items) if any(item.key in _ASKING for item in items) else ()


def _content(text: str) -> list[_Item]:
    from leanside.notation.outline import outline_pieces
    from leanside.notation.pieces import Break, Label, Mark
    from leanside.notation.reader import read_pieces

    items: list[_Item] = []
    for piece in read_pieces(text):
        if isinstance(piece, Break | Label) or (isinstance(piece, Mark) and piece.text in ".,:;"):
            if items and isinstance(piece, Mark) and piece.text == ".":
                items[-1] = _Item(items[-1].key, items[-1].span.joined(piece.span), True)
            elif items and isinstance(piece, Break):
                items[-1] = items[-1]._replace(ends_sentence=True)
        else:
            key = outline_pieces([piece])
            items.append(_Item("show" if key in _ASKING else key, piece.span))
    return [*items[:-1], items[-1]._replace(ends_sentence=True)] if items else []


def _balanced(text: str, span: Span) -> Span | None:
    """The span with the delimiters of its first and last formula, if that leaves none open."""
    opening = re.match(r"(?:\$|[(\[]\\|\*)*", text[: span.start][::-1])
    closing = re.match(r"(?:\s*(?:\\[)\]]|\$+(?!\S))|\*+)*", text[span.end :])
    assert opening and closing
    span = Span(span.start - opening.end(), span.end + closing.end())
    inside = span.of(text)
    pairs = (("{", "}"), (r"\(", r"\)"), (r"\[", r"\]"), (r"\begin", r"\end"))
    closed = all(inside.count(left) == inside.count(right) for left, right in pairs)
    return span if closed and inside.count("$") % 2 == 0 else None
