"""A task for a crew, in a module that its processes can import."""

import os
from types import SimpleNamespace


def double_or_die(checker, number):
    if number is None:
        os._exit(9)
    return SimpleNamespace(value=2 * number, process=os.getpid())
