"""Uploaded files, from storing them to storing what was read from them."""

from collections.abc import Sequence

from leanside.errors import InputError
from leanside.intake import Transcript, Upload, page_images
from leanside.intake.choosing import transcribed
from leanside.intake.engines import EngineName
from leanside.settings import Settings
from leanside.web.limits import storable
from leanside.web.models import Scan, Sheet


def store_files(sheet: Sheet, files: Sequence[Upload]) -> Scan:
    scan = Scan.objects.create(sheet=sheet)
    for file in files:
        scan.files.create(name=storable(file.name)[-255:], data=file.data)
    return scan


def read(scan: Scan, ocr: EngineName | None = None) -> Transcript:
    """Pages that no engine can read come with no text and a notice, for a person to type."""
    uploads = [Upload(file.name, bytes(file.data)) for file in scan.files.all()]
    try:
        return transcribed(uploads, scan.sheet.revision.statement, Settings(), ocr)
    except InputError as error:
        if pages := page_images(uploads):
            return Transcript("", needs_confirming=True, notices=(str(error),), pages=pages)
        raise


def store_transcript(scan: Scan, transcript: Transcript) -> None:
    scan.text, scan.needs_confirming = storable(transcript.text), transcript.needs_confirming
    scan.notices = [*map(storable, transcript.notices)]
    scan.doubts = [
        {
            "text": doubt.span.of(scan.text),
            "start": doubt.span.start,
            "reason": doubt.reason,
            "alternatives": doubt.alternatives,
        }
        for doubt in transcript.doubts
    ]
    scan.save(update_fields=["text", "needs_confirming", "notices", "doubts"])
    for page in transcript.pages:
        scan.pages.create(jpeg=page.jpeg)
    scan.files.all().delete()
