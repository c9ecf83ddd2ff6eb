"""What the pages share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files.uploadedfile import UploadedFile
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from leanside.errors import InputError
from leanside.intake import Upload


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


def ids(request: HttpRequest, field: str) -> set[int]:
    values = request.POST.getlist(field)
    return {int(value) for value in values if value.isdecimal() and len(value) < 19}


def uploaded(file: "UploadedFile[bytes]") -> Upload:
    return Upload(file.name or "The file", file.read())


@contextmanager
def errors_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal on the form, so that what was typed is not lost."""
    try:
        yield
    except InputError as error:
        form.add_error(field, str(error))


def form_page(
    request: HttpRequest, form: BaseForm, title: str, button: str, **more: object
) -> HttpResponse:
    return render(request, "form.html", {"form": form, "title": title, "button": button, **more})
