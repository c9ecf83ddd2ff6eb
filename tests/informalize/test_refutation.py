from leanside.assemble.facts import assumed
from leanside.assemble.refutation import refute_if_impossible
from tests.prove.steps import goal


def refuted(checker, step):
    claim = goal("a b: real; p q k: int", step)
    offers = [(assumed(each.term), each.relevance) for each in claim.hypotheses]
    with checker.reasoning() as reasoner:
        return refute_if_impossible(reasoner, claim.claim, offers, [])


def test_a_step_from_a_false_supposition_may_use_a_given_sign(checker):
    assert refuted(checker, "given a > 0; a + 4/a < 4 |- a**2 + 4 < 4*a") is None


def test_equations_that_only_zeros_meet_are_tested_over_the_reals(checker):
    lines = "given q != 0; earlier p**2 == 5*q**2; p == 5*k"
    assert refuted(checker, f"{lines} |- 5*k**2 == 5*q**2")
    assert refuted(checker, f"{lines} |- 25*k**2 == 5*q**2") is None
