"""/healthz, for a monitor: 200 if work is being stored and checked, and 503 if not."""

from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.db.models import Min
from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from leanside.web.models import Job
from leanside.web.queue import turns
from leanside.web.startup import current_site

_STALLED_AFTER = timedelta(minutes=1)


@login_not_required
def health(request: HttpRequest) -> JsonResponse:
    try:
        state = _queue()
    except DatabaseError:
        return JsonResponse({"status": "no-database"}, status=503)
    if current_site().broker_url:
        from leanside.web.queue import broker

        state |= {} if broker.is_up() else {"status": "no-broker"}
    return JsonResponse(state, status=200 if state["status"] == "ok" else 503)


def _queue() -> dict[str, object]:
    now, waiting = timezone.now(), turns.claimable()
    longest = now - (waiting.aggregate(oldest=Min("made_at"))["oldest"] or now)
    lately = Job.objects.filter(leased_until__gt=now - _STALLED_AFTER)
    stalled = longest > _STALLED_AFTER and not lately.exists()
    return {
        "status": "no-workers" if stalled else "ok",
        "waiting": waiting.count(),
        "longest_wait_seconds": round(longest.total_seconds()),
    }
