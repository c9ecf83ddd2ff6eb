"""The registry of notions: every operation and property that a `Term` can mention.

Each entry gives a notion's signature, Lean spelling, reading, definition and side conditions:

    build("odd", n)          the term "n is odd"
    unfold(build("odd", n))  ∃ k, n = 2k + 1

A defined notion unfolds to exactly the body of its Lean `def`. See docs/notions.md.
"""

from leanside.notation.notions import integers, limits, logic, matrices, numbers, sets
from leanside.notation.notions.notion import (
    NOTIONS,
    ConditionKind,
    Level,
    Notion,
    SideCondition,
    TypeClashError,
    between,
    bound,
    build,
    register,
    side_conditions,
    spelling,
    unfold,
)

for _topic in (logic, numbers, integers, limits, sets, matrices):
    register(*_topic.ENTRIES)

__all__ = [
    "NOTIONS",
    "ConditionKind",
    "Level",
    "Notion",
    "SideCondition",
    "TypeClashError",
    "between",
    "bound",
    "build",
    "register",
    "side_conditions",
    "spelling",
    "unfold",
]
