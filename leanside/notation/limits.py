"""The limits on a text, and the errors that point into it."""

from leanside.errors import InputError

MAX_CHARACTERS = 50_000
MAX_NESTING = 100
_SHOWN_EITHER_SIDE = 40


def error_at(text: str, offset: int, problem: str) -> InputError:
    """An error that gives the line and column, and draws a caret under the place."""
    line_start = text.rfind("\n", 0, offset) + 1
    start = max(line_start, offset - _SHOWN_EITHER_SIDE)
    excerpt = text[start : offset + _SHOWN_EITHER_SIDE].split("\n")[0]
    shown = "".join(char if char.isprintable() else " " for char in excerpt)
    line, column = text.count("\n", 0, offset) + 1, offset - line_start + 1
    caret = " " * (offset - start) + "^"
    return InputError(f"Line {line}, column {column}: {problem}\n    {shown}\n    {caret}")


def too_deep(text: str, offset: int) -> InputError:
    return error_at(text, offset, f"brackets may be nested at most {MAX_NESTING} deep.")


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,} characters."
        )
