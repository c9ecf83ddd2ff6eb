import io
import zipfile

import openpyxl
import pytest

from leanside import InputError
from leanside.grading import Exam, Reason, Student, open_source, read_template, split_answers
from leanside.intake import transcribe

ODD, BERNOULLI = "odd-square", "bernoulli"
BOTH = {("ann", ODD): "A", ("bob", BERNOULLI): "B"}


@pytest.mark.parametrize("kind", ["folder", "work.zip"])
@pytest.mark.parametrize(
    "names",
    [
        ["ann/odd-square.txt", "bob/bernoulli.tex"],
        ["odd-square/ann.txt", "bernoulli/bob.txt"],
        ["ann_odd_square.txt", "Bernoulli - bob.md"],
        ["midterm/ann/Odd Square.txt", "midterm/bob/bernoulli/page1.txt"],
        ["ann/q1.txt", "bob/Problem 2.txt"],
        ["ann_q1_page1.txt", "bob-q2.txt"],
    ],
)
def test_layouts(source, found, kind, names):
    litter = {".DS_Store": "x", "__MACOSX/._ann": "x", "ann/~$draft.docx": "x"}
    work, pile = found(source(dict(zip(names, "AB", strict=True)) | litter, kind), ODD, BERNOULLI)
    assert (work, pile.left_over) == (BOTH, ())


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"ann/odd-square.txt": "A"}, {("ann", ODD): "A"}),
        ({"ann_second-upper.txt": "A"}, {("ann", "second-upper"): "A"}),
        ({f"ann/odd-square/{n}.jpg": str(n) for n in (10, 2)}, {("ann", ODD): "2+10"}),
        ({"odd-square/1.jpg": "A", "odd-square/2.jpg": "B"}, {("1", ODD): "A", ("2", ODD): "B"}),
        ({"ann/odd-square.tex": "A", "ann/odd-square.pdf": "B"}, {("ann", ODD): "A"}),
    ],
)
def test_problems_are_known_by_name(source, found, files, expected):
    assert found(source(files))[0] == expected


def test_files_that_name_no_problem(source, found):
    path = source({"ann.txt": "A", "bob_bernoulli.txt": "B"})
    assert found(path, ODD)[0] == {("ann", ODD): "A"}
    assert found(path, ODD, BERNOULLI)[0] == {("ann", ""): "A", ("bob", BERNOULLI): "B"}
    assert [(each.name, each.student.id) for each in found(path)[1].left_over] == [
        ("ann.txt", "ann")
    ]
    with pytest.raises(InputError, match="--problem"):
        found(source({"ann.txt": "A"}, "other"))


def test_canvas(source, found):
    files = {
        "leeann_101_9001_my_proof_2.txt": "A",
        "de_la_cruzjosé_LATE_102_text.html": "<body>\n<h1>Quiz: José</h1><p>B</p></body>",
        "kim_103_link.html": "x",
        "LATE_anon_x7Kq2_9002_proof.txt": "C",
    }
    work, pile = found(source(files, "submissions.zip"), ODD)
    assert pile.platform == "canvas"
    assert work == {("101", ODD): "A", ("102", ODD): "<body>\n<p>B</p></body>", ("x7Kq2", ODD): "C"}
    assert [each.student for each in pile.left_over] == [Student("103", "kim")]


def test_dates_in_names_are_not_canvas_ids(source, found):
    work, _ = found(source({"ann_2026_01_a.txt": "A", "bob_2026_02_a.txt": "B"}), ODD)
    assert sorted(work.values()) == ["A", "B"]


def test_moodle(source, found):
    files = {
        "Ann Lee_11_assignsubmission_file_/proof.txt": "A",
        "Bo O'Neil_12_assignsubmission_onlinetext/onlinetext.html": "B",
        "Participant_13_assignsubmission_file_proof.txt": "C",
    }
    work, pile = found(source(files, "all.zip"), ODD)
    assert work == {("11", ODD): "A", ("12", ODD): "B", ("13", ODD): "C"}
    assert (pile.platform, pile.submissions[0].student.name) == ("moodle", "Ann Lee")


def test_gradescope(source, found):
    index = """---
submission_1:
  :submitters:
  - {":name": Ann Lee, ":sid": 0012, ":email": ann@example.edu}
  - :name: Bob Ray
    :sid:
    :email: bob@example.edu
  :created_at: !ruby/object:ActiveSupport::TimeWithZone {utc: 2026-01-01}
2.pdf:
  :submitters:
  - :name: Cy
submission_3:
  :submitters: []
"""
    files = {"submission_metadata.yml": index, "submission_1/p.txt": "A", "2.pdf": "C"}
    files["submission_3/p.txt"] = "D"
    work, pile = found(source({f"assignment_7_export/{k}": v for k, v in files.items()}), ODD)
    assert work == {("0012", ODD): "A", ("bob@example.edu", ODD): "A", ("Cy", ODD): "C"}
    assert [each.name for each in pile.left_over] == ["assignment_7_export/submission_3/p.txt"]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "student,problem,text\nann,odd-square,A\nbob,bernoulli,B"),
        ("t.csv", "\ufeffsep=;\r\nAnswer;Student ID;Question\r\nA;ann;Q1\r\n;;\r\nB; bob ;2\r\n"),
        (
            "t.txt",
            "Midterm\n\nName\tProblem\tProof\nann\tOdd square\tA\nbob\t2\tB".encode("utf-16"),
        ),
        ("t.csv", "```\nstudent,problem,text\nann,1,A\0\nbob,2,B\nTotal,,\n```"),
        (
            "t.json",
            '[{"id": "ann", "task": 1, "text": "A"},\n{"id": "bob", "task": 2, "text": "B"}]',
        ),
        ("t.xlsx", workbook(["student", "problem", "text"], ["ann", 1, "A"], ["bob", 2.0, "B"])),
        (
            "t.jsonl",
            '{"id": 1, "student": "ann", "problem": "odd-square", "text": "A"}\n\n'
            '{"student": "bob", "problem": 2, "text": "B"}',
        ),
    ],
)
def test_tables(source, found, name, content):
    assert found(source({name: content}) / name, ODD, BERNOULLI)[0] == BOTH


def test_a_column_for_each_problem(source, found):
    path = source({"t.csv": "Timestamp,Email,odd-square,bernoulli\nnoon,a@b.c,A,B"}) / "t.csv"
    assert found(path)[0] == {("a@b.c", ODD): "A", ("a@b.c", BERNOULLI): "B"}


def test_bad_rows_spoil_no_others(source, found):
    lines = ["{", "[]", '{"problem": "odd-square", "text": "A"}']
    lines += ['{"student": 7, "problem": "odd-square", "text": ["A"]}']
    _, pile = found(source({"t.jsonl": "\n".join(lines)}) / "t.jsonl")
    assert [each.name[-6:] for each in pile.left_over] == ["line 1", "line 2", "line 3"]
    assert "line 4" in pile.submissions[0].fault
    _, pile = found(source({"t.csv": "student,text\nann,So, A\nbob,B"}) / "t.csv", ODD)
    assert [bool(each.fault) for each in pile.submissions] == [True, False]


def test_a_stray_quote_is_refused_since_it_would_swallow_students(source, found):
    with pytest.raises(InputError, match="line 2"):
        found(source({"t.csv": 'student,text\nann,"A\nbob,B\n'}) / "t.csv", ODD)


def test_the_last_of_two_answers_counts_and_is_reviewed(source, found):
    table = "student,text\nann,A\nann,B\nann,\nbob,C\nbob,C"
    _, pile = found(source({"t.csv": table}) / "t.csv", ODD)
    assert [(s.text, s.doubts) for s in pile.submissions] == [("B", (Reason.SEVERAL,)), ("C", ())]


def test_paths_and_links_lead_nowhere(source, found, tmp_path):
    path = source({"ann.txt": "A", "../bob.txt": "B", "/cy.txt": "C", "a\\..\\d.txt": "D"}, "w.zip")
    work, pile = found(path, ODD)
    assert (work, len(pile.left_over)) == ({("ann", ODD): "A"}, 3)
    assert list(tmp_path.iterdir()) == [path]
    folder = source({"ann.txt": "A"})
    (folder / "bob.txt").symlink_to(path)
    assert found(folder, ODD)[0] == {("ann", ODD): "A"}


def test_a_member_cannot_expand_without_limit(source):
    path = source({"ann.txt": bytes(26 * 10**6)}, "w.zip")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("bob.txt", "B")
    with open_source(path, Exam((ODD,))) as pile:
        for submission, message in zip(pile.submissions, ["25 MB", "unusual"], strict=True):
            with pytest.raises(InputError, match=message):
                submission.uploads()


def test_a_cut_archive_is_refused(source, found):
    path = source({"ann.txt": "A"}, "w.zip")
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(InputError, match="damaged"):
        found(path, ODD)


@pytest.mark.parametrize(("pages", "doubts"), [(6, ()), (7, (Reason.PAGE_COUNT,))])
def test_a_scan_is_split_by_template_and_roster(source, pdf, pages, doubts):
    path = source({"s.pdf": pdf(*(f"This is sheet {n}." for n in range(1, pages + 1)))}) / "s.pdf"
    options = {"template": read_template("-, odd-square*2"), "roster": [*map(Student, "ba")]}
    with open_source(path, Exam((ODD,)), **options) as pile:
        first, second = pile.submissions
        assert transcribe(second.uploads()).text.split("\n")[:2] == [
            "This is sheet 5.",
            "This is sheet 6.",
        ]
    assert (first.student.id, first.doubts, second.doubts) == ("b", doubts, doubts)
    assert [each.name for each in pile.left_over] == ["s.pdf, page 7"][: pages - 6]


def test_only_a_pdf_can_be_split(source, found):
    folder = source({"s.pdf": "words"})
    for path in (folder, folder / "s.pdf"):
        with pytest.raises(InputError, match="PDF"):
            found(path, ODD, template=(ODD,), roster=[Student("ann")])


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nProblem 1\nA\n2. C\n\nProblem 2\nB",
        "Q2: B\r\nQuestion 1 (5 points). A\n2. C",
        "## odd-square\nA\n2. C\n**Problem 2.** B",
        "\\section*{Problem 1: odd-square}\nA\n2. C\n\\textbf{Problem 2.} B\\end{document}",
    ],
)
def test_an_exam_is_split_at_its_headings(text):
    assert split_answers(text, [ODD, BERNOULLI]) == {ODD: "A\n2. C", BERNOULLI: "B"}


def test_mathematics_is_no_heading():
    text = "Q1 = Q2.\nProblem 1 gives this.\nq 2) is odd.\nBernoulli.\nExercise 7. It applies."
    assert split_answers(f"Problem 1. {text}", [ODD, BERNOULLI]) == {ODD: text}


def test_each_answer_keeps_the_preamble():
    document = "\\def\\R{{X}}\\begin{{document}}\n{}\n\\end{{document}}".format
    answers = split_answers(document("Problem 1\nA\nProblem 2"), [ODD, BERNOULLI])
    assert answers == {ODD: document("A"), BERNOULLI: ""}
