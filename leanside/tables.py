"""Tables as Excel and the course platforms save them, and tables that are safe to open."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from leanside.errors import InputError
from leanside.intake import Upload
from leanside.intake.text import decode_text, display_name, read_bytes

MAX_MEGABYTES = 200

_DELIMITERS = ",;\t|"
_ROWS_BEFORE_HEADER = 20
_MOST_ROWS, _MOST_COLUMNS = 200_000, 1000
_NUMBER = re.compile(r"[+-]?(?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d\d?)?")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")

Headings = Mapping[str, str]
"""Each field with the headings that may stand for it, the likeliest first, as `plain` has them."""

csv.field_size_limit(MAX_MEGABYTES * 10**6)  # one overlong proof must not spoil the table


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """The text in a column, without the mark that keeps a spreadsheet from running it."""
        text = "" if column is None or column >= len(self.cells) else self.cells[column].strip()
        return text[1:] if text.startswith("'") and _FORMULA.match(text[1:]) else text


@dataclass(frozen=True)
class Table:
    name: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    delimiter: str

    def place(self, row: Row) -> str:
        return f"{self.name}, line {row.line}"

    def overflows(self, row: Row) -> bool:
        width = max(column for column, title in enumerate(self.header, 1) if title.strip())
        return any(cell.strip() for cell in row.cells[width:])

    def records(self, headings: Headings) -> Iterator[tuple[Row, dict[str, str]]]:
        """Each row with its fields. A field that the table lacks is blank."""
        found = columns(self.header, headings)
        for row in self.rows:
            yield row, {field: row.cell(found.get(field)) for field in headings}


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def as_name(cell: str) -> str:
    """One spelling for a name, however its accents and spaces were saved."""
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def columns(header: Sequence[str], headings: Headings) -> dict[str, int]:
    titles = [plain(cell) for cell in header]
    return {
        field: titles.index(present[0])
        for field, names in headings.items()
        if (present := [name for name in names.split() if name in titles])
    }


def load_table(path: Path) -> Upload:
    return Upload(display_name(path.name), read_bytes(str(path), MAX_MEGABYTES))


def read_table(upload: Upload, is_header: Callable[[Sequence[str]], bool], needs: str) -> Table:
    """The rows under the first one that `is_header`. `needs` describes that row to the user."""
    found: list[tuple[int, str, Row, Iterator[Row]]] = []
    for delimiter, rows in _readings(upload):
        try:
            header = next(
                (r for r in islice(rows, _ROWS_BEFORE_HEADER) if is_header(r.cells)), None
            )
        except InputError:
            continue  # quotes make sense only with the right delimiter
        if header:
            found.append((len(header.cells), delimiter, header, rows))
    if not found:
        raise InputError(f"{upload.name} needs a header row with {needs}.")
    _, delimiter, header, rows = max(found, key=lambda reading: reading[0])
    body = (row for row in rows if plain("".join(row.cells)) and row.cells != header.cells)
    return Table(upload.name, header.cells, tuple(body), delimiter)


def _readings(upload: Upload) -> Iterator[tuple[str, Iterator[Row]]]:
    if upload.data.startswith(b"PK\x03\x04"):
        yield from ((",", iter(rows)) for rows in _worksheets(upload))
    elif upload.data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{upload.name} is an old or locked workbook. Save it as .xlsx or CSV.")
    else:
        text = decode_text(_without_stray_nuls(upload.data), upload.name)
        lines = io.StringIO(text, newline="").readlines()
        yield from ((each, _csv_rows(upload.name, lines, each)) for each in _DELIMITERS)


def _without_stray_nuls(data: bytes) -> bytes:
    """One in a student's text would make the whole table pass for binary. UTF-16 needs its own."""
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff")) or data.count(0) > len(data) / 20
    return data if is_wide else data.replace(b"\0", b"")


def _csv_rows(name: str, lines: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, tuple(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        # A stray quote swallows the rows after it, so going on would lose students.
        raise InputError(f"{name}, line {line} is not CSV: {error}. Check its quotes.") from error


def _worksheets(upload: Upload) -> list[list[Row]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_MEGABYTES * 10**6:
                raise InputError(f"{upload.name} unpacks to over {MAX_MEGABYTES} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(upload.data), read_only=True, data_only=True)
            return [_cells(upload.name, s.iter_rows(values_only=True)) for s in book.worksheets]
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InputError(f"{upload.name} is not a readable workbook. Save it as CSV.") from error


def _cells(name: str, values: Iterable[Sequence[object]]) -> list[Row]:
    rows = []
    for line, row in enumerate(values, 1):
        if any(value is not None for value in row[:_MOST_COLUMNS]):
            rows.append(Row(line, tuple(map(as_text, row[:_MOST_COLUMNS]))))
        if len(rows) > _MOST_ROWS:
            raise InputError(f"{name} has over {_MOST_ROWS:,} rows.")
    return rows


def read_number(text: str) -> float | None:
    """Points, with a decimal point or a decimal comma."""
    text = unicodedata.normalize("NFKC", text).strip()
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value + 0:.10f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)


def write_table(
    header: Sequence[str], rows: Iterable[Iterable[object]], delimiter: str = ","
) -> str:
    """CSV in which no cell can run as a formula."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    return output.getvalue()


def _inert(value: object) -> str:
    text = _CONTROLS.sub("\ufffd", as_text(value))
    harmless = text == "-" or _NUMBER.fullmatch(text)  # Moodle writes "-" for no date
    return f"'{text}" if _FORMULA.match(text) and not harmless else text
