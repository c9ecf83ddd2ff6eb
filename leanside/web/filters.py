"""Filters that every template has."""

from datetime import datetime

from django import template
from django.utils.html import format_html

from leanside.web.labels import LABELS
from leanside.web.marks import WORDS
from leanside.web.mathml import typeset, typeset_reading
from leanside.web.models import Assignment
from leanside.web.startup import current_site

register = template.Library()
register.filter(typeset)
register.filter(typeset_reading)


@register.filter
def when(moment: datetime, assignment: Assignment) -> str:
    """A time in the assignment's zone, with the zone named."""
    local = assignment.in_zone(moment)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M} ({assignment.time_zone})"


@register.filter
def points(value: float) -> str:
    return f"{round(value, 2):g}"


@register.filter
def in_words(reasons: list[str]) -> list[str]:
    return [WORDS.get(reason, reason) for reason in reasons]


@register.simple_tag
def class_mode() -> bool:
    return current_site().class_mode


@register.filter
def badge(status: str) -> str:
    if status not in LABELS:
        return ""
    markup = '<span class="badge {tone}"><span aria-hidden="true">{sign}</span> {words}</span>'
    return format_html(markup, **LABELS[status]._asdict())


@register.filter
def tone(status: str) -> str:
    return LABELS[status].tone if status in LABELS else "plain"
