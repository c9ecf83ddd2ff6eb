"""Which readings a student has vouched for, and which to ask about first.

Students overlook green steps, so the readings most likely to be unfaithful are picked out.
"""

import hashlib
import re
import unicodedata
from collections.abc import Mapping, Sequence

from leanside.informalize.catalogue import Message
from leanside.proof.report import Step

_MOST_ASKED_FIRST = 3
_FAR = 0.3  # the share of a reading's letters and numbers that the student did not write
_NOT_A_SYMBOL = re.compile(r"\\[a-zA-Z]+|[a-zA-Z]{3,}|\b(?:is|of|to|if|or|an|by|in|so|we|be)\b")


def key(step: Step) -> str:
    """An answer holds for as long as the same words get the same reading."""
    return hashlib.sha256(ascii((step.text, step.reading)).encode()).hexdigest()[:16]


def meant(step: Step, confirmations: Mapping[str, bool]) -> bool | None:
    return confirmations.get(key(step)) if step.reading else None


def doubtful(steps: Sequence[Step]) -> list[int]:
    """Positions: every reading that a model supplied, then guesses and those far from the text."""
    read = {position: step for position, step in enumerate(steps) if step.reading}
    by_model = [position for position, step in read.items() if step.read_by_model]
    doubts = {position: _doubt(step) for position, step in read.items() if not step.read_by_model}
    far = sorted((each for each in doubts if doubts[each] > _FAR), key=lambda each: -doubts[each])
    return by_model + far[:_MOST_ASKED_FIRST]


def _doubt(step: Step) -> float:
    read, written = _symbols(step.reading), _symbols(step.text)
    guessed = any(note.code == Message.GUESSED.code for note in step.notes)
    return guessed + len(read - written) / max(len(read), 1)


def _symbols(text: str) -> set[str]:
    plain = unicodedata.normalize("NFKD", _NOT_A_SYMBOL.sub(" ", text))
    return set(re.findall(r"[a-zA-Z0-9]", plain))
