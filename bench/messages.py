"""Has a blind judge say whether LeanSide's messages name the real fault of a proof.

python -m bench.messages export bench/corpus/intro-proofs.jsonl > sheet.jsonl
python -m bench.messages score sheet.jsonl answers.jsonl

The sheet shows the judge the problem, the proof and the first message, and no label. The judge,
a person or a model, writes {"id": …, "names_real_fault": true or false} for each of its lines.
A wrong or unfinished proof that got no message counts as a miss without being judged.
"""

import argparse
import hashlib
import json
import sys
from collections import defaultdict
from pathlib import Path

from pydantic import BaseModel, StrictBool, ValidationError

from bench.score import Case, load
from leanside import Checker
from leanside.course import load_problems
from leanside.proof.report import FeedbackType

QUESTION = (
    "This proof is wrong or unfinished. Does the message, at the step that it quotes, name the "
    "real fault or what is really missing, in words that the student could act on?"
)
_KINDS = {
    FeedbackType.STEP_ERROR: "step error",
    FeedbackType.CONTINUATION_ERROR: "continuation",
    FeedbackType.CONTINUATION_HINT: "continuation",
}


class Entry(BaseModel):
    id: str
    problem: str
    proof: str
    kind: str = "no message"
    step: str = ""
    message: str = ""
    question: str = QUESTION


class Answer(BaseModel):
    id: str
    names_real_fault: StrictBool


def entry(checker: Checker, case: Case) -> Entry:
    report = checker.check(case.text, problem=case.problem, statement=case.statement)
    problem = case.statement or load_problems()[case.problem].statement
    # A case's own id can give its label away.
    ticket = hashlib.sha256(case.id.encode()).hexdigest()[:8]
    first = next((item for item in report.feedback if item.type in _KINDS), None)
    if first is None:
        return Entry(id=ticket, problem=problem, proof=case.text)
    step = "" if first.step is None else report.steps[first.step].text
    said = {"kind": _KINDS[first.type], "step": step, "message": first.message}
    return Entry(id=ticket, problem=problem, proof=case.text, **said)


def tally(sheet: list[Entry], answers: list[Answer]) -> dict[str, tuple[int, int]]:
    """For each kind of message, how many name the real fault, and how many there are."""
    approved = {answer.id: answer.names_real_fault for answer in answers}
    if unanswered := [e.id for e in sheet if e.message and e.id not in approved]:
        raise ValueError(f"There is no answer for {', '.join(unanswered)}.")
    marks = defaultdict(list)
    for each in sheet:
        marks[each.kind].append(bool(each.message) and approved[each.id])
    return {kind: (sum(found), len(found)) for kind, found in sorted(marks.items())}


def _rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8-sig").split("\n") if line.strip()]


def _export(args: argparse.Namespace) -> None:
    cases = [case for case in load(args.files) if case.label != "correct"]
    with Checker() as checker:
        wanted = (case for case in cases if args.register in (None, case.register_))
        sheet = sorted((entry(checker, case) for case in wanted), key=lambda each: each.id)
    sys.stdout.buffer.write("".join(f"{each.model_dump_json()}\n" for each in sheet).encode())


def _score(args: argparse.Namespace) -> None:
    try:
        sheet = [Entry.model_validate(row) for row in _rows(args.sheet)]
        counts = tally(sheet, [Answer.model_validate(row) for row in _rows(args.answers)])
    except (OSError, ValueError, ValidationError) as error:
        sys.exit(str(error))
    for kind, (good, total) in counts.items():
        print(f"{kind:14}{good:4} / {total:<4}{good / total:7.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    commands = parser.add_subparsers(required=True)
    export = commands.add_parser("export", help="write the judge's sheet")
    export.add_argument("files", nargs="+", type=Path)
    export.add_argument("--register", help="only proofs of this register")
    export.set_defaults(run=_export)
    score = commands.add_parser("score", help="count the judge's answers")
    score.add_argument("sheet", type=Path)
    score.add_argument("answers", type=Path)
    score.set_defaults(run=_score)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
