"""One document with a whole exam in it, split at headings such as "Problem 2"."""

import re
from collections.abc import Sequence

from leanside.grading.submissions import PROBLEM_WORD, Exam

_MARKUP = r"(?:\#{1,6}[ \t]*|\*\*|\\(?:(?:sub)*section\*?|paragraph|textbf)\{)"
_OPENING = rf"^[ \t]*(?:\\noindent\s*)?(?P<marked>{_MARKUP}{{1,2}})?"
# A small q1 may be a variable.
_NUMBER = rf"(?!(?-i:q)[ \d])(?P<kind>{PROBLEM_WORD})[ \t.#]*(?P<number>\d{{1,2}})"
_WORTH = r"(?:[ \t]*[(\[]\d+[ \t]*(?:points?|pts|marks?)[)\]])?"
_LINE_END = r"[ \t]*(?=\r?$)"
_CLOSING = rf"(?:[ \t]*[.:)](?!\d)(?:\*\*|\}})?|(?:\*\*|\}})[.:]?|{_LINE_END})"
_BEGIN, _END = r"\begin{document}", r"\end{document}"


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
    preamble, opening, body = text.rpartition(_BEGIN)
    body = body.partition(_END)[0]
    found = list(heading.finditer(body))
    # Among headings that say "Problem", an "Exercise 7." is part of a proof.
    kind = next((each["kind"][0].lower() for each in found if each["kind"]), "")
    found = [each for each in found if (each["kind"] or kind)[:1].lower() == kind]
    ends = [each.start() for each in found[1:]] + [len(body)]
    answers: dict[str, str] = {}
    for each, end in zip(found, ends, strict=False):
        if problem := exam.problem_in_cell(each["number"] or each["id"]):
            answers[problem] = f"{answers.get(problem, '')}\n{body[each.end() : end]}".strip()
    if opening:  # each answer may need the preamble's macros
        return {id: own and f"{preamble}{_BEGIN}\n{own}\n{_END}" for id, own in answers.items()}
    return answers
