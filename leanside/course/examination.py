"""Checks everything that a problem's file claims: its statement, lemmas and sample proofs."""

from collections.abc import Iterator
from dataclasses import dataclass

from leanside.assemble import Reasoner
from leanside.assemble.facts import assumed
from leanside.assemble.places import citing
from leanside.course.lemmas import LemmaRefusedError, check_lean_lemma, in_example, proof_of
from leanside.course.model import LeanProof, Problem, Sample
from leanside.course.setting import Setting, setting_of
from leanside.course.shelf import Shelf, judge
from leanside.errors import InputError
from leanside.informalize import write_report
from leanside.proof.report import Report
from leanside.proof.terms import FALSE
from leanside.prove.theorems import THEOREMS
from leanside.scaffold import UnreadStatementError
from leanside.scaffold.statement import Task


@dataclass(frozen=True, slots=True)
class Examination:
    faults: tuple[str, ...]
    library: tuple[LeanProof, ...] = ()  # the proofs that its lemmas have today


def examine(problem: Problem, reasoner: Reasoner) -> Examination:
    try:
        setting = setting_of(problem)
    except UnreadStatementError as error:
        return Examination((str(error),))
    lemmas = examine_lemmas(setting, reasoner)
    faults = [*statement_faults(setting, reasoner), *_theorem_faults(setting, reasoner)]
    faults += lemmas.faults
    # The samples are checked with the proofs just found, as students' proofs will be.
    setting = setting_of(problem.model_copy(update={"library": lemmas.library}))
    for sample in problem.samples:
        faults += (f"Sample “{sample.name}”: {f}" for f in sample_faults(sample, setting, reasoner))
    return Examination(tuple(faults), lemmas.library)


def statement_faults(setting: Setting, reasoner: Reasoner) -> Iterator[str]:
    """Whether the statement is false, or holds only because its hypotheses never do."""
    theorem = setting.statement.theorem
    givens = citing(map(assumed, theorem.hypotheses))
    if setting.statement.task is not Task.PROVE:
        return
    if example := reasoner.refute(theorem.conclusion, givens):
        yield f"The statement is false{in_example(example)}."
    elif givens and reasoner.prove(FALSE, givens, ex_falso=True):
        yield "The statement is vacuous: its hypotheses contradict one another."


def examine_lemmas(setting: Setting, reasoner: Reasoner) -> Examination:
    shelf, faults, proofs = Shelf(setting, reasoner), [*setting.unread], []
    for lemma in (*setting.side_lemmas, *setting.rubric_lemmas):
        try:
            proofs.append(proof_of(lemma, setting, shelf, reasoner))
        except InputError as error:
            faults.append(f"Lemma “{lemma.source.lemma}”: {error}")
    for side in (side for side in setting.problem.side_lemmas if side.in_lean):
        try:
            check_lean_lemma(side, shelf)
        except LemmaRefusedError as error:
            faults.append(f"Lemma “{side.lemma}”: {error}")
    return Examination(tuple(faults), tuple(dict.fromkeys(proofs)))


def sample_faults(sample: Sample, setting: Setting, reasoner: Reasoner) -> Iterator[str]:
    try:
        report = write_report(judge(setting, setting.read(sample.text), reasoner), sample.text, 0)
    except InputError as error:
        yield str(error)
        return
    if report.verdict is not sample.verdict:
        yield f"it is {report.verdict}, not {sample.verdict}. {first_message(report)}".strip()
        return
    given = {each.type for each in report.feedback}
    yield from (f"it gets no {kind}." for kind in sample.feedback if kind not in given)
    points = sum(result.points for result in report.rubric if result.shown)
    if sample.points is not None and abs(points - sample.points) > 1e-9:
        missing = "; ".join(result.item for result in report.rubric if not result.shown)
        yield f"it earns {points:g} points, not {sample.points:g}. Not shown: {missing or 'none'}."


def first_message(report: Report) -> str:
    return report.feedback[0].message if report.feedback else ""


def _theorem_faults(setting: Setting, reasoner: Reasoner) -> Iterator[str]:
    problem = setting.problem
    known = {*THEOREMS, *(theorem.name for theorem in problem.given)}
    for name in sorted((problem.forbidden | problem.citable) - known):
        yield f"There is no theorem {name!r}. The names are: {', '.join(sorted(THEOREMS))}."
    for name, claim in setting.rubric.granted.items():
        if example := reasoner.refute(claim, []):
            yield f"The given theorem “{name}” is false{in_example(example)}."
