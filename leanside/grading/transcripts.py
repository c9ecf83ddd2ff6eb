"""Drafts of scanned work, as files that an instructor corrects and moves to confirm them."""

from dataclasses import replace
from pathlib import Path

from leanside.errors import InputError
from leanside.grading.answers import Answer
from leanside.grading.folder import write_file
from leanside.grading.students import slug
from leanside.intake.text import decode_text, read_bytes
from leanside.intake.uploads import MAX_TEXT_MEGABYTES

DRAFTS, CONFIRMED = Path("transcripts/drafts"), Path("transcripts/confirmed")


def with_corrections(answer: Answer, folder: Path) -> Answer:
    """The confirmed text of a draft, if there is one. If not, the draft is put out to correct."""
    if not answer.draft:
        return answer
    name = f"{slug(answer.signed)}.{slug(answer.problem or 'exam')}.{answer.id}.txt"
    confirmed, draft = folder / CONFIRMED / name, folder / DRAFTS / name
    if confirmed.exists():
        try:
            text = decode_text(read_bytes(str(confirmed), MAX_TEXT_MEGABYTES), str(confirmed))
        except InputError as error:
            return replace(answer, fault=str(error))
        return replace(answer, text=text, draft=False)
    if not draft.exists():  # or it may hold corrections that are not finished
        write_file(draft, answer.text)
        confirmed.parent.mkdir(exist_ok=True)
    return answer
