"""What is worth knowing about a green step: why it holds, and what it leans on."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from leanside.assemble import Outcome
from leanside.assemble.facts import Assumed, Fact
from leanside.assemble.findings import Finding
from leanside.assemble.triviality import Triviality
from leanside.informalize.catalogue import Message, Phrase, listed
from leanside.informalize.notices import remark
from leanside.notation.shapes import is_app, same
from leanside.notation.to_text import text
from leanside.proof.goals import Effort
from leanside.proof.report import Reference, Remark, Verdict
from leanside.proof.terms import subterms
from leanside.proof.tree import Assume, Have, Line, Role
from leanside.proof.units import Cue, Evidence, Unit
from leanside.prove.theorems import THEOREMS, named

MOST_THEOREMS = 2
MOST_GIVENS = 2
LONGEST_GIVEN = 50  # characters; a longer hypothesis is not repeated

_TRIVIAL = {Triviality.SAME_SIDES: Phrase.SAME_SIDES, Triviality.ZERO_SIDES: Phrase.ZERO_SIDES}


@dataclass(frozen=True)
class Annotator:
    outcome: Outcome
    steps: Mapping[int, int]  # the number in the report of each unit
    source: str

    def notes(self, finding: Finding) -> Iterator[Remark]:
        line, fact = finding.line, finding.fact
        if line.guessed:
            yield remark(Message.GUESSED)
        if fact is None or line.unit is None:
            return
        if triviality := self.outcome.trivial.get(line):
            yield remark(Message.TRIVIAL, reason=_TRIVIAL[triviality]())
        elif not (isinstance(line, Have) and line.role is Role.REPEAT):
            yield remark(Message.WHY, reason=self._why(fact))
        yield from _needless_reasons(self.outcome.proof.units[line.unit], fact)
        if self._is_unused(line):
            yield remark(Message.UNUSED)

    def uses(self, fact: Fact) -> set[int]:
        """The steps that the fact's proof draws on directly."""
        lines = (part for source in _sources(fact) for part in _written(source.line))
        return {self.steps[line.unit] for line in lines if line.unit is not None}

    def references(self, position: int, findings: Iterable[Finding]) -> list[Reference]:
        found = {
            evidence.span: meaning
            for evidence in self.outcome.proof.units[position].evidence
            if (meaning := self._cited(evidence, position))
        }
        for span, term in (each for finding in findings for each in finding.line.references):
            stating = (f.line for f in self._before(position) if f.claim and same(f.claim, term))
            found[span] = text(term), self._step(next(stating, None))
        return [
            Reference(text=span.of(self.source), span=span, meaning=meaning, step=step)
            for span, (meaning, step) in sorted(found.items())
            if span.of(self.source)
        ]

    def _cited(self, evidence: Evidence, position: int) -> tuple[str, int | None] | None:
        if theorem := THEOREMS.get(evidence.name):
            return theorem.phrase, None
        units = self.outcome.proof.units
        for line in (finding.line for finding in self._before(position)):
            labelled = line.unit is not None and units[line.unit].label == evidence.name
            supposed = evidence.name == "hypothesis" and isinstance(line, Assume)
            if isinstance(line, Have | Assume) and (labelled or supposed):
                return text(line.term), self._step(line)
        return None

    def _before(self, position: int) -> Iterator[Finding]:
        """The findings for earlier units, the latest first."""
        latest_first = reversed(self.outcome.findings)
        return (f for f in latest_first if f.line.unit is not None and f.line.unit < position)

    def _step(self, line: Line | None) -> int | None:
        return None if line is None or line.unit is None else self.steps[line.unit]

    def _why(self, fact: Fact) -> str:
        own = self._step(fact.line)
        numbers = [str(step + 1) for step in sorted(self.uses(fact)) if step != own]
        givens = dict.fromkeys(text(s.claim) for s in _sources(fact) if not _written(s.line))
        sources = [Phrase.GIVEN(claim=claim) for claim in givens]
        if len(sources) > MOST_GIVENS or any(len(claim) > LONGEST_GIVEN for claim in givens):
            sources = [Phrase.WHAT_IS_GIVEN()]
        if numbers:
            wording = Phrase.STEPS if len(numbers) > 1 else Phrase.STEP
            sources.insert(0, wording(numbers=listed(numbers)))
        theorems = listed(_telling_theorems(fact))
        if sources:
            wording = Phrase.FOLLOWS_BY if theorems else Phrase.FOLLOWS
        else:
            wording = Phrase.HOLDS_BY if theorems else Phrase.HOLDS_ALONE
        return wording(sources=listed(sources), theorems=theorems)

    def _is_unused(self, line: Line) -> bool:
        """The prover may find a shorter way, so a step that the text builds on counts as used."""
        if self.outcome.verdict is not Verdict.COMPLETE or not isinstance(line, Have):
            return False
        if line.role is not Role.STEP or line.unit is None or line in self._used:
            return False
        units = self.outcome.proof.units
        following = units[line.unit + 1 : line.unit + 2]
        carried_on = any(unit.cues & {Cue.THEREFORE, Cue.CONTINUES_CHAIN} for unit in following)
        cited = any(line.unit in unit.antecedents for unit in units)
        return not (
            carried_on or cited or units[line.unit].cues & {Cue.REASON, Cue.CONTINUES_CHAIN}
        )

    @cached_property
    def _used(self) -> set[Line]:
        facts = [fact for finding in self.outcome.findings for fact in finding.facts]
        facts += filter(None, [self.outcome.final])
        behind = (source for fact in facts for source in fact.ancestry()[:-1])
        used = {line for source in behind for line in _written(source.line)}
        return used | {mark.line for mark in self.outcome.marking.marks if mark.line}


def _sources(fact: Fact) -> list[Fact]:
    """The nearest facts behind this one that are lines of the proof, or are given."""
    found, pending = dict[Fact, None](), [*fact.premises, *fact.joins]
    while pending:
        source = pending.pop()
        if source not in found:
            found[source] = None
            pending += () if source.line else (*source.premises, *source.joins)
    return [source for source in reversed(found) if source.line or _is_given(source)]


def _is_given(fact: Fact) -> bool:
    return isinstance(fact.derivation, Assumed)


def _written(line: Line | None) -> tuple[Line, ...]:
    """The line, or the links that it joins, as far as they stand in the text."""
    if isinstance(line, Have) and line.links:
        return line.links
    return (line,) if line and line.unit is not None else ()


def _telling_theorems(fact: Fact) -> list[str]:
    """In an immediate step theorems only tidy terms up, and would mislead as its reason."""
    if fact.lemma is None or not (fact.lemma.effort > Effort.IMMEDIATE or fact.cites):
        return []
    # The prover writes norms and inner products as traces, where the student sees none.
    has_trace = any(is_app(part, "trace") for part in subterms(fact.claim))
    seen = [t for t in named(fact.lemma.theorems) if has_trace or t.name != "trace_property"]
    return [theorem.phrase for theorem in seen[:MOST_THEOREMS]]


def _needless_reasons(unit: Unit, fact: Fact) -> Iterator[Remark]:
    """Said only of a step that is immediate, since the prover's route is just one of many."""
    if fact.lemma and fact.lemma.effort is Effort.IMMEDIATE and not fact.joins:
        for theorem in filter(None, (THEOREMS.get(evidence.name) for evidence in unit.evidence)):
            if theorem.lean and theorem.lean.isdisjoint(fact.lemma.theorems):
                yield remark(Message.REASON_NOT_NEEDED, theorem=theorem.phrase)
