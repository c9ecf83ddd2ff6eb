from leanside import logic
from leanside.web import library
from leanside.web.models import Grade, Sheet


def act(school, path, **fields):
    school.student.page(path, fields)
    school.work()
    return school.student.page(path)


def test_an_equivalence_is_proved_a_step_at_a_time(school):
    question, student = library.exercises()["laws-easy/5"], school.student
    path, steps = (
        student.get("/practice/laws-easy/5").url,
        logic.solve(question.premise, question.target),
    )
    assert "Not equivalent: when" in act(school, path, do="step", law=steps[0].rule, line="p")
    assert "but by" in act(school, path, do="step", law="Absorption", line=steps[0].statement)
    assert Sheet.objects.get().cells == []

    law_only = act(school, path, do="law")
    assert f"<strong>{steps[0].rule}</strong>." in law_only
    assert steps[0].statement not in law_only
    assert steps[0].statement in act(school, path, do="line")

    for step in steps:
        page = act(school, path, do="step", law=step.rule, line=step.statement)
    assert "Lean confirmed every line" in page
    assert student.page("/logic/").count("Solved") == 1
    assert "Lean confirmed every line" not in act(school, path, do="undo")


def test_fresh_questions_differ(school):
    for _ in range(2):
        assert "Prove the equivalence" in school.student.page("/logic/fresh/", {"level": "easy"})
    assert len({sheet.revision.statement for sheet in Sheet.objects.all()}) == 2


def test_a_translation_is_judged_graded_and_exported(school):
    task = school.set_task("orchestra/2")
    path = school.student.get(f"/tasks/{task.pk}/").url
    gold = task.problem.revision.exercise.gold[0]
    assert gold.replace(">", "&gt;") not in school.student.page(path)
    assert "Your answer says" in act(school, path, do="check", answer="Ax(Lx -> Dx)")
    act(school, path, do="submit", answer="~Ex(Dx ^ ~Lx)")
    grade = Grade.objects.get()
    assert (grade.points, grade.max_points, grade.needs_review) == (1, 1, False)

    assert "Confirmed by Lean" in school.instructor.page(f"/grades/{grade.pk}/")
    assert "conditional-reversed" in school.instructor.page(f"/assignments/{task.assignment_id}/")
    table = school.instructor.page(f"/courses/{school.course.pk}/translations.csv").splitlines()
    assert [row.split(",")[5] for row in table] == ["status", "incorrect", "correct"]


def test_graded_logic_is_not_given_away(school):
    student = school.student
    homework = student.get(f"/tasks/{school.set_task('laws-easy/5').pk}/").url
    assert "does not give that much help" in student.page(homework, {"do": "solution"})
    exam = student.get(f"/tasks/{school.set_task('orchestra/2', 'exam').pk}/").url
    assert "only after they are handed in" in student.page(exam, {"do": "check", "answer": "Dx"})
    assert "Incorrect" not in act(school, exam, do="submit", answer="Ax(Lx -> Dx)")
    assert Grade.objects.get().attempt.verdict == "flawed"


def test_what_follows_from_a_passage(school):
    passage = "If it rains, the street is wet. The street is not wet."
    path = school.student.post(
        "/logic/thought/", {"passage": passage, "conclusion": "It does not rain."}
    ).url
    school.work()
    assert all(
        words in school.student.page(path) for words in ("It follows.", "Confirmed by Lean.")
    )
