"""One document with a whole exam in it, split at headings such as "Problem 2"."""

import re
from collections.abc import Sequence

from leanside.grading.submissions import PROBLEM_WORD, Exam

_MARKUP = r"(?:\#{1,6}[ \t]*|\*\*|\\(?:(?:sub)*section\*?|paragraph|textbf)\{)"
_OPENING = rf"^[ \t]*(?:\\noindent\s*)?(?P<marked>{_MARKUP}{{1,2}})?"
_NUMBER = rf"(?!(?-i:q)[ \d]){PROBLEM_WORD}[ \t.#]*(?P<number>\d{{1,2}})"  # q1 may be a variable
_WORTH = r"(?:[ \t]*[(\[]\d+[ \t]*(?:points?|pts|marks?)[)\]])?"
_LINE_END = r"[ \t]*(?=\r?$)"
_CLOSING = rf"(?:[ \t]*[.:)](?!\d)(?:\*\*|\}})?|(?:\*\*|\}})[.:]?|{_LINE_END})"
_END_OF_DOCUMENT = re.compile(r"\\end\{document\}.*", re.DOTALL)


def split_answers(text: str, problems: Sequence[str]) -> dict[str, str]:
    """The text under each problem's heading. A problem with no heading is left out.

    A bare "2." is no heading, since proofs number their steps that way.
    """
    exam = Exam(tuple(problems))
    ids = "|".join(r"[-_ ]".join(map(re.escape, re.split(r"[-_ ]", each))) for each in problems)
    heading = re.compile(
        rf"{_OPENING}(?:{_NUMBER}(?:[ \t:.(]+(?:{ids})\)?)?"
        # An id alone may be a sentence of the proof, as "Bernoulli." is.
        rf"|(?P<word>{PROBLEM_WORD}[ \t:]+)?(?P<id>{ids})(?(marked)|(?(word)|(?=:|{_LINE_END}))))"
        rf"{_WORTH}{_CLOSING}{_WORTH}",
        re.IGNORECASE | re.MULTILINE,
    )
    text = _END_OF_DOCUMENT.sub("", text)
    found = list(heading.finditer(text))
    ends = [each.start() for each in found[1:]] + [len(text)]
    answers: dict[str, str] = {}
    for each, end in zip(found, ends, strict=False):
        if problem := exam.problem_in_cell(each["number"] or each["id"]):
            answers[problem] = f"{answers.get(problem, '')}\n{text[each.end() : end]}".strip()
    return answers
