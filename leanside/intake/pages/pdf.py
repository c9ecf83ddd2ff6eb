"""Opening, drawing and splitting PDFs."""

import io
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from leanside.errors import InputError
from leanside.intake.pages.images import LONGEST_SIDE, Scan, page_name
from leanside.intake.pages.text_layer import faithful_rows
from leanside.intake.uploads import Format, Upload, format_of

_PIXELS_A_POINT = 300 / 72

_pdfium = threading.Lock()  # the library may not be entered twice, even for different documents


def count_pages(upload: Upload) -> int:
    with _opened(upload) as document:
        return len(document)


def scans(upload: Upload) -> Iterator[Scan]:
    pages = count_pages(upload)
    for index in range(pages):
        with _opened(upload) as document:
            page = document[index]
            scale = min(_PIXELS_A_POINT, LONGEST_SIDE / max(page.get_size()))
            with closing(page.render(scale=scale)) as bitmap:
                image = bitmap.to_pil().convert("RGB")
            rows = faithful_rows(page, image)
        yield Scan(page_name(upload, index, pages), image, rows)


def split(upload: Upload, pages_each: int) -> tuple[Upload, ...]:
    if format_of(upload) is not Format.PDF:
        raise InputError(f"{upload.name} is not a PDF, so it cannot be split by page.")
    if pages_each < 1:
        raise InputError("Each proof must have at least one page.")
    with _opened(upload) as document:
        if len(document) % pages_each:
            raise InputError(
                f"{upload.name} has {len(document)} pages, which do not divide into proofs of "
                f"{pages_each}. A missing or extra page would shift every proof after it."
            )
        starts = range(0, len(document), pages_each)
        return tuple(_part(document, upload.name, range(i, i + pages_each)) for i in starts)


def count_pages_at(path: Path) -> int:
    with _opened(path) as document:
        return len(document)


def page_at(path: Path, index: int) -> Upload:
    """One page of a PDF on disk, which is never read whole: a pile of scans can be very large."""
    with _opened(path) as document:
        return _part(document, path.name, range(index, index + 1))


def _part(document: pdfium.PdfDocument, name: str, pages: range) -> Upload:
    with closing(pdfium.PdfDocument.new()) as part:
        part.import_pages(document, list(pages))
        part.save(data := io.BytesIO())
    numbers = f"page {pages.stop}" if len(pages) == 1 else f"pages {pages.start + 1}-{pages.stop}"
    return Upload(f"{name}, {numbers}", data.getvalue())


@contextmanager
def _opened(upload: Upload | Path) -> Iterator[pdfium.PdfDocument]:
    source = upload if isinstance(upload, Path) else upload.data
    try:
        with _pdfium, closing(pdfium.PdfDocument(source)) as document:
            document.init_forms()  # or an answer typed into a form would not be drawn
            yield document
    except OSError as error:
        raise InputError(f"{upload.name} cannot be read.") from error
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            message = f"{upload.name} is encrypted. Save a copy that needs no password."
        else:
            message = f"{upload.name} is a damaged PDF. Export or scan it again."
        raise InputError(message) from error
