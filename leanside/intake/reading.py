"""The way in: any files that make up one proof, to its transcript."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from leanside.errors import InputError
from leanside.intake.text import decode_text
from leanside.intake.transcript import Page, Transcript, concatenate, page_transcript
from leanside.intake.uploads import (
    MAX_PAGES,
    MAX_PILE_MEGABYTES,
    MAX_TEXT_MEGABYTES,
    Format,
    Source,
    Upload,
    format_of,
    load,
    within,
)

if TYPE_CHECKING:
    from leanside.intake.engines import Engine
    from leanside.intake.pages.sheet import Sheet

_PAGED = (Format.IMAGE, Format.PDF)


def transcribe(
    sources: Sequence[Source], *, statement: str = "", engine: "Engine | None" = None
) -> Transcript:
    """The text of the proof in `sources`, in their order.

    The letters and signs of the problem's `statement` help to choose between readings that look
    alike. Raises `InputError` if a file cannot be used, or if nothing is written in any of them.
    """
    uploads = loaded(sources)
    whole = Transcript("")
    for upload in uploads:
        if format_of(upload) not in _PAGED:
            whole = concatenate(whole, _typed(upload))
            continue
        sheets = _sheets(upload, first_number=len(whole.pages) + 1)
        whole = reduce(concatenate, (_read(sheet, statement, engine) for sheet in sheets), whole)
    if not whole.text.strip():
        raise InputError(" ".join(whole.notices) + " Hand in a sharp picture of the proof.")
    return whole


def page_images(sources: Sequence[Source]) -> tuple[Page, ...]:
    """The pages that `transcribe` would give, without reading them. Typed files have none."""
    pages: list[Page] = []
    for upload in loaded(sources):
        if format_of(upload) in _PAGED:
            pages += [sheet.page for sheet in _sheets(upload, first_number=len(pages) + 1)]
    return tuple(pages)


def split_pdf(source: Source, pages_each: int) -> tuple[Upload, ...]:
    """One long scan as a PDF for each student. Its pages must divide evenly among them."""
    from leanside.intake.pages import pdf

    return pdf.split(load(source, MAX_PILE_MEGABYTES), pages_each)


def loaded(sources: Sequence[Source]) -> list[Upload]:
    """Every limit is checked here, before any slow work starts."""
    if isinstance(sources, str | Upload):
        raise TypeError("sources must be a list of files")
    if not sources:
        raise InputError("No file was given.")
    pages = len(sources)
    if pages <= MAX_PAGES:
        uploads = [load(source) for source in sources]
        pages = sum(map(_count_pages, uploads))
    if pages > MAX_PAGES:
        raise InputError(f"The proof has {pages} pages; the limit is {MAX_PAGES} pages.")
    return uploads


def _count_pages(upload: Upload) -> int:
    if format_of(upload) not in _PAGED:
        return 1
    from leanside.intake.pages import images, pdf

    count = pdf.count_pages if format_of(upload) is Format.PDF else images.count_pages
    return count(upload)


def _typed(upload: Upload) -> Transcript:
    from leanside.intake.typed import web, word

    if format_of(upload) is Format.WORD:
        text = word.word_text(upload)
    else:
        text = decode_text(within(MAX_TEXT_MEGABYTES, upload).data, upload.name)
        if not web.is_html(upload.name, text):
            return Transcript(text)
        text = web.html_text(upload.name, text)
    if not text.strip():
        raise InputError(f"{upload.name} is empty.")
    return Transcript(text, converted=True)


def _sheets(upload: Upload, first_number: int) -> Iterator["Sheet"]:
    from leanside.intake.pages import images, pdf
    from leanside.intake.pages.sheet import prepare

    scans = pdf.scans(upload) if format_of(upload) is Format.PDF else images.scans(upload)
    return (prepare(scan, number) for number, scan in enumerate(scans, first_number))


def _read(sheet: "Sheet", statement: str, engine: "Engine | None") -> Transcript:
    from leanside.intake.engines import choose_engine

    if sheet.text_layer:
        # Scripts are worked out from the positions of characters, so they too can be misread.
        guessed = any(sign in row.text for row in sheet.text_layer for sign in "^_")
        return page_transcript(sheet.page, sheet.text_layer, needs_confirming=guessed)
    rows = (engine or choose_engine()).read(sheet, statement) if sheet.patches else []
    transcript = page_transcript(sheet.page, rows, needs_confirming=not sheet.is_blank)
    boxes = [row.box for row in rows if row.box]
    if not rows:
        trouble = "is blank" if sheet.is_blank else "shows no writing that can be read"
    elif boxes and not sheet.is_covered_by(boxes):
        trouble = "has marks that were not read as writing, so look for missing lines"
    else:
        return transcript
    return replace(transcript, notices=(f"{sheet.name} {trouble}.",))
