"""Which sentences of a proof a model is asked about."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import reduce

from leanside.assist.source import Source, Stretch, overlap
from leanside.notation.shapes import is_app
from leanside.proof.span import Span
from leanside.proof.terms import Term, free_variables
from leanside.proof.tree import Have, Obstacle, Proof, Unread

_MATHS = re.compile(
    r"\$\$.*?\$\$|(?<!\\)\$.*?\$|(?<!\\)\\\[.*?\\\]|\\\(.*?\\\)"
    r"|\\begin\{((?:align|equation|gather|multline)\*?)\}.*?\\end\{\1\}",
    re.DOTALL,
)


def passages_of(proof: Proof, source: Source, *, eager: bool) -> list[Stretch]:
    """Sentences that were not read and, if there are any or `eager`, those read by a guess.

    No prover has a say in this, so a sentence is never read again because it was found false. A
    formula that is ill-formed or cannot be parsed is the student's to mend.
    """
    unread, clashing, guessed = list[Span](), list[Span](), list[Span]()
    for line in proof.root.lines():
        if line.unit is None:
            continue
        span = proof.units[line.unit].span
        stretch = source.stretch(span)
        if isinstance(line, Unread):
            is_wording = line.obstacle in (Obstacle.WORDING, Obstacle.MEANING)
            (unread if is_wording or not stretch.links else clashing).append(span)
        elif stretch.has("pointers") and not stretch.links and proof.units[line.unit].consequent:
            guessed.append(span)
    sentences = [source.stretch(span) for span in _sentences(proof, source.text)]
    open_ = [s for s in sentences if s.words and not s.damaged and not _touches(s, clashing)]
    if eager or any(_touches(sentence, unread) for sentence in open_):
        return [sentence for sentence in open_ if _touches(sentence, unread + guessed)]
    return []


def without_falsehoods(
    passages: list[Stretch], proof: Proof, source: Source, is_false: Callable[[Term], bool]
) -> list[Stretch]:
    """A general claim that was read beyond doubt, and is false, is not a model's to reword."""
    general = [
        (proof.units[line.unit].span, line.term)
        for line in proof.root.lines()
        if isinstance(line, Have) and line.unit is not None and not line.guessed
        if is_app(line.term, "forall") and not free_variables(line.term)
    ]
    firm = [(span, term) for span, term in general if not source.stretch(span).has("pointers")]
    return [
        passage
        for passage in passages
        if not any(overlap(span, passage.span) and is_false(term) for span, term in firm)
    ]


def _touches(stretch: Stretch, spans: list[Span]) -> bool:
    return any(overlap(stretch.span, span) for span in spans)


def _sentences(proof: Proof, text: str) -> list[Span]:
    """Each with the whole of its LaTeX formulas, whose delimiters may follow its full stop."""
    spans: dict[int, list[Span]] = defaultdict(list)
    for unit in proof.units:
        spans[unit.sentence].append(unit.span)
    formulas = [Span(*match.span()) for match in _MATHS.finditer(text)]
    for own in spans.values():
        own += [formula for formula in formulas if any(overlap(formula, span) for span in own)]
    merged: list[Span] = []
    for span in sorted(reduce(Span.joined, own) for own in spans.values()):
        merged.append(merged.pop().joined(span) if merged and overlap(merged[-1], span) else span)
    return merged
