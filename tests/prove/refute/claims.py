"""Claims as data. A `.claims` file is written like a `.steps` file, with other labels:

assume n >= 1                        hypotheses that are given for the rest of the file
wrong: a > 0 |- a*n > n              has a counterexample, which Lean must confirm
right: a > 0 |- a*n >= a             has none, or none where the claim is defined
"""

from pathlib import Path
from typing import NamedTuple

from leanside.proof.goals import Goal
from tests.prove.steps import goal


class Claim(NamedTuple):
    line: str
    goal: Goal
    wrong: bool


def read_claims(path):
    declarations, given = [], []
    for line in path.read_text(encoding="utf-8").splitlines():
        label, _, text = line.partition(" ")
        if label == "let":
            declarations.append(text)
        elif label == "assume":
            given += [f"given {premise.strip()}" for premise in text.split(";")]
        elif label in ("wrong:", "right:"):
            parsed = goal(";".join(declarations), ";".join([*given, text]))
            yield Claim(line, parsed, label == "wrong:")


CLAIMS = [c for path in sorted(Path(__file__).parent.glob("*.claims")) for c in read_claims(path)]
