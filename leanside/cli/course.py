"""`leanside course`: start a course's folder, and test all that is in it."""

from pathlib import Path
from typing import Annotated

import typer

from leanside.cli.options import CourseFolder
from leanside.cli.output import Exit, console, printable

app = typer.Typer(no_args_is_help=True, help="Start a course, and test its problems.")


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the course is to be.")],
    title: Annotated[str, typer.Option(metavar="TEXT", help="The name of the course.")] = "",
) -> None:
    """Start a course in a folder of its own."""
    from leanside.course.writing import start_course

    start_course(folder, title)
    console().print(
        printable(f"Started a course in {folder}. `leanside problem new` adds a problem to it.")
    )


@app.command()
def test(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[PROBLEM]...", help="Test only these.")
    ] = None,
    folder: CourseFolder = Path(),
    update: Annotated[
        bool, typer.Option("--update", help="Write the lemmas' proofs to the lemma library.")
    ] = False,
) -> None:
    """Check every statement, lemma and sample proof of a course.

    Exit status: 0 all is well, 1 something is not, 2 bad input, 3 broken environment.
    """
    from leanside.checker import Checker
    from leanside.course import find_problem, load_course
    from leanside.course.examination import examine
    from leanside.course.writing import save_library

    course, out, failed = load_course(folder), console(), 0
    problems = [find_problem(name, course.problems) for name in names or course.problems]
    with Checker() as checker:
        for problem in problems:
            with checker.reasoning() as reasoner:
                examination = examine(problem, reasoner)
            stale = examination.library != problem.library
            # A fault may have cost a lemma its proof for now, so the stored one is kept.
            kept = problem.library if examination.faults else ()
            fresh = {proof.lemma for proof in examination.library}
            if stale and update:
                proofs = [*examination.library, *(p for p in kept if p.lemma not in fresh)]
                save_library(course, problem.id, proofs)
            failed += bool(examination.faults)
            note = " (--update would store its lemmas' proofs)" if stale and not update else ""
            result = "fails" if examination.faults else f"ok{note}"
            out.print(printable(f"{problem.id}: {result}"), style="bold")
            for fault in examination.faults:
                out.print(printable(f"  {fault}"), style="red", soft_wrap=True)
    out.print(f"{len(problems) - failed} of {len(problems)} problems pass.")
    raise typer.Exit(Exit.NOT_COMPLETE if failed else Exit.COMPLETE)
