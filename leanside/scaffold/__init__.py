"""Scaffolding: from units to a tree of scopes that hold typed lines.

    Suppose n is even. Then n = 2k.   ->   Scope(Assume(even n), Obtain(k, n = 2·k))

Afterwards every unit is in at least one line, every letter has a type, and every scope has a
rule and a goal. Nothing here asks the prover, so provability never chooses a reading.
"""

from leanside.scaffold.builder import build
from leanside.scaffold.statement import Statement, UnreadStatementError, read_statement

__all__ = ["Statement", "UnreadStatementError", "build", "read_statement"]
