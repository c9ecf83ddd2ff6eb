"""What students write and hand in, and the grades that it gets."""

import uuid
from functools import cached_property

from django.db import models
from django.utils import timezone

from leanside import logic
from leanside.proof.report import Report
from leanside.web.models.courses import Assignment, Kind, Revision, Task, User
from leanside.web.models.jobs import Job


class Sheet(models.Model):
    """One student's work on one exercise: a task, a problem of the library, or their own."""

    student = models.ForeignKey(User, models.CASCADE, related_name="sheets")
    task = models.ForeignKey(Task, models.RESTRICT, null=True, related_name="sheets")
    source = models.CharField(max_length=200, blank=True)  # outside a task: which exercise it is
    own_revision = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="sheets")
    cells = models.JSONField(default=list)  # the draft
    scan = models.ForeignKey("Scan", models.SET_NULL, null=True, related_name="+")  # its source
    confirmations = models.JSONField(default=dict)  # by a reading's key: was it what was meant?
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")  # a step or hint
    plan = models.JSONField(default=list)  # the proof that logic hints are following
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint("student", "task", name="one_sheet_a_task"),
            models.UniqueConstraint(
                "student", "source", condition=models.Q(task=None), name="one_sheet_a_source"
            ),
        )

    @property
    def revision(self) -> Revision:
        revision = self.task.problem.revision if self.task else self.own_revision
        assert revision
        return revision

    def lock(self) -> None:
        """Until the transaction ends. What others change under the lock is read again."""
        locked = Sheet.objects.select_for_update(no_key=True)
        self.refresh_from_db(fields=["cells", "confirmations"], from_queryset=locked)


class Scan(models.Model):
    """Uploaded files, and what was read from them."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="scans")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(blank=True)
    doubts = models.JSONField(default=list)
    notices = models.JSONField(default=list)
    needs_confirming = models.BooleanField(default=False)


class ScanFile(models.Model):
    """A file as it came. It is dropped once it is read, and a photo's metadata with it."""

    scan = models.ForeignKey(Scan, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    data = models.BinaryField()

    class Meta:
        ordering = ("id",)


class ScanPage(models.Model):
    scan = models.ForeignKey(Scan, models.CASCADE, related_name="pages")
    jpeg = models.BinaryField()

    class Meta:
        ordering = ("id",)


class Attempt(models.Model):
    """A text, the revision that it was checked against, and the result."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="attempts")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="attempts")
    cells = models.JSONField(default=list)
    scan = models.ForeignKey(Scan, models.SET_NULL, null=True, related_name="+")
    by_staff = models.BooleanField(default=False)  # from a batch or a re-grade
    unconfirmed_transcript = models.BooleanField(default=False)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="attempt")
    verdict = models.CharField(max_length=20, blank=True)
    result = models.TextField(blank=True)  # a report, or a logic grade, as JSON
    lean = models.TextField(blank=True)
    error = models.TextField(blank=True)  # why there is no result
    hints_taken = models.PositiveSmallIntegerField(default=0)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-id",)

    @property
    def text(self) -> str:
        return "\n".join(self.cells)

    @property
    def settled(self) -> bool:
        return bool(self.result or self.error)

    @cached_property
    def report(self) -> Report | None:
        has_one = self.result and self.revision.kind == Kind.PROOF
        return Report.model_validate_json(self.result) if has_one else None

    @cached_property
    def logic_grade(self) -> logic.Grade | None:
        has_one = self.result and self.revision.kind != Kind.PROOF
        return logic.Grade.model_validate_json(self.result) if has_one else None


class Batch(models.Model):
    """Many students' work, uploaded by staff."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="batches")
    name = models.CharField(max_length=255)
    data = models.BinaryField()  # emptied once it is unpacked
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    notes = models.JSONField(default=list)  # what was left out, or needs checking
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-id",)


class Submission(models.Model):
    receipt = models.UUIDField(default=uuid.uuid4, unique=True)
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="submissions")
    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="submission")
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="submissions")
    doubts = models.JSONField(default=list)  # reasons for review that unpacking found
    current = models.BooleanField(default=True)  # the one of its sheet that counts
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-id",)
        constraints = (
            models.UniqueConstraint("sheet", condition=models.Q(current=True), name="one_counts"),
        )

    @property
    def assignment(self) -> Assignment:
        assert self.sheet.task
        return self.sheet.task.assignment

    @property
    def late(self) -> bool:
        due = self.assignment.due_for(self.sheet.student_id)
        return bool(due and not self.batch_id and self.made_at > due)


class Grade(models.Model):
    submission = models.OneToOneField(Submission, models.CASCADE, related_name="grade")
    # What the points come from: the submission's own attempt, until a re-grade is applied.
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+")
    proposal = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="+")
    points = models.FloatField(default=0)
    checker_points = models.FloatField(default=0)  # before any override
    max_points = models.FloatField(default=0)
    items = models.JSONField(default=list)  # [sentence, points, earned] for each rubric item
    reasons = models.JSONField(default=list)  # codes: why a person should look at it

    # What a person decided. A re-grade touches none of it.
    ticks = models.JSONField(default=dict)  # by an item's sentence: was it earned?
    set_points = models.FloatField(null=True)
    comment = models.TextField(blank=True)
    reviewed = models.BooleanField(default=False)
    released = models.BooleanField(default=False)

    @property
    def disputed(self) -> bool:
        return any(not dispute.reply for dispute in self.disputes.all())

    @property
    def needs_review(self) -> bool:
        return self.disputed or (bool(self.reasons) and not self.reviewed)


class Dispute(models.Model):
    grade = models.ForeignKey(Grade, models.CASCADE, related_name="disputes")
    reason = models.TextField()
    reply = models.TextField(blank=True)  # it is open until there is one
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("id",)
