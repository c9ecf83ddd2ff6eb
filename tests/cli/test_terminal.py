import io

from rich.console import Console

from leanside.cli.terminal import print_report
from leanside.proof.report import Feedback, Report, Step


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
        "To show: 0 < x + 1",
        "",
        "  1  · Let x be real.",
        "       noted",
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
