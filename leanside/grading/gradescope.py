"""A student's results as Gradescope's autograder reports them."""

from collections.abc import Sequence

from leanside.grading.batch import Result

_PROVISIONAL = "These points are provisional: an instructor will review this answer."


def results_json(results: Sequence[Result]) -> dict[str, object]:
    """It names no rubric item that was not shown, since a student may hand in again."""
    waiting = any(result.grade.review for result in results)
    return {
        "score": round(sum(result.grade.points or 0 for result in results), 2),
        "output": "Some answers await an instructor's review." if waiting else "",
        # Gradescope's default is HTML, in which a student's a<b would open a tag.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [_test(number, result) for number, result in enumerate(results, 1)],
    }


def _test(number: int, result: Result) -> dict[str, object]:
    answer, grade, report = result
    lines = [f"Verdict: {grade.verdict}.", answer.fault]
    if grade.review:
        lines += [_PROVISIONAL, *(reason.words for reason in grade.review)]
    lines += [f"Shown: {each.item}" for each in grade.items if each.shown]
    for item in report.feedback if report else ():
        quoted = f"“{report.steps[item.step].text}”: " if report and item.step is not None else ""
        lines.append(quoted + item.message)
    return {
        "name": answer.problem,
        "number": str(number),
        "score": grade.points or 0,
        "max_score": grade.max_points,
        "status": "passed" if grade.points == grade.max_points else "failed",
        "output": "\n".join(filter(None, lines)),
        "tags": ["review", *grade.review] if grade.review else [],
    }
