import json
import time

import pytest
from django.test import Client

from leanside.web import accounts, limits
from leanside.web.models import Attempt, Grade, Job, Revision, Sheet, User
from tests.web.school import BEGUN

PASSWORD = "correct-horse-7"


@pytest.fixture
def one_minute(monkeypatch):
    """Counts must not start again in the middle of a test."""
    monkeypatch.setattr(limits, "WINDOW_SECONDS", int(time.time()))


def sign_up(code, username="student2"):
    fields = {"code": code, "username": username, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post("/signup/", fields)


def test_signing_up_needs_the_current_join_code(school):
    code = school.course.join_code
    assert b"No course has this join code" in sign_up("WRONG").content
    assert sign_up(code, "local:").status_code == 200
    assert User.objects.count() == 2

    assert sign_up(f" {code[:4].lower()}-{code[4:]} ").url == f"/courses/{school.course.pk}/"
    assert school.course.memberships.get(user__username="student2").role == "student"
    assert Client().post("/login/", {"username": "student2", "password": PASSWORD}).url == "/"

    school.instructor.page(f"/courses/{school.course.pk}/people/", {})
    assert b"No course has this join code" in sign_up(code, "student3").content


def test_guessing_a_password_is_slowed(school, one_minute):
    tries = [Client().post("/login/", {"username": "student1", "password": "x"}) for _ in range(11)]
    assert [each.status_code for each in tries] == [200] * 10 + [429]


def test_too_many_checks_stop_neither_a_submission_nor_a_classmate(school, one_minute):
    task, student, classmate = school.set_task(), school.student, school.enrol("student2")
    sheet = student.sheet(task)
    for number in range(20):
        student.api("POST", f"/sheets/{sheet}/attempts", cells=[f"$n = {number}$"])
    assert (
        "20 checks" in student.api("POST", f"/sheets/{sheet}/attempts", 429, cells=BEGUN)["detail"]
    )
    assert Job.objects.filter(state="waiting").count() == 1
    student.api("POST", f"/sheets/{sheet}/submissions", cells=BEGUN)
    classmate.api("POST", f"/sheets/{classmate.sheet(task)}/attempts", cells=BEGUN)


def test_an_instructor_appoints_an_assistant_but_cannot_step_down_alone(school):
    member, own = (each.user.memberships.get() for each in (school.student, school.instructor))
    school.instructor.page(f"/members/{member.pk}/", {"role": "assistant"})
    assert "Problems" in school.student.page(f"/courses/{school.course.pk}/")
    assert "Another instructor" in school.instructor.page(
        f"/members/{own.pk}/", {"role": "student"}
    )


def test_the_export_of_attempts_names_nobody(school):
    User.objects.filter(username="student1").update(name="Studentname")
    school.hand_in(
        school.set_task(), ["Name: Studentname", *BEGUN, "Ask student1 or s1@example.org."]
    )
    export = school.instructor.page(f"/courses/{school.course.pk}/attempts.jsonl")
    [row] = map(json.loads, export.splitlines())
    assert BEGUN[0] in row["text"]
    assert (row["problem"], row["submitted"]) == ("odd-square", True)
    assert not [word for word in ("Studentname", "student1", "example.org") if word in export]


def test_erasing_a_student_leaves_nothing_of_theirs_and_all_of_a_classmates(school):
    task, student, classmate = school.set_task(), school.student, school.enrol("student2")
    school.hand_in(task, BEGUN)
    kept = school.hand_in(task, BEGUN, classmate)
    student.api("POST", "/sheets", statement="Show that $1 < 2$.")

    school.instructor.page(f"/members/{student.user.memberships.get().pk}/erase/", {})
    assert list(Grade.objects.all()) == [kept]
    assert list(Attempt.objects.all()) == [kept.attempt]
    assert not Job.objects.filter(owner=student.user).exists()
    assert Sheet.objects.get(student=student.user).task is None

    accounts.erase_account(student.user)
    assert list(Revision.objects.all()) == [kept.attempt.revision]
