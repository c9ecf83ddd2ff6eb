"""Tells a line that heads a page (a name, a course, a date, a title) from a line of a proof."""

import re
import unicodedata

from leanside.notation import english


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LONGEST = 500  # characters, with markup

_LABELS = _words("""
    name student id sid netid uni email e-mail date due course class section instructor professor
    prof teacher ta author title collaborators collaborator group homework hw assignment problem
    question exercise quiz exam midterm worksheet pset""")
_TITLE_WORDS = _LABELS | _words("""
    set sheet week page number no solution solutions answer answers final math maths mathematics
    fall autumn winter spring summer semester term january february march april may june july
    august september october november december""")
_SMALL_WORDS = _words("of to and de del der den di da van von bin al el la le st nd rd th")

# With one of these, a line may say something, whatever its capitals.
_PROOF_WORDS = (
    english.NEVER_PRODUCTS - _SMALL_WORDS - {"in", "on", "for"}
    | english.SINGULAR_VERBS
    | _words("""
        let suppose assume then thus hence therefore since because clearly obviously obvious trivial
        trivially true false hold have must can cannot equal exist exists every each any some never
        always follows implies qed done case cases base step hypothesis claim lemma show prove
        proved given goal want take choose fix pick consider note recall wlog contradiction
        contrapositive contraposition induction inductive direction forward backward reverse
        converse conversely by""")
)
_NO_NAMES = english.PROPERTIES | _words("proof inequality theorem definition identity formula")

_MARKUP = re.compile(
    r"\\(?:begin|end)\{(?:center|flushleft|flushright)\}|\\[hv]space\*?\{[^{}]*\}|\\\\(?:\[\w*\])?"
    r"|\\(?:(?:sub)*section|paragraph|text(?:bf|it|sc)|emph|underline|noindent|hfill|today|bf"
    r"|bfseries|centering|q?quad|newline|par|(?:small|med|big)skip|[Ll]arge|LARGE|[Hh]uge)\b\*?"
    r"|\\?#|^[-=]{3,}$|(?<!\S)[*_]+|[*_]+(?!\w)|[{}~\u200b]"
)
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_DATE = re.compile(r"\b\d{1,4}([-/.])\d{1,2}\1\d{2,4}\b")
_VARIABLE = re.compile(r"(?<!\S)[A-Za-z](?!\S)")
_PLAIN = re.compile(r"(?:[^\W_]|[\s.,:;'’\"“”()\[\]&–—-])*")
_TASK = r"(?:problem|question|exercise|q)\s*\#?\d*(?:\.\d+)*\s*(?:\(?[a-z]\)|[a-z](?=[.:]))?"
_POINTS = r"\s*[(\[]\d+\s*(?:points?|pts|marks?)[)\]]"
_LABEL = re.compile(
    rf"(?:\\noindent\s*)?(?:(?P<brace>\\text(?:bf|it)\{{)|(?P<stars>\*\*))?{_TASK}(?:{_POINTS})?"
    rf"(?:[.:]|(?<=[)\]]))(?(brace)\}})(?(stars)\*\*)(?:{_POINTS})?(?=\s)",
    re.IGNORECASE,
)


def label_length(line: str) -> int:
    """The length of a "Problem 3." that opens the line, or 0."""
    label = _LABEL.match(line)
    return label.end() if label and not re.match(r"(?i)q[.:]", label[0]) else 0


def is_heading(line: str) -> bool:
    line = unicodedata.normalize("NFC", line)
    if len(line) > _LONGEST or line.count("{") != line.count("}"):
        return False
    plain = _DATE.sub(" date ", _ADDRESS.sub(" email ", _MARKUP.sub(" ", line))).strip()
    if not _PLAIN.fullmatch(plain):
        return False
    words = re.findall(r"[^\W\d_]+(?:['’-][^\W\d_]+)*", re.sub(_POINTS, "", plain))
    lower = [word.lower() for word in words]
    if not words:
        return not plain or (plain.isdecimal() and len(plain) > 5)  # only markup, or a student's id
    if lower[0] == "name" and ":" in plain and len(words) <= 5:
        return _PROOF_WORDS.isdisjoint(lower[1:-1]) and _NO_NAMES.isdisjoint(lower)
    if not _PROOF_WORDS.isdisjoint(lower):
        return False
    label, colon, _ = plain.lower().partition(":")
    if colon and _is_field(label):
        return len(words) <= 10 and not plain.endswith(".")
    if _VARIABLE.search(plain) and not set(lower[:1]) & _LABELS:
        return False
    others = [w for w in words if w.lower() not in _TITLE_WORDS | _SMALL_WORDS and len(w) > 1]
    if not all(word[0].isupper() or not word.isascii() for word in others):
        return False
    is_course = re.search(r"\b[A-Z]{2,5} ?\d{2,4}", plain) is not None
    return is_course or not _TITLE_WORDS.isdisjoint(lower) or _is_name(plain, others)


def _is_field(label: str) -> bool:
    """ "Student ID" is one. After "Problem 3" comes the problem, or the proof."""
    words = set(label.split())
    return bool(words) and words <= _LABELS - {"problem", "question", "exercise"} | {"number"}


def _is_name(line: str, words: list[str]) -> bool:
    common = _NO_NAMES.intersection(word.lower() for word in words)
    return 2 <= len(words) <= 5 and not common and not line.endswith((".", ":"))
