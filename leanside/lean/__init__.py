"""Lean as the judge: a toolchain, a built library, and a pool of warm, guarded workers.

    with Pool(Settings()) as pool:
        pool.check(Request("∀ n : Int, n < n + 1", "intro n\\nomega")).proved

A reply is `proved` only if Lean's kernel accepted a proof of the statement that uses no axiom but
`propext`, `Classical.choice` and `Quot.sound`, and none of the request's forbidden lemmas.
"""

from leanside.lean.desk import Desk, Referee
from leanside.lean.pool import Pool, Priority
from leanside.lean.protocol import DEFAULT_HEARTBEATS, Cancelled, Declaration, Reply, Request

__all__ = [
    "DEFAULT_HEARTBEATS",
    "Cancelled",
    "Declaration",
    "Desk",
    "Pool",
    "Priority",
    "Referee",
    "Reply",
    "Request",
]
