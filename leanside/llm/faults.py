"""The ways in which asking a model fails."""

from leanside.errors import LeanSideError


class ModelError(LeanSideError):
    """This request got no usable reply. The message holds no key and none of the student's text."""


class EndpointError(ModelError):
    """The server cannot be used just now, so further requests would fail too."""


class BusyError(EndpointError):
    """A failure that waiting may cure. `wait` is what the server asked for, in seconds."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class MalformedError(ModelError):
    """The reply does not fit its schema. `detail` tells the model how."""

    def __init__(self, detail: str) -> None:
        super().__init__("The model's reply was not in the form asked for.")
        self.detail = detail
