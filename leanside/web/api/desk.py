"""Writing, checking and submitting on one sheet."""

from datetime import datetime
from uuid import UUID

from ninja import File, Router, UploadedFile
from pydantic import BaseModel, Field

from leanside.errors import InputError
from leanside.intake import Upload
from leanside.notation.limits import MAX_CHARACTERS
from leanside.web import access, disclosure, mathml, results, work
from leanside.web.access import Request
from leanside.web.limits import MAX_UPLOAD_MEGABYTES, Rate
from leanside.web.models import Attempt, JobState, Kind, Mode, Scan, Sheet, Submission
from leanside.web.queue.turns import jobs_ahead
from leanside.web.results import Result

router = Router()

_ATTEMPTS_LISTED = 50


class Draft(BaseModel):
    cells: list[str] = Field(description="The proof's text is these, one a line.")
    scan: int | None = Field(default=None, description="The upload that the text came from.")


class AttemptLine(BaseModel):
    id: int
    made_at: datetime
    verdict: str = Field(description="Empty if there is none, or if the mode withholds it.")
    submitted: bool


class SheetOut(Draft):
    id: int
    kind: Kind
    title: str
    statement: str
    mode: Mode
    attempts: list[AttemptLine] = Field(description="The latest first.")


class Answer(BaseModel):
    steps: list[int]
    meant: bool | None = Field(description="Null takes an answer back.")


class Receipt(BaseModel):
    receipt: UUID
    made_at: datetime
    late: bool
    attempt: int


class Doubt(BaseModel):
    text: str
    start: int
    reason: str
    alternatives: list[str]


class ScanOut(BaseModel):
    id: int
    state: JobState
    ahead: int
    error: str
    text: str
    doubts: list[Doubt]
    notices: list[str]
    pages: list[int] = Field(description="Each is a JPEG at /pages/ID.jpg.")


class Text(BaseModel):
    text: str = Field(max_length=MAX_CHARACTERS)


class Preview(BaseModel):
    html: str = Field(description="Empty if the text has no LaTeX in it.")


def sheet_out(sheet: Sheet) -> SheetOut:
    allowed, revision = disclosure.allowance(sheet), sheet.revision
    attempts = sheet.attempts.filter(by_staff=False)[:_ATTEMPTS_LISTED]
    rows = attempts.values_list("pk", "made_at", "verdict", "submission")
    return SheetOut(
        id=sheet.pk,
        kind=Kind(revision.kind),
        title=revision.title,
        statement=revision.statement,
        mode=allowed.mode,
        cells=sheet.cells,
        scan=sheet.scan_id,
        attempts=[
            AttemptLine(
                id=pk, made_at=at, verdict=verdict if allowed.judges else "", submitted=bool(handed)
            )
            for pk, at, verdict, handed in rows
        ],
    )


@router.get("/sheets/{int:sheet}", response=SheetOut)
def get_sheet(request: Request, sheet: int) -> SheetOut:
    return sheet_out(access.own(request.user, Sheet, pk=sheet))


@router.put("/sheets/{int:sheet}/draft", response=Draft)
def save_draft(request: Request, sheet: int, draft: Draft) -> Draft:
    row = _with_scan(request, sheet, draft)
    work.save_draft(row, draft.cells)
    return Draft(cells=row.cells, scan=row.scan_id)


@router.post("/sheets/{int:sheet}/attempts", response=Result)
def verify(request: Request, sheet: int, draft: Draft) -> Result:
    """Queue a check, in place of any that is waiting and was not submitted. Poll for its result."""
    return results.for_student(work.verify(_with_scan(request, sheet, draft), draft.cells))


@router.post("/sheets/{int:sheet}/submissions", response=Receipt)
def submit(request: Request, sheet: int, draft: Draft) -> Receipt:
    """Hand the work in as written. It is stored before this answers."""
    return _receipt(work.submit(_with_scan(request, sheet, draft), draft.cells))


@router.get("/attempts/{int:attempt}", response=Result)
def get_attempt(request: Request, attempt: int) -> Result:
    return results.for_student(access.own(request.user, Attempt, pk=attempt))


@router.post("/attempts/{int:attempt}/readings", response=Result)
def answer_readings(request: Request, attempt: int, answer: Answer) -> Result:
    """Say whether the readings of these steps are what was meant."""
    row = access.own(request.user, Attempt, pk=attempt)
    work.answer_readings(row, answer.steps, answer.meant)
    return results.for_student(row)


@router.post("/attempts/{int:attempt}/hints", response=Result)
def take_hint(request: Request, attempt: int) -> Result:
    row = access.own(request.user, Attempt, pk=attempt)
    work.take_hint(row)
    return results.for_student(row)


@router.post("/sheets/{int:sheet}/scans", response=ScanOut)
def upload(request: Request, sheet: int, files: File[list[UploadedFile]]) -> ScanOut:
    """Queue photos or documents to be transcribed, as the pages of one proof."""
    row = access.own(request.user, Sheet, pk=sheet)
    if sum(file.size or 0 for file in files) > MAX_UPLOAD_MEGABYTES * 10**6:
        raise InputError(f"Together the files are over the limit of {MAX_UPLOAD_MEGABYTES} MB.")
    uploads = [Upload(file.name or "The file", file.read()) for file in files]
    return _scan_out(work.upload(row, uploads))


@router.get("/scans/{int:scan}", response=ScanOut)
def get_scan(request: Request, scan: int) -> ScanOut:
    return _scan_out(access.own(request.user, Scan, pk=scan))


@router.post("/preview", response=Preview)
def preview(request: Request, given: Text) -> Preview:
    """The text as HTML, with MathML for its formulas."""
    Rate.PREVIEWS.spend(request.user.pk, len(given.text))
    return Preview(
        html=mathml.typeset_in_place(given.text) if mathml.has_formula(given.text) else ""
    )


def _with_scan(request: Request, sheet: int, draft: Draft) -> Sheet:
    row = access.own(request.user, Sheet, pk=sheet)
    if draft.scan != row.scan_id:
        scan = access.own(request.user, Scan, pk=draft.scan, sheet=row) if draft.scan else None
        work.attach_scan(row, scan)
    return row


def _receipt(submission: Submission) -> Receipt:
    return Receipt(
        receipt=submission.receipt,
        made_at=submission.made_at,
        late=submission.late,
        attempt=submission.attempt_id,
    )


def _scan_out(scan: Scan) -> ScanOut:
    job = scan.job
    scan.refresh_from_db()  # after its job, which may have finished since the scan was fetched
    return ScanOut(
        id=scan.pk,
        state=JobState(job.state) if job else JobState.DONE,
        ahead=jobs_ahead(job) if job else 0,
        error=job.error if job else "",
        text=scan.text,
        doubts=scan.doubts,
        notices=scan.notices,
        pages=list(scan.pages.values_list("pk", flat=True)),
    )
