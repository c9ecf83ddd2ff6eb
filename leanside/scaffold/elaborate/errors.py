"""The two ways in which a statement can fail to get a meaning."""

from leanside.errors import LeanSideError
from leanside.proof.span import Span


class ElaborationError(LeanSideError):
    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message)
        self.message = message
        self.span = span


class IllFormed(ElaborationError):
    """The declared types certainly clash: the statement is wrong as written."""


class Unclear(ElaborationError):
    """The statement could not be given one meaning. It may well be right."""


def too_much(span: Span) -> Unclear:
    return Unclear("This is too much to read at once; split it into smaller steps.", span)
