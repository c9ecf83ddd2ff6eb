"""From an assignment to released, disputed and re-graded work."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from leanside.web.models import Assignment, Grade
from tests.web.school import BEGUN, RIGHT, WRONG


def release(school, task):
    return school.instructor.page(f"/assignments/{task.assignment_id}/release/", {})


def set_points(school, task, *points):
    task.problem.refresh_from_db()
    fields = {"title": "Odd squares", "revision": task.problem.revision_id, "0-name": "Direct"}
    for n, item in enumerate(task.problem.revision.exercise.strategies[0].items):
        fields |= {f"0-{n}-sentence": item.sentence, f"0-{n}-points": points[n]}
    assert "Saved." in school.instructor.page(f"/problems/{task.problem_id}/", fields)


def test_a_due_time_is_read_in_its_zone(school):
    task, path = school.set_task(), f"/courses/{school.course.pk}/assignments/new/"
    fields = {"title": "Week 2", "problems": task.problem_id, "mode": "exam"}
    fields |= {"time_zone": "America/New_York", "published": "on"}
    assert "skip this time" in school.instructor.page(path, fields | {"due": "2030-03-10T02:30"})
    school.instructor.page(path, fields | {"due": "2030-07-01T23:59"})
    made = Assignment.objects.get(title="Week 2")
    assert made.due == datetime(2030, 7, 2, 3, 59, tzinfo=UTC)
    assert "Mon 1 Jul 2030, 23:59 (America/New_York)" in school.student.page("/")
    assert 'value="2030-07-01T23:59"' in school.instructor.page(f"/assignments/{made.pk}/edit/")


def test_late_work_is_taken_and_held_unless_there_is_an_extension(school):
    task = school.set_task(due=timezone.now() - timedelta(days=1))
    grade = school.hand_in(task, RIGHT)
    assert grade.reasons == ["late"]
    extension = {"student": school.student.user.pk, "due": "2099-01-01T00:00"}
    school.instructor.page(f"/assignments/{task.assignment_id}/extensions/", extension)
    assert Grade.objects.get().reasons == []


def test_a_grade_is_hidden_until_released_and_can_then_be_disputed(school):
    task, student = school.set_task(), school.student
    grade = school.hand_in(task, WRONG)
    receipt, review = f"/receipts/{grade.submission.receipt}/", f"/grades/{grade.pk}/"
    school.instructor.page(review, {"item": [0, 2], "comment": "Mind the middle term."})
    assert not [
        w for w in ("3 of 5", "middle term") if w in student.page(receipt) + student.page("/")
    ]
    assert student.post(receipt, {"reason": "Too low."}).status_code == 400

    assert "released: 1" in release(school, task)
    assert all(words in student.page(receipt) for words in ("3 of 5", "Mind the middle term."))
    student.api("POST", f"/sheets/{student.sheet(task)}/submissions", 400, cells=RIGHT)

    student.page(receipt, {"reason": "It was only a slip."})
    assert "Disputed" in school.instructor.page(f"/tasks/{task.pk}/grades/")
    assert "has 5 points" in school.instructor.page(review, {"set_points": 6})
    school.instructor.page(review, {"set_points": 4, "reply": "Agreed."})
    assert all(words in student.page(receipt) for words in ("4 of 5", "Agreed."))
    assert not Grade.objects.get().needs_review


def test_unconfirmed_work_is_not_released(school):
    task, student = school.set_task(), school.student
    student.api("POST", f"/sheets/{student.sheet(task)}/submissions", cells=BEGUN)
    school.work()
    assert "released: 0. Held back for review: 1" in release(school, task)


def test_a_regrade_keeps_overrides_and_lowers_nothing_released_without_approval(school):
    task, path = school.set_task(), f"/assignments/{Assignment.objects.get().pk}/regrade/"
    plain = school.hand_in(task, BEGUN)
    ticked = school.hand_in(task, BEGUN, school.enrol("student2"))
    school.instructor.page(f"/grades/{plain.pk}/", {"item": [0]})
    school.instructor.page(f"/grades/{ticked.pk}/", {"item": [0, 1], "comment": "Seen on paper."})
    release(school, task)

    def points():
        return list(Grade.objects.order_by("pk").values_list("points", flat=True))

    def propose():
        assert "again: 2" in school.instructor.page(path, {"do": "everything"})
        school.work()
        return list(Grade.objects.values_list("proposal", flat=True))

    assert "again: 0" in school.instructor.page(path, {"do": "changed"})
    set_points(school, task, 0.5, 4, 0.5)
    seen = propose()
    assert points() == [1, 3]
    assert school.instructor.page(path).count("Lower this released grade") == 1
    school.instructor.page(path, {"do": "apply", "seen": seen})
    assert points() == [1, 4.5]

    assert "again: 1" in school.instructor.page(path, {"do": "changed"})
    school.work()
    seen = [Grade.objects.get(pk=plain.pk).proposal_id]
    school.instructor.page(path, {"do": "apply", "seen": seen, "approved": seen})
    assert points() == [0.5, 4.5]
    assert Grade.objects.get(pk=ticked.pk).comment == "Seen on paper."
    assert plain.submission.attempt.revision.exercise.strategies[0].items[0].points == 1


def test_the_dashboard_shows_where_the_class_is_stuck(school):
    task = school.set_task()
    for student in (school.student, school.enrol("student2")):
        school.verify(student.sheet(task), WRONG, student)
    response = school.instructor.get(f"/assignments/{task.assignment_id}/")
    assert "n² = 4t² + 1</span></span><span>2</span>" in response.content.decode()
