"""TOML files that people write, as pydantic values. A fault is named by its file and its field."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from leanside.errors import InputError
from leanside.intake.text import decode_text, read_bytes

_MAX_MEGABYTES = 5

_Model = TypeVar("_Model", bound=BaseModel)


def read_record(file: Path, model: type[_Model], version_field: str, newest: int) -> _Model:
    """The file as a `model`. Its `version_field` must be there, and at most `newest`."""
    fields = _fields(file)
    if version_field not in fields:
        raise InputError(f"{file} must begin with the line: {version_field} = {newest}")
    if isinstance(version := fields[version_field], int) and version > newest:
        raise InputError(
            f"{file} is in {version_field} {version}, and this LeanSide reads up to "
            f"{version_field} {newest}. Upgrade LeanSide."
        )
    return validated(model, fields, str(file))


def file_text(file: Path) -> str:
    """Text that was pasted from a web page has no-break spaces, which TOML refuses."""
    text = decode_text(read_bytes(str(file), _MAX_MEGABYTES), str(file))
    return text.replace("\r\n", "\n").replace("\xa0", " ")


def validated(model: type[_Model], fields: Mapping[str, object], source: str) -> _Model:
    """`fields` as a `model`, or an `InputError` that says where in `source` the fault is."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        # A misspelt field is the cause of the missing one, so it is the one to report.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise InputError(f"{source}: {_described(first)}.") from error


def _fields(file: Path) -> dict[str, object]:
    try:
        return tomllib.loads(file_text(file))
    except tomllib.TOMLDecodeError as error:
        advice = " Put LaTeX between single quotes." if "\\" in str(error) else ""
        raise InputError(f"{file} is not valid TOML: {error}.{advice}") from error


def _described(error: ErrorDetails) -> str:
    place = "".join(f" {p + 1}" if isinstance(p, int) else f", {p}" for p in error["loc"])
    fault = {"extra_forbidden": "there is no such field", "missing": "this is missing"}.get(
        error["type"], error["msg"].removeprefix("Value error, ")
    )
    return f"{place.removeprefix(', ')}: {fault}" if place else fault
