import pytest

from leanside import InputError
from leanside.grading import (
    Entry,
    Exam,
    Grade,
    Reason,
    Student,
    grades_csv,
    read_roster,
    read_sheet,
    totals,
    without_name,
)
from leanside.grading.agreement import compare, read_old_grades
from leanside.grading.students import match
from leanside.intake import Upload

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Midterm (8),Final Score
    Points Possible,,,,,1.00,20.00,(read only)
"Lee, Ann",101,s1,alee,A,1.00,,90
"Ray, Bob",102,s2,bray,A,EX,3.00,80
"Fox, Cy",103,s3,cfox,A,,,70
"Student, Test",999,,,A,,,
"""
MOODLE = """\ufeffIdentifier,Full name,Group,Grade,Maximum Grade,Modified,Feedback comments
Participant 11,Ann Lee,Red,,10.00,-,
Participant 12,=Bob,Red,,10.00,-,Well done
Participant 13,Cy Fox,Blue,,10.00,-,
"""


def upload(text, name="t.csv"):
    return Upload(name, text.encode())


def entry(student, points, *review):
    return Entry(student, "p", Grade("flawed", points, 5, review=review))


def test_canvas_is_filled_to_its_own_scale_but_not_for_work_under_review():
    bob, stranger = Student("102"), Student("104", "leeann")
    graded = [entry(Student("101"), 4), entry(bob, 0, Reason.UNREADABLE), entry(stranger, 1)]
    graded.append(entry(Student("Cy Fox"), 2.5))
    sheet = read_sheet(upload(CANVAS), "midterm")
    filled = sheet.filled(totals(graded))
    assert filled.text.splitlines()[2:5] == [
        '"Lee, Ann",101,s1,alee,A,1.00,16,90',
        '"Ray, Bob",102,s2,bray,A,EX,3.00,80',
        '"Fox, Cy",103,s3,cfox,A,,10,70',
    ]
    assert (filled.held, filled.unmatched) == ((bob,), (stranger,))
    assert "EX,0,80" in sheet.filled(totals(graded), provisional=True).text


@pytest.mark.parametrize("column", ["", "Midtrem"])
def test_the_column_is_never_guessed(column):
    with pytest.raises(InputError, match=r"'Quiz \(7\)', 'Midterm \(8\)'"):
        read_sheet(upload(CANVAS), column)


def test_moodle_gives_a_teams_grade_to_its_members():
    filled = read_sheet(upload(MOODLE)).filled(totals([entry(Student("13", "Red"), 4)]))
    assert filled.text.splitlines()[1:] == [
        "Participant 11,Ann Lee,Red,8,10.00,-,p: 4 of 5",
        "Participant 12,'=Bob,Red,8,10.00,-,Well done",
        "Participant 13,Cy Fox,Blue,,10.00,-,",
    ]


def test_moodle_finds_its_fields_in_any_column_and_any_row():
    sheet = read_sheet(
        upload(
            "Identifier,Status,Group,Grade,Maximum Grade,Full name,Email address\n"
            "Participant 1,,,,,Jose\u0301\xa0Ruiz,jr@example.edu\nParticipant 2,,,,10.00,Al,\n"
        )
    )
    assert next(iter(sheet.students)) == Student("1", "José Ruiz", ("jr@example.edu",))
    assert sheet.out_of == 10


def test_a_table_with_only_its_header_is_refused():
    with pytest.raises(InputError, match="lists no students"):
        read_sheet(upload(MOODLE.splitlines()[0]))
    with pytest.raises(InputError, match="holds no grades"):
        read_old_grades(upload("student,grade\n"), Exam())


def test_moodle_in_another_language():
    sheet = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert\n"
    sheet += "Teilnehmer/in11;Ann Lee;Abgegeben;;5,00;-\n"
    filled = read_sheet(upload(sheet)).filled(totals([entry(Student("11"), 2.5)]))
    assert filled.text.splitlines()[1] == "Teilnehmer/in11;Ann Lee;Abgegeben;2,5;5,00;-"


def test_a_scale_of_words_is_not_filled_with_numbers():
    with pytest.raises(InputError, match="'Pass' is not a number"):
        read_sheet(upload(MOODLE.replace("10.00", "Pass")))


def test_another_table_is_no_sheet():
    with pytest.raises(InputError, match="Canvas gradebook or a Moodle"):
        read_sheet(upload("student,points\nann,3"))


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", "\t=a", " =a"])
def test_no_cell_is_a_formula(name):
    assert grades_csv([entry(Student(name), 1)]).splitlines()[1].startswith(f"'{name}")


@pytest.mark.parametrize(
    ("roster", "expected"),
    [
        (upload(CANVAS), ["Lee, Ann (101)", "Ray, Bob (102)", "Fox, Cy (103)"]),
        (upload(MOODLE), ["Ann Lee (11)", "=Bob (12)", "Cy Fox (13)"]),
        (upload("Section 2\nFirst Name;Last Name;SID\nAnn;Lee;007"), ["Ann Lee (007)"]),
        (upload("id,name\n101.0,Ann\n,Total"), ["Ann (101)"]),
        (upload("name\nAnn Lee\n\nBob"), ["Ann Lee", "Bob"]),
        (upload("Lee, Ann\r\nRay, Bob\r\n", "class.txt"), ["Lee, Ann", "Ray, Bob"]),
    ],
)
def test_rosters(roster, expected):
    assert list(map(str, read_roster(roster))) == expected


def test_a_roster_with_a_student_twice_is_refused():
    with pytest.raises(InputError, match="Ann twice"):
        read_roster(upload("name\nAnn\nAnn"))


def test_a_shared_name_matches_nobody():
    listed = [Student("1", "Ann Lee"), Student("2", "Lee, Ann"), Student("3", "José Ruiz")]
    pairs = match([Student("ann_lee"), Student("jose-ruiz"), Student("003")], listed[:2])
    assert pairs == {}
    assert match([Student("jose-ruiz")], listed) == {Student("jose-ruiz"): listed[2]}


def test_file_names_differ_and_stay_in_their_folder():
    slugs = {Student(id).slug for id in ["ann", "Ann", "../ann", "ann/", "李", "王"]}
    assert len(slugs) == 6
    assert all(slug.replace("_", "").isalnum() and slug.islower() for slug in slugs)


def test_names_are_blanked_and_mathematics_is_not():
    text = "Name: Max Lee, 123\nLet Max be 123. Ask ml@example.edu or Lee, Max.\n-- Max"
    hidden = without_name(text, Student("123", "Max Lee", ("ml@example.edu",)))
    assert len(hidden) == len(text)
    assert " ".join(hidden.split()) == "Let Max be 123. Ask or ."
    signed = without_name("I am José de la Cruz.", Student("1", "delacruzjosé"))  # as Canvas has it
    assert signed.split() == ["I", "am", "."]
    assert without_name("So\n123\n= n.", Student("123")) == "So\n123\n= n."


@pytest.mark.parametrize(
    "table",
    [
        "student,problem,points\na,p,5\nb,p,5\nc,p,1\nd,p,2.5\ne,p,0\nf,p,EX",
        "Student;p\na;5\nb;5\nc;1\nd;2,5\ne;0",
        "student,score,max points\na,10,10\nb,100%,\nc,2,10\nd,1/2,\ne,0,10",
    ],
)
def test_agreement(table):
    new = [entry(Student(id), points) for id, points in zip("abc", [5, 1, 1], strict=True)]
    new.append(entry(Student("d"), 2, Reason.UNVERIFIED))
    reasons = {(each.student.id, "p"): "Because." for each in new}
    comparison = compare(read_old_grades(upload(table), Exam(("p",))), totals(new), reasons)
    assert [(p.student.id, p.old, p.new) for p in comparison.pairs if p.differs] == [
        ("b", 5, 1),
        ("d", 2.5, 2),
    ]
    assert [each.student.id for each in comparison.unmatched] == ["e"]
    assert comparison.figures["all"] == (4, 0.5, 0.75, -1.125, 1.125, 0.502, 0.5)
    assert comparison.figures["settled"].compared == 3


def test_an_old_grade_that_is_no_number_is_refused():
    with pytest.raises(InputError, match="line 2: 'B\\+'"):
        read_old_grades(upload("student,grade\nann,B+"), Exam())
