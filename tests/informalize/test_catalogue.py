import re
from pathlib import Path

import pytest

from leanside.assemble.diagnosis.reminders import RECALLED
from leanside.assemble.diagnosis.slips import Slip
from leanside.assemble.findings import Flaw
from leanside.assemble.gaps import Lack
from leanside.informalize import errors
from leanside.informalize.catalogue import LACKS, OPERATIONS, Message, Phrase, listed
from leanside.informalize.slips import DEFINITIONS, SLIPS
from leanside.notation.notions import ConditionKind
from leanside.proof import report

DOCS = Path(__file__).parents[2] / "docs"
WORDINGS = [each.value for each in [*Message, *Phrase]]
WORDINGS += [*SLIPS.values(), *DEFINITIONS.values(), *OPERATIONS.values()]
JARGON = r"\b(lean|tactic|lemma|sorry|grind|simp|omega|n?linarith|prover|timeout|exception)\b|:=|⊢"
BLAME = r"\b(wrong|incorrect|mistake|invalid|careless|obvious(ly)?|you (failed|forgot|should))\b"


def test_every_kind_of_finding_has_words():
    assert set(errors.MESSAGES) == set(Flaw) - {Flaw.UNREAD}
    assert set(LACKS) == set(Lack)
    assert set(SLIPS) == set(Slip)
    assert set(DEFINITIONS) == set(RECALLED)
    assert set(OPERATIONS) == set(ConditionKind)


def test_no_wording_has_jargon_or_blame():
    assert [words for words in WORDINGS if re.search(f"{JARGON}|{BLAME}", words, re.I)] == []


def test_a_message_without_evidence_says_that_the_work_may_be_right():
    doubts = [m for m in Message if "could not" in m.value and m is not Message.STATEMENT_UNREAD]
    assert len(doubts) >= 8
    assert [m for m in doubts if "may well be right" not in m.value] == []


def test_the_manual_lists_exactly_the_codes():
    documented = re.findall(r"^\| `([a-z-]+)` ", (DOCS / "feedback.md").read_text("utf-8"), re.M)
    assert sorted(documented) == sorted(each.code for each in [*Message, *Slip])


@pytest.mark.parametrize("model", ["Report", "Step", "Feedback", "Reference"])
def test_the_manual_describes_every_field(model):
    manual = (DOCS / "reports.md").read_text("utf-8")
    assert [name for name in getattr(report, model).model_fields if f"`{name}`" not in manual] == []


def test_a_report_of_a_newer_format_is_refused():
    with pytest.raises(ValueError, match="newer version of LeanSide"):
        report.Report.model_validate({"format_version": 2, "verdict": "complete", "seconds": 0})


@pytest.mark.parametrize(
    ("parts", "expected"), [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c")]
)
def test_lists_read_as_english(parts, expected):
    assert listed(list(parts)) == expected
