"""Runs proofs that deserve full credit, to see where a problem would do them wrong."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from leanside.assemble import Outcome, Reasoner
from leanside.assemble.facts import Assumed, Fact
from leanside.assemble.findings import Finding
from leanside.course.examination import first_message
from leanside.course.lemmas import with_side_lemma
from leanside.course.model import Problem, SideLemma
from leanside.course.phrasing import Phrasebook, fingerprint
from leanside.course.setting import Setting, setting_of
from leanside.course.shelf import judge
from leanside.errors import InputError
from leanside.informalize import write_report
from leanside.notation.forms import DEFINITIONS
from leanside.notation.sayings import Board, sayings
from leanside.notation.shapes import mentions
from leanside.notation.to_text import text
from leanside.proof.goals import Relevance
from leanside.proof.report import Status, Verdict
from leanside.proof.terms import Term, for_all, free_variables


@dataclass(frozen=True, slots=True)
class Snag:
    """A step that fails in some of the proofs, or else the reason that they are not complete."""

    status: Status | Verdict
    words: str
    proofs: tuple[str, ...]  # the names of those that have it
    proposal: SideLemma | None = None  # proved, and would verify the step


@dataclass(frozen=True, slots=True)
class Calibration:
    verdicts: Mapping[str, Verdict]
    snags: tuple[Snag, ...]  # the commonest first


@dataclass(frozen=True, slots=True)
class _Failure:
    name: str
    status: Status | Verdict
    words: str
    finding: Finding | None = None


def calibrate(problem: Problem, proofs: Mapping[str, str], reasoner: Reasoner) -> Calibration:
    setting = setting_of(problem)
    outcomes: dict[str, Outcome] = {}
    groups: dict[object, list[_Failure]] = defaultdict(list)
    for name, words in proofs.items():
        try:
            outcomes[name] = outcome = judge(setting, setting.read(words), reasoner)
        except InputError as error:
            groups[str(error)].append(_Failure(name, Status.UNREADABLE, str(error)))
            continue
        for failure in _failures(name, words, outcome):
            claim = failure.finding and failure.finding.claim
            key = fingerprint(_general(claim, setting)) if claim else failure.words.lower()
            groups[failure.status, key].append(failure)
    proposer = _Proposer(setting, proofs, outcomes, reasoner)
    snags = [
        Snag(first.status, first.words, names, proposer.lemma_for(first))
        for first, *others in groups.values()
        if (names := tuple(dict.fromkeys(each.name for each in (first, *others))))
    ]
    verdicts = {n: outcomes[n].verdict if n in outcomes else Verdict.UNSURE for n in proofs}
    return Calibration(verdicts, tuple(sorted(snags, key=lambda snag: -len(snag.proofs))))


def _failures(name: str, words: str, outcome: Outcome) -> Iterator[_Failure]:
    for finding in outcome.findings:
        if not finding.status.green and finding.line.unit is not None:
            written = " ".join(outcome.proof.units[finding.line.unit].span.of(words).split())
            yield _Failure(
                name, finding.status, text(finding.claim) if finding.claim else written, finding
            )
    if outcome.verdict is Verdict.INCOMPLETE:
        yield _Failure(name, outcome.verdict, first_message(write_report(outcome, words, 0)))


def _general(claim: Term, setting: Setting) -> Term:
    given = setting.statement.theorem.variables
    return for_all((var for var in free_variables(claim) if var not in given), claim)


@dataclass(frozen=True, slots=True)
class _Proposer:
    setting: Setting
    texts: Mapping[str, str]
    outcomes: Mapping[str, Outcome]
    reasoner: Reasoner

    def lemma_for(self, failure: _Failure) -> SideLemma | None:
        if failure.status is not Status.UNVERIFIED or failure.finding is None:
            return None
        for lemma in self._candidates(failure.finding, failure.name):
            try:
                with_side_lemma(self.setting.problem, lemma, self.reasoner)
            except InputError:
                continue
            return lemma
        return None

    def _candidates(self, finding: Finding, name: str) -> Iterator[SideLemma]:
        """The step as another student argued it, and the step with little around it."""
        if (claim := finding.claim) is None:
            return
        for other, outcome in self.outcomes.items():
            for fact in self._verified_in(outcome, claim)[:1]:
                book = self._book(other)
                if words := book.lemma(fact.claim, fact.assumptions):
                    yield from (SideLemma(lemma=words, proof=proof) for proof in book.proofs(fact))
        for premises in _premises(claim, finding):
            if words := self._book(name).lemma(claim, premises):
                yield SideLemma(lemma=words)

    def _book(self, name: str) -> Phrasebook:
        return Phrasebook(self.setting, self.outcomes[name].proof, self.texts[name])

    def _verified_in(self, outcome: Outcome, claim: Term) -> list[Fact]:
        wanted = sayings(_general(claim, self.setting))

        def says_it(fact: Fact) -> bool:
            board = Board(sayings(fact.claim), DEFINITIONS)
            return all(any(board.find(saying)) for saying in wanted)

        facts = (finding.fact for finding in outcome.findings)
        return [fact for fact in facts if fact and not fact.rests_on and says_it(fact)]


def _premises(claim: Term, finding: Finding) -> Sequence[Sequence[Term]]:
    near = [(f, r) for f, r in finding.context if mentions(f.claim, free_variables(claim))]
    assumed = [fact.claim for fact, _ in near if isinstance(fact.derivation, Assumed)]
    cited = [fact.claim for fact, relevance in near if relevance is Relevance.CITED]
    return list(dict.fromkeys([(), tuple(cited), tuple(assumed), (*assumed, *cited)]))
