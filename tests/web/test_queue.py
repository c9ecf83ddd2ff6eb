from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client
from django.utils import timezone

from leanside.errors import SetupError
from leanside.web.models import Attempt, Grade, Job, JobKind
from leanside.web.queue import turns
from leanside.web.startup import update_database
from tests.web.school import BEGUN

LONG_AGO = timezone.now() - timedelta(hours=1)


def submit(school):
    sheet = school.student.sheet(school.set_task())
    school.student.api("POST", f"/sheets/{sheet}/submissions", cells=BEGUN)


def test_lanes_take_turns(school):
    def enqueue(lane, count):
        for _ in range(count):
            turns.enqueue(JobKind.CHECK, school.student.user, lane=lane)

    def serve():
        job = turns.claim()
        turns.held(job).update(state="done")
        return job.lane

    enqueue("batch", 50)
    enqueue("eager", 10)
    for _ in range(9):
        serve()
    enqueue("newcomer", 1)
    assert "newcomer" in [serve() for _ in range(5)]

    served = []
    for number in range(12):
        enqueue(f"student{number}", 1)
        served.append(serve())
    assert "batch" in served


def test_a_job_in_hand_is_left_alone_until_its_lease_ends(school):
    submit(school)
    assert turns.claim()  # by a worker that then dies
    school.work()
    assert not Grade.objects.exists()
    Job.objects.update(leased_until=LONG_AGO)
    school.work()
    assert Grade.objects.get().attempt.verdict == "incomplete"


def test_a_worker_that_lost_its_job_stores_nothing(school, monkeypatch):
    check = school.worker.checker.check

    def overtaken(*args, **options):
        report = check(*args, **options)
        Job.objects.update(leased_until=LONG_AGO)
        turns.claim()
        return report

    submit(school)
    monkeypatch.setattr(school.worker.checker, "check", overtaken)
    school.worker.work_once()
    assert (Job.objects.get().state, Attempt.objects.get().result) == ("running", "")


def test_work_that_breaks_the_checker_goes_to_review(school, monkeypatch):
    submit(school)
    monkeypatch.setattr(school.worker.checker, "check", lambda *args, **options: 1 / 0)
    school.work()
    grade = Grade.objects.get()
    assert (grade.needs_review, grade.max_points) == (True, 5)
    assert "a fault of its own" in school.instructor.page(f"/grades/{grade.pk}/")


def test_health_notices_that_nobody_is_working(school):
    submit(school)
    assert Client().get("/healthz").json()["waiting"] == 1
    Job.objects.update(made_at=LONG_AGO)
    stalled = Client().get("/healthz")
    assert (stalled.status_code, stalled.json()["status"]) == (503, "no-workers")


def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


def test_a_newer_database_is_refused():
    recorder = MigrationRecorder(connection)
    recorder.record_applied("web", "9999_from_the_future")
    try:
        with pytest.raises(SetupError, match="newer LeanSide"):
            update_database(migrate=True)
    finally:
        recorder.record_unapplied("web", "9999_from_the_future")
