"""`leanside problem`: draft a problem from model solutions, and try it on past proofs."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leanside.cli.options import CourseFolder
from leanside.cli.output import Exit, complain, console, printable
from leanside.errors import InputError

if TYPE_CHECKING:
    from rich.console import Console

    from leanside.course import Problem
    from leanside.course.calibration import Calibration

app = typer.Typer(no_args_is_help=True, help="Add a problem to a course, and calibrate it.")

_NAMES_SHOWN = 5


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="PROBLEM", help="Its id, such as even-sum.")],
    statement: Annotated[str, typer.Option(metavar="TEXT", help="What is to be proved.")],
    solutions: Annotated[
        list[Path] | None,
        typer.Option("--solution", metavar="FILE", help="A model solution; one for each strategy."),
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="What students see it as.")] = "",
    week: Annotated[int | None, typer.Option(help="The week in which it is set.")] = None,
    folder: CourseFolder = Path(),
) -> None:
    """Check a statement and its model solutions, and draft a rubric from them.

    Exit status: 0 written, 1 a solution is not complete, 2 bad input, 3 broken environment.
    """
    from leanside.checker import Checker
    from leanside.cli.terminal import print_report
    from leanside.course import Problem, load_course
    from leanside.course.drafting import draft
    from leanside.course.writing import save_problem, vacant_file
    from leanside.proof.report import Verdict
    from leanside.records import validated

    course, out = load_course(folder), console()
    vacant_file(course, name)
    fields = {"id": name, "title": title, "statement": statement, "week": week}
    own = validated(Problem, fields, "The problem")
    texts = {_strategy_name(file): _read(file, statement) for file in solutions or ()}
    if len(texts) < len(solutions or ()):
        raise InputError("Each strategy is named after its solution's file, so these must differ.")
    with Checker() as checker, checker.reasoning() as reasoner:
        drafted = draft(course.syllabus.applied_to(own), texts, reasoner)
    out.print(printable(f"The statement was read as: {drafted.reading}\n"))
    unfinished = {n: r for n, r in drafted.reports.items() if r.verdict is not Verdict.COMPLETE}
    for solution, report in unfinished.items():
        out.print(printable(f"The solution “{solution}” is not complete."), style="bold")
        print_report(report, out)
    if unfinished:
        out.print("Nothing was written. Mend the solution, or leave it out.")
        raise typer.Exit(Exit.NOT_COMPLETE)
    parts = {part: getattr(drafted.problem, part) for part in ("strategies", "samples", "library")}
    file = save_problem(course, own.model_copy(update=parts))
    _print_rubric(drafted.problem, out)
    out.print(printable(f"Wrote {file}. Edit its sentences, points and hints as you like."))


@app.command()
def calibrate(
    name: Annotated[str, typer.Argument(metavar="PROBLEM", help="The problem's id.")],
    proofs: Annotated[
        Path, typer.Argument(metavar="DIR", help="Proofs that deserve full credit, one a file.")
    ],
    accept: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help="Add the side lemma proposed under this number."),
    ] = None,
    folder: CourseFolder = Path(),
) -> None:
    """List the steps that fail in full-credit proofs, and propose side lemmas for them."""
    from leanside.checker import Checker
    from leanside.course import calibration, find_problem, load_course
    from leanside.course.lemmas import with_side_lemma
    from leanside.course.writing import save_library, save_side_lemma

    course, out = load_course(folder), console()
    problem = find_problem(name, course.problems)
    texts = _read_folder(proofs, problem.statement)
    with Checker() as checker, checker.reasoning() as reasoner:
        result = calibration.calibrate(problem, texts, reasoner)
        _print_calibration(result, out)
        proposed = {n: snag.proposal for n, snag in enumerate(result.snags, 1) if snag.proposal}
        if unknown := set(accept or ()) - set(proposed):
            raise InputError(f"No lemma is proposed under number {min(unknown)}.")
        for lemma in dict.fromkeys(proposed[number] for number in accept or ()):
            problem = with_side_lemma(problem, lemma, reasoner)
            save_library(course, name, problem.library)
            save_side_lemma(course, name, lemma)
            out.print(printable(f"Added the side lemma: {lemma.lemma}"))
    if proposed and not accept:
        out.print("Run this again with --accept N to add the lemma proposed under N.")


def _strategy_name(file: Path) -> str:
    words = file.stem.replace("-", " ").replace("_", " ").strip() or "Solution"
    return words[0].upper() + words[1:]


def _read(file: Path, statement: str) -> str:
    from leanside.intake import proof_only, transcribe

    transcript = transcribe([file], statement=statement)
    if transcript.needs_confirming:
        raise InputError(f"{file} is a scan. Run `leanside transcribe`, and check the text first.")
    return proof_only(transcript.text, statement).text.replace("\r\n", "\n").strip()


def _read_folder(folder: Path, statement: str) -> dict[str, str]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    texts = {}
    for file in sorted(folder.iterdir()):
        if file.is_file() and not file.name.startswith("."):
            try:
                texts[file.name] = _read(file, statement)
            except InputError as error:
                complain(f"Left out: {error}")
    if not texts:
        raise InputError(f"{folder} has no proofs in it.")
    return texts


def _print_rubric(problem: "Problem", out: "Console") -> None:
    for strategy in problem.strategies:
        out.print(printable(f"Strategy: {strategy.name}"), style="bold")
        for item in strategy.items:
            out.print(printable(f"  {item.points:g}  {item.sentence}"))
        out.print()


def _print_calibration(result: "Calibration", out: "Console") -> None:
    tally = Counter(result.verdicts.values())
    counts = ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common())
    out.print(f"Of {len(result.verdicts)} proofs: {counts}.\n")
    for number, snag in enumerate(result.snags, 1):
        more = len(snag.proofs) - _NAMES_SHOWN
        names = ", ".join(snag.proofs[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
        out.print(printable(f"{number}. {snag.status}: {snag.words}"), style="bold")
        out.print(printable(f"   In {names}."))
        if snag.proposal:
            out.print(printable(f"   Proposed, and proved: {snag.proposal.lemma}"), style="green")
        out.print()
