"""Loads problem files."""

import tomllib
from collections.abc import Mapping
from functools import cache

from pydantic import BaseModel, ConfigDict

from leanside.resources import data_folder


class Problem(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    id: str = ""
    course: str = ""
    statement: str
    forbidden: frozenset[str] = frozenset()


@cache
def load_problems() -> Mapping[str, Problem]:
    """The bundled problems, by id."""
    files = sorted(data_folder("problems").glob("*/*.toml"))
    return {
        file.stem: Problem(
            id=file.stem, course=file.parent.name, **tomllib.loads(file.read_text("utf-8"))
        )
        for file in files
    }
