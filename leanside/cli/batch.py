"""`leanside check --jsonl`: many proofs at once, with one line out for each line in."""

import json
import logging
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn

from leanside.checker import Checker
from leanside.cli.output import describe_internal_error
from leanside.cli.problems import require_problem
from leanside.course import load_problems
from leanside.errors import InputError, LeanSideError, SetupError
from leanside.intake.text import decode_text

_log = logging.getLogger(__name__)


def check_lines(checker: Checker, lines: list[bytes], workers: int) -> Iterator[str]:
    """Yield the answers in the order of `lines`, each as soon as it and those before are ready."""
    problems = list(load_problems())
    # The extra thread reads the next proof while the others wait for Lean.
    threads = ThreadPoolExecutor(workers + 1)
    try:
        yield from threads.map(
            lambda numbered: _answer(checker, problems, *numbered),
            [(number, line) for number, line in enumerate(lines, 1) if line.strip()],
        )
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _answer(checker: Checker, problems: list[str], number: int, line: bytes) -> str:
    """A report or an error. Only a broken environment, which no line could survive, is raised."""
    fields: dict[str, object] = {}
    try:
        fields = _parse(line, f"Line {number}")
        text, problem, statement = _submission(fields, problems)
        report = checker.check(text, problem=problem, statement=statement)
        return report.model_copy(update={"id": fields.get("id")}).model_dump_json()
    except SetupError:
        raise
    except LeanSideError as error:
        message = str(error)
    except Exception as error:
        message = describe_internal_error(error)
        _log.error("Line %d: %s", number, message, exc_info=bool(os.environ.get("LEANSIDE_DEBUG")))
    return json.dumps({"id": fields.get("id"), "error": message, "line": number})


def _parse(line: bytes, name: str) -> dict[str, object]:
    try:
        fields = json.loads(decode_text(line, name), parse_constant=_not_json)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {getattr(error, 'msg', error)}.") from error
    if not isinstance(fields, dict):
        raise InputError(f"{name} is not a JSON object.")
    return fields


def _not_json(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")


def _submission(
    fields: dict[str, object], problems: list[str]
) -> tuple[str, str | None, str | None]:
    if not isinstance(fields.get("id"), int):
        _string(fields, "id", expected="a string or a whole number")
    text, problem, statement = (_string(fields, key) for key in ("text", "problem", "statement"))
    if text is None:
        raise InputError('"text" is missing or empty: it should hold the proof.')
    if (problem is None) == (statement is None):
        raise InputError('Give exactly one of "problem" and "statement".')
    if problem is not None:
        require_problem(problem, problems)
    return text, problem, statement


def _string(fields: dict[str, object], key: str, expected: str = "a string") -> str | None:
    """The text under `key`. A blank counts as absent, as it does in a spreadsheet's export."""
    value = fields.get(key)
    if value is None:
        return None
    if not isinstance(value, str):
        raise InputError(f'"{key}" must be {expected}.')
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise InputError(f'"{key}" has a damaged character at offset {error.start}.') from error
    return value if value.strip() else None
