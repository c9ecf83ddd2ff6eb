"""One run of the grader, from a source to a folder of results."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from leanside.checker import Checker
from leanside.crew import Crew
from leanside.errors import InputError
from leanside.grading import outputs, review
from leanside.grading.agreement import Comparison, OldGrade, compare
from leanside.grading.answers import arrange
from leanside.grading.batch import Batch, Progress
from leanside.grading.folder import claim, write_file
from leanside.grading.gradebook import Entry
from leanside.grading.paper import Paper
from leanside.grading.scans import Template
from leanside.grading.sheets import Filled, Sheet
from leanside.grading.sources import open_source
from leanside.grading.state import open_state
from leanside.grading.students import Student
from leanside.grading.submissions import LeftOver
from leanside.grading.transcripts import with_corrections
from leanside.grading.versions import current_versions
from leanside.intake.engines import EngineName
from leanside.lean import Pool
from leanside.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Order:
    """What the instructor asks for."""

    source: Path
    out: Path
    paper: Paper
    roster: Sequence[Student] = ()
    template: Template = ()
    student: str = ""
    sheet: Sheet | None = None
    provisional: bool = False
    old: Sequence[OldGrade] | None = None
    engine: EngineName = EngineName.RAPIDOCR


@dataclass(frozen=True, kw_only=True)
class Outcome:
    entries: Sequence[Entry]
    checked: int  # the answers that were not in the state
    faults: Sequence[str]
    left_over: Sequence[LeftOver]
    changes: Sequence[outputs.Change]
    platform: str
    filled: Filled | None
    comparison: Comparison | None


def run(order: Order, settings: Settings, progress: Progress = lambda *_: None) -> Outcome:
    if order.engine is EngineName.VISION:
        raise InputError("Pages bear students' names, so the grader shows them to no model.")
    paper, out = order.paper, order.out
    claim(out)
    source = open_source(
        order.source,
        paper.exam,
        roster=order.roster,
        template=order.template,
        student=order.student,
        skip=out,
    )
    with (
        source as pile,
        open_state(out) as state,
        Crew(Checker, settings) as crew,
        Pool(settings) as pool,
    ):
        review.read_decisions(out, paper)  # a mistake there is told before the long wait
        versions = current_versions(settings)
        batch = Batch(paper, state, versions, crew, pool, order.engine, progress)
        work = [with_corrections(each, out) for each in batch.read(pile.submissions)]
        answers, left_over = arrange(work, pile.left_over, paper.exam, order.roster)
        batch.check(answers)

        review.keep_decisions(review.read_decisions(out, paper), answers, state)
        results = (review.as_decided(batch.result(answer), state) for answer in answers)
        ledger = outputs.write_students(out, results, paper, versions)
        comparison = None
        if order.old is not None:
            comparison = compare(order.old, ledger.totals, ledger.explanations)
        outputs.write_class(out, ledger, paper, left_over, comparison)
        return Outcome(
            entries=ledger.entries,
            checked=batch.checked,
            faults=ledger.faults,
            left_over=left_over,
            platform=pile.platform,
            filled=_fill_sheet(order, ledger),
            comparison=comparison,
            changes=outputs.write_changes(out, ledger, state),
        )


def _fill_sheet(order: Order, ledger: outputs.Ledger) -> Filled | None:
    sheet = order.sheet
    filled = sheet.filled(ledger.totals, provisional=order.provisional) if sheet else None
    for platform in ("canvas", "moodle"):
        path = order.out / f"{platform}.csv"
        if filled and filled.platform == platform:
            write_file(path, filled.text)
        else:
            path.unlink(missing_ok=True)  # its grades would be out of date
    return filled
