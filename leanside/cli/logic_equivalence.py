"""The commands of equivalence practice."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leanside.cli.logic_shared import (
    AsJson,
    Course,
    Lines,
    NoLean,
    Task,
    confirmation,
    finish,
    lean,
    say,
)
from leanside.cli.output import Exit, write_data
from leanside.errors import InputError

if TYPE_CHECKING:
    from leanside.lean import Pool
    from leanside.logic import Step, StepCheck

Premise = Annotated[str | None, typer.Argument(help="The formula to start from.")]
Target = Annotated[str | None, typer.Argument(help="The formula to reach.")]

_HOW = 'Type "Law: next line", or hint, undo, laws, solution or quit.'


def laws() -> None:
    """List the laws that a step may name."""
    from leanside.logic import STATEMENTS

    for law, statements in STATEMENTS.items():
        for index, statement in enumerate(statements):
            say(f"{'' if index else law:<28}{statement}")


def practice(
    premise: Premise = None,
    target: Target = None,
    task: Task = None,
    course: Course = None,
    no_lean: NoLean = False,
) -> None:
    """Prove an equivalence step by step, with feedback and hints."""
    with lean(no_lean) as pool:
        session = _Practice(*_question(premise, target, task, course), pool)
        say(f"Turn {session.lines[0]} into {session.target}.\n{_HOW}")
        while session.lines[-1] != session.target:
            print(f"{session.lines[-1]}\n> ", end="", flush=True)
            typed = sys.stdin.readline()
            if not typed or typed.strip().lower() == "quit":
                raise typer.Exit(Exit.NOT_COMPLETE)
            try:
                session.respond(typed.strip())
            except InputError as error:
                say(str(error))
        say(f"You reached {session.target}.")


class _Practice:
    def __init__(self, premise: str, target: str, pool: "Pool | None") -> None:
        from leanside import logic

        self.lines = [str(logic.read_proposition(premise))]
        self.target = str(logic.read_proposition(target))
        self.pool = pool
        self.hinted = False
        self.plan: tuple[Step, ...] = ()
        # This refuses a question that has no solution, before the student starts on it.
        self.next_step()

    def next_step(self) -> "Step | None":
        from leanside import logic

        found = logic.hint(self.lines[-1], self.target, self.plan)
        self.plan = found.plan if found else ()
        return self.plan[0] if found else None

    def respond(self, typed: str) -> None:
        from leanside import logic

        match typed.lower():
            case "":
                say(_HOW)
            case "laws":
                laws()
            case "undo":
                self.lines, self.hinted = self.lines[:-1] or self.lines, False
            case "hint" if upcoming := self.next_step():
                say(
                    f"{upcoming.rule}: {upcoming.statement}"
                    if self.hinted
                    else f"Try {upcoming.rule}."
                )
                self.hinted = True
            case "solution":
                self.next_step()
                say(_listing(self.lines[-1], self.plan))
            case _:
                check = logic.check_step(self.lines[-1], *logic.split_step(typed), self.pool)
                say(_feedback(check))
                if check.outcome == "right" and check.line:
                    self.lines, self.hinted = [*self.lines, check.line], False


def step(
    previous: str, law: str, line: str, as_json: AsJson = False, no_lean: NoLean = False
) -> None:
    """Check that LAW turns PREVIOUS into LINE."""
    from leanside import logic

    with lean(no_lean) as pool:
        check = logic.check_step(previous, law, line, pool)
    finish(check, _feedback(check), as_json, check.outcome == "right")


def hint(
    line: str,
    target: str,
    level: Annotated[int, typer.Option(min=1, max=2, help="1: the law. 2: the line too.")] = 1,
) -> None:
    """Suggest the next step from LINE towards TARGET."""
    from leanside import logic

    found = logic.hint(line, target)
    if found is None:
        say("This is the target already.")
    else:
        say(f"Try {found.law}." if level == 1 else f"{found.law}: {found.line}")


def solve(
    premise: Premise = None,
    target: Target = None,
    task: Task = None,
    course: Course = None,
    jsonl: Lines = None,
    no_lean: NoLean = False,
) -> None:
    """Write a full solution. A line of --jsonl has "id", "premise" and "target"."""
    from leanside import logic
    from leanside.cli.logic_lines import ToSolve, answer_lines
    from leanside.logic.equivalence.truth import describe_assignment, difference

    if jsonl is not None and (premise or task):
        raise InputError("Give --jsonl or one question, not both.")
    with lean(no_lean) as pool:
        if jsonl is not None:
            answer_lines(jsonl, ToSolve, lambda line: line.result(pool))
            return
        premise, target = _question(premise, target, task, course)
        steps = logic.solve(premise, target)
        if steps is None:
            assignment = difference(*map(logic.read_proposition, (premise, target))) or {}
            values = describe_assignment(assignment)
            say(f"Not equivalent{f': they differ when {values}' if values else ''}.")
            raise typer.Exit(Exit.NOT_COMPLETE)
        say(_listing(str(logic.read_proposition(premise)), steps))
        say(f"({confirmation(logic.confirm_solution(premise, steps, pool))})")


def generate(
    seed: Annotated[int, typer.Option(help="The same seed gives the same question.")] = 0,
    depth: Annotated[int, typer.Option(help="The most steps that it needs.")] = 4,
    count: Annotated[int, typer.Option(min=1, help="How many, from consecutive seeds.")] = 1,
) -> None:
    """Make new equivalence questions, as lines for `solve --jsonl`."""
    from leanside import logic

    for each in range(seed, seed + count):
        question = logic.generate(each, depth).model_dump(exclude={"steps"})
        write_data(json.dumps({"id": f"{depth}-{each}"} | question, ensure_ascii=False))


def _question(
    premise: str | None, target: str | None, task: str | None, course: Path | None
) -> tuple[str, str]:
    from leanside import logic

    if task is None and premise is not None and target is not None:
        return premise, target
    if task is None or premise is not None:
        raise InputError("Give a premise and a target, or --task.")
    found = logic.load_bank(course).task(task)
    if not isinstance(found, logic.Question):
        raise InputError(f"{found.id} is a sentence to translate: use `leanside logic judge`.")
    return found.premise, found.target


def _feedback(check: "StepCheck") -> str:
    if check.outcome == "ill-formed":
        return check.message
    return f"{check.message} ({confirmation(check.confirmed)})"


def _listing(start: str, steps: "tuple[Step, ...]") -> str:
    return "\n".join([f"{'':<28}{start}", *(f"{s.rule:<28}{s.statement}" for s in steps)])
