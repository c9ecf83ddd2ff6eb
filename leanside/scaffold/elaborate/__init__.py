"""Gives a formula its meaning: from an `Expr` as written to a typed `Term`.

    elaborate(«n = 2k + 1», env)  ->  n = 2k + 1, with the unknown integer k
    elaborate(«xQ = 0», env)      ->  IllFormed: x is n×1 and Q is m×n, so xQ is not defined

References, types, ranges and dots are settled together, and by syntax alone. Afterwards every part
of the term fits a signature in the registry of notions, nothing has been repaired, and each partial
operation has its side condition. `reading` drives the rest: one module for each kind of notation.
"""

from leanside.proof.expr import names_in
from leanside.scaffold.elaborate.conditions import Condition
from leanside.scaffold.elaborate.environment import Environment
from leanside.scaffold.elaborate.errors import IllFormed, Unclear
from leanside.scaffold.elaborate.foresight import foreseeing
from leanside.scaffold.elaborate.reading import Typed, elaborate
from leanside.scaffold.elaborate.syntax import spelled

__all__ = [
    "Condition",
    "Environment",
    "IllFormed",
    "Typed",
    "Unclear",
    "elaborate",
    "foreseeing",
    "names_in",
    "spelled",
]
