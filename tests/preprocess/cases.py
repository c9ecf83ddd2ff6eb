"""Data files of texts and how each is read. Run this file to refresh the expectations.

A case is its text, each line after `> `, and then the lines expected. Blank lines separate cases,
and `#` starts a comment. A first line such as `letters: n k` gives the problem's letters.
"""

from dataclasses import dataclass
from pathlib import Path

from leanside.notation.outline import outline, outline_pieces
from leanside.notation.reader import read_pieces
from leanside.preprocess import read_units
from leanside.proof.units import Cue, Move

TESTS = Path(__file__).parents[1]
_UNREMARKABLE = {Cue.THEREFORE}


@dataclass(frozen=True)
class Case:
    path: Path
    opening: tuple[str, ...]  # its comments, letters and text, as in the file
    expected: tuple[str, ...]

    @property
    def text(self):
        return "\n".join(line[2:] for line in self.opening if line.startswith(">"))

    @property
    def letters(self):
        lines = (line for line in self.opening if line.startswith("letters:"))
        return frozenset(letter for line in lines for letter in line.split()[1:])

    def reading(self):
        if self.path.suffix == ".pieces":
            return (outline_pieces(read_pieces(self.text, self.letters)),)
        return tuple(_described(unit, self.text) for unit in read_units(self.text, self.letters))

    def __str__(self):
        return f"{self.path.stem}: {self.text[:50]}"


def _described(unit, text):
    words = [unit.move.upper(), unit.topic, unit.label]
    if unit.names:
        words.append(f"[{', '.join(map(outline, unit.names))}]")
    if unit.consequent:
        words.append(outline(unit.consequent).replace("said:", "").replace("reference:", "the_"))
    if unit.move is Move.UNREAD:
        words.append(f"at “{unit.obstacle.of(text)}”")
    words += [f"+{cue}" for cue in sorted(unit.cues - _UNREMARKABLE)]
    words += [f"by:{name}" for name in dict.fromkeys(e.name for e in unit.evidence)]
    words += [f"from:{position}" for position in unit.antecedents]
    return " ".join(filter(None, words))


def cases_in(path):
    for block in path.read_text("utf-8").strip().split("\n\n"):
        lines = block.splitlines()
        count = sum(line.startswith((">", "# ", "letters:")) for line in lines)
        yield Case(path, tuple(lines[:count]), tuple(lines[count:]))


def all_cases(suffix):
    return [case for path in sorted(TESTS.rglob(f"*{suffix}")) for case in cases_in(path)]


if __name__ == "__main__":
    for file in [*TESTS.rglob("*.units"), *TESTS.rglob("*.pieces")]:
        blocks = ("\n".join([*case.opening, *case.reading()]) for case in list(cases_in(file)))
        file.write_text("\n\n".join(blocks) + "\n", "utf-8")
