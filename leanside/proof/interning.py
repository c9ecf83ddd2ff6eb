"""Values that are made once, so that equal ones are the same object.

Terms are hashed and compared in every inner loop. Doing that by identity takes no Python code and
no walk down the term. The table holds its values weakly, so it keeps nothing alive.
"""

from __future__ import annotations

import threading
from typing import Any, TypeVar
from weakref import KeyedRef

_Value = TypeVar("_Value", bound="Interned")

# A `WeakValueDictionary` is slower to read, and its `setdefault` is not atomic.
_table: dict[object, KeyedRef[object, Any]] = {}
_writing = threading.RLock()  # reentrant, as a value can be collected while another is entered


class Interned:
    """The base of frozen dataclasses with no `__init__` or `__eq__`, made by `intern`."""

    __slots__: tuple[str, ...] = ("__weakref__",)  # in a subclass, its fields

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), tuple(getattr(self, name) for name in self.__slots__)

    @staticmethod
    def fields_from(*identity: Any) -> tuple[object, ...]:
        """To be overridden by a class whose values are told apart by something else."""
        return identity


def intern(cls: type[_Value], *identity: object) -> _Value:
    """The one value of the class with these fields."""
    key = cls, identity
    value: _Value | None = known() if (known := _table.get(key)) else None
    if value is not None:
        return value
    made = object.__new__(cls)
    for name, field in zip(cls.__slots__, cls.fields_from(*identity), strict=True):
        object.__setattr__(made, name, field)
    reference: KeyedRef[object, Any] = KeyedRef(made, _forget, key)
    with _writing:
        # Another thread may have been quicker.
        if (value := _table.setdefault(key, reference)()) is None:
            _table[key] = reference
    return value or made


def _forget(reference: KeyedRef[object, Any]) -> None:
    with _writing:
        if _table.get(reference.key) is reference:
            del _table[reference.key]
