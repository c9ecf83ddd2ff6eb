"""How often a typeset proof goes from image to `complete` with no edit, right or wrong.

    python bench/ocr_typeset.py CASES.jsonl... [--count 20] [--keep FOLDER]

A case is {"id", "problem", "text", "style", "label"}. Of those in LaTeX style, the script takes
`count` correct proofs that are accepted when typed, and `count` incorrect ones, spread evenly over
the files. It sets each with pdflatex, draws the page at 200 dpi, and checks the transcript.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

import pypdfium2 as pdfium

from leanside import Checker, InputError
from leanside.course import load_problems
from leanside.intake import transcribe

DOCUMENT = r"""\documentclass[11pt]{article}
\usepackage{amsmath,amssymb,amsthm}
\begin{document}
\noindent %s
\end{document}
"""


def typeset(case: dict, folder: Path) -> Path:
    image = folder / f"{case['id']}.png"
    if not image.exists():
        source = image.with_suffix(".tex")
        source.write_text(DOCUMENT % case["text"], "utf-8")
        command = ["pdflatex", "-interaction=batchmode", "-no-shell-escape", source.name]
        subprocess.run(command, cwd=folder, capture_output=True, check=True)
        page = pdfium.PdfDocument(image.with_suffix(".pdf"))[0]
        page.render(scale=200 / 72, grayscale=True).to_pil().save(image)
    return image


def spread(cases: list[dict], count: int) -> list[dict]:
    count = min(count, len(cases))
    return [cases[index * len(cases) // count] for index in range(count)]


def verdict(checker: Checker, text: str, problem: str) -> str:
    try:
        return checker.check(text, problem=problem).verdict
    except InputError:
        return "refused"


def measure(checker: Checker, cases: list[dict], folder: Path) -> int:
    complete = 0
    for case in cases:
        statement = load_problems()[case["problem"]].statement
        text = transcribe([typeset(case, folder)], statement=statement).text
        (folder / f"{case['id']}.read").write_text(text, "utf-8")
        result = verdict(checker, text, case["problem"])
        print(f"  {case['id']:40} {result}", flush=True)
        complete += result == "complete"
    return complete


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--keep", type=Path, help="a folder for the pages and their transcripts")
    options = parser.parse_args()
    lines = [line for file in options.files for line in file.read_text("utf-8").splitlines()]
    cases = [case for case in map(json.loads, lines) if case["style"] == "latex"]
    with Checker() as checker, tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        correct = [case for case in cases if case["label"] == "correct"]
        groups = {
            "accepted when typed": [
                case
                for case in correct
                if verdict(checker, case["text"], case["problem"]) == "complete"
            ],
            "incorrect": [case for case in cases if case["label"] == "incorrect"],
        }
        for name, group in groups.items():
            chosen = spread(group, options.count)
            print(f"{name}: {measure(checker, chosen, folder)} of {len(chosen)} complete")


if __name__ == "__main__":
    main()
