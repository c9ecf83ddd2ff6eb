"""Counterexamples: search in Python for a small instance, then have Lean confirm it.

    ‖aP‖ = a‖P‖   fails with a = -1 and P = [1]: the left side is 1 and the right side is -1

`search` is seeded and counts its steps, so a goal always gets the same answer. What it finds is
only a candidate. `Refuter.refute` returns nothing unless Lean has proved that the values meet the
hypotheses and break the claim. A claim that is undefined on an instance is not broken by it.
"""

from leanside.prove.refute.hunt import Instance, easily_broken, satisfiable, search
from leanside.prove.refute.refuter import Refuter

__all__ = ["Instance", "Refuter", "easily_broken", "satisfiable", "search"]
