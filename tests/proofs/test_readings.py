"""Promise 7: the reading shown is the statement checked, not the student's words."""

STATEMENT = "Let a, b be real numbers. Show that (a + b)^2 - (a - b)^2 = 4ab."


def test_spellings_of_one_claim_share_its_reading_and_its_lemma(checker):
    texts = ["Clearly (a+b)^2 >= 0.", r"Note that $\left(a + b\right)^{2} \geq 0$."]
    first, second = (checker.check(text, statement=STATEMENT).steps[0] for text in texts)
    assert first.reading == second.reading == "(a + b)² ≥ 0"
    assert first.lean == second.lean


def test_a_letter_that_was_never_introduced_is_shown_as_arbitrary(checker):
    (step,) = checker.check("We have t^2 >= 0.", statement=STATEMENT).steps
    assert step.reading == "for every real number t, t² ≥ 0"
    assert "∀ (t" in step.lean


def test_a_proof_of_an_unread_statement_is_one_unread_step(checker):
    report = checker.check("We have 1 = 2.", statement="Show that every wombat is tidy.")
    assert [(step.text, step.status) for step in report.steps] == [("We have 1 = 2.", "unreadable")]
    assert (report.verdict, report.feedback[0].code) == ("unsure", "statement-unread")
