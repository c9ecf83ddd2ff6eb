"""Fills in the templates of prompts/.

A template has two blocks. `system` holds the instructions; `user` holds the data, as JSON, so that
a student's text cannot pass for anything but a string.
"""

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from leanside.resources import data_folder

if TYPE_CHECKING:
    from jinja2 import Environment


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    turns: tuple[str, ...]  # the user's and the model's by turns, starting and ending with a user's

    def followed_by(self, reply: str, complaint: str) -> "Prompt":
        return replace(self, turns=(*self.turns, reply, complaint))


def prompt(name: str, **fields: object) -> Prompt:
    return Prompt(block(name, "system", **fields), (block(name, "user", **fields),))


def block(name: str, part: str, **fields: object) -> str:
    template = _environment().get_template(f"{name}.j2")
    return "".join(template.blocks[part](template.new_context(fields))).strip()


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(data_folder("prompts"))
    environment = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["data"] = lambda value: json.dumps(value, ensure_ascii=False)
    return environment
