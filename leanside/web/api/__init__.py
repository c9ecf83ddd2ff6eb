"""The JSON API, which the desk is written against. It describes itself at /api/v1/openapi.json."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.security import django_auth

from leanside.errors import InputError
from leanside.web.api import desk, listings
from leanside.web.middleware import refusal

api = NinjaAPI(
    title="LeanSide",
    version="1",
    description="Log in at /login/, and send the `leanside_csrf` cookie back as `X-CSRFToken`.",
    docs_url=None,  # its viewer would come from a CDN
    urls_namespace="api",
    auth=django_auth,
)
api.add_router("", listings.router)
api.add_router("", desk.router)


@api.exception_handler(InputError)
def _refuse(request: HttpRequest, error: Exception) -> HttpResponse:
    return refusal(request, error)
