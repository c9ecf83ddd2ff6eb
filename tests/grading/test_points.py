import pytest
from hypothesis import given
from hypothesis import strategies as st

from leanside.course import Problem
from leanside.grading import Reason, Tally, full_marks, grade
from leanside.proof.report import Report, RubricResult, Step

START = "n = 2t + 1 for some integer t. "


def report(verdict, shown=(), worths=(1, 2, 2), statuses=(), **fields):
    steps = [
        Step(span=(0, 1), text="x", action="assertion", status=status, reading="")
        for status in statuses
    ]
    rubric = [
        RubricResult(item=f"item {number}", points=points, shown=number in shown)
        for number, points in enumerate(worths, 1)
    ]
    return Report(verdict=verdict, seconds=0, steps=steps, rubric=rubric, **fields)


@pytest.mark.parametrize(
    ("judged", "points", "review"),
    [
        (report("complete", {1, 2, 3}), 10, ""),
        (report("complete", statuses=["verified"]), 10, ""),
        (report("incomplete", {1, 2}), 6, ""),
        (report("flawed", {1, 2, 3}), 8, ""),
        (report("flawed", {1}, worths=[5]), 5, ""),
        (report("flawed", statuses=["refuted"]), 0, ""),
        (report("flawed", statuses=["verified", "refuted"]), 0, "other-strategy"),
        (report("incomplete", statuses=["verified"]), 0, "other-strategy"),
        (report("unsure", {1}, statuses=["unverified"]), 2, "unverified-step"),
        (report("flawed", statuses=["refuted", "unreadable"]), 0, "unreadable-step"),
        (report("unsure", worths=()), 0, "not-checked"),
        (report("complete", unconfirmed_transcript=True), 10, "unconfirmed-transcript"),
        (report("complete", worths=()), 10, ""),
        (report("flawed", worths=(), statuses=["verified", "refuted"]), 2.5, "no-rubric"),
        (report("flawed", worths=(), statuses=["refuted"]), 0, ""),
    ],
)
def test_points_and_review(judged, points, review):
    result = grade(judged, 10)
    assert (result.points, " ".join(result.review)) == (points, review)


def test_a_models_reading_is_reviewed_even_in_a_complete_proof():
    judged = report("complete", statuses=["verified"])
    step = judged.steps[0].model_copy(update={"read_by_model": True})
    assert grade(judged.model_copy(update={"steps": (step,)}), 5).review == (Reason.MODEL,)


@given(
    st.sampled_from(["flawed", "unsure", "incomplete"]),
    st.sets(st.integers(1, 4)),
    st.lists(st.floats(0.001, 1000), max_size=4),
    st.integers(1, 10_000).map(lambda hundredths: hundredths / 100),
)
def test_only_a_complete_proof_gets_full_marks(verdict, shown, worths, most):
    assert 0 <= grade(report(verdict, shown, worths, ["verified"]), most).points < most


def test_a_problem_is_worth_its_dearest_strategy():
    def strategy(points):
        return {"name": str(points), "items": [{"sentence": "s", "lemma": "l", "points": points}]}

    assert full_marks(Problem(statement="s", strategies=[strategy(3), strategy(4)])) == 4
    assert full_marks(Problem(statement="s")) == 10


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (START + "Then n^2 = 4t^2 + 4t + 1.", 3),
        # The wrong expansion is itself twice an integer plus one, so nothing follows through.
        (START + "Then n^2 = 4t^2 + 1. So n^2 = 2(2t^2) + 1.", 1),
        ("We know that n^2 is odd. So n^2 = 2m + 1 for some integer m.", 0),
        (START + "Then 1 = 0. So n^2 = 2t + 1.", 1),
    ],
)
def test_nothing_follows_through_from_the_item_the_goal_or_a_contradiction(checker, text, points):
    assert grade(checker.check(text, problem="odd-square"), 5).points == points


def test_a_tally_counts_each_item_among_those_marked_against_it():
    tally = Tally()
    for judged in (report("complete", {1, 2, 3}, strategy="Direct"), report("incomplete", {1})):
        tally.add(grade(judged, 5), judged)
    assert [tuple(each) for each in tally.items] == [
        ("Direct", "item 1", 2, 2),
        ("Direct", "item 2", 1, 2),
        ("Direct", "item 3", 1, 2),
    ]
    assert tally.mean == 3
