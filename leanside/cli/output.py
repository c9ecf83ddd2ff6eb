"""What the commands share: exit statuses, and ways to write that are safe for any text."""

import sys
import unicodedata
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


class Exit(IntEnum):
    COMPLETE = 0
    NOT_COMPLETE = 1
    BAD_INPUT = 2
    BROKEN = 3


def printable(text: str) -> str:
    """`text` without the control characters that could move the cursor or recolour a terminal."""
    return "".join(
        "\ufffd" if unicodedata.category(char) in {"Cc", "Cs"} and char not in "\n\t" else char
        for char in text.replace("\r\n", "\n")
    )


def console() -> "Console":
    """A console that takes brackets and colons literally: proofs are full of them."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def write_data(text: str) -> None:
    """Write output meant for programs: UTF-8 whatever the locale, unwrapped, and at once."""
    sys.stdout.buffer.write(text.rstrip("\n").encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()


def tell(*messages: str, end: str = "\n") -> None:
    """Say something to the person, apart from the results."""
    for message in messages:
        print(printable(message), end=end, file=sys.stderr, flush=True)


def complain(message: str) -> None:
    tell(f"leanside: {message}")


def describe_internal_error(error: Exception) -> str:
    return f"LeanSide hit a fault of its own ({type(error).__name__}: {error})."
