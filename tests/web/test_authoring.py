import io
import zipfile

from leanside import logic
from leanside.course import load_course
from leanside.web import authoring, library
from leanside.web.models import CourseProblem

STATEMENT = "Let $n$ be an even integer. Show that $n + 1$ is odd."
SOLUTION = "Write $n = 2k$ for some integer $k$. Then $n + 1 = 2k + 1$. So $n + 1$ is odd."


def through_a_job(school, path, fields):
    waiting = school.instructor.post(path, fields).url
    assert "data-wait" in school.instructor.page(waiting)
    school.work()
    return school.instructor.page(waiting)


def test_a_refused_problem_comes_back_as_it_was_typed(school):
    path, wrong = f"/courses/{school.course.pk}/problems/new/", SOLUTION.replace("2k + 1", "2k + 3")
    page = through_a_job(school, path, {"title": "Next", "statement": STATEMENT, "solution": wrong})
    assert "is not complete" in page
    assert wrong in page
    assert not CourseProblem.objects.exists()


def test_a_lemma_is_proved_before_it_is_added(school):
    row = school.set_task().problem
    path = f"/problems/{row.pk}/lemma/"
    assert "It is false when" in through_a_job(school, path, {"lemma": "$n^2 > 1$"})
    in_lean = {"lemma": "False", "in_lean": "on", "lean_proof": 'run_tac IO.println "x"'}
    assert "Lean does not accept it" in through_a_job(school, path, in_lean)
    assert CourseProblem.objects.get().revision == row.revision

    assert "Added. It was read as" in through_a_job(school, path, {"lemma": "$n^2 \\ge 0$"})
    through_a_job(
        school, path, {"lemma": "$n + 1$ is even.", "sentence": "Looks ahead", "points": 2}
    )
    problem = CourseProblem.objects.get().revision.exercise
    assert [each.lemma for each in problem.side_lemmas] == ["$n^2 \\ge 0$"]
    assert problem.strategies[0].items[-1].sentence == "Looks ahead"


def test_a_course_survives_export_and_import(school, tmp_path):
    names = ["odd-square", "laws-easy/5", "orchestra/2"]
    school.instructor.page(f"/courses/{school.course.pk}/problems/library/", {"exercise": names})
    packed = school.instructor.get(f"/courses/{school.course.pk}/folder.zip").getvalue()
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)

    folder, original = tmp_path / "proofs", library.exercises()
    exported = load_course(folder).problems["odd-square"]
    assert (exported.revision, exported.library) == (
        original[names[0]].revision,
        original[names[0]].library,
    )
    assert logic.load_bank(folder).tasks == {name: original[name] for name in names[1:]}
    assert authoring.import_folder(school.course, folder) == CourseProblem.objects.count() == 3


def test_a_problem_that_is_set_cannot_be_deleted(school):
    row = school.set_task().problem
    assert school.instructor.post(f"/problems/{row.pk}/delete/").status_code == 400
    school.course.assignments.all().delete()
    school.instructor.page(f"/problems/{row.pk}/delete/", {})
    assert not CourseProblem.objects.exists()
