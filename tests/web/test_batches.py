import csv
import io
import zipfile
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from leanside.web import authoring, library
from leanside.web.models import Batch, Grade, ScanFile, User
from tests.scripted import Server
from tests.web.school import BEGUN, RIGHT

PDF = Path(__file__).parents[1] / "intake" / "samples" / "odd.pdf"
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (77)\r\n"
    "    Points Possible,,,,,10\r\n"
    "Student One,11,,student1,A,\r\n"
)


def upload(school, task, name, data, **more):
    path = f"/assignments/{task.assignment_id}/batches/"
    batch = school.instructor.post(path, {"file": SimpleUploadedFile(name, data), **more}).url
    school.work()
    return school.instructor.page(batch)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def gradebook(school, task):
    text = school.instructor.page(f"/assignments/{task.assignment_id}/grades.csv")
    return [tuple(row) for row in csv.reader(text.splitlines())][1:]


def test_whole_exams_are_divided_and_a_bad_file_stops_nobody_else(school):
    task = school.set_task()
    logic = authoring.put(school.course, library.exercises()["orchestra/2"])
    task.assignment.tasks.create(problem=logic)
    exam = f"Problem 1\n{BEGUN[0]}\n\nProblem 2\nAx(Dx -> Lx)\n"
    files = {
        "student1.txt": exam,
        "student2.png": b"\x89PNG cut short",
        "student3.txt": "Problem 2\nEx Dx",
    }
    assert "6 of 6 checked. 3 to review" in upload(school, task, "exams.zip", zipped(files))
    assert gradebook(school, task) == [
        ("student1", "odd-square", "incomplete", "1", "5", ""),
        ("student1", "orchestra/2", "complete", "1", "1", ""),
        ("student2", "odd-square", "error", "", "5", "failed"),
        ("student2", "orchestra/2", "error", "", "1", "failed"),
        ("student3", "odd-square", "error", "", "5", "failed"),
        ("student3", "orchestra/2", "flawed", "0", "1", ""),
    ]
    assert school.student.user.sheets.count() == 2
    assert not ScanFile.objects.exists()
    assert Batch.objects.get().data == b""


def test_a_scan_that_cannot_be_read_is_shown_to_a_marker_who_types_it(school):
    task, blank = school.set_task(), io.BytesIO()
    Image.new("L", (300, 200), "white").save(blank, "PNG")
    upload(school, task, "exams.zip", zipped({"student1.png": blank.getvalue()}))
    review = f"/grades/{Grade.objects.get().pk}/"
    assert "Page 1 of the upload" in school.instructor.page(review)
    school.instructor.page(f"{review}transcript/", {"text": "\r\n".join(RIGHT)})
    school.work()
    assert gradebook(school, task) == [("student1", "odd-square", "complete", "5", "5", "")]


def test_no_page_of_a_batch_goes_to_a_model(school, monkeypatch, tmp_path):
    task, page = school.set_task(), PDF.with_suffix(".png").read_bytes()
    with Server() as server:
        server.export(monkeypatch, tmp_path)
        upload(school, task, "exams.zip", zipped({"student1.png": page}))
    assert "n^2" in Grade.objects.get().attempt.text
    assert "image_url" not in str(server.requests)


def test_a_long_scan_is_split_and_its_stand_in_can_be_claimed(school):
    task, roster = school.set_task(), SimpleUploadedFile("roster.txt", b"s-0042\n")
    upload(school, task, "scan.pdf", PDF.read_bytes(), template="odd-square", roster=roster)
    assert [row[0] for row in gradebook(school, task)] == ["student1", "s-0042"]

    member = school.student.user.memberships.get()
    school.instructor.page(f"/members/{member.pk}/", {"role": "student", "roster_id": "s-0042"})
    assert Grade.objects.get().submission.sheet.student == school.student.user
    assert User.objects.count() == 2


def test_a_student_cannot_replace_their_uploaded_exam(school):
    task, student = school.set_task(mode="exam"), school.student
    upload(school, task, "exams.zip", zipped({"student1.txt": BEGUN[0]}))
    student.api("POST", f"/sheets/{student.sheet(task)}/submissions", 400, cells=RIGHT)
    student.api("GET", f"/attempts/{Grade.objects.get().attempt_id}", 404)


def test_a_file_with_no_work_in_it_is_refused_in_words(school):
    assert 'role="alert"' in upload(school, school.set_task(), "notes.csv", b"a,b\n1,2\n")
    assert not Grade.objects.exists()


def test_a_name_cannot_become_a_formula(school):
    task = school.set_task()
    upload(
        school, task, "work.csv", f'student,problem,text\n=1+1,odd-square,"{BEGUN[0]}"\n'.encode()
    )
    assert [row[0] for row in gradebook(school, task)] == ["student1", "'=1+1"]


def test_a_platforms_sheet_is_filled_and_says_whom_it_lacks(school):
    task = school.set_task()
    school.hand_in(task, RIGHT)
    school.enrol("student2")

    def fill(**more):
        sheet = SimpleUploadedFile("canvas.csv", CANVAS.encode())
        return school.instructor.page(
            f"/assignments/{task.assignment_id}/sheet/", {"file": sheet, **more}
        )

    assert "no row for student2" in fill()
    assert "Student One,11,,student1,A,10" in fill(partly="on")
