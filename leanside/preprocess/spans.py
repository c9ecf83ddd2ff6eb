"""Give each unit the stretch of text that is its own."""

import re
from collections.abc import Sequence
from itertools import pairwise

from leanside.preprocess.splitting import Part
from leanside.proof.span import NOWHERE, Span

_FILLER = re.compile(r"(?:[\s&,}]|\\\\|\\[ ,;!]|\$+(?=\s)|\\[)\]])*")
_OPENER = re.compile(r"(?:\$+|\\[(\[]|\\text\w*\{|\\emph\{) ?\Z")
_CLOSER = re.compile(r" ?(?:\$+|\\[)\]])|\}")
_LONGEST_OPENER = 10


def within(span: Span, whole: Span) -> Span:
    start, end = max(span.start, whole.start), min(span.end, whole.end)
    return Span(start, end) if span != NOWHERE and start < end else whole


def shared_out(parts: Sequence[Part], whole: Span, text: str) -> list[Span]:
    """Each part's own words. Parts that share theirs, as in "a and b are odd", share a span."""
    spans = [within(part.span, whole) for part in parts]
    if any(first.end > second.start for first, second in pairwise(spans)):
        spans = [s if part.continues else whole for s, part in zip(spans, parts, strict=True)]
    spans[0] = Span(whole.start, spans[0].end)
    spans[-1] = Span(spans[-1].start, whole.end)
    return [_trimmed(span, text) for span in spans]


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
