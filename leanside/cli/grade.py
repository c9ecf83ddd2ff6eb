"""`leanside grade`: from a pile of exams to a gradebook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leanside.cli.options import CourseOption
from leanside.cli.output import complain, printable
from leanside.errors import InputError
from leanside.intake.engines import EngineName

if TYPE_CHECKING:
    from leanside.grading.batch import Progress
    from leanside.grading.run import Order, Outcome

_MOST_LISTED = 10


def grade(
    source: Annotated[
        Path,
        typer.Argument(help="A folder, a zip, a table (CSV, .xlsx, JSON Lines) or a scanned PDF."),
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="For the results. Use it again to resume or redo.")
    ],
    problem: Annotated[
        list[str] | None,
        typer.Option(metavar="ID[=POINTS]", help="A problem that was set. Repeat, in their order."),
    ] = None,
    statement: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A problem that is in no course.")
    ] = None,
    course: CourseOption = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The class; for a scan, in its order.")
    ] = None,
    pages: Annotated[
        str | None,
        typer.Option(metavar="TEMPLATE", help="What is on each page of a scanned exam: -,ID*2,ID."),
    ] = None,
    student: Annotated[str, typer.Option(metavar="ID", help="Every file is this student's.")] = "",
    sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A Canvas gradebook or Moodle worksheet to fill in."),
    ] = None,
    column: Annotated[str, typer.Option(metavar="TITLE", help="The sheet's column to fill.")] = "",
    provisional: Annotated[
        bool, typer.Option("--provisional", help="Enter totals that await review in the sheet too.")
    ] = False,
    old: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Earlier grades to compare with.")
    ] = None,
    ocr: Annotated[
        EngineName, typer.Option(metavar="rapidocr|tesseract", help="What reads photos and scans.")
    ] = EngineName.RAPIDOCR,
) -> None:
    """Grade a class's work, and write a gradebook, a review list and feedback pages.

    The exit status is 0 once the results are written, even if some files could not be used.
    """
    from leanside import grading
    from leanside.grading.agreement import read_old_grades
    from leanside.grading.paper import set_paper
    from leanside.grading.run import Order, run
    from leanside.settings import Settings
    from leanside.tables import load_table

    if sheet is None and (column or provisional):
        raise InputError("--column and --provisional are about a sheet: add --sheet.")
    paper = set_paper(problem or (), course or (), statement)
    template = () if pages is None else grading.read_template(pages)
    if template:
        template = tuple(page and (paper.exam.problem_in_cell(page) or page) for page in template)
        paper = paper.with_problems(filter(None, template))
    order = Order(
        source=source,
        out=out,
        paper=paper,
        roster=grading.read_roster(load_table(roster)) if roster else (),
        template=template,
        student=student.strip(),
        sheet=grading.read_sheet(load_table(sheet), column) if sheet else None,
        provisional=provisional,
        old=read_old_grades(load_table(old), paper.exam) if old else None,
        engine=ocr,
    )
    with _progress_bars() as progress:
        outcome = run(order, Settings(), progress)
    _warn(order, outcome)
    for line in _account(order, outcome):
        print(printable(line))


@contextmanager
def _progress_bars() -> Iterator["Progress"]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    console, stages = Console(stderr=True), dict[str, TaskID]()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as bars:

        def show(stage: str, done: int, total: int) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage)
            bars.update(stages[stage], completed=done, total=total)

        yield show


def _warn(order: "Order", outcome: "Outcome") -> None:
    _list(outcome.faults, "review.csv")
    _list([f"Left over: {each.name}: {each.reason}" for each in outcome.left_over], "left-over.csv")
    if order.roster:
        enrolled = {student.id for student in order.roster}
        graded = dict.fromkeys(entry.student for entry in outcome.entries)
        _list([f"{s} is not on the roster." for s in graded if s.id not in enrolled], "totals.csv")
    if outcome.filled:
        _list([f"The sheet has no row for {s}." for s in outcome.filled.unmatched], "totals.csv")


def _list(messages: Sequence[str], file: str) -> None:
    for message in messages[:_MOST_LISTED]:
        complain(message)
    if len(messages) > _MOST_LISTED:
        complain(f"There are {len(messages) - _MOST_LISTED} more like this: see {file}.")


def _account(order: "Order", outcome: "Outcome") -> Iterator[str]:
    out, entries = order.out, outcome.entries
    verdicts = Counter(entry.grade.verdict for entry in entries)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    yield f"Graded: {len(entries)} ({counts}), in {out / 'grades.csv'}"
    yield f"Checked in this run: {outcome.checked}"
    if waiting := sum(bool(entry.grade.review) for entry in entries):
        yield f"To review: {waiting}, in {out / 'review.csv'}"
    if outcome.changes:
        yield f"Changed since the last run: {len(outcome.changes)}, in {out / 'changes.csv'}"
    if comparison := outcome.comparison:
        differing = sum(pair.differs for pair in comparison.pairs)
        yield (
            f"Old grades: {differing} of {len(comparison.pairs)} differ and "
            f"{len(comparison.unmatched)} have no match, in {out / 'differences.csv'}"
        )
    if filled := outcome.filled:
        held = f" (students left out until they are reviewed: {len(filled.held)})"
        yield f"To import: {out / f'{filled.platform}.csv'}{held if filled.held else ''}"
    elif outcome.platform in ("canvas", "moodle"):
        yield f"To get a file that {outcome.platform.title()} imports, add --sheet."
    yield f"Summary and feedback: {out / 'summary.html'}"
