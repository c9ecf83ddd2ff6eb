"""A course, its people, and short ways to act as them."""

import json

from django.test import Client

from leanside.web import accounts, authoring, library
from leanside.web.models import Grade, Role, User
from leanside.web.queue.worker import Worker

BEGUN = ["As $n$ is odd, $n = 2t + 1$ for some integer $t$."]
RIGHT = [*BEGUN, "Then $n^2 = 4t^2 + 4t + 1 = 2(2t^2 + 2t) + 1$.", "So $n^2$ is odd."]
WRONG = [*BEGUN, "Then $n^2 = 4t^2 + 1$.", "So $n^2$ is odd."]
LEAPING = [*BEGUN, "So $n^2$ is odd."]


class Person(Client):
    def __init__(self, user):
        super().__init__()
        self.user = user
        self.force_login(user)

    def api(self, method, path, status=200, **body):
        response = self.generic(method, f"/api/v1{path}", json.dumps(body), "application/json")
        assert response.status_code == status, response.content
        return response.json()

    def page(self, path, data=None):
        """The text of the page that this leads to."""
        send = self.get if data is None else self.post
        response = send(path, data, follow=True)
        assert response.status_code == 200, response.content
        return response.getvalue().decode()

    def sheet(self, task):
        return self.api("POST", "/sheets", task=task.pk)["id"]


class School:
    def __init__(self, checker):
        self.worker = Worker(checker)
        teacher = User.objects.create(username="instructor1", teaches=True)
        self.course = accounts.start_course(teacher, "Proofs")
        self.instructor = Person(teacher)
        self.student = self.enrol("student1")

    def enrol(self, username, role=Role.STUDENT):
        user = User.objects.create(username=username)
        self.course.memberships.create(user=user, role=role)
        return Person(user)

    def set_task(self, exercise="odd-square", mode="homework", **fields):
        fields = {"title": "Week 1", "published": True, "mode": mode} | fields
        problem = authoring.put(self.course, library.exercises()[exercise])
        return self.course.assignments.create(**fields).tasks.create(problem=problem)

    def work(self):
        while self.worker.work_once():
            pass

    def verify(self, sheet, cells, student=None):
        student = student or self.student
        attempt = student.api("POST", f"/sheets/{sheet}/attempts", cells=cells)
        self.work()
        return student.api("GET", f"/attempts/{attempt['id']}")

    def hand_in(self, task, cells, student=None):
        """Verify, confirm every reading and submit. Returns the grade."""
        student = student or self.student
        sheet = student.sheet(task)
        result = self.verify(sheet, cells, student)
        read = [number for number, step in enumerate(result["steps"]) if step["reading"]]
        student.api("POST", f"/attempts/{result['id']}/readings", steps=read, meant=True)
        receipt = student.api("POST", f"/sheets/{sheet}/submissions", cells=cells)
        return Grade.objects.get(submission__receipt=receipt["receipt"])
