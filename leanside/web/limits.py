"""How much, and how often. Counts are kept in the server's memory, and only in class mode."""

import hashlib
import re
import time
from enum import Enum

from django.core.cache import cache

from leanside.errors import InputError
from leanside.web.startup import current_site

MAX_STATEMENT_CHARACTERS = 5000
MAX_UPLOAD_MEGABYTES = 100  # the files of one proof
MAX_BATCH_MEGABYTES = 500

WINDOW_SECONDS = 60


def storable(text: str) -> str:
    """With the same length, and none of the code points that a database refuses."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


class TooOftenError(InputError):
    pass


class Rate(Enum):
    """What is counted, and how many of it one person may do in a minute."""

    CHECKS = "checks", 20
    SUBMISSIONS = "submissions", 20
    UPLOADS = "uploads", 6
    LOGIC = "answers and hints", 60
    PREVIEWS = "characters previewed", 300_000
    REQUESTS = "requests", 900
    LOG_INS = "tries to log in", 10
    # By address. A whole lecture hall may share one, so only failures count.
    FAILURES = "wrong passwords or join codes", 60

    def spend(self, who: object, amount: int = 1) -> None:
        self.require(who)
        key = self._key(who)
        cache.set(key, cache.get(key, 0) + amount, WINDOW_SECONDS)

    def require(self, who: object) -> None:
        things, most = self.value
        if current_site().class_mode and cache.get(self._key(who), 0) >= most:
            raise TooOftenError(f"That is more than {most:,} {things} in a minute. Wait a moment.")

    def _key(self, who: object) -> str:
        window = int(time.time() // WINDOW_SECONDS)
        return hashlib.sha256(ascii((self.name, who, window)).encode()).hexdigest()
