"""From files to submissions: the student and the problem, as a file's path gives them.

ann/odd-square.txt    odd-square/ann.pdf    ann_q2.docx    ann/odd-square/page1.jpg
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from leanside.grading.archives import Listing
from leanside.grading.platforms import Owned, Sorted, recognise
from leanside.grading.students import Student
from leanside.grading.submissions import Exam, File, LeftOver, Pile, Submission

_PAGE = re.compile(r"(?i)[\s_.-]+(?:page|pg|p)[\s_.-]?\d{1,2}$")
_NAMELESS = re.compile(
    r"(?i)(?:page|pg|p|img|image|photo|scan|proof|answers?|solutions?|exam|main)[\W_\d]*"
)
_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_PICTURES = {".jpg", ".jpeg", ".png", ".heic", ".webp", ".tif", ".tiff"}
_SOURCES = {".tex", ".docx", ".md", ".txt"}
_BY_PRODUCTS = {".aux", ".log", ".out", ".toc", ".fls", ".fdb_latexmk", ".sty", ".cls", ".bib"}


def sort_files(listing: Listing, exam: Exam, student: str = "") -> Pile:
    """If `student` is given, every file is theirs."""
    files = [each for each in listing if isinstance(each, File)]
    left_over = [each for each in listing if isinstance(each, LeftOver)]
    owned: Sorted = [Owned(Student(student), file.name, file) for file in files]
    platform = ""
    if not student:
        platform, owned = recognise(files) or ("", list(_by_path(files, exam)))
    work: dict[tuple[Student, str], list[Owned]] = defaultdict(list)
    for each in owned:
        if isinstance(each, LeftOver):
            left_over.append(each)
        elif (problem := _problem(each.label, exam)) is None:
            reason = "Its name does not tell which problem it answers."
            left_over.append(LeftOver(each.file.name, reason, each.student))
        elif problem and not exam.includes(problem):
            reason = f"It answers {problem}, which was not set."
            left_over.append(LeftOver(each.file.name, reason, each.student))
        else:
            work[each.student, problem].append(each)
    submissions = []
    for (owner, problem), parts in work.items():
        pages, spare = _pages(parts)
        submissions.append(Submission(owner, problem, files=pages))
        left_over += (LeftOver(file.name, "Its source was graded instead.") for file in spare)
    return Pile(tuple(submissions), tuple(left_over), platform)


def natural(name: str) -> list[tuple[int, str]]:
    """Sorts page2 before page10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [(len(p.lstrip("0")), p.lstrip("0")) if i % 2 else (0, p) for i, p in enumerate(parts)]


def _problem(label: str, exam: Exam) -> str | None:
    parts = _SUFFIX.sub("", label).split("/")
    named = (problem for part in reversed(parts) for problem, _ in exam.problems_in_name(part))
    return next(named, exam.unnamed)


def _pages(parts: Sequence[Owned]) -> tuple[tuple[File, ...], list[File]]:
    """The files to read, in order, and those that were only made from one of them."""
    paths = [(PurePosixPath(part.label.lower() or "text"), part.file) for part in parts]
    paths.sort(key=lambda each: natural(str(each[0])))
    sources = {path.with_suffix("") for path, _ in paths if path.suffix in _SOURCES}
    spare = [
        file
        for path, file in paths
        if (path.suffix == ".pdf" and path.with_suffix("") in sources)
        or (sources and path.suffix in _BY_PRODUCTS)
    ]
    return tuple(file for _, file in paths if file not in spare), spare


def _by_path(files: Sequence[File], exam: Exam) -> Iterator[Owned | LeftOver]:
    names = [_names(file.name, exam) for file in files]
    while _has_wrapper(names):
        names = [each[1:] for each in names]
    for file, found in zip(files, names, strict=True):
        if found:
            yield Owned(Student(found[0]), file.name, file)
        else:
            yield LeftOver(file.name, "Its name does not tell whose it is.")


def _names(path: str, exam: Exam) -> list[str]:
    """The parts of a path, without what they say about problems and pages."""
    *folders, stem = _SUFFIX.sub("", path).split("/")
    is_picture = PurePosixPath(path).suffix.lower() in _PICTURES
    if folders and is_picture and re.fullmatch(r"\d{1,2}", stem) and _names_anyone(folders, exam):
        stem = ""
    names = (_without_problem(part, exam) for part in (*folders, stem))
    return [_PAGE.sub("", name) for name in names if name]


def _names_anyone(folders: Sequence[str], exam: Exam) -> bool:
    return any(_without_problem(folder, exam) for folder in folders)


def _without_problem(part: str, exam: Exam) -> str:
    for _, found in exam.problems_in_name(part):
        before, after = part[: found.start()], part[found.end() :]
        return before.strip(" _.-") or after.strip(" _.-")
    return part.strip()


def _has_wrapper(names: Sequence[list[str]]) -> bool:
    """Whether all is in one folder, such as "midterm", that is not a student's own."""
    named = sum(len(each) > 1 and not _NAMELESS.fullmatch(each[1]) for each in names)
    return len({tuple(each[:1]) for each in names}) == 1 and 2 * named > len(names)
