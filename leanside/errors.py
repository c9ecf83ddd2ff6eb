"""The exceptions that LeanSide raises on purpose."""


class LeanSideError(Exception):
    """The root of every LeanSide error. Its message is written for the user."""


class InputError(LeanSideError):
    """The proof, problem or file cannot be used as it was given."""


class SetupError(LeanSideError):
    """Something that LeanSide needs on this machine is missing or broken."""
