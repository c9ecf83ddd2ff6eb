"""Which sentences of a proof a model is asked about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce

from leanside.assemble import Outcome, Reasoner
from leanside.assist.source import Source, Stretch, overlap, parts_of
from leanside.notation.shapes import is_app
from leanside.proof.expr import Name
from leanside.proof.report import Verdict
from leanside.proof.span import Span
from leanside.proof.terms import free_variables
from leanside.proof.tree import Fix, Have, Line, Obstacle, Obtain, Proof, Unread
from leanside.proof.units import Cue, Move

_MATHS = re.compile(
    r"\$\$.*?\$\$|(?<!\\)\$.*?\$|(?<!\\)\\\[.*?\\\]|\\\(.*?\\\)"
    r"|\\begin\{((?:align|equation|gather|multline)\*?)\}.*?\\end\{\1\}",
    re.DOTALL,
)


def passages_of(proof: Proof, source: Source) -> list[Stretch]:
    """The sentences in loose words: those that were not read, or were read by a guess.

    A sentence that names everything it speaks of means what it says, and is not among them. A
    formula that is ill-formed or cannot be parsed is the student's to mend, and a word that the
    proof is unfinished stays as it is.
    """
    loose, barred = list[Span](), [unit.span for unit in proof.units if Cue.STUCK in unit.cues]
    for line, span in _written(proof):
        stretch = source.stretch(span)
        if isinstance(line, Unread):
            is_wording = line.obstacle in (Obstacle.WORDING, Obstacle.MEANING)
            (loose if is_wording or not stretch.links else barred).append(span)
        elif _is_loose(line, proof, stretch):
            loose.append(span)
    sentences = (source.stretch(span) for span in _sentences(proof, source.text))
    open_ = (s for s in sentences if s.words and not s.damaged and not _touches(s, barred))
    return [sentence for sentence in open_ if _touches(sentence, loose)]


def first_unread(proof: Proof, passages: Sequence[Stretch]) -> Stretch | None:
    unread = [span for line, span in _written(proof) if isinstance(line, Unread)]
    return next((passage for passage in passages if _touches(passage, unread)), None)


def may_be_misread(outcome: Outcome, passages: Sequence[Stretch]) -> bool:
    """Whether loose words could be why a proof that was all read is not complete."""
    proof = outcome.proof
    failed = [
        proof.units[finding.line.unit].span
        for finding in outcome.findings
        if finding.line.unit is not None and not finding.status.green
    ]
    if outcome.verdict is Verdict.FLAWED:
        return any(_touches(passage, failed) for passage in passages)
    return outcome.verdict is not Verdict.COMPLETE and bool(passages)


def without_falsehoods(
    passages: list[Stretch], proof: Proof, source: Source, reasoner: Reasoner
) -> list[Stretch]:
    """A general claim that was read beyond doubt, and is false, is not a model's to reword."""
    firm = [
        (span, line.term)
        for line, span in _written(proof)
        if isinstance(line, Have) and is_app(line.term, "forall") and not free_variables(line.term)
        if not (line.guessed or source.stretch(span).has("pointers"))
    ]
    return [
        passage
        for passage in passages
        if not any(overlap(span, passage.span) and reasoner.refute(term, []) for span, term in firm)
    ]


def _written(proof: Proof) -> Iterator[tuple[Line, Span]]:
    lines = proof.root.lines()
    return ((line, proof.units[line.unit].span) for line in lines if line.unit is not None)


def _is_loose(line: Line, proof: Proof, stretch: Stretch) -> bool:
    """Whether it points at something or describes it, where it could have given a formula."""
    unit = proof.units[line.unit or 0]
    if stretch.links or unit.move in (Move.CONCLUDE, Move.METHOD, Move.PART, Move.REMARK):
        return False
    letters = set(parts_of(expr for expr, _ in stretch.formulas))
    if isinstance(line, Fix | Obtain) and not letters >= {Name(v.name) for v in line.variables}:
        return True  # the reader made up a letter, which a model could not refer to
    return Cue.GUESSED in unit.cues or stretch.has("pointers") or stretch.has("describers")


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
