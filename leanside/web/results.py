"""An attempt as it is shown: the API's form of it, which the pages use too."""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from leanside import logic
from leanside.proof import report
from leanside.proof.report import Action, Status, Verdict
from leanside.web import disclosure, readings
from leanside.web.disclosure import Allowance
from leanside.web.mathml import typeset_reading
from leanside.web.models import Attempt, JobState, Mode, Submission
from leanside.web.queue.turns import jobs_ahead

State = Literal["waiting", "running", "done", "failed", "cancelled"]

_WRONG = {status for status in Status if status.shown_wrong}


class Place(NamedTuple):
    """A cell, and code-point offsets from its start."""

    cell: int
    start: int
    end: int


class Feedback(report.Feedback):
    message_html: str
    hints_html: list[str]


class Reference(report.Reference):
    place: Place


class Step(BaseModel):
    place: Place
    text: str
    action: Action
    status: Status | Literal["read", "unchecked"] = Field(
        description="`read` where the mode withholds it; `unchecked` if its reading was rejected."
    )
    reading: str
    reading_html: str
    meant: bool | None = Field(description="The student's answer to the reading, if any.")
    ask_first: bool
    read_by_model: bool
    question: str
    references: list[Reference]
    rests_on: tuple[int, ...]
    notes: tuple[report.Remark, ...]
    lean: str
    feedback: list[Feedback]


class RubricItem(report.RubricResult):
    item_html: str


class Result(BaseModel):
    id: int
    made_at: datetime
    cells: list[str]
    mode: Mode
    state: State
    ahead: int = Field(default=0, description="How many jobs are before it in the queue.")
    error: str = ""
    receipt: str | None = None
    verdict: Verdict | None = None
    statement: str = Field(default="", description="The problem's statement, as it was read.")
    steps: list[Step] = Field(default=[], description="Provisional while the state is `running`.")
    feedback: list[Feedback] = Field(default=[], description="About the proof as a whole.")
    rubric: list[RubricItem] = []
    notices: tuple[report.Remark, ...] = ()
    given_theorems: tuple[str, ...] = ()
    lean: str = ""
    logic_grade: logic.Grade | None = Field(default=None, description="For a logic exercise.")


def for_student(attempt: Attempt) -> Result:
    return shown(attempt, disclosure.allowance(attempt.sheet))


def shown(attempt: Attempt, allowed: Allowance) -> Result:
    job = None if attempt.settled else attempt.job
    if job and not job.unfinished:
        attempt = Attempt.objects.get(pk=attempt.pk)  # it was finished between the two readings
    submission = Submission.objects.filter(attempt=attempt).first()
    result = Result(
        id=attempt.pk,
        made_at=attempt.made_at,
        cells=attempt.cells,
        mode=allowed.mode,
        state=_state(attempt, job.state if job else None),
        ahead=jobs_ahead(job) if job else 0,
        error=attempt.error,
        receipt=str(submission.receipt) if submission else None,
        logic_grade=attempt.logic_grade if allowed.judges else None,
    )
    if attempt.report:
        return _with_report(result, attempt, attempt.report, allowed)
    # When steps arrive would tell which of them were hard to prove.
    progress = job.progress if job and allowed.judges else []
    result.steps = [_step(attempt, report.Step(**each), allowed) for each in progress]
    return result


def _state(attempt: Attempt, job_state: str | None) -> State:
    if attempt.settled:
        return "failed" if attempt.error else "done"
    if job_state == JobState.WAITING:
        return "waiting"
    return "running" if job_state == JobState.RUNNING else "cancelled"


def _with_report(
    result: Result, attempt: Attempt, whole: report.Report, allowed: Allowance
) -> Result:
    result.steps = [_step(attempt, step, allowed) for step in whole.steps]
    for position in readings.doubtful(whole.steps):
        result.steps[position].ask_first = True
    rejected = {position for position, step in enumerate(result.steps) if step.meant is False}
    for item in disclosure.feedback(whole, allowed, attempt.hints_taken):
        if item.step is None and not rejected:
            result.feedback.append(_feedback(item))
        elif item.step is not None and item.step not in rejected:
            result.steps[item.step].feedback.append(_feedback(item))
    result.rubric = [
        RubricItem(**dict(item), item_html=typeset_reading(item.item))
        for item in disclosure.rubric(whole, allowed)
    ]
    result.statement, result.notices = whole.statement, whole.notices
    if allowed.judges:
        still_wrong = any(step.status in _WRONG for step in result.steps)
        result.verdict = Verdict.UNSURE if rejected and not still_wrong else whole.verdict
    if allowed.guides:
        result.lean, result.given_theorems = attempt.lean, whole.given_theorems
    return result


def _step(attempt: Attempt, whole: report.Step, allowed: Allowance) -> Step:
    step = disclosure.step(whole, allowed)
    meant = readings.meant(step, attempt.sheet.confirmations)
    status: Status | Literal["read", "unchecked"] = step.status
    if meant is False:
        status = "unchecked"
    elif not allowed.judges:
        status = "read" if disclosure.was_read(step) else Status.UNREADABLE
    references = [
        Reference(**dict(each), place=_place(attempt.cells, each.span)) for each in step.references
    ]
    changes: dict[str, object] = {"status": status, "references": references, "meant": meant}
    changes["reading_html"] = typeset_reading(step.reading)
    added = {"place": _place(attempt.cells, step.span), "ask_first": False, "feedback": []}
    return Step.model_validate(dict(step) | changes | added)


def _feedback(item: report.Feedback) -> Feedback:
    hints = [str(typeset_reading(hint)) for hint in item.hints]
    return Feedback(**dict(item), message_html=typeset_reading(item.message), hints_html=hints)


def _place(cells: list[str], span: tuple[int, int]) -> Place:
    start, end = span
    for number, cell in enumerate(cells[:-1]):
        if start < len(cell):
            return Place(number, max(start, 0), end)
        start, end = start - len(cell) - 1, end - len(cell) - 1
    return Place(len(cells) - 1, max(start, 0), end)
