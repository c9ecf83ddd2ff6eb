"""The model's part in authoring: a Lean proof of an instructor's lemma."""

import logging
import threading

from leanside.assist.prover import script_for
from leanside.lean import Referee
from leanside.llm import Client, Stage
from leanside.proof.goals import Goal

_log = logging.getLogger(__name__)


def lemma_script(
    models: Client | None, cancel: threading.Event | None, lean: Referee, goal: Goal
) -> str | None:
    """A script that Lean accepted. There is none without a model for proving."""
    session = models and models.session(cancel)
    if not (session and session.serves(Stage.PROVE)):
        return None
    script = script_for(session, lean, goal, "lemma")
    for failure in session.failures:
        _log.warning("The language model could not be used. %s", failure)
    return script
