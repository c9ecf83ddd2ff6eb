"""A bounded store for answers that depend on nothing but their key.

It only saves time: forgetting must never change what is answered.
"""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

_Key = TypeVar("_Key", bound=Hashable)
_Answer = TypeVar("_Answer")


class Memory(Generic[_Key, _Answer]):
    """For where `lru_cache` will not do, as only some answers may be kept. Threads may share it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._answers: OrderedDict[_Key, _Answer] = OrderedDict()  # the last used last
        self._lock = threading.Lock()

    def recall(self, key: _Key) -> _Answer | None:
        with self._lock:
            if key in self._answers:
                self._answers.move_to_end(key)
            return self._answers.get(key)

    def keep(self, key: _Key, answer: _Answer) -> None:
        with self._lock:
            self._answers[key] = answer
            if len(self._answers) > self._size:
                self._answers.popitem(last=False)
