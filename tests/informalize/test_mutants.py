"""A fixed sample of what `bench.mutants` does to whole corpora, and the judge's tally."""

import pytest

from bench.messages import Answer, Entry, tally
from bench.mutants import NEEDED_SHARE, results
from bench.numeric import is_false
from bench.score import Case
from tests.prove.refute.claims import CLAIMS

PROOFS = {
    "Let n be an odd integer. Show that n^2 is odd.": (
        "Write n = 2k + 1 for some integer k. Then n^2 = 4k^2 + 4k + 1 = 2(2k^2 + 2k) + 1. "
        "So n^2 is odd."
    ),
    "Let a be a real number. Show that a < sqrt(a^2) + 1.": (
        "We have sqrt(a^2) = |a|. Also a <= |a|. So a <= sqrt(a^2). Hence a < sqrt(a^2) + 1."
    ),
    "Let A be an n x n matrix and B = A^T A. Show that B is symmetric.": (
        "We have B^T = (A^T A)^T = A^T (A^T)^T = A^T A = B. So B is symmetric."
    ),
}


def test_no_false_mutant_is_accepted_and_nearly_all_are_shown_wrong(checker):
    cases = [Case(id=s, statement=s, text=text, label="correct") for s, text in PROOFS.items()]
    found = [result for case in cases for result in results(checker, case, count=2, seed=0)]
    assert {result.case for result in found} == set(PROOFS)
    assert {result.kind for result in found} == {"relation", "constant", "transpose", "bars"}
    assert [result for result in found if result.complete] == []
    assert sum(result.flagged for result in found) >= NEEDED_SHARE * len(found), found


def test_the_numeric_check_calls_no_right_claim_false():
    def judged_false(claim):
        return is_false([h.term for h in claim.goal.hypotheses], claim.goal.claim, claim.line)

    assert [claim.line for claim in CLAIMS[::2] if not claim.wrong and judged_false(claim)] == []


def test_a_proof_without_a_message_counts_against_us():
    common = {"problem": "p", "proof": "t"}
    sheet = [Entry(id="a", kind="step error", message="m", **common), Entry(id="b", **common)]
    answers = [Answer(id=each.id, names_real_fault=True) for each in sheet]
    assert tally(sheet, answers) == {"no message": (0, 1), "step error": (1, 1)}
    with pytest.raises(ValueError, match="no answer for a"):
        tally(sheet, [])
