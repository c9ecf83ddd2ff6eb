"""People, their courses, and what a course sets."""

import hashlib
import secrets
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models

from leanside.course import Problem
from leanside.logic import Question, Sentence

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
_CODE_LENGTH = 8

Exercise = Problem | Question | Sentence


class User(AbstractUser):
    name = models.CharField(max_length=150, blank=True)
    teaches = models.BooleanField(default=False, help_text="May start courses.")

    def __str__(self) -> str:
        return self.name or self.username


class Role(models.TextChoices):
    STUDENT = "student"
    ASSISTANT = "assistant", "Teaching assistant"
    INSTRUCTOR = "instructor"


class Mode(models.TextChoices):
    """From the one that gives most away to the one that gives least."""

    PRACTICE = "practice"
    HOMEWORK = "homework"
    EXAM = "exam"


class Kind(models.TextChoices):
    PROOF = "proof"
    EQUIVALENCE = "equivalence"
    TRANSLATION = "translation"


_FORMS: dict[str, type[Exercise]] = {
    Kind.PROOF: Problem,
    Kind.EQUIVALENCE: Question,
    Kind.TRANSLATION: Sentence,
}


def new_join_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


class Course(models.Model):
    title = models.CharField(max_length=200)
    join_code = models.CharField(max_length=_CODE_LENGTH, unique=True, default=new_join_code)

    def __str__(self) -> str:
        return self.title


class Membership(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role, default=Role.STUDENT)
    roster_id = models.CharField(max_length=150, blank=True)  # as batches and gradebooks have it

    class Meta:
        constraints = (models.UniqueConstraint("course", "user", name="one_membership"),)

    @property
    def student_id(self) -> str:
        return self.roster_id or self.user.username


class Revision(models.Model):
    """One state of an exercise, which never changes. `content` is for staff and workers only."""

    digest = models.CharField(max_length=64, primary_key=True)
    kind = models.CharField(max_length=20, choices=Kind)
    title = models.TextField(blank=True)
    statement = models.TextField()
    content = models.TextField()

    @classmethod
    def of(cls, exercise: Exercise) -> "Revision":
        content = exercise.model_dump_json()
        proof = isinstance(exercise, Problem)
        fields = {
            "kind": next(kind for kind, form in _FORMS.items() if isinstance(exercise, form)),
            "title": (exercise.title if isinstance(exercise, Problem) else "") or exercise.id,
            "statement": getattr(exercise, "statement" if proof else "prompt"),
            "content": content,
        }
        digest = hashlib.sha256(content.encode()).hexdigest()
        return cls.objects.get_or_create(digest=digest, defaults=fields)[0]

    @cached_property
    def exercise(self) -> Exercise:
        return _FORMS[self.kind].model_validate_json(self.content)


class CourseProblem(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="problems")
    slug = models.CharField(max_length=200)
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="problems")

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint("course", "slug", name="one_problem_a_slug"),)

    def __str__(self) -> str:
        return self.revision.title


class Assignment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    mode = models.CharField(max_length=20, choices=Mode, default=Mode.HOMEWORK)
    due = models.DateTimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    published = models.BooleanField(default=False)
    show_rubric = models.BooleanField(default=False)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return self.title

    def in_zone(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.time_zone))

    def due_for(self, student_id: int) -> datetime | None:
        own = (each.due for each in self.extensions.all() if each.student_id == student_id)
        due = self.due and max(self.due, next(own, self.due))
        return due and self.in_zone(due)


class Task(models.Model):
    """A problem as part of an assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="tasks")
    problem = models.ForeignKey(CourseProblem, models.RESTRICT, related_name="tasks")

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint("assignment", "problem", name="one_task"),)


class Extension(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    student = models.ForeignKey(User, models.CASCADE, related_name="extensions")
    due = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint("assignment", "student", name="one_extension"),)
