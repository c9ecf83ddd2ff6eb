"""What bench/fuzz.py runs. Each target reads some bytes, and has a function for its seeds."""

import io
import json
import re
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from leanside import InputError, grading
from leanside.assemble.scaffold import scaffold_text
from leanside.course import Problem, load_course, load_problems
from leanside.course.setting import setting_of
from leanside.grading.agreement import read_old_grades
from leanside.grading.rows import read_rows
from leanside.informalize.readings import reading, theorem_reading
from leanside.intake import Upload, proof_only, transcribe
from leanside.intake.typed.word import word_text
from leanside.logic import extend, load_bank, read_answers, read_formula, read_proposition
from leanside.notation.reader import parse_formula
from leanside.notation.to_text import text
from leanside.records import validated
from leanside.scaffold import UnreadStatementError
from leanside.scaffold.elaborate import Environment, elaborate

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests/intake/samples"
EXAM = grading.Exam(("odd-square", "bernoulli"))


def _text(data: bytes) -> str:
    return data.decode(errors="ignore")


@cache
def _cases() -> list[tuple[str, str]]:
    """The statements and proofs of the corpus."""
    files = sorted(ROOT.glob("bench/corpus/*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    problems = load_problems()
    return [(r.get("statement") or problems[r["problem"]].statement, r["text"]) for r in rows]


def proof(data: bytes) -> None:
    """A statement, an empty line and a proof, as far as the scope tree and its printed forms."""
    statement, _, written = _text(data).strip().partition("\n\n")
    setting = setting_of(validated(Problem, {"statement": statement}, "The problem"))
    tree = setting.read(proof_only(written, statement).text)
    theorem_reading(tree.theorem)
    scaffold_text(tree)
    for line in tree.root.lines():
        reading(line)
    assert all(0 <= unit.span.start <= unit.span.end <= len(written) for unit in tree.units)


def proof_seeds() -> list[bytes]:
    return [f"{asked}\n\n{written[:300]}".encode() for asked, written in _cases()]


def formula(data: bytes) -> None:
    text(elaborate(parse_formula(f"${_text(data)}$"), Environment()).term)


def formula_seeds() -> list[bytes]:
    written = "\n".join(part for case in _cases() for part in case)
    formulas = re.findall(r"\$([^$\n]*[=<\\][^$\n]*)\$", written)
    return [each.encode() for each in dict.fromkeys(formulas)]


def document(data: bytes) -> None:
    """Plain text, LaTeX or HTML."""
    written = transcribe([Upload("proof", data)]).text
    assert len(proof_only(written, "Show that $n^2$ is odd.").text) == len(written)


def document_seeds() -> list[bytes]:
    typed = b"Ann Lee\nMATH 101, 2024-01-02\n**Problem 3.** Show that $n^2$ is odd.\nLet n = 2k."
    return [typed, *((SAMPLES / name).read_bytes() for name in ("equations.tex", "equations.html"))]


def word(data: bytes) -> None:
    """The body of a .docx file."""
    spaces = b'xmlns:w="urn:w" xmlns:m="urn:m"'
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as parts:
        body = b"<w:document %s><w:body>%s</w:body></w:document>" % (spaces, _balanced(data))
        parts.writestr("word/document.xml", body)
    word_text(Upload("proof.docx", archive.getvalue()))


def _balanced(xml: bytes) -> bytes:
    """With each tag closed, or nearly every input would stop at the XML parser."""
    unclosed: list[bytes] = []

    def mended(tag: re.Match[bytes]) -> bytes:
        if not tag["closes"]:
            unclosed.append(b"</%s>" % tag["name"])
            return tag[0]
        return unclosed.pop() if unclosed else b""

    xml = re.sub(rb"<(?P<closes>/)?(?P<name>[\w:]+)[^<>]*(?<!/)>", mended, xml)
    return xml + b"".join(reversed(unclosed))


def word_seeds() -> list[bytes]:
    with zipfile.ZipFile(SAMPLES / "equations.docx") as parts:
        return re.findall(rb"<w:p>.*?</w:p>", parts.read("word/document.xml"), re.DOTALL)


def logic(data: bytes) -> None:
    for read in (read_formula, read_proposition):
        with suppress(InputError):
            str(read(_text(data)))
    extend(_text(data))


def logic_seeds() -> list[bytes]:
    tasks = load_bank().tasks.values()
    fields = ("premise", "target", "english")
    written = [getattr(task, field) for task in tasks for field in fields if hasattr(task, field)]
    written += [gold for task in tasks for gold in getattr(task, "gold", ())]
    written += [
        r"AxEy(Lxy v ~Px) <-> \forall z (f(z) != a)",
        "If it rains, Al is not out. It rains.",
    ]
    return [each.encode() for each in written]


def course(data: bytes) -> None:
    """A problem's file, a course's, or a bank of logic exercises."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "course.toml").write_bytes(b"format = 1" if b"statement" in data else data)
        (folder / "problem.toml").write_bytes(data)
        if b"version" in data:
            load_bank(folder / "problem.toml")
        for problem in load_course(folder).problems.values():
            with suppress(UnreadStatementError):
                setting_of(problem)


def course_seeds() -> list[bytes]:
    files = [*ROOT.glob("problems/*/*.toml"), *ROOT.glob("leanside/logic/data/*.toml")]
    guide = re.findall(rb"```toml\n(.*?)```", (ROOT / "docs/courses.md").read_bytes(), re.DOTALL)
    opening = b"format = 1\nstatement = 'Show that 6 is threeven.'\n"
    starts = (b"\n\n".join(file.read_bytes().split(b"\n\n")[:4]) for file in sorted(files))
    return [*starts, *(opening + example for example in guide)]


def table(data: bytes) -> None:
    """A roster, a platform's sheet, submissions, old grades, or answers to logic tasks."""
    upload = Upload("table.csv", data)
    for read in (read_rows, read_old_grades):
        with suppress(InputError):
            read(upload, EXAM)
    with suppress(InputError):
        read_answers(upload)
    for name in ("class.csv", "class.txt"):
        with suppress(InputError):
            for student in grading.read_roster(Upload(name, data)):
                grading.without_name(_text(data)[:200], student)
    sheet = grading.read_sheet(upload)
    entries = [grading.Entry(each, "odd-square", grading.missing(5)) for each in sheet.students]
    sheet.filled(grading.totals(entries), provisional=True)


def table_seeds() -> list[bytes]:
    return [
        b'student,problem,text\nann,odd-square,"n = 2k + 1,\nso it is odd."\nbo,Q2,x\n',
        b'{"student": "ann", "problem": 1, "text": "n = 2k"}\n{"id": 2.0, "answer": null}\n',
        b"First name;Last name;Email;Q1;Q2\r\nAnn;Lee;ann@example.edu;4,5;3/5\r\n",
        b"SID\tQuestion\tScore\tMax points\n007\t2\t80%\t\n",
        b'Student,ID,Section,Exam (12)\nPoints Possible,,,20.00\n"Lee, Ann",11,A,\n',
        b"Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments\n"
        b"Participant 11,Ann Lee,Red,,10.00,\n",
        (ROOT / "tests/logic/answers.csv").read_bytes(),
    ]
