"""Give each unit the stretch of text that is its own."""

import re
from collections.abc import Sequence

from leanside.preprocess.splitting import Part
from leanside.proof.expr import Head, has_head, walk
from leanside.proof.span import NOWHERE, Span

_FILLER = re.compile(
    r"(?:[\s&,}]|\\\\|\\[ ,;!]|\$+(?=\s)|\\[)\]]|\$+,|(?:and|but|while|where|with)\b)*"
)
_OPENER = re.compile(r"(?:\$+|\\[(\[]|\\text\w*\{|\\emph\{) ?\Z")
_CLOSER = re.compile(r" ?(?:\$+|\\[)\]])|\}")
_LONGEST_OPENER = 10


def within(span: Span, whole: Span) -> Span:
    start, end = max(span.start, whole.start), min(span.end, whole.end)
    return Span(start, end) if span != NOWHERE and start < end else whole


def shared_out(parts: Sequence[Part], whole: Span, text: str) -> list[Span]:
    """Each part's own words. Parts that share theirs, as in "a and b are odd", share a span."""
    runs: list[tuple[Span, int]] = []
    for part in parts:
        span, count = within(part.span, whole) if part.continues else _hull(part, whole), 1
        while runs and runs[-1][0].end > span.start and not part.continues:
            earlier, more = runs.pop()
            span, count = span.joined(earlier), count + more
        if runs and runs[-1][0].end < span.start:
            span = Span(runs[-1][0].end, span.end)
        runs.append((span, count))
    runs[0] = Span(whole.start, runs[0][0].end), runs[0][1]
    runs[-1] = Span(runs[-1][0].start, whole.end), runs[-1][1]
    return [_trimmed(span, text) for span, count in runs for _ in range(count)]


def _hull(part: Part, whole: Span) -> Span:
    """The part's span, widened to a subject that it shares with others."""
    span = within(part.span, whole)
    if has_head(part.claim, Head.SAID, Head.NOT):
        starts = (inner.span.start for inner in walk(part.claim))
        return Span(min([span.start, *(s for s in starts if s >= whole.start)]), span.end)
    return span


def _trimmed(span: Span, text: str) -> Span:
    filler = _FILLER.match(text, span.start, span.end - 1)
    return Span(filler.end() if filler else span.start, span.end)


def delimited(span: Span, text: str) -> Span:
    """The span with the dollar signs or brackets that it touches, so that they pair up."""
    start, end = span
    if opener := _OPENER.search(text, max(start - _LONGEST_OPENER, 0), start):
        closes = (
            opener[0][0] == "$" and text.count("$", 0, start) % 2 == 0 and "$$" not in opener[0]
        )
        start = start if closes or opener[0] == "$$ " else opener.start()
    if closer := _CLOSER.match(text, end):
        inside = text[start:end]
        opens = closer[0].strip() == "$" and text.count("$", 0, end) % 2 == 0
        spare = closer[0] == "}" and inside.count("{") <= inside.count("}")
        end = end if opens or spare or closer[0] == " $$" else closer.end()
    return Span(start, end)
