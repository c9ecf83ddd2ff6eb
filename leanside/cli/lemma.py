"""`leanside lemma`: add a rubric or side lemma to a problem."""

from pathlib import Path
from typing import Annotated

import typer

from leanside.cli.options import CourseFolder
from leanside.cli.output import console, printable
from leanside.errors import InputError

app = typer.Typer(no_args_is_help=True, help="Add a lemma to a problem.")


@app.command()
def add(
    name: Annotated[str, typer.Argument(metavar="PROBLEM", help="The problem's id.")],
    statement: Annotated[
        str, typer.Argument(metavar="LEMMA", help="What it says. It may use the problem's letters.")
    ],
    proof: Annotated[
        str, typer.Option(metavar="TEXT", help="A few steps, if automation finds no proof.")
    ] = "",
    lean_proof: Annotated[str, typer.Option(metavar="TACTICS", help="A proof in Lean.")] = "",
    in_lean: Annotated[
        bool, typer.Option("--in-lean", help="LEMMA is a Lean proposition. For side lemmas only.")
    ] = False,
    item: Annotated[
        str | None,
        typer.Option(metavar="SENTENCE", help="Make it a rubric item, described by this sentence."),
    ] = None,
    strategy: Annotated[
        str | None, typer.Option(metavar="NAME", help="The item's strategy; by default, the first.")
    ] = None,
    points: Annotated[float | None, typer.Option(help="The item's points; by default, 1.")] = None,
    hints: Annotated[
        list[str] | None,
        typer.Option("--hint", metavar="TEXT", help="The item's idea; again, its statement."),
    ] = None,
    folder: CourseFolder = Path(),
) -> None:
    """Prove a lemma and add it: a side lemma, or with --item a rubric lemma.

    A lemma that is false or is not proved is refused, with exit status 2.
    """
    from leanside.checker import Checker
    from leanside.course import RubricItem, SideLemma, find_problem, lemmas, load_course, writing
    from leanside.records import validated

    if item is None and (strategy or points is not None or hints):
        raise InputError("--strategy, --points and --hint describe a rubric item: add --item.")
    if item is not None and in_lean:
        raise InputError("A rubric lemma is stated in ordinary mathematics, not with --in-lean.")
    course = load_course(folder)
    problem = find_problem(name, course.problems)
    fields = {"lemma": statement, "proof": proof, "lean_proof": lean_proof}
    with Checker() as checker, checker.reasoning() as reasoner:
        if item is None:
            side = validated(SideLemma, {**fields, "in_lean": in_lean}, "The lemma")
            problem = lemmas.with_side_lemma(problem, side, reasoner, ask_model=True)
            writing.save_side_lemma(course, name, problem.side_lemmas[-1])
        else:
            marks = {
                "sentence": item,
                "points": 1 if points is None else points,
                "hints": hints or (),
            }
            entry = validated(RubricItem, {**fields, **marks}, "The item")
            first = next((each.name for each in problem.strategies), "Main")
            strategy = (strategy or "").strip() or first
            problem = lemmas.with_item(problem, strategy, entry, reasoner, ask_model=True)
            items = next(each.items for each in problem.strategies if each.name == strategy)
            writing.save_item(course, name, strategy, items[-1])
    writing.save_library(course, name, problem.library)
    out = console()
    if not in_lean:
        out.print(printable(f"It was read as: {lemmas.reading(problem, statement)}"))
    out.print(printable(f"Proved, and added to {course.problem_file(name)}."))
