"""The two jobs that a crew does for the grader. Neither is told whose work it has."""

import json
from collections.abc import Callable
from typing import NamedTuple

from leanside.checker import Checker
from leanside.course import Problem
from leanside.errors import LeanSideError, SetupError
from leanside.informalize.catalogue import Message
from leanside.intake import Upload, transcribe
from leanside.intake.engines import EngineName, choose_engine
from leanside.lean import Priority


class Reading(NamedTuple):
    key: str
    uploads: list[Upload]
    statement: str
    engine: EngineName


class Checking(NamedTuple):
    key: str
    text: str
    problem: Problem


class Done(NamedTuple):
    key: str
    value: str = ""  # JSON, to be stored under the key
    fault: str = ""  # never stored, so the next run tries again


def read(_: Checker, job: Reading) -> Done:
    def work() -> str:
        # The default engine is loaded only if a page needs it.
        engine = None if job.engine is EngineName.RAPIDOCR else choose_engine(job.engine)
        transcript = transcribe(job.uploads, statement=job.statement, engine=engine)
        return json.dumps({"text": transcript.text, "draft": transcript.needs_confirming})

    return attempt(job.key, work)


def check(checker: Checker, job: Checking) -> Done:
    def work() -> str:
        report = checker.check(job.text, problem=job.problem, priority=Priority.BATCH)
        if any(notice.code == Message.LEAN_CRASHED.code for notice in report.notices):
            raise LeanSideError("Lean was stopped before it answered. Run the command again.")
        return report.model_dump_json()

    return attempt(job.key, work)


def lost(job: Reading | Checking) -> Done:
    return Done(job.key, fault="The process that had this work died, and did so again.")


def attempt(key: str, work: Callable[[], str]) -> Done:
    """Only a broken installation, which no submission could survive, is raised."""
    try:
        return Done(key, work())
    except SetupError:
        raise
    except LeanSideError as error:
        return Done(key, fault=str(error))
    except Exception as error:
        return Done(key, fault=f"LeanSide failed on this work ({type(error).__name__}: {error}).")
