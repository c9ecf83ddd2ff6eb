"""Fair turns, and leases that outlive neither a crash nor a restart.

Each student and each batch has a lane. A new job is placed a little after the head of the whole
queue, or after its own lane's last job if that is later. So it waits for one or two jobs of each
other lane, however long those lanes are, and no lane waits for ever.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone

from leanside.web.models import Job, JobKind, JobState, Kind, Sheet, User
from leanside.web.models.jobs import UNFINISHED
from leanside.web.startup import current_site

_QUICK_COST, _SLOW_COST = 1, 10


def enqueue(
    kind: JobKind, owner: User, *, lane: str = "", quick: bool = False, **order: object
) -> Job:
    """Call this in the transaction that stores what the job is about."""
    lane = lane or f"user:{owner.pk}"
    ahead = unfinished().aggregate(head=Min("turn"), own=Max("turn", filter=Q(lane=lane)))
    turn = (ahead["own"] or ahead["head"] or 0) + (_QUICK_COST if quick else _SLOW_COST)
    if current_site().broker_url:
        from leanside.web.queue.broker import ring_soon

        transaction.on_commit(ring_soon)
    return Job.objects.create(kind=kind, owner=owner, lane=lane, turn=turn, order=order)


def enqueue_check(sheet: Sheet, lane: str = "", **order: object) -> Job:
    quick = sheet.revision.kind != Kind.PROOF
    return enqueue(JobKind.CHECK, sheet.student, lane=lane, quick=quick, sheet=sheet.pk, **order)


def unfinished() -> QuerySet[Job]:
    return Job.objects.filter(state__in=UNFINISHED)


def claimable() -> QuerySet[Job]:
    abandoned = Q(state=JobState.RUNNING, leased_until__lt=timezone.now())
    return Job.objects.filter(Q(state=JobState.WAITING) | abandoned)


def claim() -> Job | None:
    """The next job, now leased to the caller."""
    while job := claimable().order_by("turn", "id").first():
        won = claimable().filter(pk=job.pk, tries=job.tries)
        job.tries += 1
        now = timezone.now()
        lease = {"leased_until": _lease_end(), "started_at": now, "progress": []}
        if won.update(state=JobState.RUNNING, tries=job.tries, **lease):
            return job
    return None


def held(job: Job) -> QuerySet[Job]:
    """The job's row, unless it has been cancelled or has gone to another worker."""
    return Job.objects.filter(pk=job.pk, tries=job.tries, state=JobState.RUNNING)


def renew(job: Job) -> bool:
    return bool(held(job).update(leased_until=_lease_end()))


def cancel(jobs: QuerySet[Job]) -> None:
    jobs.filter(state__in=UNFINISHED).update(state=JobState.CANCELLED, finished_at=timezone.now())


def jobs_ahead(job: Job) -> int:
    if job.state != JobState.WAITING:
        return 0
    earlier = Q(turn__lt=job.turn) | Q(turn=job.turn, pk__lt=job.pk)
    return Job.objects.filter(earlier, state=JobState.WAITING).count()


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=current_site().lease_seconds)
