"""A report as a person reads it in a terminal. Every colour comes with a mark and a word."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from leanside.cli.output import printable
from leanside.proof.report import Feedback, Report, Status, Step, Verdict

_MAX_WIDTH = 100
_INDENT = 7

# The mark, its stand-in where the terminal has no such character, the word and the style.
_STATUSES = {
    Status.VERIFIED: ("✓", "+", "verified", "green"),
    Status.DECLARED: ("·", ".", "noted", "dim"),
    Status.REFUTED: ("✗", "x", "false", "bold red"),
    Status.ILL_FORMED: ("✗", "x", "ill-formed", "bold red"),
    Status.UNJUSTIFIED: ("✗", "x", "unjustified", "bold red"),
    Status.UNVERIFIED: ("?", "?", "not verified", "bold yellow"),
    Status.UNREADABLE: ("?", "?", "not understood", "bold yellow"),
}

_VERDICTS = {
    Verdict.COMPLETE: ("Complete.", "Lean proved the statement from your steps.", "bold green"),
    Verdict.INCOMPLETE: ("Incomplete.", "Your steps hold, but more is needed.", "bold yellow"),
    Verdict.UNSURE: ("Unsure.", "Nothing was shown wrong, but not all was checked.", "bold yellow"),
    Verdict.FLAWED: ("Flawed.", "The proof has an error.", "bold red"),
}
_MISREAD = ("Check the transcript.", "Not every step holds as it was transcribed.", "bold yellow")


def print_report(report: Report, out: Console) -> None:
    if report.statement:
        _paragraph(out, Text("Problem: ", "bold"), report.statement)
        out.print()
    for index, step in enumerate(report.steps):
        _print_step(out, index, step, [item for item in report.feedback if item.step == index])
    _print_rubric(out, report)
    doubtful = report.unconfirmed_transcript and not all(s.status.green for s in report.steps)
    headline, meaning, style = _MISREAD if doubtful else _VERDICTS[report.verdict]
    _paragraph(out, Text(f"{headline} ", style), f"{meaning} {_tally(report)}")
    for item in report.feedback:
        if item.step is None:
            _paragraph(out, Text("  "), item.message)
    if report.given_theorems:
        _paragraph(out, Text("Taken as given: ", "bold"), "; ".join(report.given_theorems))
    for notice in report.notices:
        _paragraph(out, Text("Note: ", "bold"), notice.message)
    if advice := _what_next(report):
        _paragraph(out, Text("Next: ", "bold"), advice)


def _print_rubric(out: Console, report: Report) -> None:
    """Only for a finished proof: before that, the items to come would give the proof away."""
    if report.verdict is not Verdict.COMPLETE or not report.strategy:
        return
    _paragraph(out, Text("Rubric: ", "bold"), report.strategy)
    for result in report.rubric:
        mark = _mark(out, Status.VERIFIED if result.shown else Status.DECLARED)
        words = result.item if result.shown else f"{result.item} (not written out)"
        _paragraph(out, Text.assemble(" " * (_INDENT - 2), mark, " "), words)
    out.print()


def _mark(out: Console, status: Status) -> Text:
    mark, plain_mark, _, style = _STATUSES[status]
    return Text(mark if out.encoding.startswith("utf") else plain_mark, style)


def _print_step(out: Console, index: int, step: Step, feedback: list[Feedback]) -> None:
    *_, word, style = _STATUSES[step.status]
    margin = Text.assemble(f"{index + 1:>3}  ", _mark(out, step.status), " ")
    _paragraph(out, margin, " ".join(step.text.split()))
    if step.rests_on:
        word += f", given {_steps(step.rests_on)}"
    if step.read_by_model:
        word += ", as a model read it"
    label = Text.assemble(" " * _INDENT, (f"{word}: " if step.reading else word, style))
    if step.reading or step.status is not Status.DECLARED:
        _paragraph(out, label, step.reading, style="cyan", hang=_INDENT + 2)
    for note in step.notes:
        _paragraph(out, Text(" " * _INDENT), note.message, style="dim")
    for item in feedback:
        _paragraph(out, Text.assemble(" " * _INDENT, ("> ", style)), item.message)
        if item.explanation:
            _paragraph(out, Text(f"{' ' * _INDENT}  A model adds: ", "dim"), item.explanation)
    if step.question and not any(step.question in item.message for item in feedback):
        _paragraph(out, Text.assemble(" " * _INDENT, ("? ", style)), step.question)
    out.print()


def _paragraph(out: Console, label: Text, body: str, style: str = "", hang: int = 0) -> None:
    """Print `label`, then `body` wrapped in a column beside it, or from column `hang` on."""
    width = max(20, min(out.width, _MAX_WIDTH) - len(label))
    for number, line in enumerate(Text(printable(body), style).wrap(out, width)):
        margin = Text(" " * (hang or len(label))) if number else label
        row = Text.assemble(margin, line)
        row.rstrip()
        out.print(row, soft_wrap=True)


def _tally(report: Report) -> str:
    claims = [step.status for step in report.steps if step.status is not Status.DECLARED]
    if not claims:
        return ""
    noun = "claim" if len(claims) == 1 else "claims"
    return f"{claims.count(Status.VERIFIED)} of {len(claims)} {noun} verified."


def _what_next(report: Report) -> str:
    """The one most useful thing to do. For an incomplete proof, the feedback already says it."""
    failed = [index for index, step in enumerate(report.steps) if not step.status.green]
    if failed and report.unconfirmed_transcript:
        return f"compare {_steps(failed)} with your page, and correct the transcript if it differs."
    if wrong := [index for index, step in enumerate(report.steps) if step.status.shown_wrong]:
        return f"correct {_steps(wrong)}, then check again."
    if any(item.code == "statement-unread" for item in report.feedback):
        return "reword the statement, then check again."
    if unread := _having(report, Status.UNREADABLE):
        return f"reword {_steps(unread)}, then check again."
    if unverified := _having(report, Status.UNVERIFIED):
        return f"{_steps(unverified)} may well be right. Add the lines in between, and check again."
    if any(item.more_hints for item in report.feedback):
        level = 1 + max(len(item.hints) for item in report.feedback)
        return f"for a hint, check again with --hints {level}."
    return ""


def _having(report: Report, status: Status) -> list[int]:
    return [index for index, step in enumerate(report.steps) if step.status is status]


def _steps(indices: Iterable[int]) -> str:
    *others, last = (str(index + 1) for index in indices)
    return f"steps {', '.join(others)} and {last}" if others else f"step {last}"
