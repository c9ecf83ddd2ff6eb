import io

from rich.console import Console

from leanside.cli.terminal import print_report
from leanside.informalize import as_unconfirmed
from leanside.proof.report import Feedback, Report, RubricResult, Step


def step(text, status, reading="", **fields):
    return Step(
        span=(0, 1), text=text, action="assertion", status=status, reading=reading, **fields
    )


def rendered(report, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    print_report(report, Console(file=stream, width=70))
    stream.seek(0)
    return stream.read()


FLAWED = Report(
    verdict="flawed",
    seconds=0,
    statement="0 < x + 1",
    steps=(
        step("Let x be real.", "declared"),
        step("Then\r\nx > 0.", "refuted", "0 < x"),
        step("So x + 1 > 0.", "verified", "0 < x + 1", rests_on=(1,)),
    ),
    feedback=(Feedback(type="step_error", step=1, code="c", message="It fails for x = -1."),),
)


def test_each_step_has_a_mark_a_word_a_reading_and_its_message():
    assert rendered(FLAWED).splitlines() == [
        "Problem: 0 < x + 1",
        "",
        "  1  · Let x be real.",
        "",
        "  2  ✗ Then x > 0.",
        "       false: 0 < x",
        "       > It fails for x = -1.",
        "",
        "  3  ✓ So x + 1 > 0.",
        "       verified, given step 2: 0 < x + 1",
        "",
        "Flawed. The proof has an error. 1 of 2 claims verified.",
        "Next: correct step 2, then check again.",
    ]


def test_marks_fall_back_to_ascii():
    assert "  2  x Then x > 0." in rendered(FLAWED, "ascii")


def test_the_students_text_is_only_text():
    text = "[/bold] x in [a, b] :smile: \x1b[2J"
    output = rendered(Report(verdict="unsure", seconds=0, steps=(step(text, "unreadable"),)))
    assert "[/bold] x in [a, b] :smile: \ufffd[2J" in output
    assert "Next: reword step 1" in output


def test_an_unconfirmed_transcript_is_doubted_before_the_student_is():
    output = " ".join(rendered(as_unconfirmed(FLAWED)).split())
    assert "Flawed" not in output
    assert "> Check the transcript: this line may differ from your page." in output
    assert "Note: This text was read from an image." in output
    assert "Next: compare step 2 with your page" in output


def test_the_rubric_is_kept_back_until_the_proof_is_complete():
    rubric = (RubricResult(item="Expand the square.", points=1, shown=False),)
    more = Feedback(type="continuation_error", code="c", message="Go on.", more_hints=True)
    common = {"seconds": 0, "strategy": "Direct", "rubric": rubric}
    unfinished = rendered(Report(verdict="incomplete", feedback=(more,), **common))
    assert "Expand" not in unfinished
    assert "Next: for a hint, check again with --hints 1." in unfinished
    assert "Expand the square. (not written out)" in rendered(Report(verdict="complete", **common))
