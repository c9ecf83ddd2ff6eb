"""Uploaded files, from storing them to storing what was read from them."""

from collections.abc import Sequence

from leanside.errors import InputError
from leanside.intake import Transcript, Upload, page_images, transcribe
from leanside.web.limits import storable
from leanside.web.models import Scan, Sheet


def store_files(sheet: Sheet, files: Sequence[Upload]) -> Scan:
    scan = Scan.objects.create(sheet=sheet)
    for file in files:
        scan.files.create(name=storable(file.name)[-255:], data=file.data)
    return scan


def read(scan: Scan) -> Transcript:
    return transcribe(_uploads(scan), statement=scan.sheet.revision.statement)


def pages_only(scan: Scan) -> Transcript:
    """For work that no engine can read, but that a marker may."""
    try:
        return Transcript("", needs_confirming=True, pages=page_images(_uploads(scan)))
    except InputError:
        return Transcript("")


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


def _uploads(scan: Scan) -> list[Upload]:
    return [Upload(file.name, bytes(file.data)) for file in scan.files.all()]
