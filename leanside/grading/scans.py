"""One long scan of many exams, split by a page template and a roster."""

import hashlib
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from leanside.errors import InputError
from leanside.grading.points import Reason
from leanside.grading.students import Student
from leanside.grading.submissions import File, LeftOver, Pile, Submission

Template = tuple[str | None, ...]
"""The problem on each page of one exam, or None for a page such as a cover."""


def read_template(text: str) -> Template:
    """ "-,odd-square*2,bernoulli" is a cover, two pages of one problem and one of another."""
    pages: list[str | None] = []
    for entry in text.split(","):
        found = re.fullmatch(r"\s*([^*\s][^*]*?)\s*(?:\*\s*([1-9]\d?)\s*)?", entry)
        if not found:
            raise InputError(
                f"{entry!r} is no entry of a page template. "
                "Write a problem, PROBLEM*PAGES, or - for a page to skip."
            )
        pages += [None if found[1] == "-" else found[1]] * int(found[2] or 1)
    if not any(pages):
        raise InputError("The page template skips every page.")
    return tuple(pages)


def split_scan(path: Path, template: Template, roster: Sequence[Student]) -> Pile:
    """The exams are in the roster's order."""
    if not path.is_file():
        raise InputError(f"A page template splits one PDF, and {path} is not a file.")
    if not roster:
        raise InputError("A scan of many exams needs a roster, in the order of the scan.")
    from leanside.intake.pages import pdf

    def page(index: int) -> bytes:
        return pdf.page_at(path, index).data

    count = pdf.count_pages_at(path)
    with path.open("rb") as stream:
        scan = hashlib.file_digest(stream, "sha256").hexdigest()
    pages = [
        File(f"{path.name}, page {number}", partial(page, number - 1), f"{scan}:{number}")
        for number in range(1, count + 1)
    ]
    size = len(template)
    whole = min(len(roster), len(pages) // size)
    # One page too few or too many shifts every exam after it, and nothing tells where.
    doubts = () if len(pages) == size * len(roster) else (Reason.PAGE_COUNT,)
    submissions = []
    for position, student in enumerate(roster):
        own = pages[position * size : (position + 1) * size] if position < whole else []
        for problem in dict.fromkeys(filter(None, template)):
            files = tuple(each for each, on in zip(own, template, strict=False) if on == problem)
            submissions.append(Submission(student, problem, files=files, doubts=doubts))
    reason = f"It is left over after {whole} exams of {size} pages."
    return Pile(tuple(submissions), tuple(LeftOver(p.name, reason) for p in pages[whole * size :]))
