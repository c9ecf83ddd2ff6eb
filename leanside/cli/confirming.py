"""The chance to correct a transcript, at a terminal, before it is checked."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from leanside.cli.output import printable, tell
from leanside.errors import InputError
from leanside.intake import Transcript
from leanside.intake.text import decode_text


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(transcript: Transcript) -> Transcript:
    """Show the draft until the student says that it is what they wrote, or edits it to be."""
    while True:
        _show(transcript)
        tell("Is this what you wrote? [y]es, [e]dit (the default) or [q]uit: ", end="")
        answer = (sys.stdin.readline() or "q").strip().lower()[:1]
        if answer == "y":
            return replace(transcript, needs_confirming=False)
        if answer == "q":
            raise InputError(f"Nothing was checked. The text is in {_save(transcript.text)}.")
        if answer in ("", "e", "n"):
            transcript = _edit(transcript)


def _show(transcript: Transcript) -> None:
    from rich.console import Console
    from rich.text import Text

    text = Text("".join(map(printable, transcript.text.rstrip())))
    for doubt in transcript.doubts:
        text.stylize("bold underline yellow", *doubt.span)
    Console(stderr=True).print("", text, "", sep="\n", soft_wrap=True)
    if transcript.doubts:
        tell("The underlined parts are doubtful, and others may be misread too.")
    tell(*transcript.notices)


def _edit(transcript: Transcript) -> Transcript:
    path = _save(transcript.text)
    fallback = next(filter(shutil.which, ("editor", "nano", "notepad")), "vi")
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or fallback
    try:
        # Standard output may be a file that is meant for the report.
        subprocess.run([*shlex.split(editor), path], stdout=sys.stderr, check=True)
        text = decode_text(path.read_bytes(), "The edited text")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise InputError(
            f"Editing with {editor!r} failed. Set EDITOR, or correct {path} and check that file."
        ) from error
    tell(f"Your text is kept in {path}.")
    return transcript if text == transcript.text else Transcript(text, True, converted=True)


def _save(text: str) -> Path:
    """A file that outlasts the command, so that corrections need never be made twice."""
    handle, name = tempfile.mkstemp(prefix="proof-", suffix=".txt")
    with os.fdopen(handle, "wb") as file:
        file.write(text.encode())
    return Path(name)
