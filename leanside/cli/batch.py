"""`leanside check --jsonl`: many proofs at once, with one line out for each line in."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from leanside.checker import Checker
from leanside.cli.output import describe_internal_error
from leanside.course import load_problems
from leanside.crew import Crew
from leanside.errors import InputError, LeanSideError, SetupError
from leanside.intake.text import decode_text
from leanside.llm import Client
from leanside.settings import Settings

_log = logging.getLogger(__name__)


class _Job(NamedTuple):
    number: int
    line: bytes
    hints: int  # unless the line says otherwise


def check_lines(
    lines: list[bytes], courses: list[Path], hints: int, settings: Settings
) -> Iterator[str]:
    """Yield the answers in the order of `lines`, each as soon as it and those before are ready."""
    load_problems(tuple(courses))  # a faulty course is reported once, and not by every process
    Client.configured(settings)  # and so is a faulty config file
    jobs = [
        _Job(number, line, hints) for number, line in enumerate(lines, 1) if not _is_blank(line)
    ]
    hire = partial(Checker, course=courses)
    if min(settings.workers, len(jobs)) <= 1:
        with hire(settings) as checker:
            yield from (_answer(checker, job) for job in jobs)
    else:
        with Crew(hire, settings) as crew:
            yield from crew.map(_answer, jobs, lost=_lost)


def _is_blank(line: bytes) -> bool:
    return not line.decode(errors="replace").replace("\ufeff", "").strip()


def _answer(checker: Checker, job: _Job) -> str:
    """A report or an error. Only a broken environment, which no line could survive, is raised."""
    try:
        fields = _parse(job)
        text, problem, statement = _submission(fields)
        hints = _hints(fields, job.hints)
        report = checker.check(text, problem=problem, statement=statement, hints=hints)
        return report.model_copy(update={"id": fields.get("id")}).model_dump_json()
    except SetupError:
        raise
    except LeanSideError as error:
        return _refusal(job, str(error))
    except Exception as error:
        message = describe_internal_error(error)
        debugging = bool(os.environ.get("LEANSIDE_DEBUG"))
        _log.error("Line %d: %s", job.number, message, exc_info=debugging)
        return _refusal(job, message)


def _lost(job: _Job) -> str:
    return _refusal(job, "The process that was checking this proof died, and did so again.")


def _refusal(job: _Job, message: str) -> str:
    fields: dict[str, object] = {}
    with suppress(InputError):
        fields = _parse(job)
    return json.dumps({"id": fields.get("id"), "error": message, "line": job.number})


def _parse(job: _Job) -> dict[str, object]:
    name = f"Line {job.number}"
    try:
        line = decode_text(job.line, name).strip()
        fields = json.loads(line, parse_float=_number, parse_constant=_not_json)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {getattr(error, 'msg', error)}.") from error
    if not isinstance(fields, dict):
        raise InputError(f"{name} is not a JSON object.")
    return fields


def _number(digits: str) -> float:
    """Pandas writes 2 as 2.0 in a column that has blanks."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def _not_json(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")


def _submission(fields: dict[str, object]) -> tuple[str, str | None, str | None]:
    if not isinstance(fields.get("id"), int):
        _string(fields, "id", expected="a string or a whole number")
    text, problem, statement = (_string(fields, key) for key in ("text", "problem", "statement"))
    if text is None:
        raise InputError('"text" is missing or empty: it should hold the proof.')
    if (problem is None) == (statement is None):
        raise InputError('Give exactly one of "problem" and "statement".')
    return text, problem and problem.strip(), statement


def _hints(fields: dict[str, object], default: int) -> int:
    hints = fields.get("hints")
    if hints is None:
        return default
    if type(hints) is not int or not 0 <= hints <= 2:
        raise InputError('"hints" must be 0, 1 or 2.')
    return hints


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
