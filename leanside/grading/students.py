"""Who the students are: rosters, matching one list with another, and hiding names."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from leanside.errors import InputError
from leanside.intake import Upload
from leanside.intake.text import decode_text
from leanside.tables import as_name, columns, plain, read_table

HEADINGS = {
    "id": "studentid sid id userid idnumber studentnumber identifier username netid",
    "student": "student",
    "name": "name fullname studentname",
    "first": "firstname givenname first",
    "last": "lastname surname familyname last",
    "email": "email emailaddress",
    "sis": "sisuserid",
    "login": "sisloginid login",
}

_NUMERIC_ID = re.compile(r"^(?:Participant )?(\d+)(?:\.0)?$")  # as Moodle or pandas writes it
# Rows that Canvas or a spreadsheet's owner adds.
_NOT_STUDENTS = {"pointspossible", "studenttest", "total", "totals", "average"}
_WORD = re.compile(r"[^\W\d_](?:['’-]?[^\W\d_])+")
_LONGEST_NAME = 5  # words
_LABELS = re.compile(r"(?i)\b(?:name|student|id|sid|by|signed|e-?mail)\b|[\s,.:;()#*_—–-]")


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()  # other ids, such as an email address

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id

    @property
    def slug(self) -> str:
        """A file name that is no other student's, even where case is ignored."""
        return slug(self.id)


def slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    safe = re.sub(r"[^a-z0-9]+", "-", letters).strip("-")[:60] or "student"
    if safe == text:
        return safe
    return f"{safe}_{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:8]}"


def names_students(header: Sequence[str]) -> bool:
    return bool(columns(header, HEADINGS))


def student_in(fields: Mapping[str, str]) -> Student | None:
    """The student of a table's row, whose fields are those of `HEADINGS`."""
    cells = {key: as_name(fields[key]) for key in HEADINGS}
    name = cells["name"] or f"{cells['first']} {cells['last']}".strip()
    own = _NUMERIC_ID.sub(r"\1", cells["id"])
    ids = [
        own,
        _NUMERIC_ID.sub(r"\1", cells["student"]),
        cells["email"],
        cells["sis"],
        cells["login"],
    ]
    if own and not name:  # beside an id, "student" heads the name
        name, ids[1] = cells["student"], ""
    known = list(dict.fromkeys(filter(None, ids))) or [name]
    if not known[0] or plain(name or known[0]) in _NOT_STUDENTS:
        return None
    return Student(known[0], name, tuple(known[1:]))


def read_roster(upload: Upload) -> tuple[Student, ...]:
    """The students in their order: a table, or a .txt file with one a line."""
    if upload.name.lower().endswith(".txt"):
        lines = [line.strip() for line in decode_text(upload.data, upload.name).splitlines()]
        lines = list(filter(None, lines))
        if not names_students(re.split(r"[,;\t|]", lines[0])):
            return _distinct(upload.name, [Student(line) for line in lines])
    table = read_table(upload, names_students, "a column student, id, name or email")
    found = []
    for row, fields in table.records(HEADINGS):
        # A name with an unquoted comma, or a row without one, would shift a scan's pages.
        if table.overflows(row):
            raise InputError(f"{table.place(row)} has more cells than the header.")
        found.append(student_in(fields))
    return _distinct(upload.name, list(filter(None, found)))


def _distinct(name: str, students: list[Student]) -> tuple[Student, ...]:
    seen: set[str] = set()
    for student in students:
        if student.id in seen:
            raise InputError(f"{name} lists {student.id} twice. Give each student an id.")
        seen.add(student.id)
    if not students:
        raise InputError(f"{name} lists no students.")
    return tuple(students)


def match(students: Iterable[Student], listed: Iterable[Student]) -> dict[Student, Student]:
    """Who each of `students` is in another list: by id, or else by a name that only one has."""
    pairs: dict[Student, Student] = {}
    left, right = set(students), set(listed)
    for keys in (_own_id, _ids, _names):
        pairs |= _pair(left - pairs.keys(), right - set(pairs.values()), keys)
    return pairs


def _pair(
    left: set[Student], right: set[Student], keys: Callable[[Student], set[str]]
) -> dict[Student, Student]:
    holders: dict[str, set[Student]] = defaultdict(set)
    for other in right:
        for key in keys(other):
            holders[key].add(other)
    claims: dict[Student, list[Student]] = defaultdict(list)
    for student in left:
        candidates = {other for key in keys(student) for other in holders.get(key, ())}
        if len(candidates) == 1:
            claims[candidates.pop()].append(student)
    return {claimants[0]: other for other, claimants in claims.items() if len(claimants) == 1}


def _own_id(student: Student) -> set[str]:
    return {student.id}


def _ids(student: Student) -> set[str]:
    # Excel drops an id's leading zeros.
    return {each.casefold().lstrip("0") for each in (student.id, *student.aliases)}


def _names(student: Student) -> set[str]:
    """ "Lee, Ann", "Ann Lee", "ann_lee" and Canvas's "leeann" have a spelling in common."""
    spellings = set()
    for name in {student.name, "" if student.id.isdecimal() else student.id}:
        bare = unicodedata.normalize("NFKD", name)
        last, _, first = bare.partition(",")
        spellings |= {plain(bare), plain(first + last)}
    return spellings - {""}


def without_name(text: str, student: Student) -> str:
    """`text` at the same length, with the student's name and addresses blanked.

    An id or a single name could be part of the mathematics, so it goes only from a line that
    holds nothing else.
    """
    labels = [student.name, student.id, *student.aliases]
    parts = [part for each in labels for part in re.split(r"[\s,]+", each) if len(part) > 2]
    own = _any_of(parts)

    def cleared(line: re.Match[str]) -> str:
        rest, count = own.subn("", line[0])
        is_signature = count and not _LABELS.sub("", rest) and re.search(r"[^\W\d]", line[0])
        return " " * len(line[0]) if is_signature else line[0]

    text = re.sub(r"[^\r\n]+", cleared, text)
    text = _any_of(each for each in labels if "@" in each).sub(lambda m: " " * len(m[0]), text)
    for start, end in list(_full_names(text, _names(student))):
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _full_names(text: str, spellings: set[str]) -> Iterator[tuple[int, int]]:
    """Where a few words spell the name, with the family name first or last."""
    words = list(_WORD.finditer(text))
    for first, word in enumerate(words):
        for last in words[first + 1 : first + _LONGEST_NAME] if word[0][0].isupper() else ():
            run = re.split(r",? ", text[word.start() : last.end()])
            turns = ("".join(run[i:] + run[:i]) for i in range(len(run)))
            is_name = last[0][0].isupper() and all(map(_WORD.fullmatch, run))
            if is_name and any(plain(unicodedata.normalize("NFKD", t)) in spellings for t in turns):
                yield word.start(), last.end()


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(set(phrases), key=lambda p: (-len(p), p))))
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")
