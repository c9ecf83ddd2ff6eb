"""Breaks accepted proofs in one place each, and counts how many of the breaks are caught.

python -m bench.mutants bench/corpus/linear-algebra.jsonl bench/corpus/intro-proofs.jsonl

A mutant has a relation flipped, a constant changed, or a transpose or a pair of bars dropped. It
counts only if `bench.numeric` finds its first changed claim false. Exits 1 if any such mutant is
complete, or if fewer than 90% are shown wrong at the broken step.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.numeric import is_false
from bench.score import Case, load
from leanside import Checker, InputError
from leanside.proof.report import Verdict
from leanside.proof.span import Span
from leanside.proof.terms import Term, prop
from leanside.proof.tree import Assume, Define, Have, Line, Obtain, Proof, Scope

NEEDED_SHARE = 0.9

_OPPOSITES = {"≤": "≥", "<=": ">=", "<": ">", r"\le": r"\ge", r"\leq": r"\geq"}
_OPPOSITES |= {flipped: sign for sign, flipped in _OPPOSITES.items()} | {"=": "<"}
_RELATION = r"\\[lg]eq?\b|[≤≥]|(?<![<>=!:-])(?:[<>]=?|=)(?![<>=])"
_BARS = r"(?<![|\\])\|([^|\\\s][^|\\]{0,12})\|(?!\|)|\\lvert(.+?)\\rvert"
_EDITS = {
    "relation": (_RELATION, lambda found: _OPPOSITES[found[0]]),
    "constant": (r"(?<![\d.])\d+(?!\d)", lambda found: str(int(found[0]) + 1)),
    "transpose": (r"\^(?:T|\\top\b|\{T\}|\{\\top\})|ᵀ", lambda _: " "),
    "bars": (_BARS, lambda found: f"({found[1] or found[2]})"),
}


class Mutant(NamedTuple):
    kind: str
    text: str


class Result(NamedTuple):
    case: str
    kind: str
    step: str
    complete: bool
    flagged: bool


def mutants(case: Case, count: int, seed: int) -> list[Mutant]:
    """Up to `count` mutants of each kind."""
    chance, text, found = Random(f"{seed} {case.id}"), case.text, []
    for kind, (pattern, edit) in _EDITS.items():
        places = list(re.finditer(pattern, text))
        for place in chance.sample(places, min(count, len(places))):
            found.append(Mutant(kind, text[: place.start()] + edit(place) + text[place.end() :]))
    return found


def results(checker: Checker, case: Case, count: int, seed: int) -> Iterator[Result]:
    """What became of the false mutants of a proof; nothing if the proof itself is not accepted."""
    task = {"problem": case.problem, "statement": case.statement}
    if checker.check(case.text, **task).verdict is not Verdict.COMPLETE:
        return
    original = checker.read(case.text, **task)
    for kind, text in mutants(case, count, seed):
        try:
            broken = _false_step(original, checker.read(text, **task), case.id)
        except InputError:
            continue
        if broken:
            report = checker.check(text, **task)
            flagged = any(step.status.shown_wrong and step.span == broken for step in report.steps)
            yield Result(
                case.id, kind, broken.of(text), report.verdict is Verdict.COMPLETE, flagged
            )


def _false_step(original: Proof, mutant: Proof, seed: str) -> Span | None:
    """Where the first line that differs stands, if it is a claim and is false."""
    lines = _in_context(mutant.root, [*mutant.theorem.hypotheses])
    for before, (line, context) in zip(original.root.lines(), lines, strict=False):
        if type(line) is not type(before) or _statement(line) != _statement(before):
            if (
                isinstance(line, Have)
                and line.unit is not None
                and is_false(context, line.term, seed)
            ):
                return mutant.units[line.unit].span
            break
    return None


def _in_context(scope: Scope, known: list[Term]) -> Iterator[tuple[Line, list[Term]]]:
    for item in scope.items:
        if isinstance(item, Scope):
            yield from _in_context(item, known)
            continue
        yield item, known
        if not isinstance(item, Have) and (term := _statement(item)):
            known = [*known, term]


def _statement(line: Line) -> Term | None:
    if isinstance(line, Define):
        return prop("eq", line.variable, line.value)
    return line.term if isinstance(line, Have | Assume | Obtain) else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=2, help="mutants of each kind, for each proof")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    cases = [c for c in load(args.files) if c.label == "correct" and c.register_ != "prose"]
    found = []
    with Checker() as checker:
        for result in (r for case in cases for r in results(checker, case, args.count, args.seed)):
            found.append(result)
            if not result.flagged:
                outcome = "ACCEPTED" if result.complete else "not flagged"
                print(f"{outcome}: {result.case} ({result.kind}) {result.step!r}", flush=True)
    accepted, flagged = sum(r.complete for r in found), sum(r.flagged for r in found)
    proofs = len({result.case for result in found})
    print(f"{len(found)} false mutants of {proofs} proofs: {accepted} complete, {flagged} flagged")
    sys.exit(accepted > 0 or not found or flagged < NEEDED_SHARE * len(found))


if __name__ == "__main__":
    main()
