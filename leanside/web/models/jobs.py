"""The queue's table. leanside/web/queue has its rules."""

from django.db import models
from django.utils import timezone

from leanside.web.models.courses import User


class JobKind(models.TextChoices):
    CHECK = "check"
    TRANSCRIBE = "transcribe"
    UNPACK = "unpack"
    READ_EXAM = "read-exam"
    DRAFT_PROBLEM = "draft-problem"
    ADD_LEMMA = "add-lemma"
    LOGIC_STEP = "logic-step"
    LOGIC_HINT = "logic-hint"
    LOGIC_THOUGHT = "logic-thought"


class JobState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (JobState.WAITING, JobState.RUNNING)


class Job(models.Model):
    kind = models.CharField(max_length=20, choices=JobKind)
    owner = models.ForeignKey(User, models.CASCADE, related_name="jobs")
    order = models.JSONField(default=dict)  # what is to be done
    lane = models.CharField(max_length=40, db_index=True)  # lanes take turns
    turn = models.BigIntegerField()
    state = models.CharField(max_length=20, choices=JobState, default=JobState.WAITING)
    tries = models.PositiveIntegerField(default=0)  # only the latest try may finish the job
    leased_until = models.DateTimeField(null=True)
    progress = models.JSONField(default=list)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = (models.Index(fields=("state", "turn"), name="next_job"),)

    @property
    def unfinished(self) -> bool:
        return self.state in UNFINISHED
