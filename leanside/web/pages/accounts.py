"""Logging in, signing up with a join code, and joining more courses."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from leanside.errors import InputError
from leanside.web import accounts
from leanside.web.access import Request
from leanside.web.limits import Rate
from leanside.web.pages import forms
from leanside.web.pages.common import errors_on, form_page, posted


class LogIn(LoginView):
    template_name = "login.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"label_suffix": ""}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # By name and address together, so that nobody can lock a classmate out from elsewhere.
        Rate.LOG_INS.spend((request.POST.get("username", "").strip().lower(), _address(request)))
        Rate.FAILURES.require(_address(request))
        return super().post(request, *args, **kwargs)

    def form_invalid(self, form: Any) -> HttpResponse:
        Rate.FAILURES.spend(_address(self.request))
        return super().form_invalid(form)


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    form = forms.SignUp(posted(request), initial={"code": request.GET.get("code", "")})
    if form.is_valid():
        with errors_on(form, "code"), _counting_failures(request):
            course = accounts.course_with_code(form.cleaned_data["code"])
            user = form.save(commit=False)  # hashing is slow, so it comes before the transaction
            with transaction.atomic():
                user.save()
                accounts.join(user, course)
            auth.login(request, user)
            return redirect("course", course.pk)
    return form_page(request, form, "Join your course", "Make my account")


def join(request: Request) -> HttpResponse:
    form = forms.Join(posted(request))
    if form.is_valid():
        with errors_on(form, "code"), _counting_failures(request):
            course = accounts.course_with_code(form.cleaned_data["code"])
            accounts.join(request.user, course)
            return redirect("course", course.pk)
    return form_page(request, form, "Join a course", "Join")


def change_password(request: Request) -> HttpResponse:
    form = PasswordChangeForm(request.user, posted(request), label_suffix="")
    if form.is_bound:
        Rate.LOG_INS.spend(request.user.pk)
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("home")
    return form_page(request, form, "Change your password", "Change it")


@contextmanager
def _counting_failures(request: HttpRequest) -> Iterator[None]:
    Rate.FAILURES.require(_address(request))
    try:
        yield
    except InputError:
        Rate.FAILURES.spend(_address(request))
        raise


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR"))
