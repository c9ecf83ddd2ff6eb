"""The logic course's exercises, a step at a time. An equivalence's draft is its accepted lines."""

from enum import IntEnum

from django.db import transaction

from leanside import logic
from leanside.errors import InputError
from leanside.proof.report import Verdict
from leanside.web import disclosure, work
from leanside.web.limits import Rate, storable
from leanside.web.models import Attempt, Job, JobKind, Sheet, User
from leanside.web.queue import turns
from leanside.web.queue.shift import Shift, Store

DEPTHS = {"easy": 2, "medium": 4, "hard": 7}


class Help(IntEnum):
    LAW = 1
    LINE = 2
    SOLUTION = 3


def verdict(grade: logic.Grade) -> Verdict:
    """In the terms of a proof, for progress and gradebooks. Only Lean makes it complete."""
    match grade.status:
        case "correct" if grade.confirmed:
            return Verdict.COMPLETE
        case "incorrect" | "ill-formed" | "not-a-sentence":
            return Verdict.FLAWED
        case "incomplete" | "missing":
            return Verdict.INCOMPLETE
    return Verdict.UNSURE


def generated_question(student: User, level: str) -> Sheet:
    """The student's next question at this level. Everyone gets the same series."""
    Rate.LOGIC.spend(student.pk)
    series = f"generated:{level}:"
    seed = student.sheets.filter(source__startswith=series).count() + 1
    made = logic.generate(seed, DEPTHS[level])
    fields = {"id": f"Fresh question {seed}", "premise": made.premise, "target": made.target}
    question = logic.Question.model_validate(fields | {"level": level})
    return work.open_exercise(student, f"{series}{seed}", question)


def question_of(sheet: Sheet) -> logic.Question:
    question = sheet.revision.exercise
    if not isinstance(question, logic.Question):
        raise InputError("This is not an equivalence.")
    return question


def lines(sheet: Sheet) -> list[tuple[str, str]]:
    """Each line's law and formula."""
    parts = (cell.partition(":") for cell in sheet.cells if cell.strip())
    return [(law.strip(), line.strip()) for law, _, line in parts]


def last_line(sheet: Sheet) -> str:
    return next((line for _, line in reversed(lines(sheet))), question_of(sheet).premise)


def helps(sheet: Sheet) -> list[Help]:
    allowed = disclosure.allowance(sheet)
    return list(Help) if allowed.guides else list(Help)[: allowed.hints]


def try_step(sheet: Sheet, law: str, line: str) -> Job:
    if not disclosure.allowance(sheet).judges:
        raise InputError("In an exam, answers are checked only after they are handed in.")
    return _ask(sheet, JobKind.LOGIC_STEP, law=storable(law), line=storable(line))


def ask_help(sheet: Sheet, level: int) -> Job:
    if level not in helps(sheet):
        raise InputError("This assignment does not give that much help.")
    return _ask(sheet, JobKind.LOGIC_HINT, level=level)


@transaction.atomic
def undo(sheet: Sheet) -> None:
    sheet.lock()
    work.save_draft(sheet, sheet.cells[:-1])
    _replace_job(sheet, None)


@transaction.atomic
def _ask(sheet: Sheet, kind: JobKind, **order: object) -> Job:
    Rate.LOGIC.spend(sheet.student_id)
    sheet.lock()
    order |= {"sheet": sheet.pk, "after": last_line(sheet)}
    job = turns.enqueue(kind, sheet.student, lane="", quick=True, **order)
    _replace_job(sheet, job)
    return job


def _replace_job(sheet: Sheet, job: Job | None) -> None:
    turns.cancel(Job.objects.filter(pk__in=Sheet.objects.filter(pk=sheet.pk).values("job")))
    sheet.job = job
    sheet.save(update_fields=["job"])


def check_step(shift: Shift) -> Store:
    order = shift.job.order
    sheet = Sheet.objects.get(pk=order["sheet"])
    question, before, grade = question_of(sheet), sheet.cells, None
    with shift.lean() as lean:
        check = logic.check_step(order["after"], order["law"], order["line"], lean)
        accepted = check.outcome == "right" and check.confirmed
        cells = [*before, f"{order['law']}: {check.line}"]
        if accepted and check.line == str(logic.read_proposition(question.target)):
            grade = logic.grade(question, "\n".join(cells), lean)

    def store() -> object:
        sheet.lock()
        if accepted and sheet.cells == before:
            sheet.cells = cells
            sheet.save(update_fields=["cells"])
            if grade:
                outcome = {"result": grade.model_dump_json(), "verdict": verdict(grade)}
                Attempt.objects.create(sheet=sheet, revision=sheet.revision, cells=cells, **outcome)
        return check.model_dump(mode="json") | {"accepted": accepted}

    return store


def find_hint(shift: Shift) -> Store:
    order = shift.job.order
    sheet = Sheet.objects.get(pk=order["sheet"])
    plan = [logic.Step.model_validate(step) for step in sheet.plan]
    hint = logic.hint(order["after"], question_of(sheet).target, plan)
    if hint is None:
        raise InputError("You are at the target already.")
    steps = hint.plan if order["level"] == Help.SOLUTION else hint.plan[:1]
    with shift.lean() as lean:
        confirmed = logic.confirm_solution(order["after"], steps, lean)
    law_only = order["level"] == Help.LAW
    told = [{"law": step.rule, "line": "" if law_only else step.statement} for step in steps]

    def store() -> object:
        sheet.plan = [step.model_dump(mode="json") for step in hint.plan]
        sheet.save(update_fields=["plan"])
        return {"steps": told, "confirmed": confirmed}

    return store


def ask_what_follows(student: User, passage: str, conclusion: str) -> Job:
    Rate.CHECKS.spend(student.pk)
    return turns.enqueue(JobKind.LOGIC_THOUGHT, student, passage=passage, conclusion=conclusion)


def extend_passage(shift: Shift) -> Store:
    order = shift.job.order
    with shift.lean() as lean:
        extension = logic.extend(order["passage"], order["conclusion"] or None, pool=lean)
    return lambda: extension.model_dump(mode="json")
