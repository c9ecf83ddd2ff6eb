"""Whole proofs as data. A `.cases` file holds many, each with what must be found in it:

    [case dropped-absolute-value: frobenius-homogeneous]
    So $\\|aP\\|_F = a \\|P\\|_F$.        # refuted
    [verdict flawed: step-false]

A case names a bundled problem, or gives `[statement …]` on its next line. Some step on a marked
line must have that status; every step on other lines must be green, so each case also tests for
false alarms. The verdict may be followed by feedback types or codes that must be present.
Lines between cases are comments.
"""

import re
from pathlib import Path
from typing import NamedTuple

CASE = re.compile(
    r"^\[case (?P<name>[\w-]+)(?:: (?P<problem>[\w-]+))?\]\n"
    r"(?:\[statement (?P<statement>.+?)\]\n)?"
    r"(?P<body>.*?)\n"
    r"\[verdict (?P<verdict>\w+)(?:: (?P<feedback>[^\]]+))?\]$",
    re.MULTILINE | re.DOTALL,
)
MARK = re.compile(r"\s+# (\w+)$")


class Case(NamedTuple):
    name: str
    problem: str | None
    statement: str | None
    text: str
    marks: dict[int, str]  # by line number
    verdict: str
    feedback: set[str]

    def lines_of(self, step):
        first, last = (self.text.count("\n", 0, offset) for offset in step.span)
        return range(first, last + 1)


def read_cases(path: Path):
    source = path.read_text("utf-8")
    found = list(CASE.finditer(source))
    assert len(found) == len(re.findall(r"^\[case ", source, re.MULTILINE)), f"{path} is malformed"
    for case in found:
        lines = case["body"].split("\n")
        marks = {i: mark[1] for i, line in enumerate(lines) if (mark := MARK.search(line))}
        yield Case(
            f"{path.stem}/{case['name']}",
            case["problem"],
            case["statement"],
            "\n".join(MARK.sub("", line) for line in lines),
            marks,
            case["verdict"],
            set((case["feedback"] or "").split()),
        )
