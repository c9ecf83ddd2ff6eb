"""Informalizing: from findings to a report in the student's language.

    Finding(refuted, a = -1)   ->   "This step is false. With a = -1, the left side is 1 …"

Every reading is printed from the formal claim that was checked, never from the student's words.
"""

from leanside.informalize.report import unread_statement_report, write_report

__all__ = ["unread_statement_report", "write_report"]
