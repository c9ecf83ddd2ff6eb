"""Every route, with every method, as people who should not get in."""

import json
import re

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver

from leanside.web import accounts, practice
from leanside.web.models import Role, Scan, User
from tests.web.school import BEGUN, Person

PUBLIC = {"healthz", "login/", "signup/"}
FOR_THE_CLASS = {"courses/<int:course>/", "tasks/<int:task>/"}
FOR_ASSISTANTS = FOR_THE_CLASS | {
    "assignments/<int:assignment>/",
    "assignments/<int:assignment>/batches/",
    "batches/<int:batch>/",
    "grades/<int:grade>/",
    "grades/<int:grade>/transcript/",
    "pages/<int:page>.jpg",
    "problems/<int:problem>/",
    "tasks/<int:task>/grades/",
}
BODY = json.dumps({"cells": ["x"], "steps": [0], "meant": False})
PARAMETER = re.compile(r"<\w+:(\w+)>")


def routes(patterns=None, prefix=""):
    for entry in patterns or get_resolver().url_patterns:
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def private_routes():
    return {route for route in routes() if re.search("<(int|uuid):", route)}


@pytest.fixture
def ids(school):
    """One of everything, belonging to student1 and their course."""
    task, student = school.set_task(), school.student
    grade = school.hand_in(task, BEGUN)
    attempt = grade.attempt
    attempt.scan = Scan.objects.create(sheet=attempt.sheet)
    attempt.save()
    return {
        "name": "odd-square",
        "course": school.course.pk,
        "member": student.user.memberships.get().pk,
        "problem": task.problem_id,
        "assignment": task.assignment_id,
        "task": task.pk,
        "batch": task.assignment.batches.create(name="exams.zip").pk,
        "sheet": attempt.sheet_id,
        "attempt": attempt.pk,
        "scan": attempt.scan.pk,
        "page": attempt.scan.pages.create(jpeg=b"jpeg").pk,
        "receipt": grade.submission.receipt,
        "grade": grade.pk,
        "job": practice.ask_what_follows(student.user, "It rains.", "").pk,
    }


def answers(client, route, ids):
    path = "/" + PARAMETER.sub(lambda found: str(ids[found[1]]), route)
    yield client.get(path)
    if route.endswith("/scans"):
        yield client.post(path, {"files": SimpleUploadedFile("proof.txt", b"x")})
    else:
        yield client.post(path, BODY, "application/json")
    yield client.put(path, BODY, "application/json")


def reached(client, ids):
    return {
        route
        for route in sorted(private_routes(), key=lambda route: "erase" in route)
        if {each.status_code for each in answers(client, route, ids)} - {404, 405}
    }


def everything_stored():
    return [list(model.objects.values()) for model in apps.get_app_config("web").get_models()]


def test_a_stranger_is_sent_to_log_in(ids):
    before = everything_stored()
    for route in set(routes()) - PUBLIC:
        for response in answers(Client(), route, ids):
            if route.startswith("api/"):
                assert response.status_code == 401, route
            else:
                assert response.url.startswith("/login/"), route
    assert everything_stored() == before


def test_another_courses_instructor_reaches_nothing(school, ids):
    outsider = Person(User.objects.create(username="instructor2", teaches=True))
    accounts.start_course(outsider.user, "Other")
    before = everything_stored()
    assert reached(outsider, ids) == set()
    assert everything_stored() == before
    assert outsider.api("GET", "/assignments") == []
    outsider.api("POST", "/sheets", 404, task=ids["task"])
    assert "Week 1" not in outsider.page("/")


def test_a_classmate_reaches_only_what_is_set(school, ids):
    classmate = school.enrol("student2")
    assert reached(classmate, ids) == FOR_THE_CLASS
    assert school.course.join_code not in classmate.page(f"/courses/{ids['course']}/")
    assert classmate.get("/courses/new/").status_code == 403
    own = classmate.api("POST", "/sheets", task=ids["task"])["id"]
    classmate.api("PUT", f"/sheets/{own}/draft", 404, cells=[], scan=ids["scan"])


def test_an_assistant_marks_but_does_not_manage(school, ids):
    assistant = school.enrol("assistant1", Role.ASSISTANT)
    assert reached(assistant, ids) == FOR_ASSISTANTS
    assert assistant.post(f"/problems/{ids['problem']}/", {"title": "x"}).status_code == 404


def test_each_route_is_open_to_its_owner(school, ids):
    """Or the walks above would prove nothing."""
    by_student = reached(school.student, ids)
    assert by_student & FOR_ASSISTANTS == FOR_THE_CLASS | {"pages/<int:page>.jpg"}
    assert by_student | reached(school.instructor, ids) == private_routes()


def test_an_unpublished_problem_and_a_model_solution_stay_hidden(school):
    task, student = school.set_task(mode="practice", title="Final exam"), school.student
    sheet = student.sheet(task)
    shown = student.page(f"/sheets/{sheet}/") + json.dumps(student.api("GET", f"/sheets/{sheet}"))
    assert "Show that" in shown
    assert not re.search("2t \\+ 1|Expands the square", shown)

    school.course.assignments.update(published=False)
    assert student.get(f"/tasks/{task.pk}/").status_code == 404
    assert student.get(f"/sheets/{sheet}/").status_code == 404
    assert "Final exam" not in student.page("/") + student.page(f"/courses/{school.course.pk}/")


def test_a_change_needs_the_csrf_token(school):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(school.student.user)
    body = {"exercise": "odd-square"}
    assert browser.post("/api/v1/sheets", body, "application/json").status_code == 403
    assert browser.post("/own/", {"statement": "Show that 1 < 2."}).status_code == 403
    browser.get("/")
    token = {"X-CSRFToken": browser.cookies["leanside_csrf"].value}
    assert (
        browser.post("/api/v1/sheets", body, "application/json", headers=token).status_code == 200
    )
