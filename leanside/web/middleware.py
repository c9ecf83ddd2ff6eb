"""What holds for every request: who is asking, and what a page may load."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from leanside.errors import InputError
from leanside.web.accounts import local_user
from leanside.web.limits import WINDOW_SECONDS, Rate, TooOftenError
from leanside.web.startup import current_site

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; object-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",  # lab computers are shared
}


class Gate:
    """Every view needs a user, unless it is marked `login_not_required`."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._respond(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        if not getattr(view, "login_required", True):
            return None
        if not current_site().class_mode:
            request.user = local_user()
        if not request.user.is_authenticated:
            if _wants_json(request):
                return JsonResponse({"detail": "Log in first."}, status=401)
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        try:
            Rate.REQUESTS.spend(request.user.pk)
        except TooOftenError as error:
            return refusal(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal(request, error) if isinstance(error, InputError) else None


def refusal(request: HttpRequest, error: Exception) -> HttpResponse:
    response = (
        JsonResponse({"detail": str(error)})
        if _wants_json(request)
        else render(request, "refusal.html", {"reason": str(error)})
    )
    response.status_code = 400
    if isinstance(error, TooOftenError):
        response.status_code = 429
        response["Retry-After"] = WINDOW_SECONDS
    return response


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
