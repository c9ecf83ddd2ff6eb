"""Informalizing: from findings to a report in the student's language.

    Finding(refuted, a = -1)   ->   "… does not hold. With a = -1, the left side is 1 and …"

Every reading is printed from the formal claim that was checked, never from the student's words.
All wording is in `catalogue`; the other modules only choose from it.
"""

from leanside.informalize.notices import as_unconfirmed, with_notices
from leanside.informalize.report import provisional_step, unread_statement_report, write_report

__all__ = [
    "as_unconfirmed",
    "provisional_step",
    "unread_statement_report",
    "with_notices",
    "write_report",
]
