"""Checking and assembly: from a tree of scopes to a finding for each line, and the theorem.

    Scope(Assume(n odd), Obtain(k, …), Have(…), Have(n² odd))   ->   Outcome(verdict complete)

Afterwards each verified line has a lemma that Lean accepted, and a complete proof has been
checked by Lean as a whole, from those lemmas alone.
"""

from leanside.assemble.ending import Ending
from leanside.assemble.outcome import Outcome, check_proof
from leanside.assemble.reasoner import Reasoner

__all__ = ["Ending", "Outcome", "Reasoner", "check_proof"]
